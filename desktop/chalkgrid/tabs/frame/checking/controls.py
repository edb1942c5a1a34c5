"""What a page gains for checking: the table on show, what is asked, and the next steps."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.calculator import load_engine
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.solvers.shared.judging.working import SheetMode
from chalkgrid.tabs.frame.checking.input import TabSheetInput, WorkInput
from chalkgrid.tabs.frame.checking.showing import is_checking, judgement_of
from chalkgrid.tabs.frame.checking.view import MOST_URGENT, NO_HAND
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.sheet.panel import FormulasPanel
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.tool_rail import RailTool, icon_of

CHECK_TOOL, SHEET_TOOL = "table", "sheet"


def table_tools() -> tuple[RailTool, RailTool]:
    return (
        RailTool(SHEET_TOOL, tr("Solve it in a spreadsheet"), icon_of(glyphs.SHEET), tr("Sheet")),
        RailTool(CHECK_TOOL, tr("Check my table"), icon_of(glyphs.TICK), tr("Check")),
    )


def start_checking(tab: AnyTab, examiner: Examiner[Any]) -> None:
    """On the table that most needs to be seen. Formulas that were typed are played."""
    has_sheet = any(work.is_sheet for work in examiner.pupil_tables(tab.problem))
    _show(tab, examiner, "formulas" if has_sheet else "")


def _show(tab: AnyTab, examiner: Examiner[Any], sheet: SheetMode) -> None:
    try:
        examiner.require_showable(tab.problem)
    except InputError as error:
        tab.notices.refuse(error)
        tab.refresh()
        return
    tab.edit(examiner.with_sheet(tab.problem, sheet), 0)
    tab.player.to_start()
    shown = replace(tab.view, table=MOST_URGENT, explained=None, hand=NO_HAND, failing=False)
    tab.set_view(replace(shown, checking=sheet != "method"))
    tab.jobs.start("", lambda _: load_engine(), lambda _: None, span=Span.WINDOW)


class Checking:
    """Make one after the page has set its own input, and call `follow` as the page is refreshed."""

    def __init__(self, page: AnyPage, examiner: Examiner[Any]) -> None:
        tab = self._tab = page.tab
        self._examiner, self._panels = examiner, page.panels
        self._usual_input, self._no_input = tab.model.input, TabInput[Any, Any, Any](tab)
        self._table_input = WorkInput(tab, page.board, examiner)
        self._sheet_input = TabSheetInput(tab, page.board)
        sheets: dict[SheetMode, str] = {
            "method": tr("The method, step by step"),
            "formulas": tr("My own formulas"),
        }
        self._sheet: Choice[SheetMode] = page.add_control(
            Choice(tr("Sheet"), sheets, partial(_show, tab, examiner), "sheet")
        )
        self._tables: Choice[int] = page.add_control(Choice(tr("Table"), {}, self._choose, "table"))
        self._ask: Choice[str] = page.add_control(
            Choice(tr("What is asked"), _questions(), self._set_ask, "ask")
        )
        self._failing = page.add_control(
            Button(tr("The board where it fails"), self._flip_failing, name="failing")
        )
        self._failing.setCheckable(True)
        self._opposite = page.add_control(
            Button(
                tr("Copy with MAX and MIN swapped"), self._table_input.add_opposite, name="opposite"
            )
        )
        self._take = page.add_control(
            Button(tr("Take these rules"), self._take_rules, name="take_rules")
        )
        self._titles: dict[int, str] = {}

    def add_panel(self) -> None:
        self._panels.add(
            "formulas", tr("Formulas"), lambda: FormulasPanel(self._tab, self._examiner)
        )

    def take_tool(self, name: str) -> bool:
        """False for a tool of the topic's own, to which the table and the sheet give way."""
        tab, examiner = self._tab, self._examiner
        if name == CHECK_TOOL:
            start_checking(tab, examiner)
        elif name == SHEET_TOOL:
            _show(tab, examiner, tab.problem.sheet or "method")
        elif tab.problem.sheet:
            tab.edit(examiner.with_sheet(tab.problem, ""), 0)
        return name in (CHECK_TOOL, SHEET_TOOL)

    def follow(self) -> str:
        """The tool whose table is on show, or is about to be."""
        tab, view, sheet = self._tab, self._tab.shown_view, self._tab.problem.sheet
        judgement: Judgement | None = view.judgement
        is_awaited = is_checking(tab.problem, tab.view) and tab.findings.is_awaited(
            judgement_of(self._examiner, tab.problem, view)
        )
        idle_input = (
            self._sheet_input if sheet else self._no_input if is_awaited else self._usual_input
        )
        tab.model.input = self._table_input if judgement else idle_input
        self._sheet.show_value(sheet or "method")
        self._sheet.setVisible(bool(sheet))
        self._panels.offer("formulas", bool(sheet) or self._lists_formulas())
        tables = [*judgement.tables, judgement.blank] if judgement else []
        if (titles := {at: _title(at, each) for at, each in enumerate(tables)}) != self._titles:
            self._titles = titles
            self._tables.show_items(titles)
        self._tables.show_value(view.number_in(judgement) if judgement else 0)
        self._tables.setVisible(len(tables) > 1)
        self._ask.show_value(" ".join(view.asked))
        self._ask.setVisible(bool(judgement) and len(self._examiner.kinds) > 1)
        table = view.table_in(judgement) if judgement and not tab.masked else None
        self._failing.setVisible(bool(table and judgement and judgement.failure_of(table)))
        self._failing.setChecked(view.failing)
        self._opposite.setVisible(bool(table and judgement and _lacks_opposite(judgement, table)))
        self._take.setVisible(bool(table and judgement and judgement.fit))
        return SHEET_TOOL if sheet else CHECK_TOOL if judgement or is_awaited else ""

    def _lists_formulas(self) -> bool:
        """Beside the usual board, for a document that was saved with that panel open."""
        if self._tab.view.panel == "formulas":
            with suppress(InputError):
                self._examiner.require_showable(self._tab.problem)
                return True
        return False

    def _set_ask(self, ask: str) -> None:
        self._tab.set_view(replace(self._tab.view, ask=ask))

    def _take_rules(self) -> None:
        tab, examiner = self._tab, self._examiner
        ruled = examiner.with_sheet(tab.shown_view.judgement.fit.problem, tab.problem.sheet)
        tab.edit(examiner.with_pupil_tables(ruled, examiner.pupil_tables(tab.problem)), 0)

    def _choose(self, table: int) -> None:
        self._tab.player.to_start()
        self._tab.set_view(replace(self._tab.view, table=table, explained=None, failing=False))

    def _flip_failing(self) -> None:
        failing = not self._tab.view.failing
        self._tab.player.to_start()
        self._tab.set_view(replace(self._tab.view, failing=failing))


def _lacks_opposite(judgement: Judgement, table: TableCheck) -> bool:
    missing = {each.kind for each in judgement.answers if each.reason == "missing"}
    return (
        table.working.is_sheet
        and table.is_right
        and {table.convention.kind, *missing} == {"max", "min"}
    )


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
