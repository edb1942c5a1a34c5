"""Sixteen queens flat out for half a minute, in the real window."""

import random
import time

from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, Stalls, milliseconds, peak_megabytes
from tests.driver import Driver, dispose, shown


def longest_stall(driver, seconds):
    with Stalls() as stalls:
        driver.idle(1000 * seconds)
    return stalls.longest


def escape(driver):
    """From the key to the last step that the solver makes."""
    player, began = driver.tab.player, time.perf_counter()
    driver.keys("Esc")
    length, stopped = player.length, time.perf_counter()
    while time.perf_counter() - stopped < 0.3:
        driver.idle(1)
        if player.length != length:
            length, stopped = player.length, time.perf_counter()
    return 1000 * (stopped - began)


def run():
    make_application()
    driver = Driver(shown(MainWindow("queens"), (1920, 1080)))
    driver.preload()
    driver.waits = False
    driver.find("size").setValue(16)
    driver.idle(500)
    driver.keys("Ctrl+End")
    stall = longest_stall(driver, 3)
    early = peak_megabytes()
    stall = max(stall, longest_stall(driver, 27))
    yield Row("Longest stall: 16 queens flat out", stall, "ms", "budget", 50)
    yield Row("16 queens flat out: Escape stops the work", escape(driver), "ms", "budget", 100)
    what = "Growth: memory of 16 queens after ten times the steps"
    yield Row(what, peak_megabytes(), "MB", "after 3 s", early, 1.25)
    player, chance = driver.tab.player, random.Random(1)
    end = player.moment.position

    def jump():
        player.seek(end - chance.randrange(200_000))
        driver.idle(0)
        assert not player.running

    back = max(milliseconds(lambda: driver.keys("PgUp"), 1) for _ in range(50))
    slowest = max(back, *(milliseconds(jump, 1) for _ in range(50)))
    yield Row("Slowest of 100 steps back and jumps, with repaint", slowest, "ms", "budget", 50)
    dispose(driver.window)
