import sys
from contextlib import suppress

import pytest
from PySide6.QtWidgets import QWidget

from chalkgrid.window.overrides import survive_errors_in_overrides
from tests.fault_log import FaultLog
from tests.lives import kill_and_relaunch
from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(qapp, tmp_path, seed):
    with Monkey(seed, tmp_path) as monkey:
        for _ in range(600):
            monkey.act()
        while monkey.tally["results equal to a fresh solve"] <= 5:
            monkey.act()


def test_random_use_comes_back_after_a_real_kill(tmp_path):
    assert kill_and_relaunch(tmp_path, seed=1, kills=1, most_actions=150) > 0


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="overrides are guarded only before 3.12")
def test_an_error_in_an_override_is_kept_even_if_its_caller_drops_it(qapp):
    survive_errors_in_overrides()

    class Faulty(QWidget):
        def sizeHint(self):
            return 1 / 0

    with FaultLog().listening() as log, suppress(ZeroDivisionError):
        Faulty().adjustSize()
    assert all(words in log.faults[0] for words in ("return 1 / 0", "Faulty().adjustSize()"))
