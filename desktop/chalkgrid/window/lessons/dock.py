"""The lesson editor's place in the window. The editor itself is built on first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from chalkgrid.widgets.style import em
from chalkgrid.window.lessons.player import LessonPlayer

if TYPE_CHECKING:
    from chalkgrid.window.lessons.editor import LessonEditor


class LessonDock:
    def __init__(self, window: QMainWindow, lesson: LessonPlayer) -> None:
        self._window, self._lesson = window, lesson
        self._editor: LessonEditor | None = None
        self._presented = self._covered = False

    @property
    def has_focus(self) -> bool:
        return self._editor is not None and self._editor.isAncestorOf(self._window.focusWidget())

    def show(self) -> "LessonEditor":
        from chalkgrid.window.lessons.editor import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self._lesson, lambda: self._presented)
            self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self._editor)
            self._window.resizeDocks([self._editor], [16 * em()], Qt.Orientation.Horizontal)
        self._editor.setVisible(not self._covered)
        return self._editor

    def follow_stage(self, presented: bool, covered: bool) -> None:
        """While the stage has the window, the editor stays out of sight."""
        self._presented, self._covered = presented, covered
        if self._editor and covered:
            self._editor.hide()

    def rebuild(self) -> None:
        if old := self._editor:
            self._editor = None
            if old.isVisible():
                self.show()
            old.hide()
            old.deleteLater()
