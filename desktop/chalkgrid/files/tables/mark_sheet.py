"""A class's marks as a workbook, in which a text is never a formula."""

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from zipfile import ZipFile

from chalkgrid.files.csv_text import TableCell
from chalkgrid.files.tables.writing import saved
from chalkgrid.solvers.shared.squares import column_name

_KEYWORD = "chalkgrid-marks"
_PROPERTIES_BYTES = 20_000
_WIDEST = 70


def write_mark_sheet(sheets: Mapping[str, Sequence[Sequence[TableCell]]]) -> bytes:
    """The sheets by their titles. The first row of each is its heading."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.properties.keywords = _KEYWORD
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                is_text = isinstance(value, str)
                cell = sheet.cell(
                    row, column, ILLEGAL_CHARACTERS_RE.sub("?", str(value)) if is_text else value
                )
                cell.data_type = "s" if is_text else "n"
        body = [row for row in rows[1:] if len(row) == len(rows[0])]
        for at, heading in enumerate(sheet[1]):
            heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True)
            texts = [*str(heading.value).split(), *(str(row[at]) for row in body)]
            width = min(max(map(len, texts)) + 3, _WIDEST)
            sheet.column_dimensions[column_name(at + 1)].width = width
    return saved(book)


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
