"""Queens on paper."""

from dataclasses import replace
from itertools import product

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.solvers.shared.terrain import BLOCKED, Terrain
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.printed_grid import GridPrint
from chalkgrid.tabs.queens.questions import complete


def exercise(problem: QueensProblem, report: Report) -> Exercise:
    size, question, board = problem.size, complete(problem, report), _board(problem)
    has_one = len(question.solutions) == 1 and not question.has_more
    return Exercise(
        "queens",
        question,
        "" if has_one else tr("One way is enough. If there is none, explain why."),
        [board.figure(min(13, 88 / size if size <= 10 else 9))],
        tr("There are other solutions too.") if question.has_more else "",
        [replace(board, queens=_cells(each, size)).figure(6) for each in question.solutions[:1]],
    )


def _cells(squares: list[Square], size: int) -> list[tuple[int, int]]:
    return [square.cell(size) for square in squares]


def _board(problem: QueensProblem) -> GridPrint:
    size = problem.size
    obstacles = np.zeros((size, size), np.uint8)
    for cell in _cells(sorted(problem.blocks), size):
        obstacles[cell] = BLOCKED
    return GridPrint(
        Terrain(obstacles),
        [str(size - row) for row in range(size)],
        LETTERS[:size],
        names_below=True,
        shaded=[(r, c) for r, c in product(range(size), repeat=2) if (size - r + c) % 2],
        queens=_cells(sorted(problem.pins), size),
    )
