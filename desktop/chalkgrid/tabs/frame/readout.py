"""The result and the step's sentence, for the page and for the projector alike."""

from dataclasses import replace
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from chalkgrid.language import tr
from chalkgrid.playback.moment import Status
from chalkgrid.tabs.frame.narrator import Result
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.messages import describe
from chalkgrid.widgets.readouts import HEADLINE_SHARE, Counters, FitLabel, Headline
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme

_WORDS_EMS = 82
"""The length of the longest headline and detail together, for which a card keeps room."""
_COUNTERS_EMS = 2.5
_MARGIN = 6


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
    """Its height depends on its width alone, so that no result moves what is below it."""

    def __init__(self, tab: AnyTab, name: str = "result", counters: bool = True) -> None:
        super().__init__()
        self._tab = tab
        self._is_brief = False
        self.headline, self.detail = Headline(1.55), FitLabel(0.95, 1)
        self.headline.setObjectName(name)
        self.detail.setObjectName(f"{name}_detail")
        self.detail.setProperty("muted", True)
        self.counters = Counters() if counters else None
        self.setProperty("card", True)
        self.setAccessibleName(tr("Result"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in filter(None, (self.headline, self.detail, self.counters)):
            part.setParent(self)
        tab.shown.connect(self._refresh)
        self._refresh()

    def set_brief(self, is_brief: bool) -> None:
        """Without the counters, and without a detail that the step's sentence has already."""
        self._is_brief = is_brief
        if self.counters:
            self.counters.setVisible(not is_brief)
        self.updateGeometry()
        self._refresh()

    def sizeHint(self) -> QSize:
        unit = em(self)
        lines = min(ceil(_WORDS_EMS * unit / max(1, self.width())), 7)
        words = max(2.5, 0 if self._is_brief else lines) * 1.18 * unit
        return QSize(unit, round(words) + self._counters_height() + 2 * _MARGIN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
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

    def _counters_height(self) -> int:
        return round(_COUNTERS_EMS * em(self)) if self.counters and not self._is_brief else 0

    def _fit(self) -> None:
        """The headline and the detail share the room above the counters."""
        left, width = 2 * _MARGIN, self.width() - 4 * _MARGIN
        room = self.height() - 2 * _MARGIN - self._counters_height()
        self.headline.resize(width, self.headline.height())
        head = self.headline.height_needed(width, HEADLINE_SHARE)
        detail = min(self.detail.height_needed(width), max(0, room - head))
        head = min(room - detail, round(head / HEADLINE_SHARE))
        top = _MARGIN + (room - head - detail) // 2
        self.headline.setGeometry(left, top, width, head)
        self.detail.setGeometry(left, top + head, width, detail)
        if self.counters:
            self.counters.setGeometry(left, _MARGIN + room, width, self._counters_height())
