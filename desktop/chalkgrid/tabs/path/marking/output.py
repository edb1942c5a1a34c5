"""The mark sheet, and where it may be written."""

from collections.abc import Sequence
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.csv_text import TableCell
from chalkgrid.files.reading import naming, read_bytes
from chalkgrid.files.tables import MOST_MEGABYTES
from chalkgrid.files.tables.mark_sheet import is_mark_sheet, write_mark_sheet
from chalkgrid.language import tr
from chalkgrid.tabs.frame.checking.words import plain
from chalkgrid.tabs.path.class_marks import MarkedFile
from chalkgrid.tabs.path.marking.words import explanation, grade, kinds_in, overview, remark


def mark_sheet_of(marks: Sequence[MarkedFile]) -> bytes:
    kinds = kinds_in(marks)
    head = [title for each in kinds.values() for title in (each, tr("Pupil's answer"))]
    rows: list[list[TableCell]] = [[tr("File"), tr("All right"), *head, tr("Remarks")]]
    for marked in marks:
        row: list[TableCell] = [marked.file, int(marked.is_right)]
        for table in map(marked.worst, kinds):
            row += grade(table), plain(table.convention.answer(table.table)) if table else None
        rows.append([*row, f"{explanation(marked.worst())} {remark(marked)}".strip() or None])
    return write_mark_sheet([*rows, [], [overview(marks)]])


def check_output(output: Path, folder: Path) -> None:
    with naming(output):
        if output.suffix.lower() != ".xlsx":
            raise InputError("The marks are written as an .xlsx file.")
        is_among_the_work = output.is_file() and output.resolve().is_relative_to(folder.resolve())
        if is_among_the_work and not is_mark_sheet(read_bytes(output, MOST_MEGABYTES)):
            raise InputError("This is one of the files that are marked: choose another name.")
