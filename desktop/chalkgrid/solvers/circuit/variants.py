"""The same circuit with other values, which behaves as the original does.

A variant is as hard if the same parts conduct, and its values, currents and voltages are as round.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from math import inf, isclose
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
from chalkgrid.solvers.circuit.quantities import altered, cell_named, chosen, main_field, value_of
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.sought import Alteration
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.trends.comparing import compare, posed_change
from chalkgrid.solvers.shared.choosing import BLEMISH, TOO_EASY, UNFAIR, soundest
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
_ATTEMPTS = 10
_MAX_PARTS_TRIED = 800
_ROUND_DIGITS = 2, 3, 4
"""A value such as 1.5 is as round as 1. One of more digits than 162.5 is not round at all."""
_MIN_CONDUCTING = 1e-5

_Place = tuple[Cell, str]
"""A part's cell, and one of its fields."""
_Column = tuple[frozenset[bool | None], ...]


class _Behaviour(NamedTuple):
    manner: object
    """What a variant must keep: what conducts, what is latched and what is overloaded."""
    readings: list[float]
    """Each part's current and voltage."""
    ohms: float
    """Of the whole circuit, or 0."""
    answers: tuple[float, ...] = ()
    """To the teacher's own question."""


def variant_of(circuit: Circuit, random: Random) -> Circuit:
    """Trends seldom depend on the values, so half of their variants make the change backwards."""
    circuit = replace(circuit, readings=Logbook())
    if not (change := posed_change(circuit)):
        return _with_other_values(circuit, random)
    cell = cell_named(circuit, change.name)
    if random.random() < 0.5:
        field = main_field(circuit.parts[cell])
        back = getattr(circuit.parts[cell], field) if field and change.value is not None else None
        circuit = replace(altered(circuit, change), change=Alteration(change.name, back))
    known, own = _trends(circuit), {cell: circuit.parts[cell]}
    drawn = (_with_other_values(circuit, random) for _ in range(3))
    kept = (replace(each, parts=each.parts | own) for each in drawn)
    return next((each for each in kept if _trends(each) == known), circuit)


def _trends(circuit: Circuit) -> object:
    """What a variant must keep: each trend, and whether reasons alone give it."""
    with suppress(InputError):
        return [(each.sought, each.trend, bool(each.reason)) for each in compare(circuit).effects]
    return None


def _with_other_values(circuit: Circuit, random: Random) -> Circuit:
    """In a logic circuit the numbers do not matter, so its gates and switches are drawn anew."""
    if circuit.cells_of("gate") and has_truth_table(circuit):
        if may_remember(circuit):
            return _with_other_inputs(circuit, random)
        rewired = (_with_other_gates(circuit, random) for _ in range(_ATTEMPTS))
        return soundest(rewired, partial(_flaws_in_logic, _columns(circuit)), circuit)
    known, tries = (
        _behaviour(circuit),
        max(3, min(_ATTEMPTS, _MAX_PARTS_TRIED // (len(circuit.parts) + 1))),
    )
    # A bridge stays balanced, and most networks stay round, only if resistances change together.
    fresh = (_drawn(circuit, random, together=attempt >= tries // 3) for attempt in range(tries))
    if known and _is_linear(circuit):
        suited = (_with_round_readings(circuit, known, each, random) for each in fresh)
        fresh = (each for each in suited if each)
    return soundest(fresh, partial(_flaws, circuit, known), circuit)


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
        yield UNFAIR * (set(column) != set(original))
    yield TOO_EASY * (columns == known)
    yield BLEMISH * (len(set(columns)) < len(set(known)))


def _is_linear(circuit: Circuit) -> bool:
    return all(part.kind in _LINEAR for part in circuit.parts.values())


@lru_cache(maxsize=256)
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


def _values(circuit: Circuit) -> dict[_Place, float]:
    """Those that vary: each part's main one, a battery's own resistance, and the hidden ones."""
    return {
        (cell, field): getattr(part, field)
        for cell, part in sorted(circuit.parts.items())
        for field in (
            _VARIED.get(part.kind),
            "ohms" if part.kind == "battery" else "",
            *part.hidden,
        )
        if field and getattr(part, field)
    }


def _drawn(circuit: Circuit, random: Random, together: bool) -> Circuit:
    """Three or more equal values are a symmetry, as in a cube of resistors, and stay equal."""
    old, is_linear = _values(circuit), _is_linear(circuit)
    times = _WIDE if is_linear and not circuit.changes_in_time() else 2 if is_linear else _NARROW
    equals = Counter((field, value) for (_, field), value in old.items())
    shared = {each: random.choice(_near(each[1], times)) for each in equals}
    values = {
        (cell, field): shared[field, value]
        if equals[field, value] > 2
        else random.choice(_near(value, times))
        for (cell, field), value in old.items()
    }
    if together:
        # The power of the factor that each field takes, so that all impedances change alike.
        powers = {"ohms": 1, "volts": 0}
        if circuit.steady_analysis() != "direct":
            powers |= {"henries": 1, "farads": -1}
        places = [place for place in old if place[1] in powers]
        choices = [
            {place: old[place] * factor ** powers[place[1]] for place in places}
            for factor in _near(1, times)
        ]
        values |= random.choice(
            [each for each in choices if all(_is_as_round(each[at], old[at]) for at in places)]
        )
    return _with_values(circuit, values)


def _with_round_readings(
    original: Circuit, known: _Behaviour, circuit: Circuit, random: Random
) -> Circuit | None:
    """Readings grow in step with the sources, whose voltages can so be chosen to suit them."""
    behaviour, old = _behaviour(circuit), _values(original)
    if not (behaviour and _is_as_round(behaviour.ohms, known.ohms)):
        return None
    sources = {place: volts for place, volts in _values(circuit).items() if place[1] == "volts"}
    if not sources:
        return circuit
    pairs = [(volts, old[place]) for place, volts in sources.items()]
    pairs += zip(behaviour.readings, known.readings, strict=False)
    first, teachers = pairs[0]
    for among in (_ROUND, range(10, 100)):
        choices = _near(teachers, _WIDE, among)
        for factor in (volts / first for volts in random.sample(choices, len(choices))):
            if all(_is_as_round(new * factor, model) for new, model in pairs):
                return _with_values(circuit, {at: volts * factor for at, volts in sources.items()})
    return None


@lru_cache(maxsize=4096)
def _digits(number: float) -> float:
    """How many it takes to write a round number exactly; of any other, infinitely many."""
    exact = (n for n in _ROUND_DIGITS if isclose(number, float(f"{number:.{n}g}"), rel_tol=1e-7))
    return next(exact, inf)


def _is_as_round(number: float, model: float) -> bool:
    return _digits(number) <= _digits(model)


def _behaviour(circuit: Circuit) -> _Behaviour | None:
    """As the pupil finds the circuit and, where a value is to be measured, switched on."""
    found = _steady_behaviour(circuit)
    opened = [cell for cell in circuit.cells_of("switch") if not circuit.parts[cell].closed]
    if found and circuit.hidden and opened:
        closed = {cell: replace(circuit.parts[cell], closed=True) for cell in opened}
        if on := _steady_behaviour(replace(circuit, parts=circuit.parts | closed)):
            return _Behaviour((found.manner, on.manner), found.readings + on.readings, found.ohms)
    return found


def _steady_behaviour(circuit: Circuit) -> _Behaviour | None:
    """None unless the steady state is what the circuit is about."""
    analysis = circuit.steady_analysis()
    is_restless = circuit.analysis() == "transient" and not _is_linear(circuit)
    if analysis is None or is_restless or not circuit.parts:
        return None
    try:
        solution = (solve_direct if analysis == "direct" else solve_alternating)(circuit)
    except (NoAnswerError, SingularError):
        return None
    amps = _without_noise([solution.current(cell) or 0 for cell in circuit.names])
    volts = _without_noise([abs(solution.voltage(cell) or 0) for cell in circuit.names])
    valves = circuit.cells_of(*DIODES, *TRANSISTORS)
    idle = [
        current <= (_MIN_CONDUCTING if cell in valves else 0)
        for cell, current in zip(circuit.names, amps, strict=True)
    ]
    # A voltmeter across a balanced bridge is asked for only once it reads something.
    manner = solution.state, idle, [*map(bool, volts)], solution.latched, solution.overloaded
    answers: tuple[float, ...] = ()
    with suppress(InputError):
        answers = tuple(value_of(solution, sought) for sought in chosen(circuit))
    return _Behaviour(manner, amps + volts, abs(solution.total_resistance or 0), answers)


def _without_noise(sizes: list[float]) -> list[float]:
    least = max(sizes, default=0) * 1e-9
    return [size if size > least else 0 for size in sizes]


def _flaws(original: Circuit, known: _Behaviour | None, circuit: Circuit) -> Iterator[int]:
    yield UNFAIR * (circuit == original)
    if known is None:
        return
    behaviour = _behaviour(circuit)
    if behaviour is None or behaviour.manner != known.manner:
        yield UNFAIR
        return
    numbers, models = ([each.ohms, *each.readings] for each in (behaviour, known))
    yield UNFAIR * (not all(map(_is_as_round, numbers, models)))
    yield TOO_EASY * all(map(isclose, behaviour.readings, known.readings))
    # A ratio such as the efficiency stays the same when all the resistances change together.
    yield TOO_EASY * any(map(isclose, filter(None, behaviour.answers), filter(None, known.answers)))
    # Between equal resistances a current halves, which hides the mistake of halving it always.
    yield TOO_EASY * (_resistances(circuit) < _resistances(original))


def _resistances(circuit: Circuit) -> int:
    """How many different ones there are."""
    return len({circuit.parts[cell].ohms for cell in circuit.cells_of("resistor", "lamp")})
