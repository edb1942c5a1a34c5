"""What is worked out apart from the run: at once on a small board, by a job on a big one."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from chalkgrid.solvers.path import counting
from chalkgrid.solvers.path.answers import Totals, finish_totals, quick_table
from chalkgrid.solvers.path.costs import Costs, Route
from chalkgrid.solvers.path.frontier import Frontier, search
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.tabs.frame.findings import Fact


def calls(problem: PathProblem) -> Fact[int]:
    is_quick = problem.is_small or counting.has_closed_form(problem)
    return Fact("calls", partial(counting.recursion_calls, problem), is_quick)


def calls_with_memory(problem: PathProblem) -> Fact[int]:
    return Fact("calls with memory", lambda _: counting.memory_calls(problem), problem.is_small)


def routes(problem: PathProblem) -> Fact[int | None]:
    is_quick = problem.is_small or counting.has_closed_form(problem)
    return Fact("all routes", partial(counting.route_count, problem), is_quick)


def best_routes(costs: Costs, cell: Cell | None) -> Fact[int]:
    """Those of one cell, or with None those of the whole problem."""

    def count(report: Report) -> int:
        cells: Sequence[Cell] = [cell] if cell else costs.best_cells()
        return counting.best_route_count(costs, cells, report)

    return Fact(("routes", cell), count, costs.problem.is_small)


def solution(problem: PathProblem) -> Fact[tuple[Costs, Route | None]]:
    """For judging a pupil's route before the run has got that far."""

    def solve(report: Report) -> tuple[Costs, Route | None]:
        if problem.rules.go_round and problem.is_small:
            # Quicker than loading SciPy.
            searched = Frontier(problem)
            deque(search(searched), maxlen=0)
            return searched, searched.best_route()
        table = quick_table(problem, report=report)
        return table, table.best_route()

    return Fact("solution", solve, problem.is_small)


def totals(problem: PathProblem) -> Fact[list[Totals]]:
    is_quick = problem.is_small and not problem.rules.go_round
    return Fact("totals", partial(finish_totals, problem), is_quick)
