"""Cheapest Path: solving and reading at the largest size, and at a tenth of its cells."""

import numpy as np

from chalkgrid.files.tables.text import read_text
from chalkgrid.solvers.path.board import DOWN, RIGHT, START, UNIT, Board
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.waves import solve
from tests.benchmarks.measure import Row, held_megabytes, milliseconds

SIDE, TENTH_SIDE = 2000, 632


def random_board(side, walled=False):
    random = np.random.RandomState(1)
    prices = random.randint(1, 101, (side, side), np.int64) * UNIT
    kinds = np.uint8([0] * 48 + [RIGHT, DOWN])
    return Board(prices, kinds[random.randint(0, 50, (side, side), np.uint8)] if walled else None)


def as_text(board):
    return "\n".join(" ".join(map(str, (row // UNIT).tolist())) for row in board.prices)


def double_loop(prices, walls=None):
    """The table of costs as a pupil would fill it in."""
    rows, columns, none = len(prices), len(prices[0]), float("inf")
    cost = [[0] * columns for _ in range(rows)]
    for i in range(rows - 1, -1, -1):
        for j in range(columns - 1, -1, -1):
            if i == rows - 1 and j == columns - 1:
                continue
            wall = walls[i][j] if walls else 0
            down = prices[i + 1][j] + cost[i + 1][j] if i < rows - 1 and not wall & DOWN else none
            right = (
                prices[i][j + 1] + cost[i][j + 1] if j < columns - 1 and not wall & RIGHT else none
            )
            cost[i][j] = down if down < right else right
    return cost[0][0]


def solving(walled):
    board = random_board(SIDE, walled)
    lists = (board.prices // UNIT).tolist(), board.obstacles.tolist() if walled else None
    assert double_loop(*lists) * UNIT == solve(PathProblem(board))[START]
    return Row(
        f"Path: solve 2000 × 2000{' with walls' * walled}",
        milliseconds(lambda: solve(PathProblem(board)).route(START)),
        "ms",
        "Python double loop",
        milliseconds(lambda: double_loop(*lists), 3),
        1 / 8,
    )


def growth(what, work, small, big):
    for measure, unit in ((milliseconds, "ms"), (held_megabytes, "MB")):
        tenth, whole = (measure(lambda given=given: work(given)) for given in (small, big))
        yield Row(f"Path: {what} at ten times the cells", whole, unit, "632 × 632", tenth, 12)


def run():
    yield from map(solving, (False, True))
    boards = random_board(TENTH_SIDE), random_board(SIDE)
    yield from growth("solving", solve, *map(PathProblem, boards))
    yield from growth("reading text", read_text, *map(as_text, boards))
