"""Where a route starts and ends, how it moves, and what a step adds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product
from typing import Any, Self

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.path.formula import PLAIN_SCORE, StepFormula, parse_formula
from chalkgrid.solvers.shared.moves import MAX_MOVES, Move, require_distinct
from chalkgrid.solvers.shared.order import heading_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_number, latin_capitals

Place = str | Cell
"""A corner or an edge by its name, or one cell."""

DEAD_ENDS = "dead-ends"
"""As a finish: every cell that no move can leave."""
ANY_CORNER = "corners"
"""As a start: every cell that no move can enter."""
MAX_RUNS = 100
# Each place with the one opposite and the moves that lead there.
_ACROSS = {
    "top-left": ("bottom-right", "R D"),
    "top-right": ("bottom-left", "L D"),
    "bottom-left": ("top-right", "R U"),
    "bottom-right": ("top-left", "L U"),
    "top": ("bottom", "LD D RD"),
    "bottom": ("top", "LU U RU"),
    "left": ("right", "RU R RD"),
    "right": ("left", "LU L LD"),
}
PLACES = tuple(_ACROSS)
CORNERS = PLACES[:4]


@dataclass(frozen=True)
class Rules:
    start: Place = "top-left"
    finish: Place | None = None
    moves: tuple[Move, ...] | None = None
    """None, here and for the finish, is the usual one for the start."""
    score: StepFormula = PLAIN_SCORE
    forbid: StepFormula | None = None
    through: Place | None = None
    """One cell that every route must pass."""
    runs: int = 1
    """The answer is the sum of so many best routes, each from a start of its own."""

    @property
    def opposite(self) -> str:
        return self._across[0]

    @property
    def usual_moves(self) -> tuple[Move, ...]:
        return parse_moves(self._across[1])

    @property
    def steps(self) -> tuple[Move, ...]:
        return self.moves or self.usual_moves

    @property
    def ready_moves(self) -> list[tuple[Move, ...]]:
        """The usual ones, then with the diagonal, sliding, and a knight's, from this start."""
        usual = self.usual_moves
        ahead = Move(sum(move.right for move in usual), sum(move.up for move in usual))
        leaps = (Move(r, u) for r, u in product((2, 1, -1, -2), repeat=2) if abs(r * u) == 2)
        knights = tuple(m for m in leaps if m.right * ahead.right >= 0 <= m.up * ahead.up)
        diagonal = (*usual, ahead) if ahead.length == 1 else usual
        return [usual, diagonal, tuple(move._replace(slides=True) for move in usual), knights]

    @property
    def go_round(self) -> bool:
        """Whether a route can come back to a cell that it has left."""
        return heading_of(self.steps) is None

    @property
    def has_formulas(self) -> bool:
        return self.score != PLAIN_SCORE or self.forbid is not None

    @property
    def _across(self) -> tuple[str, str]:
        return _ACROSS[str(self.start) if self.start in PLACES else "top-left"]

    def given(self, texts: Mapping[str, str | int | None]) -> Self:
        """With some rules changed to what a flag or a document says."""
        changes: dict[str, Any] = {}
        for name, text in texts.items():
            try:
                changes |= {} if text is None else {name: parse_rule(name, str(text))}
            except InputError as error:
                raise InputError("{rule}: {cause}", rule=name, cause=error) from None
        return replace(self, **changes)

    def spelled(self) -> dict[str, str | int]:
        """The rules that are not the usual ones, as `given` takes them."""
        texts = (
            self.start != "top-left" and write_place(self.start),
            self.finish and write_place(self.finish),
            self.moves and write_moves(self.moves),
            self.score != PLAIN_SCORE and self.score.text,
            self.forbid and self.forbid.text,
            self.through and write_place(self.through),
            self.runs > 1 and self.runs,
        )
        named = zip(RULE_NAMES, texts, strict=True)
        return {name: text for name, text in named if text and isinstance(text, str | int)}

    def finish_under(self, exam: bool) -> Place:
        return self.finish or (DEAD_ENDS if exam else self.opposite)

    def within(self, rows: int, columns: int) -> Self:
        """A flag that a smaller board would lose moves to the nearest cell."""
        return self._with_flags(lambda row, column: (min(row, rows - 1), min(column, columns - 1)))

    def scaled(self, old: tuple[int, int], new: tuple[int, int]) -> Self:
        """The flags in the same parts of a board of another shape."""
        return self._with_flags(lambda r, c: (r * new[0] // old[0], c * new[1] // old[1]))

    def _with_flags(self, moved: Callable[[int, int], Cell]) -> Self:
        start, finish, through = self.start, self.finish, self.through
        return replace(
            self,
            start=moved(*start) if isinstance(start, tuple) else start,
            finish=moved(*finish) if isinstance(finish, tuple) else finish,
            through=moved(*through) if isinstance(through, tuple) else through,
        )


def block_of(place: Place, rows: int, columns: int) -> tuple[range, range]:
    """The rows and columns that a place covers."""
    if isinstance(place, tuple):
        if not (place[0] < rows and place[1] < columns):
            raise InputError(
                "Row {row}, column {column} is off the board, which is {rows} × {columns}.",
                row=place[0] + 1,
                column=place[1] + 1,
                rows=rows,
                columns=columns,
            )
        return range(place[0], place[0] + 1), range(place[1], place[1] + 1)

    def lines(count: int, first: str, last: str) -> range:
        return range(count - 1 if last in place else 0, 1 if first in place else count)

    return lines(rows, "top", "bottom"), lines(columns, "left", "right")


def place_at(cell: Cell, rows: int, columns: int) -> Place:
    """A corner goes by its name, so that it stays the corner of a larger board."""
    alone = block_of(cell, rows, columns)
    return next((name for name in CORNERS if block_of(name, rows, columns) == alone), cell)


def parse_place(text: str, names: tuple[str, ...] = PLACES) -> Place:
    name = "-".join(text.lower().replace("_", " ").split())
    if name in names:
        return name
    plain = latin_capitals("".join(text.split()))
    if found := re.fullmatch(r"([A-Z]{1,3})([1-9][0-9]{0,6})", plain):
        return int(found[2]) - 1, column_number(found[1]) - 1
    if found := re.fullmatch(r"\(?([1-9][0-9]{0,6})[,;]([1-9][0-9]{0,6})\)?", plain):
        return int(found[1]) - 1, int(found[2]) - 1
    raise InputError(
        "“{text}” is not a place. Write a cell as C4 or 4,3, or one of these: {places}.",
        text=excerpt(text),
        places=", ".join(names),
    )


def write_place(place: Place) -> str:
    return place if isinstance(place, str) else f"{place[0] + 1},{place[1] + 1}"


def parse_move(word: str) -> Move:
    letters = word.upper().removesuffix("*")
    if not re.fullmatch("[RU]+|[RD]+|[LU]+|[LD]+", letters):
        raise InputError(
            "“{text}” is not a move. Write it with R or L and with U or D, such as R or RDD, "
            "and add * if it slides.",
            text=excerpt(word),
        )
    count = letters.count
    return Move(count("R") - count("L"), count("U") - count("D"), word.endswith("*"))


@lru_cache(maxsize=64)
def parse_moves(text: str) -> tuple[Move, ...]:
    """Read `R D RD*`. Where two ways tie, the earlier move is taken."""
    words = re.findall(r"[^\s,;]+", text)[: MAX_MOVES + 1]
    moves = tuple(map(parse_move, words))
    require_distinct(moves, [excerpt(word) for word in words])
    return moves


def write_moves(moves: tuple[Move, ...]) -> str:
    return " ".join(move.word for move in moves)


def _parse_runs(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,3}", text.strip()) and 1 <= int(text) <= MAX_RUNS):
        raise InputError(
            "“{text}” is not a whole number from 1 to {limit}.", text=excerpt(text), limit=MAX_RUNS
        )
    return int(text)


def parse_rule(name: str, text: str) -> object:
    return _PARSERS[name](text)


_PARSERS: dict[str, Callable[[str], object]] = {
    "start": partial(parse_place, names=(*PLACES, ANY_CORNER)),
    "finish": partial(parse_place, names=(*PLACES, DEAD_ENDS)),
    "moves": parse_moves,
    "score": parse_formula,
    "forbid": parse_formula,
    "through": partial(parse_place, names=CORNERS),
    "runs": _parse_runs,
}
RULE_NAMES = tuple(_PARSERS)
TRIANGLE = Rules(finish="bottom", moves=parse_moves("D RD"))
"""A triangle's rows stand flush left, so the two numbers under one are below it and beside that."""
