"""King Paths on paper."""

from dataclasses import replace
from random import Random

import numpy as np

from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.kings.board import as_seen, index_of
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import count_board
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing
from chalkgrid.solvers.kings.variants import on_board, variant_of
from chalkgrid.solvers.shared.squares import LETTERS
from chalkgrid.tabs.frame.exercise import Blank, Exercise, too_large_to_print
from chalkgrid.tabs.frame.printed_grid import GridPrint, cells_in, open_terrain
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.tabs.kings.words.weighing import row_name

_LARGEST_SIDE, _MAX_COLUMNS = len(LETTERS), 45
_SIDE_BY_HAND, _MAX_PATHS_BY_HAND = 12, 9999
_WEIGHTS_BY_HAND = {1: 7, 2: 5}
"""By pans."""


def variant_by_hand(problem: KingsProblem, random: Random) -> KingsProblem:
    """The board shrinks until its sums can be done without a calculator."""
    if isinstance(problem, Weighing):
        count = min(len(problem.weights), _WEIGHTS_BY_HAND[problem.pans])
        return variant_of(Weighing(tuple(range(1, count + 1)), 1, problem.pans), random)
    side = max(problem.columns, problem.rows)
    while side > _SIDE_BY_HAND or count_board(problem).max() > _MAX_PATHS_BY_HAND:
        side = min(side - 1, _SIDE_BY_HAND)
        problem = on_board(problem, min(problem.columns, side), min(problem.rows, side))
    return variant_of(problem, random)


def exercise(problem: KingsProblem) -> Exercise:
    is_journey = isinstance(problem, Journey)
    if problem.rows > _LARGEST_SIDE or problem.columns > (
        _LARGEST_SIDE if is_journey else _MAX_COLUMNS
    ):
        raise too_large_to_print()
    counts = count_board(problem)
    if isinstance(problem, Journey):
        board, task, label = _chessboard(problem), _journey(problem), tr("Number of paths")
    else:
        board, task, label = _scales(problem), _weighing(problem), tr("Number of ways")
    seen = as_seen(counts)[:, : board.terrain.columns]
    numbers = {cell: str(seen[cell]) for cell in cells_in(seen != 0)}
    digits = max(map(len, numbers.values()), default=1)
    blank = Blank(label, whole(int(counts[index_of(problem.target)])))
    solved = replace(board, texts=numbers).figure(4 + digits)
    return Exercise(task, [board.figure(min(12, 6 + 1.5 * digits))], [blank], solved=[solved])


def _journey(journey: Journey) -> str:
    filling = tr("Write in each square how many paths lead to it.")
    return f"{puzzle_of(journey).full_task()} {filling}"


def _weighing(weighing: Weighing) -> str:
    filling = tr(
        "Fill in the table from the bottom row: each row brings in one more weight, and a cell "
        "holds the number of ways to balance its mass."
    )
    return f"{puzzle_of(weighing).full_task()} {filling}"


def _chessboard(journey: Journey) -> GridPrint:
    rows, columns = journey.rows, journey.columns
    up, right = np.ogrid[rows:0:-1, 1 : columns + 1]
    is_above = up - journey.start.row > right - journey.start.column
    return GridPrint(
        Chessboard(journey).terrain,
        [str(rows - row) for row in range(rows)],
        LETTERS[:columns],
        names_below=True,
        shaded=cells_in(is_above & journey.under_diagonal),
        starts=[journey.start.cell(rows)],
        finishes=[journey.target.cell(rows)],
    )


def _scales(weighing: Weighing) -> GridPrint:
    """On one pan no mass depends on a heavier one, so the table ends at the mass in question."""
    rows, columns = weighing.rows, weighing.mass + 1 if weighing.pans == 1 else weighing.columns
    return GridPrint(
        open_terrain(rows, columns),
        [row_name(weighing, used) for used in reversed(range(rows))],
        [str(mass) for mass in range(columns)],
        names_below=True,
        texts={(rows - 1, 0): "1"},
        finishes=[weighing.target.cell(rows)],
    )
