"""Giving a lesson with a remote's few keys, or with a finger."""

import json

import pytest
from PySide6.QtCore import QPoint

from chalkgrid.playback.moment import Status
from chalkgrid.playback.timeline import END
from chalkgrid.window.learn.chapters import CHAPTER_KEYS
from tests.stage import every_panel, painted_type, present
from tests.support import SAMPLES

LESSON = SAMPLES / "version-2" / "lesson.chalkgrid"
MAX_PRESSES = 20


def give(driver, press):
    """Press on through the open lesson, and check each slide once its run has got there."""
    lesson = driver.window.lesson
    slides = lesson.lesson.slides
    assert len(slides) >= 10
    driver.window.resize(1024, 768)
    for index, slide in enumerate(slides):
        for _ in range(MAX_PRESSES):
            lesson.glide.land()
            driver.settle()
            if driver.text("stage_note") == slide.note:
                break
            press()
        assert lesson.index == index
        assert driver.find("stage_note").fitted_font().pixelSize() >= (24 if slide.note else 0)
        if slide.position == END:
            assert driver.tab.moment.status == Status.FINISHED
        else:
            assert driver.tab.moment.position == slide.position
        if slide.stage == "beside":
            assert driver.find(f"panel_{slide.settings['panel']}").isChecked()
            assert driver.window.presenter.screen.stage.panel.isVisible()


@pytest.mark.parametrize("chapter", CHAPTER_KEYS)
def test_each_chapter_is_given_with_a_remotes_four_keys(launch, chapter):
    """In Russian, whose notes are the longer."""
    driver = launch(language="ru")
    driver.teach(chapter)
    driver.keys("F5", "F5")
    give(driver, lambda: driver.keys("Right" if driver.window.lesson.index % 2 else "PgDown"))
    last = driver.window.lesson.index
    driver.keys("PgUp")
    driver.settle()
    assert driver.window.lesson.index == last - 1
    driver.keys("Esc")
    assert not driver.window.isFullScreen()


def test_a_lesson_is_given_by_touch_alone(launch):
    driver = launch()
    driver.teach("queens")
    driver.tap(driver.find("present_button"))

    def tap(name):
        if not driver.find("stage_controls").isVisible():
            driver.tap(driver.find("stage_sentence"))
        driver.tap(driver.find(name))

    give(driver, lambda: tap("stage_step_forward"))
    tap("stage_leave_stage")
    assert not driver.window.isFullScreen()


def test_the_touch_that_calls_up_the_buttons_does_not_edit_the_board(launch):
    driver = launch("queens")
    driver.keys("F5")
    driver.find("stage_controls").hide()
    driver.tap(driver.find("stage_board").viewport())
    assert driver.find("stage_controls").isVisible()
    assert not driver.tab.problem.pins
    driver.tap(driver.find("stage_play"))
    assert driver.tab.player.playing


def test_ink_lasts_until_the_next_step(launch):
    driver = launch("queens")
    driver.keys("F5", "Ctrl+D")
    ink = driver.find("stage_ink")
    driver.touch(ink, [(100, 100), (150, 150), (200, 200)])
    assert ink.strokes.boundingRect().height() == 100
    assert not driver.tab.problem.pins
    driver.keys("Down")
    assert (driver.tab.moment.position, ink.strokes.isEmpty()) == (1, True)


def test_page_down_reveals_a_hidden_answer(launch):
    driver = launch("kings")
    driver.keys("F7", "F5")
    driver.finish()
    assert driver.text("stage_result") == "?"
    driver.keys("PgDown")
    assert "3432" in driver.text("stage_result")


def test_the_frozen_lesson_has_text_a_walk_and_a_panel_alone(launch):
    driver = launch()
    driver.open(LESSON)
    driver.keys("F5")
    assert driver.find("stage_text").isVisible()
    assert driver.window.lesson.text == "Backtracking <b>\nFour queens"
    for position in range(3):
        driver.keys("PgDown")
        assert (driver.tab.moment.position, driver.text("stage_note")) == (position, "")
    driver.keys("PgUp", "PgDown", "PgDown")
    assert (driver.tab.moment.position, driver.text("stage_note")) == (3, "b1 is attacked")
    driver.keys("PgDown")
    driver.window.lesson.glide.land()
    driver.settle()
    stage = driver.window.presenter.screen.stage
    assert (len(stage.panel.tree.nodes()), stage.board.isVisible()) == (17, False)


def test_a_note_waits_while_the_steps_before_it_play(launch):
    driver = launch()
    driver.begin_lesson()
    lesson = driver.window.lesson
    lesson.go_to(8)
    driver.wait(lambda: driver.tab.player.length_known)
    lesson.turn(1)
    assert lesson.note == ""
    lesson.turn(1)
    driver.settle()
    assert (lesson.index, lesson.note) == (9, lesson.lesson.slides[9].note)


def test_a_slide_added_while_presenting_leaves_the_remote_working(launch):
    driver = launch("queens")
    driver.keys("F5", "Ctrl+M", "B")
    assert driver.window.presenter.screen.veil.blank
    driver.keys("B", "Space")
    assert driver.tab.player.playing
    assert [slide.note for slide in driver.window.lesson.lesson.slides] == [""]


def test_nothing_in_the_editor_moves_under_the_pointer(launch):
    driver = launch()
    driver.begin_lesson()
    driver.act("edit_lesson")
    driver.idle(0)
    slides = driver.window.lesson.lesson.slides
    at = driver.find("remove_slide").mapTo(driver.window, QPoint(8, 8))
    for _ in range(2):
        driver.press(driver.window.childAt(at))
    assert driver.window.lesson.lesson.slides == slides[2:]


def test_a_teacher_saves_text_a_walk_and_a_panel(launch, save_to, tmp_path):
    driver = launch("queens")
    driver.panel("flags")
    driver.keys("PgDown", "Ctrl+M")
    driver.press(driver.find("slide_walk"), QPoint(8, 10))
    driver.press(driver.find("add_text"))
    driver.type("homework")
    path = save_to(tmp_path / "mine.chalkgrid")
    driver.keys("Ctrl+S")
    saved = json.loads(path.read_text())
    first, second = saved["slides"]
    assert (saved["version"], first["walk"], first["options"]["panel"]) == (3, True, "flags")
    assert (second["note"], second.get("tab", "")) == ("homework", "")


def test_the_frozen_lesson_whose_slides_share_a_board(launch):
    driver = launch()
    driver.open(SAMPLES / "version-2" / "shared-board.chalkgrid")
    assert driver.result == "Cheapest route: 14"
    driver.keys("PgDown")
    driver.settle()
    assert driver.result == "Dearest route: 18"


def test_the_language_changes_under_a_presented_panel(launch):
    driver = launch("queens")
    driver.keys("F5")
    driver.act("language_ru")
    stage = driver.window.presenter.screen.stage
    assert (stage.panel.isVisible(), stage.panel.tree.accessibleName()) == (True, "Дерево")


def test_the_language_changes_under_a_presented_panel_that_reads_the_board(launch):
    driver = launch("circuit")
    driver.tab.player.to_start()
    driver.panel("part")
    driver.keys("F5")
    driver.act("language_ru")
    assert driver.text("stage_result") == "Что нужно найти?"
    assert driver.find("stage_panel").isVisible()


def test_leaving_a_tab_may_open_another_that_it_consults(launch):
    tabs = launch("queens").window.tabs
    tabs.tab.player.play()
    tabs.tab.player.changed.connect(lambda: tabs.tab_of("kings"))
    tabs.show_tab("path")
    assert set(tabs.opened) == {"queens", "path", "kings"}


@pytest.mark.parametrize("tab", ["queens", "path", "kings", "circuit"])
def test_f5_shows_the_panel_that_was_open_and_f8_takes_it_away(launch, tab):
    driver = launch(tab)
    opened = driver.panel("code")
    driver.keys("F5")
    assert driver.find("stage_panel").findChild(type(opened)).isVisible()
    driver.keys("F8")
    assert not driver.find("stage_panel").isVisible()


def test_a_touch_takes_the_stage_back_to_the_start(launch):
    driver = launch("queens")
    driver.keys("F5", "PgDown", "PgDown")
    driver.tap(driver.find("stage_sentence"))
    driver.tap(driver.find("stage_to_start"))
    assert driver.tab.moment.position == 0


def test_a_slide_of_text_shows_while_it_is_written(launch):
    driver = launch("queens")
    driver.act("add_text_slide")
    driver.type("topic")
    assert driver.find("slide_text_heading").isVisible()
    assert driver.text("slide_text_heading") == "topic"
    driver.press(driver.find("slide_text_heading"))
    assert not driver.find("slide_text_heading").isVisible()


def test_the_editor_leaves_the_board_its_width(launch):
    driver = launch("circuit", "ru")
    width = driver.board.width()
    driver.keys("Ctrl+M")
    driver.idle(0)
    assert driver.board.width() == width
    assert driver.board.grid.size > 80


def test_home_goes_to_the_start_of_the_run_and_then_of_the_lesson(launch):
    driver = launch()
    driver.begin_lesson()
    driver.window.lesson.go_to(8)
    driver.keys("F5", "Home")
    assert (driver.window.lesson.index, driver.tab.moment.position) == (8, 0)
    driver.keys("Home")
    assert driver.window.lesson.index == 0


def test_predict_does_not_walk_to_a_slide_under_the_note_of_the_one_before(launch):
    driver = launch("queens")
    driver.keys("Ctrl+M")
    driver.type("first")
    driver.board.setFocus()
    driver.keys(*["PgDown"] * 6, "Ctrl+M")
    driver.type("second")
    driver.keys("Ctrl+F5", "F6", "F5")
    notes = {}
    while driver.tab.moment.position < 6:
        driver.keys("PgDown")
        notes[driver.tab.moment.position] = driver.text("stage_note")
    assert driver.tab.quiz.asked > 0
    assert (notes.pop(6), set(notes.values())) == ("second", {""})


@pytest.mark.parametrize("key", ["queens", "path", "kings", "circuit"])
def test_no_panel_on_a_small_stage_has_type_under_24_pixels(launch, key):
    driver = launch(key, "ru")
    present(driver, (1024, 768))
    sizes = {
        (name, words): pixels
        for name in every_panel(driver)
        for words, pixels in painted_type(driver.find("stage_panel"))
    }
    assert len(sizes) > 100
    assert {text: pixels for text, pixels in sizes.items() if pixels < 24} == {}
