"""A terrain with a number in every cell: what a user's table is read into."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Flags, Terrain

Prices = NDArray[np.int64]

MAX_SIDE = 2000
DECIMALS = 6
UNIT = 1_000_000
"""A price of 1, in millionths."""
MAX_PRICE = 1_000_000_000 * UNIT


def exact(millionths: int) -> Decimal:
    """A price or a cost as the number it stands for, with no trailing zeros."""
    units, fraction = divmod(abs(millionths), UNIT)
    return Decimal(f"{'-' * (millionths < 0)}{units}.{fraction:06}".rstrip("0"))


def require_size(rows: int, columns: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise InputError(
            "A board of {rows} × {columns} is not possible: each side runs from 1 to {limit}.",
            rows=rows,
            columns=columns,
            limit=MAX_SIDE,
        )


class Board(Terrain):
    """Edits make a new board, which shares the arrays that did not change."""

    def __init__(self, prices: Prices, obstacles: Flags | None = None) -> None:
        require_size(*prices.shape)
        super().__init__(np.zeros(prices.shape, np.uint8) if obstacles is None else obstacles)
        self.lowest, self.highest = int(prices.min()), int(prices.max())
        if self.lowest < -MAX_PRICE or self.highest > MAX_PRICE:
            raise InputError("A price must lie between −10⁹ and 10⁹.")
        self.prices: Prices = np.ascontiguousarray(prices)
        self.prices.flags.writeable = False

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Board":
        """An open board of whole prices."""
        return cls(np.array(rows, np.int64) * UNIT)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Board)
            and np.array_equal(self.obstacles, other.obstacles)
            and (self.prices is other.prices or np.array_equal(self.prices, other.prices))
        )

    def __hash__(self) -> int:
        return hash((self.rows, self.columns, self.lowest, self.highest))

    def __repr__(self) -> str:
        return f"Board({self.prices!r}, {self.obstacles!r})"

    def price(self, cell: Cell) -> int:
        return self.prices.item(cell)

    @cached_property
    def is_level(self) -> bool:
        """Whether all free cells have one price."""
        free = self.free
        return not (free & (self.prices != self.prices.ravel()[free.argmax()])).any()

    @cached_property
    def decimals(self) -> int:
        """How many decimal places the prices need."""
        # A row stays in the cache, and NumPy divides far quicker than it takes remainders.
        units = enumerate(10**places for places in range(DECIMALS, -1, -1))
        return next(
            n for n, unit in units if all((r // unit * unit == r).all() for r in self.prices)
        )
