"""King Paths on paper."""

from dataclasses import replace

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.kings.board import as_seen
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import count_board
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing
from chalkgrid.solvers.shared.squares import LETTERS
from chalkgrid.tabs.frame.exercise import Exercise, too_large_to_print
from chalkgrid.tabs.frame.printed_grid import GridPrint, cells_in, open_terrain
from chalkgrid.tabs.kings.questions import count_paths
from chalkgrid.tabs.kings.words.weighing import row_name

_LARGEST_SIDE, _MAX_COLUMNS = len(LETTERS), 45


def exercise(problem: KingsProblem) -> Exercise:
    is_journey = isinstance(problem, Journey)
    if problem.rows > _LARGEST_SIDE or problem.columns > (
        _LARGEST_SIDE if is_journey else _MAX_COLUMNS
    ):
        raise too_large_to_print()
    counts = count_board(problem)
    if isinstance(problem, Journey):
        board, filling = _chessboard(problem), tr("Write in each square how many paths lead to it.")
    else:
        board, filling = (
            _scales(problem),
            tr(
                "Fill in the table from the bottom row: each row brings in one more weight, and a "
                "cell holds the number of ways to balance its mass."
            ),
        )
    seen = as_seen(counts)[:, : board.terrain.columns]
    numbers = {cell: str(seen[cell]) for cell in cells_in(seen != 0)}
    digits = max(map(len, numbers.values()), default=1)
    figure = board.figure(min(12, 6 + 1.5 * digits))
    solved = replace(board, texts=numbers).figure(4 + digits)
    return Exercise("answer", count_paths(problem), filling, [figure], solved=[solved])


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
