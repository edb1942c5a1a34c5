import gc
import weakref
from math import comb

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QSpinBox

from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.findings import Fact
from tests.files.tables.test_workbooks import xlsx


@pytest.fixture
def driver(launch):
    return launch("path")


def prices(driver):
    return (driver.tab.problem.board.prices / UNIT).tolist()


def sentence(driver):
    return driver.tab.narrator.sentence(driver.tab.moment)


def choose(driver, name, text):
    box = driver.find(name)
    box.setCurrentIndex(box.findText(text))
    driver.settle()


def take_offer(driver, title):
    driver.idle(20)
    buttons = driver.page.findChildren(QPushButton)
    driver.press(next(b for b in buttons if b.text() == title and not b.isHidden()))
    driver.settle()


def answer_form(**values):
    def answer():
        dialog = QApplication.activeModalWidget()
        for name, value in values.items():
            dialog.findChild(QSpinBox, name).setValue(value)
        dialog.accept()

    QTimer.singleShot(0, answer)


def test_a_solved_cell_tells_its_comparison_and_a_click_traces_it(driver):
    assert driver.cell((0, 0)) == "0"
    assert (driver.finish(), driver.cell((0, 0))) == ("Cheapest route: 20", "20")
    told = driver.cell((1, 2), Qt.ItemDataRole.AccessibleTextRole)
    assert "price 7" in told and "Down 2 + 8 = 10, right 9 + 11 = 20: down is better" in told
    driver.click((2, 3))
    assert "a tie, so we go right. Equally good routes: 2." in sentence(driver)


def test_a_typed_price_gives_the_new_answer_at_once_and_can_be_undone(driver):
    driver.finish()
    driver.click((0, 0))
    driver.type("-2,5")
    driver.keys("Return")
    driver.settle()
    assert driver.text("result_detail").startswith("17.5 with the start cell.")
    driver.act("count_start")
    driver.settle()
    assert driver.result == "Cheapest route: 17.5"
    driver.keys("Ctrl+Z", "Ctrl+Z")
    assert driver.tab.problem == LECTURE


def test_a_bad_price_is_refused_at_its_cell(driver):
    driver.click((1, 1))
    driver.type("1.2345678")
    driver.keys("Return")
    assert "6 decimals" in driver.text("notice") and driver.tab.notices.current.cell == (1, 1)
    assert driver.tab.problem == LECTURE


def test_one_drag_draws_a_wall_that_cuts_the_route_off(driver):
    driver.press(driver.find("tool_walls"))
    driver.drag((0, 1.5), (3, 1.5))
    assert driver.tab.problem.board.obstacles.tolist() == [[0, WALL_RIGHT, 0, 0, 0]] * 4
    assert driver.finish() == "No route"
    driver.keys("Ctrl+Z")
    assert driver.tab.problem == LECTURE


def test_blocks_by_mouse_and_walls_by_keyboard(driver):
    driver.press(driver.find("tool_blocks"))
    driver.drag((1, 0), (1, 2))
    driver.click((1, 2))
    driver.keys("Down", "R", "D", "D", "Right", "D", "Up", "X")
    assert driver.tab.problem.board.obstacles[1:3].tolist() == [
        [BLOCKED, BLOCKED, 0, BLOCKED, 0],
        [0, 0, WALL_RIGHT, WALL_BELOW, 0],
    ]


def test_a_pupils_route_is_compared_with_the_best(driver):
    driver.press(driver.find("tool_route"))
    driver.drag((0, 0), (3, 0), (3, 4))
    assert "3 + 6 + 8 + 4 + 1 + 7 + 0 = 29. There is a better one" in sentence(driver)
    driver.finish()
    assert "and the best 20" in sentence(driver)
    driver.keys(
        "Delete", "Down", "Down", "Left", "Right", "Down", "Right", "Down", "Right", "Right"
    )
    assert "= 20, and no route is better" in sentence(driver)


def test_the_clipboard_carries_prices_both_ways(driver):
    driver.finish()
    driver.drag((0, 1), (1, 2))
    driver.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "5\t6\n4\t7\n"
    QApplication.clipboard().setText("1,5\t2\r\n3\t4\r\n")
    driver.click((3, 4))
    driver.keys("Ctrl+V")
    assert prices(driver)[3:] == [[8, 4, 1, 7, 1.5, 2], [0, 0, 0, 0, 3, 4]]
    take_offer(driver, "Keep only this table")
    assert prices(driver) == [[1.5, 2], [3, 4]]


def test_a_ragged_paste_changes_nothing(driver):
    QApplication.clipboard().setText("1 2 3\n4 5\n6 7 8")
    driver.act("paste_board")
    assert "Row 2, column 3" in driver.text("notice") and driver.tab.problem == LECTURE


def test_resizing_and_a_seeded_fill(driver):
    driver.find("rows").setValue(6)
    answer_form(seed=5, lowest=-3, highest=3)
    driver.act("random_fill")
    assert prices(driver) == np.random.RandomState(5).randint(-3, 4, (6, 5)).tolist()


def test_another_sheet_of_a_workbook_is_read_under_the_same_rules(driver, tmp_path):
    walled = [[1, (20, "RB"), 3], [4, 5, 6]]
    (tmp_path / "task.xlsx").write_bytes(xlsx(One=walled, Two=[[7, 8, 9]]))
    driver.open(tmp_path / "task.xlsx")
    assert "2 × 3, sheet “One” of 2, 2 walls" in driver.text("notice")
    take_offer(driver, "Sheet “Two”")
    assert prices(driver) == [[7, 8, 9]] and driver.tab.problem.exam
    take_offer(driver, "Sheet “One”")
    assert driver.finish() == "Maximum 21, minimum 16"


def test_a_faulty_first_sheet_is_reported_and_the_next_opens(driver, tmp_path):
    (tmp_path / "task.xlsx").write_bytes(xlsx(One=[[1, 2, 3], [4, "x", 6]], Two=[[7, 8, 9]]))
    driver.open(tmp_path / "task.xlsx")
    assert prices(driver) == [[7, 8, 9]] and "Sheet “One”: Row 2, column 2" in driver.text("notice")


def test_exam_variants_are_written_and_never_replace_a_file(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for said in ("2 variants are in", "is there already"):
        answer_form(count=2, seed=7)
        driver.act("exam_variants")
        driver.settle()
        assert said in driver.text("notice")
    names = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.xlsx"))
    assert names == ["18-7-answers.xlsx", "18-7/18-7-01.xlsx", "18-7/18-7-02.xlsx"]


def test_king_paths_counts_the_visits_to_the_goal_walls_included(driver):
    choose(driver, "method", "Plain recursion")
    driver.click((0, 0))
    driver.keys("R", "Down", "Down", "Right", "X")
    driver.finish()
    # Down to (2, 1), then 1 route by the bottom row and 6 by (2, 3).
    assert driver.tab.moment.state.visits[3, 4] == 7
    driver.act("king_paths")
    driver.settle()
    assert driver.tab.topic.key == "kings" and "7" in driver.finish()


def test_the_race_opens_the_plot_of_work(driver):
    choose(driver, "method", "Recursion against waves")
    assert "Recursion, calls: 125\nWith memory, calls: 32\nTable, cells: 20" in driver.text("work")
    assert driver.finish() == "Cheapest route: 20"


def test_escape_stops_a_recursion_that_would_take_years(driver):
    driver.lay(PathProblem(Board.of([[1] * 40] * 40), Method.RECURSION))
    driver.act("to_end")
    driver.wait(lambda: driver.tab.moment.position > 2000)
    driver.keys("Escape")
    assert driver.result.startswith("Paused: call") and not driver.tab.player.running


def test_a_big_board_counts_its_ties_in_the_background(driver):
    driver.lay(PathProblem(Board.of([[0] * 900] * 4), Method.WAVES))
    driver.finish()
    driver.settle()
    assert f"Equally good routes: {comb(902, 3):,}." in driver.text("result_detail")


@pytest.mark.parametrize(
    ("method", "calls", "kind", "marked"),
    # A 3 by 3 board has 19 routes from its start to some cell, 9 cells and 12 moves.
    [("recursion", 19, "repeat", 19 - 9), ("memory", 12 + 1, "hit", 13 - 9)],
)
def test_the_call_tree_marks_repeated_work_and_memorys_hits(
    launch, tmp_path, method, calls, kind, marked
):
    (tmp_path / "board.txt").write_text("1 2 3\n4 5 6\n7 8 9")
    driver = launch("path")
    driver.open(tmp_path / "board.txt")
    choose(
        driver,
        "method",
        {"recursion": "Plain recursion", "memory": "Recursion with memory"}[method],
    )
    driver.finish()
    nodes = [placed.node for placed in driver.find("tree").nodes()]
    assert (len(nodes), sum(node.kind == kind for node in nodes)) == (calls, marked)
    assert not any(node.children for node in nodes if node.kind == "hit")


def test_findings_go_with_their_problem_without_waiting_for_the_collector(launch):
    driver = launch("path")
    findings = driver.tab.findings
    findings.start(Fact("slow", lambda _: 1), "")
    driver.settle()
    findings = weakref.ref(findings)
    gc.disable()
    try:
        choose(driver, "method", "Plain recursion")
        driver.settle()
        assert findings() is None
    finally:
        gc.enable()
