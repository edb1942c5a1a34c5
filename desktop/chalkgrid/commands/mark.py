"""`chalkgrid mark`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.language import tr
from chalkgrid.questions.homework.files import TaskSet
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.output import check_output, mark_sheet_of
from chalkgrid.questions.marks import MarkedFile
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.path.marking import add_marking_arguments, marking_by
from chalkgrid.topics import load_questions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=tr("the pupils' files"))
    parser.add_argument(
        "--output", type=Path, metavar="MARKS.xlsx", help=tr("write the marks as a workbook")
    )
    add_marking_arguments(parser)


def answer(arguments: Namespace) -> Output:
    workbook = marking_by(arguments)
    if arguments.output:
        check_output(arguments.output, arguments.folder)
    with naming(arguments.folder):
        marks = mark_folder(arguments.folder, workbook, load_questions)
    if arguments.output:
        from chalkgrid.files.saving import save_bytes

        save_bytes(arguments.output, mark_sheet_of(marks))
    pupils = [
        {"file": each.file, "right": each.is_right, "tables": [], "unsure": [], **each.data}
        | _tasks_json(each, marks.given)
        | {"error": each.error and str(each.error), "repeats": each.repeats or each.namesake}
        for each in marks.files
    ]
    data: dict[str, object] = {"pupils": pupils, "mistakes": words.common_mistakes(marks)}
    lines = *map(_line, marks.files), words.overview(marks), words.caution(marks)
    return Output("\n".join(filter(None, lines)), data)


def _line(marked: MarkedFile) -> str:
    if marked.pupil and marked.grades:
        grades = (f"{number}. {grade.words}" for number, grade in marked.grades.items())
        told = [marked.pupil, words.points(marked.score), *grades]
    else:
        told = [words.grade_words(words.worst(marked))]
    return "\t".join(filter(None, [marked.file, *told, words.remark(marked)]))


def _tasks_json(marked: MarkedFile, given: TaskSet | None) -> dict[str, object]:
    if not (marked.pupil and marked.grades and given):
        return {"name": marked.pupil} if marked.pupil else {}
    tasks = [
        {
            "kind": task.kind,
            "tab": task.tab,
            "right": verdict.is_right,
            "score": verdict.score and round(verdict.score, 2),
            "reason": verdict.reason or None,
            "cell": verdict.cell and [verdict.cell[0] + 1, verdict.cell[1] + 1],
            "answer": verdict.answer,
            "tries": verdict.tries,
        }
        for task, verdict in zip(given.tasks, marked.grades.values(), strict=True)
    ]
    return {"name": marked.pupil, "score": marked.score, "tasks": tasks}
