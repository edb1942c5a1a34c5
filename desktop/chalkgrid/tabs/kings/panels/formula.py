"""Why that number: the working for one square, and all of its digits."""

from PySide6.QtGui import QGuiApplication

from chalkgrid.language import tr
from chalkgrid.language.numbers import digits, whole
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.problem import KingsProblem
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.kings.actions import KingsTab
from chalkgrid.tabs.kings.drawing.formulas import Prose, recurrence, working
from chalkgrid.tabs.kings.panels.derivation import Derivation
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzle import READABLE_DIGITS
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.readouts import FitLabel

_MAX_SQUARES_FOLLOWED_LIVE = 900


class FormulaPanel(Panel[KingsProblem, KingsView, KingsState]):
    def __init__(self, tab: KingsTab) -> None:
        super().__init__(tab)
        self.derivation = Derivation()
        self.title = FitLabel(1.2, 1.2, bold=True)
        self._copy = Button(tr("Copy the number"), self._copy_count, glyphs.COPY, name="copy_count")
        self._count: int | None = None
        self._shown: object = None
        tab.player.changed.connect(self._refresh_if_visible)
        column(row((self.title, 1), self._copy), self.derivation, None, parent=self).setSpacing(2)

    def refresh(self) -> None:
        tab, state, problem = self.tab, self.tab.moment.state, self.tab.problem
        if state.problem is not problem:
            return
        square = tab.view.focus(state)
        count = state.count_at(square)
        racing = tab.player.running and state.board.squares > _MAX_SQUARES_FOLLOWED_LIVE
        hidden = tab.masked and square == problem.target
        shown = (problem, square, count is None, hidden) if not racing else "racing"
        if shown == self._shown:
            return
        self._shown, self._count = shown, None if racing or hidden else count
        self._copy.setVisible(self._count is not None)
        name = puzzle_of(problem).name(square)
        if self._count is None:
            self.title.show_text("" if racing else f"{name}: ?")
            waiting = tr("Step forward, or click a counted square, to see why it has its number.")
            heading = Prose(tr("The recurrence"), "heading")
            self.derivation.show_lines([heading, recurrence(problem), Prose(waiting)])
            return
        self.title.show_text(f"{name}: {puzzle_of(problem).counted(self._count)}")
        lines = list(working(state, square, self._count))
        if self._count >= 10**READABLE_DIGITS:
            in_threes = " ".join(whole(self._count).replace(",", " ").split())
            lines[:0] = Prose(tr("In full"), "heading"), Prose(in_threes)
        self.derivation.show_lines(lines)

    def _copy_count(self) -> None:
        if self._count is not None:
            QGuiApplication.clipboard().setText(digits(self._count))
            self.tab.notices.say(tr("The number is on the clipboard, with all its digits."))
