"""One column of readings against another, as it is drawn on squared paper."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.lab import Line
from chalkgrid.solvers.circuit.readings import Point
from chalkgrid.solvers.shared.choosing import division
from chalkgrid.tabs.circuit.panels.channels import PRINTED_PIXELS
from chalkgrid.tabs.circuit.words.lab import ColumnHead
from chalkgrid.tabs.circuit.words.units import plain
from chalkgrid.widgets.plot import Axis, Chart, Dot, PlotCurve, letter_for, paint_chart
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import BLACK_ON_WHITE, Theme, theme

_MAX_DIVISIONS, _SQUARES = 6, 5
_PRINTED_LETTER = 46
"""11 points."""


class Plotted(NamedTuple):
    across: ColumnHead
    up: ColumnHead
    points: Sequence[Point]
    line: Line | None
    """None until it is asked for. One that does not fit gives way to a broken line."""
    captions: Sequence[str]


class Graph(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plotted: Plotted | None = None
        self.setObjectName("readings_graph")
        self.setAccessibleName(tr("Graph"))

    def show_plot(self, plotted: Plotted) -> None:
        self.plotted = plotted
        self.setAccessibleDescription("; ".join(plotted.captions))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(8 * em(self), 9 * em(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()), letter_for(self), theme())

    def printed(self) -> QImage:
        """Black on white, and of one size whatever the panel's is."""
        image = QImage(PRINTED_PIXELS, PRINTED_PIXELS * 3 // 4, QImage.Format.Format_RGB32)
        image.fill(BLACK_ON_WHITE.panel)
        edge = _PRINTED_LETTER
        with QPainter(image) as painter:
            area = QRectF(image.rect()).adjusted(edge, edge, -edge, -edge)
            self._paint(painter, area, _PRINTED_LETTER, BLACK_ON_WHITE)
        return image

    def _paint(self, painter: QPainter, area: QRectF, letter: float, colours: Theme) -> None:
        if (plotted := self.plotted) is None:
            return
        is_straight = bool(plotted.line and plotted.line.fits)
        ink = colours.answer.ink if is_straight else colours.muted
        for number, caption in enumerate(reversed(plotted.captions)):
            area.setBottom(area.bottom() - 1.35 * letter)
            box = QRectF(area.left(), area.bottom(), area.width(), 1.35 * letter)
            draw_text(painter, box, caption, ink, 1.05 * letter, bold=is_straight and not number)
        paint_chart(painter, area, letter, _chart(plotted, colours), colours)


def _axis(values: Sequence[float], head: ColumnHead) -> Axis:
    """Round numbers that take in zero and every value."""
    low, high = min([0, *values]), max([0, *values])
    size = division(high - low, _MAX_DIVISIONS)
    first = floor(low / size + 0.01)
    marks = [n * size for n in range(first, max(ceil(high / size - 0.01), first + 1) + 1)]
    ticks = [(mark, plain(mark * head.factor)) for mark in marks]
    return Axis(marks[0], marks[-1], ticks, head.title, _SQUARES)


def _chart(plotted: Plotted, colours: Theme) -> Chart:
    points, line, ink = plotted.points, plotted.line, colours.answer.ink
    xs, ys = [point.x for point in points], [point.y for point in points]
    curves = []
    if line and line.fits:
        # As far as the upright axis, where the emf is read.
        ends = [min(0, *xs), max(0, *xs)]
        heights = [line.intercept + line.slope * x for x in ends]
        curves, ys = [PlotCurve(ends, heights, ink, weight=0.7)], ys + heights
    elif line:
        joined = sorted(points)
        curves = [PlotCurve([p.x for p in joined], [p.y for p in joined], ink, weight=0.7)]
    return Chart(
        _axis(xs + [point.x + point.x_error for point in points], plotted.across),
        _axis(ys + [point.y + point.y_error for point in points], plotted.up),
        curves,
        [Dot(p.x, p.y, colours.read.ink, p.x_error, p.y_error) for p in points],
    )
