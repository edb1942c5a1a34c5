"""What a page gains for checking: the table on show, what is asked, and the next steps."""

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
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.tabs.frame.checking.input import WorkInput
from chalkgrid.tabs.frame.checking.showing import judgement_of
from chalkgrid.tabs.frame.checking.view import MOST_URGENT
from chalkgrid.tabs.frame.input import TabInput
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
    """On the table that most needs to be seen."""
    try:
        examiner.require_showable(tab.problem)
    except InputError as error:
        tab.notices.refuse(error)
        tab.refresh()
        return
    tab.player.to_start()
    tab.set_view(replace(tab.view, checking=True, table=MOST_URGENT, explained=None))


class Checking:
    """Make one after the page has set its own input, and call `follow` as the page is refreshed."""

    def __init__(self, page: AnyPage, examiner: Examiner[Any]) -> None:
        self._tab, self._examiner = page.tab, examiner
        self._usual_input, self._table_input = page.tab.model.input, WorkInput(page.tab, examiner)
        self._no_input: TabInput[Any, Any, Any] = TabInput(page.tab)
        self._tables: Choice[int] = page.add_control(Choice(tr("Table"), {}, self._choose, "table"))
        self._ask: Choice[str] = page.add_control(
            Choice(tr("What is asked"), _questions(), self._set_ask, "ask")
        )
        self._failing = page.add_control(
            Button(tr("Show where it fails"), self._show_failing, name="failing")
        )
        self._take = page.add_control(
            Button(tr("Take these rules"), self._take_rules, name="take_rules")
        )
        self._titles: dict[int, str] = {}

    def follow(self) -> bool:
        """Whether a table is on show, or is about to be."""
        tab, view = self._tab, self._tab.shown_view
        judgement: Judgement | None = view.judgement
        is_awaited = tab.view.checking and tab.findings.is_awaited(
            judgement_of(self._examiner, tab.problem, view)
        )
        idle_input = self._no_input if is_awaited else self._usual_input
        tab.model.input = self._table_input if judgement else idle_input
        tables = [*judgement.tables, judgement.blank] if judgement else []
        if (titles := {at: _title(at, each) for at, each in enumerate(tables)}) != self._titles:
            self._titles = titles
            self._tables.show_items(titles)
        self._tables.show_value(view.number_in(judgement) if judgement else 0)
        self._tables.setVisible(len(tables) > 1)
        self._ask.show_value(" ".join(view.asked))
        self._ask.setVisible(bool(judgement) and len(self._examiner.kinds) > 1)
        table = view.table_in(judgement) if judgement and not tab.masked else None
        lucky = table.first_wrong if table and words.luck(table) else None
        self._failing.setVisible(bool(lucky and lucky.reason not in ("other", "error")))
        self._take.setVisible(bool(table and judgement and judgement.fit))
        return bool(judgement or is_awaited)

    def _set_ask(self, ask: str) -> None:
        self._tab.set_view(replace(self._tab.view, ask=ask))

    def _take_rules(self) -> None:
        tab, examiner = self._tab, self._examiner
        ruled = tab.shown_view.judgement.fit.problem
        tab.edit(examiner.with_pupil_tables(ruled, examiner.pupil_tables(tab.problem)), 0)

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
        table = tab.view.table_in(tab.shown_view.judgement)
        style = attrgetter("kind", "forward", "own_price", "free_start")
        for _ in range(_MAX_BOARDS_TRIED):
            small = tab.classroom.questions_of(tab.topic.key).variant_by_hand(tab.problem, random)
            for each in examiner.conventions(small):
                if style(each) == style(table.convention) and (
                    work := spoiled(each, table.first_wrong.reason)
                ):
                    answers = each.answer(work.numbers), each.answer(each.expected)
                    return examiner.with_pupil_tables(small, [work]), *answers
        raise InputError("No small board was found on which this mistake changes the answer.")


def _questions() -> dict[str, str]:
    return {
        "": tr("Asked: as the rules say"),
        "max": tr("Asked: the maximum"),
        "min": tr("Asked: the minimum"),
        "max min": tr("Asked: both extremes"),
        "count": tr("Asked: the number of routes"),
    }


def _title(number: int, table: TableCheck) -> str:
    if words.is_blank(table):
        return tr("A new table")
    if table.working.name:
        return f"{excerpt(table.working.name, 16)}: {words.range_of(table)}"
    return tr("Table {number}", number=number + 1)
