"""The row of tabs: a `Tab` and a page for each topic, both made on first use."""

from collections.abc import Iterator

import shiboken6
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from chalkgrid.language import tr
from chalkgrid.language.titles import ALL_TITLES, ON_REQUEST
from chalkgrid.playback.priority import foreground, hush
from chalkgrid.questions.tasks import AnyQuestions
from chalkgrid.tabs.frame.classroom import Classroom
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.tab import AnyTab, Tab
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.topics import load_page, load_questions, load_topic
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.focus import tab_in_reading_order
from chalkgrid.widgets.layouts import Island
from chalkgrid.widgets.waiting import idle
from chalkgrid.window.preload import Preloader

KEYS = list(ALL_TITLES)
_POLL_MS = 5


class TabArea(QTabWidget):
    tab_made = Signal(object)
    page_made = Signal(object)
    close_wanted = Signal(str)
    rebuilding = Signal()
    """The pages are about to be deleted."""
    switched = Signal()
    """Another tab is showing, or its page has been built anew."""

    def __init__(self) -> None:
        super().__init__()
        self.classroom = _Classroom(self)
        self.opened: dict[str, AnyTab] = {}
        self.preloader = Preloader()
        self._pages: dict[str, AnyPage] = {}
        self._unbuilt: dict[str, Iterator[None]] = {}
        """What is left to do for each page that has been begun."""
        self._holders = {key: Island() for key in KEYS}
        self._closed = False
        self.setObjectName("tabs")
        for holder in self._holders.values():
            self.addTab(holder, "")
        self._close_buttons = {key: self._make_closable(key) for key in ON_REQUEST}
        self._name_tabs()
        self.currentChanged.connect(self._arrive)

    @property
    def key(self) -> str:
        return KEYS[self.currentIndex()]

    @property
    def tab(self) -> AnyTab:
        return self.tab_of(self.key)

    @property
    def page(self) -> AnyPage:
        return self.page_of(self.key)

    @property
    def pages(self) -> list[AnyPage]:
        """Those that have been built."""
        return list(self._pages.values())

    def tab_of(self, key: str) -> AnyTab:
        if key not in self.opened:
            # A new dictionary, because one tab may ask for another during a loop over them.
            self.opened = {**self.opened, key: Tab(load_topic(key), self.classroom, self)}
            self.tab_made.emit(self.opened[key])
        return self.opened[key]

    def page_of(self, key: str) -> AnyPage:
        while key not in self._pages:
            self._build_part(key)
        return self._pages[key]

    def show_tab(self, key: str) -> None:
        self.page_of(key)
        self._arrive() if key == self.key else self.visit(key)

    def visit(self, key: str) -> None:
        """Go to a tab as a click does: the window stays alive if the tab is still loading."""
        self.reveal(key)
        self.setCurrentIndex(KEYS.index(key))

    def reveal(self, key: str, shown: bool = True) -> None:
        if self.isTabVisible(KEYS.index(key)) != shown:
            self.setTabVisible(KEYS.index(key), shown)

    def rebuild(self) -> None:
        """Build the pages again, in the present language. The tabs keep all their work."""
        self._finish_pages()
        self.rebuilding.emit()
        self._name_tabs()
        old_pages, self._pages = self._pages, {}
        for page in old_pages.values():
            # At once, not later: until then an old page would go on answering its tab.
            shiboken6.delete(page)
        for tab in self.opened.values():
            tab.notices.clear()
            tab.refresh()
        self._arrive()

    def shut_down(self) -> None:
        self._finish_pages()
        self._closed = True
        self.preloader.stop()
        for tab in self.opened.values():
            tab.close()

    def _make_closable(self, key: str) -> Button:
        button = Button("", lambda: self.close_wanted.emit(key), glyphs.CLOSE, name=f"close_{key}")
        button.glyph_ems = 0.7
        button.setProperty("quiet", True)
        button.setProperty("slim", True)
        self.tabBar().setTabButton(KEYS.index(key), QTabBar.ButtonPosition.RightSide, button)
        self.reveal(key, False)
        return button

    def _name_tabs(self) -> None:
        for button in self._close_buttons.values():
            button.show_title(tr("Close this tab"))
        self.tabBar().setAccessibleName(tr("Topics"))
        for index, title in enumerate(ALL_TITLES.values()):
            self.setTabText(index, tr(title))

    def _order_tabs(self) -> None:
        if page := self._pages.get(self.key):
            tab_in_reading_order(self.tabBar(), page)

    def _build_part(self, key: str) -> None:
        tab, make = self.tab_of(key), load_page(key)
        if key not in self._pages:
            parts = self._unbuilt.pop(key, None) or self._parts(key, tab, make)
            with foreground():
                next(parts, None)
            if key not in self._pages:
                self._unbuilt[key] = parts

    def _finish_pages(self) -> None:
        for key in list(self._unbuilt):
            self.page_of(key)

    def _parts(self, key: str, tab: AnyTab, make: type[AnyPage]) -> Iterator[None]:
        yield
        page = make(tab, at_once=False)
        yield
        yield from page.build_in_parts()
        self._pages[key] = page
        self._holders[key].column.addWidget(page)
        page.panels.grown.connect(self._order_tabs)
        self.page_made.emit(page)

    def _await_page(self, key: str) -> None:
        """Callers expect the page as soon as the tab is chosen, hence the event loop inside."""
        while key not in self._pages and key == self.key and not self._closed:
            if self.preloader.holds_up(key):
                idle(_POLL_MS)
                continue
            self._build_part(key)
            if key not in self._pages:
                idle(0)

    def _arrive(self) -> None:
        key = self.key
        for other, tab in self.opened.items():
            if other != key:
                tab.player.pause()
        self._await_page(key)
        if self._closed or key != self.key:
            return
        with foreground():
            page = self.page
            self._order_tabs()
            self.tab.player.replan()
            if not self.tabBar().hasFocus():
                page.board.setFocus()
            self.switched.emit()
            hush()


class _Classroom(Classroom):
    def __init__(self, tabs: TabArea) -> None:
        super().__init__(tabs)
        self._tabs = tabs

    def problem_of(self, key: str) -> object:
        return self._tabs.tab_of(key).problem

    def topic_of(self, key: str) -> AnyTopic:
        return load_topic(key)

    def questions_of(self, key: str) -> AnyQuestions:
        return load_questions(key)
