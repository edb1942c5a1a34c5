"""`chalkgrid mark`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.language import tr
from chalkgrid.tabs.frame.answer import Answer
from chalkgrid.tabs.path.check import found_on_sheets, tables_as_json
from chalkgrid.tabs.path.command import add_rule_arguments, choices_of, ruling_of
from chalkgrid.tabs.path.marking import words
from chalkgrid.tabs.path.marking.folder import mark_folder
from chalkgrid.tabs.path.marking.output import check_output, mark_sheet_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=tr("the pupils' files"))
    parser.add_argument(
        "--output", type=Path, metavar="MARKS.xlsx", help=tr("write the marks as a workbook")
    )
    add_rule_arguments(parser)


def answer(arguments: Namespace) -> Answer:
    ruling, choices = ruling_of(arguments), choices_of(arguments)
    if arguments.output:
        check_output(arguments.output, arguments.folder)
    with naming(arguments.folder):
        marks = mark_folder(arguments.folder, ruling, choices)
    if arguments.output:
        from chalkgrid.widgets.saving import save_bytes

        save_bytes(arguments.output, mark_sheet_of(marks))
    pupils = [
        {"file": each.file, "right": each.is_right}
        | tables_as_json(found_on_sheets(each.verdicts))
        | {"error": each.error and str(each.error), "repeats": each.repeats}
        for each in marks
    ]
    lines = [
        "\t".join(filter(None, [each.file, words.grade(each.worst()), words.remark(each)]))
        for each in marks
    ]
    data: dict[str, object] = {"pupils": pupils, "mistakes": words.common_mistakes(marks)}
    return Answer("\n".join([*lines, words.overview(marks)]), data)
