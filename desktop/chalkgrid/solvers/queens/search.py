"""Backtracking, as the lecture teaches it: queen i goes in column i and tries rows 1 to N.

Three arrays of flags say what is free: the rows, the plus-diagonals (i + j is the same along one)
and the minus-diagonals (i - j is).
"""

from collections.abc import Iterator
from typing import Literal

import msgspec

from chalkgrid.solvers.queens.problem import QueensProblem

Event = Literal["reject", "free", "place", "solution", "take_back", "pin", "pin_back", "done"]


class QueensStep(msgspec.Struct, frozen=True, gc=False):
    line: Event
    column: int = 0
    row: int = 0

    @property
    def milestone(self) -> bool:
        return self.line == "solution"


def search(problem: QueensProblem) -> Iterator[QueensStep]:
    n, blocks = problem.size, problem.blocks
    pinned = dict(problem.pins)
    row = [True] * (n + 1)
    plus = [True] * (2 * n + 1)
    minus = [True] * (2 * n + 1)

    def set_free(i: int, j: int, free: bool) -> None:
        row[j] = plus[i + j] = minus[i - j + n] = free

    def put(i: int) -> Iterator[QueensStep]:
        """Find every way to fill columns i to n."""
        if i > n:
            yield QueensStep("solution")
        elif i in pinned:
            yield QueensStep("pin", i, pinned[i])
            yield from put(i + 1)
            yield QueensStep("pin_back", i, pinned[i])
        else:
            for j in range(1, n + 1):
                if row[j] and plus[i + j] and minus[i - j + n] and (i, j) not in blocks:
                    yield QueensStep("free", i, j)
                    set_free(i, j, False)
                    yield QueensStep("place", i, j)
                    yield from put(i + 1)
                    set_free(i, j, True)
                    yield QueensStep("take_back", i, j)
                else:
                    yield QueensStep("reject", i, j)

    if not problem.hopeless():
        for i, j in problem.pins:
            set_free(i, j, False)
        yield from put(1)
    yield QueensStep("done")
