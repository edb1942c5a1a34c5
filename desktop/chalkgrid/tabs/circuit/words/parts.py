"""All that can be said of one cell."""

from chalkgrid.language import tr, tr_noop, trc
from chalkgrid.solvers.circuit.hiding import Disclosure, shown_readings
from chalkgrid.solvers.circuit.kinds import (
    DIODES,
    HEATERS,
    JOINTS,
    KINDS,
    LAMPS,
    LOGIC,
    MACHINES,
    SOURCES,
    STORES,
    SWITCHES,
    TRANSISTORS,
    WIRES,
    Trait,
    has,
    is_ideal_fuse,
    is_indicator,
    kinds_with,
)
from chalkgrid.solvers.circuit.lab import meter_reading, quantity_of
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import RANGES, Part
from chalkgrid.solvers.circuit.primitives import Gap, Gauge
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import leak_amps, noise_volts
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.heat import heat_so_far
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.view import MIN_REPORTED, QUANTITIES
from chalkgrid.tabs.circuit.words.fields import field_text, shown_values
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import is_charged
from chalkgrid.tabs.circuit.words.units import place, quantity, reading

_SIGNED = (
    *STORES,
    *SOURCES,
    *DIODES,
    *kinds_with(Trait.READS_VOLTAGE, Trait.ROTATES, Trait.ON_A_CORE),
)
"""The kinds for which it matters which way round their voltage is."""
_SIDES = {
    "N": tr_noop("the top"),
    "E": tr_noop("the right"),
    "S": tr_noop("the bottom"),
    "W": tr_noop("the left"),
}
_MINUTE = 60


def kind_title(part: Part) -> str:
    if is_indicator(part):
        return tr("Indicator")
    return tr("Relay contact") if part.relay else tr(LOOKS[part.kind].title)


def broken_word(part: Part) -> str:
    """What is written beside a part that has melted."""
    return tr("burnt out") if part.kind in LAMPS else tr("melted")


def main_reading(solution: Solution, cell: Cell) -> str:
    part = solution.circuit.parts[cell]
    if part.kind in LOGIC or has(part, Trait.READS_VOLTAGE) or has(part, Trait.JOINS_BY_NAME):
        return reading(solution.voltage(cell), "V")
    amps = solution.through(cell) if part.kind in TRANSISTORS else solution.current(cell)
    return reading(None if amps is None else abs(amps), "A")


def report_text(solution: Solution, cell: Cell, digits: int = 4) -> tuple[str, str]:
    """The sign and the value of what a part reports; empty where it reports nothing."""
    name, value = solution.report(cell) or ("", None)
    if not name:
        return "", ""
    rounded = None if value is None else value * (abs(value) >= MIN_REPORTED)
    return QUANTITIES[name].sign, reading(rounded, QUANTITIES[name].unit, digits)


def volts_shown(solution: Solution, cell: Cell) -> complex | None:
    """Zero where it is only that of a diode's leak."""
    volts = solution.voltage(cell)
    return 0 if volts and abs(volts) < noise_volts(solution) else volts


def figures(solution: Solution, cell: Cell) -> list[tuple[str, str]]:
    """U, I, R and P of a part, by their letters, with what suits it better in place of R."""
    part, volts = solution.circuit.parts[cell], volts_shown(solution, cell)
    amps = solution.current(cell)
    is_leak = amps is not None and 0 < amps < leak_amps(solution)
    current = "I", reading(0 if is_leak else amps, "A")
    if shown_readings(part) < Disclosure.ALL:
        return [current]
    if part.kind in (*JOINTS, *LOGIC):
        return [("U", reading(volts, "V")), current]
    watts = 0 if is_leak else solution.power(cell)
    # The voltage of a changeover switch may be that of its idle contact.
    if has(part, Trait.TWO_WAY) or (is_ideal_fuse(part) and not solution.is_on(cell, MELTED)):
        return [("U", quantity(0, "V")), current, ("R", quantity(0, "Ω")), ("P", quantity(0, "W"))]
    power = "P", reading(-watts if watts and part.kind in SOURCES else watts, "W")
    if part.kind in TRANSISTORS:
        collector, base = (solution.arm(cell, side) for side in part.sides[:2])
        return [
            (trc("transistor", "Uce"), reading(volts, "V")),
            (trc("transistor", "Ic"), reading(collector, "A")),
            (trc("transistor", "Ib"), reading(base, "A")),
            power,
        ]
    voltage = "U", reading(volts if part.kind in _SIGNED or volts is None else abs(volts), "V")
    if part.kind in SOURCES and is_charged(solution, cell):
        current = "I", reading(-(solution.current(cell) or 0), "A")
    return [voltage, current, _third_figure(solution, cell), power, *_energy(solution, cell)]


def _energy(solution: Solution, cell: Cell) -> list[tuple[str, str]]:
    """CU²/2 or LI²/2."""
    part = solution.circuit.parts[cell]
    held = solution.voltage(cell) if has(part, Trait.CAPACITIVE) else solution.through(cell)
    if part.kind not in STORES or held is None or solution.is_alternating:
        return []
    return [("W", quantity((part.farads or part.henries) * held.real**2 / 2, "J"))]


def _third_figure(solution: Solution, cell: Cell) -> tuple[str, str]:
    part, volts, amps = solution.circuit.parts[cell], solution.voltage(cell), solution.through(cell)
    number = solution.layout.index[cell]
    if LOOKS[part.kind].shows_report:
        return report_text(solution, cell)
    if has(part, Trait.CAPACITIVE) and not solution.is_alternating:
        return "q", reading(None if volts is None else volts.real * part.farads, "C")
    if part.kind in DIODES or (part.kind in STORES and solution.is_alternating):
        ohms = reading(abs(volts / amps), "Ω") if volts and amps else "—"
        return "R" if part.kind in DIODES else "X", ohms
    if part.kind in SOURCES:
        return "r", reading(part.ohms, "Ω")
    if len(part.sides) > 2 or part.kind in MACHINES:
        return "R", reading(part.ohms, "Ω")
    is_gap = solution.is_on(cell, MELTED) if part.watts else solution.layout.are(Gap, Gauge)[number]
    return "R", "∞" if is_gap else reading(solution.resistance(cell), "Ω")


def meter_text(solution: Solution, meter: Cell, digits: int = 4) -> str:
    value = meter_reading(solution, meter)
    unit = RANGES[quantity_of(solution.circuit, meter)].unit
    return "—" if value is None else quantity(value, unit, digits)


def describe_cell(
    circuit: Circuit, solution: Solution | None, cell: Cell, meters_only: bool = False
) -> list[str]:
    part = circuit.parts.get(cell)
    if part is None:
        return [f"{place(cell)}: " + trc("circuit cell", "empty")]
    title = " ".join(filter(None, (kind_title(part), WrittenNames(circuit).get(cell))))
    duty = [field_text(part, "duty", 4)] if "duty" in KINDS[part.kind].fields else []
    facts = [", ".join([title, *shown_values(part), *duty, place(cell)])]
    if part.kind in SWITCHES:
        facts.append(_position(part, solution.layout.is_closed(cell) if solution else part.closed))
    if solution and (shown := shown_readings(part, meters_only)) <= Disclosure.DIAL:
        facts += [meter_text(solution, cell)] if shown is Disclosure.DIAL else []
        solution = None
    if solution and part.kind not in WIRES:
        told = dict([*figures(solution, cell), report_text(solution, cell)])
        facts.append(", ".join(f"{letter} = {value}" for letter, value in told.items() if letter))
        if cell in solution.overloaded:
            facts.append(tr("overload"))
        if solution.is_on(cell, MELTED):
            facts.append(broken_word(part))
    return facts + [_arm(circuit, solution, cell, side) for side in part.sides]


def _position(switch: Part, is_closed: bool) -> str:
    if len(switch.sides) > 2:
        return tr("Switched to {side}", side=tr(_SIDES[switch.sides[1 + is_closed]]))
    return tr("The switch is closed") if is_closed else tr("The switch is open")


def _arm(circuit: Circuit, solution: Solution | None, cell: Cell, side: str) -> str:
    name = tr(_SIDES[side])
    if not circuit.is_linked(cell, side):
        return tr("Loose end at {side}", side=name)
    amps = solution.arm(cell, side) if solution else None
    if amps is None:
        return tr("Joined at {side}", side=name)
    size = quantity(abs(amps), "A")
    if isinstance(amps, complex) or not amps:
        return tr("{amps} at {side}", amps=size, side=name)
    if amps.real > 0:
        return tr("{amps} enters at {side}", amps=size, side=name)
    return tr("{amps} leaves at {side}", amps=size, side=name)


def heat_figure(state: CircuitState, cell: Cell, name: str) -> str | None:
    """In a steady state the heat of one minute, and in time the heat so far."""
    part, solution = state.circuit.parts[cell], state.solution
    is_source = part.kind in SOURCES and not has(part, Trait.NON_OHMIC)
    is_load = part.kind in HEATERS and len(part.sides) == 2
    if is_ideal_fuse(part) or not (
        solution and (is_source or is_load) and solution.resistance(cell)
    ):
        return None
    if isinstance(state, Recording):
        return _so_far(state, cell, name)
    if (amps := solution.current(cell)) is None:
        return None
    joules = quantity(amps**2 * solution.resistance(cell) * _MINUTE, "J")
    law = "I²rt" if is_source else "I²Rt"
    return f"Q({name}) = " + tr("{law} = {joules} in 1 min", law=law, joules=joules)


def _so_far(record: Recording, cell: Cell, name: str) -> str | None:
    if (joules := heat_so_far(record, cell)) is None:
        return None
    times, heat = record.times(), quantity(joules, "J", 3)
    if times[0] == 0:
        return f"Q({name}) = " + tr("{joules} so far", joules=heat)
    span = quantity(times[-1] - times[0], "s", 3)
    return f"Q({name}) = " + tr("{joules} in the last {time}", joules=heat, time=span)
