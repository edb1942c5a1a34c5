"""No work is dropped without a question, and Cancel changes nothing."""

import json
import os
import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from chalkgrid.cli import main
from chalkgrid.files.lessons import MAX_NOTE_LETTERS
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.path.edits import filled
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.widgets.remembering import home
from tests.driver import RIGHT
from tests.support import SAMPLES, answer_json
from tests.window.learner import Learner

FROZEN = SAMPLES / "version-1"
MOMENTS = json.loads((FROZEN / "moments.json").read_text("utf-8"))
REDRAWN = {
    ";R₁ = 200 Ω;;R₂₄ = 1.2 kΩ;/;;R₃ = 400 Ω;;/;;;;": ";;;Ra 1.2 kΩ;/;;;;Ra 1.2 kΩ/;;;;",
    ";R₁ = 200 Ω;;R₂₃₄ = 300 Ω;/;;;;/;;;;": ";;;Rb 300 Ω;/;;Rb 300 Ω;;Rb 300 Ω/;;;;",
    ";18 mA;;;/;;;;/;;;;": ";Rc 500 Ω;;Rc 500 Ω;/;;Rc 500 Ω;;Rc 500 Ω/;;;;",
}
"""The equivalent circuit at a moment, and the same moment as version 1 tinted it."""


@pytest.mark.parametrize("name", MOMENTS)
def test_released_lessons_open_on_the_moments_that_their_release_showed(launch, name):
    driver, seen = launch(), []
    driver.open(FROZEN / name)
    for _ in MOMENTS[name]:
        driver.window.lesson.glide.land()
        driver.settle()
        model, step = driver.tab.model, driver.tab.moment.state.step
        rows, columns = range(model.rowCount())[-5:], range(model.columnCount())[:5]
        cells = "/".join(";".join(driver.cell((row, column)) for column in columns) for row in rows)
        cells = REDRAWN.get(cells, cells).replace("R = ", "")
        seen.append([driver.tab.topic.key, driver.tab.moment.position, step and step.line, cells])
        driver.window.lesson.turn(1)
    # Version 1 wrote Σ before each sum of the walk.
    assert seen == [[*moment, cells.replace("Σ ", "")] for *moment, cells in MOMENTS[name]]


def test_edits_on_a_slide_that_was_turned_are_asked_about(launch, reply, save_to, tmp_path):
    driver = launch()
    driver.begin_lesson()
    driver.find("size").setValue(11)
    driver.keys("PgDown")
    path = save_to(tmp_path / "mine.chalkgrid")
    reply("Save")
    assert driver.window.close()
    assert "these slides: 1." in reply.asked[0]
    assert [slide["problem"]["size"] for slide in json.loads(path.read_text())["slides"][:2]] == [
        11,
        4,
    ]


def test_an_edit_that_becomes_a_slide_leaves_the_old_slide_alone(launch):
    driver = launch()
    driver.begin_lesson()
    driver.find("size").setValue(11)
    driver.keys("Ctrl+M")
    lesson = driver.window.lesson
    assert ([slide.problem.size for slide in lesson.lesson.slides[:3]], lesson.edited) == (
        [4, 11, 4],
        {},
    )


@pytest.mark.parametrize(("text", "asked"), [("1 2 3\n4 5 6\n7 8 9", 1), ("7", 0)])
def test_one_paste_can_be_real_work(launch, reply, text, asked):
    driver = launch("path")
    QGuiApplication.clipboard().setText(text)
    driver.keys("Ctrl+V")
    reply("Discard")
    driver.find("examples").menu().actions()[2].trigger()
    assert len(reply.asked) == asked


def test_one_stroke_can_be_real_work(launch, reply):
    driver = launch("kings")
    driver.drag((2, 1), (2, 6), button=RIGHT)
    reply("Cancel")
    driver.find("examples").menu().actions()[2].trigger()
    assert len(driver.tab.problem.blocks) == 6


def lesson_on_one_board(driver):
    driver.lay(PathProblem(filled(Board.of([[0] * 200] * 200), 1, 100, 999), Method.WAVES))
    for position in range(26):
        driver.tab.edit(replace(driver.tab.problem, maximize=position >= 20), position)
        driver.tab.player.seek(position)
        driver.act("add_slide")


def test_a_board_is_stored_once(launch, save_to, tmp_path):
    driver, path = launch("path"), save_to(tmp_path / "big.chalkgrid")
    lesson_on_one_board(driver)
    driver.act("save_lesson")
    assert (json.loads(path.read_text())["version"], path.stat().st_size // 160_000) == (3, 1)
    other = launch()
    other.open(path)
    assert other.window.lesson.lesson == driver.window.lesson.lesson


def test_what_could_not_be_read_is_not_written(launch, save_to, tmp_path, monkeypatch):
    driver, path = launch("path"), save_to(tmp_path / "big.chalkgrid")
    lesson_on_one_board(driver)
    monkeypatch.setattr("chalkgrid.files.documents.MEGABYTE", 1000)
    driver.act("save_lesson")
    assert driver.text("notice").startswith("Nothing was saved")
    assert not path.exists() and driver.window.lesson.modified


def test_an_old_lesson_is_saved_whole_in_the_newest_format(launch, save_to, tmp_path):
    driver, path = launch(), save_to(tmp_path / "small.chalkgrid")
    driver.open(FROZEN / "released" / "circuit.chalkgrid")
    driver.act("save_lesson_as")
    assert json.loads(path.read_text())["version"] == 3
    other = launch()
    other.open(path)
    assert other.window.lesson.lesson == driver.window.lesson.lesson


@pytest.mark.parametrize("name", ["queens", "lesson"])
@pytest.mark.parametrize("answer", ["Yes", "No", "Cancel"])
def test_a_file_that_changed_on_disk_is_asked_about(launch, reply, save_to, tmp_path, name, answer):
    path, other = tmp_path / "a.chalkgrid", save_to(tmp_path / "b.chalkgrid")
    path.write_bytes(original := (FROZEN / f"{name}.chalkgrid").read_bytes())
    driver = launch()
    driver.open(path)
    path.write_bytes(theirs := original + b" ")
    reply(answer)
    driver.act("save" if name == "queens" else "save_lesson")
    assert "has changed on disk" in reply.asked[0]
    assert (path.read_bytes() == theirs, other.exists()) == (answer != "Yes", answer == "No")


def test_export_refuses_to_replace_its_input(qapp, capsys, tmp_path):
    (tmp_path / "in.csv").write_text("1,2\n3,4\n")
    os.link(tmp_path / "in.csv", tmp_path / "same.csv")
    for output in ("in.csv", "same.csv"):
        assert main(["export", str(tmp_path / "in.csv"), str(tmp_path / output)]) == 2
        assert "is the input" in capsys.readouterr().err
    assert (tmp_path / "in.csv").read_text() == "1,2\n3,4\n"


def test_a_full_note_keeps_its_end_and_its_undo(launch):
    driver = launch("queens")
    driver.keys("Ctrl+M")
    QGuiApplication.clipboard().setText(full := "x" * (MAX_NOTE_LETTERS - 3) + "end")
    driver.keys("Ctrl+V", "Ctrl+Home", "Ctrl+V")
    driver.type("a")
    assert driver.window.lesson.lesson.slides[0].note == full
    assert "600" in driver.text("lesson_limit")
    driver.keys("Ctrl+Z")
    assert driver.window.lesson.lesson.slides[0].note == ""


def test_quit_then_cancel_changes_nothing(launch, reply):
    driver = launch("kings")
    driver.click((3, 3), RIGHT)
    driver.begin_lesson()
    driver.keys("PgDown", "F5")
    reply("Cancel")
    assert not driver.window.close()
    assert (driver.window.lesson.index, driver.window.tabs.key) == (1, "queens")
    assert driver.find("stage_board").isVisible()


def test_a_finished_run_comes_back_finished_after_two_lessons(launch):
    driver = launch("queens")
    driver.finish()
    driver.waits = False
    driver.teach("queens")
    driver.teach("queens")
    driver.act("leave_lesson")
    driver.settle()
    assert driver.result == "Finished: 92 solutions"


def test_a_change_of_language_cancels_no_job(launch, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(
        "chalkgrid.solvers.queens.counting.count_solutions", lambda *_: release.wait() and 92
    )
    driver = launch("queens")
    driver.act("count_all")
    driver.act("language_ru")
    release.set()
    driver.settle()
    assert "92" in driver.result


def test_a_change_of_language_drops_no_half_read_problem(launch):
    driver = launch("path")
    driver.waits = False
    QGuiApplication.clipboard().setText(("1 " * 300 + "\n") * 300)
    driver.act("paste_board")
    driver.act("language_ru")
    driver.settle()
    assert driver.tab.problem.board.size == 90_000


def test_cut_of_a_large_block_reaches_the_clipboard(launch):
    driver = launch("path")
    driver.lay(PathProblem(Board.of([[7] * 200] * 200), Method.WAVES))
    driver.keys("Ctrl+A", "Ctrl+X")
    driver.settle()
    assert QGuiApplication.clipboard().text().split() == ["7"] * 40_000


def test_of_several_files_none_is_ignored(launch, tmp_path):
    driver = launch("queens")
    names = "lecture-matrix.txt", "bridge.chalkgrid", "version-1/path.chalkgrid", "nothing.txt"
    driver.window.opener.open(*(SAMPLES / name for name in names))
    driver.settle()
    opened = [driver.window.tabs.tab_of(key).own.source.path.name for key in ("path", "circuit")]
    assert opened == ["lecture-matrix.txt", "bridge.chalkgrid"]
    assert "nothing.txt: There is no such file." in driver.text("notice")
    assert "one file at a time: path.chalkgrid" in driver.text("notice")


def test_a_lesson_that_opens_while_another_is_saved_stays(launch, monkeypatch, tmp_path):
    def choose_slowly(*_):
        driver.open(FROZEN / "released" / "kings.chalkgrid")
        return str(tmp_path / "queens.chalkgrid"), ""

    driver = launch()
    driver.begin_lesson()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose_slowly)
    driver.window.lesson.save(elsewhere=True)
    saved = json.loads((tmp_path / "queens.chalkgrid").read_bytes())
    assert (saved["slides"][-2]["tab"], driver.window.lesson.slide.tab) == ("queens", "kings")


def test_the_frozen_questions_of_version_3_open_on_their_moments(launch):
    driver, seen = launch(), []
    driver.open(SAMPLES / "version-3" / "questions.chalkgrid")
    for _ in range(4):
        driver.window.lesson.glide.land()
        driver.settle()
        seen.append(breakable(driver.text("sentence")))
        driver.window.lesson.turn(1)
    assert "gives 37" in seen[0] and seen[1].startswith("B7 adds up the paths to")
    assert "are in parallel" in seen[2] and seen[2].endswith("= 300 Ω")
    readings = driver.window.lesson.lesson.slides[3].problem.readings
    assert (readings.rows, readings.errors) == (((5, 0.6, 4),), ((0, 0.05, 0.1),))


def test_the_frozen_homework_and_progress_of_version_3(launch):
    """A trend, a power of 4.05 mW, a skipped task, and a table of formulas."""
    (pupil,) = answer_json("mark", SAMPLES / "version-3" / "homework")["pupils"]
    assert [task["score"] for task in pupil["tasks"]] == [1, 1, 0, 1]
    shutil.copy(SAMPLES / "version-3" / "course.json", home())
    learner = Learner(launch())
    assert learner.row_of("kings-hand").text(1) == "done"
    assert learner.choose("queens-four").cell((2, 0))
