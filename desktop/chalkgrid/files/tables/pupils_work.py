"""Everything in a file beside its board, where a pupil's tables may stand."""

import re
from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from chalkgrid.files.reading import read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES
from chalkgrid.files.tables.calculator import Calculator, recalculated
from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.formulas import MAX_FORMULA_LETTERS, is_formula
from chalkgrid.files.tables.sheets import UNSAVED_FORMULA
from chalkgrid.files.tables.table import SheetRow, Table
from chalkgrid.files.tables.workbooks import sheets_of
from chalkgrid.language.numbers import bare_number
from chalkgrid.solvers.shared.judging.working import PupilWork, Texts, with_texts
from chalkgrid.solvers.shared.run import Report, unreported

MAX_WORKING_ROWS, MAX_WORKING_COLUMNS, MAX_WORKING_SHEETS = 1000, 400, 20
_LONGEST_TEXT = 80
_MIN_NUMBERS = 2


def read_pupil_tables(
    path: Path, table: Table, report: Report = unreported
) -> tuple[PupilWork, ...]:
    """One for each visible sheet that has digits beside the board's own."""
    if table.sheet is None:
        rows = (SheetRow(number, cells, ()) for number, cells in enumerate(table.preview, 1))
        found = [_without_board(_working("", rows), table.area)] if table.has_more else []
    elif table.has_more or len(table.sheets) > 1:
        # Even a sheet of words alone may hold the answers, so every one is looked at.
        sheets = (
            each for each in sheets_of(read_bytes(path, MAX_MEGABYTES), report) if not each.hidden
        )
        found = [
            _working(sheet.name, (sheet.name == table.sheet and table.sheet_rows) or sheet.rows)
            for sheet in islice(sheets, MAX_WORKING_SHEETS)
        ]
        found = [
            _without_board(each, table.area) if each.name == table.sheet else each
            for each in _with_unsaved_values(found)
        ]
    else:
        found = []
    if refused := [each for each in found if each.refused]:
        return tuple(refused)
    if all(np.isfinite(each.numbers).sum() < _MIN_NUMBERS for each in found):
        return ()
    return tuple(each for each in found if re.search("[0-9]", "".join(map("".join, each.cells))))


def pasted_working(text: str) -> PupilWork:
    """A spreadsheet parts its cells with tabs, and a person with spaces or semicolons."""
    sign = next((sign for sign in "\t;" if sign in text), None)
    lines = text.strip("\r\n").splitlines()[:MAX_WORKING_ROWS]
    # A semicolon or a space in a formula parts no cells.
    cells = [line.split("\t" if is_formula(line) else sign) for line in lines]
    formulas = [{at: text for at, text in enumerate(row) if is_formula(text)} for row in cells]
    rows = enumerate(zip(cells, formulas, strict=True), 1)
    return _working("", (SheetRow(number, row, (), written) for number, (row, written) in rows))


def plain_cell(text: str) -> str:
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) <= _LONGEST_TEXT:
        return text
    number = bare_number(text)
    return text.strip()[:_LONGEST_TEXT] if number is None else str(number)


def _with_unsaved_values(sheets: list[PupilWork]) -> list[PupilWork]:
    """Some programs save a formula with no value, and some with 0 for every value."""
    values = {sheet.text(cell) for sheet in sheets for cell in sheet.formula_cells}
    if UNSAVED_FORMULA not in values and values != {"0"}:
        return sheets
    calculator = Calculator(sheets)
    if not calculator.refused:
        return recalculated(sheets, calculator)
    (at, cell), error = next(iter(calculator.refused.items()))
    return [replace(sheets[at], cells=with_texts(sheets[at].cells, {cell: error}), refused=cell)]


def _without_board(sheet: PupilWork, board: Area) -> PupilWork:
    def erased(texts: Texts) -> Texts:
        rows = [list(row) for row in texts]
        for row in rows[board.top - 1 : board.bottom]:
            row[board.left - 1 : board.right] = [""] * len(row[board.left - 1 : board.right])
            while row and not row[-1]:
                row.pop()
        while rows and not rows[-1]:
            rows.pop()
        return tuple(map(tuple, rows))

    formulas = erased(sheet.formulas)
    corner = (board.top - 1, board.left - 1) if formulas else None
    return replace(sheet, cells=erased(sheet.cells), formulas=formulas, prices_at=corner)


def _working(name: str, rows: Iterable[SheetRow]) -> PupilWork:
    cells: list[tuple[str, ...]] = []
    formulas: list[tuple[str, ...]] = []
    for number, texts, _, written in takewhile(lambda row: row.number <= MAX_WORKING_ROWS, rows):
        line = [plain_cell(text) if text else "" for text in texts[:MAX_WORKING_COLUMNS]]
        while line and not line[-1]:
            line.pop()
        if line:
            for rows_so_far in (cells, formulas):
                rows_so_far += [()] * (number - 1 - len(rows_so_far))
            cells.append(tuple(line))
            formulas.append(
                tuple(
                    written.get(at, "")[: MAX_FORMULA_LETTERS + 1]
                    for at in range(len(line) * bool(written))
                )
            )
    return PupilWork(tuple(cells), name, tuple(formulas) if any(formulas) else ())
