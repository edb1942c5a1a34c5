"""The result and the step's sentence, for the page and for the projector alike."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from chalkgrid.language import tr
from chalkgrid.playback.moment import Status
from chalkgrid.tabs.frame.narrator import Result
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.messages import describe
from chalkgrid.widgets.readouts import Counters, FitLabel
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
    def __init__(self, tab: AnyTab, name: str = "result", counters: bool = True) -> None:
        super().__init__()
        self._tab = tab
        self.headline = FitLabel(1.9, 1.3, bold=True)
        self.headline.setObjectName(name)
        self.detail = FitLabel(1.0, 2)
        self.detail.setObjectName(f"{name}_detail")
        self.detail.setProperty("muted", True)
        self.headline.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.counters = Counters() if counters else None
        self.setProperty("card", True)
        self.setAccessibleName(tr("Result"))
        parts = [part for part in (self.headline, self.detail, self.counters) if part]
        self._column = column(*parts, parent=self, margin=8)
        self._column.setSpacing(0)
        tab.shown.connect(self._refresh)
        self._refresh()

    def fill_room(self) -> None:
        """Let the words take whatever height the card is given, as on the stage."""
        for stretch, label in ((3, self.headline), (2, self.detail)):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._column.setStretchFactor(label, stretch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._tab.switches.hide_answers:
            self._reveal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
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
        self.detail.show_text(result.detail)
        if self.counters is None:
            self.detail.setVisible(bool(result.detail))
            flag = Qt.AlignmentFlag
            level = flag.AlignBottom if result.detail else flag.AlignVCenter
            self.headline.setAlignment(flag.AlignHCenter | level)
        hiding = tab.switches.hide_answers
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if hiding else Qt.FocusPolicy.NoFocus)
        if self.counters:
            figures = tab.narrator.counters(tab.moment.state, tab.pointed)
            self.counters.show_figures([(n, "?") for n, _ in figures] if tab.masked else figures)
