"""Exam variants as .xlsx workbooks with walls, and their answer key."""

import io
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from chalkgrid.errors import InputError
from chalkgrid.files.tables.rows import BLOCK_SIGN
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, START, UNIT, Board, exact
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.path.waves import solve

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
    yield key_name, _saved(key)


def write_workbook(board: Board) -> bytes:
    """The board as the exam gives it: prices from A1, thick borders for walls and the edge."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if board.size > MOST_WRITTEN_CELLS:
        raise InputError(
            "A workbook is written for at most {limit} cells.", limit=whole(MOST_WRITTEN_CELLS)
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet(tr("Board"))
    longest = max(len(f"{exact(price):f}") for price in set(board.prices.ravel().tolist()))
    for column in range(board.columns):
        sheet.column_dimensions[get_column_letter(column + 1)].width = max(5, longest + 2)
    for row in range(board.rows):
        cells = []
        for column in range(board.columns):
            place = row, column
            value = BLOCK_SIGN if board.has(place, BLOCKED) else board.price(place) / UNIT
            cell = WriteOnlyCell(sheet, value)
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
    return _saved(book)


@cache
def _border(*walls: bool) -> "Border":
    from openpyxl.styles import Border, Side

    left, right, top, bottom = (Side("thick", "FF000000") if wall else Side() for wall in walls)
    return Border(left, right, top, bottom)


def _saved(book: "Workbook") -> bytes:
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
