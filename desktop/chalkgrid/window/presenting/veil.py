"""Blacks the stage out, or dims all but a spotlight."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

_SPOTLIGHT_SHARE = 0.15


class Veil(QWidget):
    touched = Signal()

    def __init__(self, parent: QWidget, pointer: Callable[[], QPointF]) -> None:
        super().__init__(parent)
        self.blank = self.spotlight = False
        self._pointer = pointer
        self._spot = QPointF()
        self._following = QTimer(self, interval=16)
        self._following.timeout.connect(self._follow)
        self.hide()

    def draw(self, blank: bool, spotlight: bool) -> None:
        self.blank, self.spotlight = blank, spotlight
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not blank)
        self.setVisible(blank or spotlight)
        self._following.start() if spotlight and not blank else self._following.stop()
        self.raise_()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = QPainterPath()
        shade.addRect(QRectF(self.rect()))
        if not self.blank:
            radius = self.height() * _SPOTLIGHT_SHARE
            shade.addEllipse(self._spot, radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shade, QColor(0, 0, 0, 255 if self.blank else 165))

    def _follow(self) -> None:
        if (spot := self.mapFromGlobal(self._pointer())) != self._spot:
            self._spot = spot
            self.update()
