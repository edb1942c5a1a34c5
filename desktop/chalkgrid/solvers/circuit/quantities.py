"""Which quantities a circuit has, their values by the solver, and what is asked by default."""

from cmath import phase
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from math import degrees, isclose, sqrt

import numpy as np
from msgspec.structs import replace

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.checking import changed, values_of
from chalkgrid.solvers.circuit.editing.naming import numbered
from chalkgrid.solvers.circuit.kinds import (
    DIODES,
    JOINTS,
    KINDS,
    LOADS,
    LOGIC,
    METERS,
    SOURCES,
    SWITCHES,
    WIRES,
    Trait,
    has,
    is_ideal_fuse,
)
from chalkgrid.solvers.circuit.network.linear import components
from chalkgrid.solvers.circuit.network.modes import natural_rates
from chalkgrid.solvers.circuit.network.ports import LEAK
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.primitives import Emf, Gap, Gauge, Junction
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sought import OF_THE_WHOLE, Alteration, Sought
from chalkgrid.solvers.shared.run import Cell

LEAK_AMPS = 1e-9
"""Less than this, in a circuit with diodes, is their leak."""
MAX_ASKED_BY_DEFAULT = 5
_USUAL_SECONDS = 60
_ROUNDING = 1e-11
"""As a share of the largest value of its kind: less is what the arithmetic leaves of a zero."""


def cell_named(circuit: Circuit, name: str) -> Cell:
    cells = [cell for cell, own in circuit.names.items() if own == name]
    if not cells:
        raise InputError("The circuit has no part named “{name}”.", name=excerpt(name))
    if len(cells) > 1:
        raise InputError("More than one part is named “{name}”.", name=excerpt(name))
    return cells[0]


def part_indices(circuit: Circuit) -> dict[Cell, str]:
    """The parts whose quantities go by a bare index, as I₂ does: the resistors, or else the lamps,
    or else the capacitors."""
    found = {cell: numbered(circuit.parts[cell], name) for cell, name in circuit.names.items()}
    letters = {each[0] for each in found.values() if each}
    letter = next((letter for letter in "RHC" if letter in letters), "")
    return {cell: each[1] for cell, each in found.items() if each and each[0] == letter}


def quantities_of(circuit: Circuit, cell: Cell) -> list[Sought]:
    """What a part of its kind has, the most usual first. Work is offered for one minute."""
    part, name = circuit.parts[cell], circuit.names.get(cell, "")
    letters = _letters_of(part)
    stored = [Sought(letter, name) for letter in letters]
    does_work = "P" in letters and "W" not in letters
    return [*stored, Sought("W", name, _USUAL_SECONDS)] if does_work else stored


def _letters_of(part: Part) -> str:
    if part.kind in (*WIRES, *JOINTS):
        return ""
    if part.kind in LOGIC:
        return "UI"
    if has(part, Trait.CAPACITIVE):
        return "qUWIP"
    if part.henries and has(part, Trait.INDUCTIVE):
        return "IUWP"
    return "UIP" if has(part, Trait.READS_VOLTAGE) or part.kind in SOURCES else "IUP"


def quantities_of_whole(solution: Solution) -> list[Sought]:
    return _defined(solution, map(Sought, OF_THE_WHOLE))


def require_quantity(circuit: Circuit, sought: Sought) -> None:
    """Refuses a part that is not there, and a quantity that the part does not have."""
    if not sought.name:
        return
    letters = _letters_of(circuit.parts[cell_named(circuit, sought.name)])
    if sought.letter in "qW" and sought.letter not in letters and "P" in letters:
        if not sought.seconds:
            raise InputError(
                "{what}: {name} stores none. For what passes in a time, give the seconds, "
                "as in {what}@60.",
                what=str(sought),
                name=sought.name,
            )
    elif sought.letter not in letters or sought.seconds:
        raise InputError("{what}: {name} has no such quantity.", what=str(sought), name=sought.name)


def chosen(circuit: Circuit) -> list[Sought]:
    """The circuit's unknowns, without those of parts that have since been removed or replaced."""
    kept = []
    for sought in circuit.find:
        with suppress(InputError):
            require_quantity(circuit, sought)
            kept.append(sought)
    return kept


def asked(solution: Solution) -> list[Sought]:
    """The chosen unknowns, which may be undefined; or else the default question."""
    return chosen(solution.circuit) or default_question(solution)


def default_question(solution: Solution) -> list[Sought]:
    """What the meters read, or else something that needs every given value."""
    circuit = solution.circuit

    def of_parts(letters: str, cells: list[Cell]) -> list[Sought]:
        some = cells[: 4 * MAX_ASKED_BY_DEFAULT]
        return _defined(solution, (Sought(x, circuit.names[c]) for x in letters for c in some))

    meters = circuit.cells_of(*METERS)[: 4 * MAX_ASKED_BY_DEFAULT]
    found = _defined(solution, (quantities_of(circuit, cell)[0] for cell in meters))
    capacitors = [] if solution.is_rms else circuit.cells_with(Trait.CAPACITIVE)
    if not found and len(capacitors) > 1 and (whole := _defined(solution, [Sought("C")])):
        found = [*whole, *of_parts("qU" if len(capacitors) == 2 else "q", capacitors)]
    found = found or of_parts("q", capacitors)
    if not found and (windings := circuit.cells_with(Trait.ON_A_CORE)):
        loads = [cell for cell in circuit.cells_of(*LOADS) if cell not in windings]
        found = [*of_parts("UI", loads[:2]), *_defined(solution, [Sought("I")])]
    found = found or _defined(solution, map(Sought, "ZIφ" if solution.is_alternating else "RI"))
    if Sought("φ") in found and not value_of(solution, Sought("φ")):
        found.remove(Sought("φ"))
    resisting = [cell for cell in circuit.names if circuit.parts[cell].ohms]
    if Sought("R") in found and len(resisting) == 1:
        found.remove(Sought("R"))  # It is given.
    diodes = circuit.cells_of(*DIODES)
    if found == [Sought("I")] and len(diodes) == 1 and not value_of(solution, found[0]):
        found += of_parts("U", diodes)
    if circuit.analysis() == "transient":
        found += _defined(solution, [Sought("τ")])
    found = found or of_parts("I", circuit.cells_of(*LOADS))
    return found[:MAX_ASKED_BY_DEFAULT]


def _defined(solution: Solution, candidates: Iterable[Sought]) -> list[Sought]:
    defined = []
    for sought in candidates:
        with suppress(InputError):
            value_of(solution, sought)
            defined.append(sought)
    return defined


def value_of(solution: Solution, sought: Sought) -> float:
    """Its size in SI units, free of the solver's noise: no sign, since no direction is drawn.

    Raises an `InputError` that names the quantity, where the circuit has none such.
    """
    require_quantity(solution.circuit, sought)
    if sought.name:
        value = _of_part(solution, sought, cell_named(solution.circuit, sought.name))
    else:
        value = None if solution.faults else _of_whole(solution, sought.letter)
    if value is None:
        raise InputError("{what} is undefined in this circuit.", what=str(sought))
    return float(value)


def _of_part(solution: Solution, sought: Sought, cell: Cell) -> float | None:
    part, amps, volts = solution.circuit.parts[cell], _amps(solution, cell), _volts(solution, cell)
    if sought.letter == "I":
        return amps
    if sought.letter == "U":
        return volts
    if sought.letter == "q" and sought.seconds:
        return None if amps is None or solution.is_rms else amps * sought.seconds
    if sought.letter == "P" or sought.seconds:
        watts = 0 if 0 in (amps, volts) and len(part.sides) == 2 else solution.power(cell)
        return None if watts is None else abs(watts) * (sought.seconds or 1)
    held = volts if part.farads else amps
    if held is None or solution.is_rms:
        return None  # On alternating current, what is stored swings.
    return (
        part.farads * held if sought.letter == "q" else (part.farads + part.henries) * held**2 / 2
    )


def leak_amps(solution: Solution) -> float:
    """A smaller current is only what the diodes let through backwards."""
    junctions = solution.layout.are(Junction)
    if not junctions.any():
        return 0
    return float(max(LEAK_AMPS, 4 * LEAK * abs(solution.volts[junctions]).max()))


def noise_volts(solution: Solution) -> float:
    """A smaller voltage is only that of such a leak, or what the arithmetic leaves of a zero."""
    largest = abs(solution.volts).max()
    leaked = min(leak_amps(solution) * solution.layout.ohms.max(), 1e-5 * largest)
    return float(max(leaked, 100 * _ROUNDING * largest))


def _amps(solution: Solution, cell: Cell) -> float | None:
    if (amps := solution.current(cell)) is None:
        return None
    noise = max(leak_amps(solution), _ROUNDING * abs(solution.arm_amps).max())
    return amps if amps >= noise else 0


def _volts(solution: Solution, cell: Cell) -> float | None:
    if (volts := solution.voltage(cell)) is None:
        return None
    if is_ideal_fuse(solution.circuit.parts[cell]) and solution.current(cell):
        return 0
    return abs(volts) if abs(volts) >= noise_volts(solution) else 0


def sources_in_series(solution: Solution) -> dict[Cell, int]:
    """All the sources, if one current passes them all: 1 for each that faces as the first does,
    and -1 for the others. Otherwise nothing."""
    layout, sources = solution.layout, solution.layout.supplies.tolist()
    if len(sources) < 2 or solution.circuit.cells_of(*LOGIC):
        return {solution.source: 1} if solution.source else {}
    joins = ~layout.are(Gap, Gauge)
    joins[sources] = False
    piece = components(layout.nets, layout.first[joins], layout.second[joins])
    ends = {n: (piece[layout.first[n]], piece[layout.second[n]]) for n in sources}
    meeting = defaultdict(list)
    for number, pair in ends.items():
        for end in pair:
            meeting[end].append(number)
    if any(len(numbers) > 2 for numbers in meeting.values()):
        return {}
    signs, waiting = {sources[0]: 1}, [sources[0]]
    for number in waiting:
        for side, end in enumerate(ends[number]):
            for other in set(meeting[end]) - set(signs):
                signs[other] = signs[number] * (-1 if ends[other][side] == end else 1)
                waiting.append(other)
    return {layout.cells[n]: signs[n] for n in sources} if len(signs) == len(sources) else {}


def _of_whole(solution: Solution, letter: str) -> float | None:
    """Sources in series count as one. R and Z are its emf over its current, as in the JSON."""
    if letter == "τ":
        return _time_constant(solution)
    circuit, layout, signs = solution.circuit, solution.layout, sources_in_series(solution)
    if not signs or (amps := _amps(solution, next(iter(signs)))) is None:
        return None
    if letter == "I":
        return amps
    sources = {cell: layout.branch(layout.index[cell]) for cell in signs}
    if not all(isinstance(source, Emf) for source in sources.values()):
        return None
    if solution.is_rms and (len(signs) > 1 or not solution.is_alternating):
        return None
    emf = abs(sum(signs[cell] * source.volts for cell, source in sources.items()))
    emf /= sqrt(2) if solution.is_alternating else 1
    if letter == "C":
        return None if amps or solution.is_rms or not emf else _capacitance(solution, emf)
    if not (amps and emf):
        return None
    inner = sum(source.ohms for source in sources.values())
    if letter == "η":
        useful = abs(sum(solution.power(cell) or 0 for cell in signs))
        is_charging = len({signs[cell] * s.volts > 0 for cell, s in sources.items()}) > 1
        return useful / (useful + amps**2 * inner) if inner and not is_charging else None
    if letter in "Zφ":
        if not solution.is_alternating:
            return None
        shift = abs(degrees(phase(solution.total_resistance or 0)))
        return emf / amps if letter == "Z" else round(shift, 9)
    is_reactive = solution.is_alternating and not isclose(
        (solution.total_resistance or 0).real, emf / amps, rel_tol=1e-6
    )
    is_curved = any(
        KINDS[circuit.parts[c].kind].fields for c in circuit.cells_with(Trait.NON_OHMIC)
    )
    return None if is_reactive or is_curved else emf / amps


def _capacitance(solution: Solution, emf: float) -> float | None:
    """The one capacitor that would store the same energy."""
    circuit = solution.circuit
    cells = circuit.cells_with(Trait.CAPACITIVE)
    if any(circuit.parts[cell].start_volts for cell in cells):
        return None
    stored = sum(circuit.parts[cell].farads * (_volts(solution, cell) or 0) ** 2 for cell in cells)
    return stored / emf**2 or None


def _time_constant(solution: Solution) -> float | None:
    """Only a circuit with a single rate of decay has one."""
    if solution.circuit.cells_with(Trait.NON_OHMIC, Trait.EMPIRICAL, Trait.ON_A_CORE):
        return None
    rates = natural_rates(solution.layout)
    if not len(rates) or not np.allclose(rates, rates[0].real, rtol=1e-6, atol=0):
        return None
    return float(-1 / rates[0].real)


def main_field(part: Part) -> str | None:
    """What `NAME=VALUE` sets: the field of the part's slider, or else its first value."""
    built_in = KINDS[part.kind].slider
    return part.slider or (built_in[0] if built_in else next(iter(values_of(part.kind)), None))


def altered(circuit: Circuit, change: Alteration) -> Circuit:
    """The circuit after the change. Raises an `InputError` where the part cannot change so."""
    cell = cell_named(circuit, change.name)
    part = circuit.parts[cell]
    if change.value is None:
        if part.kind not in SWITCHES:
            raise InputError("{name} is no switch. Give it a value: {name}=5.", name=change.name)
        part = changed(part, closed=not part.closed)
    elif field := main_field(part):
        part = changed(part, **{field: change.value})
    else:
        raise InputError("{name} has no value to change.", name=change.name)
    return replace(circuit, parts=circuit.parts | {cell: part})
