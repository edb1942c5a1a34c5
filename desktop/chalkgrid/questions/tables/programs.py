"""A pupil's program as work to be judged: the tables that it fills, and what it prints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from chalkgrid.language import tr
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import Judgement, judge_work
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.questions.tables.words import CellNames
from chalkgrid.questions.tables.written import WrittenAnswer
from chalkgrid.solvers.program.problem import Outcome
from chalkgrid.solvers.program.table import TracedTable, Write
from chalkgrid.solvers.shared.judging.convention import Kind
from chalkgrid.solvers.shared.judging.working import MAX_WORKING_CELLS, PupilWork
from chalkgrid.solvers.shared.run import Cell, Report, unreported

_MAX_TABLES = 12
_MAX_ANSWER_WORDS = 12


class ProgramReport(WorkReport):
    """It names places by the program's own variables and indices."""

    def __init__(self, judgement: Judgement, traced: Sequence[TracedTable]) -> None:
        super().__init__(judgement)
        self._traced = dict(zip(map(id, judgement.works), traced, strict=False))

    def traced(self, table: TableCheck) -> TracedTable:
        return self._traced[id(table.working)]

    def key(self, table: TableCheck, cell: Cell) -> Cell:
        """The program's indices of a cell of the board."""
        (row, column), (rows, columns) = table.place(cell), self.traced(table).axes
        return rows[0] + row, columns[0] + column

    def write(self, table: TableCheck, cell: Cell) -> Write | None:
        """The one that gave a cell of the board its last value."""
        traced, (row, column) = self.traced(table), table.place(cell)
        is_inside = row < traced.shape[0] and column < traced.shape[1]
        time = traced.written_at(traced.key((row, column))) if is_inside else None
        return None if time is None else traced.writes[traced.position(time) - 1]

    def title(self, table: TableCheck) -> str:
        return self.traced(table).name

    def names(self, table: TableCheck) -> CellNames:
        form = "{}({}, {})" if self.traced(table).is_function else "{}[{}][{}]"
        return lambda cell: form.format(self.title(table), *self.key(table, cell))

    def origin(self, table: TableCheck, cell: Cell) -> dict[str, object]:
        write = self.write(table, cell)
        return {"line": int(write.line) if write and write.line else None}

    def origin_in_words(self, table: TableCheck, cell: Cell) -> str:
        line = self.origin(table, cell)["line"]
        return tr("It is written on line {line}.", line=line) if line else ""

    def place(self, written: WrittenAnswer) -> str:
        return tr("in the output")


def judge_program(
    examiner: Examiner[Any],
    problem: object,
    outcome: Outcome,
    ask: Sequence[Kind] = (),
    report: Report = unreported,
) -> ProgramReport:
    """Whichever way up it keeps its tables."""
    traced = [
        table
        for table in outcome.tables
        if table.writes and table.numbers.size <= MAX_WORKING_CELLS
    ][:_MAX_TABLES]
    works = [*(table.as_work() for table in traced), _printed(outcome.recording.output())]
    judgement, ran = (
        judge_work(examiner, problem, works, ask, report, any_way_up=True),
        outcome.recording,
    )
    has_ended_early = ran.error or ran.stopped or ran.has_crashed
    if has_ended_early and not all(each.written for each in judgement.answers):
        other = judgement.under_them and replace(judgement.under_them, is_cut_short=True)
        judgement = replace(judgement, is_cut_short=True, under_them=other)
    return ProgramReport(judgement, traced)


def _printed(output: str) -> PupilWork:
    """The last lines of the output as answers, unless they are rows of a table."""
    lines = output.strip().splitlines()[-3:]
    is_short = [
        len(line.split()) <= 2
        or (any(map(str.isalpha, line)) and len(line.split()) <= _MAX_ANSWER_WORDS)
        for line in lines
    ]
    kept = [line for at, line in enumerate(lines) if all(is_short[at:])]
    return PupilWork(((f"answer: {' '.join(kept)}"[:200],),) if kept else ())
