"""Cheapest Path: solving and reading at the largest size, and at a tenth of its cells."""

from functools import partial

import numpy as np

from chalkgrid.files.tables.text import read_text
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT
from tests.benchmarks.measure import Row, held_megabytes, milliseconds

SIDE, TENTH_SIDE = 2000, 632


def random_board(side):
    random = np.random.RandomState(1)
    prices = random.randint(1, 101, (side, side), np.int64) * UNIT
    kinds = np.uint8([0] * 48 + [WALL_RIGHT, WALL_BELOW])
    return Board(prices, kinds[random.randint(0, 50, (side, side), np.uint8)])


def as_text(board):
    return "\n".join(" ".join(map(str, (row // UNIT).tolist())) for row in board.prices)


def double_loop(prices, walls):
    """The table of costs as a pupil would fill it in."""
    rows, columns, none = len(prices), len(prices[0]), float("inf")
    cost = [[0] * columns for _ in range(rows)]
    for i in range(rows - 1, -1, -1):
        for j in range(columns - 1, -1, -1):
            if i == rows - 1 and j == columns - 1:
                continue
            wall = walls[i][j]
            down = (
                prices[i + 1][j] + cost[i + 1][j]
                if i < rows - 1 and not wall & WALL_BELOW
                else none
            )
            right = (
                prices[i][j + 1] + cost[i][j + 1]
                if j < columns - 1 and not wall & WALL_RIGHT
                else none
            )
            cost[i][j] = down if down < right else right
    return cost[0][0]


def solving(board):
    lists, totals = ((board.prices // UNIT).tolist(), board.obstacles.tolist()), []
    loop = milliseconds(lambda: totals.append(double_loop(*lists)), 1)
    assert totals == [solve(PathProblem(board))[0, 0] / UNIT]
    spent = milliseconds(lambda: solve(PathProblem(board)).best_route())
    what = "Cheapest Path: solve 2000 × 2000 with walls"
    return Row(what, spent, "ms", "a Python double loop", loop, 1 / 8)


def growth(what, work, small, big):
    for kind, measure, unit in (
        ("time", partial(milliseconds, repeats=3), "ms"),
        ("memory", held_megabytes, "MB"),
    ):
        tenth, whole = (measure(partial(work, given)) for given in (small, big))
        yield Row(
            f"Growth: {what} of ten times the cells, {kind}", whole, unit, "632 × 632", tenth, 12
        )


def run():
    boards = random_board(TENTH_SIDE), random_board(SIDE)
    yield solving(boards[1])
    yield from growth("solving a board", solve, *map(PathProblem, boards))
    yield from growth("reading a text", read_text, *map(as_text, boards))
