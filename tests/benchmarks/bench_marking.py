"""Marking a class's workbooks: 20 × 20 with walls, and a table of each extreme."""

import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import openpyxl

from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.writing import append_walled, price_cell
from chalkgrid.solvers.path.conventions import conventions_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.path.marking import add_marking_arguments, marking_by
from tests.benchmarks.measure import Row, milliseconds
from tests.support import answer_json

RELEASED_RATIO = 1.5
"""Marking over reading when only single tables were judged; a third of that speed may be lost."""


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


def marking_and_reading(count=10):
    """Processor time for a workbook, in milliseconds."""
    add_marking_arguments(parser := ArgumentParser())
    mark = marking_by(parser.parse_args(["--exam"]))

    def least(work, path):
        times = []
        for _ in range(3):
            began = time.process_time()
            work(path)
            times.append(time.process_time() - began)
        return 1000 * min(times) / count

    marking = reading = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            hand_in(path := Path(folder, f"{number}.xlsx"), number)
            marking += least(lambda path: mark(path, unreported), path)
            reading += least(read_table, path)
    return marking, reading


def run():
    marking, reading = marking_and_reading()
    yield Row("Mark one exam workbook", marking, "ms", "reading it", reading, 1.5 * RELEASED_RATIO)
    few, many = marking_time(30), marking_time(300)
    yield Row("Mark 30 exam workbooks: whole process", few, "ms", "budget", 3000)
    yield Row("Growth: marking 300 exam workbooks", many, "ms", "30 workbooks", few, 12)
