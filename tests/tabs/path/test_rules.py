"""The Rules panel, the flags, and what follows the rules."""

import io
import json

import openpyxl
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules, write_moves
from chalkgrid.solvers.shared.board import Board
from chalkgrid.tabs.path.exam_set import variant_files
from chalkgrid.widgets.controls import Button
from tests.files.tables.books import xlsx
from tests.support import SAMPLES, solve_json

SMALL = PathProblem(Board.of([[1, 2, 8], [4, 5, 6], [7, 3, 9]]), Method.ROWS, count_start=True)


@pytest.fixture
def driver(launch):
    driver = launch("path")
    driver.lay(SMALL)
    driver.panel("rules")
    return driver


def choose(driver, name, text):
    box = driver.find(name)
    assert box.findText(text) >= 0
    box.setCurrentIndex(box.findText(text))
    driver.settle()


def test_the_sentence_sets_the_rules_and_undo_takes_them_back(driver):
    choose(driver, "rule_moves", "moving right, down, down-right")
    choose(driver, "rule_start", "From the bottom left")
    choose(driver, "rule_score", "collecting even values only")
    assert driver.text("sentence").startswith(
        "From the bottom left to the top right, moving right, up, up-right, collecting even"
    )
    assert driver.finish() == "Cheapest route: 8"
    assert driver.text("rule_answers") == "Routes in all: 13."
    driver.board.setFocus()
    driver.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert driver.tab.problem == SMALL
    assert driver.find("rule_start").currentText() == "From the top left"


def test_a_bad_formula_stays_in_its_field_with_the_reason(driver):
    choose(driver, "rule_forbid", "never stepping where:")
    driver.type("valeu > 4")
    driver.keys("Return")
    assert "does not know “valeu”" in driver.text("rule_fault")
    assert (driver.find("typed_forbid").text(), driver.tab.problem) == ("valeu > 4", SMALL)
    driver.find("typed_forbid").selectAll()
    driver.type("value in")
    driver.keys("Backspace", "Backspace")
    driver.type("== 3")
    driver.keys("Return")
    assert not driver.find("rule_fault").isVisible()
    assert driver.finish() == "Cheapest route: 23"


def test_the_pad_leads_to_the_searches_and_back(driver):
    for move in "LU":
        driver.press(driver.find(f"move_{move}"))
    assert driver.find("method").currentText() == "Dijkstra's algorithm"
    assert driver.find("rule_moves").currentText() == "moving in four directions"
    choose(driver, "aim", "for the greatest total")
    assert "no dearest route" in driver.text("rule_fault")
    assert driver.find("aim").currentText() == "for the least total"
    driver.panel("queue")
    driver.tab.player.seek(2)
    driver.settle()
    queue = driver.page.panels.built["queue"].accessibleDescription().replace("\xa0", "")
    assert queue == "(2,1) 5, (2,2) 8, (1,3) 11"
    driver.panel("rules")
    for move in "LU":
        driver.press(driver.find(f"move_{move}"))
    assert driver.tab.problem == SMALL


def test_moves_that_go_round_are_refused_in_place_for_the_dearest_route(driver):
    choose(driver, "aim", "for the greatest total")
    driver.press(driver.find("move_L"))
    assert "no dearest route" in driver.text("rule_fault")
    assert not driver.find("move_L").isChecked()


def test_the_flags_are_dragged_or_put_with_keys(driver):
    driver.drag((0.33, -0.33), (1, 0), (1, 1))
    assert (driver.tab.problem.rules.start, driver.tab.problem.finish) == ((1, 1), "bottom-right")
    driver.click((1, 2))
    driver.keys("F")
    assert driver.finish() == "Cheapest route: 11"
    driver.keys("Ctrl+Z", "Ctrl+Z")
    assert driver.tab.problem == SMALL


def test_a_pupils_route_follows_the_moves(driver):
    driver.lay(SMALL.but(start="top", moves=Rules("top").usual_moves))
    driver.press(driver.find("tool_route"))
    for cell in ((0, 1), (1, 0), (2, 1)):
        driver.click(cell)
    assert driver.text("sentence").startswith("Your route costs 2 + 4 + 3 = 9. There is a better")


def test_a_workbook_opens_forward_under_the_rules_chosen_if_they_fit(driver, tmp_path):
    driver.lay(SMALL.but(start=(2, 0), moves=Rules("bottom-left").usual_moves, finish="top"))
    (tmp_path / "tall.xlsx").write_bytes(xlsx(Board=[[1, 2], [3, 4], [5, 6]]))
    (tmp_path / "low.xlsx").write_bytes(xlsx(Board=[[1, 2], [3, 4]]))
    driver.tab.document.store(driver.tab.problem, None)
    driver.open(tmp_path / "tall.xlsx")
    assert (driver.finish(), driver.cell((0, 1))) == ("Cheapest route: 9", "11")
    assert driver.tab.picture.column_name(1) == "B"
    driver.open(tmp_path / "low.xlsx")
    assert "rules do not fit it and were reset" in driver.tab.notices.current.text
    assert driver.tab.problem.has_lectures_rules


def test_the_frozen_document_with_rules(launch, tmp_path):
    driver = launch("path")
    driver.open(SAMPLES / "version-2" / "path-rules.chalkgrid")
    assert write_moves(driver.tab.problem.rules.steps) == "R U RU*"
    assert driver.text("sentence") == "Your route so far: 0 + 0 + 6 = 6."
    assert driver.finish() == "Maximum 14, minimum 8"
    driver.press(
        next(
            b for b in driver.page.findChildren(Button) if b.accessibleName() == "Copy the program"
        )
    )
    rows = [row.split("\t") for row in QApplication.clipboard().text().splitlines()]
    assert (rows[0], rows[6][0]) == (["1", "2", "8"], "=ЕСЛИ(ОСТАТ(A3;2)=0;A3;0)")


def test_the_frozen_kings_document_filled_by_rows(launch):
    driver = launch("kings")
    driver.open(SAMPLES / "version-2" / "kings-rows.chalkgrid")
    assert driver.finish() == "2 paths"


@pytest.mark.parametrize(
    ("problem", "version"), [(LECTURE, 1), (SMALL, 2), (LECTURE.but(finish="right"), 2)]
)
def test_only_what_is_new_needs_version_2(launch, tmp_path, monkeypatch, problem, version):
    driver, path = launch("path"), tmp_path / "saved.chalkgrid"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    driver.lay(problem)
    driver.act("save_as")
    driver.settle()
    assert json.loads(path.read_text())["version"] == version


def test_exam_variants_follow_the_rules(tmp_path):
    flags = {"start": "top-right", "score": "value // 2", "forbid": "value == 5"}
    walled = with_obstacle(SMALL.board, [(0, 0)], 1, True)
    problem = PathProblem(walled, exam=True, rules=Rules().given(flags))
    *variants, (_, key) = variant_files(problem, 2, seed=3)
    keys = list(openpyxl.load_workbook(io.BytesIO(key)).active.values)[1:]
    for (_, content), (_, name, most, least) in zip(variants, keys, strict=True):
        task = openpyxl.load_workbook(io.BytesIO(content))["Task"]["A1"].value
        (tmp_path / name).write_bytes(content)
        answer = solve_json(
            "path", tmp_path / name, "--exam", *(f"--{k}={v}" for k, v in flags.items())
        )
        assert (answer["max"], answer["min"]) == (most, least) and answer["walls"]
        assert task.startswith("From the top right to any dead end, moving left, down")
