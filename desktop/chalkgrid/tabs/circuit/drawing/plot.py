"""Traces as a chart. All units share its divisions, and the first two have an axis."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QRectF

from chalkgrid.solvers.circuit.kinds import HEATERS, Trait, has
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.choosing import division
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import plotted
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.plot import Axis, Chart, PlotCurve, Ticks, paint_chart
from chalkgrid.widgets.theme import Theme

_SAME_HEIGHT = 0.04
_MIN_AMPS = 1e-7
"""A smaller current may be a leak, which says nothing about the direction."""


def direction(record: Recording, trace: Trace) -> int:
    """-1 where a part with no plus and minus was drawn against the current that first flows."""
    part = record.circuit.parts[trace.cell]
    is_coil = has(part, Trait.INDUCTIVE) and not has(part, Trait.ON_A_CORE)
    if not (is_coil or part.kind in HEATERS) or trace.quantity not in ("voltage", "current"):
        return 1
    amps = record.values(Trace(trace.cell, "current"))
    flowing = amps[abs(amps) > _MIN_AMPS]
    # Once the record has dropped its start, its first moment moves, and must not decide.
    telling = flowing[:1] if len(amps) == record.count else flowing
    return -1 if len(telling) and telling.max() < 0 else 1


def shown_trace(record: Recording, trace: Trace) -> Numbers:
    return direction(record, trace) * plotted(record, trace)


class TraceScales:
    """Curves of several units, brought to one grid."""

    def __init__(self, traces: Sequence[Trace], curves: Sequence[Numbers], most: int = 5) -> None:
        units = [unit_of(trace) for trace in traces]
        ranges: dict[str, tuple[float, float]] = {}
        for unit, values in sorted(zip(units, curves, strict=True), key=lambda c: c[0] != "V"):
            known, (low, high) = values[~np.isnan(values)], ranges.get(unit, (0, 0))
            ranges[unit] = float(known.min(initial=low)), float(known.max(initial=high))
        goes_down = any(low < -0.1 * high for low, high in ranges.values())
        goes_up = any(high > -0.1 * low for low, high in ranges.values())
        most = (most + 1) // 2 if goes_down and goes_up else most
        sizes = {unit: division(max(high, -low), most) for unit, (low, high) in ranges.items()}
        lowest = min((floor(ranges[u][0] / size + 0.05) for u, size in sizes.items()), default=0)
        highest = max((ceil(ranges[u][1] / size - 0.05) for u, size in sizes.items()), default=1)
        marks = range(lowest, max(highest, lowest + 1) + 1)
        ticks: list[Ticks] = [
            [(mark, quantity(mark * size, unit, 3) if mark else "0") for mark in marks]
            for unit, size in sizes.items()
        ]
        left, self.right, *_ = *ticks, (), ()
        self.up = Axis(marks[0], marks[-1], left)
        self.heights = [values / sizes[unit] for unit, values in zip(units, curves, strict=True)]
        # A trace is drawn thicker for each later one that would hide it.
        self._weights = [
            1 + 1.5 * sum(_hides(later, earlier) for later in self.heights[number + 1 :])
            for number, earlier in enumerate(self.heights)
        ]

    def curves(self, xs: Numbers, colours: Theme, names: Sequence[str] = ()) -> list[PlotCurve]:
        """As far as `xs` goes."""
        inks = series_colours(colours)
        return [
            PlotCurve(xs, heights[: len(xs)], inks[n], names[n] if names else "", self._weights[n])
            for n, heights in enumerate(self.heights)
        ]


def _hides(later: Numbers, earlier: Numbers) -> bool:
    return not (abs(later - earlier) > _SAME_HEIGHT).any()


def time_axis(record: Recording) -> Axis:
    start, end = record.time_window()
    size = division(end - start, 6)
    marks = range(ceil(start / size - 1e-6), floor(end / size + 1e-6) + 1)
    ticks = [(mark * size, quantity(mark * size, "s", 6) if mark else "0") for mark in marks]
    return Axis(start, end, ticks if record.tick else ())


def plot_area(canvas: Canvas, height: float) -> tuple[QRectF, float]:
    """The room under the board, and the size of the letters there."""
    board = canvas.grid.bounds
    whole = QRectF(board.left(), board.bottom(), board.width(), height * canvas.grid.size)
    return whole, min(max(board.width() / 28, canvas.em), whole.height() / 6, canvas.em * 1.6)


def paint_plot(
    canvas: Canvas, whole: QRectF, letter: float, history: Recording, traces: Sequence[Trace]
) -> None:
    """The traces under the circuit, for the projector and for exported pictures."""
    chart = Chart()
    if history.tick and not canvas.masked:
        scales = TraceScales(traces, [shown_trace(history, trace) for trace in traces], 4)
        names = [trace_name(WrittenNames(history.circuit), trace) for trace in traces]
        curves = scales.curves(history.times(), canvas.theme, names)
        chart = Chart(time_axis(history), scales.up, curves, right=scales.right)
    paint_chart(canvas.painter, whole, letter, chart, canvas.theme)
