"""A journey's table as a spreadsheet's formulas, under a board of ones and zeros."""

from dataclasses import replace

from chalkgrid.questions.tables.method import SheetMethod
from chalkgrid.questions.tables.words import ranges_of
from chalkgrid.solvers.kings.board import squares_of
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.judging.working import table_top
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square, cell_name

_MAX_ADDED_SINGLY = 4


def sheet_method(journey: Journey) -> SheetMethod:
    by_rows = replace(journey, fill="rows")
    target = _place(journey, journey.target)
    answer = table_top(journey.rows) + journey.rows + 1, 0
    plain, exact = _formulas(replace(by_rows, walls=frozenset())), _formulas(by_rows)
    return SheetMethod("count", True, plain, exact, [target], {answer: f"={cell_name(target)}"})


def _formulas(journey: Journey) -> dict[Cell, str]:
    """A blocked square is multiplied by its 0, so only a slide has to stop short of one."""
    board = Chessboard(journey if journey.slides else replace(journey, blocks=frozenset()))
    formulas = {}
    for square in (each for at in range(board.waves) for each in squares_of(board.wave(at))):
        own = cell_name(square.cell(journey.rows))
        sources = [_place(journey, source) for source in board.sources(square)]
        total = "+".join(map(cell_name, sources)) or "0"
        if len(sources) > _MAX_ADDED_SINGLY:
            total = f"SUM({','.join(ranges_of(sources))})"
        if journey.blocks and sources:
            total = f"{own}*({total})" if "+" in total else f"{own}*{total}"
        formulas[_place(journey, square)] = f"={own if square == journey.start else total}"
    return formulas


def _place(journey: Journey, square: Square) -> Cell:
    row, column = square.cell(journey.rows)
    return row + table_top(journey.rows), column
