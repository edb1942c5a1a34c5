"""The buttons' icons, as outlines on a 10 x 10 square."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from chalkgrid.widgets.controls import Glyph


def _glyph(*shapes: str, filled: bool = True) -> Glyph:
    """Each shape is a run of x,y points."""

    def paint(painter: QPainter, square: QRectF, colour: QColor) -> None:
        painter.save()
        painter.translate(square.topLeft())
        painter.scale(square.width() / 10, square.height() / 10)
        pen = QPen(colour, 0.9 if filled else 1.5)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.setBrush(colour)
        for shape in shapes:
            pairs = (point.split(",") for point in shape.split())
            points = [QPointF(float(x), float(y)) for x, y in pairs]
            painter.drawPolygon(points) if filled else painter.drawPolyline(points)
        painter.restore()

    return paint


PLAY = _glyph("2,.7 9.2,5 2,9.3")
PAUSE = _glyph("2,1 3.6,1 3.6,9 2,9", "6.4,1 8,1 8,9 6.4,9")
TO_START = _glyph("1,1.5 1.6,1.5 1.6,8.5 1,8.5", "8.6,1.5 3.4,5 8.6,8.5")
TO_END = _glyph("9,1.5 8.4,1.5 8.4,8.5 9,8.5", "1.4,1.5 6.6,5 1.4,8.5")
BACK = _glyph("6.8,1.4 3,5 6.8,8.6", filled=False)
FORWARD = _glyph("3.2,1.4 7,5 3.2,8.6", filled=False)
MILESTONE = _glyph("1.2,1.4 4.8,5 1.2,8.6", "5.4,1.4 9,5 5.4,8.6", filled=False)
UP = _glyph("1.4,6.8 5,3 8.6,6.8", filled=False)
DOWN = _glyph("1.4,3.2 5,7 8.6,3.2", filled=False)
CLOSE = _glyph("2,2 8,8", "8,2 2,8", filled=False)
COPY = _glyph("3.8,3.8 9,3.8 9,9.4 3.8,9.4 3.8,3.8", "1,6.4 1,1 6.2,1", filled=False)

MORE = _glyph(*(f"{x},4.6 {x + 0.8},4.6 {x + 0.8},5.4 {x},5.4" for x in (0.6, 4.6, 8.6)))
PEN = _glyph("1,9 1.8,6.2 7,1 9,3 3.8,8.2 1,9", filled=False)
PANEL = _glyph(".5,1.5 9.5,1.5 9.5,8.5 .5,8.5 .5,1.5", "6,1.5 6,8.5", filled=False)

POINTER = _glyph("2.5,.7 2.5,8 4.4,6.4 5.7,9.3 6.8,8.8 5.6,6 8,5.8")
BLOCK = _glyph(
    ".8,.8 9.2,.8 9.2,9.2 .8,9.2 .8,.8", "3.4,3.4 6.6,6.6", "6.6,3.4 3.4,6.6", filled=False
)
WALL = _glyph("6.5,.8 6.5,6.5 .8,6.5", filled=False)
ROUTE = _glyph(".8,1.5 4,1.5 4,7 9,7", "7,4.8 9.2,7 7,9.2", filled=False)
TICK = _glyph("1,5.4 3.8,8.2 9,1.8", filled=False)
NUMBER = _glyph("2,1.2 8,1.2 4.2,9", filled=False)

UNDO = _glyph(
    "3.6,1 1,3.4 3.6,5.8", "1.2,3.4 6.6,3.4 8.6,4.8 8.6,7.4 6.6,8.8 3.6,8.8", filled=False
)
SHEET = _glyph(".8,1.2 9.2,1.2 9.2,8.8 .8,8.8 .8,1.2", ".8,4 9.2,4", "4,1.2 4,8.8", filled=False)
