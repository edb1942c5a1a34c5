"""Each method as a run for the player: fill in the table, then follow the arrows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from chalkgrid.solvers.path.answers import best_runs, finish_of
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.counting import has_closed_form, memory_calls, open_board_calls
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
from chalkgrid.solvers.path.waves import by_cell, by_wave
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
    """The length of the run, where a formula gives it. It is asked for on the GUI thread.

    Any other length becomes known as the solver's thread runs ahead to the end.
    """
    if not problem.is_small:
        is_plain = problem.method in BY_WHOLE_WAVES and max(map(abs, problem.order.heading)) == 1
        return problem.order.waves + 1 if is_plain else None
    if not has_closed_form(problem):
        return None
    calls, cells = open_board_calls(*problem.board.shape), problem.board.size
    diagonals = sum(problem.board.shape) - 1
    filling = {
        Method.RECURSION: 2 * calls,
        Method.MEMORY: memory_calls(problem) + cells,
        **dict.fromkeys(BY_WHOLE_WAVES, diagonals),
    }
    # The route that is then traced has a cell on each diagonal.
    count = (
        calls if problem.method is Method.RACE else filling.get(problem.method, cells) + diagonals
    )
    return count if count <= MAX_FORETOLD_STEPS else None
