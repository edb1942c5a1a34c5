"""The fast count against a C bit-mask search, and how promptly it reports and stops."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from chalkgrid.solvers.queens.counting import count_solutions
from tests.benchmarks.measure import Row, milliseconds, peak_megabytes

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


def largest_child_megabytes():
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000


def report_gap_and_stop(size, seconds):
    moments = [time.perf_counter()]

    def report(share):
        moments.append(time.perf_counter())
        if moments[-1] - moments[0] > seconds:
            raise Cancelled

    with suppress(Cancelled):
        count_solutions(size, [2**size - 1] * size, report)
    stop = time.perf_counter() - moments[-1]
    return 1000 * max(after - before for before, after in pairwise(moments)), 1000 * stop


def run():
    sixteen = solve(16, repeats=5)
    yield Row("Count 16 queens: largest process", largest_child_megabytes(), "MB", "budget", 300)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "baseline"
        source = Path(__file__).with_name("count_baseline.c")
        subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program], check=True)
        baseline = whole_process(16, [program], int, repeats=3)
    yield Row("Count 16 queens: whole process", sixteen, "ms", BASELINE, baseline, 0.3)
    seventeen = solve(17, repeats=1)
    yield Row("Count 17 queens (6.5 times the solutions)", seventeen, "ms", "16", sixteen, None)

    gap, stop = report_gap_and_stop(20, seconds=3)
    yield Row("Count 20 queens: longest gap between reports", gap, "ms", "budget", 30)
    yield Row("Count 20 queens: cancel to last worker gone", stop, "ms", "budget", 100)
    largest = max(peak_megabytes(), largest_child_megabytes())
    yield Row("Count 20 queens, first 3 s: largest process", largest, "MB", "budget", 300)
