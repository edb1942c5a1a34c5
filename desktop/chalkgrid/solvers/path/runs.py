"""Each method as a run for the player: fill in the costs, then follow the arrows."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from chalkgrid.solvers.path.board import START
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.counting import memory_calls, recursion_calls, wave_cells
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.recursion import recursion
from chalkgrid.solvers.path.state import PathState, RaceState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import Beat, Call, Finish, Follow, Hit, PathStep, Return, Solve
from chalkgrid.solvers.path.waves import by_cell, by_wave, solve
from chalkgrid.solvers.shared.run import Run

MOST_FORETOLD_STEPS = 10**9


def start_run(problem: PathProblem) -> Run[PathState]:
    costs = Costs(problem)
    state: PathState
    steps: Iterator[PathStep | None]
    match problem.method:
        case Method.CELLS:
            state, steps = WaveState(costs), _then_trace(by_cell(costs), costs)
        case Method.WAVES:
            state, steps = WaveState(costs), _then_trace(by_wave(costs), costs)
        case Method.RECURSION | Method.MEMORY:
            calls = recursion(costs, remember=problem.method is Method.MEMORY)
            state, steps = RecursionState(costs), _then_trace(calls, costs)
        case Method.RACE:
            other = Costs(problem)
            state = RaceState(RecursionState(costs), WaveState(other))
            ticks = zip_longest(_beats_of_recursion(costs), _beats_of_waves(other), fillvalue=())
            steps = (Beat(*both) for both in ticks)
    return Run(state, steps, _step_count(problem))


def finish_of(costs: Costs) -> Finish:
    """The answer, from a table whose start cell is solved."""
    problem = costs.problem
    opposite = solve(problem.opposite()).route(START) if problem.exam else None
    return Finish(costs.route(START), opposite)


def _then_trace(filling: Iterator[PathStep], costs: Costs) -> Iterator[PathStep | None]:
    yield from filling
    opposite = None
    if costs.problem.exam:
        other = Costs(costs.problem.opposite())
        yield from (None for _ in by_wave(other))
        opposite = other.route(START)
    finish = Finish(costs.route(START), opposite)
    if finish.route and costs.problem.is_small:
        for length in range(2, len(finish.route.cells) + 1):
            yield Follow(finish.route, length)
    yield finish


def _beats_of_recursion(costs: Costs) -> Iterator[tuple[Call | Hit | Return | Finish, ...]]:
    """One call a beat: returns are free, which is generous to recursion."""
    beat: tuple[Call | Hit | Return, ...] = ()
    returns: list[Return] = []
    for step in recursion(costs, remember=False):
        if isinstance(step, Return):
            returns.append(step)
            continue
        # Each beat is held back until the next call, so that the last can carry the answer.
        if beat:
            yield beat
        beat, returns = (*returns, step), []
    yield (*beat, *returns, finish_of(costs))


def _beats_of_waves(costs: Costs) -> Iterator[tuple[Solve | Finish, ...]]:
    left = wave_cells(costs.board)
    if not left:
        yield (finish_of(costs),)
    for step in by_cell(costs):
        left -= 1
        yield (step,) if left else (step, finish_of(costs))


def _step_count(problem: PathProblem) -> int | None:
    """The length of the run, where that takes no time to tell."""
    board = problem.board
    if not problem.is_small:
        return board.waves + 1 if problem.method is Method.WAVES else None
    route = solve(problem).route(START)
    ending = len(route.cells) if route else 1
    match problem.method:
        case Method.CELLS:
            count = wave_cells(board) + ending
        case Method.WAVES:
            count = board.waves + ending
        case Method.RECURSION:
            count = 2 * recursion_calls(board) + ending
        case Method.MEMORY:
            count = memory_calls(board) + int(np.count_nonzero(board.reachable)) + ending
        case Method.RACE:
            count = max(recursion_calls(board), wave_cells(board), 1)
    return count if count <= MOST_FORETOLD_STEPS else None
