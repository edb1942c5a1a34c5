"""King Paths: the cost of counting, and the largest board in the live window."""

import time
from dataclasses import replace

from chalkgrid.solvers.kings.counting import count_paths
from chalkgrid.solvers.kings.problem import corner_to_corner
from tests.benchmarks.measure import Row, held_megabytes, milliseconds, peak_megabytes

LARGEST = corner_to_corner(500, 500, "queen")
VIEWS = {
    "counts": {},
    "heat map": {"colouring": "through"},
    "remainders as a triangle": {"colouring": "remainder", "triangle": True},
    "a square's sum": {"square": [480, 470]},
    "a path": {"path": 10**400},
}


def counting_time(problem):
    return milliseconds(lambda: count_paths(problem))


def counting_memory(problem):
    return held_megabytes(lambda: count_paths(problem))


def in_the_window():
    from PySide6.QtWidgets import QApplication

    from chalkgrid.window.main_window import MainWindow
    from tests.driver import Driver, dispose, shown

    app = QApplication([])
    driver = Driver(shown(MainWindow("kings", "en"), (1920, 1080)))
    for fill, steps in (("waves", "by diagonals"), ("squares", "square by square")):
        began = time.perf_counter()
        driver.tab.edit(replace(LARGEST, fill=fill), position=0)
        driver.finish()
        spent = 1000 * (time.perf_counter() - began)
        yield Row(f"Kings: fill the 500 × 500 queen live, {steps}", spent, "ms", "budget", 2000)
    repaint = driver.board.viewport().repaint
    for name, options in VIEWS.items():
        driver.look(**options)
        app.processEvents()
        yield Row(
            f"Kings: repaint 500 × 500, {name}", milliseconds(repaint, 15), "ms", "budget", 16
        )
    for name in ("counts", "heat map"):
        driver.look(**VIEWS[name])
        slowest = 0
        for _ in range(16):
            driver.board.zoom_by(1.25)
            slowest = max(slowest, milliseconds(repaint))
        driver.board.zoom_to_fit()
        yield Row(f"Kings: repaint 500 × 500, {name}, worst zoom", slowest, "ms", "budget", 16)
    driver.look()
    driver.tab.player.seek(200_000)

    def step_and_repaint():
        driver.tab.player.step_forward()
        repaint()

    spent = milliseconds(step_and_repaint, 15)
    yield Row("Kings: step and repaint 500 × 500 in mid-run", spent, "ms", "budget", 16)
    yield Row("Kings: memory with the 500 × 500 queen", peak_megabytes(), "MB", "budget", 400)
    dispose(driver.window)


def run():
    yield from in_the_window()
    queen = counting_time(LARGEST)
    king = counting_time(corner_to_corner(500, 500, "king"))
    yield Row("Kings: count the 500 × 500 queen", queen, "ms", "three-move king", king, 4)
    # A tenth of the squares, whose counts also have a third of the digits: 32 times less work.
    tenth = corner_to_corner(158, 158, "queen")
    smaller = "158 × 158"
    yield Row(
        "Kings: time at ten times the squares", queen, "ms", smaller, counting_time(tenth), 32
    )
    large, small = counting_memory(LARGEST), counting_memory(tenth)
    yield Row("Kings: memory at ten times the squares", large, "MB", smaller, small, 32)
