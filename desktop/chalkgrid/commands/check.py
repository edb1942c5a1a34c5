"""`chalkgrid check path`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.files.tables.pupils_work import read_pupil_tables
from chalkgrid.language import tr
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.finding import judge
from chalkgrid.questions.tables.found import FoundTable, found_on_sheets, tables_as_json
from chalkgrid.questions.tables.programs import judged, write_of
from chalkgrid.solvers.path.conventions import conventions_of
from chalkgrid.solvers.program.table import TracedTable
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.frame.programs import ending, run_file, why_ended
from chalkgrid.tabs.path.command import add_problem_arguments, read_problem_of
from chalkgrid.tabs.path.words.results import place


def add_arguments(parser: ArgumentParser) -> None:
    add_problem_arguments(parser)
    parser.add_argument(
        "--program", type=Path, metavar="PROGRAM.py", help=tr("check what this program computes")
    )
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help=tr("the program's standard input")
    )


def answer(arguments: Namespace) -> Output:
    problem, account, table = read_problem_of(arguments)
    conventions, lines = conventions_of(problem), []
    data: dict[str, object] = {"read": account}
    if arguments.program:
        outcome = run_file(arguments.program, arguments.input)
        data |= ending(outcome.recording)
        lines.append(why_ended(outcome.recording))
        found = [
            FoundTable(each.name, verdict, place, partial(_in_program, each, verdict))
            for each, verdict in judged(outcome.tables, conventions)
        ]
    else:
        with naming(arguments.file):
            pupil_tables = (
                read_pupil_tables(arguments.file, table) if table else problem.pupil_tables
            )
        found = found_on_sheets(judge(pupil_tables, conventions))
    data |= tables_as_json(found)
    lines += (
        map(_told, found)
        if found
        else [tr("No table of working was found for this board under these rules.")]
    )
    return Output("\n".join(filter(None, [*lines, tr("Read: {account}.", account=account)])), data)


def _told(found: FoundTable) -> str:
    verdict, first = found.verdict, found.verdict.first_wrong
    line = found.where(first.cell).get("line") if first else None
    parts = (
        (f"{verdict.working.name}!" if verdict.working.name else "") + f"{found.name}:",
        words.convention_of(verdict.convention) * verdict.is_sure,
        words.summary(verdict, found.names),
        words.formula_at(verdict, first.cell) if first else "",
        tr("It is written on line {line}.", line=line) if line else "",
        words.luck(verdict),
    )
    return " ".join(filter(None, parts))


def _in_program(table: TracedTable, verdict: TableCheck, cell: Cell) -> dict[str, object]:
    write = write_of(table, verdict, cell)
    return {"line": int(write.line) if write and write.line else None}
