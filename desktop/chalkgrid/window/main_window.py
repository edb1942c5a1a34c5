"""The main window: the tabs, and the services round them."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.playback.priority import foreground
from chalkgrid.tabs.frame.classroom import Switches
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.keys import trigger_from_russian_layout
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.messages import ask
from chalkgrid.widgets.style import application, apply_style, em, icon_path
from chalkgrid.window.appearance import apply_language, text_pixels
from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.learn.door import CourseDoor
from chalkgrid.window.lessons.dock import LessonDock
from chalkgrid.window.lessons.note_bar import NoteBar
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.text_slide import TextSlide
from chalkgrid.window.menus import Menus
from chalkgrid.window.opener import Opener
from chalkgrid.window.preferences import load_preferences, save_preferences
from chalkgrid.window.presenting.presenter import Presenter
from chalkgrid.window.saver import Saver
from chalkgrid.window.services import Services
from chalkgrid.window.session.session import Session
from chalkgrid.window.tab_area import TabArea
from chalkgrid.window.top_level import TopLevel

_RESIZE_REST_MS = 150
_ROOMY_SCREEN = 900
_REMEMBERED_SWITCHES = "motion", "hide_answers", "code_language"
_WINDOW_FRAME = QSize(16, 40)


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class MainWindow(TopLevel):
    def __init__(self, tab: str | None = None, language: str | None = None) -> None:
        """`language` holds for this launch only."""
        super().__init__()
        self.preferences = chosen = load_preferences()
        apply_language(language or chosen.language)
        self.setWindowIcon(QIcon(icon_path("chalkgrid")))
        self.setMinimumSize(760, 520)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        if not self.restoreGeometry(chosen.geometry):
            room = self.screen().availableSize()
            self.resize(room - _WINDOW_FRAME if room.height() < _ROOMY_SCREEN else room * 0.85)
        self._resting = QTimer(self, singleShot=True, interval=_RESIZE_REST_MS)
        self._resting.timeout.connect(self.restyle)
        self.restyle()
        self.tabs = tabs = TabArea()
        tabs.classroom.set(
            Switches(**{name: getattr(chosen, name) for name in _REMEMBERED_SWITCHES})
        )
        self.saver = Saver(tabs, chosen)
        self.lesson = LessonPlayer(tabs, self.saver)
        work_area, stack = QWidget(), QStackedWidget()
        self.homework = Homework(stack, tabs)
        self.course = CourseDoor(self.homework, self.lesson, tabs)
        self.opener = Opener(tabs, self.saver, self.lesson, self.homework)
        self.session = Session(tabs, self.saver, self.lesson)
        self.presenter = Presenter(self, tabs, self.lesson, chosen)
        self._dock = LessonDock(self, tabs, self.lesson, self.saver, self.homework)
        parts = tabs, self.saver, self.opener, self.lesson, self._dock, self.presenter
        self.menus = Menus(Services(self, *parts, self.homework, self.course, chosen, self._prefer))
        self._note_bar, self._text_slide = NoteBar(self.lesson), TextSlide(tabs, "slide_text")
        self.lesson.changed.connect(self._show_text_slide)
        self._column = column((tabs, 1), self._note_bar, parent=work_area)
        self._column.setSpacing(0)
        self._note_bar.refresh()
        stack.addWidget(work_area)
        self.setCentralWidget(stack)
        tabs.tab_made.connect(self._watch)
        tabs.switched.connect(self._entitle)
        self.saver.saved.connect(self._entitle)
        self.presenter.changed.connect(self._make_way_for_stage)
        self.homework.beginning.connect(self.presenter.stop)
        self.homework.changed.connect(self._make_way_for_pupil)
        application().commitDataRequest.connect(self.keep_work, Qt.ConnectionType.DirectConnection)
        tabs.show_tab(tab or self.session.tab or tabs.key)

    def restyle(self) -> None:
        chosen = self.preferences
        with foreground():
            apply_style(chosen.theme, text_pixels(self.size(), chosen.text_scale))
        if self.centralWidget():
            self.presenter.refresh()
            self._show_text_slide()
            for tab in self.tabs.opened.values():
                tab.refresh()
            if solving := self.homework.solving:
                solving.rebuild()

    def keep_work(self) -> None:
        """The desktop is shutting down, and will not wait for questions."""
        finish_typing()
        self._remember_preferences()
        self.session.autosave.save_now()
        if solving := self.homework.solving:
            solving.keep()

    def shut_down(self) -> None:
        """End every thread and process. Safe to call again."""
        self._resting.stop()
        self.presenter.stop()
        self.lesson.glide.land()
        if solving := self.homework.solving:
            solving.shut_down()
        self.session.shut_down()
        self.tabs.shut_down()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if text_pixels(self.size(), self.preferences.text_scale) != em():
            self._resting.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        solving = self.homework.solving
        event.setAccepted(
            trigger_from_russian_layout(event, self, solving.screen if solving else self.tabs.page)
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        solving = self.homework.solving
        is_wanted = solving is None or solving.take_file is not None
        event.setAccepted(is_wanted and bool(_dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped_files(event.mimeData()):
            event.acceptProposedAction()
            take_file = self.homework.solving and self.homework.solving.take_file
            take_file(paths[0]) if take_file else self.opener.open(*paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Nothing is left or dropped until every question has been answered."""
        finish_typing()
        self.lesson.glide.land()
        tabs = list(self.tabs.opened.values())
        for tab in tabs:
            if tab.player.playing:
                tab.player.pause()
        settled = (self.saver.ask_to_save(tab.own) for tab in tabs)
        if not (
            self.homework.leave()
            and self._may_drop_jobs()
            and all(settled)
            and self.lesson.ask_to_save()
        ):
            event.ignore()
            return
        self.presenter.stop()
        self._remember_preferences()
        self.session.close()
        self.shut_down()

    def _may_drop_jobs(self) -> bool:
        jobs = (tab.jobs.current for tab in self.tabs.opened.values())
        job = next((job for job in jobs if job and job.span is Span.USER), None)
        if job is None:
            return True
        question = tr("{work}: this has not finished. Quit anyway?", work=job.title)
        return ask(self, question, "Yes", "No") == "Yes"

    def _prefer(self, name: str, value: object) -> None:
        setattr(self.preferences, name, value)
        save_preferences(self.preferences)
        self._switch_language() if name == "language" else self.restyle()

    def _switch_language(self) -> None:
        apply_language(self.preferences.language)
        self.menus.retranslate()
        self.tabs.rebuild()
        self._dock.rebuild()
        old_bar, self._note_bar = self._note_bar, NoteBar(self.lesson)
        self._column.replaceWidget(old_bar, self._note_bar)
        self._note_bar.refresh()
        old_bar.hide()
        old_bar.deleteLater()
        if solving := self.homework.solving:
            solving.retranslate()

    def _remember_preferences(self) -> None:
        for name in _REMEMBERED_SWITCHES:
            setattr(self.preferences, name, getattr(self.tabs.classroom.switches, name))
        if not self.presenter.covers_window:
            self.preferences.geometry = bytes(self.saveGeometry().data())
        save_preferences(self.preferences)

    def _watch(self, tab: AnyTab) -> None:
        tab.changed.connect(self._entitle)

    def _entitle(self) -> None:
        if solving := self.homework.solving:
            self.setWindowTitle(f"{solving.title.replace('[*]', '[*][*]')}[*] — Chalkgrid")
            self.setWindowModified(False)
        elif tab := self.tabs.opened.get(self.tabs.key):
            source = tab.document.source
            name = source.path.name.replace("[*]", "[*][*]") if source else tab.topic.title
            self.setWindowTitle(f"{name}[*] — Chalkgrid")
            self.setWindowModified(tab.document.modified)

    def _make_way_for_stage(self) -> None:
        self.menuBar().setVisible(not self.presenter.covers_window)
        self._dock.follow_stage(self.presenter.screen is not None, self.presenter.covers_window)

    def _make_way_for_pupil(self) -> None:
        self._dock.step_aside(self.homework.solving is not None)
        self._entitle()

    def _show_text_slide(self) -> None:
        text, had_focus = self.lesson.text, self._text_slide.hasFocus()
        self._text_slide.show_text(text)
        if text is not None and self.tabs.isAncestorOf(self.focusWidget()):
            self._text_slide.setFocus()
        elif text is None and had_focus:
            self.tabs.page.board.setFocus()
