"""A topic's picture and words give way to the pupil's table while one is on show."""

from functools import partial
from typing import Any

from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.words import CellNames, sheet_names
from chalkgrid.tabs.frame.answering.table_picture import WorkPicture
from chalkgrid.tabs.frame.checking.narrator import WorkNarrator
from chalkgrid.tabs.frame.checking.view import CheckedView
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.narrator import Narrator
from chalkgrid.widgets.board.picture import Picture


def picture_or_work(
    examiner: Examiner[P], problem: P, view: CheckedView, usual: Picture[Any]
) -> Picture[Any]:
    if (verdict := view.verdict(examiner, problem)) is None:
        return usual
    name = _names(examiner, problem, view, verdict)
    return WorkPicture(verdict, examiner.terrain(problem), usual, name, view.explained)


def narrator_or_work(
    examiner: Examiner[P], problem: P, view: CheckedView, usual: Narrator[Any], masked: bool
) -> Narrator[Any]:
    if (verdict := view.verdict(examiner, problem)) is None:
        return usual
    return WorkNarrator(
        verdict, usual, _names(examiner, problem, view, verdict), view.explained, masked
    )


def _names(examiner: Examiner[P], problem: P, view: CheckedView, verdict: TableCheck) -> CellNames:
    return sheet_names(verdict) if verdict.working.name else partial(examiner.name, problem, view)
