"""A circuit before and after its change: the trends, their reasons, and their run."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from math import isclose
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.kinds import (
    HEATERS,
    LAMPS,
    METERS,
    SOURCES,
    SWITCHES,
    Trait,
    has,
    is_indicator,
)
from chalkgrid.solvers.circuit.methods.working import Done, MethodState
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import (
    MAX_ASKED_BY_DEFAULT,
    altered,
    cell_named,
    chosen,
    default_question,
    main_field,
    quantities_of,
    value_of,
)
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.settling import run_through, settle
from chalkgrid.solvers.circuit.sought import Alteration, Sought
from chalkgrid.solvers.circuit.transient.stream import Halt
from chalkgrid.solvers.circuit.trends.reasons import Measure, Reason, Reasoner, Trend, trend_of
from chalkgrid.solvers.circuit.trends.sections import Arm, Pair, Reduced, reduced
from chalkgrid.solvers.shared.run import Cell, Run

_CAUSES = {"volts": "E", "ohms": "r", "farads": "C"}


class Effect(NamedTuple):
    sought: Sought
    values: Pair
    reason: Reason | None
    """The last link of its chain; None where only the numbers tell."""

    @property
    def trend(self) -> Trend:
        return trend_of(self.values)


class Comparison(NamedTuple):
    before: Solution
    after: Solution
    changed: Cell
    effects: tuple[Effect, ...]
    links: tuple[Reason, ...]
    """The chains of all the effects as one, in which no quantity comes twice."""

    def settled_by(self, link: Reason) -> list[Effect]:
        return [
            each for each in self.effects if each.reason and each.reason.measure == link.measure
        ]

    def cells_of(self, link: Reason) -> list[Cell]:
        """The parts that a link is about, and the meters that it settles."""
        circuit = self.before.circuit
        own = [arm.cell for arm in link.measure.arms] or circuit.cells_of(*SOURCES)
        names = (each.sought.name for each in self.settled_by(link))
        return sorted({*own, *(cell_named(circuit, name) for name in names if name)})


def posed_change(circuit: Circuit) -> Alteration | None:
    """The change that the class is asked about, unless the circuit has ceased to suit it."""
    if circuit.change and not (circuit.puzzle or circuit.hidden):
        with suppress(InputError):
            altered(circuit, circuit.change)
            return circuit.change if circuit.analysis() != "transient" else None
    return None


def compare(circuit: Circuit) -> Comparison:
    """Raises `InputError` if the change does not fit, or a quantity is undefined on either side."""
    return run_through(_comparing(circuit))


def _comparing(circuit: Circuit) -> Generator[None, None, Comparison]:
    assert circuit.change
    changed_circuit, cell = (
        altered(circuit, circuit.change),
        cell_named(circuit, circuit.change.name),
    )
    before = yield from _steady(circuit)
    after = yield from _steady(changed_circuit)
    effects = []
    for sought in chosen(circuit) or _watched(before, after):
        values = value_of(before, sought), _value_after(after, sought)
        reason = _explained(before, after, cell, sought, values)
        effects.append(
            Effect(sought, values, reason or _at_once(before, after, cell, sought, values))
        )
        yield
    if not effects:
        raise InputError("Put a meter or a lamp into the circuit, or choose what to find.")
    cause = _cause(before, after, cell)
    links = {cause.measure: cause} if any(each.reason for each in effects) else {}
    for link in (link for each in effects if each.reason for link in each.reason.chain()):
        links.setdefault(link.measure, link)
    return Comparison(before, after, cell, tuple(effects), tuple(links.values()))


def _steady(circuit: Circuit) -> Generator[None, None, Solution]:
    with suppress(NoAnswerError, SingularError):
        rest = yield from settle(circuit)
        if not (isinstance(rest, Halt) or rest.unsettled):
            return rest.solution
    raise InputError("Before or after this change, the circuit has no steady state to compare.")


def _value_after(after: Solution, sought: Sought) -> float:
    try:
        return value_of(after, sought)
    except InputError as cause:
        raise InputError("After the change: {cause}", cause=cause) from None


def _watched(before: Solution, after: Solution) -> list[Sought]:
    """What the meters read and how the lamps glow, or else the default question."""
    circuit = before.circuit
    if before.faults or after.faults:
        raise InputError("Before or after this change, a source is short-circuited.")
    meters = sorted(circuit.cells_of(*METERS), key=circuit.names.__getitem__)
    shown = [quantities_of(circuit, cell)[0] for cell in meters] + [
        Sought("I" if is_indicator(circuit.parts[cell]) else "P", circuit.names[cell])
        for cell in circuit.cells_of(*LAMPS)
    ]
    defined = []
    for sought in shown or default_question(before):
        with suppress(InputError):
            value_of(before, sought), value_of(after, sought)
            defined.append(sought)
    return defined[:MAX_ASKED_BY_DEFAULT]


def _explained(
    before: Solution, after: Solution, changed: Cell, sought: Sought, values: Pair
) -> Reason | None:
    circuit = before.circuit
    cell = cell_named(circuit, sought.name) if sought.name else None
    if cell and (len(circuit.parts[cell].sides) != 2 or sought.seconds):
        return None
    is_whole = cell is None or cell == before.source
    if (tree := reduced(before, after, changed, cell)) is None:
        return None
    reasoner = Reasoner(tree, changed, cause := _cause(before, after, changed))
    section, letter, reason = tree.whole if is_whole else tree.asked, sought.letter, None
    if section is None and cell:
        reason = Reason(Measure(letter, frozenset([Arm(cell)])), (0, 0), "idle", (), (cause,))
    elif section is None:
        return None
    elif letter in ("I", "U", "P"):
        reason = {"I": reasoner.current, "U": reasoner.voltage, "P": reasoner.power}[letter](
            section
        )
    elif letter == "η":
        reason = reasoner.efficiency(values)
    elif letter == "R":
        reason = _with_inner(tree, reasoner.resistance(section))
    elif cell and has(circuit.parts[cell], Trait.CAPACITIVE):
        reason = reasoner.from_voltage(letter, section, cell, values)
        volts = (value_of(each, Sought("U", sought.name)) for each in (before, after))
        return reason if all(map(_agrees, tree.volts(section), volts)) else None
    is_borne_out = reason and all(map(_agrees, reason.values, values))
    return reason if is_borne_out and reason and reason.trend == trend_of(values) else None


def _at_once(
    before: Solution, after: Solution, changed: Cell, sought: Sought, values: Pair
) -> Reason | None:
    """Two reasons that hold however the parts are joined: the only source is cut off, or its emf
    is changed and everything follows in proportion."""
    cause, circuit = _cause(before, after, changed), before.circuit
    if before.source is None or sought.letter not in "IUPqW" or sought.seconds:
        return None
    arms = frozenset([Arm(cell_named(circuit, sought.name))] if sought.name else [])
    measure = Measure(sought.letter, arms)
    if cause.law == "flip" and cause.measure.letter and values.count(0) == 1:
        when = values.index(0)
        is_cut_off = cause.values[when] and not value_of((before, after)[when], Sought("I"))
        return Reason(measure, values, "broken", (), (cause,)) if is_cut_off else None
    if cause.measure != Measure("E") or not (all(values) and all(cause.values)):
        return None
    times = abs(cause.values[1] / cause.values[0]) ** (2 if sought.letter in "PW" else 1)
    is_linear = _agrees(values[0] * times, values[1])
    return Reason(measure, values, "proportion", (), (cause,)) if is_linear else None


def _agrees(reasoned: float, solved: float) -> bool:
    return isclose(reasoned, solved, rel_tol=1e-6)


def _with_inner(tree: Reduced, outer: Reason | None) -> Reason | None:
    """The whole resistance includes the supply's own."""
    inner = tree.supply.ohms
    if outer is None or not any(inner):
        return outer
    values = tuple(one + other for one, other in zip(outer.values, inner, strict=True))
    whole = Reason(Measure("R + r"), values, "series", (), (outer,))
    return whole if whole.trend == outer.trend else None


def _cause(before: Solution, after: Solution, cell: Cell) -> Reason:
    """The first link: the changed part's own resistance, emf or capacitance."""
    old, new = (each.circuit.parts[cell] for each in (before, after))
    own, field = frozenset([Arm(cell)]), main_field(old) or ""
    if old.kind in SWITCHES:
        ohms = tuple(0 if each.layout.is_closed(cell) else float("inf") for each in (before, after))
        return Reason(Measure("R" if len(old.sides) == 2 else "", own), ohms, "flip")
    if len(old.sides) == 3:
        return Reason(Measure("", own), (0, 0), "wiper")
    if old.kind in SOURCES or has(old, Trait.CAPACITIVE):
        measure = Measure(_CAUSES.get(field, ""), frozenset() if cell == before.source else own)
        return Reason(measure, (getattr(old, field), getattr(new, field)), "value")
    if old.kind not in (*HEATERS, *METERS):
        return Reason(Measure("", own), (0, 0), "value")
    ohms = tuple(each.resistance(cell) for each in (before, after))
    if has(old, Trait.READS_VOLTAGE):
        ohms = tuple(each or float("inf") for each in ohms)
    return Reason(Measure("R", own), ohms, "value")


class TrendStep(Done, frozen=True, kw_only=True):
    """Its `solution` is the circuit on show, which is the old one until the last step."""

    comparison: Comparison
    told: int = 0
    """How many links of the chain have been given."""
    is_made: bool = False
    """The change has been made."""

    @property
    def follows_question(self) -> bool:
        """It is the first step that tells anything of the answer."""
        return self.told + self.is_made == 1


class Incomparable(Done, frozen=True, kw_only=True):
    error: InputError


def start_comparing(circuit: Circuit) -> Run[CircuitState]:
    """The readings as they are, each link of the chain, and then the change itself."""
    return Run(MethodState(circuit), _steps(circuit))


def _steps(circuit: Circuit) -> Iterator[Done | None]:
    try:
        comparison = yield from _comparing(circuit)
    except InputError as error:
        yield Incomparable(None, error=error)
        return
    count = len(comparison.links)
    for told in range(count + 1):
        yield TrendStep(comparison.before, comparison=comparison, told=told)
    yield TrendStep(comparison.after, comparison=comparison, told=count, is_made=True)
