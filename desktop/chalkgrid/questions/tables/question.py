"""Filling in a table as a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.question import AnswerKind, Question, complaint_about, require_at_most
from chalkgrid.questions.tables.check import Placing, TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.report import table_verdict
from chalkgrid.questions.verdict import Highlight, ShownWork, Verdict, to_look_at
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell

_MAX_CELLS = 400
_LARGEST_TYPED = 10**12


@dataclass(frozen=True, kw_only=True)
class TableQuestion(Question):
    """Its highlights are the starts and the finishes."""

    kind: ClassVar[AnswerKind] = "table"

    examiner: Examiner[Any]
    convention: Convention
    name: Callable[[Cell], str]

    def check(self, answer: Answer) -> TableCheck:
        expected, texts = self.convention.expected, {}
        for cell, number in answer.table_numbers.items():
            if cell[0] < expected.shape[0] and cell[1] < expected.shape[1]:
                right = expected.item(cell)
                value = min(number.readings(), key=lambda v: abs(float(v) - right), default=None)
                texts[cell] = number.text if value is None else f"{value:f}"
        work = PupilWork(with_texts((), texts), is_table=True, asked=self.convention.style)
        return TableCheck(work, Placing(), self.convention)

    def unreadable(self, answer: Answer) -> str:
        """A dash or a cross in a cell that does not count is no fault."""
        numbers = answer.table_numbers
        for cell in self.convention.cells:
            if numbers.get(cell, Number()).is_unreadable() and not self.convention.optional[cell]:
                return f"{self.name(cell)}: {complaint_about(numbers[cell])}"
        return ""

    def judge(self, answer: Answer) -> Verdict:
        check, about = self.check(answer), self.about
        problem = self.examiner.with_pupil_tables(about.problem, [check.working])
        settings = {**about.settings, "checking": True, "table": 0}
        shown = ShownWork(about.tab, problem, settings, says_all=True)
        verdict = table_verdict(check, self.name)._replace(shown=shown)
        if complaint := self.unreadable(answer):
            return to_look_at("damaged", complaint, shown=shown)
        if verdict.cell and verdict.reason != "empty" and not self.convention.sources(verdict.cell):
            said = tr(
                "The table begins at {cell}: read again what belongs there.", cell=verdict.place
            )
            return verdict._replace(explanation=said)
        return verdict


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
    return TableQuestion(
        statement=statement,
        instruction=tr(
            "Click a cell and type; Enter moves on. The start and the finish are framed. A cell "
            "that no route passes may stay empty."
        ),
        highlights=flags,
        about=about,
        examiner=examiner,
        convention=convention,
        name=partial(examiner.name, about.problem, view),
    )
