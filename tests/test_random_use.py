import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(qapp, tmp_path, seed):
    with Monkey(seed, tmp_path) as monkey:
        for _ in range(600):
            monkey.act()
        while monkey.results_checked <= 5:
            monkey.act()
