"""A class's marks as a workbook that prints well, and in which a text is never a formula."""

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from textwrap import wrap
from typing import Any, NamedTuple
from zipfile import ZipFile

from chalkgrid.files.csv_text import TableCell
from chalkgrid.files.tables.writing import saved_with_values
from chalkgrid.solvers.shared.squares import column_name

_KEYWORD = "chalkgrid-marks"
_PROPERTIES_BYTES = 20_000
_WIDEST, _WIDEST_LAST = 30, 45
"""Of a column, in letters. The last one holds sentences."""
_MAX_LEVEL_HEADINGS = 14
"""With more columns than this the headings stand upright, or the page would shrink too far."""
_LINE_POINTS, _UPRIGHT_POINTS = 15, 200
_ROWS_ON_A_PAGE = 45
_TITLE_LETTERS = 100


class CellFormula(NamedTuple):
    text: str
    value: float | str
    """Stored beside it, for previews and other viewers that do not calculate."""


class Subheading(str):
    """Alone in its row, it runs across the table."""

    __slots__ = ()


Row = list[TableCell | float | CellFormula]


class MarkSheet(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Row]
    inputs: Sequence[Row] = ()
    """Under the table: rows of a label and the cells that the reader may change."""
    notes: Sequence[str] = ()
    is_printed: bool = True

    @staticmethod
    def inputs_line(row_count: int) -> int:
        """The number of the first row of `inputs`, for formulas to refer to."""
        return row_count + 3


def write_mark_sheet(sheets: Mapping[str, MarkSheet], title: str) -> bytes:
    """The sheets by their names. The title is printed at the top of each page."""
    from openpyxl import Workbook

    book = Workbook()
    book.properties.keywords = _KEYWORD
    book.remove(book.worksheets[0])
    values = []
    for name, sheet in sheets.items():
        page = book.create_sheet(name)
        values.append(_fill(page, sheet))
        _lay_out(page, sheet)
        _set_up_printing(page, sheet, title)
    return saved_with_values(book, values)


def _fill(page: Any, sheet: MarkSheet) -> dict[str, float | str]:
    """Returns the values of the formulas by their cells' names."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    values = {}
    rows = sheet.head, *sheet.rows, [], *sheet.inputs, *([note] for note in sheet.notes)
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = page.cell(line, column)
            if isinstance(value, CellFormula):
                cell.value, values[cell.coordinate] = f"={value.text}", value.value
            elif isinstance(value, str):
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub("?", value), "s"
            else:
                cell.value = value
            if isinstance(value, float) and value != round(value, 2):
                cell.number_format = "0.00"
    return values


def _lay_out(page: Any, sheet: MarkSheet) -> None:
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

    widths = [_width(sheet, at) for at in range(len(sheet.head))]
    thin = Side("thin", "FF999999")
    border = Border(thin, thin, thin, thin)
    bold = Font(name="Calibri", size=11, bold=True)
    left, centre = (Alignment(side, "center", wrap_text=True) for side in ("left", "center"))
    for at, width in enumerate(widths):
        page.column_dimensions[column_name(at + 1)].width = width
        is_text = at == 0 or max(_lengths(sheet, at)) > 10
        for line in range(1, len(sheet.rows) + 2):
            cell = page.cell(line, at + 1)
            cell.border, cell.alignment = border, left if is_text else centre
        page.cell(1, at + 1).font = bold
        if len(widths) > _MAX_LEVEL_HEADINGS and not is_text:
            page.cell(1, at + 1).alignment = Alignment("center", textRotation=90, wrap_text=True)
    # Not every spreadsheet fits a row's height to its text when it opens a file.
    for line, row in enumerate((sheet.head, *sheet.rows), 1):
        page.row_dimensions[line].height = max(map(_height, row, widths))
        if isinstance(row[0], Subheading):
            page.merge_cells(f"A{line}:{column_name(len(widths))}{line}")
            page.cell(line, 1).font = bold
            page.cell(line, 1).alignment = Alignment("left", "bottom")
            page.row_dimensions[line].height = 2 * _LINE_POINTS
    if len(widths) > _MAX_LEVEL_HEADINGS:
        page.row_dimensions[1].height = _UPRIGHT_POINTS
    first = MarkSheet.inputs_line(len(sheet.rows))
    for line, inputs in enumerate(sheet.inputs, first):
        for cell in page[line][1 : len(inputs)]:
            cell.border, cell.alignment = border, centre
            cell.fill = PatternFill("solid", "FFFFF2CC")
    for line, note in enumerate(sheet.notes, first + len(sheet.inputs)):
        page.merge_cells(f"A{line}:{column_name(len(widths))}{line}")
        page.cell(line, 1).alignment = left
        page.row_dimensions[line].height = _height(note, sum(widths))
    page.freeze_panes = "B2"


def _set_up_printing(page: Any, sheet: MarkSheet, title: str) -> None:
    if sheet.is_printed:
        # In a header an ampersand begins a code, unless it is doubled.
        letters = (each if each.isprintable() else " " for each in title[:_TITLE_LETTERS])
        page.oddHeader.center.text = "".join(letters).replace("&", "&&")
        page.print_title_rows = "1:1"
    else:
        # The format has no switch for this, but an empty print area gives no page.
        page.print_area = f"A{page.max_row + 2}"
    page.page_setup.orientation, page.page_setup.paperSize = "landscape", page.PAPERSIZE_A4
    page.sheet_properties.pageSetUpPr.fitToPage = True
    # A class fits on one page. A longer list takes as many as it needs, which is what 0 means.
    page.page_setup.fitToWidth = 1
    page.page_setup.fitToHeight = int(len(sheet.rows) <= _ROWS_ON_A_PAGE)
    margins = page.page_margins
    margins.left = margins.right = margins.bottom = margins.header = 0.4
    margins.top = 0.75


def _width(sheet: MarkSheet, at: int) -> int:
    """Enough for the longest word of the heading, so that no word is broken."""
    is_upright = len(sheet.head) > _MAX_LEVEL_HEADINGS
    words = [4] if is_upright else [len(word) + 1 for word in sheet.head[at].split()]
    labels = [len(str(row[0])) for row in sheet.inputs if at == 0]
    widest = _WIDEST_LAST if at == len(sheet.head) - 1 else _WIDEST
    return min(max(*words, *labels, *_lengths(sheet, at)), widest) + 2


def _height(value: object, width: int) -> int:
    lines = wrap(value, width - 1 - width // 20) if isinstance(value, str) else []
    return _LINE_POINTS * max(1, len(lines))


def _lengths(sheet: MarkSheet, at: int) -> list[int]:
    """Of the cells of a column as they show."""
    cells = (row[at] for row in sheet.rows if not isinstance(row[0], Subheading))
    return [0, *(4 if isinstance(c, CellFormula | float) else len(str(c or "")) for c in cells)]


def is_mark_sheet(data: bytes) -> bool:
    """A teacher keeps the marks beside the work, where they must not be taken for a pupil's."""
    # Whatever is wrong with a damaged file is for the reader of tables to say.
    with (
        suppress(Exception),
        ZipFile(io.BytesIO(data)) as book,
        book.open("docProps/core.xml") as part,
    ):
        return _KEYWORD.encode() in part.read(_PROPERTIES_BYTES)
    return False
