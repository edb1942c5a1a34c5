"""Recursion: a cell's cost is the best of what its steps lead to."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import MOST_SMALL_CELLS
from chalkgrid.solvers.path.steps import Call, Hit, Return, line_of


def recursion(costs: Costs, remember: bool) -> Iterator[Call | Hit | Return]:
    """The calls wait on a list, because a route can be longer than Python's own stack allows."""
    known = np.zeros(costs.board.shape, np.bool_)
    links = lru_cache(MOST_SMALL_CELLS)(costs.links)
    for start in costs.course.start_cells:
        if remember and known[start]:
            yield Hit(start, None)
            continue
        waiting = [(start, iter(links(start)))]
        yield Call(start, None)
        while waiting:
            cell, untried = waiting[-1]
            for entered, move, _ in untried:
                if remember and known[entered]:
                    yield Hit(entered, move)
                    continue
                waiting.append((entered, iter(links(entered))))
                yield Call(entered, move)
                break
            else:
                choice = costs.choose(cell, links(cell))
                costs[cell], known[cell] = choice.cost, True
                waiting.pop()
                yield Return(cell, line_of(choice, forward=False))
