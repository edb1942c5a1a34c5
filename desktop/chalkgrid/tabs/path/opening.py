"""A user's table as a problem, and the same board as a problem for King Paths."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.workbooks import SheetError
from chalkgrid.language import tr
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, Board, neighbour
from chalkgrid.solvers.path.problem import PathProblem, problem_on
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Opened


@dataclass(frozen=True)
class OpenedTable(Opened[PathProblem]):
    path: Path = Path()
    other_sheets: tuple[str, ...] = ()


def open_table(path: Path, sheet: str | None, report: Report) -> OpenedTable:
    try:
        return _opened(path, sheet, report, "")
    except SheetError as fault:
        # The window can only offer a choice of sheets once one of them is open.
        for other in fault.sheets[1:4] if sheet is None else ():
            with suppress(InputError):
                return _opened(path, other, report, f" {fault}")
        raise


def as_king_paths(board: Board) -> dict[str, object]:
    """The board upside down, since the king starts at the bottom left and goes up."""

    def square(cell: tuple[int, int]) -> Square:
        return Square(cell[1] + 1, cell[0] + 1)

    def cells(obstacle: int) -> list[tuple[int, int]]:
        return [(row, column) for row, column in np.argwhere(board.obstacles & obstacle).tolist()]

    return {
        "columns": board.columns,
        "rows": board.rows,
        "blocks": [square(cell) for cell in cells(BLOCKED)],
        "walls": [
            (square(cell), square(neighbour(cell, side)))
            for side in (RIGHT, DOWN)
            for cell in cells(side)
        ],
    }


def _opened(path: Path, sheet: str | None, report: Report, fault: str) -> OpenedTable:
    table = read_table(path, sheet, report)
    summary = tr("Read: {account}.", account=table.account()) + fault
    others = tuple(name for name in table.sheets if name != table.sheet)
    return OpenedTable(problem_on(table.board), summary, path, others)
