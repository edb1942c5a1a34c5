"""Every placement in a strip of a few columns, worked out once and then looked up by its rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RowSets = NDArray[np.integer]
"""Masks with a bit for each row."""
Diagonals = NDArray[np.integer]
"""Masks with a bit for each diagonal: the rising ones from bit 0, the falling from `FALLING`."""
Pause = Callable[[], None]
"""Called every few milliseconds; it raises when the user has cancelled."""

FALLING = 32
PADDING = ~np.uint64(0)
"""It takes every diagonal, and so clashes with any queen."""
_SPARE_BITS = 18, 19, 20, 21, 60, 61, 62, 63
"""No diagonal of a right half has these, on a board of up to `LARGEST_ORDERED`."""
LARGEST_ORDERED = 19


class Case(NamedTuple):
    allowed: list[int]
    weight: int
    """How many of the board's solutions each of its own stands for."""
    is_ordered: bool = False
    """The middle row's queen must be farther from the centre than the middle column's."""


class ColumnStrip:
    def __init__(self, case: Case, columns: Sequence[int], pause: Pause) -> None:
        rows, diagonals = _placements(case, columns, pause)
        order = rows.argsort()
        row_sets, starts, counts = np.unique(
            rows.take(order), return_index=True, return_counts=True
        )
        # The table has a column for each set of rows. The first stands for those with no placement.
        self._column_of = np.zeros(1 << len(case.allowed), np.int32)
        self._column_of[row_sets] = np.arange(1, len(row_sets) + 1)
        self._counts = np.append(0, counts)
        self._table = np.full((self._counts.max(), len(self._counts)), PADDING)
        places = np.arange(len(rows)) - starts.repeat(counts)
        self._table[places, self._column_of.take(rows.take(order))] = diagonals.take(order)

    def taking(self, row_sets: RowSets) -> Diagonals:
        """A column of placements for each set of rows, padded to one length."""
        columns = self._column_of.take(row_sets)
        return self._table[: self._counts.take(columns).max()].take(columns, axis=1)


def _placements(case: Case, columns: Sequence[int], pause: Pause) -> tuple[RowSets, Diagonals]:
    """The textbook search, run on all partial boards at once, a column at a time."""
    allowed, size = case.allowed, len(case.allowed)
    rows, diagonals = np.zeros(1, np.uint32), np.zeros(1, np.uint64)
    for column in columns:
        longer_rows, longer_diagonals = [rows[:0]], [diagonals[:0]]
        for row in (row for row in range(size) if allowed[column] >> row & 1):
            queen = _diagonals_of(column - size // 2, row)
            if case.is_ordered:
                queen |= _order_bits(column - size // 2, row - size // 2)
            is_safe = (rows & 1 << row == 0) & (diagonals & queen == 0)
            longer_rows.append(rows[is_safe] | 1 << row)
            longer_diagonals.append(diagonals[is_safe] | queen)
            pause()
        rows, diagonals = np.concatenate(longer_rows), np.concatenate(longer_diagonals)
    return rows, diagonals


def _diagonals_of(column: int, row: int) -> int:
    """Columns count from the middle of the board. The numbers go round, so that the diagonals
    that cross the middle come first; no half has `FALLING` of a kind."""
    return 1 << (row - column - 1) % FALLING | 1 << FALLING + (row + column) % FALLING


def _order_bits(column: int, row: int) -> int:
    """Made-up diagonals, along which the middle column's queen attacks those squares of the middle
    row that are nearer to the centre than itself. Both numbers count from the centre."""
    if column == 0:
        return sum(1 << bit for bit in _SPARE_BITS[: abs(row) - 1])
    return 1 << _SPARE_BITS[column - 1] if row == 0 and column <= len(_SPARE_BITS) else 0
