"""Which splits of the rows need counting, and how many mirror images each stands for."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.queens.counting.strips import LARGEST_ORDERED, Case, Pause, RowSets

Splits = NDArray[np.uint32]
"""A line for each split: its case, the left side's rows, and how many splits it stands for."""


def _close_attacked_squares(allowed: Sequence[int]) -> list[int]:
    """A column with one open row holds a queen for certain: close the squares that it attacks."""
    masks = [mask & (1 << len(allowed)) - 1 for mask in allowed]
    for column in range(len(masks)):
        if (queen := masks[column]).bit_count() == 1:
            for other in range(len(masks)):
                if distance := abs(other - column):
                    masks[other] &= ~(queen | queen << distance | queen >> distance)
    return masks


def find_cases(allowed: Sequence[int]) -> list[Case]:
    """An odd board has no cut with equal sides, so its symmetry is used on its middle lines.

    The middle row's queen stands on the centre, or else right of it as often as left of it.
    Exchanging rows and columns exchanges that queen with the middle column's, so it is the
    farther of the two from the centre as often as the nearer.
    """
    masks, size, middle = _close_attacked_squares(allowed), len(allowed), len(allowed) // 2
    if size % 2 == 0 or masks != masks[::-1] or masks[middle].bit_count() == 1:
        return [Case(masks, 1)]
    row = 1 << middle
    on_the_right = [mask & ~row for mask in masks[: middle + 1]] + masks[middle + 1 :]
    on_the_centre = [*masks[:middle], masks[middle] & row, *masks[middle + 1 :]]
    is_ordered = size <= LARGEST_ORDERED and all(
        masks[one] >> other & 1 == masks[other] >> one & 1
        for one, other in combinations(range(size), 2)
    )
    return [
        Case(on_the_right, 4 if is_ordered else 2, is_ordered),
        Case(_close_attacked_squares(on_the_centre), 1),
    ]


def find_splits(cases: Sequence[Case], pause: Pause) -> Splits:
    lines = []
    for number, case in enumerate(cases):
        rows, images = _unlike_splits(case.allowed, pause)
        lines.append(np.column_stack((np.full(len(rows), number), rows, case.weight * images)))
    splits = np.concatenate(lines).astype(np.uint32)
    pause()
    # Neighbouring splits cost alike; scattered by a hash, any stretch is a fair sample of the job.
    return splits[np.argsort(splits[:, 1] * np.uint32(2_654_435_761))]


def _unlike_splits(allowed: list[int], pause: Pause) -> tuple[RowSets, NDArray[np.intp]]:
    """One of each family of mirror images, and the size of its family."""
    size, cut = len(allowed), len(allowed) // 2
    left = _fillable(allowed[:cut], size, pause)
    right = _fillable(allowed[cut:], size, pause)
    # Reversing the table pairs each set of rows with the set of all the others.
    images: list[RowSets] = [np.flatnonzero(left & right[::-1]).astype(np.uint32)]
    masks = np.array(allowed, np.uint32)
    if (_upside_down(masks, size) == masks).all():
        images.append(_upside_down(images[0], size))
    # The two sides can change places if the row of any column between them is certain.
    between = allowed[cut] if size % 2 else 0
    if allowed == allowed[::-1] and between.bit_count() <= 1:
        images += [image ^ ((1 << size) - 1 - between) for image in images]
    pause()
    return np.unique(np.min(images, axis=0), return_counts=True)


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
