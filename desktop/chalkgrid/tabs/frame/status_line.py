"""The line above the board: a hint, a notice, or the progress of long work."""

from collections.abc import Iterable
from time import perf_counter

from PySide6.QtWidgets import QMenu, QProgressBar, QWidget

from chalkgrid.language import tr, trn
from chalkgrid.playback.player import END
from chalkgrid.tabs.frame.notices import Notice, Offer
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label, make_action, plain_title
from chalkgrid.widgets.layouts import empty, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import theme

_NOTCHES = 1000
# A bar that came and went faster than this would only flicker.
_UNANNOUNCED_SECONDS = 0.2
_HOUR = 3600
_DAY = 24 * _HOUR


def time_left(seconds: float) -> str:
    if seconds >= 1.5 * _DAY:
        return trn("about {n} day left", "about {n} days left", round(seconds / _DAY))
    if seconds >= 1.5 * _HOUR:
        return trn("about {n} hour left", "about {n} hours left", round(seconds / _HOUR))
    if seconds >= 90:
        return trn("about {n} minute left", "about {n} minutes left", round(seconds / 60))
    return trn("about {n} second left", "about {n} seconds left", max(1, round(seconds)))


def fill_menu(menu: QMenu, offers: Iterable[Offer]) -> QMenu:
    menu.clear()
    for offer in offers:
        menu.addAction(make_action(menu, "", plain_title(offer.title), offer.take))
    return menu


class StatusLine(QWidget):
    def __init__(self, tab: AnyTab, hints: bool = True) -> None:
        """Without hints the line shows only for an error or for long work."""
        super().__init__()
        self._tab, self._hints = tab, hints
        self._notice: Notice | None = None
        self._work_began: float | None = None
        self._hint = FitLabel(1.0, 1.75)
        self._hint.setObjectName("hint")
        self._hint.setProperty("muted", True)
        self._message = Label(wrap=True)
        self._message.setObjectName("notice")
        self._message.setProperty("notice", "news")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setObjectName("progress")
        self._progress.setAccessibleName(tr("Progress"))
        self._offers = row()
        self._close = Button(tr("Close"), tab.notices.clear, glyphs.CLOSE)
        self._close.setProperty("quiet", True)
        self._close.glyph_ems = 0.9
        parts = (self._hint, 3), (self._message, 3), (self._progress, 1), self._offers, self._close
        row(*parts, parent=self)
        for changed in (tab.notices.changed, tab.changed, tab.jobs.changed, tab.player.changed):
            changed.connect(self._refresh)
        self._refresh()

    def _work(self) -> tuple[str, float | None] | None:
        """The title of the long work under way, and its share done where that is known."""
        player = self._tab.player
        if job := self._tab.jobs.current:
            left = job.seconds_left
            return (f"{job.title} · {time_left(left)}" if left else job.title), job.share or None
        if (destination := player.destination) is not None:
            known = destination not in (0, END)
            return tr("Solving…"), player.moment.position / destination if known else None
        return None

    def _refresh(self) -> None:
        work = self._work()
        if work is None:
            self._work_began = None
        elif self._work_began is None:
            self._work_began = perf_counter()
        if self._work_began and perf_counter() - self._work_began < _UNANNOUNCED_SECONDS:
            work = None
        notice = None if work else self._tab.notices.current
        if work:
            title, share = work
            self._progress.setRange(0, 0 if share is None else _NOTCHES)
            self._progress.setValue(round(_NOTCHES * (share or 0)))
            self._hint.show_text(tr("{work} · Escape stops it", work=title))
        elif self._tab.player.paused_itself:
            self._hint.show_text(tr("Paused here. Space goes on; Escape stops."), theme().current)
        elif self._tab.switches.predict:
            self._hint.show_text(
                tr("Space goes on to the next question. To edit, turn Predict off.")
            )
        else:
            self._hint.show_text(self._tab.narrator.hint())
        self._progress.setVisible(work is not None)
        self._hint.setVisible(notice is None)
        self._message.setVisible(notice is not None)
        self._close.setVisible(notice is not None)
        self.setMinimumHeight(self._close.sizeHint().height())
        if not self._hints:
            wanted = bool(work or (notice and notice.error))
            self.setVisible(wanted and self.parentWidget() is not None)
        if notice is not self._notice:
            self._show_notice(notice)

    def _show_notice(self, notice: Notice | None) -> None:
        self._notice = notice
        empty(self._offers)
        self._message.setText(notice.text if notice else "")
        if notice:
            self._message.setProperty("notice", "error" if notice.error else "news")
            self._message.style().polish(self._message)
            for offer in notice.offers:
                button = Button(offer.title, offer.take)
                if offer.choices:
                    button.setProperty("menu", True)
                    button.setMenu(fill_menu(QMenu(button), offer.choices))
                self._offers.addWidget(button)
