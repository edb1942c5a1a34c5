"""What counting needs to know of a board, whether it is a chessboard or a table of weights."""

from collections.abc import Iterator
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.squares import Square

Wave = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The x and the y, from 0 at the bottom left, of squares that add only squares before them."""


T = TypeVar("T", bound=np.generic)


class CountBoard(Protocol):
    waves: int
    squares: int
    """How many squares the waves cover; no path reaches the others."""

    def wave(self, index: int) -> Wave: ...

    def sources(self, square: Square) -> Iterator[Square]:
        """The squares whose counts add up to this one's, the nearest first."""

    def count(self, counts: Counts) -> Iterator[Wave | None]:
        """Fill a table of zeros with the paths from the start. Yields each wave, or "not yet"."""

    def count_onward(self, onward: Counts) -> Iterator[Wave]:
        """Likewise with the paths from each square to the target, in any order."""


def index_of(square: Square) -> tuple[int, int]:
    return square.column - 1, square.row - 1


def squares_of(wave: Wave) -> Iterator[Square]:
    return map(Square, (wave[0] + 1).tolist(), (wave[1] + 1).tolist())


def zeros(columns: int, rows: int) -> Counts:
    """Indexed [x, y], but laid out as every other board is."""
    return np.zeros((rows, columns), dtype=object)[::-1].T


def as_seen(table: NDArray[T]) -> NDArray[T]:
    """A table that is indexed [x, y], top row first."""
    return table.T[::-1]
