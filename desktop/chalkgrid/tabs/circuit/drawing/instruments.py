"""The large meters and the sliders under the board."""

from cmath import rect
from functools import lru_cache, partial
from math import floor, radians
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.circuit.kinds import Trait, has
from chalkgrid.solvers.circuit.lab import meter_reading, quantity_of
from chalkgrid.solvers.circuit.parts import RANGES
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
from chalkgrid.widgets.plot import division
from chalkgrid.widgets.text import draw_text

_SWING_DEGREES = 100
_PAST_THE_END = 0.04
"""How far the needle goes before it meets its stop."""
_MAX_NUMBERS, _TICKS_TO_A_NUMBER = 6, 5


def paint_instruments(canvas: Canvas, circuit: Circuit, view: CircuitView, scene: Scene) -> None:
    strip, names = strip_of(circuit, view, canvas.grid.room_below), WrittenNames(circuit)
    for cell, place in strip.meters.items():
        box, solution = _card(canvas, place), None if scene.is_surge else scene.solution
        text = UNKNOWN if canvas.masked else "—"
        if solution and not canvas.masked:
            text = meter_label(scene, view, cell)
        if view.dials:
            line = 0.2 * box.height()
            _paint_dial(canvas, box.adjusted(0, 0, 0, -line), circuit, scene, cell)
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


def _full_scale(circuit: Circuit, scene: Scene, meter: Cell) -> float:
    """The meter's own range, or else the least round one that holds what it may show."""
    part = circuit.parts[meter]
    largest = abs(meter_reading(scene.solution, meter) or 0) if scene.solution else 0
    if circuit.analysis() == "transient":
        largest = max(
            largest, scene.peak_amps if has(part, Trait.READS_CURRENT) else scene.peak_volts
        )
    return part.max_amps or part.max_volts or division(largest, 1)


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
def _face(scale: float, radius: float) -> _Face:
    face, tick = _Face([], [], []), division(scale, _MAX_NUMBERS) / _TICKS_TO_A_NUMBER
    for count in range(floor(scale / tick + 1e-6) + 1):
        at = partial(_on_dial, count * tick / scale)
        if count % _TICKS_TO_A_NUMBER:
            face.fine.append(QLineF(at(0.9 * radius), at(0.98 * radius)))
        else:
            face.bold.append(QLineF(at(0.9 * radius), at(1.04 * radius)))
            face.numbers.append((at(1.17 * radius), count * tick))
    return face


def _paint_dial(canvas: Canvas, box: QRectF, circuit: Circuit, scene: Scene, meter: Cell) -> None:
    painter, theme = canvas.painter, canvas.theme
    radius, scale = min(0.68 * box.height(), 0.46 * box.width()), _full_scale(circuit, scene, meter)
    unit, factor = common_unit(scale, RANGES[quantity_of(circuit, meter)].unit)

    def write(middle: QPointF, text: str, size: float, bold: bool = False) -> None:
        room = QRectF(0, 0, 2.4 * size * radius, size * radius)
        room.moveCenter(middle)
        draw_text(painter, room, text, theme.text, size * radius, bold)

    painter.save()
    painter.translate(box.center().x(), box.top() + 1.33 * radius)
    face, rim = _face(scale, radius), 0.9 * radius
    painter.setPen(QPen(theme.text, max(1, radius / 110)))
    painter.drawLines(face.fine)
    painter.setPen(QPen(theme.text, max(1, radius / 60)))
    painter.drawLines(face.bold)
    start = 90 - _SWING_DEGREES // 2
    painter.drawArc(QRectF(-rim, -rim, 2 * rim, 2 * rim), 16 * start, 16 * _SWING_DEGREES)
    if not canvas.masked:
        for middle, number in face.numbers:
            write(middle, plain(number * factor), 0.18)
        write(QPointF(-0.62, -0.12) * radius, unit, 0.26, bold=True)
        value = meter_reading(scene.solution, meter) if scene.solution else None
        share = min(max((value or 0) / scale, -_PAST_THE_END), 1 + _PAST_THE_END)
        painter.setPen(round_pen(theme.rejected.ink, max(1.5, radius / 36)))
        painter.drawLine(QPointF(), _on_dial(share, radius))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.text)
    painter.drawEllipse(QPointF(), radius / 16, radius / 16)
    painter.restore()


def _paint_slider(canvas: Canvas, box: QRectF, circuit: Circuit, slider: Slider) -> None:
    painter, theme, height = canvas.painter, canvas.theme, box.height()
    (left, right), y = track_in(box), box.center().y()
    label = QRectF(box.left() + 0.25 * height, box.top(), left - box.left() - 0.7 * height, height)
    draw_text(painter, label, slider_label(circuit, slider), theme.text, 0.46 * height, align=0)
    knob = QPointF(left + (right - left) * slider.share(circuit), y)
    for end, colour in ((right, theme.line), (knob.x(), theme.accent)):
        painter.setPen(round_pen(colour, 0.14 * height))
        painter.drawLine(QLineF(left, y, end, y))
    painter.setPen(QPen(theme.accent, 0.07 * height))
    painter.setBrush(theme.panel)
    painter.drawEllipse(knob, 0.27 * height, 0.27 * height)
