"""Everything in a file beside its board, where a pupil's tables may stand."""

import re
from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import Path

import numpy as np

from chalkgrid.files.reading import read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES
from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.table import SheetRow, Table
from chalkgrid.files.tables.workbooks import sheets_of
from chalkgrid.language.numbers import bare_number
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Report, unreported

MAX_WORKING_ROWS, MAX_WORKING_COLUMNS, MAX_WORKING_SHEETS = 1000, 400, 20
_LONGEST_TEXT, _LONGEST_FORMULA = 80, 400
_MIN_NUMBERS = 2


def read_pupil_tables(
    path: Path, table: Table, report: Report = unreported
) -> tuple[PupilWork, ...]:
    """One for each visible sheet that has digits beside the board's own."""
    if table.sheet is None:
        rows = (SheetRow(number, cells, ()) for number, cells in enumerate(table.preview, 1))
        found = [_working("", rows, table.area)] if table.has_more else []
    elif table.has_more or len(table.sheets) > 1:
        # Even a sheet of words alone may hold the answers, so every one is looked at.
        sheets = (
            each for each in sheets_of(read_bytes(path, MAX_MEGABYTES), report) if not each.hidden
        )
        found = [
            _working(sheet.name, table.sheet_rows or sheet.rows, table.area)
            if sheet.name == table.sheet
            else _working(sheet.name, sheet.rows, None)
            for sheet in islice(sheets, MAX_WORKING_SHEETS)
        ]
    else:
        found = []
    if all(np.isfinite(each.numbers).sum() < _MIN_NUMBERS for each in found):
        return ()
    return tuple(each for each in found if re.search("[0-9]", "".join(map("".join, each.cells))))


def pasted_working(text: str) -> PupilWork:
    """A spreadsheet parts its cells with tabs, and a person with spaces or semicolons."""
    sign = next((sign for sign in "\t;" if sign in text), None)
    lines = text.strip("\r\n").splitlines()[:MAX_WORKING_ROWS]
    return _working(
        "", (SheetRow(n, line.split(sign), ()) for n, line in enumerate(lines, 1)), None
    )


def plain_cell(text: str) -> str:
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) <= _LONGEST_TEXT:
        return text
    number = bare_number(text)
    return text.strip()[:_LONGEST_TEXT] if number is None else str(number)


def _working(name: str, rows: Iterable[SheetRow], board: Area | None) -> PupilWork:
    cells: list[tuple[str, ...]] = []
    formulas: list[tuple[str, ...]] = []
    for number, texts, _, written in takewhile(lambda row: row.number <= MAX_WORKING_ROWS, rows):
        line = [plain_cell(text) if text else "" for text in texts[:MAX_WORKING_COLUMNS]]
        if board and board.top <= number <= board.bottom:
            line[board.left - 1 : board.right] = [""] * len(line[board.left - 1 : board.right])
        while line and not line[-1]:
            line.pop()
        if line:
            for rows_so_far in (cells, formulas):
                rows_so_far += [()] * (number - 1 - len(rows_so_far))
            cells.append(tuple(line))
            formulas.append(
                tuple(
                    written.get(at, "")[:_LONGEST_FORMULA]
                    for at in range(len(line) * bool(written))
                )
            )
    return PupilWork(tuple(cells), name, tuple(formulas) if any(formulas) else ())
