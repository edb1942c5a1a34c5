"""The fast count against a C bit-mask search, and how promptly it stops."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from chalkgrid.solvers.queens.counting import count_solutions
from tests.benchmarks.measure import Row, milliseconds

SOLUTIONS = {16: 14_772_512, 17: 95_815_104}
BASELINE = "C, one core"


class Cancelled(Exception):
    pass


def whole_process(size, command, read, repeats):
    def work():
        assert read(subprocess.check_output([*command, str(size)])) == SOLUTIONS[size]

    return milliseconds(work, repeats)


def solve(size, repeats):
    command = [sys.executable, "-m", "chalkgrid", "solve", "queens", "--json"]
    return whole_process(size, command, lambda text: json.loads(text)["solutions"], repeats)


def stop_time(size, seconds):
    moments = [time.perf_counter()]

    def report(share):
        moments.append(time.perf_counter())
        if moments[-1] - moments[0] > seconds:
            raise Cancelled

    with suppress(Cancelled):
        count_solutions(size, [2**size - 1] * size, report)
    return 1000 * (time.perf_counter() - moments[-1])


def run():
    sixteen = solve(16, repeats=3)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "baseline"
        source = Path(__file__).with_name("count_baseline.c")
        subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program], check=True)
        baseline = whole_process(16, [program], int, repeats=1)
    yield Row("Count 16 queens: whole process", sixteen, "ms", BASELINE, baseline, 0.3)
    seventeen = solve(17, repeats=1)
    yield Row("Count 17 queens (6.5 times the solutions)", seventeen, "ms", "16", sixteen, 5)
    yield Row("Count 20 queens: cancel to last worker gone", stop_time(20, 2), "ms", "budget", 100)
