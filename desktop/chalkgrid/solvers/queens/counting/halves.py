"""The heart of the count: build the halves of the board, then match left with right."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.queens.counting.strips import (
    FALLING,
    PADDING,
    Case,
    ColumnStrip,
    Diagonals,
    Pause,
)

FEW_PAIRS = 50_000
"""Up to here, trying every pair is quicker than building an index."""
WORDS_AT_ONCE = 32_768
"""Matching works on pieces that fit the processor's cache."""
_BITS = 1 << np.arange(8, dtype=np.uint8)


class Half:
    """The columns on one side of the middle, as two strips."""

    def __init__(self, case: Case, columns: range, pause: Pause) -> None:
        seam, self._size = len(columns) // 2, len(case.allowed)
        self._first = ColumnStrip(case, columns[:seam], pause)
        self._second = ColumnStrip(case, columns[seam:], pause)
        # Each line is one way to choose which of the half's rows go to its first strip.
        ways = np.array(list(product((0, 1), repeat=len(columns))), np.int64)
        self._shares = ways[ways.sum(axis=1) == seam]

    def taking(self, rows: int) -> Diagonals:
        """Every way to fill the half in just these rows, as its diagonals across the middle."""
        bits = [1 << row for row in range(self._size) if rows >> row & 1]
        first_rows = self._shares @ np.array(bits, np.int64)
        firsts, seconds = self._first.taking(first_rows).T, self._second.taking(rows - first_rows)
        # Under each placement of the first strip go those of the second that take the other rows.
        is_real = firsts != PADDING
        firsts, seconds = firsts[is_real], seconds.repeat(is_real.sum(axis=1), axis=1)
        peaceful = np.flatnonzero(firsts & seconds == 0)
        return _crossing((firsts | seconds).take(peaceful), self._size)


def _crossing(halves: Diagonals, size: int) -> Diagonals:
    """The diagonals that cross the middle, packed together: `size - 1` of each kind."""
    each_kind = (1 << size - 1) - 1
    return halves & each_kind | halves >> FALLING - (size - 1) & each_kind << size - 1


def count_peaceful_pairs(left: Diagonals, right: Diagonals, pause: Pause) -> int:
    """How many pairs of a left and a right half share no diagonal."""
    pairs = len(left) * len(right)
    if pairs <= FEW_PAIRS:
        return pairs and pairs - int(np.count_nonzero(left[:, None] & right))
    width = (int(left.max() | right.max()).bit_length() + 7) // 8 or 1
    index = _clash_index(_bytes(right)[:width], pause)
    at_once = WORDS_AT_ONCE // index.shape[-1] + 1
    for start in range(0, len(left), at_once):
        values = _bytes(left[start : start + at_once])
        clashes = index[0].take(values[0], axis=0)
        for byte in range(1, width):
            clashes |= index[byte].take(values[byte], axis=0)
        pairs -= int(np.bitwise_count(clashes).sum(dtype=np.uint32))
        pause()
    return pairs


def _clash_index(halves: NDArray[np.uint8], pause: Pause) -> NDArray[np.uint64]:
    """`index[byte, value]` has a bit set for each half that uses any of those eight diagonals."""
    width, count = halves.shape
    padded = np.zeros((width, count + -count % 64), np.uint8)
    padded[:, :count] = halves
    users_by_bit = np.packbits(padded & _BITS[:, None, None], axis=2).view(np.uint64)
    index = np.empty((width, 256, padded.shape[1] // 64), np.uint64)
    index[:, 0] = 0
    for bit, users in zip(_BITS.tolist(), users_by_bit, strict=True):
        np.bitwise_or(index[:, :bit], users[:, None], out=index[:, bit : 2 * bit])
        pause()
    return index


def _bytes(halves: Diagonals) -> NDArray[np.uint8]:
    """Row k holds the k-th lowest byte of every half."""
    return halves.view(np.uint8).reshape(-1, 8).T
