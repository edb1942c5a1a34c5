"""The choice that decided a cell, in words."""

from chalkgrid.language import locale, tr
from chalkgrid.solvers.path.costs import Costs, Decision, Way
from chalkgrid.solvers.path.frontier import Frontier
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.solvers.shared.moves import DOWN
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.words.results import Names, addition, amount

_MAX_TERMS = 4


def comparison(costs: Costs, cell: Cell, name: Names) -> str:
    choice = costs.choice(cell)
    if isinstance(costs, Frontier) and choice.best:
        worked = worked_out(costs, choice.best)
        return tr("Reached from {cell}: {sum}.", cell=name(choice.best.cell), sum=worked)
    if costs.forward:
        return " ".join(
            filter(None, (_arriving(costs, cell, choice, name), _shut_out(costs, cell, name)))
        )
    if choice.best is None:
        return _going_nowhere(costs, choice)
    if costs.problem.goes_right_and_down and choice.own is None:
        return _right_or_down(costs, choice)
    return tr(
        "{sum}: the best step is to {cell}.",
        sum=_extreme(costs, choice),
        cell=name(choice.best.cell),
    )


def about(costs: Costs, cell: Cell, name: Names) -> str:
    """The comparison, led by the cell's name unless its formula begins with that."""
    said = comparison(costs, cell, name)
    if costs.forward and costs.choice(cell).best and not isinstance(costs, Frontier):
        return said
    return tr("Cell {cell}. {comparison}", cell=name(cell), comparison=said)


def terms(costs: Costs, way: Way) -> str:
    """In the order of the route: what is behind, then what is ahead."""
    known = way.total - way.score
    return addition(known, way.score) if costs.forward else addition(way.score, known)


def worked_out(costs: Costs, way: Way) -> str:
    return f"{terms(costs, way)} = {amount(way.total)}"


def shut_out(costs: Costs, cell: Cell) -> list[Cell]:
    """The cells one move behind that have a total, but from which the step cannot be made."""
    behind = (move.times(-1).leads(cell) for move in costs.problem.rules.steps)
    return [
        other
        for other in behind
        if costs.board.holds(other) and costs.graph.score(other, cell) is None
        if costs[other] is not None
    ]


def _best_of(costs: Costs, parts: list[str], best: str) -> str:
    if len(parts) == 1:
        return parts[0]
    shown = parts if len(parts) <= _MAX_TERMS else [best, "…"]
    listed = f"{locale().list_sign} ".join(shown)
    return f"{'max' if costs.problem.maximize else 'min'}({listed})"


def _extreme(costs: Costs, choice: Decision) -> str:
    parts = [terms(costs, way) for way in choice.ways]
    parts += [] if choice.own is None else [amount(choice.own)]
    best = terms(costs, choice.best) if choice.best else amount(choice.own)
    return f"{_best_of(costs, parts, best)} = {amount(choice.cost)}"


def _arriving(costs: Costs, cell: Cell, choice: Decision, name: Names) -> str:
    if choice.cost is None:
        if costs.graph.barred is not None and costs.graph.barred[cell]:
            return tr("The rules forbid this cell, so it stays empty.")
        if costs.graph.through:
            return tr("No route through the compulsory cell comes here, so the cell stays empty.")
        return tr("No route comes here, so the cell stays empty.")
    if choice.best is None:
        if choice.ways:
            return tr("{sum}: it is best to start here.", sum=_extreme(costs, choice))
        return tr("A route starts here, with {total}.", total=amount(choice.own))
    worked = _extreme(costs, choice)
    if costs.graph.entry_scores is not None and choice.own is None:
        known = [amount(way.total - way.score) for way in choice.ways]
        best = _best_of(costs, known, amount(choice.best.total - choice.best.score))
        best = f"({best})" if best.startswith("−") else best
        worked = f"{amount(choice.best.score)} + {best} = {amount(choice.cost)}"
    # Bare coordinates in a sum would read as a vector.
    worked = f"{'F' if name(cell).startswith('(') else ''}{name(cell)} = {worked}"
    if len(choice.ways) == 1 and choice.own is None:
        return tr("{sum}: the only way in is from {cell}.", sum=worked, cell=name(choice.best.cell))
    return tr("{sum}: the best way in is from {cell}.", sum=worked, cell=name(choice.best.cell))


def _shut_out(costs: Costs, cell: Cell, name: Names) -> str:
    barred = costs.graph.barred
    if isinstance(costs, Frontier) or (barred is not None and barred[cell]):
        return ""
    if not (cells := ", ".join(map(name, shut_out(costs, cell)[:_MAX_TERMS]))):
        return ""
    if costs.graph.through or (costs.problem.rules.forbid and barred is None):
        return tr("No step may be made from {cells}.", cells=cells)
    return tr("A wall shuts out {cells}.", cells=cells)


def _going_nowhere(costs: Costs, choice: Decision) -> str:
    if choice.cost is None and costs.graph.through:
        return tr("No route through the compulsory cell comes here, so the cell stays empty.")
    if choice.cost is None:
        return tr("A dead end: no route leads on to the goal.")
    if choice.ways:
        return tr("{sum}: it is best to finish here.", sum=_extreme(costs, choice))
    if costs.problem.finish == DEAD_ENDS:
        return tr("There is no way on, so a route ends here: the cost is 0.")
    return tr("This is the goal, so nothing is left to pay: the cost is 0.")


def _right_or_down(costs: Costs, choice: Decision) -> str:
    assert choice.best
    goes_down, sums = choice.best.move == DOWN, [worked_out(costs, way) for way in choice.ways]
    if len(sums) == 1:
        if goes_down:
            return tr("The only way is down: {sum}.", sum=sums[0])
        return tr("The only way is right: {sum}.", sum=sums[0])
    ways = {"down": sums[0], "right": sums[1]}
    if choice.ways[0].total == choice.ways[1].total:
        return tr("Down {down}, right {right}: a tie, so we go right.", **ways)
    if goes_down:
        return tr("Down {down}, right {right}: down is better.", **ways)
    return tr("Down {down}, right {right}: right is better.", **ways)
