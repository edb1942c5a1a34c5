"""The pieces, each a set of moves that cannot return."""

import re
from collections.abc import Sequence

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.shared.moves import MAX_MOVES, RIGHT, UP, Move, require_distinct
from chalkgrid.solvers.shared.order import heading_of

DIAGONAL = Move(1, 1)
CUSTOM = "custom"
PIECES = {
    "king2": (RIGHT, UP),
    "king": (RIGHT, UP, DIAGONAL),
    "rook": (Move(1, 0, True), Move(0, 1, True)),
    "bishop": (Move(1, 1, True),),
    "queen": (Move(1, 0, True), Move(0, 1, True), Move(1, 1, True)),
    "knight": (Move(2, 1), Move(1, 2)),
}

_MOVE = re.compile(r"\(?\s*(-?[0-9]{1,9})\s*[,;]\s*(-?[0-9]{1,9})\b\s*\)?\s*(\*?)[\s,;]*")


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read `1,0 0,1 1,1*`: squares right, squares up, and a star on a move that slides."""
    rest = " ".join(text.replace("−", "-").split())
    moves: list[Move] = []
    while rest and len(moves) <= MAX_MOVES:
        found = _MOVE.match(rest)
        if found is None:
            raise InputError(
                "“{text}” is not a move: write the squares right and up, such as 2,1, "
                "and add * if the piece slides.",
                text=excerpt(rest),
            )
        moves.append(Move(int(found[1]), int(found[2]), bool(found[3])))
        rest = rest[found.end() :]
    require_playable(moves)
    return tuple(moves)


def write_moves(moves: Sequence[Move]) -> str:
    return "  ".join(move.pair for move in moves)


def require_playable(moves: Sequence[Move]) -> None:
    require_distinct(moves, [move.pair for move in moves])
    if heading_of(tuple(moves)) is None:
        raise InputError(
            "These moves can bring the piece back to a square, so its paths would have no end. "
            "Leave one out."
        )
