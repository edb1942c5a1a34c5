"""The large meters and the sliders under the board."""

from cmath import rect
from functools import lru_cache, partial
from math import ceil, floor, radians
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
from chalkgrid.widgets.text import draw_text, text_width

_SWING_DEGREES = 100
_PAST_THE_END = 0.04
"""How far the needle goes before it meets its stop."""


class Instruments:
    """Their faces stay the same while their `dials` do, so those can be kept between frames."""

    def __init__(self, canvas: Canvas, circuit: Circuit, view: CircuitView, scene: Scene) -> None:
        self._circuit, self._view, self._scene = circuit, view, scene
        self._strip = strip_of(circuit, view, canvas.grid.room_below)
        self._values = {
            cell: (meter_reading(scene.solution, cell) if scene.solution else None) or 0
            for cell in self._strip.meters
        }
        self.dials = {
            cell: dial_of(circuit, cell, max(abs(value), _peak(circuit, scene, cell)))
            for cell, value in self._values.items()
            if view.dials or view.needles
        }

    def paint_faces(self, canvas: Canvas) -> None:
        names = WrittenNames(self._circuit)
        for cell, place in self._strip.meters.items():
            _paint_card(canvas, box := _box(canvas, place))
            if self._view.needles:
                _paint_large_face(canvas, box, names[cell], self.dials[cell])
                continue
            if self._view.dials:
                _paint_face(canvas, _small_dial(canvas, box), self.dials[cell])
            line, pixels = self._line_of_digits(canvas, box)
            draw_text(
                canvas.painter,
                line,
                names[cell],
                canvas.theme.text,
                _legible(canvas, 0.7 * pixels),
                align=0,
            )
        for place in self._strip.sliders.values():
            _paint_card(canvas, _box(canvas, place))

    def paint_readings(self, canvas: Canvas) -> None:
        for cell, place in self._strip.meters.items():
            box = _box(canvas, place)
            if cell in self.dials:
                pivot = _large_dial(box) if self._view.needles else _small_dial(canvas, box)
                _paint_needle(canvas, box, pivot, self._values[cell] / self.dials[cell].full)
            if not self._view.needles:
                self._paint_digits(canvas, box, cell)
        for slider, place in self._strip.sliders.items():
            _paint_slider(canvas, _box(canvas, place), self._circuit, slider)

    def _paint_digits(self, canvas: Canvas, box: QRectF, cell: Cell) -> None:
        solution = None if self._scene.is_surge else self._scene.solution
        text = UNKNOWN if canvas.masked else "—"
        if solution and not canvas.masked:
            text = meter_label(self._scene, self._view, cell)
        is_over = solution is not None and cell in solution.overloaded
        ink = (canvas.theme.rejected if is_over else canvas.theme.answer).ink
        line, pixels = self._line_of_digits(canvas, box)
        name = WrittenNames(self._circuit)[cell]
        line.setLeft(line.left() + _legible(canvas, 0.7 * pixels) * (text_width(name) + 0.2))
        draw_text(canvas.painter, line, text, ink, pixels, bold=True, align=1)

    def _line_of_digits(self, canvas: Canvas, box: QRectF) -> tuple[QRectF, float]:
        """Where a meter's name and reading go, and the size of the reading."""
        line = box.adjusted(0.04 * box.width(), 0, -0.04 * box.width(), 0)
        if self._view.dials:
            line.setTop(box.bottom() - _under_dial(canvas, box))
        return line, _legible(canvas, (0.72 if self._view.dials else 0.52) * line.height())


def paint_instruments(canvas: Canvas, circuit: Circuit, view: CircuitView, scene: Scene) -> None:
    instruments = Instruments(canvas, circuit, view, scene)
    instruments.paint_faces(canvas)
    instruments.paint_readings(canvas)


def paint_needle_meter(canvas: Canvas, box: QRectF, name: str, dial: Dial, value: float) -> None:
    _paint_large_face(canvas, box, name, dial)
    _paint_needle(canvas, box, _large_dial(box), value / dial.full)


def _legible(canvas: Canvas, pixels: float) -> float:
    return max(pixels, canvas.least) if canvas.is_on_stage else pixels


class _Pivot(NamedTuple):
    point: QPointF
    radius: float
    is_large: bool

    @property
    def stroke(self) -> float:
        # A large dial is read between its marks, so its lines and its needle are no thicker.
        return self.radius / (130 if self.is_large else 110)


def _under_dial(canvas: Canvas, box: QRectF) -> float:
    return 1.2 * _legible(canvas, 0.2 * box.height())


def _small_dial(canvas: Canvas, box: QRectF) -> _Pivot:
    radius = min(0.71 * (box.height() - _under_dial(canvas, box)), 0.46 * box.width())
    return _Pivot(QPointF(box.center().x(), box.top() + 1.33 * radius), max(radius, 1), False)


def _large_dial(box: QRectF) -> _Pivot:
    """Only its top shows, as in the window of a school meter."""
    radius = min(1.42 * box.height(), 0.48 * box.width())
    return _Pivot(QPointF(box.center().x(), box.top() + 1.22 * radius), max(radius, 1), True)


def _paint_large_face(canvas: Canvas, box: QRectF, name: str, dial: Dial) -> None:
    _paint_face(canvas, pivot := _large_dial(box), dial)
    size = _legible(canvas, 0.13 * pivot.radius)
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


def _box(canvas: Canvas, place: QRectF) -> QRectF:
    point = canvas.grid.point
    return QRectF(point(place.top(), place.left()), point(place.bottom(), place.right()))


def _paint_card(canvas: Canvas, box: QRectF) -> None:
    corner = 0.014 * canvas.grid.bounds.width()
    canvas.painter.setPen(QPen(canvas.theme.line, 1))
    canvas.painter.setBrush(canvas.theme.panel if canvas.theme.dark else canvas.theme.cell)
    canvas.painter.drawRoundedRect(box, corner, corner)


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


def _paint_face(canvas: Canvas, pivot: _Pivot, dial: Dial) -> None:
    painter, ink, radius = canvas.painter, canvas.theme.text, pivot.radius
    painter.save()
    painter.translate(pivot.point)
    face, rim = _face(dial, radius, 1.13 if pivot.is_large else 1.17), 0.9 * radius
    painter.setPen(QPen(ink, max(1, pivot.stroke)))
    painter.drawLines(face.fine)
    painter.setPen(QPen(ink, max(1, 1.6 * pivot.stroke)))
    painter.drawLines(face.bold)
    start = 90 - _SWING_DEGREES // 2
    painter.drawArc(QRectF(-rim, -rim, 2 * rim, 2 * rim), 16 * start, 16 * _SWING_DEGREES)
    size = _legible(canvas, (0.14 if pivot.is_large else 0.18) * radius)
    # A small dial with no room for legible numbers has its digits below it.
    if not canvas.masked and (pivot.is_large or size < 0.3 * radius):
        _number_face(canvas, pivot, dial, face, size)
    painter.restore()


def _number_face(canvas: Canvas, pivot: _Pivot, dial: Dial, face: _Face, size: float) -> None:
    def write(middle: QPointF, text: str, pixels: float, bold: bool = False) -> None:
        room = QRectF(0, 0, 4 * pixels, pixels)
        room.moveCenter(middle)
        draw_text(canvas.painter, room, text, canvas.theme.text, pixels, bold)

    unit, factor = common_unit(dial.full, dial.unit)
    numbers = [(middle, plain(number * factor)) for middle, number in face.numbers]
    widest = size * max(text_width(text) for _, text in numbers)
    length = 1.15 * pivot.radius * radians(_SWING_DEGREES)
    for middle, text in numbers[:: max(1, ceil(1.05 * widest * (len(numbers) - 1) / length))]:
        write(middle, text, size)
    if not pivot.is_large:
        write(QPointF(-0.62, -0.12) * pivot.radius, unit, max(size, 0.26 * pivot.radius), True)


def _paint_needle(canvas: Canvas, box: QRectF, pivot: _Pivot, share: float) -> None:
    painter, radius = canvas.painter, pivot.radius
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    if not canvas.masked:
        width = max(1.5, pivot.stroke * (1.6 if pivot.is_large else 3))
        tip = _on_dial(min(max(share, -_PAST_THE_END), 1 + _PAST_THE_END), radius)
        painter.setPen(round_pen(canvas.theme.rejected.ink, width))
        painter.drawLine(pivot.point, pivot.point + tip)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(canvas.theme.text)
    painter.drawEllipse(pivot.point, radius / 16, radius / 16)
    painter.restore()


def _paint_slider(canvas: Canvas, box: QRectF, circuit: Circuit, slider: Slider) -> None:
    painter, theme, height = canvas.painter, canvas.theme, box.height()
    (left, right), y = track_in(box), box.center().y()
    label = QRectF(box.left() + 0.2 * height, box.top(), left - box.left() - 0.55 * height, height)
    text, pixels = slider_label(circuit, slider), _legible(canvas, 0.58 * height)
    if canvas.is_on_stage and text_width(text) * canvas.least > label.width():
        text = text.rpartition("=")[2].strip()  # The part on the board shows the name.
    draw_text(painter, label, text, theme.text, pixels, align=0)
    knob = QPointF(left + (right - left) * slider.share(circuit), y)
    for end, colour in ((right, theme.line), (knob.x(), theme.accent)):
        painter.setPen(round_pen(colour, 0.14 * height))
        painter.drawLine(QLineF(left, y, end, y))
    painter.setPen(QPen(theme.accent, 0.07 * height))
    painter.setBrush(theme.panel)
    painter.drawEllipse(knob, 0.27 * height, 0.27 * height)
