"""Cheapest Path in the real window, on the largest board."""

import tempfile
import time
from pathlib import Path

import numpy as np

from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.bench_path import SIDE
from tests.benchmarks.measure import Row, Stalls, milliseconds, peak_megabytes
from tests.driver import Driver, dispose, shown


def longest_stall(driver, done):
    with Stalls() as stalls:
        driver.wait(done)
    return stalls.longest


def longest_stall_for(driver, seconds):
    end = time.perf_counter() + seconds
    return longest_stall(driver, lambda: time.perf_counter() > end)


def run():
    application = make_application()
    driver = Driver(shown(MainWindow("path", "en"), (1920, 1080)))
    tab, viewport = driver.tab, driver.board.viewport()

    def repaint():
        driver.settle()
        return milliseconds(viewport.repaint)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "prices.txt"
        random = np.random.RandomState(1)
        with path.open("w") as file:  # row by row, so that the memory measured is the window's
            for _ in range(SIDE):
                print(*random.randint(1, 101, SIDE).tolist(), file=file)
        driver.preload()
        driver.idle(500)
        driver.window.opener.open(path)
        stall = longest_stall(driver, lambda: tab.problem.board.rows == SIDE)
    stall = max(stall, longest_stall_for(driver, 2))
    yield Row("Longest stall: 2000 × 2000 loads and is autosaved", stall, "ms", "budget", 50)
    tab.player.seek(SIDE)
    times = [repaint()]
    driver.finish()
    times.append(repaint())
    driver.board.zoom_by(100)
    what = "Cheapest Path: repaint 2000 × 2000 in the slowest view"
    yield Row(what, max(*times, repaint()), "ms", "budget", 16)
    for price in "12345678":
        driver.board.select((0, 1))
        driver.board.setFocus()
        driver.type(price)
        driver.keys("Return")
        driver.settle()
    yield Row(
        "Cheapest Path: memory at 2000 × 2000, after 8 edits", peak_megabytes(), "MB", "budget", 500
    )
    dispose(driver.window)
    application.shutdown()
