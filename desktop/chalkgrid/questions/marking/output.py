"""The mark sheet, and where it may be written."""

from decimal import Decimal
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.csv_text import TableCell
from chalkgrid.files.reading import naming, read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES
from chalkgrid.files.tables.mark_sheet import is_mark_sheet, write_mark_sheet
from chalkgrid.language import tr
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks

Rows = list[list[TableCell]]


def mark_sheet_of(marks: ClassMarks) -> bytes:
    """Tasks get a sheet of scores, which can be added up, and one of what was answered."""
    ending: Rows = [[], [f"{words.overview(marks)} {words.caution(marks)}".strip()]]
    if not any(each.pupil and each.grades for each in marks.files):
        return write_mark_sheet({tr("Marks"): _of_workbooks(marks) + ending})
    return write_mark_sheet({tr("Marks"): _scores(marks) + ending, tr("Answers"): _answers(marks)})


def _of_workbooks(marks: ClassMarks) -> Rows:
    kinds = words.columns_of(marks)
    head = [title for each in kinds.values() for title in (each, tr("Pupil's answer"))]
    rows: Rows = [[tr("File"), tr("All right"), *head, tr("Remarks")]]
    for marked in marks.files:
        row: list[TableCell] = [marked.file, int(marked.is_right)]
        for grade in map(marked.grades.get, kinds):
            row += words.grade_words(grade), grade and grade.answer
        told = worst.told if (worst := words.worst(marked)) else ""
        rows.append([*row, f"{told} {words.remark(marked)}".strip() or None])
    return rows


def _scores(marks: ClassMarks) -> Rows:
    columns = words.columns_of(marks)
    rows: Rows = [[tr("Pupil"), tr("Score"), *columns.values(), tr("File"), tr("Remarks")]]
    for marked in marks.files:
        scores = [grade and _number(grade.score or 0) for grade in map(marked.grades.get, columns)]
        total = _number(marked.score) if marked.grades else None
        rows.append([marked.name, total, *scores, marked.file, words.remark(marked) or None])
    return rows


def _answers(marks: ClassMarks) -> Rows:
    columns = words.columns_of(marks)
    head = tr("Pupil"), tr("Task"), tr("Result"), tr("Pupil's answer"), tr("Tries"), tr("Remarks")
    rows: Rows = [
        [marked.name, columns[column], grade.words, grade.answer, grade.tries, grade.told or None]
        for marked in marks.files
        for column, grade in marked.grades.items()
    ]
    return [list(head), *rows]


def _number(score: float) -> Decimal:
    return Decimal(f"{round(score, 2):g}")


def check_output(output: Path, folder: Path) -> None:
    with naming(output):
        if output.suffix.lower() != ".xlsx":
            raise InputError("The marks are written as an .xlsx file.")
        is_among_the_work = output.is_file() and output.resolve().is_relative_to(folder.resolve())
        if is_among_the_work and not is_mark_sheet(read_bytes(output, MAX_MEGABYTES)):
            raise InputError("This is one of the files that are marked: choose another name.")
