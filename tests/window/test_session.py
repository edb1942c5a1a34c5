import json
import logging
import os
import shutil

import pytest
from PySide6.QtCore import QObject

from chalkgrid.playback.modes import Breakpoint
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.program.problem import Program
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.widgets.remembering import home
from chalkgrid.widgets.theme import THEMES, theme
from chalkgrid.window.faults import FaultReporter
from tests.support import SAMPLES


def test_it_reopens_as_it_was_left(launch, relaunch):
    first = launch("queens")
    first.find("examples").menu().actions()[1].trigger()
    first.panel("tree")
    first.keys("PgDown", "PgDown", "Ctrl+3", "Ctrl+=")
    first.act("theme_dark")
    first.act("language_ru")
    assert first.window.close()
    second = relaunch()
    assert (second.window.tabs.key, theme()) == ("kings", THEMES["dark"])
    assert second.window.preferences.text_scale > 1
    second.show("queens")
    assert (second.tab.problem, second.tab.moment.position) == (QueensProblem(4), 2)
    assert second.find("panel_tree").isChecked()
    assert second.find("panel_tree").text() == "Дерево"


@pytest.mark.parametrize(("answer", "size"), [("Yes", 11), ("Discard", 8)])
def test_after_a_crash_unsaved_work_is_offered_back(relaunch, reply, answer, size):
    first = relaunch()
    first.find("size").setValue(11)
    first.keys("Ctrl+M")
    first.wait((home() / "session-1.json").exists)
    first.window.shut_down()
    reply(answer)
    second = relaunch()
    assert "(Queens, Lesson)" in reply.asked[0]
    assert second.tab.problem == QueensProblem(size)
    assert second.tab.document.modified == second.window.lesson.modified == (answer == "Yes")


@pytest.mark.parametrize(("answer", "kept"), [("Yes", True), ("Discard", False)])
def test_after_a_crash_an_edited_slide_comes_back_over_the_own_work(relaunch, reply, answer, kept):
    first = relaunch()
    first.begin_lesson()
    first.settle()
    on_slide = first.tab.problem
    first.find("size").setValue(11)
    first.wait((home() / "session-1.json").exists)
    first.window.shut_down()
    reply(answer)
    second = relaunch()
    assert "(Queens)" in reply.asked[0]
    assert (second.tab.problem, second.tab.document.modified) == (
        QueensProblem(11) if kept else on_slide,
        kept,
    )
    reply("Discard")
    second.act("leave_lesson")
    assert second.tab.problem == QueensProblem(8)


def test_the_work_on_offer_stays_on_disk_while_the_question_waits(launch):
    frozen = (SAMPLES / "version-1" / "session-1.json").read_bytes()
    (home() / "session-1.json").write_bytes(frozen)
    driver = launch()
    driver.find("size").setValue(5)
    driver.window.keep_work()
    assert driver.window.session.autosave.idle
    assert (home() / "session-1.json").read_bytes() == frozen


def test_a_large_problem_is_read_back_in_the_background_and_survives_a_hasty_quit(launch, relaunch):
    first = launch("path")
    first.lay(PathProblem(Board.of([[1, 2, 3] * 200] * 400)))
    hills = first.tab.problem
    assert first.window.close()
    hasty = launch("queens")
    assert hasty.window.tabs.tab_of("path").problem != hills
    assert hasty.window.close()
    assert relaunch().show("path").tab.problem == hills


def test_work_that_the_user_discarded_stays_discarded(launch, relaunch, reply):
    first = launch("queens")
    first.find("size").setValue(11)
    reply("Discard")
    assert first.window.close()
    assert relaunch().tab.problem == QueensProblem(8)


def test_a_second_window_does_not_take_the_first_for_a_crash(launch, relaunch):
    first = launch("queens")
    first.find("size").setValue(11)
    first.wait((home() / "session-1.json").exists)
    assert relaunch().tab.problem == QueensProblem(8)


@pytest.mark.parametrize(
    "junk",
    [
        "",
        "\0\0",
        "[]",
        '{"theme": "neon", "text_scale": 99, "tabs": 1}',
        '{"tabs": {"queens": {"problem": {"size": 0}}}}',
    ],
)
def test_damaged_settings_fall_back_to_the_defaults(relaunch, junk):
    for name in ("settings.json", "session-1.json"):
        (home() / name).write_text(junk)
    driver = relaunch()
    assert (theme(), driver.tab.problem) == (THEMES["light"], QueensProblem(8))


def test_the_frozen_settings_and_session(relaunch, reply):
    for name in ("settings.json", "session-1.json"):
        (home() / name).write_bytes((SAMPLES / "version-1" / name).read_bytes())
    reply("Yes")
    driver = relaunch()
    assert (theme(), driver.tab.switches.code_language) == (THEMES["contrast"], "pas")
    assert (driver.tab.problem, driver.tab.moment.position) == (QueensProblem(6), 9)
    assert driver.window.lesson.lesson.title == "Draft"


def test_an_unexpected_error_is_logged_and_shown_once(qtbot, reply, caplog):
    owner = QObject()
    reporter = FaultReporter(owner)
    reply("Ok", "Ok")
    for _ in range(2):
        try:
            json.loads("<b>")
        except ValueError as error:
            reporter.report(type(error), error, error.__traceback__)
    qtbot.waitUntil(lambda: bool(reply.asked), timeout=120_000)
    qtbot.wait(50)
    assert len(reply.asked) == 1
    assert str(reporter.log) in reply.asked[0]
    assert [record.levelno for record in caplog.records] == [logging.ERROR]


def test_speed_and_breakpoints_come_back(launch, relaunch):
    first = launch("queens")
    first.keys("Ctrl+Up", "Ctrl+Up")
    first.tab.player.set_breakpoints([Breakpoint(("place",), 3)])
    speed = first.tab.player.pace.speed
    assert first.window.close()
    player = relaunch().tab.player
    assert (player.pace.speed, list(player.breakpoints)) == (speed, [Breakpoint(("place",), 3)])


@pytest.mark.parametrize("name", ["lesson", "queens"])
def test_a_file_that_has_moved_comes_back_from_the_copy(launch, relaunch, reply, tmp_path, name):
    path = tmp_path / "mine.chalkgrid"
    path.write_bytes((SAMPLES / "version-1" / f"{name}.chalkgrid").read_bytes())
    first = launch()
    first.open(path)
    before = first.tab.problem, first.window.lesson.lesson.title
    assert first.window.close()
    path.unlink()
    second = relaunch()
    assert (second.tab.problem, second.window.lesson.lesson.title) == before
    assert "mine.chalkgrid is no longer where it was" in second.text("notice")
    reply("Cancel")
    assert not second.window.close()


def test_a_failed_autosave_says_so_once(launch):
    (home() / "session-1.json").mkdir()
    driver = launch("queens")

    def edit(size):
        driver.find("size").setValue(size)
        driver.wait(lambda: driver.window.session.autosave.idle)
        return driver.tab.notices.current

    assert edit(5).text.startswith("Autosave does not work")
    assert edit(6) is not None
    driver.tab.notices.clear()
    assert edit(7) is None


def test_a_slide_that_version_1_kept_as_edited_comes_back(relaunch, reply):
    saved = json.loads((SAMPLES / "version-1" / "session-1.json").read_bytes())
    saved |= {"slide": 0, "on_slides": {"queens": {"problem": {"size": 11}, "unsaved": True}}}
    (home() / "session-1.json").write_text(json.dumps(saved))
    reply("Yes")
    tab = relaunch().tab
    assert (tab.problem, tab.own.problem) == (QueensProblem(11), QueensProblem(6))


def test_the_frozen_session_of_version_2(relaunch, reply):
    shutil.copytree(
        SAMPLES / "version-2" / "home", os.environ["CHALKGRID_HOME"], dirs_exist_ok=True
    )
    reply("Yes")
    driver = relaunch()
    player = driver.tab.player
    assert (player.moment.position, player.pace.level) == (2, 4)
    assert list(player.breakpoints) == [Breakpoint(("go_down",), 2)]
    assert driver.finish() == "Cheapest route: 14"


def test_after_a_crash_a_programs_text_comes_back_and_nothing_runs(relaunch, reply, tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\n# привет"
    first = relaunch().show("program")
    first.tab.edit(Program(text, "5"))
    first.wait((home() / "session-1.json").exists)
    first.window.shut_down()
    reply("Yes")
    second = relaunch()
    second.settle()
    assert (second.tab.problem, second.result) == (Program(text, "5"), "No steps yet")
    assert second.tab.document.modified and not (tmp_path / "ran").exists()
