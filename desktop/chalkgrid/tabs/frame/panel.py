"""The panels beside the board, of which one shows at a time."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic
from weakref import ref

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QScrollArea, QStackedWidget, QWidget

from chalkgrid.solvers.shared.run import S
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.tab import AnyTab, Tab
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import Flow, column, scrolling
from chalkgrid.widgets.style import em

_MIN_EMS = 10


class Panel(QWidget, Generic[P, V, S]):
    """A widget that follows a tab while it is visible, and costs nothing while it is not."""

    fills_column = False
    """While it shows, the rest of the side column moves over to the board."""
    stage_ems = 19.0
    """The width that it needs beside the board on the stage, which is about 42 ems wide."""

    def __init__(self, tab: Tab[P, V, S]) -> None:
        super().__init__()
        self.tab = tab
        self._controls: list[QWidget] = []
        self._loaded_for: tuple[object, ...] = ()
        tab.shown.connect(self._refresh_if_visible)

    def refresh(self) -> None:
        """Show the tab's problem and moment, and the current cell. Called up to every frame."""
        self.update()

    def is_stale(self, *choices: object) -> bool:
        """Whether the problem, or one of these, is not what it was at the last call."""
        # Weakly, or a hidden panel would keep an old board in memory.
        before, self._loaded_for = self._loaded_for, (ref(self.tab.findings), *choices)
        return before != self._loaded_for

    def add_controls(self, controls: QWidget) -> QWidget:
        """Mark a row as being for the teacher, not for the class."""
        self._controls.append(controls)
        return controls

    def least_stage_ems(self) -> float:
        """`stage_ems`, for a panel whose need depends on the problem."""
        return self.stage_ems

    def take_stage(self) -> None:
        for controls in self._controls:
            controls.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()


AnyPanel = Panel[Any, Any, Any]


def scrolled(panel: AnyPanel) -> QScrollArea:
    frame = scrolling(panel)
    frame.setMinimumWidth(_MIN_EMS * em())
    frame.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return frame


class Panels(QFrame):
    """Each panel is built when it is first shown. The choice is the view's `panel`."""

    grown = Signal()
    followed = Signal(bool)
    """Whether the panel on show fills the column."""

    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self.built: dict[str, AnyPanel] = {}
        self._tab = tab
        self.makers: dict[str, Callable[[], AnyPanel]] = {}
        self._buttons: dict[str, Button] = {}
        self._frames: dict[str, QScrollArea] = {}
        self._group = QButtonGroup(self)
        strip = QWidget()
        self._row = Flow(parent=strip, gap_ems=0.1)
        self._stack = QStackedWidget()
        self.setProperty("card", True)
        column(strip, (self._stack, 1), parent=self, margin=6).setSpacing(4)

    def add(self, name: str, title: str, make: Callable[[], AnyPanel]) -> None:
        button = Button(title, lambda: self.choose(name), name=f"panel_{name}")
        button.setCheckable(True)
        button.setProperty("quiet", True)
        self.makers[name], self._buttons[name] = make, button
        self._group.addButton(button)
        self._row.addWidget(button)

    def offer(self, name: str, offered: bool) -> None:
        """Hide a panel that does not apply to the present problem, or bring it back."""
        if self._buttons[name].isHidden() == offered:
            self._buttons[name].setVisible(offered)

    def choose(self, name: str) -> None:
        self._tab.set_view(replace(self._tab.view, panel=name))

    @property
    def titles(self) -> dict[str, str]:
        """Of the panels on offer."""
        return {
            name: each.accessibleName()
            for name, each in self._buttons.items()
            if not each.isHidden()
        }

    @property
    def current(self) -> str:
        tab = self._tab
        return (
            tab.view.panel if tab.view.panel in self.titles else tab.topic.best_panel(tab.problem)
        )

    def follow_view(self) -> None:
        name = self.current
        if name not in self.built:
            self.built[name] = self.makers[name]()
            self._frames[name] = scrolled(self.built[name])
            self._stack.addWidget(self._frames[name])
            self.grown.emit()
        self._buttons[name].setChecked(True)
        self._stack.setCurrentWidget(self._frames[name])
        self.followed.emit(self.built[name].fills_column)
