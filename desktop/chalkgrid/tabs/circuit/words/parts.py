"""The parts and their fields by name, and all that can be said of one cell."""

from chalkgrid.language import mark, tr, trc
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import DIODES, FIELDS, RANGES, SOURCES, STORES, WIRES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.units import place, quantity, reading

KINDS = {
    "wire": mark("Wire"),
    "crossing": mark("Crossing"),
    "resistor": mark("Resistor"),
    "lamp": mark("Lamp"),
    "battery": mark("Battery"),
    "switch": mark("Switch"),
    "ammeter": mark("Ammeter"),
    "voltmeter": mark("Voltmeter"),
    "capacitor": mark("Capacitor"),
    "inductor": mark("Coil"),
    "sine": mark("Sine source"),
    "pulse": mark("Pulse source"),
    "diode": mark("Diode"),
    "led": mark("LED"),
}
_FIELDS = {
    "ohms": mark("Resistance"),
    "volts": mark("Voltage"),
    "farads": mark("Capacitance"),
    "henries": mark("Inductance"),
    "hertz": mark("Frequency"),
    "duty": mark("Duty cycle"),
    "saturation_amps": mark("Saturation current"),
    "emission": mark("Emission coefficient"),
    "max_watts": mark("Rated power"),
    "max_volts": mark("Rated voltage"),
    "max_amps": mark("Rated current"),
}
_SIDES = {
    "N": mark("the top"),
    "E": mark("the right"),
    "S": mark("the bottom"),
    "W": mark("the left"),
}


def field_title(kind: str, field: str) -> str:
    if field == "ohms" and kind in (*SOURCES, *DIODES):
        return tr("Internal resistance")
    return tr("Peak voltage") if (kind, field) == ("sine", "volts") else tr(_FIELDS[field])


def main_field(kind: str) -> str | None:
    """The value that is written beside a part and typed into its cell."""
    return None if kind in DIODES else next(iter(FIELDS[kind]), None)


def field_text(part: Part, field: str, digits: int = 9) -> str:
    return quantity(getattr(part, field), RANGES[field].unit, digits)


def short_value(part: Part) -> str:
    field = main_field(part.kind)
    # A sine source is set by its peak, while the readings round it are RMS values.
    return "±" * (part.kind == "sine") + field_text(part, field, 4) if field else ""


def main_reading(solution: Solution, cell: Cell) -> str:
    if solution.circuit.parts[cell].kind == "voltmeter":
        return reading(solution.voltage(cell), "V")
    return reading(solution.current(cell), "A")


def figures(solution: Solution, cell: Cell) -> list[tuple[str, str]]:
    """U, I, R and P of a part, by their letters; a capacitor has its charge in place of R."""
    part, volts, amps = solution.circuit.parts[cell], solution.voltage(cell), solution.through(cell)
    if part.kind == "capacitor" and not solution.is_alternating:
        third = "q", reading(None if volts is None else abs(volts) * part.farads, "C")
    elif part.kind in DIODES or (part.kind in STORES and solution.is_alternating):
        ohms = reading(abs(volts / amps), "Ω") if volts and amps else "—"
        third = "R" if part.kind in DIODES else "X", ohms
    elif part.kind == "voltmeter" or (part.kind == "switch" and solution.layout.is_gap(cell)):
        third = "R", "∞"
    else:
        third = "r" if part.kind in SOURCES else "R", reading(part.ohms, "Ω")
    watts = solution.power(cell)
    if watts and part.kind in SOURCES:
        watts = -watts
    signed = part.kind in ("voltmeter", *STORES, *SOURCES, *DIODES)
    return [
        ("U", reading(volts if signed or volts is None else abs(volts), "V")),
        ("I", reading(solution.current(cell), "A")),
        third,
        ("P", reading(watts, "W")),
    ]


def describe_cell(circuit: Circuit, solution: Solution | None, cell: Cell) -> list[str]:
    part = circuit.parts.get(cell)
    if part is None:
        return [f"{place(cell)}: " + trc("circuit cell", "empty")]
    title = " ".join(filter(None, (tr(KINDS[part.kind]), circuit.names.get(cell))))
    facts = [", ".join([title, *(field_text(part, f, 4) for f in _told_fields(part)), place(cell)])]
    if part.kind == "switch":
        closed = not solution.layout.is_gap(cell) if solution else part.closed
        facts.append(tr("The switch is closed") if closed else tr("The switch is open"))
    if solution and part.kind not in WIRES:
        facts.append(", ".join(f"{letter} = {value}" for letter, value in figures(solution, cell)))
        if cell in solution.overloaded:
            facts.append(tr("overload"))
    return facts + [_arm(circuit, solution, cell, side) for side in part.sides]


def _told_fields(part: Part) -> list[str]:
    first = [field for field in (main_field(part.kind),) if field]
    return first + [field for field in ("hertz", "duty") if field in FIELDS[part.kind]]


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
