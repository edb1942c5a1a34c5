"""All that `chalkgrid solve path` says of a problem, as lines and as JSON."""

from dataclasses import replace
from decimal import Decimal

import numpy as np

from chalkgrid.language import tr
from chalkgrid.language.numbers import digits
from chalkgrid.solvers.path.answers import Totals, best_runs, finish_of, finish_totals, quick_table
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.counting import best_route_count, route_count
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.shared.board import exact
from chalkgrid.tabs.path.words import results, rules
from chalkgrid.tabs.path.words.results import place


class PathAnswer:
    def __init__(self, problem: PathProblem, counts_routes: bool) -> None:
        self._problem, self._costs = problem, quick_table(problem)
        self._finish = finish_of(self._costs)
        self._routes = route_count(problem) if counts_routes else None
        self._ties = None
        if not problem.rules.go_round and problem.rules.runs == 1:
            self._ties = best_route_count(self._costs, self._costs.best_cells())
        found = [route for route in results.extremes(problem, self._finish) if route]
        if found and np.count_nonzero(problem.graph.finishes) == 1:
            self._totals = [Totals(found[0].cells[-1], tuple(route.total for route in found))]
        else:
            self._totals = finish_totals(problem) if found else []

    def lines(self) -> list[str]:
        problem, finish = self._problem, self._finish
        lines = [results.headline(problem, finish)]
        if other := results.other_total(problem, finish.route):
            lines[0] += f" ({other})"
        if not problem.has_lectures_rules:
            lines.append(rules.rules_sentence(problem, place))
        if finish.route is None:
            return [*lines, results.why_no_route(problem)]
        dearest, cheapest = results.extremes(problem, finish)
        if finish.route.others:
            sums = results.runs_added(problem, finish, place)
            for added, best in zip(sums, filter(None, (dearest, cheapest)), strict=True):
                lines += added, *map(self._spelled, best.runs)
        elif dearest and cheapest:
            lines.append(tr("Dearest route: {total}", total=self._spelled(dearest)))
            lines.append(tr("Cheapest route: {total}", total=self._spelled(cheapest)))
        else:
            lines.append(self._spelled(finish.route))
            lines.append(results.equally_good(self._ties) if self._ties else "")
        if problem.exam:
            cells = [place(each.cell) for each in self._totals[: results.MAX_LISTED]]
            more = " …" if len(self._totals) > len(cells) else ""
            lines.append(tr("Possible finishes: {cells}", cells=" ".join(cells) + more))
        if len(self._totals) > 1:
            lines.append(results.at_finishes(problem, self._totals, place))
        lines.append(results.far_corner(problem, finish, self._totals))
        return [*lines, results.all_routes(self._routes)]

    def data(self) -> dict[str, object]:
        problem, board, route = self._problem, self._problem.board, self._finish.route
        names = ("max", "min") if problem.exam else ("total",)
        data: dict[str, object] = {
            "cost": _total(route),
            "route": _cells(route),
            "cost_with_start": self._charged(True),
            "cost_without_start": self._charged(False),
            "best_routes": None if self._ties is None else digits(self._ties),
            "routes": None if self._routes is None else digits(self._routes),
            "finish_totals": [
                {"cell": [row + 1, column + 1], **dict(zip(names, map(exact, found), strict=True))}
                for (row, column), found in self._totals
            ],
            "rows": board.rows,
            "columns": board.columns,
            "walls": board.wall_count,
            "blocked": board.blocked_count,
        }
        dearest, cheapest = results.extremes(problem, self._finish)
        if problem.rules.runs > 1:
            data["runs"] = _runs(route)
            if problem.exam:
                data |= {"max_runs": _runs(dearest), "min_runs": _runs(cheapest)}
        if problem.exam:
            data |= {"max": _total(dearest), "max_route": _cells(dearest)}
            data |= {"min": _total(cheapest), "min_route": _cells(cheapest)}
            data["finishes"] = [[row + 1, column + 1] for (row, column), _ in self._totals]
        return data

    def table(self) -> list[list[Decimal | None]]:
        costs = self._costs if self._costs.forward else quick_table(self._problem, forward=True)
        return [
            [None if total == costs.worst else exact(total) for total in row.tolist()]
            for row in costs.values
        ]

    def _charged(self, charged: bool) -> Decimal | None:
        problem, route = self._problem, self._finish.route
        if route is None or charged == problem.charges_start or problem.method is Method.LEE:
            return _total(route)
        if len(problem.graph.start_cells) > 1:
            # Another start may then be the best.
            other = replace(problem, exam=False, count_start=charged).but(finish=problem.finish)
            return _total(best_runs(quick_table(other)))
        return exact(route.cost + charged * problem.graph.charges.item(route.cells[0]))

    def _spelled(self, route: Route) -> str:
        has_choice = len(self._problem.graph.start_cells) > 1
        return (f"{place(route.cells[0])} " if has_choice else "") + results.spelled(route)


def _total(route: Route | None) -> Decimal | None:
    return None if route is None else exact(route.grand_total)


def _runs(best: Route | None) -> list[dict[str, object]]:
    return [{"cost": exact(run.total), "route": _cells(run)} for run in best.runs] if best else []


def _cells(route: Route | None) -> list[list[int]]:
    return [[row + 1, column + 1] for row, column in route.cells] if route else []
