"""Filling in a table as a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.tables.calculator import with_values
from chalkgrid.files.tables.formulas import cells_read
from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.question import AnswerKind, Question, complaint_about, require_at_most
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import Placing, TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.report import table_verdict
from chalkgrid.questions.tables.trials import Counterexample, failure_of
from chalkgrid.questions.tables.words import figure
from chalkgrid.questions.verdict import Highlight, ShownWork, Verdict, to_look_at, wrong
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import PupilWork, table_top, with_texts
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name

_MAX_CELLS = 400
_LARGEST_TYPED = 10**12


@dataclass(frozen=True, kw_only=True)
class TableQuestion(Question):
    """Its highlights are the starts and the finishes."""

    kind: ClassVar[AnswerKind] = "table"

    examiner: Examiner[Any]
    convention: Convention
    name: Callable[[Cell], str]

    needs_formulas: bool = False
    """It is answered in the sheet, with formulas that hold for any prices."""

    def check(self, answer: Answer) -> TableCheck:
        expected, texts, formulas = self.convention.expected, {}, {}
        top = table_top(expected.shape[0])
        for cell, number in answer.table_numbers.items():
            if cell[0] >= expected.shape[0] or cell[1] >= expected.shape[1]:
                continue
            if number.is_formula:
                formulas[top + cell[0], cell[1]] = number.text
            else:
                right = expected.item(cell)
                value = min(number.readings(), key=lambda v: abs(float(v) - right), default=None)
                texts[cell] = number.text if value is None else f"{value:f}"
        work = PupilWork(with_texts((), texts), is_table=True, asked=self.convention.style)
        if formulas or self.needs_formulas:
            work = replace(work.on_sheet(expected.shape[0]), formulas=with_texts((), formulas))
            work = with_values(work, self.examiner.prices(self.about.problem))
        return TableCheck(work, Placing(work.corner), self.convention)

    def unreadable(self, answer: Answer) -> str:
        """A dash or a cross in a cell that does not count is no fault."""
        numbers = answer.table_numbers
        is_sheet = self.needs_formulas or any(each.is_formula for each in numbers.values())
        top = table_top(len(self.convention.expected))
        for cell in self.convention.cells:
            number = numbers.get(cell, Number())
            if not (number.is_formula or self.convention.optional[cell]) and number.is_unreadable():
                place = cell_name((top + cell[0], cell[1])) if is_sheet else self.name(cell)
                return f"{place}: {complaint_about(number)}"
        return ""

    def half_done(self) -> Answer:
        cells, expected = self.convention.cells, self.convention.expected
        texts = {cell: figure(expected.item(cell)) for cell in cells[: len(cells) // 2]}
        return Answer.of_table({cell: Number.typed(text) for cell, text in texts.items()})

    def judge(self, answer: Answer) -> Verdict:
        check, about = self.check(answer), self.about
        name = words.sheet_names(check) if check.working.is_sheet else self.name
        problem = self.examiner.with_pupil_tables(about.problem, [check.working])
        problem = self.examiner.with_sheet(problem, "formulas" if check.working.is_sheet else "")
        settings = {**about.settings, "checking": True, "table": 0}
        shown = ShownWork(about.tab, problem, settings, says_all=True)
        verdict = table_verdict(check, name)._replace(shown=shown)
        if complaint := self.unreadable(answer):
            return to_look_at("damaged", complaint, shown=shown)
        if verdict.is_right and self.needs_formulas:
            return self._on_other_prices(check, verdict)
        if verdict.cell and (said := words.error_in(check, verdict.cell, name)):
            return verdict._replace(explanation=said)
        if verdict.cell and verdict.reason != "empty" and not self.convention.sources(verdict.cell):
            said = tr(
                "The table begins at {cell}: read again what belongs there.", cell=verdict.place
            )
            return verdict._replace(explanation=said)
        return verdict

    def failure(self, check: TableCheck) -> Counterexample | None:
        return failure_of(self.examiner, self.about.problem, check, [check.working])

    def _on_other_prices(self, check: TableCheck, right: Verdict) -> Verdict:
        name, convention = words.sheet_names(check), self.convention
        details: dict[str, Any] = {"answer": right.answer, "shown": right.shown}
        if failure := self.failure(check):
            cell, said = failure.cell, words.only_here(failure, name)
            return wrong(failure.reason, said, told=said, cell=cell, place=name(cell), **details)
        # A board without prices has no others to be tried on.
        for cell in convention.cells:
            is_sum = len(convention.sources(cell)) > 1 and not convention.optional[cell]
            if is_sum and not cells_read(check.formula(cell)):
                typed = wrong("typed", cell=cell, place=name(cell), **details)
                return typed._replace(told=typed.hint)
        return right


def table_task(
    statement: str,
    about: ShownWork,
    view: object,
    examiner: Examiner[Any],
    is_asked: Callable[[Convention], bool],
    flags: Sequence[Highlight],
) -> TableQuestion:
    require_at_most(examiner.terrain(about.problem).size, _MAX_CELLS)
    convention = next(filter(is_asked, examiner.conventions(about.problem)), None)
    if convention is None:
        raise InputError("There is no route on this board.")
    if convention.largest > _LARGEST_TYPED:
        raise InputError("The numbers of this table are too long to be typed.")
    needs_formulas = bool(about.problem.sheet)
    about = about._replace(problem=examiner.with_sheet(about.problem, ""))
    instruction = tr(
        "Click a cell and type; Enter moves on. The start and the finish are framed. A cell "
        "that no route passes may stay empty."
    )
    if needs_formulas:
        statement += " " + tr("Fill in the second table with formulas, not with numbers.")
    instruction += " " + tr(
        "A formula begins with =. Click a cell to refer to it, and drag the corner of a cell to "
        "fill its formula across."
    )
    return TableQuestion(
        statement=statement,
        instruction=instruction,
        needs_formulas=needs_formulas,
        highlights=flags,
        about=about,
        examiner=examiner,
        convention=convention,
        name=partial(examiner.name, about.problem, view),
    )
