"""Each step of each method as a sentence."""

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, whole
from chalkgrid.solvers.path.board import DOWN, RIGHT, START, neighbour
from chalkgrid.solvers.path.costs import Decision
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState, RaceState, RecursionState
from chalkgrid.solvers.path.steps import Call, Follow, Hit, Return, Solve, Wave
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.words.results import addition, amount, place

CALLS_A_SECOND = 1_000_000
_YEAR = 365 * 86_400


def comparison(problem: PathProblem, cell: Cell, choice: Decision) -> str:
    """The comparison that decided a cell."""

    def way(move: int, total: int) -> str:
        price = problem.board.price(neighbour(cell, move))
        return f"{addition(price, total - price)} = {amount(total)}"

    if choice.down is not None and choice.right is not None:
        ways = {"down": way(DOWN, choice.down), "right": way(RIGHT, choice.right)}
        if choice.down == choice.right:
            return tr("Down {down}, right {right}: a tie, so we go right.", **ways)
        if choice.move == DOWN:
            return tr("Down {down}, right {right}: down is better.", **ways)
        return tr("Down {down}, right {right}: right is better.", **ways)
    if choice.down is not None:
        return tr("The only way is down: {sum}.", sum=way(DOWN, choice.down))
    if choice.right is not None:
        return tr("The only way is right: {sum}.", sum=way(RIGHT, choice.right))
    if choice.cost is None:
        return tr("A dead end: no route leads on to the goal.")
    if problem.exam:
        return tr("There is no way on, so a route ends here: the cost is 0.")
    return tr("This is the goal, so nothing is left to pay: the cost is 0.")


def step_sentence(state: PathState) -> str:
    step, problem = state.step, state.problem
    if isinstance(state, RaceState):
        return _race_sentence(state)
    if isinstance(step, Solve):
        return tr(
            "Wave {wave}, cell {cell}. {comparison}",
            wave=state.board.wave_of(step.cell),
            cell=place(step.cell),
            comparison=comparison(problem, step.cell, step.choice),
        )
    if isinstance(step, Wave):
        return _wave_sentence(step)
    if isinstance(step, Follow):
        cells = step.route.cells[: step.length]
        paid = problem.total(sum(map(state.board.price, cells[1:-1])))
        price = state.board.price(cells[-1])
        total = f"{addition(paid, price)} = {amount(paid + price)}"
        return tr("Follow the arrow to {cell}: {sum} so far.", cell=place(cells[-1]), sum=total)
    assert isinstance(state, RecursionState) and isinstance(step, Call | Hit | Return)
    return _recursion_sentence(state, step)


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


def _wave_sentence(step: Wave) -> str:
    if step.number == 0:
        return tr("Wave 0 is the bottom right cell alone: the waves spread from here.")
    return trn(
        "Wave {wave}: {n} cell is solved from the costs of wave {last}.",
        "Wave {wave}: {n} cells are solved from the costs of wave {last}.",
        step.cells,
        wave=step.number,
        last=step.number - 1,
    )


def _recursion_sentence(state: RecursionState, step: Call | Hit | Return) -> str:
    cell = place(step.cell)
    if isinstance(step, Return):
        decided = comparison(state.problem, step.cell, step.choice)
        return tr("The call at {cell} returns. {comparison}", cell=cell, comparison=decided)
    if isinstance(step, Hit):
        if step.cost is None:
            return tr("{cell} is in memory as a dead end: no need to go in again.", cell=cell)
        return tr(
            "{cell} is in memory: its cost is {cost}, with no need to go in again.",
            cell=cell,
            cost=amount(step.cost),
        )
    if step.cell == START:
        return tr("The first call asks for the cost from {cell}.", cell=cell)
    values = {"caller": place(state.calls[-2]), "cell": cell}
    if step.move == DOWN:
        asking = tr("{caller} asks for the cost from {cell}, below it.", **values)
    else:
        asking = tr("{caller} asks for the cost from {cell}, to its right.", **values)
    if (visits := state.visits[step.cell]) == 1:
        return asking
    return tr("{asking} Visit {count}: the same work again.", asking=asking, count=whole(visits))


def _race_sentence(state: RaceState) -> str:
    recursion, waves = state.recursion, state.waves
    values = {"calls": whole(recursion.work), "cells": whole(waves.work)}
    if recursion.finish and waves.finish:
        return tr(
            "The same answer twice. Calls of recursion: {calls}; cells of waves: {cells}.", **values
        )
    if recursion.finish:
        return tr("Recursion has finished first: it skips the cells that walls cut off.")
    assert isinstance(recursion.step, Call)
    cell = place(recursion.step.cell)
    if isinstance(waves.step, Solve):
        return tr(
            "Beat {beat}: recursion enters {cell}, while the waves solve {other} for good.",
            beat=whole(state.work),
            cell=cell,
            other=place(waves.step.cell),
        )
    return tr(
        "The waves finished on beat {cells}. "
        "Recursion is on call {calls}: visit {count} to {cell}.",
        cell=cell,
        count=whole(recursion.visits[recursion.step.cell]),
        **values,
    )
