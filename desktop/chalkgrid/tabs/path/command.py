"""`chalkgrid solve path`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from chalkgrid.files.reading import naming
from chalkgrid.files.tables.choices import Choices, parse_area, parse_letters
from chalkgrid.files.tables.table import Table
from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import RULE_NAMES, Rules
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.path.read_problem import read_problem_file
from chalkgrid.tabs.path.solution import PathAnswer

_MAX_COUNTED = 250_000
"""On a larger board the routes take seconds to count, and only the JSON has them."""


def add_arguments(parser: ArgumentParser) -> None:
    add_problem_arguments(parser)
    parser.add_argument(
        "--table", action="store_true", help=tr("print the best total from the start to each cell")
    )


def add_problem_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=tr("a text table, a workbook or a document")
    )
    add_rule_arguments(parser)


def add_rule_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--maximize", action="store_true", help=tr("find the dearest route"))
    parser.add_argument("--count-start", action="store_true", help=tr("charge the start cell"))
    parser.add_argument(
        "--exam", action="store_true", help=tr("use the rules of task 18 of the ЕГЭ")
    )
    for flag, metavar, about in (
        ("--start", "PLACE", tr("a corner such as bottom-left, an edge, a cell, or corners")),
        ("--finish", "PLACE", tr("a corner, an edge, a cell, or dead-ends")),
        ("--moves", "LIST", tr("the moves, such as “R D RD”; a star slides")),
        ("--score", "FORMULA", tr("what a step adds, such as “abs(value - previous)”")),
        ("--forbid", "FORMULA", tr("the steps that may not be made, such as “value > 100”")),
        ("--through", "PLACE", tr("one cell that the route must pass, such as C3")),
        ("--runs", "K", tr("add up the K best routes from K different starts")),
    ):
        parser.add_argument(flag, metavar=metavar, help=about)
    parser.add_argument("--sheet", metavar="NAME", help=tr("the workbook's sheet to read"))
    parser.add_argument("--range", metavar="B2:K11", help=tr("the cells that hold the table"))
    parser.add_argument("--letters", metavar="A=10,B=100", help=tr("what letters are worth"))
    parser.add_argument(
        "--filled",
        choices=("ignore", "block"),
        default="ignore",
        help=tr("what coloured cells with numbers are"),
    )
    parser.add_argument("--digits", action="store_true", help=tr("read each digit as a cell"))


def choices_of(arguments: Namespace) -> Choices:
    return Choices(
        arguments.sheet,
        None if arguments.range is None else parse_area(arguments.range),
        {} if arguments.letters is None else parse_letters(arguments.letters),
        arguments.filled == "block",
        arguments.digits,
    )


def ruling_of(arguments: Namespace) -> Callable[[PathProblem], PathProblem]:
    """The flags add to a problem's own rules."""
    flags = {name: getattr(arguments, name) for name in RULE_NAMES}
    Rules().given(flags)  # A slip in a flag is told before a large file is read.

    def ruled(problem: PathProblem) -> PathProblem:
        # Lee's wave asks for the fewest moves, until a flag speaks of sums.
        counts_moves = problem.method is Method.LEE and not (
            arguments.score or arguments.count_start
        )
        return replace(
            problem,
            method=Method.LEE if counts_moves else Method.WAVES,
            maximize=problem.maximize or arguments.maximize,
            count_start=problem.count_start or arguments.count_start,
            exam=problem.exam or arguments.exam,
            rules=problem.rules.given(flags),
        )

    return ruled


def read_problem_of(arguments: Namespace) -> tuple[PathProblem, str, Table | None]:
    choices, ruling = choices_of(arguments), ruling_of(arguments)
    with naming(arguments.file):
        problem, account, table = read_problem_file(arguments.file, choices)
    return ruling(problem), account, table


def answer(arguments: Namespace) -> Output:
    problem, account, _ = read_problem_of(arguments)
    solution = PathAnswer(
        problem, counts_routes=arguments.json or problem.board.size <= _MAX_COUNTED
    )
    lines, data = solution.lines(), solution.data() | {"read": account}
    lines.append(tr("Read: {account}.", account=account))
    if arguments.table:
        data["table"] = table = solution.table()
        lines += (
            "\t".join("—" if total is None else f"{total:f}" for total in row) for row in table
        )
    return Output("\n".join(filter(None, lines)), data)
