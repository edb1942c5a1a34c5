"""`chalkgrid mark`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.language import tr
from chalkgrid.tabs.frame.answer import Output
from chalkgrid.tabs.frame.marking import words
from chalkgrid.tabs.frame.marking.folder import mark_folder
from chalkgrid.tabs.frame.marking.marks import MarkedFile
from chalkgrid.tabs.frame.marking.output import check_output, mark_sheet_of
from chalkgrid.tabs.path.command import add_rule_arguments, choices_of, ruling_of
from chalkgrid.tabs.path.marking import mark_workbook


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=tr("the pupils' files"))
    parser.add_argument(
        "--output", type=Path, metavar="MARKS.xlsx", help=tr("write the marks as a workbook")
    )
    add_rule_arguments(parser)


def answer(arguments: Namespace) -> Output:
    ruling, choices = ruling_of(arguments), choices_of(arguments)
    if arguments.output:
        check_output(arguments.output, arguments.folder)
    with naming(arguments.folder):
        marks = mark_folder(arguments.folder, partial(mark_workbook, ruling, choices))
    if arguments.output:
        from chalkgrid.widgets.saving import save_bytes

        save_bytes(arguments.output, mark_sheet_of(marks))
    pupils = [
        {"file": each.file, "right": each.is_right, "tables": [], "unsure": [], **each.data}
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
