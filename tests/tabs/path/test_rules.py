"""The Rules panel, the flags, and what follows the rules."""

import io
from dataclasses import replace
from random import Random

import openpyxl
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from chalkgrid.errors import InputError
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import Rules, write_moves
from chalkgrid.solvers.shared.board import Board
from chalkgrid.tabs.path.exam_set import variant_files
from chalkgrid.tabs.path.questions import QUESTIONS
from chalkgrid.tabs.path.words.rules import FOUR
from tests.files.tables.books import xlsx
from tests.solvers.path.boards import sum_of_runs
from tests.stage import painted_type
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
    assert not driver.find("move_L").isVisible()
    choose(driver, "rule_moves", "with other moves…")
    for move in "LU":
        driver.press(driver.find(f"move_{move}"))
    assert driver.find("method").currentText() == "Dijkstra's algorithm"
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


def offers(driver):
    return {offer.title: offer.take for offer in driver.tab.notices.current.offers}


def test_a_new_file_has_its_own_rules_and_the_previous_ones_on_offer(driver, tmp_path):
    driver.lay(SMALL.but(start=(2, 0), moves=Rules("bottom-left").usual_moves, finish="top"))
    (tmp_path / "tall.xlsx").write_bytes(xlsx(Board=[[1, 2], [3, 4], [5, 6]]))
    (tmp_path / "low.xlsx").write_bytes(xlsx(Board=[[1, 2], [3, 4]]))
    driver.open(tmp_path / "tall.xlsx")
    take = offers(driver)["Use the previous rules"]
    assert driver.finish() == "Cheapest route: 12"
    take()
    assert (driver.finish(), driver.cell((0, 1))) == ("Cheapest route: 9", "11")
    driver.tab.document.store(driver.tab.problem, None)
    driver.open(tmp_path / "low.xlsx")
    assert list(offers(driver)) == ["Use exam rules"]
    assert driver.tab.problem.has_lectures_rules


def test_runs_and_a_compulsory_cell_are_set_undone_and_saved(driver, tmp_path, monkeypatch):
    runs = driver.find("rule_runs")
    assert runs.isVisible() and not runs.isEnabled() and "several starts" in runs.toolTip()
    driver.lay(SMALL.but(start="top", finish="bottom-right", moves=Rules().steps))
    choose(driver, "rule_runs", "in 2 runs from different starts")
    assert driver.finish() == "Cheapest runs together: 39"
    assert driver.text("sentence").replace("\xa0", " ") == (
        "The cheapest runs: 19 from (1, 2) + 20 from (1, 1) = 39."
    )
    driver.click((1, 2))
    driver.keys("T")
    assert driver.finish() == "Cheapest runs together: 45"
    path = tmp_path / "saved.chalkgrid"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    driver.act("save_as")
    driver.settle()
    assert [run["cost"] for run in solve_json("path", path)["runs"]] == [22, 23]
    choose(driver, "rule_runs", "in 4 runs from different starts")
    assert driver.finish() == "No route"
    assert "fewer than 4 starts" in driver.text("result_detail")
    driver.board.setFocus()
    driver.keys("Ctrl+Z", "Ctrl+Z")
    assert driver.find("rule_through").currentText() == "with no compulsory cell"
    assert driver.finish() == "Cheapest runs together: 39"


def test_a_document_gives_the_same_answer_on_the_command_line(driver, tmp_path, monkeypatch):
    path = tmp_path / "lee.chalkgrid"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    driver.lay(PathProblem(SMALL.board, Method.LEE, rules=Rules(moves=FOUR)))
    driver.act("save_as")
    driver.settle()
    assert (driver.finish(), solve_json("path", path)["cost"]) == ("Fewest moves: 4", 4)
    assert solve_json("path", path, "--score", "value")["cost"] == 19


def test_the_frozen_document_with_rules(launch, tmp_path):
    driver = launch("path")
    driver.open(SAMPLES / "version-2" / "path-rules.chalkgrid")
    assert write_moves(driver.tab.problem.rules.steps) == "R U RU*"
    assert driver.text("sentence") == "Your route so far: 0 + 0 + 6 = 6."
    assert driver.finish() == "Maximum 14, minimum 8"
    driver.act("language_ru")
    driver.press(driver.find("tool_sheet"))
    driver.panel("formulas")
    driver.settle()
    driver.press(driver.find("copy_sheet"))
    rows = [row.split("\t") for row in QApplication.clipboard().text().splitlines()]
    assert (rows[0], rows[7][0]) == (["1", "2", "8"], "=ЕСЛИ(ОСТАТ(A3;2)=0;A3;0)")


def test_the_frozen_kings_document_filled_by_rows(launch):
    driver = launch("kings")
    driver.open(SAMPLES / "version-2" / "kings-rows.chalkgrid")
    assert driver.finish() == "2 paths"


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
        assert "It starts in the top right cell" in task and "one cell left or down" in task


def test_exam_variants_have_corners_for_every_run(tmp_path):
    problem = PathProblem(SMALL.board, exam=True, rules=Rules("corners", runs=3))
    (_, content), (_, key) = variant_files(problem, 1, seed=3)
    (tmp_path / "a.xlsx").write_bytes(content)
    answer = solve_json("path", tmp_path / "a.xlsx", "--exam", "--start=corners", "--runs=3")
    _, (_, _, most, least) = openpyxl.load_workbook(io.BytesIO(key)).active.values
    assert (answer["max"], answer["min"]) == (most, least)
    assert sum(run["cost"] for run in answer["max_runs"]) == most


def test_exam_variants_in_the_teachers_words_keep_the_board_that_they_speak_of():
    (_, content), _ = variant_files(SMALL, 1, seed=3, own_words="=Cross these 3 rows.")
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert (book["Task"]["A1"].value, book["Board"].dimensions) == ("=Cross these 3 rows.", "A1:C3")


def test_a_task_asks_for_the_sum_of_the_runs_and_refuses_to_have_them_drawn():
    problem = SMALL.but(start="top", finish="bottom-right", moves=Rules().steps, runs=2)
    question = QUESTIONS.ask(problem, Brief("answer"))
    assert [unknown.value for unknown in question.unknowns] == [39]
    assert question.another(Random(1)).statement == question.statement
    with pytest.raises(InputError, match="several runs"):
        QUESTIONS.ask(problem, Brief("route"))


def test_a_board_that_is_cut_down_for_paper_has_a_corner_for_every_run():
    large = Board.of([[(7 * row + column**2) % 19 for column in range(16)] for row in range(16)])
    small = QUESTIONS.variant_by_hand(PathProblem(large, rules=Rules("corners", runs=3)), Random(1))
    assert (small.board.shape, small.rules.runs) == ((6, 6), 3)
    assert sum_of_runs(small) is not None


def test_a_narrow_legend_names_the_route_of_the_table_on_show(launch):
    driver = launch("path", "ru")
    driver.lay(replace(SMALL.but(start="corners"), exam=True, maximize=False))
    driver.finish()
    drawn = " ".join(words for words, _ in painted_type(driver.board))
    assert "наименьшей" in drawn and "наибольшей" not in drawn
