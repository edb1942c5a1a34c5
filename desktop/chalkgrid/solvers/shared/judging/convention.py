"""One right way to write a table, and what each of its cells is made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Literal, NamedTuple

import numpy as np

from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Heading, Order
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.terrain import Mask

Kind = Literal["max", "min", "count"]
Reason = Literal[
    "wall", "forbidden", "border", "extreme", "own_price", "left_out", "error", "empty", "other"
]
Access = Literal["open", "wall", "forbidden", "border"]
"""A neighbour off the board, or one that no route comes to, is "border"."""

_EXACT_BELOW = 1e15
"""A spreadsheet keeps fifteen digits."""
_LARGEST_COUNT = 10**300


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
    """Whole numbers exactly, as far as a spreadsheet holds them; a price has six decimals."""
    size = abs(other)
    slack = min(4e-7 + 1e-13 * size, 0.4) if size < _EXACT_BELOW else 2e-14 * min(size, 1e308)
    return one == other or abs(one - other) <= slack


def alike(one: Numbers, other: Numbers | float) -> Mask:
    """`same` for whole tables."""
    size = np.abs(other)
    slack = np.where(size < _EXACT_BELOW, np.minimum(4e-7 + 1e-13 * size, 0.4), 2e-14 * size)
    with np.errstate(invalid="ignore"):
        close: Mask = (np.abs(one - other) <= slack) & (size != np.inf)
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
    board: Numbers | None = None
    """The numbers of the board, where it has any."""
    runs: int = 1
    """The answer is the sum of so many best routes from different starts."""

    @property
    def is_usual(self) -> bool:
        return self.forward and self.own_price and not self.free_start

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

    @cached_property
    def answer_cells(self) -> Mask:
        return np.asarray(~np.isnan(self.answers + self.expected))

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
        """What a table leads to. One from the start does not tell several runs apart."""
        totals = (table + self.answers)[self.answer_cells]
        if self.runs == 1:
            return self.fold(totals.tolist())
        if self.forward or len(totals) < self.runs or np.isnan(totals).any():
            return np.nan
        return float(sum(sorted(totals, reverse=self.kind == "max")[: self.runs]))

    def shown(self, table: Numbers) -> float:
        """The same without any arithmetic of ours: NaN unless it stands in a cell."""
        numbers = table[self.answer_cells].tolist()
        is_a_sum = self.runs > 1 or (self.kind == "count" and len(numbers) != 1)
        return np.nan if is_a_sum else self.fold(numbers)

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
            for at, source in enumerate(self.sources(cell)):
                change = self.prices.item(source.cell) - price
                one_way = self.fold([*ways[:at], ways[at] + change, *ways[at + 1 :]])
                yield from (Slip("own_price", v, source.cell) for v in (right + change, one_way))
            yield from (Slip("own_price", right + change) for change in (-price, price))


def order_for(
    shape: tuple[int, int], moves: Sequence[Move], heading: Heading, forward: bool
) -> Order:
    """By rows wherever that is possible, as pupils fill a table."""
    toward = moves if forward else [Move(-move.right, -move.up) for move in moves]
    return Order.by_lines(shape, toward) or Order(shape, heading if forward else heading.turned())


def one_move_away(
    cell: Cell, moves: Sequence[Move], shape: tuple[int, int], forward: bool
) -> Iterator[Cell]:
    """The cells that a table's cell could read, up to the first that is off the board."""
    for move in moves:
        other = cell
        while other == cell or (
            move.slides and 0 <= other[0] < shape[0] and 0 <= other[1] < shape[1]
        ):
            other = move.times(-1 if forward else 1).leads(other)
            yield other


def counting_conventions(
    to: Counts,
    onward: Counts,
    ends: tuple[Mask, Mask],
    neighbours: Callable[[bool, Mask], Callable[[Cell], list[Neighbour]]],
    order: Callable[[bool], Order],
) -> Iterator[Convention]:
    """From the paths `to` each cell and `onward` from it; `ends` are starts and finishes."""
    reached, finishing = to != 0, onward != 0
    for forward, counts in ((True, to), (False, onward)):
        counted = reached if forward else reached & finishing
        expected: Numbers = np.where(
            counted, np.minimum(counts, _LARGEST_COUNT).astype(float), np.nan
        )
        seeds, answers = ends if forward else ends[::-1]
        yield Convention(
            "count",
            forward,
            False,
            expected,
            reached & ~finishing,
            np.where(seeds, 1.0, np.nan),
            np.zeros(expected.shape),
            np.where(answers, 0.0, np.nan),
            neighbours(forward, counted),
            order(forward),
        )
