"""What a benchmark reports, and the stopwatch. Each `bench_*.py` has `run()`, yielding `Row`s."""

import statistics
import time
import timeit
import tracemalloc
from importlib import import_module
from typing import NamedTuple

REFERENCE_MS = 10.0
"""What `calibration_workload` takes on the machine for which the budgets are stated."""


class Row(NamedTuple):
    """`measured / baseline` should be at most `at_most`.

    A fixed target has the baseline name "budget". One in "ms" is scaled to the machine's speed.
    """

    what: str
    measured: float
    unit: str
    baseline_name: str
    baseline: float
    at_most: float = 1.0


def milliseconds(work, repeats=5):
    """The median time of `work()`."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


class Stalls:
    """The longest gap between the ticks of a 1 ms timer on the GUI thread, in milliseconds."""

    def __enter__(self):
        from PySide6.QtCore import Qt, QTimer

        self.longest, self._last = 0, time.perf_counter()
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        return self

    def __exit__(self, *failure):
        self._tick()
        self._timer.stop()

    def _tick(self):
        now = time.perf_counter()
        self._last, self.longest = now, max(self.longest, 1000 * (now - self._last))


def peak_megabytes():
    """The most memory that this process has held. Each benchmark runs in a process of its own."""
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def held_megabytes(work):
    """The most memory that `work()` allocates."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def calibration_workload():
    """Plain Python that uses none of the program. A change here changes every budget."""
    words = [f"{number * 7919 % 10007:05}" for number in range(13_000)]
    places = {word: place for place, word in enumerate(sorted(words))}
    return sum(max(places[word], len(word)) for word in words)


def slowness():
    """How many times slower than the reference this machine is just now."""
    times = timeit.repeat(calibration_workload, timer=time.thread_time, number=1, repeat=9)
    return 1000 * statistics.median(times) / REFERENCE_MS


def rows_of(name):
    """Each row with the scale of its baseline, which is timed before the row and after it."""
    rows, before = [], slowness()
    for row in import_module(f"tests.benchmarks.bench_{name}").run():
        after, is_timed = slowness(), (row.baseline_name, row.unit) == ("budget", "ms")
        rows.append((row, (before + after) / 2 if is_timed else None))
        before = after
    return rows
