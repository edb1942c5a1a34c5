"""One right way to write a table, and what each of its cells is made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isclose, isnan
from typing import Literal, NamedTuple

import numpy as np

from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.order import Order
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

Kind = Literal["max", "min", "count"]
Reason = Literal[
    "wall", "forbidden", "border", "extreme", "own_price", "left_out", "empty", "other"
]
Access = Literal["open", "wall", "forbidden", "border"]
"""A neighbour off the board, or one that no route comes to, is "border"."""

_CLOSE = {"rel_tol": 1e-13, "abs_tol": 4e-7}
"""A spreadsheet keeps fifteen digits, and a price six decimals."""


class Neighbour(NamedTuple):
    cell: Cell
    adds: float
    access: Access


class Slip(NamedTuple):
    """What a cell would hold after a common mistake."""

    reason: Reason
    value: float
    source: Cell | None = None


def same(one: float, other: float) -> bool:
    return isclose(one, other, **_CLOSE)


def alike(one: Numbers, other: Numbers | float) -> Mask:
    with np.errstate(invalid="ignore"):
        close: Mask = np.abs(one - other) <= _CLOSE["abs_tol"] + _CLOSE["rel_tol"] * np.abs(other)
    return close


@dataclass(frozen=True, eq=False)
class Convention:
    kind: Kind
    forward: bool
    own_price: bool
    expected: Numbers
    """NaN in the cells that do not count."""
    optional: Mask
    """Cells that routes come to but cannot finish from; they may be left out."""
    own: Numbers
    """What a cell has with no step, where a route can begin or end on it."""
    prices: Numbers
    """What a cell adds, as the pupil sees it."""
    answers: Numbers
    """In the cells where the answer is read, what is still to be added."""
    neighbours: Callable[[Cell], list[Neighbour]]
    """Every cell one move away, whether or not it counts."""
    order: Order
    free_start: bool = False

    @property
    def style(self) -> str:
        """Such as "min forward own-price"."""
        words = [self.kind, "forward" if self.forward else "backward"]
        return " ".join(
            words
            + (["own-price"] if self.own_price else [])
            + (["free-start"] if self.free_start else [])
        )

    @cached_property
    def cells(self) -> list[Cell]:
        """Those that count, as they are filled."""
        places = np.flatnonzero(~np.isnan(self.expected))[:: -1 if self.order.backwards else 1]
        places = places[np.argsort(self.order.waves_at(places), kind="stable")]
        rows, columns = np.divmod(places, self.expected.shape[1])
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    @cached_property
    def largest(self) -> float:
        return float(np.nanmax(np.abs(self.expected), initial=0))

    def sources(self, cell: Cell) -> list[Neighbour]:
        return [each for each in self.neighbours(cell) if each.access == "open"]

    def fold(self, values: list[float]) -> float:
        if not values or any(map(isnan, values)):
            return 0 if self.kind == "count" and not values else np.nan
        return sum(values) if self.kind == "count" else (max if self.kind == "max" else min)(values)

    def ways(self, cell: Cell, table: Numbers) -> list[float]:
        own = self.own.item(cell)
        ways = [table.item(each.cell) + each.adds for each in self.sources(cell)]
        return ways if isnan(own) else [*ways, own]

    def answer(self, table: Numbers) -> float:
        read = ~np.isnan(self.answers) & ~np.isnan(self.expected)
        return self.fold((table + self.answers)[read].tolist())

    def slips(self, cell: Cell, table: Numbers, around: Callable[[Cell], float]) -> Iterator[Slip]:
        """The likeliest first. `around` gives what the pupil has in a cell, even off the board."""
        ways, counts = self.ways(cell, table), self.kind == "count"
        right, shut = self.fold(ways), [n for n in self.neighbours(cell) if n.access != "open"]
        for other, adds, access in sorted(shut, key=lambda each: each.access == "border"):
            # A spreadsheet takes an empty cell for 0, and Python's index −1 is the far side.
            wrapped = other[0] % table.shape[0], other[1] % table.shape[1]
            for held in dict.fromkeys([around(other), 0.0, table.item(wrapped)]):
                if not isnan(held) and access != "open":
                    yield Slip(access, held + (right if counts else adds), other)
        for source, way in zip(self.sources(cell), ways, strict=False):
            yield (
                Slip("left_out", right - way, source.cell)
                if counts
                else Slip("extreme", way, source.cell)
            )
        if not counts:
            price = self.prices.item(cell)
            others = [self.prices.item(each.cell) for each in self.sources(cell)]
            for change in (-price, price, *(other - price for other in others)):
                yield Slip("own_price", right + change)
