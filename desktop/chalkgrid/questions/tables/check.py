"""One table against one convention: right or not, the first wrong place, and the reason as data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, filterfalse, islice
from math import isnan
from typing import NamedTuple

import numpy as np

from chalkgrid.files.tables.formulas import cells_read, in_english
from chalkgrid.questions.tables import formulas
from chalkgrid.solvers.shared.judging.convention import Convention, Reason, Slip, alike, same
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

_MAX_SAMPLED = 400
_MAX_DOUBTFUL = 0.05
_WELL_EXPLAINED = 0.95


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

    def area(self, shape: tuple[int, ...], margin: int = 0) -> tuple[slice, slice]:
        (top, left), (height, width) = self.corner, shape[::-1] if self.turned else shape
        rows = slice(max(0, top - margin), top + height + margin)
        return rows, slice(max(0, left - margin), left + width + margin)

    def cut(self, numbers: Numbers, shape: tuple[int, ...]) -> Numbers:
        part, (height, width) = numbers[self.area(shape)], shape[::-1] if self.turned else shape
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
    def errors(self) -> Mask:
        """The cells that count and show an error value."""
        return np.asarray(
            self.wrong
            & (self.placing.cut(self.working.errors.astype(float), self.table.shape) == 1)
        )

    @cached_property
    def empty(self) -> Mask:
        return np.asarray(self.wrong & np.isnan(self.table) & ~self.errors)

    @cached_property
    def gaps(self) -> list[Cell]:
        """Empty cells that filled ones come from. One who types a table may skip about."""
        if self.working.is_table or not self.empty.any():
            return []
        convention, filled = self.convention, ~np.isnan(self.table)
        read = {each.cell for c in convention.cells if filled[c] for each in convention.sources(c)}
        return [cell for cell in convention.cells if self.empty[cell] and cell in read]

    @property
    def is_wrong(self) -> bool:
        """As against right, unfinished or not understood."""
        return self.is_sure and bool(self.roots or self.gaps)

    @property
    def is_clear(self) -> bool:
        """So nearly all of it follows from its neighbours that no other reading can be better."""
        doubtful = len(self.roots) + int(self.empty.sum())
        return self.is_sure and doubtful <= _MAX_DOUBTFUL * len(self.convention.cells)

    @property
    def is_right(self) -> bool:
        return self.is_sure and not self.wrong.any()

    @cached_property
    def roots(self) -> list[Cell]:
        """The cells with a mistake of their own, as they are filled; the others inherit theirs."""
        filled = self.wrong & ~self.empty
        cells = self.convention.cells if filled.any() else ()
        return [cell for cell in cells if filled[cell] and not self.follows(cell)]

    @cached_property
    def first_wrong(self) -> Mistake | None:
        """The first wrong cell whose own sources are right, or failing that an empty one."""
        convention = self.convention
        empties = (cell for cell in convention.cells if self.empty[cell])
        for cell in (
            chain(self.roots, self.gaps, empties) if self.is_sure and self.wrong.any() else ()
        ):
            if not any(self.wrong[each.cell] for each in convention.sources(cell)):
                return self.mistake_at(cell)
        return None

    @property
    def shown(self) -> float:
        """The answer, if one of the table's cells holds it."""
        return self.convention.shown(self.table)

    @property
    def is_lucky(self) -> bool:
        convention = self.convention
        right = convention.answer(convention.expected)
        return bool(self.roots) and same(convention.answer(self.table), right)

    def place(self, cell: Cell) -> Cell:
        """In the working."""
        return self.placing.of(cell, self.table.shape)

    def on_sheet(self) -> "TableCheck":
        """A bare table moves under the prices, so that formulas can read them."""
        work = self.working.on_sheet(len(self.table))
        return (
            self
            if work is self.working
            else replace(self, working=work, placing=Placing(work.corner))
        )

    def follows(self, cell: Cell) -> bool:
        """Whether a cell is made rightly from the numbers that its neighbours have."""
        if self.errors.item(cell):
            return any(self.errors[each.cell] for each in self.convention.sources(cell))
        return same(
            self.table.item(cell), self.convention.fold(self.convention.ways(cell, self._known))
        )

    def mistake_at(self, cell: Cell) -> Mistake:
        found, expected = self.table.item(cell), self.convention.expected.item(cell)
        if isnan(found):
            return Mistake(cell, found, expected, "error" if self.errors[cell] else "empty", None)
        reason, _, source = next(self.slips_at(cell), Slip("other", found))
        return Mistake(cell, found, expected, reason, source)

    def slips_at(self, cell: Cell) -> Iterator[Slip]:
        """Those that give the cell's number and agree with its formula, the likeliest first."""
        rows, columns = self.table.shape
        for slip in self.convention.slips(cell, self._known, self._around):
            row, column = slip.source or cell
            # A table that is typed for a task has nothing round it to take a count from.
            is_outside = not (0 <= row < rows and 0 <= column < columns)
            if is_outside and self.working.asked and self.convention.kind == "count":
                continue
            if same(slip.value, self.table.item(cell)) and (made := self._as_written(cell, slip)):
                yield made

    def formula(self, cell: Cell) -> str:
        return self.working.formula(self.place(cell))

    def _as_written(self, cell: Cell, slip: Slip) -> Slip | None:
        """Several slips can give one number; the cell's formula tells which was made."""
        read = cells_read(self.formula(cell))
        if not read or slip.source is None:
            return slip
        is_read = self.place(slip.source) in read
        if slip.reason == "extreme":
            convention = self.convention
            ways = convention.ways(cell, self._known)
            best = convention.fold(ways)
            better = [
                s.cell
                for s, way in zip(convention.sources(cell), ways, strict=False)
                if way == best
            ]
            if is_read and better and not any(self.place(each) in read for each in better):
                return Slip("left_out", slip.value, better[0])
        if slip.reason in ("wall", "border") and not is_read:
            return Slip("border", slip.value) if formulas.picks_zero(self.formula(cell)) else None
        if slip.reason == "left_out":
            return None if is_read else slip
        return slip if is_read or slip.reason == "own_price" else None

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
    explained: float
    """Sound, or a common mistake."""


def _sampled(check: TableCheck) -> tuple[int, list[Cell]]:
    """How many filled cells are looked at, and those of them that are wrong."""
    filled, wrong = (~np.isnan(check.table) | check.errors).tolist(), check.wrong.tolist()
    cells = sample(check.convention.cells, lambda cell: filled[cell[0]][cell[1]], _MAX_SAMPLED)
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
    checks = [TableCheck(working, placing, convention) for convention in conventions]
    # Where the numbers do not tell maxima from minima, the last cell's formula may.
    written = in_english(checks[0].formula(conventions[0].cells[-1]))
    checks.sort(key=lambda each: f"{each.convention.kind.upper()}(" not in written)
    for check in checks:
        if (
            not (check.wrong & ~check.empty).any()
            and not np.isnan(check.table + check.convention.expected).all()
        ):
            return check, Fit(1, 1)

    # A start that is not counted is known by its own cell.
    checks = [v for v in checks if not (v.convention.free_start and v.wrong[v.convention.cells[0]])]

    best: tuple[tuple[float, bool, float, int], TableCheck] | None = None
    # With the likeliest first, the others are given up after a few cells.
    for place, check in sorted(
        enumerate(checks), key=lambda each: each[1].wrong.sum() / len(each[1].convention.cells)
    ):
        count, wrong = _sampled(check)
        allowed = round((1 - best[0][0]) * count) + 2 if best else count
        unsound = list(islice(filterfalse(check.follows, wrong), allowed))
        # The first cell shows which convention the pupil set out with.
        begins_right = not check.wrong[check.convention.cells[0]]
        merit = 1 - len(unsound) / count, begins_right, 1 - len(wrong) / count, -place
        if best is None or merit > best[0]:
            best = merit, check
    assert best
    readings = [_with_fit(best[1])]
    # However small the table, one odd cell does not make it a table of another kind.
    enough = min(_WELL_EXPLAINED, 1 - 1 / _sampled(best[1])[0])
    if readings[0][1].explained < enough:
        # A slip in the formula spoils most cells, and another convention may suit by chance.
        readings += (_with_fit(each) for each in checks if each.convention.is_usual)
    well = [each for each in readings if each[1].explained >= enough]
    return max(well, key=lambda each: each[1].sound, default=readings[0])


def _with_fit(check: TableCheck) -> tuple[TableCheck, Fit]:
    count, wrong = _sampled(check)
    unsound = list(filterfalse(check.follows, wrong))
    unexplained = sum(check.mistake_at(cell).reason == "other" for cell in unsound)
    return check, Fit(1 - len(unsound) / count, 1 - unexplained / count)
