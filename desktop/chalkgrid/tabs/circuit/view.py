"""How a circuit is looked at."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple, Self

from chalkgrid.language import tr_noop
from chalkgrid.solvers.circuit.kinds import Trait, has, model_of
from chalkgrid.solvers.circuit.logic import MAX_LANES, usual_lanes
from chalkgrid.solvers.circuit.network.solution import Terminal
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.frame.view import ForDocument, ForTab, Unsaved, View

MAX_TRACES = 4
MIN_REPORTED = 1e-4
"""A smaller speed, charge or heat comes from a leak, and counts as none."""
FlowName = Literal["conventional", "electron", "off"]
FLOWS: dict[FlowName, int] = {"conventional": 1, "electron": -1, "off": 0}
"""1 for dots that go with the current, -1 against it, 0 for none."""


class TracedQuantity(NamedTuple):
    sign: str
    unit: str
    title: str = ""


QUANTITIES = {
    "voltage": TracedQuantity("U", "V"),
    "current": TracedQuantity("I", "A"),
    "speed": TracedQuantity("ω", "rad/s", tr_noop("Trace its speed")),
    "charge": TracedQuantity("q", "%", tr_noop("Trace its charge")),
    "temperature": TracedQuantity("T", "K", tr_noop("Trace its temperature")),
    "heat": TracedQuantity("θ", "%", tr_noop("Trace how near it is to melting")),
}


@dataclass(frozen=True)
class CircuitView(View):
    ansi: ForTab[bool] = False
    wire_numbers: ForTab[bool] = True
    """Off, each branch has one number in place of one in every cell."""
    meters_only: ForDocument[bool] = False
    voltages: ForDocument[bool] = False
    instruments: ForDocument[bool] = True
    """Large meters and sliders stand under the board."""
    dials: ForDocument[bool] = False
    needles: ForDocument[bool] = False
    """The meters have large dials and no digits, so the pupil reads them and types each reading."""
    line: ForDocument[bool] = True
    """The graph of the readings has its line. A lab leaves it out until it is asked for."""
    across: ForDocument[int] = 0
    up: ForDocument[int] = 0
    """The columns of readings that are plotted, counted from 1; with 0 the usual one is."""
    flow: ForTab[FlowName] = "conventional"
    potentials: ForDocument[bool] = False
    plot_on_board: ForDocument[bool] = False
    trace_current: ForDocument[bool] = False
    probes: ForDocument[tuple[Terminal, ...]] = ()
    traces: ForDocument[tuple[Trace, ...]] = ()
    lanes: ForDocument[tuple[Cell, ...]] = ()
    asks_totals: ForDocument[bool] = False
    """A task from before unknowns could be chosen asks for the totals and for every reading."""
    tool: Unsaved[ForTab[str]] = "wire"
    ohms: Unsaved[ForTab[float]] = 500
    """Of the next resistor."""
    stocked: Unsaved[ForDocument[int | None]] = None
    """The entry of a level's stock that is in hand; `tool` is then the tool of its kind."""
    feedback: Unsaved[ForDocument[bool]] = True
    """Off, as in a test, a level's goals are told but not checked."""
    tip: Unsaved[ForDocument[str]] = ""
    """An example's line on what to try, untranslated."""

    def shows_lanes(self, circuit: Circuit) -> bool:
        """Whether the plot under the circuit is the logic analyser's, not the oscilloscope's."""
        return self.panel != "scope" and bool(circuit.cells_with(Trait.BOOLEAN))

    def conceals(self, circuit: Circuit) -> bool:
        """Whether the results are left for the class to work out from the readings."""
        return self.meters_only or self.needles or circuit.has_secret

    def on(self, circuit: Circuit) -> Self:
        """With the probes and traces that this circuit has room for, or else its usual traces."""
        if self.needles and not self.meters_only:
            return replace(self, meters_only=True).on(circuit)
        if circuit.has_fault and (self.flow != "off" or not self.meters_only):
            return replace(self, meters_only=True, flow="off").on(circuit)
        parts = circuit.parts
        probes = [
            (cell, side)
            for cell, side in self.probes
            if cell in parts and side in parts[cell].sides
        ]
        traces: list[Trace] = []
        fits = partial(_is_metered if self.meters_only else _fits, circuit)
        if circuit.changes_in_time():
            traces = [trace for trace in dict.fromkeys(self.traces) if fits(trace)]
            traces = traces[:MAX_TRACES] or list(filter(fits, _usual_traces(circuit)))[:2]
        lanes = [cell for cell in dict.fromkeys(self.lanes) if cell in circuit.names]
        lanes = lanes[:MAX_LANES] or usual_lanes(circuit)
        return replace(self, probes=tuple(probes[:2]), traces=tuple(traces), lanes=tuple(lanes))


def _fits(circuit: Circuit, trace: Trace) -> bool:
    if trace.cell not in circuit.names:
        return False
    report = model_of(circuit.parts[trace.cell], circuit.analysis() != "transient").report
    is_traced = report is not None and (circuit.analysis() == "transient" or report.name == "speed")
    return trace.quantity in ("voltage", "current", report.name if report and is_traced else "")


def _is_metered(circuit: Circuit, trace: Trace) -> bool:
    meter = Trait.READS_VOLTAGE if trace.quantity == "voltage" else Trait.READS_CURRENT
    return trace.cell in circuit.cells_with(meter) and _fits(circuit, trace)


def trace_name(names: Mapping[Cell, str], trace: Trace) -> str:
    return f"{QUANTITIES[trace.quantity].sign}({names[trace.cell]})"


def unit_of(trace: Trace) -> str:
    return QUANTITIES[trace.quantity].unit


def _usual_traces(circuit: Circuit) -> list[Trace]:
    """What the lesson is most likely about, then what drives it."""
    ranked = sorted((look.traces, kind) for kind, look in LOOKS.items() if look.traces)
    found = [
        Trace(cell, quantity)
        for (_, quantities), kind in ranked
        for cell in circuit.cells_of(kind)[:1]
        for quantity in quantities.split()
    ]
    if circuit.cells_with(Trait.READS_VOLTAGE):
        found = [trace for trace in found if not has(circuit.parts[trace.cell], Trait.CAPACITIVE)]
    return found
