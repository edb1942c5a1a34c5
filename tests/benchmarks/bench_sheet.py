"""A pupil's formula on a board of the exam's size."""

import time

from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.shared.board import Board
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, Stalls
from tests.driver import Driver, dispose, shown
from tests.tabs.path.test_sheet import click, fill_without_walls, own_sheet


def run():
    make_application()
    driver = Driver(shown(MainWindow("path", "en"), (1920, 1080)))
    driver.preload()
    # With no walls the filled table is right, so it is tried on all the other boards.
    prices = exam_board(1, 1).prices // 10**6
    own_sheet(driver, PathProblem(Board.of(prices.tolist()), exam=True, maximize=True))
    fill_without_walls(driver, 20, 20)
    driver.keys("Ctrl+Z")
    click(driver, (1, 1))
    driver.keys("Ctrl+C")
    driver.board.select((1, 1), (19, 19))
    driver.idle(500)
    began = time.perf_counter()
    with Stalls() as stalls:
        driver.keys("Ctrl+V")
        driver.settle()
    spent = 1000 * (time.perf_counter() - began)
    assert driver.result == "Partly done"
    what = "a formula is filled over 20 × 20 and tried on 100 boards"
    yield Row(f"Sheet: {what}", spent, "ms", "budget", 1000)
    yield Row(f"Longest stall: {what}", stalls.longest, "ms", "budget", 50)
    dispose(driver.window)
