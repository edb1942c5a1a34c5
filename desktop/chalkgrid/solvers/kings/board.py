"""What counting needs to know of a board, whether it is a chessboard or a table of weights."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.shared.squares import Square

Counts = NDArray[np.object_]
"""Exact whole numbers of any length, indexed [x, y] from 0 at the bottom left."""

Wave = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The x and the y of squares that add only squares of earlier waves, from left to right."""


class CountBoard(Protocol):
    waves: int
    squares: int
    """How many squares the waves cover; no path reaches the others."""

    def wave(self, index: int) -> Wave: ...

    def sources(self, square: Square) -> Iterator[Square]:
        """The squares whose counts add up to this one's, the nearest first."""

    def count(self, counts: Counts) -> Iterator[Wave]:
        """Fill a table of zeros with the paths from the start, yielding each finished wave."""

    def count_onward(self, onward: Counts) -> Iterator[Wave]:
        """Likewise with the paths from each square to the target, in at most as many waves."""


def index_of(square: Square) -> tuple[int, int]:
    return square.column - 1, square.row - 1


def zeros(columns: int, rows: int) -> Counts:
    return np.zeros((columns, rows), dtype=object)
