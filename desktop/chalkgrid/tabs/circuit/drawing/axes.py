"""An oscilloscope's scales: all units share the divisions, and the first two have an axis."""

from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.tabs.circuit.words.units import quantity

Ticks = list[tuple[float, str]]
_SAME_HEIGHT = 0.04
_MAX_POINTS = 700


def division(extent: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20... of which `most` cover the extent."""
    if not extent > 1e-30:
        return 1
    power = 10.0 ** floor(log10(extent / most))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power * most >= extent * 0.999)


class Axes(NamedTuple):
    per_division: dict[str, float]
    """By unit."""
    lowest: int
    highest: int

    def ticks(self, unit: str) -> Ticks:
        size = self.per_division[unit]
        marks = range(self.lowest, self.highest + 1)
        return [(mark, quantity(mark * size, unit, 3) if mark else "0") for mark in marks]


def axes_for(curves: list[tuple[str, Numbers]], divisions: int = 5) -> Axes:
    ranges: dict[str, tuple[float, float]] = {}
    for unit, values in sorted(curves, key=lambda curve: curve[0] != "V"):
        known, (low, high) = values[~np.isnan(values)], ranges.get(unit, (0, 0))
        ranges[unit] = float(known.min(initial=low)), float(known.max(initial=high))
    is_bipolar = any(low < -0.1 * high for low, high in ranges.values())
    is_bipolar &= any(high > -0.1 * low for low, high in ranges.values())
    most = (divisions + 1) // 2 if is_bipolar else divisions
    sizes = {unit: division(max(high, -low), most) for unit, (low, high) in ranges.items()}
    lowest = min((floor(low / sizes[unit] + 0.05) for unit, (low, _) in ranges.items()), default=0)
    highest = max(
        (ceil(high / sizes[unit] - 0.05) for unit, (_, high) in ranges.items()), default=1
    )
    return Axes(sizes, lowest, max(highest, lowest + 1))


def time_ticks(start: float, end: float, most: int) -> Ticks:
    size = division(end - start, most)
    marks = range(ceil(start / size - 1e-6), floor(end / size + 1e-6) + 1)
    return [(mark * size, quantity(mark * size, "s", 6) if mark else "0") for mark in marks]


def thinned(times: Numbers, values: Numbers) -> tuple[Numbers, Numbers]:
    """Few enough points to draw every frame, with each stretch's extremes kept."""
    size = ceil(2 * len(times) / _MAX_POINTS)
    if size <= 2:
        return times, values
    whole = len(times) // size * size
    stretches, starts = values[:whole].reshape(-1, size), np.arange(0, whole, size)
    extremes = starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)
    kept = np.unique(np.concatenate([[0], *extremes, np.arange(whole - 1, len(times))]))
    return times[kept], values[kept]


def stroke_factors(heights: list[Numbers]) -> list[float]:
    """A trace is drawn thicker for each later one that would hide it. Heights are in divisions."""

    def hides(later: Numbers, earlier: Numbers) -> bool:
        return bool(np.allclose(later, earlier, rtol=0, atol=_SAME_HEIGHT, equal_nan=True))

    return [
        1 + 1.5 * sum(hides(later, earlier) for later in heights[number + 1 :])
        for number, earlier in enumerate(heights)
    ]
