"""Exam variants as .xlsx workbooks with walls, and their answer key."""

import io
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import column_name
from chalkgrid.files.tables.rows import BLOCK_SIGN
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, START, UNIT, Board, exact
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.run import Cell

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.styles import Border

MOST_WRITTEN_CELLS = 250_000


def variant_names(count: int, seed: int) -> list[str]:
    """The files of a set: the variants, then the key."""
    digits = max(2, len(str(count)))
    names = [f"18-{seed}-{number:0{digits}}.xlsx" for number in range(1, count + 1)]
    key = tr("answers")
    return [*names, f"18-{seed}-{key}.xlsx"]


def variant_files(count: int, seed: int) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. A variant depends only on the seed and its own number."""
    from openpyxl import Workbook

    *names, key_name = variant_names(count, seed)
    key = Workbook()
    sheet = key.worksheets[0]
    sheet.title = tr("Answer key")
    sheet.append([tr("Variant"), tr("File"), tr("Maximum"), tr("Minimum")])
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 22 if letter == "B" else 12
    for number, name in enumerate(names, 1):
        board = exam_board(seed, number)
        extremes = [PathProblem(board, maximize=maximize, exam=True) for maximize in (True, False)]
        sums = [exact(problem.total(solve(problem)[START] or 0)) for problem in extremes]
        sheet.append([number, name, *sums])
        yield name, write_workbook(board)
    yield key_name, saved(key)


def write_workbook(board: Board) -> bytes:
    """The board as the exam gives it: prices from A1, thick borders for walls and the edge."""
    from openpyxl import Workbook

    if board.size > MOST_WRITTEN_CELLS:
        raise InputError(
            "A workbook is written for at most {limit} cells.", limit=whole(MOST_WRITTEN_CELLS)
        )
    book = Workbook(write_only=True)
    longest = max(len(f"{exact(price):f}") for price in set(board.prices.ravel().tolist()))
    sheet = new_sheet(book, board.columns, longest)
    append_walled(sheet, board, partial(price_cell, board))
    return saved(book)


def new_sheet(book: "Workbook", columns: int, longest: int) -> Any:
    sheet = book.create_sheet(tr("Board"))
    for column in range(1, columns + 1):
        sheet.column_dimensions[column_name(column)].width = max(5, longest + 2)
    return sheet


def price_cell(board: Board, cell: Cell) -> str | float:
    return BLOCK_SIGN if board.has(cell, BLOCKED) else board.price(cell) / UNIT


def append_walled(sheet: Any, board: Board, value_of: Callable[[Cell], str | float | None]) -> None:
    """Add a table of the board's shape, with its walls, below what the sheet has."""
    from openpyxl.cell import WriteOnlyCell

    for row in range(board.rows):
        cells = []
        for column in range(board.columns):
            place = row, column
            cell = WriteOnlyCell(sheet, value_of(place))
            walls = (
                column == 0 or board.has((row, column - 1), RIGHT),
                column == board.columns - 1 or board.has(place, RIGHT),
                row == 0 or board.has((row - 1, column), DOWN),
                row == board.rows - 1 or board.has(place, DOWN),
            )
            if any(walls):
                cell.border = _border(*walls)
            cells.append(cell)
        sheet.append(cells)


@cache
def _border(*walls: bool) -> "Border":
    from openpyxl.styles import Border, Side

    left, right, top, bottom = (Side("thick", "FF000000") if wall else Side() for wall in walls)
    return Border(left, right, top, bottom)


def saved(book: "Workbook") -> bytes:
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
