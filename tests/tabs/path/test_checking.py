"""The pupil's table in the window and on the command line."""

import openpyxl
from PySide6.QtWidgets import QApplication

from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.tabs.path.file_format import decode_problem, encode_problem
from chalkgrid.tabs.path.solved_workbook import write_solved
from tests.support import SAMPLES, answer_json
from tests.tabs.path.test_page import take_offer

WORK = SAMPLES / "work"
SMALL = PathProblem(Board.of([[1, 2, 3], [9, 8, 4], [9, 9, 9]]), exam=True, maximize=True)


def test_the_samples_on_the_command_line():
    right = answer_json("check", "path", WORK / "right.xlsx")["tables"]
    assert [(t["name"], t["kind"], t["right"]) for t in right] == [
        ("A7:D10", "max", True),
        ("A13:D16", "min", True),
    ]
    (wrong,) = answer_json("check", "path", WORK / "through-a-wall.xlsx")["tables"]
    expected = {"cell": [3, 3], "found": 30, "expected": 27, "reason": "wall", "sheet_cell": "C9"}
    assert wrong["first_wrong"].items() >= expected.items()


def test_a_table_on_another_sheet_with_a_border_of_zeros(tmp_path):
    rows = [[0, 0, 0, 0], [0, 1, 3, 6], [0, 10, 18, 22], [0, 19, 28, 37]]
    book = openpyxl.Workbook()
    for sheet, content in (
        (book.active, (SMALL.board.prices // 10**6).tolist()),
        (book.create_sheet("Mine"), rows),
    ):
        for row in content:
            sheet.append(row)
    book.save(tmp_path / "w.xlsx")
    (table,) = answer_json("check", "path", tmp_path / "w.xlsx")["tables"]
    assert (table["sheet"], table["name"], table["right"]) == ("Mine", "B2:D4", True)


def test_the_working_of_an_opened_workbook_is_shown_and_explained(launch):
    driver = launch("path")
    driver.open(WORK / "through-a-wall.xlsx")
    take_offer(driver, "Check the working")
    assert driver.result == "The first mistake is in C9"
    assert driver.text("sentence").startswith(
        "C9 takes its value through the wall, from C8: 30 instead of 27."
    )
    driver.click((3, 2))
    assert driver.text("sentence").startswith("C10 only inherits a mistake")
    assert decode_problem(encode_problem(driver.tab.problem)) == driver.tab.problem
    driver.keys("PgDown")
    driver.settle()
    assert driver.result == "Row 1 of 4"


def test_the_pupils_formula_is_shown(launch, tmp_path):
    (tmp_path / "s.xlsx").write_bytes(write_solved(SMALL))
    driver = launch("path")
    driver.open(tmp_path / "s.xlsx")
    driver.press(driver.find("tool_table"))
    driver.click((1, 1))
    assert driver.result == "The table is right" and "=B2+MAX(A7,B6)" in driver.text(
        "result_detail"
    )


def test_a_typed_table_is_judged_as_it_grows_and_can_be_undone(launch):
    driver = launch("path")
    driver.lay(SMALL)
    driver.press(driver.find("tool_table"))
    driver.click((0, 0))
    for number in ["1", "3", "6", "10", "18"]:
        driver.type(number)
        driver.keys("Return")
    assert driver.result == "Right so far"
    driver.type("18")
    driver.keys("Return")
    assert "does not add the right price: 18 instead of 22" in driver.text("sentence")
    driver.keys("Ctrl+Z")
    assert driver.result == "Right so far" and driver.tab.problem.board == SMALL.board


def test_a_lucky_paste_is_offered_a_board_on_which_it_fails(launch, monkeypatch):
    driver = launch("path")
    monkeypatch.setattr(driver.window.saver, "ask_to_save", lambda _: True)
    driver.lay(SMALL)
    driver.press(driver.find("tool_table"))
    QApplication.clipboard().setText("1\t3\t6\n10\t18\t10\n19\t28\t37\n")
    driver.act("paste")
    assert "only by luck" in driver.text("result_detail")
    driver.press(driver.find("failing"))
    assert "the same mistake gives" in driver.tab.notices.current.text
    assert "worse neighbour" in driver.text("sentence") and "luck" not in driver.text(
        "result_detail"
    )


def test_king_paths_checks_a_pasted_table_written_from_the_top(launch):
    driver = launch("kings")
    driver.lay(corner_to_corner(4, 3))
    driver.press(driver.find("tool_table"))
    QApplication.clipboard().setText("Mine\n1 1 1 1\n1 2 3 4\n1 3 6 10\n")
    driver.act("paste")
    assert driver.result == "The table is right"


def test_the_frozen_document_with_a_working(launch):
    driver = launch("path")
    driver.open(SAMPLES / "version-2" / "path-working.chalkgrid")
    assert driver.result == "The first mistake is in C9"
