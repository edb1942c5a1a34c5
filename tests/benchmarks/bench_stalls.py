"""The longest that the window is held up by the things that could hold it up."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace

import msgspec

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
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
    """The medians of three launches: the longest stall, and the longest wait for a page."""

    def launch():
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "tests.benchmarks.first_visit", str(first_click_ms)]
            done = subprocess.run(
                command, env=os.environ | {"CHALKGRID_HOME": home}, capture_output=True, check=True
            )
        return json.loads(done.stdout)

    return [statistics.median(each) for each in zip(*(launch() for _ in range(3)), strict=True)]


def stall(driver, what, *actions):
    driver.settle()
    driver.wait(lambda: driver.window.session.autosave.idle)
    with Stalls() as stalls:
        for action in actions:
            action()
            driver.settle()
            driver.idle(20)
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


def circuits(driver):
    tab = driver.show("circuit").tab
    driver.lay(LADDER)
    rows = [stall(driver, "any step of a circuit", lambda: driver.panel("response"))]
    boards = [example.make() for example in tab.topic.examples()]
    boards += [mesh(64), msgspec.structs.replace(LADDER, regime="switch-on")]
    for board in boards:
        driver.lay(board, 0)
        steps = [tab.player.step_forward] * 6 + [tab.player.to_end, tab.player.step_back]
        rows.append(stall(driver, "any step of a circuit", *steps))
    yield max(rows)


def run():
    at_once, (later, wait) = first_visits(50), first_visits(2000)
    what = "Longest stall: from the first picture through a visit to every tab"
    yield Row(what, max(at_once[0], later), "ms", "budget", 50)
    yield Row("Longest wait for a tab's page at its first visit", wait, "ms", "budget", 150)
    make_application()
    driver = Driver(shown(MainWindow("queens", "en"), (1920, 1080)))
    driver.preload()
    driver.waits = False
    for rows in (slides, circuits):
        yield from rows(driver)
    dispose(driver.window)
