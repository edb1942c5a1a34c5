"""The pupil's table in the window and on the command line."""

import threading
from dataclasses import replace

import openpyxl
from PySide6.QtWidgets import QApplication

from chalkgrid.questions.tables.judgement import judge_work
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.tabs.frame.answering.table_picture import WorkPicture
from chalkgrid.tabs.frame.checking import showing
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


def test_a_lucky_paste_is_offered_a_board_on_which_it_fails(launch):
    driver = launch("path")
    driver.lay(SMALL)
    driver.press(driver.find("tool_table"))
    QApplication.clipboard().setText("1\t3\t6\n10\t18\t10\n19\t28\t37\n")
    driver.act("paste")
    assert "only by luck" in driver.text("result_detail")
    driver.press(driver.find("failing"))
    assert driver.text("sentence").startswith(
        "On this 2 × 3 board the table fails. C7 takes the worse neighbour, C6: 10 instead of 22."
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


def checking(launch, name):
    driver = launch("path")
    driver.open(SAMPLES / f"{name}.xlsx")
    driver.tab.edit(replace(driver.tab.problem, exam=True))
    driver.press(driver.find("tool_table"))
    driver.settle()
    return driver


def test_what_is_missing_is_named_until_less_is_asked(launch):
    driver = checking(launch, "class/only-minimum")
    assert driver.result == "Partly done"
    assert "The maximum is not shown." in driver.text("result_detail")
    driver.find("ask").setFocus()
    driver.keys("Down", "Down")
    driver.settle()
    assert (driver.tab.view.ask, driver.result) == ("min", "The table is right")


def test_a_wrong_answer_beside_right_tables(launch):
    driver = checking(launch, "class/answer-from-far-corner")
    assert driver.result == "The work has a mistake"
    assert driver.text("sentence") == "The minimum is given as 519 (N13), but it is 344."


def test_other_rules_are_taken_with_one_click_and_undone(launch):
    driver = checking(launch, "workings/other-start-corner")
    assert driver.result == "Right under other rules"
    assert "if the robot starts at the bottom left" in driver.text("result_detail")
    driver.press(driver.find("take_rules"))
    driver.settle()
    assert (driver.tab.problem.rules.start, driver.result) == ("bottom-left", "Partly done")
    driver.act("undo")
    driver.settle()
    assert driver.result == "Right under other rules"


def test_work_is_judged_off_the_gui_thread_and_typing_does_not_flicker(launch, monkeypatch):
    threads, pictures = set(), set()

    def judge_and_note(*arguments):
        threads.add(threading.current_thread())
        return judge_work(*arguments)

    monkeypatch.setattr(showing, "judge_work", judge_and_note)
    driver = checking(launch, "workings/left-out-called-extreme")
    assert driver.result == "The first mistake is in E17"
    driver.tab.shown.connect(lambda: pictures.add(driver.tab.picture))
    driver.click((4, 4))
    driver.type("602")
    driver.keys("Return")
    assert driver.tab.picture.cell_text(None, (4, 4)) == "602"
    driver.settle()
    assert "E17" not in driver.result
    assert {type(picture) for picture in pictures} == {WorkPicture}
    assert threads and threading.main_thread() not in threads


def test_the_sentence_names_a_formula_that_cannot_be_worked_out(launch, tmp_path):
    book = openpyxl.Workbook()
    for row in ([1, 2], [3, 4], [], ["=A1", "=A4+B1"], ["=A4+A2", "=INDEX(A1:B2,1,1)"]):
        book.active.append(row)
    book.save(tmp_path / "Ann.xlsx")
    driver = launch("path")
    driver.open(tmp_path / "Ann.xlsx")
    driver.press(driver.find("tool_table"))
    driver.settle()
    assert driver.result == "Look at it"
    assert "INDEX in Sheet!B5" in driver.text("sentence")
