"""The steps of Lee's wave, Dijkstra and A* as sentences."""

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import whole
from chalkgrid.language.spacing import unbroken
from chalkgrid.solvers.path.costs import route_along
from chalkgrid.solvers.path.frontier import Entry
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.state import FrontierState, RaceState
from chalkgrid.solvers.path.steps import Settle
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.words.results import Names, addition, amount

SEARCH_NAMES = {
    Method.LEE: tr_noop("Lee's wave"),
    Method.DIJKSTRA: tr_noop("Dijkstra"),
    Method.A_STAR: "A*",
}
_MAX_NAMED = 4


def settle_sentence(state: FrontierState, cell: Cell, name: Names) -> str:
    table, method = state.costs, state.problem.method
    total, estimate = table[cell] or 0, table.estimate(cell)
    values = {"cell": name(cell), "total": amount(total)}
    if table.graph.ends[cell]:
        return tr(
            "The finish {cell} leaves the queue with {total}: nothing can beat that.", **values
        )
    changes = table.improved(cell)
    if method is Method.LEE:
        if not changes:
            return tr("Wave {total}: {cell} has no new neighbours.", **values)
        cells = _listed([name(entered) for entered, _, _ in changes])
        number = amount(changes[0][2])
        return tr(
            "Wave {total}: {cell} gives {number} to {cells}.", number=number, cells=cells, **values
        )
    if method is Method.A_STAR:
        worked = f"{addition(total, estimate)} = {amount(total + estimate)}"
        first = tr(
            "{cell} is first in the queue: paid plus estimate is {sum}.", sum=worked, **values
        )
    else:
        first = tr("{cell} is first in the queue, so its total {total} is final.", **values)
    new = [unbroken(f"{name(c)} = {amount(to)}") for c, was, to in changes if was is None]
    better = [
        f"{name(c)} {amount(was)} → {amount(to)}" for c, was, to in changes if was is not None
    ]
    parts = (
        first,
        new and tr("Queued: {cells}.", cells=_listed(new)),
        better and tr("Improved: {cells}.", cells=_listed(better)),
    )
    return " ".join(part for part in parts if part)


def priority_of(state: FrontierState, entry: Entry) -> str:
    """For A* it is a sum: what has been paid, and the estimate."""
    if state.problem.method is Method.A_STAR:
        return f"{addition(entry.total, entry.estimate)} = {amount(entry.priority)}"
    return amount(entry.priority)


def tally(state: FrontierState) -> str:
    method = tr(SEARCH_NAMES[state.problem.method])
    return trn("{method}: {n} cell", "{method}: {n} cells", state.work, method=method)


def race_sentence(race: RaceState, name: Names) -> str:
    first, second = race.sides
    assert isinstance(first, FrontierState) and isinstance(second, FrontierState)
    if first.finish and second.finish:
        work = f"{tally(first)}; {tally(second)}."
        one, other = first.finish.route, second.finish.route
        if one and other and (paid := route_along(second.problem, one.cells).total) != other.total:
            return tr(
                "{work} Lee's wave found the fewest moves, but its route costs {paid}, not {best}.",
                work=work,
                paid=amount(paid),
                best=amount(other.total),
            )
        return tr("{work} Their routes are equally good.", work=work) if one else work
    parts = [
        tr(
            "{method} settles {cell}",
            method=tr(SEARCH_NAMES[side.problem.method]),
            cell=name(side.step.cell),
        )
        if isinstance(side.step, Settle)
        else tr("{method} has finished", method=tr(SEARCH_NAMES[side.problem.method]))
        for side in race.sides
    ]
    return tr(
        "Beat {beat}: {first}; {second}.", beat=whole(race.work), first=parts[0], second=parts[1]
    )


def _listed(parts: list[str]) -> str:
    return ", ".join(parts[:_MAX_NAMED]) + (", …" if len(parts) > _MAX_NAMED else "")
