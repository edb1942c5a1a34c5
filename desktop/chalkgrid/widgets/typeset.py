"""Just enough typesetting for school formulas. Lengths are in font sizes, from the maths axis."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from chalkgrid.widgets.style import symbol_family

_SERIFS = ["Cambria", "Georgia Pro", "Times New Roman", "DejaVu Serif"]
_MEASURING_PIXELS = 100
_SMALL = 0.7
_AXIS = 0.31
_HALF_LINE = 0.6
_VARIABLE = re.compile(r"([A-Za-z])")
_TOKEN = re.compile(
    r"(?P<upright>[0-9](?:[.,]?[0-9])*(?:·10⁻?[⁰¹²³⁴-⁹]+)?(?:\xa0(?:rad/s|рад/с|[^\s()/;,]+))?"
    r"|arctan|(?<=[^\W\d]|[₀-₉])\([^\s()]+\))"
    r"| ?/ ?| [-+−] |."
)
"""Numbers with their units, functions and the name of a part, as in U(V₁), are not variables."""
_BEFORE_RELATION = re.compile(r"(?= [=≈⇒] )")
_MIN_TALL = 1.3


class Letters(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    italic: bool
    bold: bool = False


class Polyline(NamedTuple):
    """A line or, with three points, a curve pulled towards the middle one."""

    points: tuple[tuple[float, float], ...]


class Box(NamedTuple):
    width: float
    above: float
    below: float
    marks: tuple[Letters | Polyline, ...] = ()
    is_shrunk: bool = False
    """Something in it had to be set smaller to fit the width."""

    def placed(self, x: float, y: float, scale: float = 1.0) -> tuple[Letters | Polyline, ...]:
        return tuple(
            Letters(x + m.x * scale, y + m.y * scale, m.text, m.size * scale, m.italic, m.bold)
            if isinstance(m, Letters)
            else Polyline(tuple((x + u * scale, y + v * scale) for u, v in m.points))
            for m in self.marks
        )


Term = Box | str


@lru_cache(maxsize=64)
def _font(pixels: int, italic: bool, bold: bool = False) -> QFont:
    font = QFont()
    font.setFamilies([*_SERIFS, symbol_family()])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(pixels)
    font.setItalic(italic)
    font.setBold(bold)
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


@lru_cache(maxsize=4000)
def _upright(text: str, bold: bool = False) -> Box:
    advance = QFontMetricsF(_font(_MEASURING_PIXELS, False, bold)).horizontalAdvance(text)
    marks = (Letters(0, 0, text, 1, False, bold),)
    return Box(advance / _MEASURING_PIXELS, _HALF_LINE, _HALF_LINE, marks)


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


def _root(inside: Box) -> Box:
    top, bottom, left = -inside.above - 0.05, inside.below - 0.1, 0.65
    corners = [
        (0.05, 0.1),
        (0.18, 0),
        (0.36, bottom),
        (left - 0.08, top),
        (left + inside.width, top),
    ]
    strokes = (Polyline(ends) for ends in pairwise(corners))
    marks = *inside.placed(left, 0), *strokes
    return Box(left + inside.width + 0.1, inside.above + 0.15, inside.below, marks)


def _bracketed(inside: Box) -> Box:
    if inside.above + inside.below < _MIN_TALL:
        return beside("(", inside, ")")
    width = inside.width + 0.8
    sides = (0.35, -0.1), (width - 0.35, width + 0.1)
    curves = (Polyline(((x, -inside.above), (bulge, 0), (x, inside.below))) for x, bulge in sides)
    return Box(width, inside.above, inside.below, (*inside.placed(0.4, 0), *curves))


class _Piece(NamedTuple):
    box: Box
    bare: Box | None = None
    """Without its brackets, which a fraction's bar or a root's makes needless."""


def _terms(tokens: Iterator[re.Match[str]]) -> list[Box]:
    """Up to the closing bracket: each term of a sum, with the sign before it."""
    terms: list[Box] = []
    sign, factors = "", list[list[_Piece]]([[]])
    is_rooted = False
    for token in tokens:
        text = token[0]
        if text == ")":
            break
        if text.strip() in ("+", "−", "-") and len(text) > 1:
            terms.append(beside(sign, _quotient(factors)))
            sign, factors = text, [[]]
        elif text.strip() == "/":
            factors.append([])
        elif text == "√":
            is_rooted = True
        else:
            bare = beside(*_terms(tokens)) if text == "(" else None
            box = _bracketed(bare) if bare else _upright(text) if token["upright"] else _text(text)
            factors[-1].append(_Piece(_root(bare or box)) if is_rooted else _Piece(box, bare))
            is_rooted = False
    return [*terms, beside(sign, _quotient(factors))]


def _quotient(factors: list[list[_Piece]]) -> Box:
    """What stands before a stroke goes over what stands after it."""
    if len(factors) == 1:
        return beside("", *(piece.box for piece in factors[0]))
    rows = (
        pieces[0].bare if len(pieces) == 1 and pieces[0].bare else _quotient([pieces])
        for pieces in factors
    )
    return reduce(fraction, rows)


@lru_cache(maxsize=1000)
def _side(text: str) -> tuple[Box, ...]:
    """The terms of one side of an equation. The first has the relation before it, if any."""
    relation = text[:3] if _BEFORE_RELATION.match(text) else ""
    first, *rest = _terms(_TOKEN.finditer(text[len(relation) :].rstrip("; ")))
    ending = text[len(text.rstrip("; ")) :]
    terms = [beside(relation, first), *rest]
    return *terms[:-1], beside(terms[-1], ending)


def formula(text: str, width: float, label: str = "", heading: str = "") -> Box:
    """Plain text such as `I = ℰ / (R + r) = 2 A`, with its fractions stacked and its roots drawn.

    A line breaks between equations, or else at a relation. Only a side that is too long for any
    line is broken between its terms.
    """
    parts = [_upright(f"{words} ", words is heading) for words in (heading, label) if words]
    for equation in re.split(r"(?<=; )", text):
        sides = [_side(side) for side in _BEFORE_RELATION.split(equation)]
        whole = beside(*(term for side in sides for term in side))
        if "; " in text and whole.width <= width - 1:
            parts.append(whole)
            continue
        for terms in sides:
            parts += [beside(*terms)] if beside(*terms).width <= width - 1 else terms
    return wrapped(parts, width)


def prose(text: str, width: float, heading: str = "") -> Box:
    words = [_upright(f"{word} ", bold=True) for word in heading.split(" ") if word]
    words += [_upright(f"{word} ") for word in text.split(" ")]
    return wrapped(words, width, indent=0, gap=0)


def wrapped(parts: Sequence[Term], width: float, indent: float = 1, gap: float = 0.2) -> Box:
    """An equation broken between its parts into lines; a part too wide for any is shrunk."""
    lines: list[list[Box]] = [[]]
    used, is_shrunk = 0.0, False
    for part in map(beside, parts):
        if lines[-1] and used + part.width > width:
            lines.append([Box(indent, 0, 0)])
            used = indent
        scale = min(1.0, max(width - used, 1) / (part.width or 1))
        shrunk = part.placed(0, 0, scale)
        lines[-1].append(Box(part.width * scale, part.above * scale, part.below * scale, shrunk))
        used, is_shrunk = used + part.width * scale, is_shrunk or scale < 1
    return one_under_another([beside(*line) for line in lines], gap)._replace(is_shrunk=is_shrunk)


def one_under_another(boxes: Sequence[Box], gap: float = 0) -> Box:
    marks: list[Letters | Polyline] = []
    y = 0.0
    for box in boxes:
        marks += box.placed(0, y + box.above)
        y += box.above + box.below + gap
    return Box(max(b.width for b in boxes), 0, y, tuple(marks), any(b.is_shrunk for b in boxes))


def draw_box(painter: QPainter, box: Box, corner: QPointF, pixels: float, colour: QColor) -> None:
    painter.save()
    painter.translate(corner.x(), corner.y() + box.above * pixels)
    painter.setPen(QPen(colour, max(1.0, pixels / 15), c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for mark in box.marks:
        if isinstance(mark, Letters):
            painter.setFont(_font(max(1, int(mark.size * pixels)), mark.italic, mark.bold))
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
