"""The steady state under sine sources of one frequency, and the response to other frequencies."""

from collections.abc import Callable
from math import tau
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.kinds import Trait
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.modes import admittances, natural_rates, unit_emfs
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace, trace_row
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.primitives import Coil, Emf
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.resting import at_rest

_POINTS = 301


class Curve(NamedTuple):
    hertz: Numbers
    values: Numbers
    """RMS phasors."""
    resonances: list[float]
    cut_offs: list[float]


def frequency(circuit: Circuit) -> float:
    return circuit.parts[circuit.cells_with(Trait.SINUSOIDAL)[0]].hertz


def solve_alternating(circuit: Circuit) -> Solution:
    """RMS phasors. Raises `SingularError` for a lossless circuit at its resonance."""
    return at_rest(circuit, _solve)


def _solve(layout: Layout, latched: Latched) -> tuple[Response, Numbers]:
    peaks = np.zeros(len(layout.owner), complex)
    for number, source in layout.all_of(Emf).items():
        # Whole quarter turns are exact, so that opposite sources cancel.
        quarters, rest = divmod(4 * source.wave.phase, 1)
        peaks[number] = source.volts * 1j ** int(quarters) * np.exp(1j * tau * rest / 4)
    # The stores' own cases are not used here; `Sweep` reaches other frequencies with them.
    emf = np.column_stack([peaks, unit_emfs(layout, layout.stores)])
    response = Response(layout, admittances(layout, 1j * tau * frequency(layout.circuit)), emf)
    return response, np.append(2**-0.5, np.zeros(len(layout.stores)))


class Sweep:
    """At another frequency each store acts as it does at this one, with an emf added in series."""

    def __init__(self, solution: Solution) -> None:
        self._solution, layout = solution, solution.layout
        self._stores = layout.stores
        self._is_coil = layout.are(Coil)[self._stores]
        self._own = frequency(solution.circuit)
        corners = abs(natural_rates(layout)) / tau
        known = np.append(corners, self._own)
        grid = np.geomspace(known.min() / 30, known.max() * 30, _POINTS)
        # A sharp resonance would fall between evenly spaced points.
        near = np.outer(corners[:6], 1 + np.linspace(-0.3, 0.3, 40) ** 3 * 4)
        self._hertz = np.unique(np.append(grid, near))
        self._grid_inputs = self._inputs(self._hertz)

    def _inputs(self, hertz: Numbers) -> Numbers:
        volts = self._solution.response.volts[self._stores]
        drive = self._solution.inputs[0]
        # A hair off the real axis, so that a lossless resonance has a finite height.
        ratio = hertz[:, None] / self._own * (1 - 1e-12j)
        share = 1 - np.where(self._is_coil, 1 / ratio, ratio)
        matrices = np.eye(len(self._stores)) - volts[:, 1:] * share[:, None, :]
        across = np.linalg.solve(matrices, drive * volts[:, :1])[..., 0]
        return np.column_stack([np.full(len(hertz), drive), share * across])

    def values(self, trace: Trace, hertz: Numbers) -> Numbers:
        return np.asarray(self._inputs(hertz) @ trace_row(self._solution.response, trace))

    def curve(self, trace: Trace) -> Curve:
        """Resonance is where the source's current is in phase; cut-off is 1/√2 of the peak."""
        response = self._solution.response
        values = self._grid_inputs @ trace_row(response, trace)
        resonances: list[float] = []
        if self._is_coil.any() and not self._is_coil.all():
            source = Trace(self._solution.circuit.cells_with(Trait.SINUSOIDAL)[0], "current")
            amps = self._grid_inputs @ trace_row(response, source)
            resonances = self._crossings(amps.imag, lambda hertz: self.values(source, hertz).imag)
        half = abs(values).max() / 2**0.5
        ends = abs(values[[0, 1, -2, -1]])
        # A curve that is still climbing at the edge has no pass band to fall from.
        climbs = max(ends[0] - ends[1], ends[3] - ends[2]) > 0.005 * half
        if resonances or climbs:
            return Curve(self._hertz, values, resonances, [])
        top = abs(self.values(trace, self._hertz[[0, -1]] * [1e-3, 1e3])).max() / 2**0.5
        level = max(half, top)
        cut_offs = self._crossings(
            abs(values) - level, lambda hertz: abs(self.values(trace, hertz)) - level
        )
        return Curve(self._hertz, values, [], cut_offs)

    def _crossings(self, sampled: Numbers, measure: Callable[[Numbers], Numbers]) -> list[float]:
        """The first few frequencies at which a measure changes sign, by bisection."""
        before = np.flatnonzero(sampled[:-1] * sampled[1:] < 0)[:4]
        low, high = self._hertz[before], self._hertz[before + 1]
        for _ in range(24 if len(before) else 0):
            middle = np.sqrt(low * high)
            is_low = measure(middle) * sampled[before] > 0
            low, high = np.where(is_low, middle, low), np.where(is_low, high, middle)
        return [float(hertz) for hertz in low]
