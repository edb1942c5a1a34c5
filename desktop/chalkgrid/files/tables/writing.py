"""A board as an .xlsx workbook with walls."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial
from typing import TYPE_CHECKING, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from chalkgrid.errors import InputError
from chalkgrid.files.tables.rows import BLOCK_SIGN
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.shared.board import UNIT, Board, exact
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_name
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.styles import Border

MAX_WRITTEN_CELLS = 250_000
_TASK_WIDTH, _TASK_LINE_POINTS = 90, 18
_FORMULA_CELL = re.compile(r'<c r="(\w+)"([^>]*)>(<f>[^<]*</f>)<v\s*(?:/>|></v>)')


def write_workbook(board: Board, task: str = "") -> bytes:
    """The board as the exam gives it: prices from A1, thick borders for walls and the edge.

    The task's wording has a sheet of its own, so that it is in the way of no working.
    """
    from openpyxl import Workbook

    if board.size > MAX_WRITTEN_CELLS:
        raise InputError(
            "A workbook is written for at most {limit} cells.", limit=whole(MAX_WRITTEN_CELLS)
        )
    book = Workbook(write_only=True)
    longest = max(len(f"{exact(price):f}") for price in set(board.prices.ravel().tolist()))
    sheet = new_sheet(book, board.columns, longest)
    append_walled(sheet, board, partial(price_cell, board))
    if task:
        _add_task(book, task)
    return saved(book)


def _add_task(book: "Workbook", task: str) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font

    sheet = book.create_sheet(tr("Task"))
    sheet.column_dimensions["A"].width = _TASK_WIDTH
    sheet.row_dimensions[1].height = _TASK_LINE_POINTS * (3 + 1.3 * len(task) // _TASK_WIDTH)
    cell = WriteOnlyCell(sheet, task)
    cell.data_type = "s"
    cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(size=13)
    sheet.append([cell])


def new_sheet(book: "Workbook", columns: int, longest: int) -> Any:
    sheet = book.create_sheet(tr("Board"))
    for column in range(1, columns + 1):
        sheet.column_dimensions[column_name(column)].width = max(5, longest + 2)
    return sheet


def price_cell(board: Board, cell: Cell) -> str | float:
    return BLOCK_SIGN if board.has(cell, BLOCKED) else board.price(cell) / UNIT


def append_walled(
    sheet: Any,
    board: Board,
    value_of: Callable[[Cell], str | float | None],
    colours: Mapping[Cell, str] = {},
) -> None:
    """Add a table of the board's shape, with its walls, below what the sheet has."""
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import PatternFill

    for row in range(board.rows):
        cells = []
        for column in range(board.columns):
            place = row, column
            cell = WriteOnlyCell(sheet, value_of(place))
            walls = (
                column == 0 or board.has((row, column - 1), WALL_RIGHT),
                column == board.columns - 1 or board.has(place, WALL_RIGHT),
                row == 0 or board.has((row - 1, column), WALL_BELOW),
                row == board.rows - 1 or board.has(place, WALL_BELOW),
            )
            if any(walls):
                cell.border = _border(*walls)
            if place in colours:
                cell.fill = PatternFill("solid", fgColor=colours[place])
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


def saved_with_values(
    book: "Workbook", values: Sequence[Mapping[str, Decimal | float | str]]
) -> bytes:
    """openpyxl saves no results, and a protected view or a preview works none out.

    `values` has those of each sheet's formulas, by the names of their cells.
    """
    by_part = {f"xl/worksheets/sheet{at}.xml": each for at, each in enumerate(values, 1)}

    def filled(part: str, cell: re.Match[str]) -> str:
        name, style, formula = cell.groups()
        value = by_part[part][name]
        kind = ' t="str"' if isinstance(value, str) else ""
        return f'<c r="{name}"{style}{kind}>{formula}<v>{escape(str(value))}</v>'

    content = io.BytesIO()
    with ZipFile(io.BytesIO(saved(book))) as plain, ZipFile(content, "w", ZIP_DEFLATED) as written:
        for part in plain.namelist():
            data = plain.read(part)
            if by_part.get(part):
                data = _FORMULA_CELL.sub(partial(filled, part), data.decode()).encode()
            written.writestr(part, data)
    return content.getvalue()
