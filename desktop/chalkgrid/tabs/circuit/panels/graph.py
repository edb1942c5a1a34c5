"""One column of readings against another, as it is drawn on squared paper."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.lab import Line
from chalkgrid.tabs.circuit.drawing.symbols import round_pen
from chalkgrid.tabs.circuit.words.lab import ColumnHead
from chalkgrid.tabs.circuit.words.units import plain
from chalkgrid.widgets.plot import division
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import mix, theme

_MIN_EMS, _MAX_DIVISIONS = 11, 6


class Plotted(NamedTuple):
    across: ColumnHead
    up: ColumnHead
    points: Sequence[tuple[float, float]]
    line: Line | None
    captions: Sequence[str]


class Graph(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plotted: Plotted | None = None
        self.setObjectName("readings_graph")
        self.setAccessibleName(tr("Graph"))

    def show_plot(self, plotted: Plotted) -> None:
        self.plotted = plotted
        self.setMinimumHeight(_MIN_EMS * em(self))
        self.setAccessibleDescription("; ".join(plotted.captions))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.plotted:
                _paint(painter, QRectF(self.rect()), self.plotted, em(self))


def _marks(values: Sequence[float]) -> list[float]:
    """Round numbers that take in zero and every value."""
    low, high = min([0, *values]), max([0, *values])
    size = division(high - low, _MAX_DIVISIONS)
    first = floor(low / size + 0.01)
    return [mark * size for mark in range(first, max(ceil(high / size - 0.01), first + 1) + 1)]


def _paint(painter: QPainter, area: QRectF, plotted: Plotted, letter: float) -> None:
    colours, (across, up, points, line, captions) = theme(), plotted
    for number, caption in enumerate(reversed(captions)):
        area.setBottom(area.bottom() - 1.45 * letter)
        box = QRectF(area.left(), area.bottom(), area.width(), 1.45 * letter)
        ink = colours.answer.ink if line else colours.muted
        draw_text(painter, box, caption, ink, 1.1 * letter, bold=bool(line and not number))
    frame = area.adjusted(2.9 * letter, 1.7 * letter, -1.2 * letter, -2.4 * letter)
    xs = _marks([x for x, _ in points])
    ys = _marks([y for _, y in points] + ([line.intercept] if line else []))

    def at(x: float, y: float) -> QPointF:
        right, high = (x - xs[0]) / (xs[-1] - xs[0]), (y - ys[0]) / (ys[-1] - ys[0])
        return frame.bottomLeft() + QPointF(right * frame.width(), -high * frame.height())

    def write(middle: QPointF, text: str, width: float, align: float) -> None:
        box = QRectF(middle.x() - width * align, middle.y() - letter / 2, width, letter)
        draw_text(painter, box, text, colours.text, 0.9 * letter, align=align)

    faint, axis = QPen(mix(colours.panel, colours.line, 0.5), 1), QPen(colours.text, 1.5)
    for x in xs:
        painter.setPen(faint if x else axis)
        painter.drawLine(QLineF(at(x, ys[0]), at(x, ys[-1])))
        room = min(frame.width() / len(xs), 2.4 * letter)
        write(at(x, ys[0]) + QPointF(0, 0.8 * letter), plain(x * across.factor), room, 0.5)
    for y in ys:
        painter.setPen(faint if y else axis)
        painter.drawLine(QLineF(at(xs[0], y), at(xs[-1], y)))
        write(at(xs[0], y) - QPointF(0.4 * letter, 0), plain(y * up.factor), 2.5 * letter, 1)
    write(area.topLeft() + QPointF(letter, 0.6 * letter), up.title, frame.width(), 0)
    write(area.bottomRight() - QPointF(0, 0.6 * letter), across.title, frame.width(), 1)
    painter.save()
    painter.setClipRect(frame)
    painter.setPen(round_pen(colours.answer.ink, letter / 7))
    path = [(x, line.intercept + line.slope * x) for x in xs] if line else sorted(points)
    painter.drawPolyline([at(*point) for point in path])
    painter.restore()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.read.ink)
    for point in points:
        painter.drawEllipse(at(*point), letter / 4, letter / 4)
