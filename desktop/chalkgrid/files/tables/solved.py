"""The problem solved as a pupil solves it in a spreadsheet, with formulas that stay live."""

import io
import re
import zipfile
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import column_name
from chalkgrid.files.tables.exam import append_walled, new_sheet, price_cell, saved
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.path.board import DOWN, RIGHT, START, exact
from chalkgrid.solvers.path.forward import forward_totals
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Cell

MOST_SOLVED_CELLS = 10_000
_UNSAVED = re.compile(r'(<c r="(\w+)"[^>]*><f>[^<]*</f>)<v\s*(?:/>|></v>)')


def write_solved(problem: PathProblem) -> bytes:
    """The prices from A1 and, below them, a table of totals for each extreme that is sought."""
    from openpyxl import Workbook

    board = problem.board
    if board.size > MOST_SOLVED_CELLS:
        raise InputError(
            "A workbook is written for at most {limit} cells.", limit=whole(MOST_SOLVED_CELLS)
        )
    book = Workbook(write_only=True)
    largest = int(abs(board.prices).max()) * board.waves
    writer = _Writer(new_sheet(book, board.columns, len(f"{exact(largest):f}")), board.rows)
    append_walled(writer.sheet, board, partial(price_cell, board))
    for maximize in (True, False) if problem.exam else (problem.maximize,):
        writer.add_totals(replace(problem, maximize=maximize))
    return _with_values(saved(book), writer.values)


def formula_of(problem: PathProblem, cell: Cell, top: int) -> str | None:
    """In a table that begins in the sheet's row `top`; None where no route comes."""
    board, (row, column) = problem.board, cell
    if not board.reachable[cell]:
        return None
    if cell == START:
        return "=A1" if problem.charges_start else "=0"
    sides = ((row, column - 1), RIGHT), ((row - 1, column), DOWN)
    sources = [
        _name(source, top)
        for source, move in sides
        if min(source) >= 0 and board.reachable[source] and board.allows(source, move)
    ]
    best = sources[0] if len(sources) == 1 else f"{_function(problem)}({','.join(sources)})"
    return f"={_name(cell, 1)}+{best}"


class _Writer:
    def __init__(self, sheet: Any, rows: int) -> None:
        self.sheet, self._rows = sheet, rows
        self.values: dict[str, int] = {}

    def add_totals(self, problem: PathProblem) -> None:
        board, totals = problem.board, forward_totals(problem)
        self._add()
        self._add(tr("Maximum") if problem.maximize else tr("Minimum"))
        top = self._rows + 1
        append_walled(self.sheet, board, partial(formula_of, problem, top=top))
        self._rows += board.rows
        reached = [(row, column) for row, column in np.argwhere(board.reachable).tolist()]
        self.values |= {_name(cell, top): totals.item(cell) for cell in reached}
        finishes = list(filter(problem.is_finish, reached))
        self._add()
        if not finishes:
            self._add(tr("No route"))
            return
        first = self._rows + 1
        for cell in finishes:
            self._add(
                tr("Total at {cell}", cell=_name(cell, 1)),
                f"={_name(cell, top)}",
                totals.item(cell),
            )
        best = (max if problem.maximize else min)(map(totals.item, finishes))
        self._add(tr("Answer"), f"={_function(problem)}(D{first}:D{self._rows})", best)

    def _add(self, label: str | None = None, formula: str | None = None, value: int = 0) -> None:
        # The empty cells leave room for the label.
        self.sheet.append([label, None, None, formula])
        self._rows += 1
        self.values[f"D{self._rows}"] = value


def _function(problem: PathProblem) -> str:
    return "MAX" if problem.maximize else "MIN"


def _name(cell: Cell, top: int) -> str:
    return f"{column_name(cell[1] + 1)}{cell[0] + top}"


def _with_values(data: bytes, values: dict[str, int]) -> bytes:
    """openpyxl saves no results, and a protected view or a preview works none out."""
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            text = source.read(name).decode()
            copy.writestr(
                name, _UNSAVED.sub(lambda cell: f"{cell[1]}<v>{exact(values[cell[2]]):f}</v>", text)
            )
    return content.getvalue()
