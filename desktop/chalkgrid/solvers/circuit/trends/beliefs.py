"""The three usual beliefs about circuits, and the wrong trend that each leads to."""

from typing import Literal

from chalkgrid.solvers.circuit.kinds import LOADS, Trait, has
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import neighbour
from chalkgrid.solvers.circuit.quantities import cell_named
from chalkgrid.solvers.circuit.trends.comparing import Comparison, Effect
from chalkgrid.solvers.circuit.trends.reasons import Trend, trend_of
from chalkgrid.solvers.shared.run import Cell

Belief = Literal["downstream", "used_up", "fixed_current"]


def usual_errors(comparison: Comparison, effect: Effect) -> dict[Trend, Belief]:
    """The wrong trends that a usual belief leads to. Of two beliefs, the likelier is named."""
    before, after, changed = comparison[:3]
    circuit, sought = before.circuit, effect.sought
    errors: dict[Trend, Belief] = {}
    if sought.letter not in ("I", "U", "P") or before.is_rms or before.source is None:
        return errors
    old, new = (abs(each.total_current or 0) for each in (before, after))
    if old and new and changed != before.source:
        # With the old current forced through the new circuit, everything is scaled alike.
        scale = (old / new) ** (2 if sought.letter == "P" else 1)
        errors[trend_of((effect.values[0], effect.values[1] * scale))] = "fixed_current"
    parts = _measured(before, cell_named(circuit, sought.name)) if sought.name else set()
    live = max(before, after, key=lambda each: each.current(changed) or 0)
    if changed not in parts and changed != before.source:
        if parts & _along_current(live, changed, -1):
            errors["stays"] = "downstream"
        takers = _working_loads(before), _working_loads(after)
        if parts & _along_current(live, changed, 1) and all(takers) and takers[0] != takers[1]:
            errors[trend_of(takers[::-1])] = "used_up"
    errors.pop(effect.trend, None)
    return errors


def _measured(solution: Solution, cell: Cell) -> set[Cell]:
    """The part or, for a voltmeter, the loads that it stands across."""
    circuit, net_at = solution.circuit, solution.layout.net_at

    def nets(cell: Cell) -> set[int]:
        return {net_at(cell, side) for side in circuit.parts[cell].sides}

    if not has(circuit.parts[cell], Trait.READS_VOLTAGE):
        return {cell}
    return {load for load in circuit.cells_of(*LOADS) if nets(load) == nets(cell)}


def _along_current(solution: Solution, start: Cell, way: int) -> set[Cell]:
    """The cells after this one, or with -1 before it, as far as the source."""
    parts, reached, waiting = solution.circuit.parts, set[Cell](), [start]
    for cell in waiting:
        for side in parts[cell].sides:
            beyond = neighbour(cell, side)
            is_new = beyond in parts and beyond not in reached and beyond != solution.source
            if is_new and way * (solution.arm(cell, side) or 0).real < 0:
                reached.add(beyond)
                waiting.append(beyond)
    return reached


def _working_loads(solution: Solution) -> int:
    return sum(bool(solution.current(cell)) for cell in solution.circuit.cells_of(*LOADS))
