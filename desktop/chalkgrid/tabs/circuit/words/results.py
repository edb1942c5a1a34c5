"""What a solution comes to, in a headline and a sentence."""

from collections.abc import Mapping
from fractions import Fraction

from chalkgrid.language import tr
from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.kinds import (
    SOURCES,
    SWITCHES,
    TRANSISTORS,
    WIRES,
    Trait,
    has,
    model_of,
)
from chalkgrid.solvers.circuit.logic import level_of, outputs_of
from chalkgrid.solvers.circuit.methods.phasors import impedance
from chalkgrid.solvers.circuit.misuse import (
    ammeter_across_source,
    bypassed,
    short_circuit,
    voltmeter_in_series,
)
from chalkgrid.solvers.circuit.models import EMPTY, MELTED
from chalkgrid.solvers.circuit.network.ideal import Fault
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.primitives import Capacitor, Coil, Winding
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import leak_amps
from chalkgrid.solvers.circuit.steady.resistance import exact_resistance
from chalkgrid.solvers.circuit.transient.integrator import RING_DELAY
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.settling_detector import Change
from chalkgrid.solvers.circuit.transient.stream import Halt
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.view import MIN_REPORTED, trace_name
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import angle, place, quantity, reading, unit_name

_FADED_AMPS, MIN_VOLTS = 1e-12, 1e-7
"""In time, anything less is the tail of a decay."""
_MAX_FRACTION_DIGITS = 14
_MAX_NAMES = 4


def listed(circuit: Circuit, cells: list[Cell] | tuple[Cell, ...]) -> str:
    names = WrittenNames(circuit)
    return ", ".join(names[cell] for cell in cells[:_MAX_NAMES]) + (
        "…" if len(cells) > _MAX_NAMES else ""
    )


def least_amps(solution: Solution, in_time: bool = False) -> float:
    """A smaller current is written as about zero. Nothing that happened earlier bears on it."""
    return leak_amps(solution) or (_FADED_AMPS if in_time else 0)


def least_of(solution: Solution, trace: Trace) -> float:
    """The same for anything that is traced in time."""
    if trace.quantity == "current":
        return least_amps(solution, in_time=True)
    return MIN_VOLTS if trace.quantity == "voltage" else MIN_REPORTED


def plotted(record: Recording, trace: Trace) -> Numbers:
    """A trace without its leaks, which a scale of their own would blow up into a signal."""
    values = record.values(trace)
    return values * (abs(values) >= least_of(record.solution, trace)) if record.solution else values


def is_blocked(solution: Solution) -> bool:
    return bool(abs(solution.arm_amps).max(initial=0) < least_amps(solution))


def is_charged(solution: Solution, cell: Cell) -> bool:
    """Whether a battery's current runs against its emf."""
    part, amps = solution.circuit.parts[cell], solution.through(cell)
    if not has(part, Trait.CONSTANT_EMF) or amps is None or solution.is_alternating:
        return False
    return bool(part.volts > 0 and amps.real > least_amps(solution, in_time=True))


def charging(solution: Solution, cell: Cell) -> str:
    return tr(
        "The current of {name} is negative: this battery is being charged.",
        name=WrittenNames(solution.circuit)[cell],
    )


def headline(solution: Solution, names: Mapping[Cell, str], time: float | None) -> list[str]:
    """The result, a quantity to a line."""
    lines = [] if time is None else [f"t = {quantity(time, 's')}"]
    amps, ohms = solution.total_current, solution.total_resistance
    if solution.faults:
        return [
            *lines,
            tr("Short circuit") if solution.state == "short" else tr("Sources conflict"),
        ]
    if solution.circuit.cells_with(Trait.BOOLEAN):
        shown = outputs_of(solution.circuit)[-_MAX_NAMES:]
        return [
            *lines,
            ", ".join(f"{names[c]} = {int(bool(level_of(solution, c)))}" for c in shown),
        ]
    if solution.state == "open":
        return [*lines, tr("Open circuit")]
    if is_blocked(solution):
        return [*lines, "I ≈ 0"]
    if amps is None:
        sources = (solution.circuit.cells_of(*SOURCES) or list(names))[:_MAX_NAMES]
        signs = {cell: ("−" if is_charged(solution, cell) else "") for cell in sources}
        return lines + [
            f"I({names[c]}) = {signs[c]}{reading(solution.current(c), 'A')}" for c in sources
        ]
    is_active = solution.circuit.cells_with(Trait.ROTATES) or solution.circuit.cells_of(
        *TRANSISTORS
    )
    is_load = not is_active or solution.is_alternating
    if ohms is not None and time is None and is_load:
        is_lossy = solution.source and solution.circuit.parts[solution.source].ohms
        letters = "Z" if solution.is_alternating else "R + r" if is_lossy else "R"
        lines.append(f"{letters} = {reading(ohms, 'Ω')}")
    lines.append(f"I = {reading(abs(amps) if time is None or solution.is_rms else amps, 'A')}")
    if solution.is_alternating and time is None and (total := impedance(solution)):
        lines.append(f"φ = {angle(total)}")
    return lines


def exact_fraction(solution: Solution) -> str | None:
    """68000/179 Ω, where the total is not already exact as it is shown."""
    ohms = exact_resistance(solution)
    if ohms is None or Fraction(f"{float(ohms):.3e}") == ohms:
        return None
    if ohms.numerator * ohms.denominator >= 10**_MAX_FRACTION_DIGITS:
        return None
    return f"{ohms}{NO_BREAK}{unit_name('Ω')}"


def trouble(solution: Solution) -> str | None:
    """Why the circuit does not work as it should, if it does not."""
    circuit = solution.circuit
    is_short = solution.state == "short" or short_circuit(solution)
    load, way = bypassed(solution) or (None, ())
    meters = set(circuit.cells_with(Trait.READS_CURRENT))
    if is_short and load and meters.isdisjoint(way):
        return tr(
            "Short circuit! {bypass} Nothing holds the current back, so real wires would get hot.",
            bypass=_bypass(circuit, load, way),
        )
    if across := ammeter_across_source(solution):
        meter, source = (WrittenNames(circuit)[cell] for cell in across)
        return tr(
            "Short circuit: the ammeter {meter} stands across {source}. An ammeter has no "
            "resistance, so it goes in series.",
            meter=meter,
            source=source,
        )
    if solution.faults:
        return _fault(circuit, max(solution.faults, key=lambda fault: fault.kind))
    if short := short_circuit(solution):
        return tr(
            "Short circuit! A wire joins the two poles of {source}. Only its own small resistance "
            "holds the current back, so a real one would get hot.",
            source=listed(circuit, short[:1]),
        )
    if melted := sorted(cell for cell, latch in solution.latched if latch == MELTED):
        if lamps := [cell for cell in melted if has(circuit.parts[cell], Trait.LIGHT)]:
            return tr("Too large a current has burnt out {lamps}.", lamps=listed(circuit, lamps))
        return tr("Too large a current has melted {fuses}.", fuses=listed(circuit, melted))
    if drained := sorted(cell for cell, latch in solution.latched if latch == EMPTY):
        return run_down(circuit, drained)
    if solution.state == "open":
        return _why_open(solution)
    if solution.overloaded:
        return tr(
            "Overloaded: {parts}. A real one would burn out.",
            parts=listed(circuit, solution.overloaded),
        )
    # A switch or a meter across a part may well be meant.
    if load and all(circuit.parts[cell].kind in WIRES for cell in way):
        return _bypass(circuit, load, way)
    return None


def run_down(circuit: Circuit, cells: list[Cell]) -> str:
    return tr("{name} has run down.", name=listed(circuit, cells))


def _bypass(circuit: Circuit, load: Cell, way: tuple[Cell, ...]) -> str:
    name = listed(circuit, [load])
    if switches := [cell for cell in way if circuit.parts[cell].kind in SWITCHES]:
        return tr(
            "The switch {switch} bypasses {name}: the current takes this easy way instead.",
            switch=listed(circuit, switches[:1]),
            name=name,
        )
    return tr("A wire bypasses {name}: the current takes this easy way instead.", name=name)


def _fault(circuit: Circuit, fault: Fault) -> str:
    sources = listed(circuit, fault.sources)
    if fault.kind == "conflict":
        return tr(
            "{sources} force different voltages on the same two points, so no current fits. "
            "Give them an internal resistance.",
            sources=sources,
        )
    if any(has(circuit.parts[cell], Trait.INDUCTIVE) for cell in fault.loop):
        return tr(
            "Short circuit: a coil has no resistance, so the current from {sources} grows "
            "without limit.",
            sources=sources,
        )
    return tr(
        "Short circuit! The current runs from one pole of {sources} straight to the other, and "
        "nothing holds it back. Put a lamp or a resistor in its way.",
        sources=sources,
    )


def _why_open(solution: Solution) -> str:
    circuit, layout = solution.circuit, solution.layout
    if not circuit.cells_of(*SOURCES):
        return tr("There is no source, so no current flows. Add a battery.")
    switches = [
        cell
        for cell in circuit.cells_with(Trait.ON_OFF)
        if not layout.is_closed(cell) and not circuit.parts[cell].relay
    ]
    if loose := circuit.loose_ends():
        return tr(
            "Open circuit: the loose ends are ringed, the first in {place}.",
            place=place(loose[0][0]),
        )
    if meter := voltmeter_in_series(solution):
        return tr(
            "The voltmeter {name} is in series, so no current flows. "
            "A voltmeter goes across a part.",
            name=listed(circuit, [meter]),
        )
    if switches:
        return tr("Open circuit: close {switches}.", switches=listed(circuit, switches))
    if changeovers := circuit.cells_with(Trait.TWO_WAY):
        return tr("Open circuit: flip one of {switches}.", switches=listed(circuit, changeovers))
    return tr("Open circuit: no closed path leads from the source back to it.")


def halted(circuit: Circuit, halt: Halt) -> str:
    return no_answer(circuit, halt.reason, halt.cell, halt.time)


def no_answer(circuit: Circuit, reason: str, cell: Cell, time: float | None = None) -> str:
    """The `reason` is that of a `NoAnswerError`; without a time it is about the settled state."""
    at = {"part": circuit.names[cell], "place": place(cell)}
    if reason == "divergence":
        why = tr("No current fits {part} in {place}. Put a resistance in series with it.", **at)
    elif reason == "too-fast":
        why = tr(
            "{part} in {place} changes too fast to follow. Choose a shorter step or span.", **at
        )
    elif time is None:
        why = tr("{part} in {place} keeps switching itself, so the circuit never settles.", **at)
    else:
        why = tr(
            "{part} in {place} switches itself faster than can be followed. Slow it down with a "
            "capacitor, or choose a shorter step.",
            **at,
        )
    return (
        why if time is None else tr("Stopped at {time}. {why}", time=quantity(time, "s"), why=why)
    )


def not_settled(circuit: Circuit, change: Change) -> str:
    if change.period:
        told = tr(
            "The circuit oscillates with a period of {period}.",
            period=quantity(change.period, "s", 3),
        )
        if circuit.branches(Capacitor, Coil, Winding):
            return told
        return f"{told} " + tr(
            "Each gate is slowed to {delay} here.", delay=quantity(RING_DELAY, "s")
        )
    part = circuit.parts[change.cell]
    report = model_of(part).report
    traced = report.name if report else "voltage" if part.farads else "current"
    name = trace_name(WrittenNames(circuit), Trace(change.cell, traced))
    return {
        "rising": tr("It has not settled: {name} is still rising.", name=name),
        "falling": tr("It has not settled: {name} is still falling.", name=name),
        "swinging": tr("It has not settled: {name} still swings.", name=name),
    }[change.trend]


def no_steady_state() -> str:
    return tr(
        "At this resonance nothing limits the oscillation, so there is no steady state. "
        "Add a resistance, or watch it grow from switch-on."
    )
