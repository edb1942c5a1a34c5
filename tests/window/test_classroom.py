import gc
import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QPushButton,
    QTextBrowser,
)

from chalkgrid.language.titles import TITLES
from chalkgrid.playback.moment import Status
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.widgets.style import em
from tests.support import ROOT, SAMPLES


def test_leaving_a_tab_pauses_it(launch):
    driver = launch("queens")
    queens = driver.tab
    driver.keys("Space")
    assert queens.player.playing
    driver.keys("Ctrl+2")
    assert not queens.player.running


def test_closing_in_the_middle_of_a_run_leaves_nothing_running(launch, reply):
    driver = launch("queens")
    driver.find("size").setValue(18)
    driver.act("count_all")
    driver.keys("Ctrl+End")
    reply("Discard")
    assert driver.window.close()
    assert driver.tab.jobs.idle


def test_presenting_with_a_remote(launch):
    driver = launch("queens")
    window = driver.window
    driver.keys("F5", "PgDown", "PgDown")
    assert window.isFullScreen()
    assert not window.menuBar().isVisible()
    assert not driver.board.isVisible()
    assert "a1" in driver.text("stage_sentence")
    driver.keys(".")
    assert window.grab().toImage().pixelColor(200, 200) == QColor("black")
    driver.keys("PgDown")
    assert window.grab().toImage().pixelColor(200, 200) != QColor("black")
    assert driver.tab.moment.position == 2
    driver.keys("Space", "Esc")
    assert window.isFullScreen()
    assert driver.tab.moment.status == Status.INTERRUPTED
    driver.keys("Esc")
    assert not window.isFullScreen()
    assert driver.board.isVisible()


def test_the_stage_leaves_nothing_behind(launch):
    driver = launch("queens")
    before = len(QApplication.allWidgets())
    driver.keys("F5", "Esc")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert len(QApplication.allWidgets()) <= before


TWO_SCREENS = """
from PySide6.QtWidgets import QApplication
from chalkgrid.window.main_window import MainWindow
from tests.driver import Driver, dispose, shown

app = QApplication([])
driver = Driver(shown(MainWindow("queens")))
driver.keys("F5")
driver.idle(50)
screen = driver.window.presenter.screen
assert screen.isFullScreen() and screen.screen().name() == "projector"
assert driver.board.isVisible()
driver.keys("PgDown", "PgDown")
assert screen.stage.board.model().index(7, 0).data() == "♛"
app.screenRemoved.emit(screen.screen())
driver.window.activateWindow()
driver.idle(50)
assert driver.window.presenter.screen is None
driver.keys("PgDown")
assert driver.tab.moment.position == 3
dispose(driver.window)
"""


def test_a_second_screen_and_its_unplugging(tmp_path):
    size = {"y": 0, "width": 1280, "height": 800}
    screens = [{"name": "desk", "x": 0, **size}, {"name": "projector", "x": 1280, **size}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    platform = {"QT_QPA_PLATFORM": f"offscreen:configfile={tmp_path / 'screens.json'}"}
    command = [sys.executable, "-c", TWO_SCREENS]
    done = subprocess.run(
        command, env=os.environ | platform, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr


def test_text_scales_everywhere(launch):
    driver = launch("queens")
    before = em(), driver.find("sentence").height(), driver.find("size").font().pixelSize()
    driver.keys("Ctrl+=", "Ctrl+=")
    driver.idle(20)
    after = em(), driver.find("sentence").height(), driver.find("size").font().pixelSize()
    assert all(new > 1.2 * old for old, new in zip(before, after, strict=True))
    driver.keys("Ctrl+0")
    assert em() == before[0]


def test_shortcuts_under_a_russian_layout(launch):
    driver = launch("queens")
    driver.click((7, 0))
    control = Qt.KeyboardModifier.ControlModifier
    QTest.sendKeyEvent(QTest.KeyAction.Click, driver.board, Qt.Key(ord("Я")), "", control)
    assert driver.tab.problem == QueensProblem(8)
    driver.keys("F5")
    driver.type("и")
    assert driver.window.presenter.screen.veil.blank


def test_a_lesson_plays_the_steps_between_slides_and_gives_the_users_work_back(launch):
    driver = launch("queens")
    driver.find("size").setValue(11)
    driver.open(SAMPLES / "version-1" / "lesson.chalkgrid")
    assert driver.text("note") == "=1+1 <b>x</b>"
    assert driver.find("note").textFormat() == Qt.TextFormat.PlainText
    driver.wait(lambda: driver.tab.player.length_known)
    driver.window.lesson.turn(1)
    assert 2 < driver.tab.moment.position < 95
    driver.window.lesson.glide.land()
    driver.keys("PgDown")
    driver.settle()
    assert (driver.window.tabs.key, "6" in driver.result) == ("kings", True)
    driver.keys("PgUp")
    driver.settle()
    assert driver.result == "Finished: 2 solutions"
    driver.act("leave_lesson")
    assert (driver.tab.problem, driver.tab.document.modified) == (QueensProblem(11), True)
    driver.keys("Ctrl+Z")
    assert driver.tab.problem == QueensProblem(8)


def test_edits_on_a_slide_are_asked_about_and_undo_stays_on_the_slide(launch, reply):
    driver = launch()
    driver.begin_lesson()
    driver.window.lesson.go_to(10)
    driver.keys("Ctrl+Z")
    assert driver.tab.problem == QueensProblem(3)
    driver.click((0, 0))
    reply("Cancel")
    assert not driver.window.close()
    assert (len(driver.tab.problem.pins), driver.window.lesson.index) == (1, 10)


def test_under_predict_the_remote_walks_a_lesson_through_its_questions(launch):
    driver = launch()
    driver.begin_lesson()
    driver.keys("F6", "PgDown")
    assert "column a" in driver.tab.quiz.question.statement
    lesson = driver.window.lesson
    second = lesson.lesson.slides[1]
    driver.keys(*["PgDown"] * second.position)
    assert (lesson.note, driver.tab.moment.position) == (second.note, second.position)


def test_hidden_answers_stay_hidden_while_the_route_is_traced(launch):
    driver = launch("path")
    driver.keys("F7", *["PgDown"] * 19)
    while not driver.tab.player.at_end:
        driver.keys("PgDown")
        assert "20" not in driver.text("sentence") + driver.text("variables")


def test_a_teacher_makes_reorders_and_saves_a_lesson(launch, save_to, tmp_path):
    driver = launch("queens")
    driver.keys("PgDown", "Ctrl+M")
    driver.type("first one")
    driver.show("kings").finish()
    driver.keys("Ctrl+M")
    driver.type("second")
    for name in ("move_up", "remove_slide", "restore_slide"):
        driver.press(driver.find(name))
    path = save_to(tmp_path / "mine.chalkgrid")
    driver.find("slide_note").setFocus()
    driver.keys("Ctrl+S")
    slides = json.loads(path.read_text())["slides"]
    assert [(slide["tab"], slide["position"], slide["note"]) for slide in slides] == [
        ("kings", "end", "second"),
        ("queens", 1, "first one"),
    ]


@pytest.mark.parametrize("tab", TITLES)
def test_f1_shows_the_tabs_page_and_the_common_keys(launch, tab):
    driver = launch(tab, "ru")
    driver.keys("F1")
    text = driver.find("help_page", QDialog).findChild(QTextBrowser).toPlainText()
    assert text.index("На всех вкладках") > 200
    assert "PageDown" in text


def test_qts_own_file_dialog_is_russian_too(launch):
    dialog = QFileDialog(
        launch(language="ru").window, options=QFileDialog.Option.DontUseNativeDialog
    )
    texts = [each.text() for kind in (QLabel, QPushButton) for each in dialog.findChildren(kind)]
    assert len(texts) >= 5
    assert [text for text in texts if text.isascii()] == []


def test_about_shows_the_licences(launch):
    driver = launch()
    driver.act("about")
    licences = driver.find("about_box", QDialog).findChild(QComboBox)
    assert any("GPL" in licences.itemText(index) for index in range(licences.count()))


@pytest.mark.parametrize(("language", "marking"), [("en", "Mark it"), ("ru", "Как проверить")])
def test_f1_holds_the_guide_with_its_pictures(launch, language, marking):
    driver = launch(language=language)
    driver.keys("F1")
    contents, page = driver.find("help_contents"), driver.find("help_text")
    driver.press(contents.viewport(), contents.visualItemRect(contents.item(7)).center())
    assert marking in page.toPlainText()
    kind = QTextDocument.ResourceType.ImageResource
    assert page.document().resource(kind, QUrl(f"homework.{language}.png")).width() > 400
