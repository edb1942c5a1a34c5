"""Random use in one process after another, each really killed, with one folder of saved state."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import psutil

from chalkgrid.window.application import make_application
from tests.monkey import Monkey
from tests.support import ROOT

_SECONDS_TO_END = 30


def kill_and_relaunch(folder, seed, kills, most_actions):
    """Returns how many unsaved problems came back."""
    unsaved, recovered, chance = {}, 0, random.Random(seed)
    for life in range(kills + 1):
        actions = chance.randrange(most_actions // 2, most_actions) if life < kills else 0
        plan = [chance.randrange(10**9), str(folder / f"life-{life}"), actions, unsaved]
        with subprocess.Popen(
            [sys.executable, "-m", "tests.lives"],
            cwd=ROOT,
            env=os.environ | {"CHALKGRID_HOME": str(folder / "home-of-lives")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                print(json.dumps(plan), file=process.stdin, flush=True)
                report = process.stdout.readline()
                assert report, f"life {life} failed, with seed {plan[0]}"
                children = psutil.Process(process.pid).children(recursive=True)
            finally:
                process.kill()
        _, left = psutil.wait_procs(children, _SECONDS_TO_END)
        assert all(child.status() == psutil.STATUS_ZOMBIE for child in left), left
        recovered, unsaved = recovered + len(unsaved), json.loads(report)
    return recovered


def _live():
    seed, folder, actions, unsaved = json.loads(input())
    application = make_application()
    with Monkey(seed, Path(folder), after_a_kill=True) as monkey:
        monkey.require_recovered(unsaved)
        for _ in range(actions):
            monkey.act()
        # Where random use ends depends on the machine, and a kill must have something to lose.
        while not (unsaved := monkey.unsaved()) and actions:
            monkey.act()
        print(json.dumps(unsaved), flush=True)
        application.exec()


if __name__ == "__main__":
    _live()
