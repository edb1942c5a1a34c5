"""`chalkgrid check path`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.files.tables.pupils_work import read_pupil_tables
from chalkgrid.language import tr
from chalkgrid.questions.tables.judgement import judge_work
from chalkgrid.questions.tables.programs import judge_program
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.frame.programs import ending, run_file, why_ended
from chalkgrid.tabs.path.command import add_problem_arguments, read_problem_of
from chalkgrid.tabs.path.marking import add_ask_argument
from chalkgrid.tabs.path.questions import EXAMINER


def add_arguments(parser: ArgumentParser) -> None:
    add_problem_arguments(parser)
    add_ask_argument(parser)
    parser.add_argument(
        "--program", type=Path, metavar="PROGRAM.py", help=tr("check what this program computes")
    )
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help=tr("the program's standard input")
    )


def answer(arguments: Namespace) -> Output:
    problem, account, table = read_problem_of(arguments)
    data: dict[str, object] = {"read": account}
    lines = []
    if arguments.program:
        outcome = run_file(arguments.program, arguments.input)
        data |= ending(outcome.recording)
        lines.append(why_ended(outcome.recording))
        told: WorkReport = judge_program(EXAMINER, problem, outcome, arguments.ask)
    else:
        with naming(arguments.file):
            works = read_pupil_tables(arguments.file, table) if table else problem.pupil_tables
        told = WorkReport(judge_work(EXAMINER, problem, works, arguments.ask))
    verdict = told.verdict()
    data |= told.data() | {"verdict": verdict.standing, "right": verdict.is_right}
    lines += *told.lines(), tr("Read: {account}.", account=account)
    return Output("\n".join(filter(None, lines)), data)
