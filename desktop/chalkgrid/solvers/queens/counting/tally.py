"""Work through splits in short batches, in the calling thread or in a worker alike."""

import time
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.queens.counting.halves import Half, count_peaceful_pairs
from chalkgrid.solvers.queens.counting.splits import Splits
from chalkgrid.solvers.queens.counting.strips import Case, Pause

BATCH_SECONDS = 0.004
_WORKING_BYTES = 8_000_000


class Tally(NamedTuple):
    splits: int
    solutions: int


Tallies = Generator[Tally, None, None]


class Tallier:
    def __init__(self, cases: Sequence[Case], pause: Pause) -> None:
        size, self._pause = len(cases[0].allowed), pause
        # Once glibc has seen a block this large freed, it stops handing each split's arrays back.
        np.empty(_WORKING_BYTES, np.uint8)
        self._every_row = (1 << size) - 1
        self._left = [Half(case, range(size // 2), pause) for case in cases]
        self._right = [Half(case, range(size // 2, size), pause) for case in cases]

    def solutions_of(self, case: int, left_rows: int) -> int:
        left = self._left[case].taking(left_rows)
        right = self._right[case].taking(left_rows ^ self._every_row) if len(left) else left
        return count_peaceful_pairs(left, right, self._pause)

    def tallies(self, splits: Splits) -> Tallies:
        began, done, solutions = time.perf_counter(), 0, 0
        for case, left_rows, weight in splits.tolist():
            done, solutions = done + 1, solutions + weight * self.solutions_of(case, left_rows)
            if time.perf_counter() - began > BATCH_SECONDS:
                yield Tally(done, solutions)
                began, done, solutions = time.perf_counter(), 0, 0
        if done:
            yield Tally(done, solutions)
