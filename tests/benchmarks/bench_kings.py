"""King Paths: the cost of counting, and the largest board in the live window."""

import time
from dataclasses import replace
from functools import partial

from chalkgrid.solvers.kings.counting import count_paths
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, held_megabytes, milliseconds
from tests.driver import Driver, dispose, shown

LARGEST = corner_to_corner(500, 500, "queen")
VIEWS = (
    {},
    {"colouring": "through"},
    {"colouring": "remainder", "triangle": True},
    {"square": [480, 470]},
    {"path": 10**400},
)


def in_the_window():
    make_application()
    driver = Driver(shown(MainWindow("kings", "en"), (1920, 1080)))
    began = time.perf_counter()
    driver.tab.edit(replace(LARGEST, fill="waves"), position=0)
    driver.finish()
    spent = 1000 * (time.perf_counter() - began)
    yield Row("King Paths: fill the 500 × 500 queen live", spent, "ms", "budget", 2000)
    times = []
    for options in VIEWS:
        driver.look(**options)
        driver.settle()
        times.append(milliseconds(driver.board.viewport().repaint))
    driver.look()
    for _ in range(16):
        driver.board.zoom_by(1.25)
        times.append(milliseconds(driver.board.viewport().repaint))
    what = "King Paths: repaint 500 × 500 in the slowest view or zoom"
    yield Row(what, max(times), "ms", "budget", 16)
    dispose(driver.window)


def run():
    yield from in_the_window()
    # A tenth of the squares, whose counts also have a third of the digits: 32 times less work.
    tenth = corner_to_corner(158, 158, "queen")
    for what, measure, unit in (("time", milliseconds, "ms"), ("memory", held_megabytes, "MB")):
        large, small = (measure(partial(count_paths, each)) for each in (LARGEST, tenth))
        yield Row(
            f"Growth: King Paths on ten times the squares, {what}",
            large,
            unit,
            "158 × 158",
            small,
            32,
        )
