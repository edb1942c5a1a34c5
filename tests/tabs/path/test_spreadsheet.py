"""The table that pupils write, against a brute force over every route."""

import io
import subprocess

import openpyxl
import pytest
from hypothesis import given, settings

from chalkgrid.cli import main
from chalkgrid.files.tables.workbooks import read_workbook
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import UNIT
from chalkgrid.tabs.path.solved_workbook import write_solved
from tests.files.tables.books import xlsx
from tests.solvers.path.boards import problems, problems_with_runs, ruled_problems, sum_of_runs
from tests.support import require_program, solve_json

# The cell with 50 has walls to its right and below, so a robot may end there.
CORNERED = [[1, (50, "RB"), 3], [4, 5, 6]]


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
@settings(max_examples=40)
@given(problems(4) | ruled_problems() | problems_with_runs())
def test_a_spreadsheet_works_the_formulas_out_to_the_saved_values_and_the_answer(tmp_path, problem):
    (tmp_path / "solved.xlsx").write_bytes(write_solved(problem))
    command = [require_program("ssconvert"), "--recalc", "solved.xlsx", "again.xlsx"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    saved, again = (
        openpyxl.load_workbook(io.BytesIO((tmp_path / name).read_bytes()), data_only=True).active
        for name in ("solved.xlsx", "again.xlsx")
    )
    for cell in (cell for row in saved.iter_rows() for cell in row if cell.data_type == "n"):
        assert again[cell.coordinate].value == pytest.approx(cell.value, abs=1e-5)
    answers = [row[3] for row in saved.values if row[0] == "Answer"]
    total = sum_of_runs(problem)
    if total is None:
        assert not answers
    else:
        assert answers[0 if problem.maximize else -1] == pytest.approx(total / UNIT)


def test_a_solved_workbook_opens_as_its_problem_and_a_huge_one_is_refused(tmp_path, capsys):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    assert main(["export", str(tmp_path / "a.xlsx"), str(tmp_path / "b.xlsx"), "--solved"]) == 0
    before, after = (read_workbook((tmp_path / name).read_bytes()) for name in ("a.xlsx", "b.xlsx"))
    assert (after.board, after.has_more) == (before.board, True)
    (tmp_path / "big.txt").write_text(("7 " * 101 + "\n") * 100)
    assert main(["export", str(tmp_path / "big.txt"), str(tmp_path / "c.xlsx"), "--solved"]) == 2
    assert "at most 10,000 cells" in capsys.readouterr().err


def test_the_table_on_the_command_line(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    answer = solve_json("path", tmp_path / "a.xlsx", "--exam", "--table")
    assert (answer["table"], answer["routes"]) == ([[1, 51, None], [5, 10, 16]], "2")


def test_a_workbook_with_walls_opens_under_exam_rules_and_says_so(launch, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    driver = launch("path")
    driver.open(tmp_path / "a.xlsx")
    assert "exam rules are on" in driver.tab.notices.current.text
    assert not driver.tab.notices.current.offers and not driver.tab.document.modified
    assert driver.finish() == "Maximum 51, minimum 16"
    assert "at the bottom right: 16 and 16" in driver.text("result_detail")


def test_a_solved_workbook_colours_the_cells_behind_walls_and_the_finishes(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    board = read_workbook((tmp_path / "a.xlsx").read_bytes()).board
    sheet = openpyxl.load_workbook(io.BytesIO(write_solved(PathProblem(board, exam=True)))).active
    cells = (cell for row in sheet["A1:C6"] for cell in row)
    fills = {cell.coordinate: cell.fill.fgColor.rgb for cell in cells if cell.fill.fill_type}
    yellow, green = "FFFFE699", "FFC6EFCE"
    assert fills == {"B5": green, "C5": yellow, "B6": yellow, "C6": green}
