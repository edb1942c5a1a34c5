"""The window's way in to tasks and marks. Each part loads on first use, for a quick launch."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from chalkgrid.questions.homework.files import HandedIn, TaskSet
from chalkgrid.window.tab_area import TabArea

if TYPE_CHECKING:
    from chalkgrid.window.homework.marker import Marker
    from chalkgrid.window.homework.solving import Solving


class Homework(QObject):
    changed = Signal()
    """A pupil's tasks have taken the window, or have left it."""
    beginning = Signal()

    def __init__(self, stack: QStackedWidget, tabs: TabArea) -> None:
        super().__init__(tabs)
        self.solving: Solving | None = None
        self._stack, self._tabs = stack, tabs

    @cached_property
    def marker(self) -> "Marker":
        from chalkgrid.window.homework.marks_panel import marker_for

        return marker_for(self._tabs)

    def open(self, opened: TaskSet | HandedIn, path: Path, is_trial: bool = False) -> None:
        from chalkgrid.window.homework.solving import Solving

        self.beginning.emit()
        self._tabs.tab.player.pause()
        self.solving = Solving(self._stack, opened, path, is_trial)
        self.solving.ended.connect(self._ended)
        self.changed.emit()

    def leave(self) -> bool:
        """False if a pupil would rather stay."""
        return self.solving is None or self.solving.leave()

    def _ended(self) -> None:
        self.solving = None
        self._stack.setCurrentIndex(0)
        self._tabs.page.board.setFocus()
        self.changed.emit()
