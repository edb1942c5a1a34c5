"""The problem solved as a pupil solves it in a spreadsheet, with formulas that stay live."""

from functools import partial
from itertools import accumulate, product
from typing import Any

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables.writing import append_walled, new_sheet, price_cell, saved_with_values
from chalkgrid.language import tr, tr_noop
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.path.answers import aims_of, best_runs
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.listings.exactness import floats_can_score
from chalkgrid.tabs.path.listings.sheet import Formulas, without_obstacles

MAX_SOLVED_CELLS = 10_000
_YELLOW, _GREEN = "FFFFE699", "FFC6EFCE"
_LONGEST_FORMULA, _MAX_ARGUMENTS = 8192, 255


def write_solved(problem: PathProblem) -> bytes:
    """The prices from A1 and, below them, a table of totals for each extreme that is sought."""
    from openpyxl import Workbook

    board = problem.board
    if problem.rules.go_round:
        raise InputError(
            "Where moves can go round, the formulas would refer to each other in a circle."
        )
    if board.size > MAX_SOLVED_CELLS:
        raise InputError(
            "A workbook is written for at most {limit} cells.", limit=whole(MAX_SOLVED_CELLS)
        )
    if not floats_can_score(problem.graph):
        raise InputError("A spreadsheet keeps too few digits to work this formula out exactly.")
    book = Workbook(write_only=True)
    largest = int(abs(board.prices).max()) * sum(board.shape)
    writer = _Writer(new_sheet(book, board.columns, len(f"{exact(largest):f}")), board.rows)
    append_walled(writer.sheet, board, partial(price_cell, board))
    for aim in aims_of(problem):
        writer.add_totals(aim)
    writer.add_legend()
    return saved_with_values(book, [{name: exact(n) for name, n in writer.values.items()}])


class _Writer:
    def __init__(self, sheet: Any, rows: int) -> None:
        self.sheet, self._rows = sheet, rows
        self.values: dict[str, int] = {}

    def add_totals(self, problem: PathProblem) -> None:
        self._add()
        self._add(tr("Maximum") if problem.maximize else tr("Minimum"))
        formulas = Formulas(problem, below=self._rows)
        plain = without_obstacles(problem, self._rows) or formulas
        cells = product(range(problem.board.rows), range(problem.board.columns))
        colours = {cell: _YELLOW for cell in cells if plain.of(cell) != formulas.of(cell)}
        colours |= dict.fromkeys(formulas.candidates(), _GREEN)
        append_walled(self.sheet, problem.board, lambda cell: _checked(formulas.of(cell)), colours)
        self._rows += problem.board.rows
        filled = [(row, column) for row, column in np.argwhere(formulas.filled).tolist()]
        self.values |= {formulas.name(cell): formulas.costs.values.item(cell) for cell in filled}
        self._add()
        if (best := best_runs(formulas.costs)) is None:
            self._add(tr("No route"))
            return
        first = self._rows + 1
        label = (
            tr_noop("Total at {cell}") if formulas.costs.forward else tr_noop("Total from {cell}")
        )
        for cell, total in formulas.candidates().items():
            self._add(tr(label, cell=cell_name(cell)), formulas.total_of(cell), total)
        self._add(tr("Answer"), formulas.answer_in(f"D{first}:D{self._rows}"), best.grand_total)

    def add_legend(self) -> None:
        self._add()
        self._add(tr("Yellow: an obstacle changes the formula. Green: an end of the route."))

    def _add(self, label: str | None = None, formula: str | None = None, value: int = 0) -> None:
        # The empty cells leave room for the label.
        self.sheet.append([label, None, None, formula])
        self._rows += 1
        self.values[f"D{self._rows}"] = value


def _checked(formula: str | None) -> str | None:
    if formula and (len(formula) > _LONGEST_FORMULA or _arguments(formula) > _MAX_ARGUMENTS):
        raise InputError("These rules need longer formulas than a spreadsheet takes.")
    return formula


def _arguments(formula: str) -> int:
    """Of its outermost functions together."""
    depths = accumulate((sign == "(") - (sign == ")") for sign in formula)
    return 1 + sum(sign == "," and depth == 1 for sign, depth in zip(formula, depths, strict=True))
