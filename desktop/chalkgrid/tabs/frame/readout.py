"""The result and the step's sentence, for the page and for the projector alike."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from chalkgrid.language import tr
from chalkgrid.playback.moment import Status
from chalkgrid.tabs.frame.narrator import Result
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.messages import describe
from chalkgrid.widgets.readouts import Counters, FitLabel, Headline
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme


def _failure(tab: AnyTab) -> str | None:
    failure = tab.player.failure
    return describe(failure) if failure and tab.moment.status == Status.FAILED else None


def result_of(tab: AnyTab) -> Result:
    if failure := _failure(tab):
        return Result(tr("The solver stopped"), failure, warning=True)
    if tab.masked:
        return Result("?", tr("Click to see the answer"))
    return tab.narrator.result(tab.moment)


def sentence_of(tab: AnyTab) -> str:
    if tab.masked and tab.moment.status == Status.FINISHED:
        return tr("That is the end of the run. What is the answer?")
    return _failure(tab) or tab.narrator.sentence(tab.moment)


class ResultCard(QFrame):
    """As tall as its words need. While a run plays it only grows, so that nothing jitters."""

    def __init__(self, tab: AnyTab, name: str = "result", counters: bool = True) -> None:
        super().__init__()
        self._tab = tab
        self._sized_for: object = None
        self._needs = 0, 0, 0
        self._is_brief = False
        self.headline, self.detail = Headline(1.55), FitLabel(0.95, 1)
        self.headline.setObjectName(name)
        self.detail.setObjectName(f"{name}_detail")
        self.detail.setProperty("muted", True)
        self.counters = Counters() if counters else None
        self.setProperty("card", True)
        self.setAccessibleName(tr("Result"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = column(*filter(None, (self.headline, self.detail, self.counters)), parent=self)
        layout.setContentsMargins(12, 6, 12, 7)
        layout.setSpacing(1)
        tab.shown.connect(self._refresh)
        self._refresh()

    def set_brief(self, is_brief: bool) -> None:
        """Without the counters, and without a detail that the step's sentence has already."""
        self._is_brief, self._sized_for = is_brief, None
        if self.counters:
            self.counters.setVisible(not is_brief)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._tab.switches.hide_answers:
            self._reveal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._reveal()
        else:
            event.ignore()

    def _reveal(self) -> None:
        view = self._tab.view
        self._tab.set_view(replace(view, revealed=not view.revealed))

    def _refresh(self) -> None:
        tab, result = self._tab, result_of(self._tab)
        finished = tab.moment.status == Status.FINISHED
        role = theme().rejected if result.warning else theme().answer if finished else None
        self.headline.show_text(result.headline, role)
        is_said = self._is_brief and result.detail in sentence_of(tab)
        self.detail.show_text("" if is_said else result.detail)
        hiding = tab.switches.hide_answers
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if hiding else Qt.FocusPolicy.NoFocus)
        if self.counters:
            figures = tab.narrator.counters(tab.moment.state, tab.pointed)
            self.counters.show_figures(figures, tab.masked)
        self._fit()

    def _fit(self) -> None:
        sized_for = self._tab.findings, self.width(), em(self)
        counters = self.counters.height_needed() if self.counters else 0
        needs = self.headline.lines_needed(0.72), min(3, self.detail.lines_needed()), counters
        if sized_for == self._sized_for:
            needs = (
                max(needs[0], self._needs[0]),
                max(needs[1], self._needs[1]) if needs[1] or self._tab.player.running else 0,
                max(counters, self._needs[2]),
            )
        self._sized_for, self._needs = sized_for, needs
        self.headline.set_lines(needs[0] * (1 if needs[0] == 1 else 0.85))
        self.detail.set_lines(needs[1])
        if self.counters:
            self.counters.setFixedHeight(needs[2])
