"""The frequency response."""

from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.steady.alternating import Curve, frequency
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.plot import TraceScales
from chalkgrid.tabs.circuit.facts import response_curves
from chalkgrid.tabs.circuit.panels.channels import ChannelBar
from chalkgrid.tabs.circuit.table import Rows, response_table
from chalkgrid.tabs.circuit.view import CircuitView, trace_name
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Axis, Chart, Plot, Rule
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import theme


class ResponsePanel(Panel[Circuit, CircuitView, CircuitState]):
    stage_ems = 21

    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.curves: dict[Trace, Curve] = {}

        self._found: dict[Trace, Curve] | None = None
        self._solution: Solution | None = None
        self.plot = Plot(tr("Frequency response"), "response", self._chart)
        self.caption = FitLabel(1, 2)
        self.caption.setObjectName("response_marks")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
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
            self.caption.show_text(self._caption())
            self.plot.update()

    def _marked(self) -> tuple[list[float], list[float]]:
        """The resonances, and the cut-offs."""
        curves = self.curves.values()
        return (
            next((curve.resonances for curve in curves if curve.resonances), []),
            next((curve.cut_offs for curve in curves if curve.cut_offs), []),
        )

    def _chart(self) -> Chart:
        if self._solution is None or not self.curves:
            return Chart()
        circuit, colours, traces = self._solution.circuit, theme(), list(self.curves)
        sizes = [abs(curve.values) for curve in self.curves.values()]
        # A lossless resonance has no top, and would flatten all the rest.
        scales = TraceScales(traces, [each.clip(0, 3 * np.sort(each)[-6]) for each in sizes], 4)
        decades = np.log10(self.curves[traces[0]].hertz)
        powers = range(ceil(decades[0]), floor(decades[-1]) + 1)
        ticks = [(power, quantity(10.0**power, "Hz")) for power in powers]
        names = [trace_name(WrittenNames(circuit), trace) for trace in traces]
        resonances, cut_offs = self._marked()
        rules = [Rule(log10(hertz), colours.answer.ink) for hertz in resonances or cut_offs]
        return Chart(
            Axis(decades[0], decades[-1], ticks),
            scales.up,
            scales.curves(decades, colours, names),
            rules=[*rules, Rule(log10(frequency(circuit)), colours.text, dashed=False)],
            right=scales.right,
        )

    def _caption(self) -> str:
        if self._solution is None or not self.curves:
            return tr("This appears at the end of the working.")
        own = quantity(frequency(self._solution.circuit), "Hz")
        lines = [tr("Solid line: the source, {hertz}", hertz=own)]
        resonances, cut_offs = self._marked()
        marked = "; ".join(quantity(hertz, "Hz") for hertz in resonances or cut_offs)
        if resonances:
            lines.insert(0, tr("Dashed: resonance at {hertz}", hertz=marked))
        elif cut_offs:
            lines.insert(0, tr("Dashed: cut-off at {hertz}", hertz=marked))
        return "\n".join(lines)

    def _table(self) -> Rows:
        circuit = self._solution.circuit if self._solution else self.tab.problem
        return response_table(circuit.names, self.curves)
