"""The verdict on one table: right or not, the first wrong place, and the reason as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, filterfalse, islice
from math import isnan
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.shared.judging.convention import Convention, Reason, alike, same
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

_MAX_SAMPLED = 400


class Placing(NamedTuple):
    """Where a table stands in a working, and which way up."""

    corner: Cell = (0, 0)
    turned: bool = False
    """Rows stand for columns."""
    upside_down: bool = False
    mirrored: bool = False

    def of(self, cell: Cell, shape: tuple[int, ...]) -> Cell:
        row = shape[0] - 1 - cell[0] if self.upside_down else cell[0]
        column = shape[1] - 1 - cell[1] if self.mirrored else cell[1]
        row, column = (column, row) if self.turned else (row, column)
        return self.corner[0] + row, self.corner[1] + column

    def cut(self, numbers: Numbers, shape: tuple[int, ...]) -> Numbers:
        (top, left), (height, width) = self.corner, shape[::-1] if self.turned else shape
        part = numbers[top : top + height, left : left + width]
        if part.shape != (height, width):
            missing = (0, height - len(part)), (0, width - part.shape[1])
            part = np.pad(part, missing, constant_values=np.nan)
        part = part.T if self.turned else part
        return part[:: -1 if self.upside_down else 1, :: -1 if self.mirrored else 1]


class Mistake(NamedTuple):
    cell: Cell
    found: float
    expected: float
    reason: Reason
    source: Cell | None
    """The neighbour that was wrongly taken or left out."""


@dataclass(frozen=True, eq=False)
class TableCheck:
    working: PupilWork
    placing: Placing
    convention: Convention
    is_sure: bool = True
    """False where the block looks like a table but follows no convention closely enough."""

    @cached_property
    def table(self) -> Numbers:
        """As it lies on the board."""
        return self.placing.cut(self.working.numbers, self.convention.expected.shape)

    @cached_property
    def wrong(self) -> Mask:
        """The cells that count and are not right, empty ones included."""
        table, expected = self.table, self.convention.expected
        largest = self.convention.largest
        left_out = self.convention.optional & ~((np.abs(table) <= 10 * largest) & (table > 0))
        return np.asarray(~np.isnan(expected) & ~alike(table, expected) & ~left_out)

    @cached_property
    def empty(self) -> Mask:
        return np.asarray(self.wrong & np.isnan(self.table))

    @property
    def is_right(self) -> bool:
        return self.is_sure and not self.wrong.any()

    @cached_property
    def roots(self) -> list[Cell]:
        """The cells with a mistake of their own, as they are filled; the others inherit theirs."""
        filled = self.wrong & ~self.empty
        return [cell for cell in self.convention.cells if filled[cell] and not self.follows(cell)]

    @cached_property
    def first_wrong(self) -> Mistake | None:
        """The first wrong cell whose own sources are right, or failing that an empty one."""
        convention = self.convention
        empties = (cell for cell in convention.cells if self.empty[cell])
        for cell in chain(self.roots, empties) if self.is_sure else ():
            if not any(self.wrong[each.cell] for each in convention.sources(cell)):
                return self.mistake_at(cell)
        return None

    @property
    def is_lucky(self) -> bool:
        convention = self.convention
        right = convention.answer(convention.expected)
        return bool(self.roots) and same(convention.answer(self.table), right)

    def place(self, cell: Cell) -> Cell:
        """In the working."""
        return self.placing.of(cell, self.table.shape)

    def follows(self, cell: Cell) -> bool:
        """Whether a cell is made rightly from the numbers that its neighbours have."""
        return same(
            self.table.item(cell), self.convention.fold(self.convention.ways(cell, self._known))
        )

    def mistake_at(self, cell: Cell) -> Mistake:
        found, expected = self.table.item(cell), self.convention.expected.item(cell)
        for slip in self.convention.slips(cell, self._known, self._around):
            if same(slip.value, found):
                return Mistake(cell, found, expected, slip.reason, slip.source)
        return Mistake(cell, found, expected, "empty" if isnan(found) else "other", None)

    @cached_property
    def _known(self) -> Numbers:
        """A pupil who types only some cells has the others in their head."""
        expected = self.convention.expected
        return np.where(
            np.isnan(self.table) | ~(self.wrong | np.isnan(expected)), expected, self.table
        )

    def _around(self, cell: Cell) -> float:
        (row, column), numbers = self.place(cell), self.working.numbers
        inside = 0 <= row < numbers.shape[0] and 0 <= column < numbers.shape[1]
        return numbers.item(row, column) if inside else np.nan


class Fit(NamedTuple):
    """Shares of a table's filled cells."""

    sound: float
    """Right, or made rightly from its neighbours."""
    right: float
    explained: float
    """Sound, or a common mistake."""


def _sampled(verdict: TableCheck) -> tuple[int, list[Cell]]:
    """How many filled cells are looked at, and those of them that are wrong."""
    filled, wrong = (~np.isnan(verdict.table)).tolist(), verdict.wrong.tolist()
    cells = sample(verdict.convention.cells, lambda cell: filled[cell[0]][cell[1]], _MAX_SAMPLED)
    return max(1, len(cells)), [cell for cell in cells if wrong[cell[0]][cell[1]]]


def sample(cells: Sequence[Cell], wanted: Callable[[Cell], object], most: int) -> list[Cell]:
    """The first ones, where mistakes have not spread yet, and the rest evenly."""
    half = most // 2
    spread = cells[half :: max(1, (len(cells) - half) // half)]
    return [cell for cell in (*cells[:half], *spread) if wanted(cell)]


def best_reading(
    working: PupilWork, placing: Placing, conventions: Sequence[Convention]
) -> tuple[TableCheck, Fit]:
    """Under the convention that finds the fewest mistakes; of equals, the first."""
    verdicts = [TableCheck(working, placing, convention) for convention in conventions]
    for verdict in verdicts:
        if (
            not (verdict.wrong & ~verdict.empty).any()
            and not np.isnan(verdict.table + verdict.convention.expected).all()
        ):
            return verdict, Fit(1, 1, 1)

    # A start that is not counted is known by its own cell.
    verdicts = [
        v for v in verdicts if not (v.convention.free_start and v.wrong[v.convention.cells[0]])
    ]

    best: tuple[tuple[float, bool, float, int], TableCheck, int, list[Cell]] | None = None
    # With the likeliest first, the others are given up after a few cells.
    for place, verdict in sorted(
        enumerate(verdicts), key=lambda each: each[1].wrong.sum() / len(each[1].convention.cells)
    ):
        count, wrong = _sampled(verdict)
        allowed = round((1 - best[0][0]) * count) + 2 if best else count
        unsound = list(islice(filterfalse(verdict.follows, wrong), allowed))
        # The first cell shows which convention the pupil set out with.
        begins_right = not verdict.wrong[verdict.convention.cells[0]]
        merit = 1 - len(unsound) / count, begins_right, 1 - len(wrong) / count, -place
        if best is None or merit > best[0]:
            best = merit, verdict, count, unsound
    assert best
    (sound, _, right, _), verdict, count, unsound = best
    unexplained = sum(verdict.mistake_at(cell).reason == "other" for cell in unsound)
    return verdict, Fit(sound, right, 1 - unexplained / count)
