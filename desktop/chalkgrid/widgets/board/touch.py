"""Fingers on a board: a tap clicks, a drag draws or pans, a pinch zooms, a long press explains."""

from time import perf_counter
from typing import Literal

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QMouseEvent, QTouchEvent
from PySide6.QtWidgets import QApplication

from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.board.surface import BoardSurface
from chalkgrid.widgets.style import em

_Type = QEvent.Type
_HOLD_MS = 550


class Touch(QObject):
    def __init__(self, board: BoardSurface) -> None:
        super().__init__(board)
        self.only_looks = False
        """A drag pans and never draws, as on the stage, which has no tools to choose between."""
        self.ignores_next_tap = False
        self._board = board
        self._doing: Literal["waiting", "drawing", "panning", "done"] = "done"
        self._points: list[QPointF] = []
        self._tapped = -1.0, QPointF()
        self._holding = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._holding.timeout.connect(self._explain)
        board.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def handle(self, event: QTouchEvent) -> None:
        event.accept()
        points = [point.position() for point in event.points()]
        if event.type() == _Type.TouchBegin:
            self._doing, self._points = "waiting", points[:1]
            self._holding.start()
        if event.type() in (_Type.TouchEnd, _Type.TouchCancel):
            self._finish(event.type() == _Type.TouchEnd)
        elif len(points) > 1:
            self._pinch(points[:2])
        elif len(self._points) > 1:
            self._points = points
        else:
            self._drag(points[0])

    def _drag(self, point: QPointF) -> None:
        board, last = self._board, self._points[0]
        if self._doing == "waiting":
            if QLineF(last, point).length() < em(board):
                return
            self._holding.stop()
            pointer, wants = Pointer(board.grid, *board.grid.locate(last)), board.board.input
            draws = (
                wants.grips(pointer) if self.only_looks else board.zoom == 1 or wants.draws(pointer)
            )
            self._doing = "drawing" if draws and not board.board.pick else "panning"
            if self._doing == "drawing":
                self._mouse(_Type.MouseButtonPress, last)
        if self._doing == "drawing":
            self._mouse(_Type.MouseMove, point)
        elif self._doing == "panning":
            board.pan_by(point - last)
        self._points = [point]

    def _pinch(self, points: list[QPointF]) -> None:
        if self._doing == "drawing":
            self._mouse(_Type.MouseButtonRelease, self._points[0])
        self._holding.stop()
        if len(self._points) == 2:
            before, after = QLineF(*self._points), QLineF(*points)
            self._board.zoom_by(after.length() / max(1.0, before.length()), before.center())
            self._board.pan_by(after.center() - before.center())
        self._doing, self._points = "panning", points

    def _finish(self, lifted: bool) -> None:
        doing, self._doing, point = self._doing, "done", self._points[0]
        ignored, self.ignores_next_tap = self.ignores_next_tap, False
        self._holding.stop()
        if doing == "drawing":
            self._mouse(_Type.MouseButtonRelease, point)
        elif doing == "waiting" and lifted and not ignored:
            (when, where), now = self._tapped, perf_counter()
            soon = now - when < QApplication.doubleClickInterval() / 1000
            again = soon and QLineF(where, point).length() < em(self._board)
            self._tapped = -1.0 if again else now, point
            self._board.setFocus()
            self._mouse(_Type.MouseButtonDblClick if again else _Type.MouseButtonPress, point)
            self._mouse(_Type.MouseButtonRelease, point)

    def _explain(self) -> None:
        """What a mouse would get by resting there."""
        self._doing, point, viewport = "done", self._points[0].toPoint(), self._board.viewport()
        self._mouse(_Type.MouseMove, self._points[0], Qt.MouseButton.NoButton)
        QApplication.sendEvent(
            viewport, QHelpEvent(_Type.ToolTip, point, viewport.mapToGlobal(point))
        )

    def _mouse(
        self, kind: QEvent.Type, point: QPointF, held: Qt.MouseButton = Qt.MouseButton.LeftButton
    ) -> None:
        viewport, none = self._board.viewport(), Qt.MouseButton.NoButton
        button, buttons = (
            none if kind == _Type.MouseMove else held,
            none if kind == _Type.MouseButtonRelease else held,
        )
        event = QMouseEvent(
            kind,
            point,
            viewport.mapToGlobal(point),
            button,
            buttons,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(viewport, event)
