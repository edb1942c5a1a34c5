"""The traces under the circuit, for the projector and for exported pictures."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.tabs.circuit.drawing.axes import (
    axes_for,
    stroke_factors,
    thinned,
    time_ticks,
)
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.drawing.symbols import round_pen
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import plotted
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import mix


def plot_area(canvas: Canvas, height: float) -> tuple[QRectF, float]:
    """The room under the board, and the size of the letters there."""
    board = canvas.grid.bounds
    whole = QRectF(board.left(), board.bottom(), board.width(), height * canvas.grid.size)
    return whole, min(board.width() / 36, whole.height() / 9, canvas.em * 1.6)


def paint_time_axis(
    canvas: Canvas, frame: QRectF, window: tuple[float, float], letter: float
) -> None:
    (start, end), theme = window, canvas.theme
    for time, text in time_ticks(start, end, max(2, min(6, int(frame.width() / letter / 4.5)))):
        x = frame.left() + (time - start) * frame.width() / (end - start or 1)
        canvas.painter.setPen(QPen(mix(theme.panel, theme.line, 0.5), 1))
        canvas.painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
        box = QRectF(x - 3 * letter, frame.bottom(), 6 * letter, 1.6 * letter)
        draw_text(canvas.painter, box, text, theme.muted, letter)


def paint_plot(
    canvas: Canvas, whole: QRectF, letter: float, history: Recording, traces: Sequence[Trace]
) -> None:
    painter, theme = canvas.painter, canvas.theme
    frame = whole.adjusted(4.2 * letter, 2.2 * letter, -4.2 * letter, -1.6 * letter)
    painter.setPen(QPen(theme.line, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(frame)
    if history.tick is None or canvas.masked:
        return
    times, curves = history.times(), [(unit_of(t), plotted(history, t)) for t in traces]
    start, end = history.time_window()
    axes, faint = axes_for(curves, 4), QPen(mix(theme.panel, theme.line, 0.5), 1)
    across = frame.width() / (end - start or 1)
    up = frame.height() / (axes.highest - axes.lowest)
    paint_time_axis(canvas, frame, (start, end), letter)
    for is_right, unit in enumerate(list(axes.per_division)[:2]):
        for mark, text in axes.ticks(unit):
            y = frame.bottom() - (mark - axes.lowest) * up
            painter.setPen(faint)
            painter.drawLine(QLineF(frame.left(), y, frame.right(), y))
            left = frame.right() + 0.3 * letter if is_right else whole.left()
            box = QRectF(left, y - letter / 2, 3.9 * letter, letter)
            draw_text(painter, box, text, theme.muted, min(letter, up), align=1 - is_right)
    heights = [values / axes.per_division[unit] for unit, values in curves]
    for number, (trace, factor) in enumerate(zip(traces, stroke_factors(heights), strict=True)):
        colour, (t, v) = series_colours(theme)[number], thinned(times, heights[number])
        xs = frame.left() + (t - start) * across
        ys = frame.bottom() - (v - axes.lowest) * up
        segments = np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])
        painter.setPen(round_pen(colour, factor * max(1.5, letter / 6)))
        painter.drawLines([QLineF(*each) for each in segments[~np.isnan(segments.sum(1))].tolist()])
        box = QRectF(frame.left() + 6 * letter * number, whole.top(), 6 * letter, 2.2 * letter)
        draw_text(
            painter,
            box,
            trace_name(WrittenNames(history.circuit), trace),
            colour,
            1.15 * letter,
            True,
            0,
        )
