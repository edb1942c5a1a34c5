"""A finished run as tables for CSV, one under another."""

from collections.abc import Iterator, Sequence

import numpy as np

from chalkgrid.files.tables.rows import BLOCK_SIGN
from chalkgrid.language import tr
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, UNIT, exact
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.tabs.frame.topic import TableCell
from chalkgrid.tabs.path.words.results import extremes

Line = Sequence[TableCell]

_ARROWS = {0: None, RIGHT: "→", DOWN: "↓"}


def numbers_of(state: PathState) -> Iterator[Line]:
    board, costs, problem = state.board, state.costs, state.problem
    rows, columns = range(board.rows), range(board.columns)
    free = board.obstacles < BLOCKED
    known = state.solved(rows, columns) & free & (costs.values != costs.worst)
    if state.finish:
        for name, route in zip(
            (tr("Maximum"), tr("Minimum")), extremes(problem, state.finish), strict=True
        ):
            if route:
                yield name, exact(problem.total(route.cost))
        if state.finish.route is None:
            yield (tr("No route"),)
    for title, values, shown, blank in (
        (tr("Prices"), board.prices, free, BLOCK_SIGN),
        (tr("Costs to the finish"), costs.values, known, None),
    ):
        yield from ((), (title,))
        for row in rows:
            pairs = zip(values[row].tolist(), shown[row].tolist(), strict=True)
            yield [_number(value) if there else blank for value, there in pairs]
    yield from ((), (tr("Arrows"),))
    for row in rows:
        arrows = np.where(known[row], costs.arrows(range(row, row + 1), columns)[0], 0)
        yield [_ARROWS[move] for move in arrows.tolist()]
    if isinstance(side := state.sides[0], RecursionState):
        yield from ((), (tr("Visits"),))
        yield from (line.tolist() for line in side.visits.table(rows, columns))


def _number(millionths: int) -> TableCell:
    return exact(millionths) if millionths % UNIT else millionths // UNIT
