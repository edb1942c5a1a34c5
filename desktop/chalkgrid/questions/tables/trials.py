"""Tries a table's formulas on other prices, and finds the smallest board on which it fails."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from chalkgrid.files.tables.calculator import MAX_CELLS_READ, Calculator, recalculated
from chalkgrid.files.tables.formulas import cells_read
from chalkgrid.questions.tables.check import Placing, TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.verdict import Reason
from chalkgrid.solvers.shared.judging.convention import Convention, alike
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Cell, Report, unreported
from chalkgrid.solvers.shared.terrain import Mask

BOARDS_TRIED = 100
_BOARDS_FOR_A_WORKBOOK = 12
"""A whole class of them is marked at once."""
_MAX_CELLS_TRIED = 100_000
_RARE = 0.15

Area = tuple[range, range]


class Counterexample(NamedTuple):
    """A part of the board, from the start to one cell, on which a table gives a wrong answer."""

    table: TableCheck
    tried: TableCheck
    """The same table on `prices`."""
    prices: Numbers
    cell: Cell
    area: Area

    @property
    def is_typed(self) -> bool:
        """Whether that cell has a number among formulas."""
        work = self.table.working
        return bool(work.is_sheet or work.formulas) and not self.table.formula(self.cell)

    @property
    def reason(self) -> Reason:
        is_typed = self.is_typed and self.table.is_right
        return "typed" if is_typed else self.tried.mistake_at(self.cell).reason


def failure_of(
    examiner: Examiner[Any],
    problem: object,
    table: TableCheck,
    works: Sequence[PupilWork],
    report: Report = unreported,
) -> Counterexample | None:
    """Only for a table that gives the right answer."""
    is_upright = table.placing == Placing(table.placing.corner)
    if not (table.is_sure and is_upright and (table.is_right or table.is_lucky)):
        return None
    prices, work = examiner.prices(problem), table.working
    if not table.is_right:
        cell, area = _smallest(table, table.wrong & ~table.empty)
        return Counterexample(table, table, prices, cell, area)
    if not (work.is_sheet or any(map(table.formula, table.convention.cells))):
        return None
    trial = _Trial(examiner, problem, table, [work] if work.is_sheet else works)
    return trial.failure(prices, report)


class _Trial:
    def __init__(
        self,
        examiner: Examiner[Any],
        problem: object,
        table: TableCheck,
        works: Sequence[PupilWork],
    ) -> None:
        self._examiner, self._problem, self._table, self._works = examiner, problem, table, works
        self._sheet = next(at for at, work in enumerate(works) if work is table.working)
        self._calculator = Calculator(works)
        self._counted = ~np.isnan(table.convention.expected) & ~table.convention.optional
        self._places = [table.place((r, c)) for r, c in np.argwhere(self._counted).tolist()]

    def failure(self, own: Numbers, report: Report) -> Counterexample | None:
        # What does not come out right here on its own prices cannot be tried on others.
        if self._convention(own) is None or self._wrong_on(own).any():
            return None
        is_sheet, before = self._table.working.is_sheet, self._values(own)
        if not is_sheet and np.array_equal(self._values(own + 1), before):
            return None  # Its formulas read a copy of the prices.
        most = BOARDS_TRIED if is_sheet else _BOARDS_FOR_A_WORKBOOK
        cells_read = max(1, self._calculator.cells_read)
        count = min(most, _MAX_CELLS_TRIED // own.size, MAX_CELLS_READ // cells_read)
        # Where the table begins with a price of 0, adding that price is no mistake.
        free, convention, failed = np.zeros(own.shape, bool), self._table.convention, []
        for cell in convention.cells:
            free[cell] = own[cell] == 0 and not convention.sources(cell)
        for done, prices in enumerate(islice(_other_prices(own, free), count)):
            report(done / count)
            if (wrong := self._wrong_on(prices)).any():
                failed.append((prices, wrong))
        if not failed:
            return None
        cell, area = _smallest(self._table, np.logical_or.reduce([wrong for _, wrong in failed]))
        found = min((prices for prices, wrong in failed if wrong[cell]), key=np.nanmax)
        plain = (np.where(free, 0, each) for each in _plain_prices(own, cell, convention))
        prices = next((each for each in plain if self._fails_first_at(cell, each)), found)
        return Counterexample(self._table, self._tried_on(prices), prices, cell, area)

    def _convention(self, prices: Numbers) -> Convention | None:
        return self._examiner.repriced(self._problem, self._table.convention, prices)

    def _values(self, prices: Numbers) -> Numbers:
        self._calculator.set_prices(prices)
        values = self._calculator.values(self._places, self._sheet)
        return np.array([each if isinstance(each, float) else np.nan for each in values])

    def _wrong_on(self, prices: Numbers) -> Mask:
        wrong = np.zeros(prices.shape, bool)
        if convention := self._convention(prices):
            wrong[self._counted] = ~alike(self._values(prices), convention.expected[self._counted])
        return wrong

    def _fails_first_at(self, cell: Cell, prices: Numbers) -> bool:
        wrong, sources = self._wrong_on(prices), self._table.convention.sources(cell)
        return wrong[cell] and not any(wrong[each.cell] for each in sources)

    def _tried_on(self, prices: Numbers) -> TableCheck:
        self._calculator.set_prices(prices)
        work = recalculated(self._works, self._calculator)[self._sheet]
        convention = self._convention(prices)
        assert convention
        return replace(self._table, working=work, convention=convention)


def _other_prices(own: Numbers, free: Mask) -> Iterator[Numbers]:
    """Within the range of the board's own. A few rare ones make an unlikely neighbour the best."""
    random, blocked = np.random.default_rng(0), 0 * own
    low, high = int(min(np.nanmin(own), 1)), int(max(np.nanmax(own), 9))
    while True:
        for prices in (
            random.integers(1, 10, own.shape),
            random.integers(low, high + 1, own.shape),
            np.where(random.random(own.shape) < _RARE, high, low),
            np.where(random.random(own.shape) < _RARE, low, high),
        ):
            yield np.where(free, 0, blocked + prices)


def _plain_prices(own: Numbers, cell: Cell, convention: Convention) -> Iterator[Numbers]:
    """All alike but one, so that the fault can be seen without any sums."""
    for usual, odd in ((1, 9), (9, 1)):
        for row, column in (*(each.cell for each in convention.neighbours(cell)), cell):
            prices = 0 * own + usual
            if 0 <= row < own.shape[0] and 0 <= column < own.shape[1]:
                prices[row, column] += odd - usual
                yield prices


def _smallest(table: TableCheck, wrong: Mask) -> tuple[Cell, Area]:
    """The wrong cell that needs the least of the board, and that part with all the cell reads."""
    convention, areas = table.convention, dict[Cell, Area]()
    for cell in convention.cells:
        before = (areas[each.cell] for each in convention.sources(cell))
        areas[cell] = area_of([cell, *(corner for each in before for corner in _corners(each))])
    cell = min(filter(wrong.item, areas), key=lambda c: len(areas[c][0]) * len(areas[c][1]))
    (top, left), (rows, columns) = table.placing.corner, wrong.shape
    read = [(row - top, column - left) for row, column in cells_read(table.formula(cell))]
    on_board = [(r, c) for r, c in read if 0 <= r < rows and 0 <= c < columns]
    return cell, area_of([*_corners(areas[cell]), *on_board])


def area_of(cells: Sequence[Cell]) -> Area:
    rows, columns = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
    return rows, columns


def _corners(area: Area) -> tuple[Cell, Cell]:
    return (area[0][0], area[1][0]), (area[0][-1], area[1][-1])
