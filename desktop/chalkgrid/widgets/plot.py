"""A chart is data, and one painter draws it: in a panel, under the board and on paper."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.widgets.style import em, filling_pixels
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Theme, mix, theme

Ticks = Sequence[tuple[float, str]]
Pixels = NDArray[np.float64]
_MAX_POINTS = 700
_LINE = 1.4
"""The height of a line of text, in letters."""


class Axis(NamedTuple):
    low: float = 0
    high: float = 1
    ticks: Ticks = ()
    """Each has a line of the grid, and its text where there is room."""
    title: str = ""
    squares: int = 1
    """Finer lines divide the way from one tick to the next into this many."""


class PlotCurve(NamedTuple):
    xs: ArrayLike
    ys: ArrayLike
    """NaN leaves a gap."""
    colour: QColor
    name: str = ""
    """For the legend."""
    weight: float = 1
    dashed: bool = False


class Dot(NamedTuple):
    x: float
    y: float
    colour: QColor
    x_error: float = 0
    y_error: float = 0


class Rule(NamedTuple):
    """An upright line, such as a cursor."""

    x: float
    colour: QColor
    dashed: bool = True


class Chart(NamedTuple):
    across: Axis = Axis()
    up: Axis = Axis()
    curves: Sequence[PlotCurve] = ()
    dots: Sequence[Dot] = ()
    rules: Sequence[Rule] = ()
    right: Ticks = ()
    """A second unit for the lines of `up`."""


class Frame:
    """The rectangle between a chart's axes. `letter` is the size of its text, in pixels."""

    def __init__(
        self, painter: QPainter, box: QRectF, letter: float, chart: Chart, colours: Theme
    ) -> None:
        self.box = box
        self._painter, self._letter, self._chart, self._colours = painter, letter, chart, colours

    def xs(self, values: ArrayLike) -> Pixels:
        return self.box.left() + _shares(values, self._chart.across) * self.box.width()

    def ys(self, values: ArrayLike) -> Pixels:
        return self.box.bottom() - _shares(values, self._chart.up) * self.box.height()

    def paint_axes(self) -> None:
        across, up, colours = self._chart.across, self._chart.up, self._colours
        # Grey, so that the grid stays behind the curves in black and white too.
        for ink, xs, ys in (
            (0.09, _fine_marks(across), _fine_marks(up)),
            (0.2, [x for x, _ in across.ticks], [y for y, _ in up.ticks]),
            (0.7, [across.low], [0 if up.low <= 0 <= up.high else up.low]),
        ):
            self._paint_grid(xs, ys, mix(colours.panel, colours.text, ink))
        self._number_across()
        self._number_up(up.ticks, on_left=True)
        self._number_up(self._chart.right, on_left=False)

    def paint_curve(self, curve: PlotCurve) -> None:
        xs, ys = _corners(*_thinned(self.xs(curve.xs), self.ys(curve.ys)))
        # Qt fills separate lines with square ends many times faster than it strokes a polyline.
        pen = QPen(curve.colour, curve.weight * max(2, self._letter / 7))
        if curve.dashed:
            pen.setStyle(Qt.PenStyle.DashLine)
            self._painter.setPen(pen)
            self._painter.drawPolyline(list(map(QPointF, xs.tolist(), ys.tolist())))
            return
        ends = np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])
        self._painter.setPen(pen)
        self._painter.drawLines([QLineF(*each) for each in ends[~np.isnan(ends.sum(1))].tolist()])

    def paint_dot(self, dot: Dot) -> None:
        left, x, right = self.xs([dot.x - dot.x_error, dot.x, dot.x + dot.x_error]).tolist()
        bottom, y, top = self.ys([dot.y - dot.y_error, dot.y, dot.y + dot.y_error]).tolist()
        radius = self._letter * (0.16 if dot.x_error or dot.y_error else 0.3)
        self._painter.setPen(QPen(dot.colour, max(1.5, self._letter / 12)))
        self._painter.setBrush(dot.colour)
        self._painter.drawLines([QLineF(left, y, right, y), QLineF(x, bottom, x, top)])
        self._painter.drawEllipse(QPointF(x, y), radius, radius)

    def paint_rule(self, rule: Rule) -> None:
        x, style = float(self.xs(rule.x)), Qt.PenStyle
        width = max(2, self._letter / 10)
        self._painter.setPen(
            QPen(rule.colour, width, style.DashLine if rule.dashed else style.SolidLine)
        )
        self._painter.drawLine(QLineF(x, self.box.top(), x, self.box.bottom()))

    def _paint_grid(self, xs: Sequence[float], ys: Sequence[float], colour: QColor) -> None:
        box, painter = self.box, self._painter
        lines = [QLineF(x, box.top(), x, box.bottom()) for x in self.xs(xs).tolist()]
        lines += [QLineF(box.left(), y, box.right(), y) for y in self.ys(ys).tolist()]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(colour, max(1, round(self._letter / 20))))
        painter.drawLines(lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _number_across(self) -> None:
        ticks, letter = self._chart.across.ticks, self._letter
        room = letter * (_widest(ticks) + 0.6)
        for x, text in _spaced(ticks, self.xs([x for x, _ in ticks]), room):
            box = QRectF(x - room / 2, self.box.bottom() + 0.1 * letter, room, _LINE * letter)
            draw_text(self._painter, box, text, self._colours.text, letter)

    def _number_up(self, ticks: Ticks, on_left: bool) -> None:
        letter = self._letter
        width = letter * _widest(ticks) + 1
        left = self.box.left() - width - 0.3 * letter
        if not on_left:
            left = self.box.right() + 0.3 * letter
        for y, text in _spaced(ticks, self.ys([y for y, _ in ticks]), 1.1 * letter):
            box = QRectF(left, y - letter / 2, width, letter)
            draw_text(self._painter, box, text, self._colours.text, letter, align=on_left)


def paint_chart(
    painter: QPainter, area: QRectF, letter: float, chart: Chart, colours: Theme
) -> Frame:
    line = _LINE * letter
    heading = [(chart.up.title, colours.text)] if chart.up.title else []
    heading += [(curve.name, curve.colour) for curve in chart.curves if curve.name]
    above = _paint_heading(painter, area, letter, heading)
    if chart.across.title:
        box = QRectF(area.left(), area.bottom() - line, area.width() - 0.3 * letter, line)
        draw_text(painter, box, chart.across.title, colours.text, letter, True, align=1)
    overhang = _widest(chart.across.ticks[-1:]) / 2
    box = area.adjusted(
        letter * (max(_widest(chart.up.ticks), _widest(chart.across.ticks[:1]) / 2) + 0.5),
        above + 0.6 * letter,
        -letter * (max(_widest(chart.right), overhang) + 0.5),
        -line * (2 if chart.across.title else 1) - 0.1 * letter,
    )
    frame = Frame(painter, box, letter, chart, colours)
    if box.isValid():
        painter.save()
        frame.paint_axes()
        for curve in chart.curves:
            frame.paint_curve(curve)
        for dot in chart.dots:
            frame.paint_dot(dot)
        for rule in chart.rules:
            frame.paint_rule(rule)
        painter.restore()
    return frame


def _paint_heading(
    painter: QPainter, area: QRectF, letter: float, names: Sequence[tuple[str, QColor]]
) -> float:
    """Names side by side, in as many lines as they need. Returns their height."""
    left = top = 0.0
    for name, colour in names:
        width = min(letter * (text_width(name, True) + 0.9), area.width())
        if left + width > area.width():
            left, top = 0, top + _LINE * letter
        box = QRectF(area.left() + left, area.top() + top, width, _LINE * letter)
        draw_text(painter, box, name, colour, letter, True)
        left += width
    return top + _LINE * letter if names else 0


def _shares(values: ArrayLike, axis: Axis) -> Pixels:
    return (np.asarray(values, np.float64) - axis.low) / (axis.high - axis.low or 1)


def _widest(ticks: Ticks) -> float:
    return max((text_width(text) for _, text in ticks), default=0)


def _fine_marks(axis: Axis) -> list[float]:
    return [
        start + (end - start) * square / axis.squares
        for (start, _), (end, _) in pairwise(axis.ticks)
        for square in range(1, axis.squares)
    ]


def _spaced(ticks: Ticks, places: Pixels, room: float) -> Ticks:
    """Evenly chosen texts that do not touch, with zero among them, each at its place."""
    gap = abs(places[1] - places[0]) if len(ticks) > 1 else room
    every = ceil(room / max(gap, 1))
    zero = next((number for number, (value, _) in enumerate(ticks) if not value), 0)
    placed = [(place, text) for place, (_, text) in zip(places.tolist(), ticks, strict=True)]
    return placed[zero % every :: every]


def _thinned(xs: Pixels, ys: Pixels) -> tuple[Pixels, Pixels]:
    """Few enough points to draw every frame, with each stretch's extremes kept."""
    size = ceil(2 * len(xs) / _MAX_POINTS)
    if size <= 2:
        return xs, ys
    whole = len(xs) // size * size
    stretches, starts = ys[:whole].reshape(-1, size), np.arange(0, whole, size)
    extremes = starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)
    kept = np.unique(np.concatenate([[0], *extremes, np.arange(whole - 1, len(xs))]))
    return xs[kept], ys[kept]


def _corners(xs: Pixels, ys: Pixels) -> tuple[Pixels, Pixels]:
    """Without the points at which the curve goes on in the same direction, to a degree."""
    degrees = np.degrees(np.arctan2(np.diff(ys), np.diff(xs))).round()
    kept = np.ones(len(xs), bool)
    kept[1:-1] = degrees[1:] != degrees[:-1]
    return xs[kept], ys[kept]


def letter_for(widget: QWidget) -> float:
    """The size of a drawing's text, which grows with the room that the widget has."""
    return filling_pixels(widget, 22, 16, max_ems=1.5)


class Plot(QWidget):
    pointed = Signal(float)
    """The place along the level axis that was clicked, or dragged to."""

    def __init__(self, title: str, name: str, chart: Callable[[], Chart]) -> None:
        """The chart is asked for at each painting, so it has the colours of the theme in use."""
        super().__init__()
        self.chart = chart
        self.frame = QRectF()
        """Where the axes were last painted."""
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(8 * em(self), 7 * em(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(area, theme().panel)
            self.frame = paint_chart(painter, area, letter_for(self), self.chart(), theme()).box

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.frame.isValid():
            share = (event.position().x() - self.frame.left()) / self.frame.width()
            across = self.chart().across
            self.pointed.emit(across.low + share * (across.high - across.low))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
