"""The same circuit with other values, which behaves as the original does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import isclose
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.kinds import DIODES, KINDS, SWITCHES, TRANSISTORS
from chalkgrid.solvers.circuit.logic import has_truth_table, inputs_of, may_remember, truth_table
from chalkgrid.solvers.circuit.models import FUNCTIONS
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.choosing import BLEMISH, NO_QUESTION, TOO_EASY, soundest
from chalkgrid.solvers.shared.run import Cell

_VARIED = {
    **dict.fromkeys(("resistor", "rheostat", "potentiometer", "lamp"), "ohms"),
    **dict.fromkeys(("battery", "sine", "pulse"), "volts"),
    "capacitor": "farads",
    "inductor": "henries",
    "solar": "amps",
}
_LINEAR = (
    *(kind for kind, entry in KINDS.items() if entry.family in ("wire", "joint", "resistor")),
    *(*SWITCHES, "ammeter", "voltmeter", "lamp", "battery", "sine", "pulse"),
    *("capacitor", "inductor"),
)
_ROUND = 10, 12, 15, 18, 20, 24, 25, 30, 36, 40, 45, 50, 60, 75, 80, 90
_WIDE, _NARROW = 3.0, 1.35
"""By how many times a value may change. Diodes, relays and the like only work near their own."""
_ATTEMPTS = 32
_MAX_PARTS_TRIED = 1500
_MIN_CONDUCTING = 1e-5

_Place = tuple[Cell, str]
"""A part's cell, and one of its fields."""
_Column = tuple[frozenset[bool | None], ...]


class _Behaviour(NamedTuple):
    manner: object
    """What a variant must keep: what conducts, what is latched and what is overloaded."""
    amps: list[float]
    ohms: float
    """Of the whole circuit, or 0."""


def variant_of(circuit: Circuit, random: Random) -> Circuit:
    """In a logic circuit the numbers do not matter, so its gates and switches are drawn anew."""
    circuit = replace(circuit, readings=Logbook())
    if circuit.cells_of("gate") and has_truth_table(circuit):
        if may_remember(circuit):
            return _with_other_inputs(circuit, random)
        rewired = (_with_other_gates(circuit, random) for _ in range(_ATTEMPTS // 4))
        return soundest(rewired, partial(_flaws_in_logic, _columns(circuit)), circuit)
    most = _ATTEMPTS if _is_for_mental_arithmetic(circuit) else _ATTEMPTS // 4
    tries = max(1, min(most, _MAX_PARTS_TRIED // (len(circuit.parts) + 1)))
    # A balanced bridge stays balanced only if its resistances change together.
    fresh = (
        _with_round_currents(_drawn(circuit, random, together=attempt >= tries * 0.9), random)
        for attempt in range(tries + 1)
    )
    return soundest(fresh, partial(_flaws, circuit, _behaviour(circuit)), circuit)


def _with_other_gates(circuit: Circuit, random: Random) -> Circuit:
    functions = [name for name in FUNCTIONS if name != "not"]
    gates = {
        cell: replace(circuit.parts[cell], function=random.choice(functions))
        for cell in circuit.cells_of("gate")
        if circuit.parts[cell].function in functions
    }
    return _with_other_inputs(replace(circuit, parts=circuit.parts | gates), random)


def _with_other_inputs(circuit: Circuit, random: Random) -> Circuit:
    switches = {
        cell: replace(circuit.parts[cell], closed=random.random() < 0.5)
        for cell in inputs_of(circuit)
    }
    return replace(circuit, parts=circuit.parts | switches)


def _columns(circuit: Circuit) -> list[_Column]:
    return list(zip(*(row.outputs for row in truth_table(circuit)), strict=True))


def _flaws_in_logic(known: list[_Column], circuit: Circuit) -> Iterator[int]:
    """An output must depend on the switches, as the original's does."""
    columns = _columns(circuit)
    for column, original in zip(columns, known, strict=True):
        yield NO_QUESTION * (set(column) != set(original))
    yield TOO_EASY * (columns == known)
    yield BLEMISH * (len(set(columns)) < len(set(known)))


def _is_linear(circuit: Circuit) -> bool:
    return all(part.kind in _LINEAR for part in circuit.parts.values())


def _near(value: float, times: float, among: Sequence[int] = _ROUND) -> list[float]:
    """The round values of the same sign that are within so many times of this one."""
    power = int(f"{abs(value):e}".partition("e")[2])
    sizes = (float(f"{digits}e{power + shift}") for shift in (-2, -1, 0) for digits in among)
    near = [size for size in sizes if abs(value) / times <= size <= abs(value) * times]
    return [size if value > 0 else -size for size in near]


def _with_values(circuit: Circuit, values: dict[_Place, float]) -> Circuit:
    """A value that its part or its slider does not allow stays as it was."""
    parts = dict(circuit.parts)
    for (cell, field), value in values.items():
        part = parts[cell]
        is_off_slider = part.slider == field and not part.slide_from <= value <= part.slide_to
        with suppress(InputError):
            parts[cell] = (
                part if is_off_slider else changed(part, **{field: float(f"{value:.12g}")})
            )
    return replace(circuit, parts=parts)


def _drawn(circuit: Circuit, random: Random, together: bool) -> Circuit:
    """Three or more equal values are a symmetry, as in a cube of resistors, and stay equal."""
    old: dict[_Place, tuple[str, float]] = {
        (cell, field): (field, getattr(part, field))
        for cell, part in sorted(circuit.parts.items())
        for field in (_VARIED.get(part.kind), *part.hidden)
        if field and getattr(part, field)
    }
    is_linear = _is_linear(circuit)
    times = _WIDE if is_linear and not circuit.changes_in_time() else 2 if is_linear else _NARROW
    factor = random.choice((0.5, 1.5, 2, 3) if is_linear else (0.8, 0.9, 1.1, 1.2))
    shared = {each: random.choice(_near(each[1], times)) for each in dict.fromkeys(old.values())}
    equals, values = Counter(old.values()), {}
    for place, (field, value) in old.items():
        if together and field == "ohms":
            values[place] = value * factor
        elif equals[field, value] > 2:
            values[place] = shared[field, value]
        else:
            values[place] = random.choice(_near(value, times))
    return _with_values(circuit, values)


def _with_round_currents(circuit: Circuit, random: Random) -> Circuit:
    """Currents grow in step with a lone battery, so its voltage can be chosen to suit them."""
    batteries = circuit.cells_of("battery")
    if len(batteries) != 1 or not _is_for_mental_arithmetic(circuit):
        return circuit
    volts, behaviour = circuit.parts[batteries[0]].volts, _behaviour(circuit)
    if not (volts and behaviour):
        return circuit
    choices = _near(volts, 2)
    random.shuffle(choices)
    choices += _near(volts, 2, range(10, 100))
    best = min(choices, key=lambda new: sum(_is_ragged(a * new / volts) for a in behaviour.amps))
    return _with_values(circuit, {(batteries[0], "volts"): best})


def _is_for_mental_arithmetic(circuit: Circuit) -> bool:
    return _is_linear(circuit) and not circuit.changes_in_time()


def _is_ragged(number: float) -> bool:
    """Whether it takes more than three digits to write exactly."""
    return not isclose(number, float(f"{number:.2e}"), rel_tol=1e-9)


def _behaviour(circuit: Circuit) -> _Behaviour | None:
    """Of the steady state, where that is what the circuit is about."""
    analysis = circuit.steady_analysis()
    is_restless = circuit.analysis() == "transient" and not _is_linear(circuit)
    if analysis is None or is_restless or not circuit.parts:
        return None
    try:
        solution = (solve_direct if analysis == "direct" else solve_alternating)(circuit)
    except (NoAnswerError, SingularError):
        return None
    amps = {cell: solution.current(cell) or 0.0 for cell in circuit.names}
    valves = circuit.cells_of(*DIODES, *TRANSISTORS)
    least = max(amps.values(), default=0) * 1e-9
    idle = [c for c, a in amps.items() if a <= (_MIN_CONDUCTING if c in valves else least)]
    manner = solution.state, idle, solution.latched, solution.overloaded
    return _Behaviour(
        manner,
        [amps[cell] for cell in amps if cell not in idle],
        abs(solution.total_resistance or 0),
    )


def _flaws(original: Circuit, known: _Behaviour | None, circuit: Circuit) -> Iterator[int]:
    yield TOO_EASY * (circuit == original)
    if known is None:
        return
    behaviour = _behaviour(circuit)
    if behaviour is None or behaviour.manner != known.manner:
        yield NO_QUESTION
        return
    yield TOO_EASY * any(map(isclose, behaviour.amps, known.amps))
    # Between equal resistances a current halves, which hides the mistake of halving it always.
    yield TOO_EASY * (_resistances(circuit) < _resistances(original))
    if _is_for_mental_arithmetic(circuit):
        yield BLEMISH * sum(map(_is_ragged, [behaviour.ohms, *behaviour.amps]))


def _resistances(circuit: Circuit) -> int:
    """How many different ones there are."""
    return len({circuit.parts[cell].ohms for cell in circuit.cells_of("resistor", "lamp")})
