import io
import json

import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from chalkgrid.cli import main
from chalkgrid.solvers.program import assembly
from chalkgrid.solvers.program.problem import CALLS, Program
from chalkgrid.tabs.program.actions import show_table
from chalkgrid.widgets.tree.drawing import TreeDrawing
from chalkgrid.window.export.animation import gif
from chalkgrid.window.export.subject import Subject
from tests.solvers.program.recursions import FIB, RECURSIONS
from tests.stage import pixels_of
from tests.support import SAMPLES, answer_json

ZERO_BORDER = SAMPLES / "work" / "zero-border.py"


@pytest.fixture
def driver(launch):
    return launch().show("program")


def run(driver, text=None, given=""):
    if text is not None:
        driver.lay(Program(text, given))
    driver.press(driver.find("run_button"))
    driver.wait(lambda: driver.tab.problem.outcome is not None)
    driver.settle()
    return driver.result


def shown_tabs(driver):
    return [at for at in range(driver.window.tabs.count()) if driver.window.tabs.isTabVisible(at)]


def test_opening_a_program_shows_a_fifth_tab_and_runs_nothing(launch, tmp_path):
    driver = launch()
    assert len(shown_tabs(driver)) == 4
    (tmp_path / "p.py").write_text("open('ran', 'w')\nprint(6 * 7)")
    driver.open(tmp_path / "p.py")
    driver.keys("Space", "Ctrl+End")
    driver.settle()
    assert (len(shown_tabs(driver)), driver.result) == (5, "No steps yet")
    assert not (tmp_path / "ran").exists()
    assert run(driver) == "Printed: 42" and (tmp_path / "ran").exists()
    driver.press(driver.find("close_program"))
    assert len(shown_tabs(driver)) == 4 and driver.window.tabs.key != "program"


@pytest.mark.parametrize(
    ("index", "printed"),
    list(enumerate(["22", "89", "28", "3", "4", "9", "True", "[1, 3, 5, 0, 2, 4]", "True", "7"])),
)
def test_each_example_gives_its_answer_and_every_step_can_be_shown(driver, index, printed):
    driver.tab.open_example(driver.tab.topic.examples()[index])
    assert run(driver) == f"Printed: {printed}" and not driver.tab.problem.outcome.slips
    pictures = set()
    for position in range(0, driver.tab.player.length, 3):
        driver.tab.player.seek(position)
        assert driver.text("sentence")
        pictures.add(pixels_of(driver.board))
    assert len(pictures) > min(10, driver.tab.player.length // 6)


def test_steps_clicks_breakpoints_and_predict(driver):
    run(driver)
    driver.click((1, 1))
    driver.settle()
    said = driver.text("sentence").replace("\xa0", " ")
    assert (
        said == "best[1][1] = 10, after reading best[0][1] = 9, best[1][0] = 10, price[1][1] = 1."
    )
    editor = driver.find("editor")
    assert (editor.lit, driver.text("variables").split()[:6]) == (
        19,
        ["i", "=", "1", "j", "=", "1"],
    )
    editor.setFocus()
    driver.keys("F9")
    driver.board.setFocus()
    driver.keys("Space")
    driver.wait(lambda: driver.tab.player.paused_itself)
    assert driver.tab.moment.position == 7
    driver.keys("F6", "PgDown")
    driver.wait(lambda: driver.tab.quiz.question)
    assert driver.tab.quiz.question.statement == "What does line 19 write into best[1][3]?"


def stack_on_board(driver):
    growth = driver.tab.picture.recursions.growth(driver.tab.moment.state, False, False)
    return [frame[:2] for frame in TreeDrawing(growth, QRectF(0, 0, 500, 500), 15).frames()]


def test_a_recursion_without_a_table_is_a_tree_to_click_predict_and_export(driver):
    driver.tab.open_example(driver.tab.topic.examples()[-1])
    run(driver)
    assert "move: 15 calls, 6 repeats, depth 4." in driver.text("sentence")
    surface = driver.board.viewport()
    growth = driver.tab.picture.recursions.growth(driver.tab.moment.state, False, False)
    second = TreeDrawing(growth, QRectF(surface.rect()), 15).nodes[1]
    driver.press(surface, second.centre.toPoint())
    driver.settle()
    assert stack_on_board(driver) == [
        ("move(3, 1, 3)", ""),
        ("move(2, 1, 2)", ""),
    ]
    driver.keys("F6", "Space")
    driver.wait(lambda: driver.tab.quiz.question)
    question = driver.tab.quiz.question
    assert question.statement == "What does move(1, 1, 3) return?"
    assert question.unknowns[0].value == 1
    tab = driver.tab
    rows = list(tab.topic.table(tab.problem, tab.moment.state))
    assert (len(rows), rows[1]) == (16, (1, "move(3, 1, 3)", 7, "first call"))
    with Image.open(io.BytesIO(gif(Subject(tab.topic, tab.problem, tab.view), 0, 2))) as animation:
        assert animation.n_frames == 3


def test_the_tree_beside_a_table_follows_its_writes(driver):
    run(driver, FIB + "print(f(4))")
    driver.panel("tree")
    driver.tab.player.seek(3)
    driver.settle()
    frames = [frame[:2] for frame in driver.find("tree").drawing().frames()]
    assert frames == [("f(4)", ""), ("f(3)", ""), ("f(2)", "→ 1")]


@pytest.mark.parametrize(
    "text",
    [
        RECURSIONS["generators"][0],
        RECURSIONS["exceptions"][0],
        FIB + "for n in range(90): f(n % 13)",
        "def f(n): return f(n + 1)\nf(0)",
    ],
    ids=["generators", "exceptions", "many trees", "endless"],
)
def test_every_kind_of_moment_of_a_tree_can_be_shown(driver, text):
    run(driver, text)
    show_table(driver.tab, CALLS)
    length, pictures = driver.tab.problem.step_count + 1, set()
    for position in (*range(0, length, length // 25 + 1), length):
        driver.tab.player.seek(position)
        driver.settle()
        assert driver.text("sentence")
        pictures.add(pixels_of(driver.board))
    assert len(pictures) > 1


def test_typing_indents_is_undone_by_words_and_is_saved_as_python(driver, tmp_path, monkeypatch):
    driver.lay(Program(""))
    driver.find("editor").setFocus()
    driver.type("if 1:")
    driver.keys("Return")
    driver.type("print(input())")
    assert driver.tab.problem.text == "if 1:\n    print(input())"
    driver.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert driver.find("editor").toPlainText() == "if 1:\n    print"
    driver.keys("Ctrl+Y", "Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    assert run(driver) == "An error on line 2" and "more input" in driver.text("sentence")
    driver.panel("streams")
    driver.find("input", QPlainTextEdit).setFocus()
    driver.type("hello")
    assert run(driver) == "Printed: hello"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    driver.act("save")
    assert (tmp_path / "mine.py").read_text() == "if 1:\n    print(input())"


def test_escape_stops_an_endless_loop_and_keeps_its_steps(driver, tmp_path):
    text = "import time\nd = [0, 0]\nd[1] = 5\ntime.sleep(0.5)\n"
    text += f"open({str(tmp_path / 'there')!r}, 'w')\nwhile True: pass"
    driver.lay(Program(text))
    driver.press(driver.find("run_button"))
    driver.wait((tmp_path / "there").exists)
    driver.keys("Esc")
    driver.wait(lambda: driver.tab.problem.outcome is not None)
    assert driver.text("sentence") == "You stopped the program."


def test_one_click_goes_to_the_first_wrong_write(driver):
    driver.open(ZERO_BORDER)
    run(driver)
    driver.press(driver.find("check_program"))
    driver.settle()
    assert (
        "d[1][2] takes a value from outside the board: 8 instead of 9"
        in driver.tab.notices.current.text
    )
    assert (driver.find("editor").lit, driver.tab.moment.state.step.key) == (6, (1, 2))


def test_every_table_of_a_program_is_checked(driver, tmp_path):
    for name in ("18.txt", "two-tables.py.txt"):
        text = (ZERO_BORDER.parents[1] / "workings" / name).read_text()
        (tmp_path / name.replace(".py.txt", ".py")).write_text(text)
    driver.open(tmp_path / "two-tables.py")
    run(driver)
    driver.press(driver.find("check_program"))
    driver.settle()
    assert "wrong. mn[1][2] has 248 instead of 212" in driver.tab.notices.current.text
    assert (driver.find("editor").lit, driver.tab.problem.table.name) == (13, "mn")


def test_a_program_that_counts_is_checked_under_king_paths(driver):
    run(
        driver,
        "f = [[1] * 6 for _ in range(6)]\n"
        "for x in range(1, 6):\n for y in range(1, 6):\n  f[x][y] = f[x-1][y] + f[x][y-1]",
    )
    driver.press(driver.find("check_program"))
    driver.settle()
    assert (
        "King Paths" in driver.tab.notices.current.text
        and "gives 252" in driver.tab.notices.current.text
    )


def test_a_listing_goes_to_the_editor_and_a_run_to_a_gif(launch, tmp_path):
    driver = launch("kings")
    driver.panel("code")
    driver.press(driver.find("edit_and_run"))
    assert (driver.window.tabs.key, driver.result) == ("program", "No steps yet")
    assert run(driver) == "Printed: 3432"
    tab = driver.tab
    with Image.open(io.BytesIO(gif(Subject(tab.topic, tab.problem, tab.view), 0, 4))) as animation:
        assert animation.n_frames == 5


def test_documents_and_lessons_never_hold_a_program(driver, tmp_path):
    driver.keys("Ctrl+M")
    assert not driver.window.lesson.lesson.slides
    held = {"tab": "program", "problem": {"text": "print(1)"}}
    for content in (held, {"slides": [held]}):
        (tmp_path / "d.chalkgrid").write_text(
            json.dumps({"format": "chalkgrid", "version": 2, **content})
        )
        driver.open(tmp_path / "d.chalkgrid")
        assert "never hold a program" in driver.tab.notices.current.text


def test_trace_and_check_on_the_command_line():
    traced = answer_json("trace", ZERO_BORDER)
    assert (traced["output"], traced["error"], traced["stopped"]) == ("15\n", None, None)
    assert (traced["watched"], traced["calls"]) == (True, [])
    assert traced["tables"][0]["name"] == "d" and traced["tables"][0]["values"][1] == [
        0,
        1,
        8,
        8,
        4,
    ]
    (table,) = answer_json(
        "check", "path", ZERO_BORDER.with_name("board.txt"), "--program", ZERO_BORDER
    )["tables"]
    assert (table["kind"], table["right"]) == ("min", False)
    assert table["first_wrong"] == {
        "cell": [1, 2],
        "found": 8,
        "expected": 9,
        "reason": "border",
        "line": 6,
    }


@pytest.mark.parametrize(("rows", "said"), [(3, ""), (4, "Too large to show: d.")])
def test_a_table_past_the_limit_is_named_not_passed_over(monkeypatch, capsys, tmp_path, rows, said):
    monkeypatch.setattr(assembly, "MAX_TABLE_CELLS", 9)
    (tmp_path / "p.py").write_text(f"d = [[0] * 3 for _ in range({rows})]\nd[1][1] = 1")
    assert main(["trace", str(tmp_path / "p.py")]) == 0
    assert capsys.readouterr().out.strip() == (said or "Tables: d   3 × 3")


def test_a_table_past_the_limit_is_named_beside_a_smaller_one(driver, monkeypatch):
    monkeypatch.setattr(assembly, "MAX_TABLE_CELLS", 9)
    run(driver, "d = [[0] * 4 for _ in range(4)]\nd[1][1] = 1\ne = [0, 0]\ne[1] = 2")
    assert driver.tab.problem.table.name == "e"
    assert driver.text("result_detail") == "Too large to show: d."
