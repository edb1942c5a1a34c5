"""A pupil's own route, priced and judged."""

from collections.abc import Sequence
from itertools import pairwise

from chalkgrid.language import tr
from chalkgrid.solvers.path.costs import Costs, Route, route_along
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.words.results import Names, amount

_MAX_TERMS = 12


def written_sum(problem: PathProblem, route: Route) -> str:
    """The addition written out, or only its total where it is long."""
    cells, total = route.cells, amount(route.total)
    if not 1 < len(cells) - 1 + problem.charges_start <= _MAX_TERMS:
        return total
    scores = [problem.graph.score(*step) or 0 for step in pairwise(cells)]
    first, *rest = ([problem.charge(cells[0])] if problem.charges_start else []) + scores
    terms = (f"{'−' if term < 0 else '+'} {amount(abs(term))}" for term in rest)
    written = " ".join([amount(first), *terms, "=", total])
    return written if len(written) <= 5 * _MAX_TERMS else total


def verdict(
    problem: PathProblem,
    cells: Sequence[Cell],
    solution: tuple[Costs, Route | None] | None,
    may_tell: bool,
    name: Names,
) -> str:
    """The best sum and the first wrong turn are told only once the run has shown them."""
    route, graph = route_along(problem, cells), problem.graph
    total = written_sum(problem, route)
    if not graph.ends[cells[-1]] and not graph.steps_from(cells[-1]):
        return tr("Your route is stuck at {cell}: go back a little.", cell=name(cells[-1]))
    if not (graph.ends[cells[-1]] and solution and solution[1]):
        return tr("Your route so far: {sum}.", sum=total)
    costs, best = solution[0], solution[1].total
    if route.total == best:
        return tr("Your route costs {sum}, and no route is better.", sum=total)
    if not may_tell:
        return tr("Your route costs {sum}. There is a better one: try again, or play.", sum=total)
    said = tr("Your route costs {sum}, and the best {best}.", sum=total, best=amount(best))
    for cell, entered in () if costs.forward else pairwise(cells):
        way, onward = costs.choice(cell).best, costs[entered] or 0
        if way and (graph.score(cell, entered) or 0) + onward != way.total:
            turn = tr(
                "From {cell} it was better to go to {other}.", cell=name(cell), other=name(way.cell)
            )
            return f"{said} {turn}"
    return said
