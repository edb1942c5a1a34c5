"""A finished run as tables for CSV, one under another."""

from collections.abc import Iterator, Sequence

import numpy as np

from chalkgrid.files.tables.rows import BLOCK_SIGN
from chalkgrid.language import tr
from chalkgrid.solvers.path.costs import NO_ARROW
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.solvers.shared.board import UNIT, exact
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.frame.topic import TableCell
from chalkgrid.tabs.path.words.results import extremes
from chalkgrid.tabs.path.words.rules import convention, rules_sentence

Line = Sequence[TableCell]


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
                yield name, exact(route.grand_total)
        if state.finish.route is None:
            yield (tr("No route"),)
        if not problem.has_lectures_rules:
            yield rules_sentence(problem, cell_name), convention(problem)
    for title, values, shown, blank in (
        (tr("Prices"), board.prices, free, BLOCK_SIGN),
        (
            tr("Totals from the start") if costs.forward else tr("Costs to the finish"),
            costs.values,
            known,
            None,
        ),
    ):
        yield from ((), (title,))
        for row in rows:
            pairs = zip(values[row].tolist(), shown[row].tolist(), strict=True)
            yield [_number(value) if there else blank for value, there in pairs]
    yield from ((), (tr("Arrows"),))
    signs = [*map(arrow, costs.graph.allowed), None]
    for row in rows:
        arrows = np.where(known[row], costs.arrows(range(row, row + 1), columns)[0], NO_ARROW)
        yield [signs[number] for number in arrows.tolist()]
    if isinstance(side := state.sides[0], RecursionState):
        yield from ((), (tr("Visits"),))
        yield from (line.tolist() for line in side.visits.table(rows, columns))


def _number(millionths: int) -> TableCell:
    return exact(millionths) if millionths % UNIT else millionths // UNIT
