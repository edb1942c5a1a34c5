"""`chalkgrid mark`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr
from chalkgrid.questions.homework.files import SavedTask, TaskSet
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.output import check_output, mark_sheet_of
from chalkgrid.questions.marks import WHOLE, MarkedFile
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.path.marking import add_marking_arguments, marking_by
from chalkgrid.tabs.path.words.rules import marking_rules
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
    if marks.problem:
        marks = replace(marks, rules=marking_rules(marks.problem, cell_name))
    if arguments.output:
        save_bytes(arguments.output, mark_sheet_of(marks))
    pupils = [_pupil_json(each, marks.given) for each in marks.files]
    data: dict[str, object] = {"pupils": pupils, "mistakes": words.common_mistakes(marks)}
    lines = *map(_line, marks.files), words.overview(marks), words.caution(marks)
    return Output("\n".join(filter(None, lines)), data)


def _line(marked: MarkedFile) -> str:
    told = [words.result_words(marked.parts[WHOLE]) if marked.verdict else words.MISSING]
    if marked.has_tasks:
        grades = (f"{at}. {words.grade_words(grade)}" for at, grade in marked.parts.items())
        told = [marked.pupil, words.score_words(marked), *grades]
    return "\t".join(filter(None, [marked.file, *told, words.account(marked)]))


def _pupil_json(marked: MarkedFile, given: TaskSet | None) -> dict[str, object]:
    data: dict[str, object] = {
        "file": marked.file,
        "tables": [],
        "unsure": [],
        "answers": [],
        "fits": None,
        **marked.data,
        "verdict": marked.standing,
        "right": marked.is_right,
        "score": marked.score,
        "error": marked.error and str(marked.error),
        "repeats": marked.repeats or marked.namesake,
    }
    if marked.pupil:
        data["name"] = marked.pupil
    if marked.has_tasks and given:
        data["score_so_far"] = marked.score_so_far
        data["tasks"] = [_task_json(task, marked, at) for at, task in enumerate(given.tasks, 1)]
    return data


def _task_json(task: SavedTask, marked: MarkedFile, number: int) -> dict[str, object]:
    verdict, score = marked.grades[number], marked.parts[number].score
    return {
        "kind": task.kind,
        "tab": task.tab,
        "verdict": verdict.standing,
        "right": verdict.is_right,
        "score": score and round(score, 2),
        "reason": verdict.reason or None,
        "cell": verdict.cell and [verdict.cell[0] + 1, verdict.cell[1] + 1],
        "answer": verdict.answer,
        "tries": verdict.tries,
    }
