"""The problem that a user's table stands for before any rules are chosen."""

from dataclasses import replace

from chalkgrid.files.tables.table import Table
from chalkgrid.solvers.path.problem import Method, PathProblem, problem_on
from chalkgrid.solvers.path.rules import TRIANGLE


def problem_in(table: Table) -> PathProblem:
    """A workbook is solved as pupils solve it there, from the start."""
    is_forward = table.sheet is not None or table.is_triangle
    problem = problem_on(table.board, Method.ROWS if is_forward else Method.CELLS)
    return replace(problem, rules=TRIANGLE) if table.is_triangle else problem
