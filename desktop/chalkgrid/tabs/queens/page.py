"""The controls and panels of Queens."""

from dataclasses import replace
from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import MOST_QUEENS, QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.queens.actions import count_all, skip_branch
from chalkgrid.tabs.queens.facts import solution_count
from chalkgrid.tabs.queens.input import QueensInput
from chalkgrid.tabs.queens.panels.flags import FlagsPanel
from chalkgrid.tabs.queens.panels.levels import LevelsPanel
from chalkgrid.tabs.queens.panels.solutions import SolutionsPanel
from chalkgrid.tabs.queens.panels.tree import TreePanel
from chalkgrid.tabs.queens.view import LONGEST_PAUSE, QueensView
from chalkgrid.widgets.controls import Button, Spin

_MOST_COLUMNS_COUNTED_UNASKED = 16


class QueensPage(Page[QueensProblem, QueensView, QueensState]):
    def build(self) -> None:
        tab = self.tab
        self._too_large: QueensProblem | None = None
        tab.model.input = QueensInput(tab)
        self._size = Spin(tr("Board size"), 1, MOST_QUEENS, self._resize, "size")
        self._pause = Spin(
            tr("Pause after this many solutions"), 0, LONGEST_PAUSE, self._set_pause, "pause_every"
        )
        self._pause.setSpecialValueText(tr("never"))
        self.add_control(self._size, tr("Queens"))
        self.add_control(self._pause, tr("Pause after solutions"))
        skip = self.add_action(
            "skip_branch", tr("Skip this branch"), partial(skip_branch, tab), ["Ctrl+PgDown"]
        )
        count = self.add_action(
            "count_all", tr("Count all"), partial(count_all, tab), ["Ctrl+Return"]
        )
        for action in (skip, count):
            self.add_control(Button(action.text(), action.trigger))
        self.menu.addSeparator()
        self.add_switch("click_blocks", tr("A click blocks a square"))
        self._clear = self.add_action("clear", tr("Remove pins and blocks"), self._clear_all)
        self.panels.add("flags", tr("Flags"), lambda: FlagsPanel(tab))
        self.panels.add("tree", tr("Tree"), lambda: TreePanel(tab))
        self.panels.add("levels", tr("Levels"), lambda: LevelsPanel(tab))
        self.panels.add("solutions", tr("Solutions"), lambda: SolutionsPanel(tab))

    def show_problem(self, problem: QueensProblem) -> None:
        self._size.show_value(problem.size)
        self._pause.show_value(self.tab.view.pause_every)
        self._clear.setEnabled(problem.constrained)
        if not problem.constrained or self.tab.findings.was_asked(solution_count(problem)):
            return
        if problem.size - len(problem.pins) <= _MOST_COLUMNS_COUNTED_UNASKED:
            count_all(self.tab)
        elif problem is not self._too_large:
            self._too_large = problem
            self.tab.notices.say(tr("On a board this large, Count all finds the completions."))

    def _set_pause(self, every: int) -> None:
        self.tab.set_view(replace(self.tab.view, pause_every=every))

    def _resize(self, size: int) -> None:
        self.tab.edit(self.tab.problem.resized(size))

    def _clear_all(self) -> None:
        self.tab.edit(QueensProblem(self.tab.problem.size))


PAGE = QueensPage
