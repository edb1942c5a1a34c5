"""One use of each library that this tab imports only when it needs it."""

import zipfile
from pathlib import Path

from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.calculator import Calculator
from chalkgrid.files.tables.formulas import in_english
from chalkgrid.files.tables.writing import write_workbook
from chalkgrid.shipped import RESOURCES
from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.terrain import WALL_RIGHT

_FORMULA = "=МАКС(A1;B1)+C1"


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
    calculator = Calculator([PupilWork((("4", "7", "2.5"),))])
    calculator.write({(1, 0): in_english(_FORMULA)})
    if (shown := calculator.texts([(1, 0)])[1, 0]) != "9.5":
        raise ValueError(f"{_FORMULA} gave {shown}")
