"""The mark sheet, and where it may be written."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.reading import naming, read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES
from chalkgrid.files.tables.mark_sheet import (
    CellFormula,
    MarkSheet,
    Row,
    Subheading,
    is_mark_sheet,
    write_mark_sheet,
)
from chalkgrid.language import tr, trc
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marking.words import MISSING, UNSCORED
from chalkgrid.questions.marks import WHOLE, MarkedFile
from chalkgrid.questions.verdict import Verdict
from chalkgrid.solvers.shared.squares import column_name

SCALE = {5: 85, 4: 70, 3: 50, 2: 0}
"""Each grade with the least percentage that earns it, until the teacher changes the sheet."""


def mark_sheet_of(marks: ClassMarks) -> bytes:
    """Tasks get a sheet of scores and one of what was answered; workbooks get one for both."""
    sheets = {}
    if marks.given:
        sheets = {tr("Marks"): _of_tasks(marks), tr("Answers"): _answers(marks)}
    if marks.workbooks:
        sheets[tr("Workbooks") if sheets else tr("Marks")] = _of_workbooks(marks)
    return write_mark_sheet(sheets, marks.title)


def _listed(marks: ClassMarks, belongs: Callable[[MarkedFile], bool]) -> list[MarkedFile | None]:
    """The rows of one sheet. None stands for the line that sets the other files apart."""
    pupils, others = (list(filter(belongs, files)) for files in marks.listing)
    return [*pupils, None, *others] if pupils and others else [*pupils, *others]


def _of_workbooks(marks: ClassMarks) -> MarkSheet:
    kinds = {at: title for at, title in words.columns_of(marks).items() if isinstance(at, str)}
    head = [title for each in kinds.values() for title in (each, tr("Pupil's answer"))]
    files, rows = _listed(marks, lambda each: bool(each.verdict)), list[Row]()
    for line, marked in enumerate(files, 2):
        if marked is None:
            rows.append([Subheading(words.others_title())])
            continue
        row: Row = [marked.file, UNSCORED if marked.score is None else marked.score]
        for grade in map(marked.grades.get, kinds):
            is_shown = grade and not words.is_missing(grade)
            row += (grade.words, grade.answer) if grade and is_shown else (MISSING, None)
        row.append(words.result_words(marked.parts[WHOLE]))
        row += _percent_and_grade(marked, f"B{line}", line, len(row), len(files))
        rows.append([*row, words.account(marked) or None])
    head = [tr("File"), tr("Score"), *head, tr("Result"), *_grade_titles(), tr("Remarks")]
    return MarkSheet(head, rows, _scale(), _notes(marks))


def _of_tasks(marks: ClassMarks) -> MarkSheet:
    tasks = {at: title for at, title in words.columns_of(marks).items() if isinstance(at, int)}
    files, rows = _listed(marks, lambda each: not each.verdict), list[Row]()
    pupils = {each.file: each.name for each in marks.listing[0]}
    for line, marked in enumerate(files, 2):
        if marked is None:
            rows.append([Subheading(words.others_title())])
            continue
        cells: Row = [pupils.get(marked.file, marked.file), *[None] * (len(tasks) + 3)]
        if marked.has_tasks and not marked.namesake:
            scores = f"C{line}:{column_name(len(tasks) + 2)}{line}"
            cells = [marked.name, CellFormula(f"ROUND(SUM({scores}),2)", marked.score_so_far)]
            cells += (_task_score(marked.parts[number]) for number in tasks)
            cells += _percent_and_grade(marked, scores, line, len(tasks) + 2, len(files))
        rows.append([*cells, words.remark(marked) or None])
    head = [tr("Pupil"), tr("Score"), *tasks.values(), *_grade_titles(), tr("Remarks")]
    return MarkSheet(head, rows, _scale(), _notes(marks))


def _answers(marks: ClassMarks) -> MarkSheet:
    titles = words.columns_of(marks)
    head = [tr("Pupil"), tr("Task"), tr("Result"), tr("Pupil's answer"), tr("Tries"), tr("Remarks")]
    rows: list[Row] = [
        [each.name, titles[at], words.grade_words(task), task.answer, task.tries, task.told or None]
        for each in marks.listing[0]
        if each.has_tasks
        for at, task in each.parts.items()
    ]
    note = tr("This sheet is not printed with the marks. To print it, clear its print area.")
    return MarkSheet(head, rows, notes=[note], is_printed=False)


def _task_score(verdict: Verdict) -> float | str:
    if verdict.score is None:
        return UNSCORED
    return MISSING if words.is_missing(verdict) else verdict.score


def _percent_and_grade(
    marked: MarkedFile, scores: str, line: int, columns_before: int, row_count: int
) -> list[CellFormula]:
    """Both wait while a cell of the range `scores` is unscored. The total is in column B."""
    percent: int | str = UNSCORED
    grade: int | str = UNSCORED
    if marked.score is not None:
        share = 100 * Decimal(str(marked.score)) / len(marked.parts)
        percent = whole = int(share.to_integral_value(ROUND_HALF_UP))
        grade = next(grade for grade, least in SCALE.items() if whole >= least)
    waits = f'SUMPRODUCT(--({scores}="{UNSCORED}"))>0'
    of_score = f'IF({waits},"{UNSCORED}",ROUND(100*B{line}/{len(marked.parts)},0))'
    cell, grades_line = f"{column_name(columns_before + 1)}{line}", MarkSheet.inputs_line(row_count)
    by_scale = '""'
    for column in map(column_name, range(len(SCALE) + 1, 1, -1)):
        by_scale = f"IF({cell}>=${column}${grades_line + 1},${column}${grades_line},{by_scale})"
    return [
        CellFormula(of_score, percent),
        CellFormula(f"IF(ISNUMBER({cell}),{by_scale},{cell})", grade),
    ]


def _grade_titles() -> list[str]:
    return [tr("Percent"), trc("at school", "Grade")]


def _scale() -> list[Row]:
    return [[trc("at school", "Grade"), *SCALE], [tr("From, percent"), *SCALE.values()]]


def _notes(marks: ClassMarks) -> list[str]:
    legend = tr(
        "Change the shaded scale, and the grades follow. A dash means no answer. A question mark "
        "is work to look at: it has no score until you type one in its place."
    )
    return [legend, f"{words.overview(marks)} {words.caution(marks)}".strip()]


def check_output(output: Path, folder: Path) -> None:
    with naming(output):
        if output.suffix.lower() != ".xlsx":
            raise InputError("The marks are written as an .xlsx file.")
        is_among_the_work = output.is_file() and output.resolve().is_relative_to(folder.resolve())
        if is_among_the_work and not is_mark_sheet(read_bytes(output, MAX_MEGABYTES)):
            raise InputError("This is one of the files that are marked: choose another name.")
