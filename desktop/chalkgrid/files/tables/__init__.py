"""Tables of prices: text, workbooks and exam variants."""

from pathlib import Path

from chalkgrid.files.reading import decode_text, read_bytes
from chalkgrid.files.tables.choices import NO_CHOICES, Choices
from chalkgrid.files.tables.table import Table
from chalkgrid.files.tables.text import read_text
from chalkgrid.files.tables.workbooks import is_workbook, read_workbook
from chalkgrid.solvers.shared.run import Report, unreported

MAX_MEGABYTES = 100
TABLE_SUFFIXES = ".txt", ".csv", ".tsv", ".map", ".xlsx", ".xlsm", ".xls", ".ods"


def read_table(path: Path, choices: Choices = NO_CHOICES, report: Report = unreported) -> Table:
    """The content decides what kind of file this is, since names are often wrong."""
    data = read_bytes(path, MAX_MEGABYTES)
    if is_workbook(data):
        return read_workbook(data, choices, report)
    text = decode_text(data)
    del data
    return read_text(text, report, choices=choices, is_file=True)
