"""The sheets of an .xls workbook."""

import io
import struct
from collections.abc import Hashable, Iterator
from typing import Any

import xlrd

from chalkgrid.files.tables.cell_styles import (
    CONDITIONAL,
    DATE,
    FORMULA,
    MEDIUM,
    SIDES,
    THICK,
    THIN,
    WHITE,
    Border,
    Palette,
    flag_areas,
    rgb_colour,
)
from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.sheets import Sheet, shown
from chalkgrid.files.tables.table import SheetRow
from chalkgrid.solvers.shared.run import Report

_WEIGHTS = {0: 0, 5: THICK} | dict.fromkeys((2, 6, 8, 10, 12, 13), MEDIUM)
"""By the number of a line style. The others are thin."""
_BEGIN, _END, _FORMULA, _CONDITIONAL_RANGES, _CONDITIONAL_RULE = 0x809, 0xA, 0x6, 0x1B0, 0x1B1
_RULE_HAS_BORDERS = 1 << 28


def xls_sheets(data: bytes, report: Report) -> Iterator[Sheet]:
    with xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    ) as book:
        palette = Palette()
        styles = [_style(book, style, palette) for style in book.xf_list]
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            yield Sheet(sheet.name, bool(sheet.visibility), _rows(sheet, styles, report))
            book.unload_sheet(index)


def _style(book: Any, style: Any, palette: Palette) -> int:
    def colour(index: int) -> Hashable:
        return rgb_colour(bytes(book.colour_map.get(index) or (0, 0, 0)).hex())

    borders = {
        side: Border(
            _WEIGHTS.get(getattr(style.border, f"{side}_line_style"), THIN),
            colour(getattr(style.border, f"{side}_colour_index")),
        )
        for side in SIDES
    }
    fill = style.background
    return palette.style(borders, colour(fill.pattern_colour_index) if fill.fill_pattern else WHITE)


def _rows(sheet: Any, known: list[int], report: Report) -> Iterator[SheetRow]:
    formulas, conditional = _formulas_and_conditional_borders(sheet)
    for row in range(sheet.nrows):
        report(row / sheet.nrows)
        cells = sheet.row(row)
        styles = [
            known[cell.xf_index]
            | (DATE if cell.ctype == xlrd.XL_CELL_DATE else 0)
            | (FORMULA if (row, column) in formulas else 0)
            for column, cell in enumerate(cells)
        ]
        flag_areas(styles, row + 1, conditional, CONDITIONAL)
        yield SheetRow(row + 1, list(map(_text, cells)), styles)


def _text(cell: Any) -> str:
    # These two are stored as numbers, and must not be taken for prices.
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return shown(cell.value) if isinstance(cell.value, float) else str(cell.value)


def _formulas_and_conditional_borders(sheet: Any) -> tuple[set[tuple[int, int]], list[Area]]:
    """xlrd tells neither, so they are picked from the sheet's records."""
    stream, position = sheet.book.mem, sheet.book._sh_abs_posn[sheet.number]
    conditional: list[Area] = []
    formulas, ranges, depth = set(), [], 0
    while True:
        kind, length = struct.unpack_from("<HH", stream, position)
        start, position = position + 4, position + 4 + length
        if kind == _FORMULA:
            formulas.add(struct.unpack_from("<HH", stream, start))
        elif kind == _CONDITIONAL_RANGES:
            listed = struct.iter_unpack("<4H", stream[start + 14 : position])
            ranges = [
                Area(top + 1, left + 1, low + 1, right + 1) for top, low, left, right in listed
            ]
        elif kind == _CONDITIONAL_RULE:
            if struct.unpack_from("<I", stream, start + 6)[0] & _RULE_HAS_BORDERS:
                conditional, ranges = conditional + ranges, []
        elif kind == _BEGIN:  # A chart has records of its own inside the sheet's.
            depth += 1
        elif kind == _END and (depth := depth - 1) <= 0:
            return formulas, conditional
