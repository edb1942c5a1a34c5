"""A pupil's program, from the press of Run to its steps on the board."""

import statistics
import time

from chalkgrid.solvers.program.problem import Program
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, Stalls, peak_megabytes
from tests.driver import Driver, dispose, shown

TABLE = """n = {size}
d = [[1] * n for _ in range(n)]
for i in range(1, n):
    for j in range(1, n):
        d[i][j] = i * j % 7 + min(d[i - 1][j], d[i][j - 1])
"""


def run_time(driver, text):
    driver.lay(Program(text))
    began = time.perf_counter()
    driver.press(driver.find("run_button"))
    driver.wait(lambda: driver.tab.problem.outcome is not None and driver.tab.moment.position > 0)
    return 1000 * (time.perf_counter() - began)


def stop_time(driver):
    driver.lay(Program("while True: pass"))
    driver.press(driver.find("run_button"))
    driver.idle(1000)
    job = driver.tab.jobs.current
    began = time.perf_counter()
    driver.keys("Esc")
    driver.wait(lambda: not job.is_alive())
    return 1000 * (time.perf_counter() - began)


def run():
    make_application()
    driver = Driver(shown(MainWindow("queens", "en"), (1920, 1080)))
    driver.preload()
    driver.show("program").waits = False
    small = statistics.median(run_time(driver, TABLE.format(size=8)) for _ in range(5))
    yield Row("Program: Run to the steps of an 8 × 8 table", small, "ms", "budget", 300)
    yield Row("Program: Escape stops an endless loop", stop_time(driver), "ms", "budget", 100)
    driver.settle()
    with Stalls() as stalls:
        large = run_time(driver, TABLE.format(size=300))
        driver.settle()
    yield Row("Program: Run to the steps of a 300 × 300 table", large, "ms", "budget", 3000)
    yield Row("Program: longest stall meanwhile", stalls.longest, "ms", "budget", 50)
    yield Row("Program: memory of the window then", peak_megabytes(), "MB", "budget", 300)
    dispose(driver.window)
