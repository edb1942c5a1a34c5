"""What the teacher draws over the stage."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme


class Ink(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.strokes = QPainterPath()
        self.setObjectName("stage_ink")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.take_pen(False)

    def take_pen(self, taken: bool) -> None:
        """With the pen in hand, the mouse and fingers draw; a stylus always does."""
        self.pen_in_hand = taken
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not taken)

    def draw_to(self, point: QPointF, begins: bool) -> None:
        if begins:
            self.strokes.moveTo(point + QPointF(0.1, 0))
        last, reach = self.strokes.currentPosition().toPoint(), em()
        self.strokes.lineTo(point)
        self.update(
            QRect(last, point.toPoint()).normalized().adjusted(-reach, -reach, reach, reach)
        )

    def wipe(self) -> None:
        if not self.strokes.isEmpty():
            self.strokes.clear()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.draw_to(event.position(), begins=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.draw_to(event.position(), begins=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.strokes.isEmpty():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for colour, ems in ((theme().panel, 0.55), (theme().rejected.ink, 0.33)):
                    pen = QPen(
                        colour, em() * ems, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
                    )
                    painter.strokePath(self.strokes, pen)
