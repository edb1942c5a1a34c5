"""A first visit to a tab leaves the window alive, and a school circuit needs no SciPy."""

import subprocess
import sys
import threading

from PySide6.QtCore import QTimer

from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.widgets.tool_rail import ToolRail

SOLVE_EXAMPLES = """
import sys
from itertools import islice
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.tabs.circuit.topic import TOPIC
for example in TOPIC.examples():
    assert list(islice(start(example.make()).work, 20))
print("scipy" in sys.modules)
"""


def test_a_page_is_built_over_several_turns_of_the_event_loop(launch):
    tabs, built = launch("queens").window.tabs, []
    ticking = QTimer(interval=0)
    ticking.timeout.connect(lambda: built.append(len(tabs.pages)))
    ticking.start()
    tabs.visit("kings")
    ticking.stop()
    assert built.count(1) >= 4
    assert [page.tab.topic.key for page in tabs.pages] == ["queens", "kings"]


def test_a_page_that_is_left_half_built_is_whole_at_the_next_visit(launch):
    driver = launch("queens")
    tabs = driver.window.tabs
    QTimer.singleShot(0, lambda: QTimer.singleShot(0, lambda: tabs.visit("queens")))
    tabs.visit("circuit")
    assert tabs.key == "queens"
    tabs.rebuild()
    tabs.visit("circuit")
    assert "18" in driver.result
    assert len(driver.page.findChildren(ToolRail)) == 1


def test_the_examples_are_solved_without_scipy():
    printed = subprocess.check_output([sys.executable, "-c", SOLVE_EXAMPLES], text=True)
    assert printed.strip() == "False"


def test_a_quick_circuit_follows_a_slider_without_a_thread(launch, monkeypatch):
    monkeypatch.setattr("chalkgrid.playback.solver_thread._QUICK_SECONDS", 60)
    driver = launch("circuit")
    tab = driver.tab
    driver.lay(next(c for each in tab.topic.examples() if sliders_of(c := each.make())))
    slider, drag, started = sliders_of(tab.problem)[0], object(), []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread.name))
    for share in (0.2, 0.3):
        tab.edit(slider.moved(tab.problem, share), gesture=drag)
        assert tab.player.at_end
        assert tab.moment.state.solution.circuit is tab.problem
    monkeypatch.undo()
    assert "solver" not in started


def test_the_tools_lie_above_the_board_only_in_a_squarish_window(launch):
    driver = launch("circuit")
    rail, board = driver.page.findChild(ToolRail), driver.board
    assert rail.geometry().bottom() < board.y()
    assert board.grid.bounds.width() > 0.9 * driver.page.board_card.width()
    driver.window.resize(1366, 768)
    driver.wait(lambda: rail.geometry().right() < board.x())
