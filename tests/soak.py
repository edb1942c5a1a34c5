"""`make soak`: long spells of random use, which fail if memory does not level off."""

import argparse
import faulthandler
import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from PySide6.QtWidgets import QApplication

from chalkgrid.language.titles import TITLES
from chalkgrid.window.allocator import return_freed_memory
from chalkgrid.window.application import make_application
from tests.lives import kill_and_relaunch
from tests.monkey import Monkey

READINGS = 20
MAX_LATE_GROWTH = 1.15
LONG_ENOUGH_TO_LEVEL = 10_000
SPELLS = {"Closed and crashed now and then": True, "One window throughout": False}
"""Whether each has restarts. They share the actions equally."""
ACTIONS_PER_KILL, LONGEST_LIFE = 4000, 200


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("actions", type=int, nargs="?", default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tab", choices=TITLES, action="append")
    chosen = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["LANGUAGE"] = "en"
    faulthandler.enable()
    make_application()
    return_freed_memory()
    with tempfile.TemporaryDirectory() as scratch:
        folder, kills = Path(scratch), chosen.actions // ACTIONS_PER_KILL
        recovered = kill_and_relaunch(folder, chosen.seed, kills, LONGEST_LIFE)
        print(f"After {kills} real kills, all {recovered} unsaved problems came back.", flush=True)
        tabs, each, are_level = tuple(chosen.tab or TITLES), chosen.actions // 2, []
        for at, (title, restarts) in enumerate(SPELLS.items()):
            print(f"\n{title}:", flush=True)
            os.environ["CHALKGRID_HOME"] = str(folder / f"home-{at}")
            with Monkey(2 * chosen.seed + at, folder / str(at), tabs, restarts=restarts) as monkey:
                are_level.append(_levels_off(monkey, each))
    return int(each >= LONG_ENOUGH_TO_LEVEL and not all(are_level))


def _levels_off(monkey, actions):
    megabytes, each, began = [], actions // READINGS, time.monotonic()
    for reading in range(1, READINGS + 1):
        for _ in range(each):
            monkey.act()
        gc.collect()
        megabytes.append(psutil.Process().memory_info().rss / 1e6)
        widgets, seconds = len(QApplication.allWidgets()), time.monotonic() - began
        used = f"{seconds:>5.0f} s {megabytes[-1]:>5.0f} MB {widgets:>5} widgets"
        print(f"{reading * each:>7} actions {used}", flush=True)
    quarter = READINGS // 4
    medians = [
        statistics.median(megabytes[at : at + quarter]) for at in range(0, READINGS, quarter)
    ]
    print("Median memory by quarter, MB:", *(f"{median:.0f}" for median in medians))
    for name, count in sorted(monkey.tally.items()):
        print(f"{count:>7} {name}")
    return medians[3] <= MAX_LATE_GROWTH * medians[1]


if __name__ == "__main__":
    sys.exit(main())
