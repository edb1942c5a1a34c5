"""`make soak`: a long spell of random use, which fails if memory does not level off."""

import argparse
import faulthandler
import gc
import os
import statistics
import sys
import tempfile
from pathlib import Path

import psutil

from chalkgrid.language.titles import TITLES
from chalkgrid.window.allocator import return_freed_memory
from chalkgrid.window.application import make_application
from tests.lives import kill_and_relaunch
from tests.monkey import Monkey

READINGS = 40
MAX_LATE_GROWTH = 1.15
LONG_ENOUGH_TO_LEVEL = 20_000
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
    megabytes, each = [], chosen.actions // READINGS
    with tempfile.TemporaryDirectory() as folder:
        kills = chosen.actions // ACTIONS_PER_KILL
        recovered = kill_and_relaunch(Path(folder), chosen.seed, kills, LONGEST_LIFE)
        print(f"After {kills} real kills, all {recovered} unsaved problems came back.", flush=True)
        os.environ["CHALKGRID_HOME"] = f"{folder}/home"
        with Monkey(chosen.seed, Path(folder, "work"), tuple(chosen.tab or TITLES)) as monkey:
            for reading in range(1, READINGS + 1):
                for _ in range(each):
                    monkey.act()
                gc.collect()
                megabytes.append(psutil.Process().memory_info().rss / 1e6)
                print(f"{reading * each:>7} actions {megabytes[-1]:>5.0f} MB", flush=True)
    quarter = READINGS // 4
    medians = [
        statistics.median(megabytes[at : at + quarter]) for at in range(0, READINGS, quarter)
    ]
    print("Median memory by quarter, MB:", *(f"{median:.0f}" for median in medians))
    print(f"{monkey.results_checked} finished results equalled a fresh solve.")
    print(f"{monkey.crashes} simulated crashes lost no unsaved problem or answer.")
    return int(chosen.actions >= LONG_ENOUGH_TO_LEVEL and medians[3] > MAX_LATE_GROWTH * medians[1])


if __name__ == "__main__":
    sys.exit(main())
