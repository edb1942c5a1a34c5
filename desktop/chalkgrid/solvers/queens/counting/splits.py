"""Which splits of the rows need counting, and how many mirror images each stands for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.queens.counting.strips import Pause, RowSets

Splits = NDArray[np.uint32]
"""A line for each split: the left side's rows, and the number of splits that it stands for."""


def close_attacked_squares(allowed: Sequence[int]) -> list[int]:
    """A column with one open row holds a queen for certain: close the squares that it attacks."""
    masks = [mask & (1 << len(allowed)) - 1 for mask in allowed]
    for column in range(len(masks)):
        if (queen := masks[column]).bit_count() == 1:
            for other in range(len(masks)):
                if distance := abs(other - column):
                    masks[other] &= ~(queen | queen << distance | queen >> distance)
    return masks


def find_splits(allowed: list[int], pause: Pause) -> Splits:
    size, cut = len(allowed), len(allowed) // 2
    every_row = (1 << size) - 1
    left = _fillable(allowed[:cut], size, pause)
    right = _fillable(allowed[cut:], size, pause)
    # Reversing the table pairs each set of rows with the set of all the others.
    images: list[RowSets] = [np.flatnonzero(left & right[::-1]).astype(np.uint32)]
    masks = np.array(allowed, np.uint32)
    if (_upside_down(masks, size) == masks).all():
        images.append(_upside_down(images[0], size))
    if size % 2 == 0 and allowed == allowed[::-1]:
        images += [image ^ every_row for image in images]
    pause()
    rows, weights = np.unique(np.min(images, axis=0), return_counts=True)
    pause()
    # Neighbouring splits cost alike; scattered by a hash, any stretch is a fair sample of the job.
    scattered = np.argsort(rows * np.uint32(2_654_435_761))
    return np.column_stack((rows, weights.astype(np.uint32)))[scattered]


def _fillable(columns: Sequence[int], size: int, pause: Pause) -> NDArray[np.bool_]:
    """For every set of rows: could rooks on the open squares of these columns take just those?"""
    table = np.zeros(1 << size, bool)
    table[0] = True
    for open_rows in columns:
        row_sets = np.flatnonzero(table)
        for row in range(size):
            if open_rows >> row & 1:
                table[row_sets | 1 << row] = True
                pause()
        table[row_sets] = False
    return table


def _upside_down(row_sets: RowSets, size: int) -> RowSets:
    flipped = np.zeros_like(row_sets)
    for row in range(size):
        flipped |= (row_sets >> row & 1) << size - 1 - row
    return flipped
