"""How many routes there are, how many tie for the best, and how much work each method does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import comb

import numpy as np

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Order
from chalkgrid.solvers.shared.run import Cell, Report, unreported
from chalkgrid.solvers.shared.spread import Counts, Places, spread
from chalkgrid.solvers.shared.terrain import Mask


def best_route_count(costs: Costs, cells: Sequence[Cell], report: Report = unreported) -> int:
    """How many routes through a solved table are as good as the best of these cells."""
    graph, values, forward = costs.graph, costs.values.ravel(), costs.forward

    def keeps_best(jump: Move, possible: Mask, here: Places) -> Mask:
        there = (here + graph.offset(jump) * (-1 if forward else 1)).clip(0, len(values) - 1)
        scores = graph.scores[jump].ravel()[here if forward else there]
        return np.asarray(possible[here] & (values[there] + scores == values[here]))

    ways = {
        jump.times(-1) if forward else jump: partial(
            keeps_best, jump, (lands if forward else graph.leaving(jump)).ravel()
        )
        for jump, lands in graph.allowed.items()
    }
    solved = [cell for cell in cells if costs.choice(cell).cost is not None]
    total, charged = 0, forward and costs.problem.charges_start
    for here, counts in _walks(graph, solved, report, ways, backwards=forward):
        own = graph.charges.ravel()[here] * charged
        total += counts[costs.seeds.ravel()[here] & (values[here] == own)].sum()
    return total


def route_count(problem: PathProblem, report: Report = unreported) -> int | None:
    """All the routes, good or bad; there is no end to them where moves can go round."""
    graph, (rows, columns) = problem.graph, problem.board.shape
    if graph.heading is None:
        return None
    if has_closed_form(problem):
        return comb(rows + columns - 2, rows - 1)
    ends = graph.ends.ravel()
    return sum(c[ends[here]].sum() for here, c in _walks(graph, graph.start_cells, report))


def recursion_calls(problem: PathProblem, report: Report = unreported) -> int:
    """Plain recursion enters a cell once for every path to it from a start."""
    graph = problem.graph
    if has_closed_form(problem):
        return open_board_calls(*problem.board.shape)
    return sum(counts.sum() for _, counts in _walks(graph, graph.start_cells, report))


def path_tables(graph: MoveGraph) -> tuple[Counts, Counts]:
    """The paths from a start to each cell, and from each cell to a finish."""
    back = {jump.times(-1): lands.ravel().__getitem__ for jump, lands in graph.allowed.items()}
    ends = [(row, column) for row, column in np.argwhere(graph.ends).tolist()]
    to, onward = np.zeros((2, graph.board.size), object)
    for table, walks in (
        (to, _walks(graph, graph.start_cells, unreported)),
        (onward, _walks(graph, ends, unreported, back, backwards=True)),
    ):
        for here, counts in walks:
            table[here] = counts
    return to.reshape(graph.board.shape), onward.reshape(graph.board.shape)


def has_closed_form(problem: PathProblem) -> bool:
    return problem.has_lectures_rules and problem.board.is_open


def open_board_calls(rows: int, columns: int) -> int:
    return comb(rows + columns, rows) - 1


def memory_calls(problem: PathProblem) -> int:
    """With memory there is a call for each start, and one for each way out of a reachable cell."""
    graph = problem.graph
    ways = (np.count_nonzero(graph.leaving(jump) & graph.reachable) for jump in graph.allowed)
    return len(graph.start_cells) + int(sum(ways))


def wave_cells(problem: PathProblem) -> int:
    return problem.board.size - problem.board.blocked_count


def _walks(
    graph: MoveGraph,
    cells: Sequence[Cell],
    report: Report,
    ways: Mapping[Move, Callable[[Places], Mask]] | None = None,
    backwards: bool = False,
) -> Iterator[tuple[Places, Counts]]:
    """Wave by wave, the cells that paths from these come to, and how many come to each."""
    board, heading = graph.board, graph.heading
    assert heading
    order = Order(board.shape, heading.turned() if backwards else heading)
    ways = ways or {jump: graph.leaving(jump).ravel().__getitem__ for jump in graph.allowed}
    seeds = np.array([row * board.columns + column for row, column in cells], np.intp)
    counts = np.zeros(board.size, object)
    for wave, here in enumerate(spread(counts, seeds, order, ways)):
        report(wave / order.waves)
        if len(here):
            yield here, counts[here]
            counts[here] = 0  # Millions of long numbers would fill the memory.
