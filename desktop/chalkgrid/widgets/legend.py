"""A key to signs and colours, which takes more lines rather than smaller type."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, theme

LINE_EMS = 1.3
_SIGN_EMS, _GAP_EMS = 1.2, 0.9

Sign = Callable[[QPainter, QRectF], None]


class LegendEntry(NamedTuple):
    text: str
    sign: Sign | None = None

    @property
    def ems(self) -> float:
        return text_width(self.text) + (_SIGN_EMS if self.sign else 0)


def legend_lines(entries: Sequence[LegendEntry], ems: float) -> list[list[LegendEntry]]:
    """The entries in lines of this width. One that is too long for a line breaks at a space."""
    lines: list[list[LegendEntry]] = []
    for entry in (piece for each in entries for piece in _broken(each, ems)):
        if lines and _width([*lines[-1], entry]) <= ems:
            lines[-1].append(entry)
        else:
            lines.append([entry])
    return lines


def draw_legend(
    painter: QPainter, box: QRectF, entries: Sequence[LegendEntry], pixels: float
) -> None:
    """Centred lines, from the top of the box."""
    for number, line in enumerate(legend_lines(entries, box.width() / pixels)):
        left = box.center().x() - _width(line) * pixels / 2
        middle = box.top() + (number + 0.5) * LINE_EMS * pixels
        for entry in line:
            room = QRectF(left, middle - pixels, entry.ems * pixels + 1, 2 * pixels)
            if entry.sign:
                entry.sign(painter, QRectF(left, middle - pixels * 0.45, *[pixels * 0.9] * 2))
                room.setLeft(left + _SIGN_EMS * pixels)
            draw_text(painter, room, entry.text, theme().text, pixels, align=0)
            left += (entry.ems + _GAP_EMS) * pixels


def _width(line: Sequence[LegendEntry]) -> float:
    return sum(entry.ems for entry in line) + _GAP_EMS * (len(line) - 1)


def _broken(entry: LegendEntry, ems: float) -> Iterator[LegendEntry]:
    first, *words = entry.text.split(" ")
    piece = LegendEntry(first, entry.sign)
    for word in words:
        longer = piece._replace(text=f"{piece.text} {word}")
        if longer.ems > ems:
            yield piece
            longer = LegendEntry(word)
        piece = longer
    yield piece


def swatch(role: Role) -> Sign:
    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setPen(QPen(role.ink, 1.5))
        painter.setBrush(role.fill)
        painter.drawRoundedRect(box, box.width() / 5, box.width() / 5)

    return paint


# These are drawn, not typed, because a school computer may have no font with them.


def star(painter: QPainter, box: QRectF) -> None:
    turns = ((corner * math.pi / 5, 0.26 if corner % 2 else 0.6) for corner in range(10))
    points = [QPointF(math.sin(turn), -math.cos(turn)) * reach for turn, reach in turns]
    _fill(painter, [box.center() + point * box.width() for point in points], theme().answer.ink)


def cross(painter: QPainter, box: QRectF) -> None:
    inset = box.width() * 0.2
    box = box.adjusted(inset, inset, -inset, -inset)
    painter.setPen(QPen(theme().rejected.ink, max(1.5, inset * 0.8), c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(box.topLeft(), box.bottomRight())
    painter.drawLine(box.topRight(), box.bottomLeft())


def pennant(painter: QPainter, box: QRectF) -> None:
    """A start."""
    shape = (0.05, 0), (1, 0.3), (0.2, 0.6), (0.2, 1), (0.05, 1)
    corners = [box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in shape]
    _fill(painter, corners, theme().done.ink)


def chequer(painter: QPainter, box: QRectF) -> None:
    """A finish."""
    width, height = box.width() / 3, box.height() / 3
    painter.fillRect(box, theme().panel)
    for square in range(0, 9, 2):
        left, top = box.left() + square % 3 * width, box.top() + square // 3 * height
        painter.fillRect(QRectF(left, top, width, height), theme().text)


def _fill(painter: QPainter, corners: list[QPointF], colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(corners)
