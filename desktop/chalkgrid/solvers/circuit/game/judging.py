"""Whether a circuit meets a level's goals and, if not, why."""

from typing import Literal, NamedTuple

from chalkgrid.solvers.circuit.game.rules import Breach, breach
from chalkgrid.solvers.circuit.game.trials import Trials, When, is_lit, measured, positions
from chalkgrid.solvers.circuit.kinds import LAMPS
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Light,
    Measurement,
    Mending,
    Switching,
)
from chalkgrid.solvers.shared.run import Cell, Report, unreported

Reason = Literal[
    "size",
    "locked",
    "stock",
    "short",
    "conflict",
    "overload",
    "unsteady",
    "open",
    "low",
    "high",
    "dark",
    "lit",
    "dim",
    "stuck",
    "faulty",
    "sound",
]
_SLACK = 1e-9
"""A reading exactly at a limit is within it."""


class Miss(NamedTuple):
    reason: Reason
    cell: Cell | None = None
    """The part concerned. For `stuck` it is the switch that changes nothing."""
    when: When = ()
    found: float | None = None
    """The reading that is too `low` or too `high`."""


Misses = tuple[Miss | None, ...]
"""For each goal, None if it is met."""


def judge(circuit: Circuit, puzzle: CircuitPuzzle, report: Report = unreported) -> Misses:
    """The circuit's own `puzzle` is ignored, so a teacher's copy can judge a pupil's board.

    A broken rule fails every goal, and so does a short circuit or an overload while it is tried.
    """
    broken: Breach | None = breach(circuit, puzzle)
    if broken:
        return (Miss(*broken),) * len(puzzle.goals)
    trials = Trials(circuit, report)
    return tuple(_miss(trials, puzzle, goal) for goal in puzzle.goals)


def is_still_dark(circuit: Circuit, puzzle: CircuitPuzzle) -> bool:
    """Whether the goals want a light in some position, and none is lit as the circuit stands."""
    wanted = [
        goal.cell
        for goal in puzzle.goals
        if (isinstance(goal, Light) and goal.is_lit)
        or (isinstance(goal, Switching) and any(goal.table or [True]))
    ]
    solution = Trials(circuit).solution() if wanted else None
    return solution is not None and not any(is_lit(solution, cell) for cell in wanted)


def _miss(trials: Trials, puzzle: CircuitPuzzle, goal: Goal) -> Miss | None:
    if isinstance(goal, Mending):
        return _mending(trials.circuit, puzzle)
    if isinstance(goal, Switching):
        return _switching(trials, goal)
    if isinstance(goal, Light):
        return _light(trials, goal)
    return _reading(trials, goal)


def hazard(trials: Trials, when: When) -> Miss | None:
    solution = trials.solution(when)
    if solution is None:
        return Miss("unsteady", when=when)
    if solution.faults:
        return Miss("short" if solution.state == "short" else "conflict", when=when)
    burnt = [cell for cell in solution.circuit.cells_of(*LAMPS) if solution.is_on(cell, MELTED)]
    return next((Miss("overload", cell, when) for cell in (*burnt, *solution.overloaded)), None)


def _reading(trials: Trials, goal: Measurement) -> Miss | None:
    solution = trials.solution(goal.when)
    if (miss := hazard(trials, goal.when)) or solution is None:
        return miss
    found = measured(solution, goal.cell, goal.measure)
    if found is None:
        return Miss("open", goal.cell, goal.when)
    if goal.least * (1 - _SLACK) <= found <= goal.most * (1 + _SLACK):
        return None
    return Miss("low" if found < goal.least else "high", goal.cell, goal.when, found)


def _light(trials: Trials, goal: Light) -> Miss | None:
    solution = trials.solution(goal.when)
    if (miss := hazard(trials, goal.when)) or solution is None:
        return miss
    lit = is_lit(solution, goal.cell)
    if lit == goal.is_lit:
        return None
    is_glimmer = lit is None and goal.is_lit
    return Miss("dim" if is_glimmer else "dark" if goal.is_lit else "lit", goal.cell, goal.when)


def _switching(trials: Trials, goal: Switching) -> Miss | None:
    rows = positions(goal.switches)
    if goal.table:
        lights = (Light(goal.cell, lit, when) for when, lit in zip(rows, goal.table, strict=True))
        return next(filter(None, (_light(trials, light) for light in lights)), None)
    lit = []
    for when in rows:
        solution = trials.solution(when)
        if (miss := hazard(trials, when)) or solution is None:
            return miss
        lit.append(is_lit(solution, goal.cell))
        if lit[-1] is None:
            return Miss("dim", goal.cell, when)
    if not any(lit):
        return Miss("dark", goal.cell)
    for row, when in enumerate(rows):
        for place, switch in enumerate(reversed(goal.switches)):
            if lit[row] == lit[row ^ 1 << place]:
                return Miss("stuck", switch, tuple(each for each in when if each.cell != switch))
    return None


def _mending(circuit: Circuit, puzzle: CircuitPuzzle) -> Miss | None:
    """It does not say where a fault is, nor that a replaced part was sound while one is left."""
    if any(part.fault for part in circuit.parts.values()):
        return Miss("faulty")
    for cell, was in sorted(puzzle.start.items()):
        if not was.fault and cell in circuit.parts and circuit.parts[cell].spare:
            return Miss("sound", cell)
    return None
