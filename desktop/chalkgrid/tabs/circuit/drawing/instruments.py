"""The large meters and the sliders under the board."""

from cmath import rect
from functools import lru_cache, partial
from math import floor, radians
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.circuit.kinds import Trait, has
from chalkgrid.solvers.circuit.lab import DIVISIONS_TO_A_NUMBER, Dial, dial_of, meter_reading
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sliders import Slider
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.labels import meter_label
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.symbols import round_pen
from chalkgrid.tabs.circuit.strip import strip_of, track_in
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.fields import UNKNOWN
from chalkgrid.tabs.circuit.words.lab import slider_label
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import common_unit, plain
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text

_SWING_DEGREES = 100
_PAST_THE_END = 0.04
"""How far the needle goes before it meets its stop."""


def paint_instruments(canvas: Canvas, circuit: Circuit, view: CircuitView, scene: Scene) -> None:
    strip, names = strip_of(circuit, view, canvas.grid.room_below), WrittenNames(circuit)
    for cell, place in strip.meters.items():
        box, solution = _card(canvas, place), None if scene.is_surge else scene.solution
        value = meter_reading(scene.solution, cell) if scene.solution else None
        dial = dial_of(circuit, cell, max(abs(value or 0), _peak(circuit, scene, cell)))
        if view.needles:
            paint_needle_meter(canvas, box, names[cell], dial, value or 0)
            continue
        text = UNKNOWN if canvas.masked else "—"
        if solution and not canvas.masked:
            text = meter_label(scene, view, cell)
        if view.dials:
            line = 0.2 * box.height()
            radius = min(0.68 * (box.height() - line), 0.46 * box.width())
            pivot = QPointF(box.center().x(), box.top() + 1.33 * radius)
            _paint_dial(canvas, pivot, radius, dial, value or 0)
            box = QRectF(box.left(), box.bottom() - 1.2 * line, box.width(), 1.2 * line)
        is_over = solution is not None and cell in solution.overloaded
        ink = (canvas.theme.rejected if is_over else canvas.theme.answer).ink
        size, edge, split = (0.72 if view.dials else 0.52) * box.height(), 0.05, 0.22
        name, digits = (
            QRectF(box.left() + a * box.width(), box.top(), (b - a) * box.width(), box.height())
            for a, b in ((edge, split), (split, 1 - edge))
        )
        draw_text(canvas.painter, name, names[cell], canvas.theme.text, 0.7 * size, align=0)
        draw_text(canvas.painter, digits, text, ink, size, bold=True, align=1)
    for slider, place in strip.sliders.items():
        _paint_slider(canvas, _card(canvas, place), circuit, slider)


def paint_needle_meter(canvas: Canvas, box: QRectF, name: str, dial: Dial, value: float) -> None:
    """Only the top of a large dial, as in the window of a school meter."""
    radius = min(1.42 * box.height(), 0.48 * box.width())
    canvas.painter.save()
    canvas.painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    pivot = QPointF(box.center().x(), box.top() + 1.22 * radius)
    _paint_dial(canvas, pivot, radius, dial, value, is_large=True)
    canvas.painter.restore()
    size = 0.13 * radius
    corner = QRectF(box.left() + 0.4 * size, box.top(), 2.5 * size, 1.6 * size)
    draw_text(canvas.painter, corner, name, canvas.theme.text, size, align=0)
    corner.moveRight(box.right() - 0.4 * size)
    unit = common_unit(dial.full, dial.unit)[0]
    draw_text(canvas.painter, corner, unit, canvas.theme.text, 1.2 * size, bold=True, align=1)


def _peak(circuit: Circuit, scene: Scene, meter: Cell) -> float:
    """In time, a scale holds all that its meter may come to show."""
    if circuit.analysis() != "transient":
        return 0
    return scene.peak_amps if has(circuit.parts[meter], Trait.READS_CURRENT) else scene.peak_volts


def _card(canvas: Canvas, place: QRectF) -> QRectF:
    point = canvas.grid.point
    box = QRectF(point(place.top(), place.left()), point(place.bottom(), place.right()))
    corner = 0.014 * canvas.grid.bounds.width()
    canvas.painter.setPen(QPen(canvas.theme.line, 1))
    canvas.painter.setBrush(canvas.theme.panel if canvas.theme.dark else canvas.theme.cell)
    canvas.painter.drawRoundedRect(box, corner, corner)
    return box


class _Face(NamedTuple):
    """A dial's scale, round the needle's pivot."""

    fine: list[QLineF]
    bold: list[QLineF]
    numbers: list[tuple[QPointF, float]]


def _on_dial(share: float, reach: float) -> QPointF:
    way = rect(reach, radians(90 + _SWING_DEGREES * (0.5 - share)))
    return QPointF(way.real, -way.imag)


@lru_cache(maxsize=32)
def _face(dial: Dial, radius: float, numbers_at: float) -> _Face:
    face = _Face([], [], [])
    for count in range(floor(dial.full / dial.division + 1e-6) + 1):
        at = partial(_on_dial, count * dial.division / dial.full)
        if count % DIVISIONS_TO_A_NUMBER:
            face.fine.append(QLineF(at(0.9 * radius), at(0.98 * radius)))
        else:
            face.bold.append(QLineF(at(0.9 * radius), at(1.03 * radius)))
            face.numbers.append((at(numbers_at * radius), count * dial.division))
    return face


def _paint_dial(
    canvas: Canvas, pivot: QPointF, radius: float, dial: Dial, value: float, is_large: bool = False
) -> None:
    painter, theme = canvas.painter, canvas.theme
    unit, factor = common_unit(dial.full, dial.unit)
    # A large dial is read between its marks, so its lines and its needle are no thicker.
    stroke = radius / (130 if is_large else 110)

    def write(middle: QPointF, text: str, size: float, bold: bool = False) -> None:
        room = QRectF(0, 0, 2.4 * size * radius, size * radius)
        room.moveCenter(middle)
        draw_text(painter, room, text, theme.text, size * radius, bold)

    painter.save()
    painter.translate(pivot)
    face, rim = _face(dial, radius, 1.13 if is_large else 1.17), 0.9 * radius
    painter.setPen(QPen(theme.text, max(1, stroke)))
    painter.drawLines(face.fine)
    painter.setPen(QPen(theme.text, max(1, 1.6 * stroke)))
    painter.drawLines(face.bold)
    start = 90 - _SWING_DEGREES // 2
    painter.drawArc(QRectF(-rim, -rim, 2 * rim, 2 * rim), 16 * start, 16 * _SWING_DEGREES)
    if not canvas.masked:
        for middle, number in face.numbers:
            write(middle, plain(number * factor), 0.14 if is_large else 0.18)
        if not is_large:
            write(QPointF(-0.62, -0.12) * radius, unit, 0.26, bold=True)
        share = min(max(value / dial.full, -_PAST_THE_END), 1 + _PAST_THE_END)
        painter.setPen(round_pen(theme.rejected.ink, max(1.5, stroke * (1.6 if is_large else 3))))
        painter.drawLine(QPointF(), _on_dial(share, radius))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.text)
    painter.drawEllipse(QPointF(), radius / 16, radius / 16)
    painter.restore()


def _paint_slider(canvas: Canvas, box: QRectF, circuit: Circuit, slider: Slider) -> None:
    painter, theme, height = canvas.painter, canvas.theme, box.height()
    (left, right), y = track_in(box), box.center().y()
    label = QRectF(box.left() + 0.25 * height, box.top(), left - box.left() - 0.7 * height, height)
    draw_text(painter, label, slider_label(circuit, slider), theme.text, 0.58 * height, align=0)
    knob = QPointF(left + (right - left) * slider.share(circuit), y)
    for end, colour in ((right, theme.line), (knob.x(), theme.accent)):
        painter.setPen(round_pen(colour, 0.14 * height))
        painter.drawLine(QLineF(left, y, end, y))
    painter.setPen(QPen(theme.accent, 0.07 * height))
    painter.setBrush(theme.panel)
    painter.drawEllipse(knob, 0.27 * height, 0.27 * height)
