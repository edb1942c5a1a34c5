"""One use of each library that this tab imports only when it needs it, and marking."""

import zipfile
from argparse import ArgumentParser
from pathlib import Path

from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.writing import write_workbook
from chalkgrid.shipped import RESOURCES
from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.terrain import WALL_RIGHT
from chalkgrid.tabs.path import mark


def check_libraries(folder: Path) -> None:
    expected = with_obstacle(Board.of([[1, 2, 3], [4, 5, 6]]), [(0, 0)], WALL_RIGHT, True)
    samples = RESOURCES / "examples" / "path"
    (folder / "check.xlsx").write_bytes(write_workbook(expected))
    (folder / "check.xls").write_bytes((samples / "check.xls").read_bytes())
    with zipfile.ZipFile(folder / "check.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", (samples / "check-ods.xml").read_bytes())
    for name in ("check.xlsx", "check.xls", "check.ods"):
        if read_table(folder / name).board != expected:
            raise ValueError(f"{name} was misread")
    _check_marking(folder)


def _check_marking(folder: Path) -> None:
    """A class of two, one of whom has a slip in the last cell."""
    from openpyxl import Workbook, load_workbook

    (work := folder / "class").mkdir()
    prices = [[1, 8, 8, 4], [10, 1, 1, 3], [1, 3, 12, 2], [2, 3, 5, 6]]
    for pupil, last in (("right", 22), ("wrong", 23)):
        cheapest = [[1, 9, 17, 21], [11, 10, 11, 14], [12, 13, 23, 16], [14, 16, 21, last]]
        book = Workbook()
        for row in (*prices, [], [], *cheapest):
            book.worksheets[0].append(row)
        book.save(work / f"{pupil}.xlsx")
    mark.add_arguments(parser := ArgumentParser())
    mark.answer(parser.parse_args([str(work), "--output", str(folder / "marks.xlsx")]))
    marks = [row[:2] for row in load_workbook(folder / "marks.xlsx").worksheets[0].values][1:3]
    if marks != [("right.xlsx", 1), ("wrong.xlsx", 0)]:
        raise ValueError(f"the workbooks were marked {marks}")
