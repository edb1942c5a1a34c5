"""The table that pupils write: the best total from the start to each cell, its price included."""

import numpy as np

from chalkgrid.solvers.path.board import DOWN, RIGHT, START, Prices
from chalkgrid.solvers.path.costs import NO_ROUTE
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Report, unreported


def forward_totals(problem: PathProblem, report: Report = unreported) -> Prices:
    """The totals mean something only where the board is `reachable`."""
    board = problem.board
    better, worst = (np.maximum, -NO_ROUTE) if problem.maximize else (np.minimum, NO_ROUTE)
    totals = np.zeros(board.prices.shape, np.int64)
    prices, moves, reached = board.prices.ravel(), board.moves.ravel(), board.reachable.ravel()
    # The best total that has come to each row's cell of the next wave.
    arriving = np.full(board.rows + 1, worst)
    arriving[0] = problem.total(0) - board.price(START)
    for wave in reversed(range(board.waves)):
        report(1 - wave / board.waves)
        rows = board.rows_of_wave(wave)
        cells = board.slice_of_wave(wave, rows)
        totals.ravel()[cells] = here = arriving[rows.start : rows.stop] + prices[cells]
        ways = moves[cells] * reached[cells]
        arriving[rows.start : rows.stop] = np.where(ways & RIGHT, here, worst)
        arriving[rows.stop] = worst
        below = arriving[rows.start + 1 : rows.stop + 1]
        better(below, np.where(ways & DOWN, here, worst), out=below)
    return totals


def far_corner_extremes(
    problem: PathProblem, report: Report = unreported
) -> tuple[int, int] | None:
    """The largest total at the bottom right cell and the smallest, if they can be news."""
    goal = problem.board.goal
    # On an open board every route ends there anyway.
    if problem.board.is_open or not problem.board.reachable[goal]:
        return None
    aims = (problem, problem.opposite()) if problem.maximize else (problem.opposite(), problem)
    most, least = (forward_totals(each, report).item(goal) for each in aims)
    return most, least
