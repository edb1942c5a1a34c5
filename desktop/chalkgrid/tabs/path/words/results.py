"""Numbers, cells and answers in words, for the window and the command line alike."""

from collections.abc import Sequence
from itertools import pairwise

from chalkgrid.language import locale, tr
from chalkgrid.language.numbers import abbreviated, localize, whole
from chalkgrid.solvers.path.board import BLOCKED, START, exact
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.steps import Finish
from chalkgrid.solvers.shared.run import Cell

_LONGEST_SPELLED = 40
_MOST_TERMS = 12


def amount(millionths: int | None) -> str:
    """A price or a cost; a dash where there is no route."""
    if millionths is None:
        return "—"
    units, point, fraction = f"{exact(abs(millionths)):f}".partition(".")
    return "−" * (millionths < 0) + whole(int(units)) + localize(point + fraction)


def addition(price: int, cost: int) -> str:
    return f"{amount(price)} {'−' if cost < 0 else '+'} {amount(abs(cost))}"


def sum_of(prices: Sequence[int]) -> str:
    """The addition written out, or only its total where it is long."""
    total = amount(sum(prices))
    if not 1 < len(prices) <= _MOST_TERMS:
        return total
    terms = (f"{'−' if price < 0 else '+'} {amount(abs(price))}" for price in prices[1:])
    written = " ".join([amount(prices[0]), *terms, "=", total])
    return written if len(written) <= 5 * _MOST_TERMS else total


def place(cell: Cell) -> str:
    """(row, column) from 1, with a semicolon where the comma is the decimal sign."""
    return f"({cell[0] + 1}{locale().list_sign}\N{NO-BREAK SPACE}{cell[1] + 1})"


def spelled(route: Route) -> str:
    """The moves as arrows; a long route is cut short."""
    arrows = ["↓" if after[0] > before[0] else "→" for before, after in pairwise(route.cells)]
    return " ".join(arrows[:_LONGEST_SPELLED]) + " …" * (len(arrows) > _LONGEST_SPELLED)


def extremes(problem: PathProblem, finish: Finish) -> tuple[Route | None, Route | None]:
    """Under exam rules, the dearest route and the cheapest."""
    both = finish.route, finish.opposite
    return both if problem.maximize else both[::-1]


def headline(problem: PathProblem, finish: Finish) -> str:
    dearest, cheapest = extremes(problem, finish)
    if finish.route is None:
        return tr("No route")
    if dearest and cheapest:
        most, least = (amount(problem.total(route.cost)) for route in (dearest, cheapest))
        return tr("Maximum {most}, minimum {least}", most=most, least=least)
    total = amount(problem.total(finish.route.cost))
    if problem.maximize:
        return tr("Dearest route: {total}", total=total)
    return tr("Cheapest route: {total}", total=total)


def other_total(problem: PathProblem, route: Route | None) -> str:
    """The answer under the other convention for the start cell, where that differs."""
    price = problem.board.price(START)
    if route is None or not price or problem.exam:
        return ""
    if problem.count_start:
        return tr("{total} without the start cell", total=amount(route.cost))
    return tr("{total} with the start cell", total=amount(route.cost + price))


def at_far_corner(problem: PathProblem, finish: Finish, totals: tuple[int, int] | None) -> str:
    """Some years' robots must reach the bottom right cell; this is said where that matters."""
    anywhere = tuple(route and problem.total(route.cost) for route in extremes(problem, finish))
    if totals is None or totals == anywhere:
        return ""
    most, least = map(amount, totals)
    return tr("If it must end at the bottom right: {most} and {least}.", most=most, least=least)


def why_no_route(problem: PathProblem) -> str:
    if problem.board.has(START, BLOCKED):
        return tr("The start is blocked, so there is no route.")
    if problem.board.has(problem.board.goal, BLOCKED):
        return tr("The goal is blocked, so there is no route.")
    return tr("Walls and blocked cells cut the start off from the goal.")


def equally_good(count: int) -> str:
    if count == 1:
        return tr("No other route is as good.")
    return tr("Equally good routes: {count}.", count=abbreviated(count))
