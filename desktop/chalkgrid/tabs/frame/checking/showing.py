"""A topic's picture and words give way to the pupil's table while one is on show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables.formulas import is_formula
from chalkgrid.language import tr, trn
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import Placing, TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import Judgement, judge_work
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.solvers.shared.run import Cell, Report, unreported
from chalkgrid.tabs.frame.answering.table_picture import WorkPicture, in_question
from chalkgrid.tabs.frame.checking.view import CheckedView
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.findings import Fact, Findings
from chalkgrid.tabs.frame.listing import Listing
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.frame.sheet.narrator import SheetNarrator
from chalkgrid.tabs.frame.sheet.picture import SheetPicture
from chalkgrid.widgets.board.picture import Picture

V = TypeVar("V", bound=CheckedView)

_MAX_QUICK_CELLS, _MAX_QUICK_BLANK_CELLS = 20, 400


def is_checking(problem: Any, view: CheckedView) -> bool:
    return bool(problem.sheet == "formulas" or (view.checking and not problem.sheet))


def is_on_sheet(problem: Any, view: CheckedView, table: TableCheck) -> bool:
    """A table of numbers turns into a sheet as soon as a formula is begun in it."""
    is_upright = table.placing == Placing(table.placing.corner)
    has_begun = is_formula(view.hand.typed or "") and is_upright
    return bool(problem.sheet or table.working.is_sheet or has_begun or view.failing)


def judgement_of(examiner: Examiner[P], problem: P, view: CheckedView) -> Fact[Judgement | None]:
    """None where the problem has no table to check."""
    most = _MAX_QUICK_CELLS if examiner.pupil_tables(problem) else _MAX_QUICK_BLANK_CELLS
    is_quick = False
    with suppress(InputError):
        is_quick = examiner.terrain(problem).size <= most

    def work(report: Report) -> Judgement | None:
        with suppress(InputError):
            examiner.require_showable(problem)
            ask = [kind for kind in view.asked if kind in examiner.kinds]
            judgement = judge_work(examiner, problem, examiner.pupil_tables(problem), ask, report)
            return judgement if judgement.conventions else None
        return None

    return Fact(("judgement", view.asked), work, is_quick)


def with_judgement(
    examiner: Examiner[P], problem: P, view: V, findings: Findings, earlier: V | None
) -> V:
    """Until the judgement is found the earlier one stands in, so that typing does not flicker."""
    if not is_checking(problem, view):
        return replace(view, checking=False) if view.checking else view
    fact = judgement_of(examiner, problem, view)
    if earlier and earlier.judgement:
        # Even on a tiny board, a key must not wait while other rules are tried.
        fact = fact._replace(is_quick=False)
    if not (fact.is_quick or findings.was_asked(fact)) and findings.known(fact) is None:
        findings.start(fact, "")
    judgement = findings.get(fact)
    if findings.is_awaited(fact) and earlier and earlier.judgement:
        with suppress(InputError):
            if earlier.judgement.blank.table.shape == examiner.terrain(problem).shape:
                judgement = earlier.judgement.retyped(examiner.pupil_tables(problem))
    return replace(view, checking=judgement is not None, judgement=judgement)


def picture_or_work(
    examiner: Examiner[Any], problem: Any, view: CheckedView, usual: Picture[Any]
) -> Picture[Any]:
    if (told := _report(examiner, problem, view)) is None:
        return SheetPicture(examiner, problem, view.hand) if problem.sheet else usual
    table = view.table_in(told.judgement)
    if is_on_sheet(problem, view, table):
        failure = told.judgement.failure_of(table) if view.failing else None
        return SheetPicture(examiner, problem, view.hand, table, failure)
    return WorkPicture(table, examiner.terrain(problem), usual, told.names(table), view.explained)


def narrator_or_work(
    examiner: Examiner[Any], problem: Any, view: CheckedView, usual: Narrator[Any], masked: bool
) -> Narrator[Any]:
    told = _report(examiner, problem, view)
    at_rest = WorkNarrator(told, view, usual, masked) if told else None
    return SheetNarrator(examiner, problem, at_rest) if problem.sheet else at_rest or usual


def _report(examiner: Examiner[P], problem: P, view: CheckedView) -> WorkReport | None:
    """An export has no findings, and waits for the judgement here."""
    if not is_checking(problem, view):
        return None
    judgement = view.judgement or judgement_of(examiner, problem, view).work(unreported)
    if judgement is None:
        return None
    if is_on_sheet(problem, view, table := view.table_in(judgement)):
        return WorkReport(judgement, words.sheet_names(table.on_sheet()))
    return WorkReport(judgement, partial(examiner.name, problem, view))


class WorkNarrator(Narrator[Any]):
    """The listing and the questions stay the topic's own."""

    def __init__(
        self, told: WorkReport, view: CheckedView, usual: Narrator[Any], masked: bool
    ) -> None:
        self.listing = usual.listing
        self._told, self._usual, self._masked = told, usual, masked
        self._table: TableCheck = view.table_in(told.judgement)
        self._name, self._explained = told.names(self._table), view.explained
        judgement, self._answer_faults = told.judgement, ""
        self._failure, self._is_failing = judgement.failure_of(self._table), view.failing
        if judgement.standing == "wrong" and judgement.is_complete and self._table.is_right:
            wrong = (each for each in judgement.answers if each.standing == "wrong")
            self._answer_faults = " ".join(told.grade(each).told for each in wrong)

    def hint(self) -> str:
        return tr("Click a cell to have it explained. Type a number, or = and a formula.")

    def sentence(self, moment: Moment[Any]) -> str:
        table, cell = self._table, self._explained
        if self._masked:
            return tr("Is this table right? If not, where is its first mistake?")
        if self._failure and self._is_failing:
            return words.about_failure(self._failure, self._name)
        if self._told.judgement.refused_work:
            return self._told.told()
        if not table.is_sure:
            return self._told.told() if self._told.judgement.fit else self._told.about_doubt(table)
        if cell and (table.errors[cell] or not np.isnan(table.table[cell])):
            return words.about_cell(table, cell, self._name)
        return self._answer_faults or words.summary(table, self._name)

    def result(self, moment: Moment[Any]) -> Result:
        """The verdict on the whole work, whichever of its tables is on show."""
        table, judgement = self._table, self._told.judgement
        if judgement.refused_work:
            return Result(tr("Look at it"))
        if table is judgement.blank:
            is_in_vain = judgement.works and not judgement.tables
            return Result(tr("Fill in the table"), self._told.told() if is_in_vain else "")
        cell, standing = in_question(table, self._explained), judgement.standing
        is_unfinished = standing == "partial" and table.is_sure and not table.is_right
        parts = (
            "" if table.is_wrong or is_unfinished else self._told.told(),
            words.luck(table),
            words.convention_of(table.convention) if table.is_sure else "",
            words.formula_at(table, cell) if cell and not table.working.is_sheet else "",
        )
        headline = {
            "right": tr("The table is right"),
            "partial": tr("Right so far") if is_unfinished else tr("Partly done"),
            "wrong": tr("The work has a mistake"),
            "look": tr("Right under other rules") if judgement.fit else tr("Look at it"),
        }[standing]
        if self._failure and table.is_right and standing != "wrong":
            detail = words.only_here(self._failure, self._name)
            return Result(tr("Right only on these prices"), detail, True)
        if table.is_wrong and (first := table.first_wrong):
            headline = tr("The first mistake is in {cell}", cell=self._name(first.cell))
        return Result(headline, " ".join(filter(None, parts)), standing == "wrong")

    def counters(self, state: Any, pointed: Cell | None) -> Sequence[str]:
        table = self._table
        if not table.is_sure or self._answer_faults or self._told.judgement.refused_work:
            return ()
        own = len(table.roots)
        inherited = int((table.wrong & ~table.empty).sum()) - own
        mistakes = tr("Mistakes: {count}", count=own + len(table.gaps))
        if not inherited:
            return (mistakes,)
        if own == 1:
            return mistakes, trn("It spoils {n} more cell", "It spoils {n} more cells", inherited)
        return mistakes, trn("They spoil {n} more cell", "They spoil {n} more cells", inherited)

    def variables(self, state: Any) -> Figures:
        return ()

    def languages(self) -> Sequence[str]:
        return self._usual.languages()

    def program(self, language: str) -> Listing:
        return self._usual.program(language)

    def cell_in_question(self, state: Any) -> Cell | None:
        return in_question(self._table, self._explained)

    def questions(self, before: Any, after: Any) -> Sequence[Question]:
        return self._usual.questions(before, after)
