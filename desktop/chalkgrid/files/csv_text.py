"""CSV that the user's spreadsheet opens with a double click."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from chalkgrid.language.region import region

TableCell = str | int | float | Decimal | None


def csv_bytes(
    rows: Iterable[Sequence[TableCell]], after_row: Callable[[], None] = lambda: None
) -> bytes:
    """With the separator and the decimal sign that Excel expects on this computer."""
    separator, point = region().list_sign, region().decimal_sign
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in rows:
        writer.writerow([_spelled(cell, point) for cell in row])
        after_row()
    # Excel takes a file without the mark for the system's code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _spelled(cell: TableCell, point: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        # A spreadsheet would run such a text as a formula.
        return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
    plain = f"{cell:.12g}" if isinstance(cell, float) else f"{Decimal(cell):f}"
    return plain.replace(".", point)
