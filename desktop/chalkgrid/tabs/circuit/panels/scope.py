"""The oscilloscope."""

from math import isnan

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import Recording, readings
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.drawing.plot import TraceScales, direction, shown_trace, time_axis
from chalkgrid.tabs.circuit.panels.channels import ChannelBar, TimePanel
from chalkgrid.tabs.circuit.table import Rows, traces_table
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Chart, Plot, PlotCurve, Rule, letter_for
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import faded, mix, theme

_LINE_LETTERS = 1.3
_NAME_LETTERS, _COLUMN_LETTERS = 3.6, 4.5


class _Readings(QWidget):
    """A row for each trace, in its colour. The last columns are left out where there is no room."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._panel = panel
        self.setObjectName("readings")
        self.setAccessibleName(tr("Readings"))

    def show_rows(self, rows: list[list[str]]) -> None:
        self.rows = [["", tr("now"), tr("peak"), tr("RMS"), tr("mean")], *rows]
        self.setAccessibleDescription("; ".join(" ".join(row) for row in self.rows))
        self.fit_rows()

    def fit_rows(self) -> None:
        self.setFixedHeight(round(letter_for(self._panel) * _LINE_LETTERS * len(self.rows)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        letter = letter_for(self._panel)
        left, height = letter * _NAME_LETTERS, letter * _LINE_LETTERS
        count = min(max(1, int((self.width() - left) / letter / _COLUMN_LETTERS)), 4)
        width = (self.width() - left) / count
        with QPainter(self) as painter:
            # Without a band, the headings read as part of the time axis just above them.
            painter.fillRect(QRectF(0, 0, self.width(), height), faded(theme().text, 0.08))
            inks = theme().muted, *series_colours(theme())
            for line, (row, ink) in enumerate(zip(self.rows, inks, strict=False)):
                name = QRectF(0, line * height, left, height)
                draw_text(painter, name, row[0], ink, letter, bold=True)
                for place, text in enumerate(row[1 : 1 + count]):
                    box = QRectF(left + place * width, line * height, width, height)
                    draw_text(painter, box, text, ink, letter)


class ScopePanel(TimePanel):
    stage_ems = 23.5

    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self._traces: tuple[Trace, ...] = ()
        self._drawn: Recording | None = None
        self._curves: list[Numbers] = []
        self._times, self._scales = np.zeros(0), TraceScales([], [])
        self.plot, self.readings = Plot(tr("Oscilloscope"), "scope", self._chart), _Readings(self)
        self.plot.pointed.connect(self.go_to)
        screen = QWidget()
        column((self.plot, 1), self.readings, parent=screen).setSpacing(4)
        column(
            self.add_controls(ChannelBar(tab, screen, self._table)), (screen, 1), parent=self
        ).setSpacing(2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.readings.fit_rows()

    def refresh(self) -> None:
        state = self.tab.moment.state
        if not isinstance(state, Recording):
            return
        self.follow(state)
        record = self.record
        hidden = self.tab.masked or record.tick is None
        traces = () if hidden else self.tab.view.on(state.circuit).traces
        if record is not self._drawn or traces != self._traces:
            self._drawn, self._traces, self._times = record, traces, record.times()
            self._curves = [shown_trace(record, trace) for trace in traces]
            self._scales = TraceScales(traces, self._curves)
        self.readings.show_rows(list(map(self._row, traces, self._curves)))
        self.plot.update()

    def _row(self, trace: Trace, curve: Numbers) -> list[str]:
        record, count = self.record, self.passed
        period = record.tick.period if record.tick else None
        found = readings(self._times[:count], curve[:count], period)
        values = [curve[count - 1] if count else np.nan, *(found or [np.nan] * 3)]
        texts = ["—" if isnan(value) else quantity(value, unit_of(trace), 3) for value in values]
        return [trace_name(WrittenNames(record.circuit), trace), *texts]

    def _chart(self) -> Chart:
        colours, scales, times = theme(), self._scales, self._times
        now = max(self.passed - 1, 0)
        ahead = [
            PlotCurve(times[now:], heights[now:], mix(colours.panel, ink, 0.35), weight=0.6)
            for heights, ink in zip(scales.heights, series_colours(colours), strict=False)
        ]
        return Chart(
            time_axis(self.record),
            scales.up,
            [*ahead, *scales.curves(times[: self.passed], colours)],
            rules=[Rule(times[now], colours.text)] if len(times) else [],
            right=scales.right,
        )

    def _table(self) -> Rows:
        record = self.record
        traces = self.tab.view.on(record.circuit).traces
        return traces_table(record, traces, [direction(record, trace) for trace in traces])
