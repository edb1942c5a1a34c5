"""`chalkgrid solve path`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.documents import is_document, read_problem
from chalkgrid.files.reading import naming
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.choices import NO_CHOICES, Choices, parse_area, parse_letters
from chalkgrid.language import tr
from chalkgrid.language.numbers import digits
from chalkgrid.solvers.path.board import START, exact
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.counting import best_route_count, route_count
from chalkgrid.solvers.path.forward import far_corner_extremes, forward_totals
from chalkgrid.solvers.path.problem import PathProblem, problem_on
from chalkgrid.solvers.path.runs import finish_of
from chalkgrid.solvers.path.waves import solve
from chalkgrid.tabs.frame.answer import Answer
from chalkgrid.tabs.path.file_format import decode_problem
from chalkgrid.tabs.path.words import results

_MOST_LISTED = 12


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=tr("a text table, a workbook or a document")
    )
    parser.add_argument("--maximize", action="store_true", help=tr("find the dearest route"))
    parser.add_argument("--count-start", action="store_true", help=tr("charge the start cell"))
    parser.add_argument(
        "--exam", action="store_true", help=tr("use the rules of task 18 of the ЕГЭ")
    )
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
    parser.add_argument(
        "--table", action="store_true", help=tr("print the best total from the start to each cell")
    )


def answer(arguments: Namespace) -> Answer:
    choices = Choices(
        arguments.sheet,
        None if arguments.range is None else parse_area(arguments.range),
        {} if arguments.letters is None else parse_letters(arguments.letters),
        arguments.filled == "block",
        arguments.digits,
    )
    with naming(arguments.file):
        problem, account = _read(arguments.file, choices)
    problem = replace(
        problem,
        maximize=problem.maximize or arguments.maximize,
        count_start=problem.count_start or arguments.count_start,
        exam=problem.exam or arguments.exam,
    )
    board, costs = problem.board, solve(problem)
    finish, count = finish_of(costs), best_route_count(costs, START)
    route = finish.route
    data: dict[str, object] = {
        "cost": _total(problem, route),
        "route": _cells(route),
        "cost_with_start": route and exact(route.cost + board.price(START)),
        "cost_without_start": route and exact(route.cost),
        "best_routes": digits(count),
        "rows": board.rows,
        "columns": board.columns,
        "walls": board.wall_count,
        "blocked": board.blocked_count,
        "read": account,
    }
    lines = [results.headline(problem, finish)]
    if other := results.other_total(problem, route):
        lines[0] += f" ({other})"
    dearest, cheapest = results.extremes(problem, finish)
    if problem.exam:
        corners = np.argwhere(board.corners)
        data |= {"max": _total(problem, dearest), "max_route": _cells(dearest)}
        data |= {"min": _total(problem, cheapest), "min_route": _cells(cheapest)}
        data["finishes"] = (corners + 1).tolist()
    if route is None:
        lines.append(results.why_no_route(problem))
    elif dearest and cheapest:
        places = " ".join(results.place(cell) for cell in corners[:_MOST_LISTED].tolist())
        lines += [
            tr("Dearest route: {total}", total=results.spelled(dearest)),
            tr("Cheapest route: {total}", total=results.spelled(cheapest)),
            tr("Possible finishes: {cells}", cells=places + " …" * (len(corners) > _MOST_LISTED)),
            results.at_far_corner(problem, finish, far_corner_extremes(problem)),
        ]
    else:
        lines += [results.spelled(route), results.equally_good(count)]
    lines.append(tr("Read: {account}.", account=account))
    if arguments.json:
        data["routes"] = digits(route_count(problem))
    if arguments.table:
        data["table"] = table = _table(problem)
        lines += (
            "\t".join("—" if total is None else f"{total:f}" for total in row) for row in table
        )
    return Answer("\n".join(filter(None, lines)), data)


def _read(path: Path, choices: Choices) -> tuple[PathProblem, str]:
    if is_document(path):
        if choices._replace(sheet=None) != NO_CHOICES:
            raise InputError("A document holds its board already; it has no cells to choose from.")
        problem = decode_problem(read_problem(path, "path"))
        account, sheet_read = f"{problem.board.rows} × {problem.board.columns}", None
    else:
        table = read_table(path, choices)
        problem, account, sheet_read = problem_on(table.board), table.account(), table.sheet
    if choices.digits and sheet_read is not None:
        raise InputError("Only a text file can be read digit by digit.")
    if choices.sheet is not None and sheet_read is None:
        raise InputError("Only a workbook has sheets to choose from.")
    return problem, account


def _table(problem: PathProblem) -> list[list[Decimal | None]]:
    rows = zip(forward_totals(problem).tolist(), problem.board.reachable.tolist(), strict=True)
    return [
        [exact(total) if comes else None for total, comes in zip(*row, strict=True)] for row in rows
    ]


def _total(problem: PathProblem, route: Route | None) -> Decimal | None:
    return None if route is None else exact(problem.total(route.cost))


def _cells(route: Route | None) -> list[list[int]]:
    return [[row + 1, column + 1] for row, column in route.cells] if route else []
