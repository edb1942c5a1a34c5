"""Each step of each method as a sentence."""

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.path.costs import route_along
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.state import (
    FrontierState,
    PathState,
    RaceState,
    RecursionState,
    WaveState,
)
from chalkgrid.solvers.path.steps import Call, Follow, Hit, Return, Settle, Solve, Wave
from chalkgrid.solvers.shared.moves import DOWN, RIGHT
from chalkgrid.tabs.path.words import searches
from chalkgrid.tabs.path.words.choices import about, comparison
from chalkgrid.tabs.path.words.results import Names, addition, amount


def step_sentence(state: PathState, name: Names) -> str:
    step = state.step
    if isinstance(state, RaceState):
        is_search = isinstance(state.first, FrontierState)
        return (searches.race_sentence if is_search else _race_sentence)(state, name)
    if isinstance(step, Follow):
        return _follow_sentence(state, step, name)
    if isinstance(state, FrontierState) and isinstance(step, Settle):
        return searches.settle_sentence(state, step.cell, name)
    if isinstance(state, WaveState) and isinstance(step, Solve):
        if state.costs.forward:
            return about(state.costs, step.cell, name)
        return tr(
            "Wave {wave}, cell {cell}. {comparison}",
            wave=state.wave,
            cell=name(step.cell),
            comparison=comparison(state.costs, step.cell, name),
        )
    if isinstance(step, Wave):
        return _wave_sentence(state, step)
    assert isinstance(state, RecursionState) and isinstance(step, Call | Hit | Return)
    return _recursion_sentence(state, step, name)


def progress(state: WaveState) -> str:
    """How far the table has got."""
    order, heading = state.order, state.order.heading
    if state.problem.method is Method.ROWS and 0 in heading:
        line = state.wave + 1 if sum(heading) > 0 else order.waves - state.wave
        if heading.per_row:
            return tr("Row {line} of {last}", line=line, last=order.waves)
        return tr("Column {line} of {last}", line=line, last=order.waves)
    return tr("Wave {wave} of {last}", wave=state.wave, last=order.waves - 1)


def _follow_sentence(state: PathState, step: Follow, name: Names) -> str:
    cells = step.cells
    if step.back:
        total = amount(state.costs[cells[0]])
        return tr(
            "Back along the arrow to {cell}, which has {total}.", cell=name(cells[0]), total=total
        )
    paid, score = (
        route_along(state.problem, cells[:-1]).total,
        state.costs.graph.score(*cells[-2:]) or 0,
    )
    total = f"{addition(paid, score)} = {amount(paid + score)}"
    return tr("Follow the arrow to {cell}: {sum} so far.", cell=name(cells[-1]), sum=total)


def _wave_sentence(state: PathState, step: Wave) -> str:
    if state.costs.forward or not state.problem.has_lectures_rules:
        return trn(
            "Wave {wave}: {n} cell is filled. A wave needs only the waves before it.",
            "Wave {wave}: {n} cells are filled at once. A wave needs only the waves before it.",
            step.cells,
            wave=step.number,
        )
    if step.number == 0:
        return tr("Wave 0 is the bottom right cell alone: the waves spread from here.")
    return trn(
        "Wave {wave}: {n} cell is solved from the costs of wave {last}.",
        "Wave {wave}: {n} cells are solved from the costs of wave {last}.",
        step.cells,
        wave=step.number,
        last=step.number - 1,
    )


def _recursion_sentence(state: RecursionState, step: Call | Hit | Return, name: Names) -> str:
    cell = name(step.cell)
    if isinstance(step, Return):
        decided = comparison(state.costs, step.cell, name)
        return tr("The call at {cell} returns. {comparison}", cell=cell, comparison=decided)
    if isinstance(step, Hit):
        if (cost := state.costs[step.cell]) is None:
            return tr("{cell} is in memory as a dead end: no need to go in again.", cell=cell)
        return tr(
            "{cell} is in memory: its cost is {cost}, with no need to go in again.",
            cell=cell,
            cost=amount(cost),
        )
    if step.move is None:
        if state.work > 1:
            return tr("The next start: a call asks for the cost from {cell}.", cell=cell)
        return tr("The first call asks for the cost from {cell}.", cell=cell)
    values = {"caller": name(state.calls[-2]), "cell": cell}
    if step.move == DOWN:
        asking = tr("{caller} asks for the cost from {cell}, below it.", **values)
    elif step.move == RIGHT:
        asking = tr("{caller} asks for the cost from {cell}, to its right.", **values)
    else:
        asking = tr("{caller} asks for the cost from {cell}.", **values)
    if (visits := state.visits[step.cell]) == 1:
        return asking
    return tr("{asking} Visit {count}: the same work again.", asking=asking, count=whole(visits))


def _race_sentence(state: RaceState, name: Names) -> str:
    recursion, waves = state.sides
    values = {"calls": whole(recursion.work), "cells": whole(waves.work)}
    if recursion.finish and waves.finish:
        return tr(
            "The same answer twice. Calls of recursion: {calls}; cells of the table: {cells}.",
            **values,
        )
    if recursion.finish:
        return tr("Recursion has finished first: it skips the cells that no route comes to.")
    assert isinstance(recursion, RecursionState) and isinstance(recursion.step, Call)
    cell = name(recursion.step.cell)
    if isinstance(waves.step, Solve):
        return tr(
            "Beat {beat}: recursion enters {cell}, while the table solves {other} for good.",
            beat=whole(state.work),
            cell=cell,
            other=name(waves.step.cell),
        )
    return tr(
        "The table was full on beat {cells}. "
        "Recursion is on call {calls}: visit {count} to {cell}.",
        cell=cell,
        count=whole(recursion.visits[recursion.step.cell]),
        **values,
    )
