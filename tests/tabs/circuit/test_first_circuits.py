"""Five circuits from an empty board, with the palette's own values, in any order, by any hand."""

from collections.abc import Callable
from itertools import pairwise
from math import exp
from random import Random
from typing import NamedTuple

import pytest
from pytest import approx

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.tabs.circuit.tools import COLUMNS, TOOLS

RING = 0.45
"""From the middle of a part to the ring at its end."""


class Plan(NamedTuple):
    parts: list
    wires: list
    """Long strokes through the parts' cells."""
    leads: list
    """The same wiring, from the end of one part to the end of the next."""
    check: Callable


def solved(driver):
    driver.settle()
    return driver.tab.moment.state.solution


def check_torch(driver):
    assert solved(driver).current((2, 5)) == approx(9 / 100)
    driver.click((1, 3))
    assert not solved(driver).current((2, 5))


def check_parallel(driver):
    driver.take("voltmeter")
    driver.click((2, 4))
    solution, (voltmeter,) = solved(driver), driver.tab.problem.cells_of("voltmeter")
    assert (solution.through((0, 1)), solution.voltage(voltmeter)) == approx((2 * 9 / 100, 9))


def check_mixed(driver):
    assert solved(driver).total_resistance == approx(500 + 500 / 2)


def check_rc(driver):
    """It charges through 500 Ω; after the click it empties through the same 500 Ω."""
    assert abs(solved(driver).voltage((3, 3))) == approx(9, rel=0.02)
    start = driver.tab.moment.state.tick.time
    driver.click((0, 3))
    driver.finish()
    volts, time = solved(driver).voltage((3, 3)), driver.tab.moment.state.tick.time
    assert time > start + 0.05
    assert abs(volts) == approx(9 * exp(-(time - start) / 0.05), rel=0.05, abs=0.01)


def check_step_up(driver):
    """100 turns and 200 double the source's 5 V."""
    assert abs(solved(driver).voltage((2, 6))) == approx(10, rel=1e-3)


PLANS = {
    "torch": Plan(
        [("battery", (2, 1)), ("switch", (1, 3)), ("lamp", (2, 5))],
        [[(3, 3), (3, 1), (1, 1), (1, 5), (3, 5), (3, 3)]],
        [
            [(2 - RING, 1), (1, 1), (1, 3 - RING)],
            [(1, 3 + RING), (2 - RING, 5)],
            [(2 + RING, 5), (3, 5), (3, 1), (2 + RING, 1)],
        ],
        check_torch,
    ),
    "parallel": Plan(
        [("battery", (2, 0)), ("ammeter", (0, 1)), ("lamp", (2, 2)), ("lamp", (2, 4))],
        [[(4, 0), (0, 0), (0, 4), (4, 4), (4, 0)], [(0, 2), (4, 2)]],
        [
            [(2 - RING, 0), (0, 0), (0, 1 - RING)],
            [(0, 1 + RING), (0, 4), (2 - RING, 4)],
            [(2 + RING, 4), (4, 4), (4, 0), (2 + RING, 0)],
            [(2 - RING, 2), (0, 2)],
            [(4, 2), (2 + RING, 2)],
        ],
        check_parallel,
    ),
    "mixed": Plan(
        [("battery", (2, 0)), ("resistor", (0, 2)), ("resistor", (2, 4)), ("resistor", (2, 6))],
        [[(0, 0), (0, 6), (4, 6), (4, 0), (0, 0)], [(4, 4), (0, 4)]],
        [
            [(2 - RING, 0), (0, 2 - RING)],
            [(0, 2 + RING), (0, 6), (2, 6)],
            [(2 + RING, 0), (4, 0), (4, 6), (2, 6)],
            [(0, 4), (2, 4)],
            [(4, 4), (2, 4)],
        ],
        check_mixed,
    ),
    "rc": Plan(
        [("battery", (2, 0)), ("changeover", (0, 3)), ("resistor", (2, 3)), ("capacitor", (3, 3))],
        [[(4, 0), (0, 0), (0, 6), (4, 6), (4, 0)], [(4, 3), (0, 3)]],
        [
            [(2 - RING, 0), (0, 0), (0, 3)],
            [(4, 3), (0, 3)],
            [(0, 3), (0, 6), (4, 6), (4, 0), (2, 0)],
        ],
        check_rc,
    ),
    "step_up": Plan(
        [("sine", (2, 0)), ("transformer", (2, 3)), ("lamp", (2, 6))],
        [[(0, 0), (0, 3), (4, 3), (4, 0), (0, 0)], [(0, 6), (4, 6), (4, 4), (0, 4), (0, 6)]],
        [
            [(2 - RING, 0), (2 - RING, 3)],
            [(2 + RING, 0), (4, 0), (4, 3), (2 + RING, 3)],
            [(2 - RING, 4), (0, 4), (0, 6), (2 - RING, 6)],
            [(2 + RING, 4), (2 + RING, 6)],
        ],
        check_step_up,
    ),
}


def steady(points, random):
    return points


def sloppy(points, random):
    """It wobbles all the way, and takes a little more care only at the two ends."""
    way = [
        tuple(a + (b - a) * n / 5 + random.uniform(-0.35, 0.35) for a, b in zip(p, q, strict=True))
        for p, q in pairwise(points)
        for n in range(1, 6)
    ]
    return [near(points[0], 0.12, random), *way[:-1], near(points[-1], 0.12, random)]


def quick(points, random):
    """The mouse reports only a point somewhere about each corner."""
    corners = [near(point, 0.4, random) for point in points[1:-1]]
    return [near(points[0], 0.12, random), *corners, near(points[-1], 0.12, random)]


def near(point, reach, random):
    return tuple(at + random.uniform(-reach, reach) for at in point)


def draw(driver, plan, order, hand, seed=1):
    random = Random(seed)
    driver.lay(textbook.empty())
    for step in order.split():
        if step == "parts":
            for tool, cell in plan.parts:
                is_at_hand = tool in " ".join(COLUMNS).split()
                driver.take(tool) if is_at_hand else driver.search(TOOLS[tool].noun)
                driver.click(cell)
        else:
            driver.take("wire")
            for points in getattr(plan, step):
                driver.drag(*hand(points, random))


@pytest.mark.parametrize("name", PLANS)
@pytest.mark.parametrize(
    ("order", "hand"), [("wires parts", quick), ("parts wires", sloppy), ("parts leads", steady)]
)
def test_it_gives_the_schools_number(driver, name, order, hand):
    draw(driver, PLANS[name], order, hand)
    assert not driver.tab.problem.loose_ends()
    assert all(len(part.sides) > 1 for part in driver.parts.values())
    PLANS[name].check(driver)
