"""A circuit seen as noughts and ones: its inputs, its outputs and its truth table."""

from collections.abc import Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import LOGIC, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace, trace_value
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.primitives import Emf, Feed
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.run import Cell, Report, unreported

MAX_LANES, MAX_INPUTS = 8, 4
SECONDS_IN_A_ROW = 1.0
_LIT_AMPS = 1e-4
_MAX_PASTS = 4


def inputs_of(circuit: Circuit) -> list[Cell]:
    """The switches that a hand works."""
    return [cell for cell in circuit.cells_of(*SWITCHES) if not circuit.parts[cell].relay]


def outputs_of(circuit: Circuit) -> list[Cell]:
    """What lights up, or else the gates."""
    return (circuit.cells_with(Trait.LIGHT) or circuit.cells_with(Trait.BOOLEAN))[-MAX_LANES:]


def has_levels(circuit: Circuit) -> bool:
    """Whether anything in it goes high and low."""
    return bool(circuit.cells_with(Trait.CLOCK, Trait.BOOLEAN))


def usual_lanes(circuit: Circuit) -> list[Cell]:
    driving = [*inputs_of(circuit), *circuit.cells_with(Trait.CLOCK)]
    outputs = outputs_of(circuit)[-MAX_LANES // 2 :]
    return [*driving[: MAX_LANES - len(outputs)], *outputs]


def level_trace(circuit: Circuit, cell: Cell) -> Trace:
    part = circuit.parts[cell]
    if part.kind in SWITCHES:
        return Trace(cell, "closed")
    return Trace(cell, "current" if has(part, Trait.LIGHT) else "voltage")


def levels(circuit: Circuit, cell: Cell, values: Numbers) -> Numbers:
    """1 for a closed switch, a light that is on, or a voltage above half the supply; NaN stays."""
    quantity, part = level_trace(circuit, cell).quantity, circuit.parts[cell]
    if quantity == "voltage":
        supplies = [circuit.parts[each].volts for each in circuit.cells_of(*LOGIC)]
        supplies = supplies or [
            s.volts for _, s in circuit.branches(Emf) if not isinstance(s, Feed)
        ]
        has_own_supply = part.kind in LOGIC or has(part, Trait.CLOCK)
        half = abs(part.volts if has_own_supply else max(supplies, default=5)) / 2
    else:
        half = _LIT_AMPS
    return np.where(np.isnan(values), np.nan, abs(values) > half)


def level_of(solution: Solution, cell: Cell) -> bool | None:
    value = trace_value(solution, level_trace(solution.circuit, cell))
    return None if value is None else bool(levels(solution.circuit, cell, np.array(abs(value))))


def has_truth_table(circuit: Circuit) -> bool:
    least = 1 if circuit.cells_with(Trait.BOOLEAN) else 2
    fits = least <= len(inputs_of(circuit)) <= MAX_INPUTS
    return fits and bool(outputs_of(circuit)) and circuit.steady_analysis() == "direct"


def with_inputs(circuit: Circuit, closed: Sequence[bool]) -> Circuit:
    switches = {
        cell: replace(circuit.parts[cell], closed=is_closed, flips=())
        for cell, is_closed in zip(inputs_of(circuit), closed, strict=True)
    }
    return replace(circuit, parts=circuit.parts | switches)


def counting(circuit: Circuit) -> Circuit:
    """The switches go through the rows of the table, one after another."""
    inputs = inputs_of(circuit)
    rows, switches = 2 ** len(inputs), {}
    for place, cell in enumerate(reversed(inputs)):
        flips = tuple(SECONDS_IN_A_ROW * row for row in range(2**place, rows, 2**place))
        switches[cell] = replace(circuit.parts[cell], closed=False, flips=flips)
    parts, span = circuit.parts | switches, SECONDS_IN_A_ROW * rows
    return replace(circuit, parts=parts, regime="switch-on", span=span, step=SECONDS_IN_A_ROW / 50)


class TruthRow(NamedTuple):
    inputs: tuple[bool, ...]
    outputs: tuple[frozenset[bool | None], ...]
    """Both values where an output keeps what it was; None where there is no answer."""


def truth_table(circuit: Circuit, report: Report = unreported) -> list[TruthRow]:
    """A circuit with feedback is tried from the state that each of the other rows leaves too."""
    cases, outputs = (
        list(product((False, True), repeat=len(inputs_of(circuit)))),
        outputs_of(circuit),
    )

    def solved(case: tuple[bool, ...], past: Latched) -> Solution | None:
        report(cases.index(case) / len(cases))
        with suppress(NoAnswerError):
            return solve_direct(with_inputs(circuit, case), past)
        return None

    found = {case: [solved(case, frozenset())] for case in cases}
    if may_remember(circuit):
        fuses = circuit.cells_with(Trait.SINGLE_USE)
        states = (each.latched for (each,) in found.values() if each)
        pasts = dict.fromkeys(
            frozenset(on for on in state if on[0] not in fuses) for state in states
        )
        for case, past in product(cases, list(pasts)[:_MAX_PASTS]):
            found[case].append(solved(case, past))
    return [
        TruthRow(
            case,
            tuple(
                frozenset(level_of(s, cell) if s else None for s in found[case]) for cell in outputs
            ),
        )
        for case in cases
    ]


def may_remember(circuit: Circuit) -> bool:
    """Whether there is a relay, or a gate's output may come back to its input."""
    layout, gates = Layout(circuit), circuit.cells_with(Trait.BOOLEAN)
    output = {cell: layout.net_at(cell, circuit.parts[cell].sides[-1]) for cell in gates}
    taken = {
        cell: {layout.net_at(cell, s) for s in circuit.parts[cell].sides[:-1]} for cell in gates
    }
    try:
        TopologicalSorter(
            {g: [other for other in gates if output[other] in taken[g]] for g in gates}
        ).prepare()
    except CycleError:
        return True
    return bool(circuit.cells_with(Trait.WORKS_CONTACTS))
