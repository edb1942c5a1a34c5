"""A user's table as a problem, and the same board as a problem for King Paths."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.choices import Choices, LettersError
from chalkgrid.files.tables.workbooks import SheetError
from chalkgrid.language import tr
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, Board, neighbour
from chalkgrid.solvers.path.problem import PathProblem, problem_on
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Opened
from chalkgrid.tabs.path.view import Reading


@dataclass(frozen=True)
class OpenedTable(Opened[PathProblem]):
    reading: Reading | None = None
    lacks_letters: bool = False

    def in_place_of(self, present: PathProblem) -> PathProblem:
        return replace(present, board=self.problem.board, method=self.problem.method)


def open_table(path: Path, choices: Choices, report: Report) -> OpenedTable:
    try:
        return _opened(path, choices, report, "")
    except LettersError as fault:
        # The window can only ask about the letters once the table is open.
        worthless = {**dict.fromkeys(fault.letters, "0"), **choices.letters}
        remark = " " + tr("Its letters count as 0 until you give their prices.")
        opened = _opened(path, choices._replace(letters=worthless), report, remark)
        return replace(opened, lacks_letters=True)
    except SheetError as fault:
        # Likewise, it can only offer a choice of sheets once one of them is open.
        for other in fault.sheets[1:4] if choices.sheet is None else ():
            with suppress(InputError):
                return _opened(path, Choices(other), report, f" {fault}")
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


def _opened(path: Path, choices: Choices, report: Report, remark: str) -> OpenedTable:
    table = read_table(path, choices, report)
    reading = Reading(
        path,
        choices._replace(sheet=table.sheet),
        table.area,
        table.preview,
        other_sheets=tuple(name for name in table.sheets if name != table.sheet),
        has_more=table.has_more or table.empty_rows > 0,
        has_colours=table.coloured_cells > 0,
        may_be_digits=table.may_be_digits and not table.as_digits,
        is_map=table.is_map,
    )
    summary = tr("Read: {account}.", account=table.account()) + remark
    return OpenedTable(problem_on(table.board), summary, reading)
