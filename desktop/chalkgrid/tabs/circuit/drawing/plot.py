"""The traces under the circuit, for the projector and for exported pictures."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import MOST_PAGES, PAGE, Recording
from chalkgrid.tabs.circuit.drawing.axes import (
    axes_for,
    stroke_factors,
    thinned,
    time_ticks,
    time_window,
)
from chalkgrid.tabs.circuit.drawing.schematic import series_colours
from chalkgrid.tabs.circuit.drawing.symbols import round_pen
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import mix

PLOT_SHARE = 0.36
"""The plot's height, as a share of the board's width."""


def fits_record(history: Recording) -> bool:
    assert history.tick is not None
    timing, room = history.tick.timing, MOST_PAGES * PAGE
    return history.count <= room and timing.end / timing.step <= room


def paint_plot(canvas: Canvas, history: Recording, traces: Sequence[Trace]) -> None:
    board, painter, theme = canvas.grid.bounds, canvas.painter, canvas.theme
    letter = min(board.width() / 36, canvas.em * 1.6)
    whole = QRectF(board.left(), board.bottom(), board.width(), PLOT_SHARE * board.width())
    frame = whole.adjusted(4.2 * letter, 2.2 * letter, -4.2 * letter, -1.6 * letter)
    painter.setPen(QPen(theme.line, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(frame)
    if history.tick is None or canvas.masked:
        return
    times, curves = history.times(), [(unit_of(t), history.values(t)) for t in traces]
    start, end = time_window(times, history.tick.timing.end, fits_record(history))
    axes, faint = axes_for(curves, 4), QPen(mix(theme.panel, theme.line, 0.5), 1)
    across = frame.width() / (end - start or 1)
    up = frame.height() / (axes.highest - axes.lowest)
    for time, text in time_ticks(start, end, 6):
        x = frame.left() + (time - start) * across
        painter.setPen(faint)
        painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
        box = QRectF(x - 3 * letter, frame.bottom(), 6 * letter, 1.6 * letter)
        draw_text(painter, box, text, theme.muted, letter)
    for is_right, unit in enumerate(axes.per_division):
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
            painter, box, trace_name(history.circuit.names, trace), colour, 1.15 * letter, True, 0
        )
