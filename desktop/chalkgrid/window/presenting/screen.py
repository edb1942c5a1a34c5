"""The full-screen surface: the stage and, over it, the ink, the buttons and the veil."""

from collections.abc import Callable, Mapping
from itertools import product

from PySide6.QtCore import QEvent, QObject, QPointF, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent, QTabletEvent
from PySide6.QtWidgets import QMenu

from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.keys import trigger_from_russian_layout
from chalkgrid.window.presenting.controls import StageControls
from chalkgrid.window.presenting.ink import Ink
from chalkgrid.window.presenting.stage import Stage
from chalkgrid.window.presenting.veil import Veil
from chalkgrid.window.top_level import TopLevel

_Type = QEvent.Type


class Screen(TopLevel):
    closed = Signal()

    def __init__(self, pointer: Callable[[], QPointF], actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.stage: Stage | None = None
        self.panel_menu = QMenu(self)
        self.ink = Ink(self)
        self.controls = StageControls(self, actions, self.panel_menu)
        self.veil = Veil(self, pointer)
        self._mouse_at: QPointF | None = None
        self._stylus_draws = False
        self.setObjectName("stage")
        self.setWindowTitle("Chalkgrid")

    def set_stage(self, stage: Stage) -> None:
        self.stage = stage
        self.setCentralWidget(stage)
        stage.show()
        self.ink.wipe()
        for layer in (self.ink, self.controls, self.veil):
            layer.raise_()
        # The window sees every event before any of its widgets does.
        for source in (self.window().windowHandle(), stage.board.viewport()):
            source.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.TouchBegin and self.stage:
            # The touch that calls the buttons up neither presses one nor edits the board.
            self.stage.board.touch.ignores_next_tap = (
                self.controls.isHidden() and not self.stage.tab.quiz.active
            )
            QTimer.singleShot(0, self, self._wake)
        elif kind == _Type.MouseMove and isinstance(event, QMouseEvent):
            if event.globalPosition() != self._mouse_at and not event.buttons():
                self._wake()
            self._mouse_at = event.globalPosition()
        elif isinstance(event, QTabletEvent):
            return self._draw_with_stylus(event)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        for layer in (self.ink, self.veil):
            layer.resize(self.size())
        self._place_controls()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(trigger_from_russian_layout(event, self))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _wake(self) -> None:
        if self.controls.isHidden():
            self._place_controls()
        self.controls.wake()

    def _place_controls(self) -> None:
        """Within reach, and clear of the sentence and of anything to drag."""
        self.controls.adjustSize()
        bottom = self.stage.sentence.y() if self.stage else self.height()
        self.controls.move(
            self.width() - self.controls.width() - 18, bottom - self.controls.height() - 14
        )
        if self.stage and self._covers_a_grip(self.stage):
            self.controls.move(self.controls.x(), 14)

    def _covers_a_grip(self, stage: Stage) -> bool:
        box, grid = self.controls.geometry(), stage.board.grid
        spots = product(range(box.left(), box.right(), 30), range(box.top(), box.bottom(), 20))
        points = (stage.board.viewport().mapFrom(self, QPointF(*spot)) for spot in spots)
        grips = stage.tab.model.input.grips
        return stage.board.isVisible() and any(
            grips(Pointer(grid, *grid.locate(p))) for p in points
        )

    def _draw_with_stylus(self, event: QTabletEvent) -> bool:
        point, pressed = (
            self.mapFromGlobal(event.globalPosition()),
            event.type() == _Type.TabletPress,
        )
        if pressed:
            on_buttons = self.controls.isVisible() and self.controls.geometry().contains(
                point.toPoint()
            )
            self._stylus_draws = not (on_buttons or self.veil.blank)
        draws = self._stylus_draws
        if draws:
            self.ink.draw_to(point, pressed)
            event.accept()
        self._stylus_draws &= event.type() != _Type.TabletRelease
        return draws
