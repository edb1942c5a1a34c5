"""A pupil's program, from the press of Run to its steps on the board."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from chalkgrid.solvers.program.problem import Program
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, milliseconds
from tests.driver import Driver, dispose, shown

TABLE = """n = 300
d = [[1] * n for _ in range(n)]
for i in range(1, n):
    for j in range(1, n):
        d[i][j] = i * j % 7 + min(d[i - 1][j], d[i][j - 1])
"""
MANY_CALLS = """def routes(at, goal):
    if at >= goal:
        return int(at == goal)
    return routes(at + 1, goal) + routes(at + 2, goal) + routes(at * 4, goal)
print(routes(1, 31))
"""
WARM_UP = """from functools import cache
@cache
def depth(n):
    return n // 7 if n >= 260_000 else depth(n + 5) + 2
for n in range(260_000, 0, -1):
    depth(n)
print(depth(3))
"""


def run_time(driver, text):
    driver.lay(Program(text))
    began = time.perf_counter()
    driver.press(driver.find("run_button"))
    driver.wait(lambda: driver.tab.problem.outcome is not None and driver.tab.moment.position > 0)
    return 1000 * (time.perf_counter() - began)


def against_plain(name, text, printed):
    """The whole of `chalkgrid trace`, against 5 times plain Python or 3 s, whichever is more."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "long.py").write_text(text)

        def time_of(*command):
            def work():
                assert subprocess.check_output([*command, path], text=True).split()[0] == printed

            return milliseconds(work, repeats=1)

        plain, traced = time_of(sys.executable), time_of(sys.executable, "-m", "chalkgrid", "trace")
    if 5 * plain > 3000:
        return Row(f"Trace {name}", traced, "ms", "plain Python", plain, 5)
    return Row(f"Trace {name}", traced, "ms", "budget", 3000)


def run():
    yield against_plain("seven million plain calls", MANY_CALLS, "1729048")
    yield against_plain("a cache warmed with 260,000 calls", WARM_UP, "141143")
    make_application()
    driver = Driver(shown(MainWindow("queens", "en"), (1920, 1080)))
    driver.preload()
    driver.show("program").waits = False
    large = run_time(driver, TABLE)
    yield Row("Program: Run to the steps of a 300 × 300 table", large, "ms", "budget", 3000)
    dispose(driver.window)
