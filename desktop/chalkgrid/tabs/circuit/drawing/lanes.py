"""The logic analyser's lanes, in its panel and under the circuit."""

from collections.abc import Sequence
from math import isnan

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from chalkgrid.solvers.circuit.logic import inputs_of, level_trace, levels
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.plot import time_axis
from chalkgrid.tabs.circuit.drawing.symbols import round_pen
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.plot import Chart, Frame, Rule
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import faded

_TALLEST_LETTERS = 7


def lane_levels(record: Recording, cell: Cell) -> Numbers:
    return levels(record.circuit, cell, record.values(level_trace(record.circuit, cell)))


def level_text(level: float) -> str:
    return "—" if isnan(level) else str(int(level))


def lanes_frame(area: QRectF, letter: float, lanes: int) -> QRectF:
    """With room for names on the left, levels on the right and times below."""
    frame = area.adjusted(3.2 * letter, 0.5 * letter, -2.2 * letter, -1.6 * letter)
    frame.setHeight(min(frame.height(), _TALLEST_LETTERS * letter * max(lanes, 1)))
    return frame


def paint_lanes(
    canvas: Canvas,
    area: QRectF,
    letter: float,
    record: Recording,
    count: int,
    lanes: Sequence[Cell],
) -> None:
    """The first `count` moments of the record in full, and the rest faintly."""
    painter, theme, frame = canvas.painter, canvas.theme, lanes_frame(area, letter, len(lanes))
    plot = Frame(painter, frame, letter, Chart(time_axis(record)), theme)
    plot.paint_axes()
    times = record.times()
    xs = plot.xs(times)
    height, inputs = frame.height() / max(len(lanes), 1), inputs_of(record.circuit)
    for number, cell in enumerate(lanes):
        role = theme.read if cell in inputs else theme.answer
        lane = QRectF(
            frame.left(), frame.top() + (number + 0.2) * height, frame.width(), 0.6 * height
        )
        name = QRectF(area.left(), lane.top() - 0.2 * height, 2.8 * letter, height)
        draw_text(
            painter, name, WrittenNames(record.circuit)[cell], role.ink, 1.1 * letter, True, 1
        )
        if canvas.masked or record.tick is None:
            continue
        values = lane_levels(record, cell)
        for ink, shown in ((faded(role.ink, 0.25), len(xs)), (role.ink, max(count, 0))):
            lines, highs = _strokes(lane, xs[:shown], values[:shown])
            for high in highs:
                painter.fillRect(high, faded(role.ink, 0.16 * ink.alphaF()))
            painter.setPen(round_pen(ink, max(2, letter / 6)))
            painter.drawLines(lines)
        if count > 0:
            box = QRectF(frame.right(), name.top(), 2.2 * letter, height)
            draw_text(painter, box, level_text(values[count - 1]), role.ink, 1.3 * letter, True)
    if count > 0:
        plot.paint_rule(Rule(times[count - 1], theme.text))


def _strokes(lane: QRectF, xs: Numbers, values: Numbers) -> tuple[list[QLineF], list[QRectF]]:
    """The lines of a lane, and the stretches in which it is high."""
    if not len(xs):
        return [], []
    known = np.nan_to_num(values, nan=-1)
    firsts = np.append(0, np.flatnonzero(np.diff(known)) + 1)
    edges = np.append(xs[firsts], xs[-1]).tolist()
    lines = [QLineF(x, lane.top(), x, lane.bottom()) for x in {round(x) for x in edges[1:-1]}]
    highs = []
    for left, right, level in zip(edges, edges[1:], known[firsts].tolist(), strict=False):
        if level >= 0 and right - left > 0.5:
            y = lane.top() if level else lane.bottom()
            lines.append(QLineF(left, y, right, y))
            highs += [QRectF(left, y, right - left, lane.height())] * int(level)
    return lines, highs
