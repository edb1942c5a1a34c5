"""What the readers of the three workbook formats have in common."""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.reading import MEGABYTE
from chalkgrid.files.tables.cell_styles import DATE
from chalkgrid.files.tables.table import MAX_ROWS, SheetRow
from chalkgrid.language.numbers import bare_number
from chalkgrid.solvers.shared.board import MAX_SIDE
from chalkgrid.solvers.shared.run import Report

MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_UNPACKED_MEGABYTES = 800
MAX_OTHER_MEGABYTES = 8
"""For the styles and texts, which are held in memory whole."""
MAX_PACKING = 250
_LONGEST_ROW = 3 * MEGABYTE


UNSAVED_FORMULA = "=…"
_DAY_ZERO = datetime(1899, 12, 30)
_OUR_DAYS = range(29_221, 73_051)
"""From 1980 to 2099."""


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: Iterator[SheetRow]
    """To be read, or left, before the next sheet is asked for."""


def shown(number: float) -> str:
    """A spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3. A whole number loses none."""
    text = f"{number:.15g}"
    return (
        repr(number).removesuffix(".0") if number.is_integer() and float(text) != number else text
    )


def day_number(date: str) -> str:
    """The number that a spreadsheet keeps for a date written as 2024-05-01T12:00."""
    try:
        days = datetime.fromisoformat(date).replace(tzinfo=None) - _DAY_ZERO
    except ValueError:
        return date
    return shown(days / timedelta(days=1))


def with_dates(row: SheetRow, only_lone: bool = False) -> SheetRow:
    """The row with its date-formatted numbers written as dates.

    `only_lone` keeps the numbers that stand beside others, or that are no day of our time.
    """
    if not any(style & DATE for style in set(row.styles)):
        return row
    cells = list(row.cells)
    for at, (text, style) in enumerate(zip(row.cells, row.styles, strict=False)):
        if style & DATE and (days := bare_number(text)) is not None:
            numbers = sum(
                bare_number(each) is not None for each in row.cells[max(0, at - 1) : at + 2]
            )
            if not only_lone or (numbers == 1 and int(days) in _OUR_DAYS):
                cells[at] = _date(float(days))
    return row._replace(cells=cells)


def _date(days: float) -> str:
    try:
        return str(_DAY_ZERO + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")
    except OverflowError:
        return "#####"


def open_archive(data: bytes, report: Report) -> zipfile.ZipFile:
    """Refuse a bomb by its declared sizes, which `zipfile` then holds it to."""
    if data.count(b"PK\x01\x02") > 10_000:
        raise _too_big(MAX_UNPACKED_MEGABYTES)
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise _too_big(MAX_UNPACKED_MEGABYTES)
    if unpacked > max(MAX_OTHER_MEGABYTES * MEGABYTE, MAX_PACKING * len(data)):
        raise InputError(
            "The workbook unpacks to more than the limit of {limit} times its size.",
            limit=MAX_PACKING,
        )
    held = (part for part in parts if not _is_streamed_or_unread(part.filename))
    if sum(part.file_size for part in held) > MAX_OTHER_MEGABYTES * MEGABYTE:
        raise InputError(
            "The workbook's styles and texts unpack to more than the limit of {limit} MB.",
            limit=MAX_OTHER_MEGABYTES,
        )
    for part in parts:
        if part.file_size > MAX_OTHER_MEGABYTES * MEGABYTE and part.filename.endswith(".xml"):
            _glance_through(archive, part, report)
    return archive


def _glance_through(archive: zipfile.ZipFile, part: zipfile.ZipInfo, report: Report) -> None:
    """Counting tags is far quicker than parsing them, so a hopeless sheet fails early."""
    if "calcChain" in part.filename:
        return
    values = rows = 0
    with archive.open(part) as stream:
        while chunk := stream.read(_LONGEST_ROW):
            report(0)
            values += chunk.count(b"</v>") + chunk.count(b"office:value=")
            rows += chunk.count(b"</v></c></row>")
            endless_row = len(chunk) == _LONGEST_ROW and b"row" not in chunk
            if endless_row or rows > MAX_ROWS or values > MAX_SIDE**2 + MAX_SIDE // 2:
                raise InputError(
                    "The board is larger than the limit of {side} × {side}.", side=MAX_SIDE
                )


def _is_streamed_or_unread(name: str) -> bool:
    folders = ("xl/worksheets/", "xl/media/", "xl/calcChain", "Pictures/", "content.xml")
    return name.startswith(folders) and not name.endswith(".rels")


def _too_big(limit: int) -> InputError:
    return InputError("The workbook unpacks to more than the limit of {limit} MB.", limit=limit)
