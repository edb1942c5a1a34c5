"""Queens on paper."""

from dataclasses import replace
from itertools import islice, product
from random import Random

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.variants import completions, variant_of
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.solvers.shared.terrain import BLOCKED, Terrain
from chalkgrid.tabs.frame.exercise import Blank, Exercise
from chalkgrid.tabs.frame.printed_grid import GridPrint

_SMALLEST, _LARGEST = 5, 8
_MAX_LISTED = 4


def variant_by_hand(problem: QueensProblem, random: Random) -> QueensProblem:
    """It has one solution, so that the key can give it."""
    return variant_of(problem.resized(max(_SMALLEST, min(problem.size, _LARGEST))), random, True)


def exercise(problem: QueensProblem, report: Report) -> Exercise:
    size, found = problem.size, list(islice(completions(problem, report=report), _MAX_LISTED + 1))
    task = tr("Add queens until there are {size} and no two attack each other.", size=size)
    if problem.blocks:
        task += " " + tr("No queen may stand on a crossed square.")
    if len(found) != 1:
        task += " " + tr("One way is enough. If there is none, explain why.")
    answers = [" ".join(queen.name(size) for queen in solution) for solution in found]
    remark = ""
    if len(found) > _MAX_LISTED:
        answers, remark = answers[:1], tr("There are other solutions too.")
    answer = ";  ".join(answers) or tr("There is no solution.")
    board = _board(problem)
    solved = [replace(board, queens=_cells(each, size)).figure(6) for each in found[:1]]
    blank = Blank(tr("The queens' squares"), answer, is_long=True)
    return Exercise(
        task, [board.figure(min(13, 88 / size if size <= 10 else 9))], [blank], remark, solved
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
