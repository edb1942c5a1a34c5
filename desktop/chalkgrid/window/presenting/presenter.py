"""Puts the stage in place of the tabs or, where there is a second screen, on that screen."""

from dataclasses import replace

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QCursor, QScreen
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from chalkgrid.widgets.style import application
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.preferences import Preferences
from chalkgrid.window.presenting.screen import Screen
from chalkgrid.window.presenting.stage import Stage
from chalkgrid.window.tab_area import TabArea


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self, window: QMainWindow, tabs: TabArea, lesson: LessonPlayer, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.screen: Screen | None = None
        self._window, self._tabs, self._lesson = window, tabs, lesson
        self._preferences = preferences
        self._projector: QScreen | None = None
        self._state_before = Qt.WindowState.WindowNoState
        tabs.switched.connect(self._set_stage)
        lesson.changed.connect(self.refresh)
        self.changed.connect(self._tell_the_tabs)
        application().screenRemoved.connect(self._screen_removed)

    @property
    def covers_window(self) -> bool:
        return self.screen is not None and self._projector is None

    def toggle(self) -> None:
        self.stop() if self.screen else self.start()

    def start(self) -> None:
        if self.screen is None:
            others = [each for each in application().screens() if each is not self._window.screen()]
            self._open(others[0] if others and self._preferences.second_screen else None)

    def stop(self) -> None:
        screen, covered = self.screen, self.covers_window
        if screen is None:
            return
        self.screen = self._projector = None
        screen.hide()
        screen.deleteLater()
        if covered:
            self._stack.removeWidget(screen)
            self._window.setWindowState(self._state_before)
        self._tabs.page.board.setFocus()
        self.changed.emit()

    def toggle_blank(self) -> None:
        if self.screen:
            self._tabs.tab.player.pause()
            self.screen.veil.draw(not self.screen.veil.blank, self.screen.veil.spotlight)
            self.changed.emit()

    def unblank(self) -> bool:
        """A blank screen comes back with the remote's next press, which then does nothing else."""
        blank = self.screen is not None and self.screen.veil.blank
        if blank:
            self.toggle_blank()
        return blank

    def toggle_spotlight(self) -> None:
        if self.screen:
            self.screen.veil.draw(self.screen.veil.blank, not self.screen.veil.spotlight)
            self.changed.emit()

    def refresh(self) -> None:
        if self.screen and self.screen.stage:
            lesson, chosen = self._lesson, self._preferences
            place = f"{(lesson.index or 0) + 1} / {len(lesson.lesson.slides)}"
            note = lesson.slide.note if lesson.slide else ""
            self.screen.stage.show_extras(chosen.present_code, note, place, chosen.text_scale)

    @property
    def _stack(self) -> QStackedWidget:
        stack = self._window.centralWidget()
        assert isinstance(stack, QStackedWidget)
        return stack

    def _open(self, projector: QScreen | None) -> None:
        self.screen, self._projector = Screen(self._pointer), projector
        self.screen.closed.connect(self.stop)
        if projector:
            self.screen.addActions(self._window.actions())
            self.screen.setScreen(projector)
            self.screen.setGeometry(projector.geometry())
            self.screen.showFullScreen()
            self._window.activateWindow()
        else:
            self._state_before = self._window.windowState()
            self._stack.addWidget(self.screen)
            self._stack.setCurrentWidget(self.screen)
            self._window.showFullScreen()
        self._set_stage()
        self.changed.emit()

    def _set_stage(self) -> None:
        if self.screen:
            stage = Stage(self._tabs.tab, self._tabs.page.board)
            stage.addActions(self._tabs.page.actions())
            self.screen.set_stage(stage)
            self.refresh()

    def _tell_the_tabs(self) -> None:
        classroom = self._tabs.classroom
        classroom.set(replace(classroom.switches, presenting=self.screen is not None))

    def _screen_removed(self, gone: QScreen) -> None:
        """The run goes on in the window, which is where the teacher is looking."""
        if gone is self._projector:
            self.stop()

    def _pointer(self) -> QPointF:
        """Pointing at a cell on the teacher's own screen lights it on the projector."""
        at, board = QPointF(QCursor.pos()), self._tabs.page.board
        local = board.viewport().mapFromGlobal(at)
        if self._projector and self.screen and self.screen.stage and board.grid.cell_at(local):
            shown = self.screen.stage.board
            return shown.viewport().mapToGlobal(shown.grid.point(*board.grid.locate(local)))
        return at
