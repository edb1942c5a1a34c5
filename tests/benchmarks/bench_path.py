"""Cheapest Path: solving and reading at the largest size, and at a tenth of its cells."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from chalkgrid.files.tables.text import read_text
from chalkgrid.solvers.path.answers import quick_table
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT
from tests.benchmarks.measure import Row, held_megabytes, milliseconds

SIDE, TENTH_SIDE = 2000, 632


def random_board(side, walled=False):
    random = np.random.RandomState(1)
    prices = random.randint(1, 101, (side, side), np.int64) * UNIT
    kinds = np.uint8([0] * 48 + [WALL_RIGHT, WALL_BELOW])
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


def solving(walled):
    board = random_board(SIDE, walled)
    lists = (board.prices // UNIT).tolist(), board.obstacles.tolist() if walled else None
    assert double_loop(*lists) * UNIT == solve(PathProblem(board))[0, 0]
    return Row(
        f"Path: solve 2000 × 2000{' with walls' * walled}",
        milliseconds(lambda: solve(PathProblem(board)).best_route()),
        "ms",
        "Python double loop",
        milliseconds(lambda: double_loop(*lists), 3),
        1 / 8,
    )


def pupils_loop(prices, diagonal):
    """The forward table: with a third move, or else collecting even values only."""
    rows, columns, none = len(prices), len(prices[0]), float("inf")
    best = [[0] * columns for _ in range(rows)]
    for i in range(rows):
        for j in range(columns):
            value = prices[i][j]
            way = best[i][j - 1] if j else none if i else 0
            if i and best[i - 1][j] < way:
                way = best[i - 1][j]
            if diagonal and i and j and best[i - 1][j - 1] < way:
                way = best[i - 1][j - 1]
            best[i][j] = way + (value if diagonal or value % 2 == 0 else 0)
    return best[-1][-1]


def under_rules(what, **texts):
    board, rules = random_board(SIDE), Rules().given(texts)
    prices, diagonal = (board.prices // UNIT).tolist(), "moves" in texts

    def solved():
        return solve(PathProblem(Board(board.prices), count_start=True, rules=rules)).best_route()

    assert solved().total == pupils_loop(prices, diagonal) * UNIT
    loop = milliseconds(lambda: pupils_loop(prices, diagonal), 3)
    return Row(
        f"Path: solve 2000 × 2000 {what}",
        milliseconds(solved),
        "ms",
        "Python double loop",
        loop,
        1 / 5,
    )


def scipys_dijkstra(prices):
    nodes = np.arange(prices.size).reshape(prices.shape)
    ends = (nodes[:, :-1].ravel(), nodes[:-1].ravel()), (nodes[:, 1:].ravel(), nodes[1:].ravel())
    tails, heads = np.concatenate([*ends[0], *ends[1]]), np.concatenate([*ends[1], *ends[0]])
    graph = csr_array((prices.ravel()[heads], (tails, heads)), shape=(prices.size, prices.size))
    return dijkstra(graph, indices=0)[-1]


def four_directions():
    board, rules = random_board(1000), Rules().given({"moves": "R L U D"})
    prices = board.prices / UNIT

    def solved():
        return quick_table(PathProblem(Board(board.prices), rules=rules)).best_route()

    assert solved().total == scipys_dijkstra(prices) * UNIT
    theirs = milliseconds(lambda: scipys_dijkstra(prices))
    return Row(
        "Path: four directions on 1000 × 1000",
        milliseconds(solved),
        "ms",
        "SciPy's Dijkstra with its graph",
        theirs,
        1.5,
    )


def growth(what, work, small, big):
    for measure, unit in ((milliseconds, "ms"), (held_megabytes, "MB")):
        tenth, whole = (measure(lambda given=given: work(given)) for given in (small, big))
        yield Row(f"Path: {what} at ten times the cells", whole, unit, "632 × 632", tenth, 12)


def run():
    yield from map(solving, (False, True))
    yield under_rules("with three moves", moves="R D RD")
    yield under_rules("with a formula", score="value if value % 2 == 0 else 0")
    yield four_directions()
    boards = random_board(TENTH_SIDE), random_board(SIDE)
    yield from growth("solving", solve, *map(PathProblem, boards))
    yield from growth("reading text", read_text, *map(as_text, boards))
