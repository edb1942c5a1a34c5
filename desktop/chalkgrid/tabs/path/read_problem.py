"""The problem that a user's table stands for before any rules are chosen."""

from dataclasses import replace
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.documents import is_document, read_problem
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.choices import NO_CHOICES, Choices
from chalkgrid.files.tables.table import Table
from chalkgrid.solvers.path.problem import Method, PathProblem, problem_on
from chalkgrid.solvers.path.rules import TRIANGLE
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.path.file_format import decode_problem


def problem_in(table: Table) -> PathProblem:
    """A workbook is solved as pupils solve it there, from the start."""
    is_forward = table.sheet is not None or table.is_triangle
    problem = problem_on(table.board, Method.ROWS if is_forward else Method.CELLS)
    return replace(problem, rules=TRIANGLE) if table.is_triangle else problem


def read_problem_file(
    path: Path, choices: Choices, report: Report = unreported
) -> tuple[PathProblem, str, Table | None]:
    """With an account of what was read, and the table unless it was a document."""
    table = None
    if is_document(path):
        if choices._replace(sheet=None) != NO_CHOICES:
            raise InputError("A document holds its board already; it has no cells to choose from.")
        problem = decode_problem(read_problem(path, "path"))
        account, sheet_read = f"{problem.board.rows} × {problem.board.columns}", None
    else:
        table = read_table(path, choices, report)
        problem, account, sheet_read = problem_in(table), table.account(), table.sheet
    if choices.digits and sheet_read is not None:
        raise InputError("Only a text file can be read digit by digit.")
    if choices.sheet is not None and sheet_read is None:
        raise InputError("Only a workbook has sheets to choose from.")
    return problem, account, table
