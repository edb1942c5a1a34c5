"""Recursion: a cell's cost is the best of what its steps lead to."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import MAX_SMALL_CELLS
from chalkgrid.solvers.path.steps import Call, Hit, Return, line_of
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell

RecursionStep = Call | Hit | Return
Calling = Iterator["RecursionStep | Calling"]


def recursion(costs: Costs, remember: bool) -> Iterator[RecursionStep]:
    known = np.zeros(costs.board.shape, np.bool_)
    steps_from = lru_cache(MAX_SMALL_CELLS)(costs.links)

    def cost_from(cell: Cell, came_by: Move | None) -> Calling:
        if remember and known[cell]:
            yield Hit(cell, came_by)
            return
        yield Call(cell, came_by)
        for neighbour, move, _ in steps_from(cell):
            yield cost_from(neighbour, move)
        best = costs.choose(cell, steps_from(cell))
        costs[cell], known[cell] = best.cost, True
        yield Return(cell, line_of(best, forward=False))

    return _carried_out(cost_from(start, None) for start in costs.graph.start_cells)


def _carried_out(outermost: Calling) -> Iterator[RecursionStep]:
    """Run each call where it is yielded: a route can be longer than Python's own stack allows."""
    waiting = [outermost]
    while waiting:
        for each in waiting[-1]:
            if not isinstance(each, RecursionStep):
                waiting.append(each)
                break
            yield each
        else:
            waiting.pop()
