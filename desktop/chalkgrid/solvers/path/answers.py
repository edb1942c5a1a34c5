"""A problem's answers with no steps, for the command line, the keys and the panels."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from chalkgrid.solvers.path.costs import Costs, Route
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import CORNERS, DEAD_ENDS, block_of
from chalkgrid.solvers.path.shortest import Shortest
from chalkgrid.solvers.path.steps import Finish
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.run import Cell, Report, unreported

Sums = tuple[int | None, ...]
"""One for each extreme that is wanted, the largest first; None where there is no route."""


class Totals(NamedTuple):
    """At one finish, the dearest first if both extremes are wanted."""

    cell: Cell
    totals: tuple[int, ...]


def quick_table(problem: PathProblem, forward: bool = False, report: Report = unreported) -> Costs:
    """Moves that go round have only a forward table."""
    return Shortest(problem) if problem.rules.go_round else solve(problem, forward, report)


def best_runs(costs: Costs) -> Route | None:
    """The best route with the other runs; None unless there are enough starts with a route."""
    problem, count = costs.problem, costs.problem.rules.runs
    if count == 1:
        return costs.best_route()
    table = solve(problem) if costs.forward else costs
    places, totals = table.candidates()
    if len(places) < count:
        return None
    ranked = places[np.argsort(-totals if problem.maximize else totals, kind="stable")]
    starts = (divmod(place, problem.board.columns) for place in ranked[:count].tolist())
    best, *others = filter(None, map(table.route, starts))
    return msgspec.structs.replace(best, others=tuple(others))


def finish_of(costs: Costs) -> Finish:
    """The answer, from a table that has it."""
    problem = costs.problem
    opposite = best_runs(solve(problem.opposite(), costs.forward)) if problem.exam else None
    return Finish(best_runs(costs), opposite)


def aims_of(problem: PathProblem) -> list[PathProblem]:
    """A problem for each extreme that is wanted."""
    return (
        [replace(problem, maximize=most) for most in (True, False)] if problem.exam else [problem]
    )


def finish_totals(problem: PathProblem, report: Report = unreported) -> list[Totals]:
    """For every finish that a route comes to, in reading order."""
    tables = [quick_table(aim, True, report) for aim in aims_of(problem)]
    reached = problem.graph.ends & (tables[0].values != tables[0].worst)
    totals = zip(*(table.values[reached].tolist() for table in tables), strict=True)
    cells = np.argwhere(reached).tolist()
    return [Totals((r, c), found) for (r, c), found in zip(cells, totals, strict=True)]


def at_far_corner(problem: PathProblem, totals: list[Totals]) -> Totals | None:
    """Some tasks end in any dead end, and others only in the corner opposite the start."""
    far = problem.rules.opposite
    if problem.finish != DEAD_ENDS or far not in CORNERS or problem.rules.runs > 1:
        return None
    rows, columns = block_of(far, *problem.board.shape)
    return next((each for each in totals if each.cell == (rows[0], columns[0])), None)


def sums_of(problem: PathProblem) -> Sums:
    routes = (best_runs(quick_table(aim)) for aim in aims_of(problem))
    return tuple(route.grand_total if route else None for route in routes)
