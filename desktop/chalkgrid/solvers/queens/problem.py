"""A board, with the queens that the user pinned and the squares that they blocked."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal, Self

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.squares import Square, require_on_board

MAX_QUEENS = 20

Line = Literal["row", "column", "plus", "minus"]


def shared_line(one: Square, other: Square) -> Line | None:
    """The line along which queens on two different squares attack each other."""
    if one.row == other.row:
        return "row"
    if one.column == other.column:
        return "column"
    if one.column + one.row == other.column + other.row:
        return "plus"
    if one.column - one.row == other.column - other.row:
        return "minus"
    return None


@dataclass(frozen=True)
class QueensProblem:
    size: int = 8
    pins: frozenset[Square] = frozenset()
    blocks: frozenset[Square] = frozenset()

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_QUEENS:
            raise InputError(
                "The size must be from 1 to {most}, not {size}.", most=MAX_QUEENS, size=self.size
            )
        for square in sorted(self.pins | self.blocks):
            require_on_board(square, self.size, self.size)

    @property
    def constrained(self) -> bool:
        return bool(self.pins or self.blocks)

    def conflicts(self) -> list[tuple[Square, Square]]:
        """Pinned queens that attack each other."""
        return [pair for pair in combinations(sorted(self.pins), 2) if shared_line(*pair)]

    def hopeless(self) -> bool:
        """Whether the pins rule out every solution before any search."""
        return bool(self.pins & self.blocks or self.conflicts())

    def open_rows(self) -> list[int]:
        """For each column, a bit mask of the rows where its queen may stand."""
        lines = range(1, self.size + 1)
        return [sum(1 << (row - 1) for row in lines if self._open(Square(c, row))) for c in lines]

    def resized(self, size: int) -> "QueensProblem":
        pins, blocks = (
            frozenset(square for square in squares if max(square) <= size)
            for squares in (self.pins, self.blocks)
        )
        return QueensProblem(size, pins, blocks)

    def with_pin_toggled(self, square: Square) -> Self:
        return replace(self, pins=self.pins ^ {square}, blocks=self.blocks - {square})

    def with_block_toggled(self, square: Square) -> Self:
        return replace(self, pins=self.pins - {square}, blocks=self.blocks ^ {square})

    def cleared(self, squares: frozenset[Square]) -> Self:
        return replace(self, pins=self.pins - squares, blocks=self.blocks - squares)

    def _open(self, square: Square) -> bool:
        attacked = any(shared_line(pin, square) for pin in self.pins - {square})
        return not attacked and square not in self.blocks
