"""Moves on a grid, for a chess piece and a robot alike."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.run import Cell

MAX_MOVES = 12
LONGEST_MOVE = 20


class Move(NamedTuple):
    right: int
    up: int
    slides: bool = False
    """A sliding move may be repeated any number of times in one go, as a rook's is."""

    @classmethod
    def between(cls, cell: Cell, other: Cell) -> "Move":
        return cls(other[1] - cell[1], cell[0] - other[0])

    @property
    def down(self) -> int:
        return -self.up

    @property
    def length(self) -> int:
        return max(abs(self.right), abs(self.up))

    @property
    def pair(self) -> str:
        """As King Paths writes it: 2,1."""
        return f"{self.right},{self.up}{'*' * self.slides}"

    @property
    def word(self) -> str:
        """As Cheapest Path writes it: RRU."""
        letters = "R" * self.right + "L" * -self.right + "U" * self.up + "D" * self.down
        return letters + ("*" if self.slides else "")

    def times(self, count: int) -> "Move":
        """One jump that goes so many times as far; a negative count goes back."""
        return Move(self.right * count, self.up * count)

    def leads(self, cell: Cell) -> Cell:
        return cell[0] - self.up, cell[1] + self.right

    def times_in(self, right: int, up: int) -> int:
        """How many of this move make that shift in one go; 0 where it cannot."""
        times = max(abs(right), abs(up)) // self.length
        fits = (right, up) == (times * self.right, times * self.up)
        return times if fits and (self.slides or times == 1) else 0


RIGHT, LEFT, UP, DOWN = Move(1, 0), Move(-1, 0), Move(0, 1), Move(0, -1)


def require_distinct(moves: Sequence[Move], names: Sequence[str]) -> None:
    """Refuse what neither topic can use. `names` spell the moves as the user wrote them."""
    if not 1 <= len(moves) <= MAX_MOVES:
        raise InputError("Give from 1 to {most} moves.", most=MAX_MOVES)
    for move, name in zip(moves, names, strict=True):
        if not 1 <= move.length <= LONGEST_MOVE:
            raise InputError(
                "The move {move} is not possible: a move goes from 1 to {most} cells each way.",
                move=name,
                most=LONGEST_MOVE,
            )
    for (one, first), (other, second) in combinations(zip(moves, names, strict=True), 2):
        if _overlap(one, other):
            raise InputError(
                "The moves {first} and {second} can land on the same square, so a path would "
                "be counted twice. Leave one out.",
                first=first,
                second=second,
            )


def _overlap(first: Move, second: Move) -> bool:
    repeats = range(1, LONGEST_MOVE + 1) if first.slides else [1]
    return any(second.times_in(first.right * times, first.up * times) for times in repeats)
