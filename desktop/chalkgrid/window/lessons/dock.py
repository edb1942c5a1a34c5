"""The lesson editor's place in the window. The editor itself is built on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.saver import Saver
from chalkgrid.window.tab_area import TabArea

if TYPE_CHECKING:
    from chalkgrid.window.lessons.editor import LessonEditor
    from chalkgrid.window.lessons.task_setter import TaskSetter


class LessonDock:
    def __init__(
        self,
        window: QMainWindow,
        tabs: TabArea,
        lesson: LessonPlayer,
        saver: Saver,
        homework: Homework,
    ) -> None:
        self._window, self._tabs, self._lesson = window, tabs, lesson
        self._saver, self._homework = saver, homework
        self._editor: LessonEditor | None = None
        self._presented = self._covered = self._comes_back = False

    @property
    def has_focus(self) -> bool:
        return self._editor is not None and self._editor.isAncestorOf(self._window.focusWidget())

    @cached_property
    def setter(self) -> "TaskSetter":
        from chalkgrid.window.lessons.task_setter import TaskSetter

        return TaskSetter(self._tabs, self._lesson, self._saver, self._homework)

    def show(self) -> "LessonEditor":
        from chalkgrid.window.lessons.editor import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self._lesson, self.setter, lambda: self._presented)
            self._window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, self._editor)
        self._editor.setVisible(not self._covered)
        return self._editor

    def follow_stage(self, presented: bool, covered: bool) -> None:
        """While the stage has the window, the editor stays out of sight."""
        self._presented, self._covered = presented, covered
        if self._editor and covered:
            self._editor.hide()

    def step_aside(self, for_pupil: bool) -> None:
        """A teacher who tries the tasks finds the editor again afterwards."""
        if for_pupil and self._editor:
            self._comes_back = self._editor.isVisible()
            self._editor.hide()
        elif self._comes_back:
            self.show()

    def rebuild(self) -> None:
        if old := self._editor:
            self._editor = None
            if old.isVisible():
                self.show()
            old.hide()
            old.deleteLater()
