"""Just enough typesetting for school formulas. Lengths are in font sizes, from the maths axis."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

_SERIFS = ["Cambria", "Georgia Pro", "Times New Roman", "DejaVu Serif"]
_MEASURING_PIXELS = 100
_SMALL = 0.7
_AXIS = 0.31
_HALF_LINE = 0.6
_VARIABLE = re.compile(r"([A-Za-z])")


class Letters(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    italic: bool


class Polyline(NamedTuple):
    """A line or, with three points, a curve pulled towards the middle one."""

    points: tuple[tuple[float, float], ...]


class Box(NamedTuple):
    width: float
    above: float
    below: float
    marks: tuple[Letters | Polyline, ...] = ()

    def placed(self, x: float, y: float, scale: float = 1.0) -> tuple[Letters | Polyline, ...]:
        return tuple(
            Letters(x + m.x * scale, y + m.y * scale, m.text, m.size * scale, m.italic)
            if isinstance(m, Letters)
            else Polyline(tuple((x + u * scale, y + v * scale) for u, v in m.points))
            for m in self.marks
        )


Term = Box | str


@lru_cache(maxsize=64)
def _font(pixels: int, italic: bool) -> QFont:
    font = QFont()
    font.setFamilies(_SERIFS)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(pixels)
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=4000)
def _text(text: str) -> Box:
    """Letters are variables, and so italic."""
    marks, x = [], 0.0
    for index, run in enumerate(_VARIABLE.split(text)):
        if run:
            italic = index % 2 == 1
            marks.append(Letters(x, 0, run, 1, italic))
            metrics = QFontMetricsF(_font(_MEASURING_PIXELS, italic))
            x += metrics.horizontalAdvance(run) / _MEASURING_PIXELS + 0.04 * italic
    return Box(x, _HALF_LINE, _HALF_LINE, tuple(marks))


def beside(*parts: Term) -> Box:
    boxes = [_text(part) if isinstance(part, str) else part for part in parts]
    marks: list[Letters | Polyline] = []
    x = 0.0
    for box in boxes:
        marks += box.placed(x, 0)
        x += box.width
    return Box(x, max(b.above for b in boxes), max(b.below for b in boxes), tuple(marks))


def _stacked(top: Term, bottom: Term, gap: float, margin: float) -> Box:
    over, under = beside(top), beside(bottom)
    width = max(over.width, under.width) + 2 * margin
    marks = over.placed((width - over.width) / 2, -over.below - gap)
    marks += under.placed((width - under.width) / 2, under.above + gap)
    return Box(width, over.above + over.below + gap, under.above + under.below + gap, marks)


def fraction(top: Term, bottom: Term) -> Box:
    box = _stacked(top, bottom, 0.08, 0.2)
    return box._replace(marks=(*box.marks, Polyline(((0.08, 0), (box.width - 0.08, 0)))))


def bracketed_pair(top: Term, bottom: Term) -> Box:
    """A binomial coefficient as English books print it."""
    box = _stacked(top, bottom, 0, 0.5)
    sides = (0.42, -0.12), (box.width - 0.42, box.width + 0.12)
    brackets = (Polyline(((x, -box.above), (bulge, 0), (x, box.below))) for x, bulge in sides)
    return box._replace(marks=(*box.marks, *brackets))


def scripted(base: Term, above: Term = "", below: Term = "") -> Box:
    main, high, low = beside(base), beside(above), beside(below)
    marks = main.marks + high.placed(main.width + 0.05, -0.45, _SMALL)
    marks += low.placed(main.width, 0.42, _SMALL)
    return Box(main.width + 0.1 + max(high.width, low.width) * _SMALL, 0.9, 0.85, marks)


def total(first: str, last: str = "") -> Box:
    """A summation sign with its limits."""
    sign, low, high = _text("Σ"), _text(first), _text(last)
    width = max(sign.width * 1.9, low.width * _SMALL, high.width * _SMALL) + 0.25
    marks = sign.placed((width - sign.width * 1.9) / 2, 0.08, 1.9)
    marks += low.placed((width - low.width * _SMALL) / 2, 1.15, _SMALL)
    marks += high.placed((width - high.width * _SMALL) / 2, -1.2, _SMALL)
    return Box(width, 1.6 if last else 0.9, 1.55, marks)


def wrapped(parts: Sequence[Term], width: float) -> Box:
    """An equation broken between its parts into lines; a part too wide for any is shrunk."""
    lines: list[list[Box]] = [[]]
    indent, used = 1.0, 0.0
    for part in map(beside, parts):
        if lines[-1] and used + part.width > width:
            lines.append([Box(indent, 0, 0)])
            used = indent
        scale = min(1.0, max(width - used, 1) / (part.width or 1))
        shrunk = part.placed(0, 0, scale)
        lines[-1].append(Box(part.width * scale, part.above * scale, part.below * scale, shrunk))
        used += part.width * scale
    marks: list[Letters | Polyline] = []
    y, boxes = 0.0, [beside(*line) for line in lines]
    for box in boxes:
        marks += box.placed(0, y + box.above)
        y += box.above + box.below + 0.2
    return Box(max(box.width for box in boxes), 0, y, tuple(marks))


def draw_box(painter: QPainter, box: Box, corner: QPointF, pixels: float, colour: QColor) -> None:
    painter.save()
    painter.translate(corner.x(), corner.y() + box.above * pixels)
    painter.setPen(QPen(colour, max(1.0, pixels / 15), c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for mark in box.marks:
        if isinstance(mark, Letters):
            painter.setFont(_font(max(1, int(mark.size * pixels)), mark.italic))
            painter.drawText(QPointF(mark.x, mark.y + _AXIS * mark.size) * pixels, mark.text)
        else:
            first, *rest = (QPointF(x, y) * pixels for x, y in mark.points)
            curve = QPainterPath(first)
            curve.quadTo(rest[0], rest[-1])
            painter.drawPath(curve)
    painter.restore()


def draw_centred(painter: QPainter, box: Box, room: QRectF, pixels: float, colour: QColor) -> None:
    height = box.above + box.below
    pixels = max(1, int(min(pixels, room.width() / box.width, room.height() / height)))
    half = QPointF(box.width, height) * (pixels / 2)
    draw_box(painter, box, room.center() - half, pixels, colour)
