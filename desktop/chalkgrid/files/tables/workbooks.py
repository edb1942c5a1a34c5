"""A table from a workbook: the choice of sheet, and of the cells on it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.assembling import (
    assemble,
    assemble_area,
    filled_cells,
    refuse_letters,
    states_size,
    triangle_in,
)
from chalkgrid.files.tables.cell_styles import SheetStyles
from chalkgrid.files.tables.choices import NO_CHOICES, Area, Choices, LettersError
from chalkgrid.files.tables.finding import find_data
from chalkgrid.files.tables.rows import (
    NUMBER,
    UNFIT,
    WORD,
    DecimalSigns,
    Row,
    read_row,
    round_off,
    too_tall,
)
from chalkgrid.files.tables.sheets import UNSAVED_FORMULA, Sheet, open_archive, with_dates
from chalkgrid.files.tables.table import MAX_ROWS, SheetRow, Table, add_to_preview, no_table
from chalkgrid.language.catalog import locale
from chalkgrid.language.numbers import bare_number
from chalkgrid.solvers.shared.board import MAX_SIDE
from chalkgrid.solvers.shared.run import Report, unreported

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_SHEETS = 1000
_MAX_KEPT_CELLS = 50_000
_MAX_EXAMPLE_SIDE, _MIN_WORDING = 6, 12
_WORD = re.compile(r"[^\W\d]{2,}")
_EXAMPLE = re.compile("example|sample|пример|образец", re.IGNORECASE)
_TYPED_SIGN = re.compile(r",|\.[0-9]{2}0(?![0-9])")
"""A cell that has this was typed as text: a true number has neither a comma nor a last zero."""

T = TypeVar("T")


class SheetError(InputError):
    """One sheet could not be read; `sheets` names all that have numbers, to choose another."""

    def __init__(self, cause: InputError, sheets: list[str]) -> None:
        super().__init__(cause.template, **cause.values)
        self.sheets = sheets


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, choices: Choices = NO_CHOICES, report: Report = unreported) -> Table:
    """Read the chosen sheet, or else the first visible one with numbers that are no example."""
    outcome: Table | InputError | None = None
    names, numbered, wanted = [], [], choices.sheet
    for sheet in islice(sheets_of(data, report), MAX_SHEETS):
        names.append(sheet.name)
        is_wanted = not sheet.hidden if wanted is None else _same(sheet.name, wanted)
        if outcome is None and is_wanted:
            try:
                outcome = _table_on(sheet, choices)
            except LettersError:
                raise
            except InputError as error:
                name = excerpt(sheet.name, 40)
                outcome = InputError("Sheet “{name}”: {cause}", name=name, cause=error)
            if outcome is not None:
                numbered.append(sheet.name)
        elif wanted is None and is_wanted and isinstance(outcome, Table) and _is_example(outcome):
            try:
                later = _table_on(sheet, choices)
            except InputError:
                numbered.append(sheet.name)
                continue
            if later is not None:
                numbered.append(sheet.name)
                outcome = later if _supersedes(later, outcome) else outcome
        elif not sheet.hidden and _has_numbers(sheet):
            numbered.append(sheet.name)
    if isinstance(outcome, Table):
        outcome.sheets = numbered
        return outcome
    if outcome is not None:
        raise SheetError(outcome, numbered)
    if wanted is not None and not any(_same(name, wanted) for name in names):
        raise InputError(
            "There is no sheet “{name}”; the workbook has: {names}.",
            name=excerpt(wanted, 40),
            names=excerpt(", ".join(names), 200),
        )
    raise no_table()


def _is_example(table: Table) -> bool:
    """Whether this may be the small example in a task's wording."""
    text = " ".join(" ".join(row.cells) for row in table.sheet_rows or ())
    is_wording = len(_WORD.findall(text)) >= _MIN_WORDING or _EXAMPLE.search(
        f"{table.sheet} {text}"
    )
    return max(table.board.shape) <= _MAX_EXAMPLE_SIDE and bool(is_wording)


def _supersedes(later: Table, example: Table) -> bool:
    """A working of the small table would share its height or its width."""
    return later.board.rows > example.board.rows and later.board.columns > example.board.columns


def _same(name: str, wanted: str) -> bool:
    return name.strip().casefold() == wanted.strip().casefold()


def sheets_of(data: bytes, report: Report) -> Iterator[Sheet]:
    from chalkgrid.files.tables.opendocument import ods_sheets
    from chalkgrid.files.tables.xlsx import xlsx_sheets

    def opened() -> Iterator[Sheet]:
        if data.startswith(_COMPOUND_FILE):
            from chalkgrid.files.tables.xls import xls_sheets

            yield from xls_sheets(data, report)
            return
        with open_archive(data, report) as archive:
            if "content.xml" in archive.namelist():
                yield from ods_sheets(archive, report)
            else:
                yield from xlsx_sheets(archive, report)

    for sheet in _guarded(opened()):
        yield sheet._replace(rows=(with_dates(row, only_lone=True) for row in _guarded(sheet.rows)))


def _guarded(items: Iterator[T]) -> Iterator[T]:
    """The libraries raise almost anything on a damaged file."""
    try:
        yield from items
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            "The workbook is damaged, has a password, or is not .xlsx, .xls or .ods."
        ) from error


def _has_numbers(sheet: Sheet) -> bool:
    rows = islice(sheet.rows, MAX_SIDE)
    return any(text and bare_number(text) is not None for row in rows for text in row.cells)


def _table_on(sheet: Sheet, choices: Choices) -> Table | None:
    rows: list[Row] = []
    styles: SheetStyles = {}
    preview: list[list[str]] = []
    with_signs: dict[int, list[str]] = {}
    kept: list[SheetRow] = []
    room = _MAX_KEPT_CELLS
    for line in sheet.rows:
        if (room := room - len(line.cells)) >= 0:
            kept.append(line._replace(styles=()))
        # A date is never a price: a spreadsheet makes one of a mistyped 1.5.
        number, cells, shown, _ = with_dates(line)
        add_to_preview(preview, number, cells)
        if row := read_row(number, choices.valued(cells)):
            rows.append(row)
            if len(rows) > MAX_ROWS:
                raise too_tall()
            if _TYPED_SIGN.search(" ".join(cells)):
                with_signs[number] = [text if _TYPED_SIGN.search(text) else "" for text in cells]
        if any(shown) and (row or len(styles) < MAX_ROWS):
            styles[number] = np.trim_zeros(np.array(shown, np.uint32), "b").copy()
    if not any(row.count(NUMBER, UNFIT) for row in rows):
        refuse_letters(rows)
        _refuse_unsaved(rows)
        return None
    table = _data_of(rows, styles, choices)
    table.sheet, table.preview = sheet.name, preview
    table.sheet_rows = kept if room >= 0 else None
    table.unsaved_formulas = _first_unsaved(rows)
    signs, area = DecimalSigns(), table.area
    for number, cells in with_signs.items():
        if area.top <= number <= area.bottom:
            signs.note(number, [""] * (area.left - 1) + cells[area.left - 1 : area.right])
    signs.refuse_doubt(locale().decimal_comma)
    if table.has_conditional_borders and not (table.board.wall_count or choices.area):
        raise InputError(
            "{area} has borders from conditional formatting, which cannot be read. "
            "Draw the walls as ordinary borders, or remove that formatting.",
            area=area.name,
        )
    return table


def _data_of(rows: list[Row], styles: SheetStyles, choices: Choices) -> Table:
    if not choices.area and (triangle := triangle_in(rows)):
        return triangle
    area, is_bounded = (choices.area, True) if choices.area else find_data(rows, styles)
    titles = [row for row in rows if row.number < area.top]
    inside = area.crop(rows)
    if not is_bounded and titles and states_size(titles[-1], len(inside), area.width):
        inside.insert(0, titles.pop())
    if not is_bounded:
        # Letters are peeled off as notes, unless they are what the table is made of.
        edge = Area(area.top - 1, max(1, area.left - 1), area.bottom + 1, area.right + 1)
        refuse_letters(edge.crop(rows) if 2 * filled_cells(inside) < filled_cells(rows) else inside)
    _refuse_unsaved(inside)
    rounded = [row.number for row in inside if round_off(row)]
    if is_bounded:
        table = assemble_area(inside, area, styles, choices.blocks_filled)
    else:
        table = assemble(inside, True, styles, choices.blocks_filled)
    table.rounded = bool(rounded)
    table.has_more = filled_cells(inside) < filled_cells(rows[len(titles) :])
    if choices.area or any(row.count(NUMBER) > row.count(WORD) for row in titles):
        table.has_more |= bool(titles)
    else:
        table.title_rows += len(titles)
    return table


def _first_unsaved(rows: list[Row]) -> int | None:
    return next((row.number for row in rows if UNSAVED_FORMULA in row.texts.values()), None)


def _refuse_unsaved(rows: list[Row]) -> None:
    if row := _first_unsaved(rows):
        raise InputError(
            "Row {row} has formulas without saved values. "
            "Open the workbook in a spreadsheet and save it again.",
            row=row,
        )
