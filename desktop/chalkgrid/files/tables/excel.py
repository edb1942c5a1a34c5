"""The sheets of .xlsx and .xls workbooks."""

import io
import warnings
import zipfile
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, closing
from itertools import repeat
from typing import Any

from chalkgrid.files.tables.marks import DATE, FORMULA, MEDIUM, SIDES, THICK, THIN, Palette
from chalkgrid.files.tables.sheets import MAX_SHEET_ROWS, UNSAVED_FORMULA, Sheet, shown
from chalkgrid.files.tables.table import SheetRow
from chalkgrid.files.tables.xlsx_parts import has_formulas, mended
from chalkgrid.solvers.shared.board import MAX_SIDE
from chalkgrid.solvers.shared.run import Report

# The line styles from medium up, by their names in .xlsx and their numbers in .xls.
_HEAVY_STYLES = {
    "medium": 2,
    "thick": 5,
    "double": 6,
    "mediumDashed": 8,
    "mediumDashDot": 10,
    "mediumDashDotDot": 12,
    "slantDashDot": 13,
}
_HEAVY = {*_HEAVY_STYLES, *_HEAVY_STYLES.values()}
_THICK = {"thick", _HEAVY_STYLES["thick"]}
_OTHER_NAMES = {"left": "start", "right": "end"}
_WHITES = {("rgb", "FFFFFF"), ("theme", "0"), ("indexed", "1"), ("indexed", "9"), ("indexed", "65")}


def xlsx_sheets(data: bytes, archive: zipfile.ZipFile, report: Report) -> Iterator[Sheet]:
    import openpyxl

    data = mended(data, archive, report)

    def opened(values: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # of features that have no bearing on prices
            return openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=values, keep_links=False
            )

    # openpyxl gives either a cell's value or its formula, so a sheet with formulas is read twice.
    with closing(opened(True)) as book, ExitStack() as stack:
        written = (
            stack.enter_context(closing(opened(False))) if has_formulas(archive, report) else None
        )
        for index, sheet in enumerate(book.worksheets):
            rows = _xlsx_rows(sheet, written and written.worksheets[index], report)
            yield Sheet(sheet.title, sheet.sheet_state != "visible", rows)


def xls_sheets(data: bytes, report: Report) -> Iterator[Sheet]:
    import xlrd

    with xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    ) as book:
        palette = Palette()
        marks = [
            palette.mark(
                {side: _weight(getattr(style.border, f"{side}_line_style")) for side in SIDES},
                _xls_colour(book, style.background),
            )
            for style in book.xf_list
        ]
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            yield Sheet(sheet.name, bool(sheet.visibility), _xls_rows(sheet, marks, report))
            book.unload_sheet(index)


def _weight(style: str | int | None) -> int:
    return THICK if style in _THICK else MEDIUM if style in _HEAVY else THIN if style else 0


def _xls_colour(book: Any, background: Any) -> Hashable:
    colour = book.colour_map.get(background.pattern_colour_index) or (0, 0, 0)
    return colour if background.fill_pattern and colour != (255, 255, 255) else None


def _xlsx_colour(fill: Any) -> Hashable:
    if not getattr(fill, "patternType", None):
        return None
    colour = fill.fgColor
    shade = colour.type, str(colour.value)[-6:].upper()
    return None if shade in _WHITES and colour.tint >= 0 else (*shade, colour.tint)


def _xlsx_weight(border: Any, side: str) -> int:
    lines = (getattr(border, name) for name in (side, _OTHER_NAMES.get(side, side)))
    return max(_weight(line and line.style) for line in lines)


def _xlsx_rows(sheet: Any, written: Any, report: Report) -> Iterator[SheetRow]:
    from openpyxl.styles.numbers import is_date_format

    expected = min(sheet.max_row or MAX_SIDE, MAX_SIDE)
    sheet.reset_dimensions()  # what a file declares may be too much or too little
    known: dict[int, int] = {}
    sheet.parent._date_formats = set()  # so that a date stays the number that it is
    palette = Palette()
    if written:
        written.reset_dimensions()
    sources = written.iter_rows() if written else repeat(())

    def mark(cell: Any) -> int:
        style = getattr(cell, "_style_id", None)
        if style is None:
            return 0
        if style not in known:
            weights = {side: _xlsx_weight(cell.border, side) for side in SIDES}
            known[style] = palette.mark(weights, _xlsx_colour(cell.fill))
            known[style] |= DATE if is_date_format(cell.number_format) else 0
        return known[style]

    for number, (cells, source) in enumerate(zip(sheet.iter_rows(), sources, strict=False), 1):
        if number > MAX_SHEET_ROWS:
            raise ValueError("no sheet has such a row")
        if cells:
            report(min(1, number / expected))
            texts = [_text(cell.value) for cell in cells]
            marks = list(map(mark, cells))
            formulas = {
                at: str(getattr(c.value, "text", c.value))
                for at, c in enumerate(source)
                if c.data_type == "f"
            }
            for at in formulas:
                marks[at] |= FORMULA
                if cells[at].value is None and cells[at].data_type == "n":
                    texts[at] = UNSAVED_FORMULA
            yield SheetRow(number, texts, marks, formulas)


def _text(value: object) -> str:
    if value is None:
        return ""
    return shown(value) if isinstance(value, float) else str(value)


def _xls_rows(sheet: Any, marks: list[int], report: Report) -> Iterator[SheetRow]:
    import xlrd

    def text(cell: Any) -> str:
        # These two are stored as numbers, and must not be taken for prices.
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        return _text(cell.value)

    for index in range(sheet.nrows):
        report(index / sheet.nrows)
        cells = sheet.row(index)
        shown_by = [
            marks[cell.xf_index] | (DATE if cell.ctype == xlrd.XL_CELL_DATE else 0)
            for cell in cells
        ]
        yield SheetRow(index + 1, [text(cell) for cell in cells], shown_by)
