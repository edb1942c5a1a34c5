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


class Entry(NamedTuple):
    text: str
    sign: Sign | None = None

    @property
    def ems(self) -> float:
        return text_width(self.text) + (_SIGN_EMS if self.sign else 0)


def legend_lines(entries: Sequence[Entry], ems: float) -> list[list[Entry]]:
    """The entries in lines of this width. One that is too long for a line breaks at a space."""
    lines: list[list[Entry]] = []
    for entry in (piece for each in entries for piece in _broken(each, ems)):
        if lines and _width([*lines[-1], entry]) <= ems:
            lines[-1].append(entry)
        else:
            lines.append([entry])
    return lines


def draw_legend(painter: QPainter, box: QRectF, entries: Sequence[Entry], pixels: float) -> None:
    """Centred lines, from the top of the box."""
    for number, line in enumerate(legend_lines(entries, box.width() / pixels)):
        left = box.center().x() - _width(line) * pixels / 2
        middle = box.top() + (number + 0.5) * LINE_EMS * pixels
        for entry in line:
            room = QRectF(left, middle - pixels, entry.ems * pixels + 1, 2 * pixels)
            if entry.sign:
                entry.sign(painter, QRectF(left, middle - pixels * 0.45, *[pixels * 0.9] * 2))
                room.setLeft(left + _SIGN_EMS * pixels)
            draw_text(painter, room, entry.text, theme().muted, pixels, align=0)
            left += (entry.ems + _GAP_EMS) * pixels


def _width(line: Sequence[Entry]) -> float:
    return sum(entry.ems for entry in line) + _GAP_EMS * (len(line) - 1)


def _broken(entry: Entry, ems: float) -> Iterator[Entry]:
    first, *words = entry.text.split(" ")
    piece = Entry(first, entry.sign)
    for word in words:
        longer = piece._replace(text=f"{piece.text} {word}")
        if longer.ems > ems:
            yield piece
            longer = Entry(word)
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


def _fill(painter: QPainter, corners: list[QPointF], colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(corners)
