"""A notice, or the progress of long work."""

from collections.abc import Iterable
from time import perf_counter

from PySide6.QtWidgets import QFrame, QMenu, QProgressBar, QSizePolicy

from chalkgrid.language import tr, trn
from chalkgrid.playback.timeline import END
from chalkgrid.tabs.frame.notices import Notice, Offer
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label, make_action, plain_title
from chalkgrid.widgets.layouts import Flow, column, empty, row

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


class StatusLine(QFrame):
    """It shows only while it has something to say."""

    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self._tab = tab
        self._shown: Notice | None = None
        self._work_began: float | None = None
        self._message = Label(wrap=True)
        self._message.setObjectName("notice")
        self._message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setObjectName("progress")
        self._progress.setAccessibleName(tr("Progress"))
        self._offers = Flow(gap_ems=0.4)
        close = Button(tr("Close"), self._close, glyphs.CLOSE)
        close.setProperty("quiet", True)
        close.glyph_ems = 0.9
        column(
            row((self._message, 1), close), self._progress, self._offers, parent=self, margin=3
        ).setSpacing(3)
        self.setProperty("notice", "news")
        self.hide()
        for changed in (tab.notices.changed, tab.changed, tab.jobs.changed, tab.player.changed):
            changed.connect(self.refresh)

    def notice(self) -> Notice | None:
        return self._tab.notices.current

    def refresh(self) -> None:
        work = self._work()
        if work is None:
            self._work_began = None
        elif self._work_began is None:
            self._work_began = perf_counter()
        if self._work_began and perf_counter() - self._work_began < _UNANNOUNCED_SECONDS:
            work = None
        notice = self.notice()
        if work:
            title, share = work
            # Or else Qt repaints the whole window at once, when only half of it knows of an edit.
            self._progress.setUpdatesEnabled(False)
            self._progress.setRange(0, 0 if share is None else _NOTCHES)
            self._progress.setValue(round(_NOTCHES * (share or 0)))
            self._progress.setUpdatesEnabled(True)
            notice = Notice(tr("{work} · Escape stops it", work=title))
        self._progress.setVisible(work is not None)
        if notice != self._shown:
            self._show(notice)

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

    def _show(self, notice: Notice | None) -> None:
        self._shown = notice
        empty(self._offers)
        self._message.setText(notice.text if notice else "")
        if notice and (kind := "error" if notice.error else "news") != self.property("notice"):
            self.setProperty("notice", kind)
            self.style().polish(self)
        for offer in notice.offers if notice else ():
            button = Button(offer.title, offer.take, name="offer")
            if offer.choices:
                button.setProperty("menu", True)
                button.setMenu(fill_menu(QMenu(button), offer.choices))
            self._offers.addWidget(button)
        self.setVisible(notice is not None)

    def _close(self) -> None:
        """A finger has no Escape."""
        self._tab.notices.clear() if self._progress.isHidden() else self._tab.cancel()
