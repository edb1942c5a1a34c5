"""The order in which a table is filled: wave after wave, each a straight line of cells."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.shared.moves import LONGEST_MOVE, Move
from chalkgrid.solvers.shared.run import Cell


class Heading(NamedTuple):
    """How many waves on a cell is for each row down and each column right."""

    per_row: int
    per_column: int

    def gain(self, move: Move) -> int:
        return self.per_row * move.down + self.per_column * move.right

    def turned(self) -> "Heading":
        return Heading(-self.per_row, -self.per_column)


_AXES = Heading(1, 0), Heading(-1, 0), Heading(0, 1), Heading(0, -1)


@lru_cache(maxsize=64)
def heading_of(moves: tuple[Move, ...]) -> Heading | None:
    """The plainest in which every move goes forward. With none, the moves can go round."""
    slopes = (
        Heading(down * across, right * along)
        for size in range(2, 4 * LONGEST_MOVE + 1)
        for down, right in zip(range(1, size), range(size - 1, 0, -1), strict=True)
        if gcd(down, right) == 1
        for across, along in product((1, -1), repeat=2)
    )
    for headings in (_AXES, slopes):
        for heading in headings:
            if all(heading.gain(move) > 0 for move in moves):
                return heading
    return None


class Order:
    def __init__(self, shape: tuple[int, int], heading: Heading, backwards: bool = False) -> None:
        """Within a wave the cells are taken in reading order, or `backwards`."""
        self.shape, self.heading, self.backwards = shape, heading, backwards
        spans = heading.per_row * (shape[0] - 1), heading.per_column * (shape[1] - 1)
        self.lowest = sum(min(0, span) for span in spans)
        self.waves = sum(map(abs, spans)) + 1

    @classmethod
    def by_lines(cls, shape: tuple[int, int], moves: Sequence[Move]) -> "Order | None":
        """By rows, or else by columns, if a cell then needs only the cells before it."""
        for heading in _AXES:
            level = {move.right + move.down > 0 for move in moves if not heading.gain(move)}
            if len(level) < 2 and all(heading.gain(move) >= 0 for move in moves):
                return cls(shape, heading, backwards=False in level)
        return None

    def wave_of(self, cell: Cell) -> int:
        return self.heading.per_row * cell[0] + self.heading.per_column * cell[1] - self.lowest

    def waves_of(self, rows: range, columns: range) -> NDArray[np.int32]:
        down, across = (np.arange(r.start, r.stop, r.step, dtype=np.int32) for r in (rows, columns))
        per_row, per_column = self.heading
        return np.asarray(np.add.outer(per_row * down - self.lowest, per_column * across), np.int32)

    def waves_at(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        rows, (per_row, per_column) = places // self.shape[1], self.heading
        return per_row * rows + per_column * (places - rows * self.shape[1]) - self.lowest

    def places(self, wave: int) -> range:
        """Where a wave lies in the flattened table: its cells are evenly spaced."""
        (rows, columns), (a, b), level = self.shape, self.heading, wave + self.lowest
        if b == 0:
            return range(level * a * columns, (level * a + 1) * columns)
        if b < 0:
            a, b, level = -a, -b, -level
        if a == 0:
            return range(level, rows * columns, columns)
        # The cells are the whole solutions of a * row + b * column = level.
        low, high = level - b * (columns - 1), level
        low, high = (low, high) if a > 0 else (high, low)
        first, last = max(0, -(-low // a)), min(rows - 1, high // a)
        if b > 1:
            first += (level * pow(a, -1, b) - first) % b
        start, gap = first * columns + (level - a * first) // b, max(1, b * columns - a)
        return range(start, start + max(0, (last - first) // b + 1) * gap, gap)

    def cells(self, wave: int) -> list[Cell]:
        places = self.places(wave)
        return [divmod(at, self.shape[1]) for at in places[:: -1 if self.backwards else 1]]

    def turn_of(self, cell: Cell) -> tuple[int, int]:
        """Sorts the cells as they are filled."""
        place = cell[0] * self.shape[1] + cell[1]
        return self.wave_of(cell), -place if self.backwards else place


def as_slice(places: range) -> slice:
    return slice(places.start, places.stop, places.step)
