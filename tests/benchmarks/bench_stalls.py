"""The longest that the window is held up by the things that could hold it up."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace

import msgspec
from PySide6.QtGui import QGuiApplication

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, Stalls
from tests.driver import Driver, dispose, shown
from tests.solvers.circuit.boards import mesh

RUNGS = 31
LADDER = sketch(
    f"┌{'L┬' * RUNGS}┐ G{'.C' * RUNGS}R └{'─┴' * RUNGS}┘",
    G=part("sine", volts=10, hertz=50),
    R=part("resistor", ohms=100),
    L=part("inductor", henries=1),
    C=part("capacitor", farads=1e-5),
)


def first_visits(first_click_ms):
    """The medians of five launches: the longest stall, and the longest wait for a page."""

    def launch():
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "tests.benchmarks.first_visit", str(first_click_ms)]
            done = subprocess.run(
                command, env=os.environ | {"CHALKGRID_HOME": home}, capture_output=True, check=True
            )
        return json.loads(done.stdout)

    return map(statistics.median, zip(*(launch() for _ in range(5)), strict=True))


def stall(driver, what, *actions):
    driver.settle()
    driver.wait(lambda: driver.window.session.autosave.idle)
    with Stalls() as stalls:
        for action in actions:
            action()
            driver.settle()
            driver.idle(50)
    return Row(f"Longest stall: {what}", stalls.longest, "ms", "budget", 50)


def slides(driver):
    tab = driver.show("path").tab
    tab.open_example(tab.topic.examples()[-1])
    for position, maximize in ((0, False), (2000, False), (4000, False), (3000, True)):
        tab.edit(replace(tab.problem, maximize=maximize))
        tab.player.seek(position)
        driver.settle()
        driver.act("add_slide")
    driver.act("play_lesson")
    driver.board.setFocus()
    turns = [lambda key=key: driver.keys(key) for key in ["PgDown"] * 3 + ["PgUp"] * 3]
    yield stall(driver, "turning slides on 2000 × 2000", *turns)
    driver.act("leave_lesson")


def copying(driver):
    driver.show("kings").lay(replace(corner_to_corner(500, 500, "queen"), fill="waves"))
    driver.finish()
    driver.keys("Ctrl+A")
    yield stall(driver, "copying all of the 500 × 500 queen", lambda: driver.keys("Ctrl+C"))
    assert QGuiApplication.clipboard().text().count("\n") == 499
    QGuiApplication.clipboard().clear()


def circuits(driver):
    tab = driver.show("circuit").tab
    driver.lay(LADDER)
    yield stall(
        driver, "the frequency sweep of 62 coils and capacitors", lambda: driver.panel("response")
    )
    boards = [example.make() for example in tab.topic.examples()]
    boards += [mesh(64), msgspec.structs.replace(LADDER, regime="switch-on")]
    rows = []
    for board in boards:
        driver.lay(board, 0)
        steps = [tab.player.step_forward] * 12 + [tab.player.to_end, tab.player.step_back]
        rows.append(
            stall(driver, "any step of the circuit examples, the mesh and that ladder", *steps)
        )

    yield max(rows)


def run():
    for when, first_click_ms in (("at once", 50), ("after three seconds", 3000)):
        longest, wait = first_visits(first_click_ms)
        yield Row(
            f"Longest stall: from the first picture, visiting every tab {when}",
            longest,
            "ms",
            "budget",
            50,
        )
        yield Row(f"Longest wait for a tab's page, visiting {when}", wait, "ms", "budget", 50, None)
    make_application()
    driver = Driver(shown(MainWindow("queens", "en"), (1920, 1080)))
    driver.preload()
    driver.waits = False
    for rows in (slides, copying, circuits):
        yield from rows(driver)
    dispose(driver.window)
