"""Random boards, and a brute force that walks every route and shares nothing with the solvers."""

import numpy as np
from hypothesis import strategies as st

from chalkgrid.solvers.path.board import Board
from chalkgrid.solvers.path.problem import PathProblem

PRICES = [st.integers(0, 2).map(lambda n: n * 100_000), st.integers(-(10**15), 10**15)]


@st.composite
def boards(draw, most_side=5):
    rows, columns = draw(st.integers(1, most_side)), draw(st.integers(1, most_side))
    obstacles = draw(st.sampled_from([[0], [0] * 8 + [1, 2, 3], [0] * 12 + [1, 2, 3, 4, 5]]))

    def table(cells, kind):
        drawn = draw(st.lists(cells, min_size=rows * columns, max_size=rows * columns))
        return np.array(drawn, kind).reshape(rows, columns)

    prices = table(draw(st.sampled_from(PRICES)), np.int64)
    return Board(prices, table(st.sampled_from(obstacles), np.uint8))


def problems(most_side=5, **fixed):
    flags = dict.fromkeys(["maximize", "count_start", "exam"], st.booleans())
    return st.builds(PathProblem, boards(most_side), **{**flags, **fixed})


def walks(board, walk):
    """Every walk that goes on from this one, with whether it can go further; right comes first."""
    row, column = walk[-1]
    if board.obstacles[row, column] >= 4:
        return
    ahead = []
    for cell, wall in (((row, column + 1), 1), ((row + 1, column), 2)):
        inside = cell[0] < board.rows and cell[1] < board.columns
        if inside and not board.obstacles[row, column] & wall and board.obstacles[cell] < 4:
            ahead.append(cell)
    yield walk, bool(ahead)
    for cell in ahead:
        yield from walks(board, (*walk, cell))


def brute_force(problem, start=(0, 0)):
    """The best cost without the first cell, and all the routes that have it."""
    board = problem.board
    costs = {
        walk: sum(int(board.prices[cell]) for cell in walk[1:])
        for walk, goes_on in walks(board, (start,))
        if (not goes_on if problem.exam else walk[-1] == (board.rows - 1, board.columns - 1))
    }
    best = (max if problem.maximize else min)(costs.values(), default=None)
    return best, [walk for walk, cost in costs.items() if cost == best]
