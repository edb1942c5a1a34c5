"""The frequency response. It imports pyqtgraph, so it is itself imported on first use."""

from math import ceil, floor, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.steady.alternating import Curve, frequency
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.axes import axes_for, stroke_factors
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.facts import response_curves
from chalkgrid.tabs.circuit.panels.channels import ChannelBar, show_axes
from chalkgrid.tabs.circuit.table import Rows, response_table
from chalkgrid.tabs.circuit.view import CircuitView, trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Plot
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme


class ResponsePanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.curves: dict[Trace, Curve] = {}

        self._found: dict[Trace, Curve] | None = None
        self._solution: Solution | None = None
        self.plot = Plot(tr("Frequency response"))
        self.plot.setMinimumHeight(8 * em(self))
        self.caption = FitLabel(0.95, 2)
        self.caption.setObjectName("response_marks")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.plot.restyled.connect(self._draw)
        screen = QWidget()
        column((self.plot, 1), self.caption, parent=screen).setSpacing(0)
        column(
            self.add_controls(ChannelBar(tab, screen, self._table)), (screen, 1), parent=self
        ).setSpacing(2)

    def refresh(self) -> None:
        solution = None if self.tab.masked else self.tab.moment.state.solution
        if self.tab.problem.analysis() != "alternating" or (
            solution and not solution.is_alternating
        ):
            solution = None
        traces = self.tab.view.on(self.tab.problem).traces
        curves = self.tab.findings.get(response_curves(solution, traces)) if solution else None
        if curves is not self._found or not self.caption.text():
            self._solution, self._found, self.curves = solution, curves, curves or {}
            self._draw()

    def _draw(self) -> None:
        item, colours = self.plot.item, series_colours(theme())
        item.clear()
        if self._solution is None or not self.curves:
            show_axes(item, axes_for([]), em(self))
            item.getAxis("bottom").setTicks([[]])
            self.caption.show_text(tr("This appears at the end of the working."))
            return
        circuit, first = self._solution.circuit, next(iter(self.curves.values()))
        # A lossless resonance has no top, and would flatten all the rest.
        sizes = {t: abs(c.values) for t, c in self.curves.items()}
        sizes = {t: v.clip(0, 3 * np.sort(v)[-6]) for t, v in sizes.items()}
        axes = axes_for([(unit_of(trace), values) for trace, values in sizes.items()], 4)
        show_axes(item, axes, em(self))
        decades, names = np.log10(first.hertz), WrittenNames(circuit)
        order = self.tab.view.on(circuit).traces
        heights = [values / axes.per_division[unit_of(trace)] for trace, values in sizes.items()]
        for line, (trace, factor) in enumerate(zip(sizes, stroke_factors(heights), strict=True)):
            colour = colours[order.index(trace) if trace in order else 0]
            item.plot(decades, heights[line], pen=pg.mkPen(colour, width=2 * factor))
            label = pg.TextItem(trace_name(names, trace), colour, anchor=(1, -0.8 * line))
            label.setFont(sized_font(em(self) * 0.9, bold=True))
            label.setPos(decades[-1], axes.highest)
            item.addItem(label, ignoreBounds=True)
        item.setXRange(decades[0], decades[-1], padding=0.02)
        powers = range(ceil(decades[0]), floor(decades[-1]) + 1)
        every = ceil(len(powers) / max(2, self.width() // (6 * em(self))))
        ticks = [(power, quantity(10.0**power, "Hz")) for power in powers[::every]]
        item.getAxis("bottom").setTicks([ticks])
        self._mark(frequency(circuit))

    def _mark(self, own: float) -> None:
        curves = self.curves.values()
        resonances = next((curve.resonances for curve in curves if curve.resonances), [])
        cut_offs = next((curve.cut_offs for curve in curves if curve.cut_offs), [])
        dashed = pg.mkPen(theme().answer.ink, width=2, style=Qt.PenStyle.DashLine)
        for hertz in resonances or cut_offs:
            self.plot.item.addLine(x=log10(hertz), pen=dashed)
        self.plot.item.addLine(x=log10(own), pen=pg.mkPen(theme().text, width=1))
        lines = [tr("Solid line: the source, {hertz}", hertz=quantity(own, "Hz"))]
        marked = "; ".join(quantity(hertz, "Hz") for hertz in resonances or cut_offs)
        if resonances:
            lines.insert(0, tr("Dashed: resonance at {hertz}", hertz=marked))
        elif cut_offs:
            lines.insert(0, tr("Dashed: cut-off at {hertz}", hertz=marked))
        self.caption.show_text("\n".join(lines))

    def _table(self) -> Rows:
        circuit = self._solution.circuit if self._solution else self.tab.problem
        return response_table(circuit.names, self.curves)
