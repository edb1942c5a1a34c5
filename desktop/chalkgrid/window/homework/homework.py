"""The window's way in to tasks and marks. Each loads on first use."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtWidgets import QStackedWidget, QWidget

from chalkgrid.questions.homework.files import HandedIn, TaskSet
from chalkgrid.window.tab_area import TabArea

if TYPE_CHECKING:
    from chalkgrid.window.homework.marker import Marker


class PupilScreen(Protocol):
    """What takes the whole window for a pupil: a set of tasks, or the course."""

    @property
    def ended(self) -> SignalInstance: ...
    @property
    def help_page(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def screen(self) -> QWidget: ...
    @property
    def take_file(self) -> Callable[[Path], None] | None: ...
    def retranslate(self) -> None: ...
    def rebuild(self) -> None: ...
    def keep(self) -> None: ...
    def leave(self) -> bool: ...
    def shut_down(self) -> None: ...


class Homework(QObject):
    changed = Signal()
    """A pupil's tasks have taken the window, or have left it."""
    beginning = Signal()

    def __init__(self, stack: QStackedWidget, tabs: TabArea) -> None:
        super().__init__(tabs)
        self.solving: PupilScreen | None = None
        self._stack, self._tabs = stack, tabs

    @cached_property
    def marker(self) -> "Marker":
        from chalkgrid.window.homework.marks_panel import marker_for

        return marker_for(self._tabs)

    def open(self, opened: TaskSet | HandedIn, path: Path, is_trial: bool = False) -> None:
        from chalkgrid.window.homework.solving import Solving

        self.hand_over(lambda stack: Solving(stack, opened, path, is_trial))

    def leave(self) -> bool:
        """False if a pupil would rather stay."""
        return self.solving is None or self.solving.leave()

    def hand_over(self, make: Callable[[QStackedWidget], PupilScreen]) -> None:
        """Gives the whole window to the screen that `make` puts on the stack."""
        self.beginning.emit()
        self._tabs.tab.player.pause()
        self.solving = make(self._stack)
        self.solving.ended.connect(self._ended)
        self.changed.emit()

    def _ended(self) -> None:
        self.solving = None
        self._stack.setCurrentIndex(0)
        self._tabs.page.board.setFocus()
        self.changed.emit()
