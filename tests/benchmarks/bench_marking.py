"""Marking a class's workbooks: 20 × 20 with walls, and a table of each extreme."""

import tempfile
from pathlib import Path

import openpyxl

from chalkgrid.files.tables.writing import append_walled, price_cell
from chalkgrid.solvers.path.conventions import conventions_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from tests.benchmarks.measure import Row, milliseconds
from tests.support import answer_json


def hand_in(path, number):
    """Every other pupil has one cell wrong."""
    board = exam_board(1, number)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    append_walled(sheet, board, lambda cell: price_cell(board, cell))
    conventions = conventions_of(PathProblem(board, exam=True))
    for kind in ("max", "min"):
        table = next(each for each in conventions if each.kind == kind).expected.copy()
        table[0, 5] += number % 2
        sheet.append([])
        for row in table.tolist():
            sheet.append([value if value == value else None for value in row])
    book.save(path)


def marking_time(count):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            hand_in(Path(folder, f"{number}.xlsx"), number)

        def mark():
            pupils = answer_json("mark", folder, "--exam")["pupils"]
            assert sum(each["right"] for each in pupils) == count // 2

        return milliseconds(mark, 1)


def run():
    few, many = marking_time(30), marking_time(300)
    yield Row("Mark 30 exam workbooks: whole process", few, "ms", "budget", 3000)
    yield Row("Mark 300 exam workbooks: whole process", many, "ms", "30 workbooks", few, 12)
