"""Joule's heat in the part that is pointed at."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import HEATERS, SOURCES, Trait, has
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.heat import heat_so_far
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.units import quantity

_MINUTE = 60


def heat_figure(state: CircuitState, cell: Cell, name: str) -> str | None:
    """In a steady state the heat of one minute, and in time the heat so far."""
    part, solution = state.circuit.parts[cell], state.solution
    is_source = part.kind in SOURCES and not has(part, Trait.NON_OHMIC)
    is_load = part.kind in HEATERS and len(part.sides) == 2
    if not (solution and (is_source or is_load) and solution.resistance(cell)):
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
