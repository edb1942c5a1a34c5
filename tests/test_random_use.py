import pytest

from tests.lives import kill_and_relaunch
from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(qapp, tmp_path, seed):
    with Monkey(seed, tmp_path) as monkey:
        for _ in range(600):
            monkey.act()
        while monkey.results_checked <= 5:
            monkey.act()


def test_random_use_comes_back_after_a_real_kill(tmp_path):
    assert kill_and_relaunch(tmp_path, seed=1, kills=1, most_actions=150) > 0
