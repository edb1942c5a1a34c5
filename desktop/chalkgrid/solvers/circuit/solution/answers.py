"""From what is sought to the steps of its solution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import isclose

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.kinds import DIODES, METERS, SOURCES, Trait
from chalkgrid.solvers.circuit.methods.working import Done, SolvedByFallback, Stop, WorkingStep
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.quantities import asked, cell_named, chosen, value_of
from chalkgrid.solvers.circuit.settling import Settled
from chalkgrid.solvers.circuit.solution.algebra import (
    GIVEN,
    ONE,
    TWO,
    Letter,
    Operation,
    Quantity,
    derived,
    in_order,
    shown_values,
)
from chalkgrid.solvers.circuit.solution.blocks import (
    GroupedCircuit,
    NoSchoolMethodError,
    Subcircuit,
    active_and_reactive,
    size_of,
)
from chalkgrid.solvers.circuit.solution.grouping import connected, simplified
from chalkgrid.solvers.circuit.solution.laws import Laws, SingleLoop
from chalkgrid.solvers.circuit.solution.plans import by_found_currents, by_groups, by_kirchhoff
from chalkgrid.solvers.circuit.solution.steps import Answered, Script, Statement, goals_of, played
from chalkgrid.solvers.circuit.sought import Sought

_AGREEMENT = 5e-5
"""An ideal transformer's core and the rounded numbers in equations stay within this."""
_GIVEN_ORDER = "ℰ", "U", "U₀", "ℰ₀", "r", "f", "N", "R", "k", "P₀", "C", "L", "t"
_SAME = "one-current", "across", "at-source"
"""The laws that only give a quantity another name."""


def solve(rest: Settled, method: Sequence[WorkingStep] = ()) -> Iterator[WorkingStep]:
    """With the steps of a `method`, the solution goes on from the currents that they have found."""
    solution, circuit = rest.solution, rest.solution.circuit
    if not chosen(circuit) and (solution.faults or not circuit.cells_of(*SOURCES)):
        yield from (Stop("fault" if solution.faults else "no-source"), SolvedByFallback(solution))
        return
    values = {sought: _value(solution, sought) for sought in asked(solution)}
    if not values:
        yield Done(solution)
        return
    laws, opening = _plan(solution, method) if rest.is_direct else (None, [])
    goals = {s: _goal(laws, solution, s, value) for s, value in values.items() if value is not None}
    simulated = [sought for sought, goal in goals.items() if goal.law == "simulated"]
    goals |= {sought: replace(goals[sought], law="also-simulated") for sought in simulated[1:]}
    is_worked = len(simulated) < len(goals)
    script: Script = [*(opening if is_worked or method else ()), *goals.values()]
    if laws and is_worked and not method:
        script = [*_premises(laws, goals_of(script)), *script]
    shown = shown_values(goals_of(script))
    given = sorted({q.symbol: q for q in shown if q.law == GIVEN}.values(), key=_place_in_given)
    yield Statement({each: shown[each] for each in given}, tuple(values))
    yield from played(script, shown)
    answers = tuple((s, goals[s].value if s in goals else None) for s in values)
    yield Answered(solution, rest.time, rest.unsettled, answers)


def _value(solution: Solution, sought: Sought) -> float | None:
    with suppress(InputError):
        return value_of(solution, sought)
    return None


def _place_in_given(quantity: Quantity) -> tuple[object, ...]:
    assert quantity.symbol
    return _GIVEN_ORDER.index(quantity.symbol.letter), quantity.cells


def _plan(solution: Solution, method: Sequence[WorkingStep]) -> tuple[Laws | None, Script]:
    if solution.faults or not solution.circuit.cells_of(*SOURCES):
        return None, []
    with suppress(NoSchoolMethodError):
        if method:
            return by_found_currents(GroupedCircuit(solution)), list(method)
        if (network := GroupedCircuit(solution)).of_kind("source"):
            with suppress(NoSchoolMethodError):
                return by_groups(network), []
            return by_kirchhoff(GroupedCircuit(solution))
    return None, list(method)


def _premises(laws: Laws, goals: list[Quantity]) -> list[Quantity]:
    """What each diode does; and where resistances count, why some parts are left out of them."""
    network = laws.network
    diodes = network.circuit.cells_of(*DIODES)
    notes = [block.note for block in network.parts if block.note]
    told = [note for note in notes if note.cells[0] in diodes]
    if any(each.unit == "Ω" for each in in_order(goals)):
        told += [note for note in notes if note.law != "ideal-voltmeter"]
        told += [nothing for block, nothing in laws.idle.items() if block.kind != "source"]
    return told


def _goal(laws: Laws | None, solution: Solution, sought: Sought, value: float) -> Quantity:
    """Where the school's laws do not reach the solver's value, that value stands alone."""
    cell = cell_named(solution.circuit, sought.name) if sought.name else None
    letter = "A" if sought.letter == "W" and sought.seconds else sought.letter
    if sought == Sought("R") and any(
        solution.circuit.parts[source].ohms for source in solution.circuit.cells_of(*SOURCES)
    ):
        letter = "R + r"
    symbol = Letter(letter, cell)
    with suppress(NoSchoolMethodError):
        if laws:
            found = _of_part(laws, sought, symbol) if cell else _of_whole(laws, symbol)
            if isclose(found.value, value, rel_tol=_AGREEMENT):
                return _as(symbol, found, laws.network)
    return Quantity(symbol, sought.unit, value, "simulated", (cell,) if cell else ())


def _as(symbol: Letter, found: Quantity, network: GroupedCircuit) -> Quantity:
    """A last step, where the quantity has been found under another name."""
    own = found.symbol
    is_branch = own and symbol.cell and own.label == network.indices.get(symbol.cell)
    if own and own.letter == symbol.letter and (own == symbol or is_branch) and found.law != GIVEN:
        return found
    cells = (symbol.cell, *found.cells) if symbol.cell else found.cells
    law = {"I": "one-current", "U": "across", "q": "one-charge"}.get(symbol.letter, "alone")
    if symbol.letter == "U" and found.law in (GIVEN, "rms", "cells", "opposed-cells"):
        is_source = symbol.cell in network.circuit.cells_of(*SOURCES)
        law, cells = "ideal-source" if is_source else "at-source", cells[:1]
    return derived(symbol, found.unit, law, cells, found)


def _of_part(laws: Laws, sought: Sought, symbol: Letter) -> Quantity:
    network = laws.network
    assert symbol.cell
    blocks = network.at(symbol.cell)
    if len(blocks) != 1:
        return _of_potentiometer(laws, blocks, symbol)
    (block,), part = blocks, network.circuit.parts[symbol.cell]
    if sought.seconds:
        time = network.given("t", None, "s", sought.seconds)
        if sought.letter == "q":
            return block.derive("q", "C", "carried", laws.current(block) * time)
        return block.derive("A", "J", "work", laws.power(block) * time)
    if sought.letter in "IU":
        found = laws.current(block) if sought.letter == "I" else laws.voltage(block)
        if part.kind not in METERS or (found.symbol == symbol and found.law not in _SAME):
            return found
        source = found.formula if found.symbol == symbol else found
        assert source
        law = "current-read" if sought.letter == "I" else "voltage-read"
        reading = derived(symbol, found.unit, law, (*block.cells, *found.cells), source)
        return replace(reading, premises=found.premises)
    if sought.letter == "P":
        return laws.power(block)
    if sought.letter == "q":
        return laws.charge(block)
    if part.farads:
        return block.derive(
            "W", "J", "energy", size_of(block) * laws.voltage(block).squared() / TWO
        )
    henries = network.given("L", symbol.cell, "H", part.henries)
    return block.derive("W", "J", "coil-energy", henries * laws.current(block).squared() / TWO)


def _of_potentiometer(laws: Laws, halves: list[Subcircuit], symbol: Letter) -> Quantity:
    near, far = halves
    if symbol.letter == "I":
        return max(map(laws.current, halves), key=lambda current: current.value)
    if symbol.letter == "P":
        return derived(symbol, "W", "powers", near.cells, laws.power(near) + laws.power(far))
    across = Subcircuit("gap", near.cells, symbol, ends=(near.ends[0], far.ends[0]))
    return laws.between(across)


def _of_whole(laws: Laws, symbol: Letter) -> Quantity:
    network, letter = laws.network, symbol.letter
    if letter == "τ":
        return _time_constant(GroupedCircuit(network.solution))
    if letter == "C":
        if len(laws.capacitor_groups) != 1:
            raise NoSchoolMethodError
        return size_of(laws.capacitor_groups[0])
    batteries = [b for c in network.circuit.cells_of(*SOURCES) for b in network.at(c)]
    current = laws.current(batteries[0])
    if letter == "I":
        is_open = batteries[0] in laws.idle
        return replace(current, symbol=symbol, law="open-circuit") if is_open else current
    cells = [cell for block in network.parts for cell in block.cells]
    if not (loop := laws.loops.get(batteries[0])):
        loop = SingleLoop(network, batteries, None, Letter(""))
        if letter == "η" and loop.inner:
            useful = loop.emf - current * loop.inner
            return derived(symbol, "%", "efficiency", cells, useful / loop.emf)
        return derived(symbol, "Ω", "whole-by-ohm", cells, loop.emf / current)
    if letter == "φ":
        return _phase(loop, symbol)
    if letter == "η":
        if loop.load is None:
            raise NoSchoolMethodError
        return derived(symbol, "%", "efficiency", cells, size_of(loop.load) / loop.ohms)
    ohms = loop.ohms
    return ohms if isinstance(ohms, Quantity) else derived(symbol, "Ω", "with-inner", cells, ohms)


def _phase(loop: SingleLoop, symbol: Letter) -> Quantity:
    load = loop.load
    if load and load.kind == "mixed" and load.joint == "parallel" and not loop.inner:
        terms = [(b.kind, ONE / size_of(b)) for b in load.members]
    else:
        terms = loop.ohms_by_kind()
    active, reactive = active_and_reactive(terms)
    cells = load.cells if load else ()
    if active and reactive:
        return derived(symbol, "°", "phase", cells, Operation("arctan", (reactive / active,)))
    return Quantity(symbol, "°", 0 if active else 90, "in-phase" if active else "quadrature", cells)


def _time_constant(network: GroupedCircuit) -> Quantity:
    """The store meets the resistance that is left when each source is replaced by its own."""
    circuit, joined = network.circuit, Joined()
    cells = circuit.cells_with(Trait.CAPACITIVE, Trait.INDUCTIVE)
    stores = [block for cell in cells for block in network.at(cell)]
    others = [block for block in network.parts if block not in stores and block.kind != "gap"]
    for block in others:
        if block.inner:
            block.kind, block.size = "resistor", block.inner
        elif block.kind != "resistor":
            joined.join(*(network.nets[terminal] for terminal in block.terminals))
    for block in network.parts:
        first, second = (joined.root(network.nets[terminal]) for terminal in block.terminals)
        block.ends = first, second
    for store, cell in zip(stores, cells, strict=True):
        part = circuit.parts[cell]
        letter, unit = ("C", "F") if part.farads else ("L", "H")
        store.kind = "capacitor" if part.farads else "coil"
        store.size = network.given(letter, cell, unit, part.farads or part.henries)
    resistors = [block for block in others if block.kind == "resistor"]
    store = _one_group(network, stores, {end for block in resistors for end in block.ends})
    ohms = size_of(_one_group(network, connected(resistors, store), set(store.ends)))
    size = size_of(store)
    law, formula = ("rc", ohms * size) if size.unit == "F" else ("rl", size / ohms)
    return derived(Letter("τ"), "s", law, (*store.cells, *ohms.cells), formula)


def _one_group(
    network: GroupedCircuit, blocks: list[Subcircuit], terminals: set[int]
) -> Subcircuit:
    groups, _ = simplified(network, blocks, terminals)
    if len(groups) != 1 or groups[0].kind == "mixed":
        raise NoSchoolMethodError
    network.name_groups(groups[0], mark="′")
    return groups[0]
