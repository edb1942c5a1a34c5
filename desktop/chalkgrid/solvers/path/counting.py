"""How many routes tie for the best, and how much work each method does. All of it is exact."""

from collections.abc import Callable, Iterator
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, START, Board, Flags, Mask
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Cell, Report, unreported

Counts = NDArray[Any]
"""Python's own integers, since a count can have more than a thousand digits."""


def best_route_count(costs: Costs, cell: Cell, report: Report = unreported) -> int:
    """How many routes from a solved cell are as good as its best."""
    if costs.choice(cell).cost is None:
        return 0
    board = costs.board
    prices, values = board.prices.ravel(), costs.values.ravel()
    places = np.arange(board.size, dtype=np.int32)

    def keeps_best(cells: slice, move: int) -> Mask:
        entered = np.minimum(places[cells] + (1 if move == RIGHT else board.columns), places[-1])
        as_good: Mask = prices[entered] + values[entered] == values[cells]
        return as_good

    waves = _spread(board, cell, keeps_best, report)
    return sum(int(counts[moves == 0].sum()) for counts, moves in waves)


def recursion_calls(board: Board, report: Report = unreported) -> int:
    """Plain recursion enters a cell once for every path to it from the start."""
    if board.is_open:
        return open_board_calls(board.rows, board.columns)
    if board.has(START, BLOCKED):
        return 0
    return sum(int(counts.sum()) for counts, _ in _spread(board, START, None, report))


def route_count(problem: PathProblem) -> int:
    """All the routes, good or bad."""
    board = problem.board
    if board.is_open:
        return comb(board.rows + board.columns - 2, board.rows - 1)
    if board.has(START, BLOCKED):
        return 0
    waves = enumerate(_spread(board, START, None, unreported), 1)
    return sum(
        int(counts[moves == 0].sum())
        for count, (counts, moves) in waves
        if problem.exam or count == board.waves
    )


def open_board_calls(rows: int, columns: int) -> int:
    return comb(rows + columns, rows) - 1


def memory_calls(board: Board) -> int:
    """With memory there is the first call, and one for each way out of a reachable cell."""
    if board.has(START, BLOCKED):
        return 0
    return 1 + int(np.bitwise_count(board.moves[board.reachable]).sum())


def wave_cells(board: Board) -> int:
    return board.size - board.blocked_count


def _spread(
    board: Board, cell: Cell, allowed: Callable[[slice, int], Mask] | None, report: Report
) -> Iterator[tuple[Counts, Flags]]:
    """Wave by wave, the number of paths from a cell to each other cell, and that cell's moves."""
    counts: Counts = np.ones(1, object)
    top = cell[0]
    for wave in range(board.wave_of(cell), -1, -1):
        report(1 - wave / board.waves)
        cells = board.slice_of_wave(wave, range(top, top + len(counts)))
        moves = board.moves.ravel()[cells]
        yield counts, moves
        right, down = moves & RIGHT != 0, moves & DOWN != 0
        if allowed:
            right &= allowed(cells, RIGHT)
            down &= allowed(cells, DOWN)
        following = np.zeros(len(counts) + 1, object)
        np.copyto(following[:-1], counts, where=right)
        np.add(following[1:], counts, out=following[1:], where=down)
        reached = np.flatnonzero(following)
        if not reached.size:
            return
        counts, top = following[reached[0] : reached[-1] + 1], top + int(reached[0])
