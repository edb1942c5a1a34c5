"""The runs of the sheet: the teacher's method, and a pupil's formulas wave by wave."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from math import isnan
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from msgspec.structs import replace

from chalkgrid.files.csv_text import TableCell
from chalkgrid.files.tables.calculator import Calculator
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import read_tables
from chalkgrid.questions.tables.method import SheetStage, stages_of
from chalkgrid.questions.tables.trials import Counterexample, failure_of
from chalkgrid.questions.tables.words import plain
from chalkgrid.solvers.shared.judging.convention import Kind
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork, SheetMode, with_texts
from chalkgrid.solvers.shared.run import Cell, Run
from chalkgrid.solvers.shared.terrain import Mask


class Written(NamedTuple):
    """A stage of the method."""

    stage: SheetStage
    cell: Cell
    """The one in hand, counted from the table's corner."""
    values: Mapping[Cell, str]
    """Those that it changes."""

    @property
    def line(self) -> str:
        return self.stage.action

    @property
    def milestone(self) -> bool:
        return self.line in ("first", "fill", "rest", "answer")


class Played(NamedTuple):
    """A wave of a pupil's table, or how that table ends."""

    line: Literal["wave", "mistake", "failure", "right"]
    number: int
    table: TableCheck
    cell: Cell
    waves: Numbers
    """The wave of each cell, from 1."""
    wave: int
    failure: Counterexample | None = None

    @property
    def milestone(self) -> bool:
        return self.line != "wave"

    @property
    def reached(self) -> Mask:
        return np.asarray(self.waves <= self.wave)


class NothingToPlay(NamedTuple):
    line: str = "nothing"
    milestone: bool = True


@dataclass
class SheetState:
    work: PupilWork
    step: Written | Played | NothingToPlay | None = None
    position: int = 0
    answers: Mapping[Kind, str] = field(default_factory=dict)

    def apply(self, step: Written | Played | NothingToPlay) -> None:
        self.step, self.position = step, self.position + 1
        if isinstance(step, Played):
            self.work = step.table.working
        elif isinstance(step, Written):
            stage, work = step.stage, self.work
            formulas = with_texts(work.formulas, stage.written)
            self.work = replace(work, cells=with_texts(work.cells, step.values), formulas=formulas)
            if stage.action == "answer":
                answer = self.work.text(stage.cell) if stage.written else ""
                self.answers = {**self.answers, stage.method.kind: answer}

    def copy(self) -> Self:
        return copy(self)


def sheet_run(examiner: Examiner[Any], problem: Any) -> Run[Any]:
    blank = PupilWork.blank_sheet(examiner.terrain(problem).rows)
    is_method = problem.sheet == "method"
    steps = _method(examiner, problem, blank) if is_method else _formulas(examiner, problem)
    return Run(SheetState(blank), steps, stride=10)


def sheet_speed(sheet: SheetMode, shape: tuple[int, int]) -> float:
    """Steps a second: time to read each stage, and at most a few seconds for all the waves."""
    return 0.5 if sheet == "method" else max(2, sum(shape) / 8)


def sheet_rows(state: SheetState) -> Iterator[Sequence[TableCell]]:
    """The values from the table's first row on."""
    work = state.work
    for texts, numbers in list(zip(work.cells, work.numbers.tolist(), strict=True))[
        work.corner[0] :
    ]:
        yield [
            text if isnan(number) else plain(number)
            for text, number in zip(texts, numbers, strict=False)
        ]


def _method(examiner: Examiner[Any], problem: object, blank: PupilWork) -> Iterator[Written]:
    """Until they are corrected, the cells behind a wall are as wrong as in a real spreadsheet."""
    calculator, values = Calculator([blank]), dict[Cell, str]()
    calculator.set_prices(examiner.prices(problem))
    for stage in stages_of(examiner.sheet_methods(problem)):
        calculator.write(stage.written)
        before, values = values, calculator.texts({**values, **stage.written})
        changed = {cell: text for cell, text in values.items() if text != before.get(cell)}
        yield Written(stage, (stage.cell[0] - blank.corner[0], stage.cell[1]), changed)


def _formulas(examiner: Examiner[Any], problem: object) -> Iterator[Played | NothingToPlay | None]:
    yield None
    works, tables = read_tables(examiner, problem)
    if not any(table.is_sure for table in tables):
        yield NothingToPlay()
    for number, table in enumerate(tables):
        if table.is_sure:
            for step in _waves(number, table):
                yield step
            if not table.is_right:
                return
            failure = failure_of(examiner, problem, table, works)
            if failure:
                yield step._replace(line="failure", cell=failure.cell, failure=failure)
                return
            yield step._replace(line="right", wave=table.table.size)


def _waves(number: int, table: TableCheck) -> Iterator[Played]:
    """Up to the first wrong cell. A cell that does not count comes with the cells round it."""
    convention, shape = table.convention, table.table.shape
    waves = np.full(shape, np.inf)
    for cell in convention.cells:
        waves[cell] = 1 + max((waves[each.cell] for each in convention.sources(cell)), default=0)
    counted = np.isfinite(waves)
    last, first_cell = int(waves[counted].max()), convention.cells[0]
    for row, column in np.argwhere(~counted).tolist():
        waves[row, column] = min(last, 1 + abs(row - first_cell[0]) + abs(column - first_cell[1]))
    for wave in range(1, last + 1):
        cells = [(r, c) for r, c in np.argwhere(counted & (waves == wave)).tolist()]
        wrong = next(filter(table.wrong.item, cells), None)
        if wrong:
            yield Played("mistake", number, table, wrong, waves, wave)
            return
        yield Played("wave", number, table, cells[len(cells) // 2], waves, wave)
