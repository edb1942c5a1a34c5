"""The oscilloscope. It imports pyqtgraph, so it is itself imported on first use."""

from collections.abc import Sequence
from math import isnan
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import Recording, readings
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.axes import (
    axes_for,
    stroke_factors,
    thinned,
    time_ticks,
)
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.panels.channels import ChannelBar, show_axes
from chalkgrid.tabs.circuit.panels.in_time import TimePanel
from chalkgrid.tabs.circuit.table import Rows, traces_table
from chalkgrid.tabs.circuit.view import MAX_TRACES, trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import plotted
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Plot
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import faded, theme

_LINE_EMS = 1.25


class _Readings(QWidget):
    """A row for each trace, in its colour."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.setObjectName("readings")
        self.setAccessibleName(tr("Readings"))

    def show_rows(self, rows: list[list[str]]) -> None:
        self.rows = [["", tr("now"), tr("peak"), tr("RMS"), tr("mean")], *rows]
        self.setAccessibleDescription("; ".join(" ".join(row) for row in self.rows))
        self.setFixedHeight(round(em(self) * _LINE_EMS * len(self.rows)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width() / 5, em(self) * _LINE_EMS
        with QPainter(self) as painter:
            # Without a band, the headings read as part of the time axis just above them.
            painter.fillRect(QRectF(0, 0, self.width(), height), faded(theme().text, 0.08))
            inks = theme().muted, *series_colours(theme())
            for line, (row, ink) in enumerate(zip(self.rows, inks, strict=False)):
                for place, text in enumerate(row):
                    box = QRectF(place * width + 2, line * height, width - 4, height)
                    draw_text(painter, box, text, ink, em(self) * 0.9, bold=place == 0)


class ScopePanel(TimePanel):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)

        self._drawn_for: tuple[object, ...] = ()
        self._curves: list[Numbers] = []
        self._sizes: list[float] = []
        self._times = np.zeros(0)
        self.plot, self.readings = Plot(tr("Oscilloscope")), _Readings()
        self.plot.setMinimumHeight(8 * em(self))
        item = self.plot.item
        self._ahead = [item.plot(connect="finite") for _ in range(MAX_TRACES)]
        self._behind = [item.plot(connect="finite") for _ in range(MAX_TRACES)]
        self.cursor_line = pg.InfiniteLine(movable=True)
        item.addItem(self.cursor_line, ignoreBounds=True)
        self.cursor_line.sigDragged.connect(self._cursor_dragged)
        item.scene().sigMouseClicked.connect(self._clicked)
        self.plot.restyled.connect(self._restyle)
        screen = QWidget()
        column((self.plot, 1), self.readings, parent=screen).setSpacing(4)
        column(
            self.add_controls(ChannelBar(tab, screen, self._table)), (screen, 1), parent=self
        ).setSpacing(2)
        self._restyle()

    def _restyle(self) -> None:
        for ahead, colour in zip(self._ahead, series_colours(theme()), strict=False):
            ahead.setPen(pg.mkPen(faded(colour, 0.3), width=1))
        self.cursor_line.setPen(pg.mkPen(theme().text, width=2, style=Qt.PenStyle.DashLine))
        self.cursor_line.setHoverPen(pg.mkPen(theme().accent, width=3))
        self._drawn_for = ()

    def refresh(self) -> None:
        state = self.tab.moment.state
        if not isinstance(state, Recording):
            return
        count, furthest = self.follow(state), self.record
        hidden = self.tab.masked or furthest.tick is None
        traces = () if hidden else self.tab.view.on(state.circuit).traces
        if (drawn_for := (furthest, traces, self.width() // em(self))) != self._drawn_for:
            self._drawn_for = drawn_for
            self._draw_record(traces)
        self._draw_present(state, traces, count)

    def _draw_record(self, traces: Sequence[Trace]) -> None:
        record, item = self.record, self.plot.item
        self._times = record.times()
        self._curves = [plotted(record, trace) for trace in traces]
        axes = axes_for(list(zip(map(unit_of, traces), self._curves, strict=True)))
        self._sizes = [axes.per_division[unit_of(trace)] for trace in traces]
        heights = [curve / size for curve, size in zip(self._curves, self._sizes, strict=True)]
        strokes = zip(self._behind, series_colours(theme()), stroke_factors(heights), strict=False)
        for line, colour, factor in strokes:
            line.setPen(pg.mkPen(colour, width=2 * factor))
        show_axes(item, axes, em(self))
        start, end = record.time_window()
        item.setXRange(start, end, padding=0.02)
        most = max(2, self.width() // (6 * em(self)))
        item.getAxis("bottom").setTicks([time_ticks(start, end, most) if record.tick else []])
        self._set_curves(self._ahead, len(self._times))

    def _draw_present(self, state: Recording, traces: Sequence[Trace], count: int) -> None:
        self._set_curves(self._behind, count)
        if not self.cursor_line.moving:
            self.cursor_line.setValue(state.tick.time if state.tick else 0)
        names, rows = WrittenNames(state.circuit), []
        last = self.record.tick
        period = last.period if last else None
        for trace, curve in zip(traces, self._curves, strict=True):
            found = readings(self._times[:count], curve[:count], period)
            values = [curve[count - 1] if count else np.nan, *(found or [np.nan] * 3)]

            texts = [
                "—" if isnan(value) else quantity(value, unit_of(trace), 3) for value in values
            ]
            rows.append([trace_name(names, trace), *texts])
        self.readings.show_rows(rows)

    def _set_curves(self, items: list[Any], count: int) -> None:
        for number, item in enumerate(items):
            if number < len(self._curves) and not np.isnan(self._curves[number][:count]).all():
                times, values = thinned(self._times[:count], self._curves[number][:count])
                item.setData(times, values / self._sizes[number])
            else:
                item.setData([], [])

    def _cursor_dragged(self) -> None:
        self.go_to(self.cursor_line.value())

    def _clicked(self, event: Any) -> None:
        self.go_to(self.plot.item.vb.mapSceneToView(event.scenePos()).x())

    def _table(self) -> Rows:
        record = self.record
        return traces_table(record, self.tab.view.on(record.circuit).traces)
