"""How a circuit is looked at."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from chalkgrid.solvers.circuit.network.solution import Terminal
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import ForDocument, ForTab, Unsaved, View

MOST_TRACES = 4
FlowName = Literal["conventional", "electron", "off"]
FLOWS: dict[FlowName, int] = {"conventional": 1, "electron": -1, "off": 0}
"""1 for dots that go with the current, -1 against it, 0 for none."""


@dataclass(frozen=True)
class CircuitView(View):
    ansi: ForTab[bool] = False
    wire_numbers: ForTab[bool] = True
    flow: ForTab[FlowName] = "conventional"
    potentials: ForDocument[bool] = False
    plot_on_board: ForDocument[bool] = False
    trace_current: ForDocument[bool] = False
    probes: ForDocument[tuple[Terminal, ...]] = ()
    traces: ForDocument[tuple[Trace, ...]] = ()
    tool: Unsaved[ForTab[str]] = "wire"

    def on(self, circuit: Circuit) -> Self:
        """With the probes and traces that this circuit has room for, or else its usual traces."""
        parts = circuit.parts
        probes = [
            (cell, side)
            for cell, side in self.probes
            if cell in parts and side in parts[cell].sides
        ]
        traces: list[Trace] = []
        if circuit.changes_in_time():
            traces = [trace for trace in dict.fromkeys(self.traces) if trace.cell in circuit.names]
            traces = traces[:MOST_TRACES] or _usual_traces(circuit)
        return replace(self, probes=tuple(probes[:2]), traces=tuple(traces))


def letter_of(trace: Trace) -> str:
    return "U" if trace.quantity == "voltage" else "I"


def trace_name(names: dict[Cell, str], trace: Trace) -> str:
    return f"{letter_of(trace)}({names[trace.cell]})"


def unit_of(trace: Trace) -> str:
    return "V" if trace.quantity == "voltage" else "A"


def _usual_traces(circuit: Circuit) -> list[Trace]:
    """What the lesson is most likely about, then what drives it."""
    wanted = (
        ("voltmeter", "voltage"),
        ("ammeter", "current"),
        ("led", "current"),
        ("inductor", "current"),
        ("capacitor", "voltage"),
        ("sine", "voltage"),
        ("pulse", "voltage"),
        ("lamp", "current"),
        ("resistor", "current"),
    )
    found = [Trace(cell, what) for kind, what in wanted for cell in circuit.cells_of(kind)[:1]]
    if circuit.cells_of("voltmeter"):
        found = [trace for trace in found if circuit.parts[trace.cell].kind != "capacitor"]
    return found[:2]
