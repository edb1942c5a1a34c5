"""The controls and panels of Queens."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import MAX_QUEENS, QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.queens.actions import count_all, skip_branch
from chalkgrid.tabs.queens.facts import solution_count
from chalkgrid.tabs.queens.input import QueensInput
from chalkgrid.tabs.queens.panels.flags import FlagsPanel
from chalkgrid.tabs.queens.panels.levels import LevelsPanel
from chalkgrid.tabs.queens.panels.solutions import SolutionsPanel
from chalkgrid.tabs.queens.panels.tree import SearchTreePanel
from chalkgrid.tabs.queens.view import LONGEST_PAUSE, QueensView
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Spin
from chalkgrid.widgets.form import ask_form
from chalkgrid.widgets.pieces import draw_piece
from chalkgrid.widgets.tool_rail import RailTool, icon_of

_MAX_COLUMNS_COUNTED_UNASKED = 16


def _queen_icon(painter: QPainter, square: QRectF, ink: QColor, ground: QColor) -> None:
    draw_piece(painter, square.adjusted(-2, -2, 2, 2), "queen", ink)


class QueensPage(Page[QueensProblem, QueensView, QueensState]):
    def build(self) -> None:
        tab = self.tab
        self._too_large: QueensProblem | None = None
        tab.model.input = QueensInput(tab)
        self._size = Spin(tr("Board size"), 1, MAX_QUEENS, self._resize, "size")
        self._size.setPrefix("N = ")
        self.add_size(self._size)
        count = self.add_action(
            "count_all", tr("Count all"), partial(count_all, tab), ["Ctrl+Return"]
        )
        self.add_size(Button(count.text(), count.trigger))
        self.add_action(
            "skip_branch", tr("Skip this branch"), partial(skip_branch, tab), ["Ctrl+PgDown"]
        )
        self.add_action("pause_after", tr("Pause after solutions…"), self._ask_pause)
        self.menu.addSeparator()
        self._clear = self.add_action("clear", tr("Remove pins and blocks"), self._clear_all)
        tools = (
            RailTool("pin", tr("Queen"), _queen_icon),
            RailTool("block", tr("Block"), icon_of(glyphs.BLOCK)),
        )
        self._tools = self.add_tools([tools], self._take_tool)
        self.panels.add("tree", tr("Tree"), lambda: SearchTreePanel(tab))
        self.add_code()
        self.panels.add("flags", tr("Flags"), lambda: FlagsPanel(tab))
        self.panels.add("levels", tr("Levels"), lambda: LevelsPanel(tab))
        self.panels.add("solutions", tr("Solutions"), lambda: SolutionsPanel(tab))

    def show_problem(self, problem: QueensProblem) -> None:
        self._size.show_value(problem.size)
        self._tools.show_tool("block" if self.tab.view.click_blocks else "pin")
        self._clear.setEnabled(problem.constrained)
        if not problem.constrained or self.tab.findings.was_asked(solution_count(problem)):
            return
        if problem.size - len(problem.pins) <= _MAX_COLUMNS_COUNTED_UNASKED:
            self.tab.findings.start(solution_count(problem), tr("Counting"))
        elif problem is not self._too_large:
            self._too_large = problem
            self.tab.notices.say(tr("On a board this large, Count all finds the completions."))

    def _take_tool(self, name: str) -> None:
        self.tab.set_view(replace(self.tab.view, click_blocks=name == "block"))

    def _ask_pause(self) -> None:
        every = Spin(tr("Pause after this many solutions"), 0, LONGEST_PAUSE, name="pause_every")
        every.show_value(self.tab.view.pause_every)
        if ask_form(self, tr("Pause"), [every], tr("With 0 the search plays on to its end.")):
            self.tab.set_view(replace(self.tab.view, pause_every=every.value()))

    def _resize(self, size: int) -> None:
        self.tab.edit(self.tab.problem.resized(size))

    def _clear_all(self) -> None:
        self.tab.edit(QueensProblem(self.tab.problem.size))
