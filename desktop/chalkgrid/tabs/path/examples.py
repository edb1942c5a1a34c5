"""The examples in the menu."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, TRIANGLE, Rules
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path.words import rules

_MAZE = """
S11#111111111
1#1#1###1###1
1#111#11111#1
1###1#1###1#1
111#111#F11#1
##1#1###1###1
111111#11111#
1####1#1###11
111#1111111#1
"""
_TERRAIN = """
11111111
111S1111
11333311
13999931
13999931
11399311
11133111
12211111
1111F111
11111221
"""


def examples() -> Sequence[Example[PathProblem]]:
    return (
        Example(tr("The lecture's matrix"), lambda: LECTURE),
        Example(
            tr("125 calls against 20 cells: a race"),
            lambda: replace(LECTURE, method=Method.RACE),
        ),
        Example(tr("The greedy step is a trap"), _greedy_trap),
        Example(tr("Walls and blocked cells"), _walled),
        Example(tr("Decimals: 0.1 + 0.2 ties with 0.3"), _decimal_tie),
        Example(tr("Prizes and fines: the dearest route"), _prizes),
        Example(
            tr("Exam task 18"),
            lambda: PathProblem(exam_board(18, 1), Method.ROWS, maximize=True, exam=True),
            {"cell_names": True},
        ),
        Example(
            tr("Other rules: even values, from the bottom left"), _even_values, {"cell_names": True}
        ),
        Example(tr("Three runs from corner cells"), _three_runs, {"cell_names": True}),
        Example(tr("A triangle of numbers"), _triangle),
        Example(tr("A maze: Lee's wave"), lambda: _on_map(_MAZE, Method.LEE)),
        Example(
            tr("A terrain: Dijkstra and A*"), lambda: _on_map(_TERRAIN, Method.DIJKSTRA_A_STAR)
        ),
        Example(tr("Recursion for thousands of years"), _hopeless),
        Example(tr("Four million cells"), lambda: _hills(2000, 2000)),
    )


def _even_values() -> PathProblem:
    board = edits.filled(Board.of([[0] * 6] * 5), 53, 1, 20)
    chosen = Rules().given({"start": "bottom-left", "score": "value if value % 2 == 0 else 0"})
    return PathProblem(board, Method.ROWS, maximize=True, exam=True, rules=chosen).but(
        finish="top-right"
    )


def _three_runs() -> PathProblem:
    chosen = Rules(ANY_CORNER)
    problem = PathProblem(exam_board(18, 2, 8, 8, 20), maximize=True, exam=True, rules=chosen)
    return edits.with_corners_for(problem, 3, Random(1))


def _triangle() -> PathProblem:
    prices = edits.filled(Board.of([[0] * 6] * 6), 3, 0, 9).prices
    board = Board(prices, ~np.tri(6, dtype=bool) * np.uint8(BLOCKED))
    return PathProblem(board, Method.ROWS, maximize=True, count_start=True, rules=TRIANGLE)


def _on_map(picture: str, method: Method) -> PathProblem:
    """A digit is a price, # a block, and S and F are the flags."""
    signs = np.array([list(row) for row in picture.split()])
    start, finish = (tuple(np.argwhere(signs == flag)[0].tolist()) for flag in "SF")
    prices = np.where(np.char.isdigit(signs), signs, "1").astype(np.int64) * UNIT
    board = Board(prices, (signs == "#") * np.uint8(BLOCKED))
    return PathProblem(board, method, rules=Rules(start, finish, rules.FOUR))


def _greedy_trap() -> PathProblem:
    return PathProblem(Board.of([[0, 1, 1, 9], [3, 8, 9, 9], [2, 7, 8, 9], [1, 1, 2, 0]]))


def _walled() -> PathProblem:
    board = edits.with_price(edits.filled(Board.of([[0] * 7] * 5), 4, 1, 9), (0, 0), 0)
    board = edits.with_obstacle(board, [(1, 1), (2, 1), (0, 4), (1, 4)], WALL_RIGHT, True)
    board = edits.with_obstacle(board, [(2, 1), (3, 3), (3, 4)], WALL_BELOW, True)
    return PathProblem(edits.with_obstacle(board, [(2, 3), (4, 1)], BLOCKED, True))


def _decimal_tie() -> PathProblem:
    tenths = np.array([[0, 1, 2], [3, 15, 0], [0, 0, 0]], np.int64)
    return PathProblem(Board(tenths * (UNIT // 10)))


def _prizes() -> PathProblem:
    board = edits.filled(Board.of([[0] * 6] * 5), 7, -9, 9)
    return PathProblem(edits.with_price(board, (0, 0), 0), maximize=True)


def _hopeless() -> PathProblem:
    return PathProblem(edits.filled(Board.of([[0] * 30] * 30), 1, 1, 9), Method.RECURSION)


def _hills(rows: int, columns: int) -> PathProblem:
    """Overlaid ripples, so that the cheapest route has valleys to wind through."""
    down = np.linspace(0, 1, rows, dtype=np.float32)[:, None]
    across = np.linspace(0, columns / rows, columns, dtype=np.float32)
    heights = np.sin(11 * down + 1) * np.cos(9 * across + 2)
    heights += 0.6 * np.sin(23 * down + 4) * np.sin(19 * across)
    heights += 0.3 * np.cos(47 * down) * np.sin(53 * across + 1)
    prices = (100 * np.exp(heights)).astype(np.int64)
    prices += np.random.RandomState(1).randint(0, 20, prices.shape, np.uint8)
    prices *= UNIT
    return PathProblem(Board(prices), Method.WAVES)
