"""Numbers, cells and answers in words, for the window and the command line alike."""

from collections.abc import Callable
from itertools import pairwise

from chalkgrid.language import locale, tr, tr_noop, trn
from chalkgrid.language.numbers import abbreviated, localize, whole
from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.path.answers import Totals, at_far_corner
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS
from chalkgrid.solvers.path.steps import Finish
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.arrows import arrow

Names = Callable[[Cell], str]

MAX_LISTED = 12
_MAX_LISTED_RUNS = 5
_LONGEST_SPELLED = 40


_ENDING_AT = {
    "top-left": tr_noop("at the top left"),
    "top-right": tr_noop("at the top right"),
    "bottom-left": tr_noop("at the bottom left"),
    "bottom-right": tr_noop("at the bottom right"),
}
CALLS_A_SECOND = 1_000_000
_YEAR = 365 * 86_400


def amount(millionths: int | None) -> str:
    """A price or a cost; a dash where there is no route."""
    if millionths is None:
        return "—"
    units, point, fraction = f"{exact(abs(millionths)):f}".partition(".")
    return ("−" if millionths < 0 else "") + whole(int(units)) + localize(point + fraction)


def addition(price: int, cost: int) -> str:
    return f"{amount(price)} {'−' if cost < 0 else '+'} {amount(abs(cost))}"


def place(cell: Cell) -> str:
    """(row, column) from 1, with a semicolon where the comma is the decimal sign."""
    return f"({cell[0] + 1}{locale().list_sign}{NO_BREAK}{cell[1] + 1})"


def spelled(route: Route) -> str:
    """The moves as arrows; a long route is cut short."""
    arrows = [arrow(Move.between(*step)) for step in pairwise(route.cells[: _LONGEST_SPELLED + 2])]
    return " ".join(arrows[:_LONGEST_SPELLED]) + (" …" if len(arrows) > _LONGEST_SPELLED else "")


def extremes(problem: PathProblem, finish: Finish) -> tuple[Route | None, Route | None]:
    """Under exam rules, the dearest route and the cheapest."""
    both = finish.route, finish.opposite
    return both if problem.maximize else both[::-1]


def headline(problem: PathProblem, finish: Finish) -> str:
    dearest, cheapest = extremes(problem, finish)
    if finish.route is None:
        return tr("No route")
    if dearest and cheapest:
        most, least = (amount(route.grand_total) for route in (dearest, cheapest))
        return tr("Maximum {most}, minimum {least}", most=most, least=least)
    total = amount(finish.route.grand_total)
    if problem.method is Method.LEE:
        return tr("Fewest moves: {total}", total=total)
    if finish.route.others:
        if problem.maximize:
            return tr("Dearest runs together: {total}", total=total)
        return tr("Cheapest runs together: {total}", total=total)
    if problem.maximize:
        return tr("Dearest route: {total}", total=total)
    return tr("Cheapest route: {total}", total=total)


def runs_added(problem: PathProblem, finish: Finish, name: Names) -> list[str]:
    """A sentence for each extreme: what each run gives, and where it starts."""
    wordings = tr_noop("The dearest runs: {sum}."), tr_noop("The cheapest runs: {sum}.")
    said = []
    for wording, best in zip(wordings, extremes(problem, finish), strict=True):
        if best:
            terms = [
                tr("{total} from {cell}", total=amount(run.total), cell=name(run.cells[0]))
                for run in best.runs[:_MAX_LISTED_RUNS]
            ]
            terms += ["…"] if len(best.runs) > len(terms) else []
            added = f"{' + '.join(terms)} = {amount(best.grand_total)}"
            said.append(tr(wording, sum=added))
    return said


def other_total(problem: PathProblem, route: Route | None) -> str:
    """The answer under the other convention for the start cell, where that differs."""
    if route is None or problem.exam or problem.method is Method.LEE:
        return ""
    # Of several starts, another might then be the best.
    charge = problem.graph.charges.item(route.cells[0])
    if not charge or len(problem.graph.start_cells) > 1:
        return ""
    if problem.count_start:
        return tr("{total} without the start cell", total=amount(route.cost))
    return tr("{total} with the start cell", total=amount(route.cost + charge))


def far_corner(problem: PathProblem, finish: Finish, totals: list[Totals]) -> str:
    """Some years' robots must reach the far corner; this is said where that matters."""
    far = at_far_corner(problem, totals)
    if far is None or far.totals == tuple(r.total for r in extremes(problem, finish) if r):
        return ""
    found = amount(far.totals[0])
    if len(far.totals) > 1:
        found = tr("{most} and {least}", most=found, least=amount(far.totals[1]))
    corner = tr(_ENDING_AT[problem.rules.opposite])
    return tr("If it must end {corner}: {totals}.", corner=corner, totals=found)


def at_finishes(problem: PathProblem, totals: list[Totals], name: Names) -> str:
    listed = [
        f"{name(cell)}:{NO_BREAK}{'/'.join(map(amount, found))}"
        for cell, found in totals[:MAX_LISTED]
    ]
    text = ", ".join(listed) + (", …" if len(totals) > MAX_LISTED else "")
    if problem.exam:
        return tr("Maximum/minimum at each finish: {totals}", totals=text)
    return tr("Total at each finish: {totals}", totals=text)


def all_routes(count: int | None) -> str:
    return "" if count is None else tr("Routes in all: {count}.", count=abbreviated(count))


def why_no_route(problem: PathProblem) -> str:
    graph = problem.graph
    if not graph.start_flags.any():
        if problem.rules.start == ANY_CORNER:
            return tr("A move can enter every cell, so a route has nowhere to start.")
        return tr("The start is blocked, so there is no route.")
    if not graph.end_flags.any():
        if problem.finish == DEAD_ENDS:
            return tr("There is no dead end, so a route has nowhere to finish.")
        return tr("The goal is blocked, so there is no route.")
    if problem.rules.runs > 1 and (graph.ends & graph.reachable).any():
        return tr(
            "Each run needs a start of its own, but fewer than {runs} starts have a route.",
            runs=problem.rules.runs,
        )
    if graph.through:
        return tr("No route from the start to the finish passes the compulsory cell.")
    if problem.has_lectures_rules:
        return tr("Walls and blocked cells cut the start off from the goal.")
    return tr("Under these rules no steps lead from the start to the finish.")


def equally_good(count: int) -> str:
    if count == 1:
        return tr("No other route is as good.")
    return tr("Equally good routes: {count}.", count=abbreviated(count))


def duration(calls: int) -> str:
    """How long that many calls take; nothing where it is under a minute."""
    seconds = calls // CALLS_A_SECOND
    if seconds >= 2 * _YEAR:
        years = seconds // _YEAR
        if years >= 10**9:
            return tr("{count} years", count=abbreviated(years, 9))
        return trn("{n} year", "{n} years", years)
    if seconds >= 2 * 86_400:
        return trn("{n} day", "{n} days", round(seconds / 86_400))
    if seconds >= 2 * 3600:
        return trn("{n} hour", "{n} hours", round(seconds / 3600))
    return trn("{n} minute", "{n} minutes", round(seconds / 60)) if seconds >= 60 else ""
