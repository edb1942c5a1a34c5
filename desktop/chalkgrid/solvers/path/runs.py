"""Each method as a run for the player: fill in the table, then follow the arrows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from chalkgrid.solvers.path.answers import best_runs, finish_of
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.counting import memory_calls, recursion_calls, wave_cells
from chalkgrid.solvers.path.frontier import Frontier, search
from chalkgrid.solvers.path.problem import RIVALS, SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.recursion import recursion
from chalkgrid.solvers.path.state import (
    FrontierState,
    PathState,
    RaceState,
    RecursionState,
    WaveState,
)
from chalkgrid.solvers.path.steps import Beat, CellStep, Finish, Follow, PathStep, Return, Share
from chalkgrid.solvers.path.waves import by_cell, by_wave, solve
from chalkgrid.solvers.shared.run import Run

MAX_FORETOLD_STEPS = 10**9
BY_WHOLE_WAVES = Method.WAVES, Method.DIAGONALS


def start_run(problem: PathProblem) -> Run[PathState]:
    count = _step_count(problem)
    if problem.method in RIVALS:
        sides = [_cell_by_cell(rival) for rival in rivals_of(problem)]
        beats = zip_longest(*(_beats(steps, state.costs) for state, steps in sides), fillvalue=())
        race = RaceState(problem, sides[0][0], sides[1][0])
        return Run(race, (Beat(*both) for both in beats), count)
    if problem.method in BY_WHOLE_WAVES:
        costs = Costs(problem)
        return Run(WaveState(costs), _then_trace(by_wave(costs), costs), count)
    state, steps = _cell_by_cell(problem)
    return Run(state, _then_trace(steps, state.costs), count)


def rivals_of(problem: PathProblem) -> list[PathProblem]:
    return [replace(problem, method=method) for method in RIVALS[problem.method]]


def _cell_by_cell(problem: PathProblem) -> tuple[PathState, Iterator[CellStep]]:
    if problem.method in SEARCHES:
        table = Frontier(problem)
        return FrontierState(table), search(table)
    costs = Costs(problem)
    if problem.method in (Method.RECURSION, Method.MEMORY):
        return RecursionState(costs), recursion(costs, remember=problem.method is Method.MEMORY)
    return WaveState(costs), by_cell(costs)


def _then_trace(filling: Iterator[PathStep], costs: Costs) -> Iterator[PathStep | None]:
    yield from filling
    opposite = None
    if costs.problem.exam:
        other = Costs(costs.problem.opposite())
        yield from (None for _ in by_wave(other))
        opposite = best_runs(other)
    finish = Finish(best_runs(costs), opposite)
    if finish.route and costs.problem.is_small:
        for length in range(2, len(finish.route.cells) + 1):
            yield Follow(finish.route, length, back=costs.forward)
    yield finish


def _beats(steps: Iterator[CellStep], costs: Costs) -> Iterator[Share]:
    """One call or one cell a beat: returns are free, which is generous to recursion."""
    beat: Share = ()
    returns: list[Return] = []
    for step in steps:
        if isinstance(step, Return):
            returns.append(step)
            continue
        # Each beat is held back until the next, so that the last can carry the answer.
        if beat:
            yield beat
        beat, returns = (*returns, step), []
    yield (*beat, *returns, finish_of(costs))


def _step_count(problem: PathProblem) -> int | None:
    """The length of the run, where that takes no time to tell."""
    if not problem.is_small:
        return _wave_count(problem) + 1 if problem.method in BY_WHOLE_WAVES else None
    if problem.method in RIVALS:
        count = max(1, *(_work(rival)[0] for rival in rivals_of(problem)))
    else:
        count, table = _work(problem)
        route = best_runs(table or solve(problem, problem.fills_forward))
        if problem.method is Method.RECURSION:
            count *= 2
        elif problem.method is Method.MEMORY:
            count += int(np.count_nonzero(problem.graph.reachable))
        count += len(route.cells) if route else 1
    return count if count <= MAX_FORETOLD_STEPS else None


def _work(problem: PathProblem) -> tuple[int, Costs | None]:
    """The calls, cells or waves; and the table, where only filling it can tell."""
    if problem.method in SEARCHES:
        table = Frontier(problem)
        return sum(1 for _ in search(table)), table
    counters = {Method.RECURSION: recursion_calls, Method.MEMORY: memory_calls}
    others = _wave_count if problem.method in BY_WHOLE_WAVES else wave_cells
    return counters.get(problem.method, others)(problem), None


def _wave_count(problem: PathProblem) -> int:
    """Steep waves can pass between the cells, and then there is nothing to show."""
    order = problem.order
    if max(map(abs, order.heading)) == 1:
        return order.waves
    return sum(1 for wave in range(order.waves) if order.places(wave))
