"""What a page gains for checking: a choice of table, and a board on which a mistake fails."""

from dataclasses import replace
from operator import attrgetter
from random import Random
from typing import Any

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import tr
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.counterexample import spoiled
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.tabs.frame.checking.input import WorkInput
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.tool_rail import RailTool, icon_of

CHECK_TOOL = "table"
_MAX_BOARDS_TRIED = 40


def check_tool() -> RailTool:
    return RailTool(CHECK_TOOL, tr("Check my table"), icon_of(glyphs.TICK), tr("Check"))


def start_checking(tab: AnyTab, examiner: Examiner[Any]) -> None:
    """On the first table that has a mistake."""
    try:
        verdicts = examiner.verdicts(tab.problem)
    except InputError as error:
        tab.notices.refuse(error)
        tab.refresh()
        return
    if len(verdicts) == 1 and examiner.pupil_tables(tab.problem):
        tab.notices.say(tr("No table of working was found for this board under these rules."))
    tab.player.to_start()
    table = next((at for at, each in enumerate(verdicts) if each.is_sure and each.roots), 0)
    tab.set_view(replace(tab.view, checking=True, table=table, explained=None))


class Checking:
    """Make one after the page has set its own input, and call `follow` as the page is refreshed."""

    def __init__(self, page: AnyPage, examiner: Examiner[Any]) -> None:
        self._tab, self._examiner = page.tab, examiner
        self._inputs = page.tab.model.input, WorkInput(page.tab, examiner)
        self._tables: Choice[int] = page.add_control(Choice(tr("Table"), {}, self._choose, "table"))
        self._failing = page.add_control(
            Button(tr("Show where it fails"), self._show_failing, name="failing")
        )
        self._listed: list[TableCheck] | None = None

    def follow(self) -> bool:
        """Whether a table is on show."""
        tab = self._tab
        verdict = tab.view.verdict(self._examiner, tab.problem)
        tab.model.input = self._inputs[verdict is not None]
        verdicts = self._examiner.verdicts(tab.problem) if verdict else []
        if verdicts is not self._listed:
            self._listed = verdicts
            self._tables.show_items({at: _title(at, each) for at, each in enumerate(verdicts)})
        self._tables.show_value(verdicts.index(verdict) if verdict else 0)
        self._tables.setVisible(len(verdicts) > 1)
        is_lucky = verdict and words.luck(verdict) and verdict.first_wrong
        self._failing.setVisible(
            bool(is_lucky) and verdict.first_wrong.reason != "other" and not tab.masked
        )
        return verdict is not None

    def _choose(self, table: int) -> None:
        self._tab.set_view(replace(self._tab.view, table=table, explained=None))

    def _show_failing(self) -> None:
        tab = self._tab
        try:
            problem, found, right = self._failing_board()
        except InputError as error:
            tab.notices.refuse(error)
            return
        tab.open_example(Example("", lambda: problem, {"checking": True}, 0))
        if tab.problem is problem:
            sums = {"found": words.figure(found), "right": words.figure(right)}
            tab.notices.say(
                tr(
                    "Here the same mistake gives {found} instead of {right}. Undo goes back.",
                    **sums,
                )
            )

    def _failing_board(self) -> tuple[object, float, float]:
        tab, examiner, random = self._tab, self._examiner, Random(1)
        verdict = tab.view.verdict(examiner, tab.problem)
        style = attrgetter("kind", "forward", "own_price", "free_start")
        for _ in range(_MAX_BOARDS_TRIED):
            small = tab.classroom.questions_of(tab.topic.key).variant_by_hand(tab.problem, random)
            for each in examiner.conventions(small):
                if style(each) == style(verdict.convention) and (
                    work := spoiled(each, verdict.first_wrong.reason)
                ):
                    answers = each.answer(work.numbers), each.answer(each.expected)
                    return examiner.with_pupil_tables(small, [work]), *answers
        raise InputError("No small board was found on which this mistake changes the answer.")


def _title(number: int, verdict: TableCheck) -> str:
    if words.is_blank(verdict):
        return tr("A new table")
    if verdict.working.name:
        return f"{excerpt(verdict.working.name, 16)}: {words.range_of(verdict)}"
    return tr("Table {number}", number=number + 1)
