"""Real processes, really killed."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from PySide6.QtWidgets import QApplication

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.widgets.remembering import home
from tests.support import ROOT

WINDOW = """
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.driver import Driver, shown
app = make_application()
driver = Driver(shown(MainWindow("{tab}")))
driver.window.session.resume()
{script}
"""
WAIT_TO_BE_KILLED = """
driver.wait(lambda: driver.window.session.autosave.idle)
print("saved", flush=True)
app.exec()
"""


@contextmanager
def killed_after(tab, script):
    """A window in a process of its own, which runs until the block ends."""
    command = [sys.executable, "-c", WINDOW.format(tab=tab, script=script)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def window_with_queens(size):
    with killed_after(
        "queens", f'driver.find("size").setValue({size})' + WAIT_TO_BE_KILLED
    ) as process:
        assert process.stdout.readline() == "saved\n"
        yield


def test_steady_typing_does_not_put_the_autosave_off(relaunch, reply):
    typing = """
for price in range(100, 10**6):
    driver.click((0, 1))
    driver.type(str(price))
    driver.keys("Return")
    driver.idle(5)
    print(price, flush=True)
"""
    with killed_after("path", typing) as process:
        for _ in process.stdout:
            if (home() / "session-1.json").exists():
                saved = json.loads((home() / "session-1.json").read_bytes())["tabs"]["path"]
                if saved["problem"]["prices"][0][1] > 120:
                    break
    reply("Yes")
    assert int(relaunch().cell((0, 1))) > 120


@pytest.mark.parametrize(
    "lock", [None, "", "4242\nchalkgrid\nanother-pc\nanother-machine\nanother-boot\n"]
)
def test_work_comes_back_whatever_lock_is_left(relaunch, reply, lock):
    with window_with_queens(11):
        pass
    if lock is not None:
        (home() / "session-1.lock").write_text(lock)
    reply("Yes")
    assert relaunch().tab.problem == QueensProblem(11)


def test_a_running_window_is_left_alone_and_a_crashed_second_one_is_offered(relaunch, reply):
    first = relaunch()
    with window_with_queens(11):
        assert relaunch().window.close()
        assert reply.asked == []
    assert first.window.close()
    reply("Yes")
    again = relaunch()
    assert reply.asked[0].startswith("Another window did not close properly")
    assert (again.tab.problem, again.tab.document.modified) == (QueensProblem(11), True)
    reply("Discard")
    assert again.window.close()
    assert (relaunch().tab.problem, len(reply.asked)) == (QueensProblem(8), 2)


def test_two_crashed_windows_do_not_overwrite_each_other(relaunch, reply):
    with window_with_queens(11), window_with_queens(12):
        pass
    reply("Yes", "Yes", "Cancel", "Discard")
    first = relaunch()
    assert first.tab.problem == QueensProblem(11)
    assert first.window.close()
    reply("Yes")
    assert relaunch().tab.problem == QueensProblem(12)


def test_a_large_board_and_an_edited_slide_survive_a_kill(relaunch, reply):
    script = """
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import Board
driver.lay(PathProblem(Board.of([[1] * 600] * 400)))
driver.click((0, 1))
driver.board.select((0, 1))
driver.type("777")
driver.keys("Return")
driver.begin_lesson()
driver.find("size").setValue(11)
driver.keys("PgDown")
"""
    with killed_after("path", script + WAIT_TO_BE_KILLED) as process:
        assert process.stdout.readline() == "saved\n"
    reply("Yes")
    driver = relaunch()
    assert (driver.window.lesson.index, driver.tab.problem) == (1, QueensProblem(4))
    driver.keys("PgUp")
    assert driver.tab.problem == QueensProblem(11)
    assert (driver.show("path").cell((0, 1)), driver.tab.problem.board.rows) == ("777", 400)


def test_the_desktop_shutting_down_takes_even_what_is_being_typed(launch):
    driver = launch("path")
    driver.click((0, 1))
    driver.type("44")
    QApplication.instance().commitDataRequest.emit(None)
    saved = json.loads((home() / "session-1.json").read_bytes())["tabs"]["path"]
    assert (saved["problem"]["prices"][0][1], saved["unsaved"]) == (44, True)


def test_a_test_that_copies_cells_ends_without_a_crash():
    script = """
from tests.driver import dispose
driver.click((0, 1))
driver.keys("Ctrl+A", "Ctrl+C")
driver.settle()
assert app.clipboard().text().split()[:3] == ["0", "5", "6"]
dispose(driver.window)
"""
    command = [sys.executable, "-c", WINDOW.format(tab="path", script=script)]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 0
