"""Edits that try the circuit out first: which way a part faces, and how a burnt one is mended."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from chalkgrid.solvers.circuit.editing.cells import flipped, reversed_parts
from chalkgrid.solvers.circuit.editing.leads import free_ends, is_locked
from chalkgrid.solvers.circuit.kinds import METERS, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.run import Cell

_MAX_PARTS = 100
"""It is solved while the user waits."""
_MAX_SWITCHES_TRIED = 8
_LEAK = 1e-9


def facing(before: Circuit, after: Circuit, placed: Cell | None = None) -> Circuit:
    """Turn the part just put down, and the meters that this edit has brought to life. Meters and
    capacitors face so as to read positive, and a diode so as to conduct."""
    if len(after.names) > _MAX_PARTS:
        return after
    cells = after.cells_of(*METERS)
    if placed and (part := after.parts.get(placed)):
        if has(part, Trait.ONE_WAY):
            after = _conducting(after, placed)
        elif has(part, Trait.CAPACITIVE):
            cells.append(placed)
    cells = [cell for cell in cells if not (is_locked(after, cell) or free_ends(after, cell))]
    negative = [cell for cell, value in _readings(after, cells).items() if value < 0]
    old = [cell for cell in negative if cell != placed and cell in before.parts]
    chosen = _readings(before, old)
    turned = [cell for cell in negative if cell not in chosen]
    return reversed_parts(after, turned) if turned else after


def _solutions(circuit: Circuit) -> Iterator[Solution]:
    """As it stands, then with the switches closed."""
    closed = {
        cell: replace(circuit.parts[cell], closed=True, flips=())
        for cell in circuit.cells_with(Trait.ON_OFF)
        if not circuit.parts[cell].closed or circuit.parts[cell].flips
    }
    for trial in (circuit, replace(circuit, parts=circuit.parts | closed))[: 1 + bool(closed)]:
        with suppress(NoAnswerError):
            if trial.steady_analysis() == "direct":
                yield solve_direct(trial)


def _readings(circuit: Circuit, cells: list[Cell]) -> dict[Cell, float]:
    """Of those that read anything."""
    found: dict[Cell, float] = {}
    for solution in _solutions(circuit) if cells else ():
        for cell in cells:
            is_ammeter = has(circuit.parts[cell], Trait.READS_CURRENT)
            value = solution.through(cell) if is_ammeter else solution.voltage(cell)
            if value and abs(value) > _LEAK:
                found.setdefault(cell, value.real)
    return found


def _conducting(circuit: Circuit, diode: Cell) -> Circuit:
    """One that would burn out, such as a diode across a coil, is meant to block."""

    def conducts(trial: Circuit) -> bool:
        return any(
            (solution.current(diode) or 0) > _LEAK
            and (diode not in solution.overloaded or has(trial.parts[diode], Trait.LIGHT))
            for solution in _solutions(trial)
        )

    turned = reversed_parts(circuit, [diode])
    return turned if not conducts(circuit) and conducts(turned) else circuit


def mended(circuit: Circuit, cell: Cell, time: float) -> tuple[Circuit | None, Cell | None]:
    """The circuit started afresh with its switches as they stand at this time, so that a burnt
    part is whole; and the switch that had to be flipped to keep it so. None if no switch helps."""
    switches = {
        each: replace(part, closed=part.closed_at(time), flips=())
        for each in circuit.cells_of(*SWITCHES)
        if not (part := circuit.parts[each]).relay
    }
    fresh = replace(circuit, parts=circuit.parts | switches)
    if len(circuit.names) > _MAX_PARTS:
        return None, None
    if circuit.has_flips() and _survives(fresh, cell):
        return fresh, None
    for switch in sorted(switches, key=lambda s: not switches[s].closed)[:_MAX_SWITCHES_TRIED]:
        if _survives(trial := flipped(fresh, switch), cell):
            return trial, switch
    return None, None


def _survives(circuit: Circuit, cell: Cell) -> bool:
    with suppress(NoAnswerError, SingularError):
        if analysis := circuit.steady_analysis():
            solution = (solve_direct if analysis == "direct" else solve_alternating)(circuit)
            return not (solution.faults or solution.is_on(cell, MELTED))
    return False
