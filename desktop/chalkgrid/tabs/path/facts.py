"""What is worked out apart from the run: at once on a small board, by a job on a big one."""

from functools import partial

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.counting import best_route_count, memory_calls, recursion_calls
from chalkgrid.solvers.path.forward import far_corner_extremes
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.findings import Fact


def calls(problem: PathProblem) -> Fact[int]:
    board = problem.board
    return Fact("calls", partial(recursion_calls, board), problem.is_small or board.is_open)


def calls_with_memory(problem: PathProblem) -> Fact[int]:
    return Fact("calls with memory", lambda _: memory_calls(problem.board), problem.is_small)


def best_routes(costs: Costs, cell: Cell) -> Fact[int]:
    return Fact(("routes", cell), partial(best_route_count, costs, cell), costs.problem.is_small)


def solution(problem: PathProblem) -> Fact[Costs]:
    """For judging a pupil's route before the run has got that far."""
    return Fact("solution", lambda _: solve(problem), problem.is_small)


def far_corner(problem: PathProblem) -> Fact[tuple[int, int] | None]:
    return Fact(
        "far corner",
        partial(far_corner_extremes, problem),
        problem.is_small or problem.board.is_open,
    )
