"""Crossing a long time at once, in a linear circuit in which nothing switches by itself.

There a step is a matrix, and squaring it k times takes 2^k steps. They can then be so short that
neither phase nor amplitude drifts, however many periods pass.
"""

from functools import lru_cache
from math import ceil, cos, log2, sqrt, tau

import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.ports import Ports
from chalkgrid.solvers.circuit.network.wiring import Latched, position_of
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.companion import Companion
from chalkgrid.solvers.circuit.transient.sources import drives, edged, jumps

_MIN_SQUARINGS = 14
_STEPS_IN_PERIOD = 100_000
# Two backward Euler stages of this share of a step, suitably mixed, are exact to second order
# and still damp what is too fast to matter.
_GAMMA = 1 - 1 / sqrt(2)


class Leaper:
    def __init__(self, circuit: Circuit, hertz: float) -> None:
        """`hertz` is the frequency of the fastest swing that has to be followed."""
        self._circuit, self._hertz = circuit, hertz
        layout = Layout(circuit)
        driving, self._heights = drives(layout)
        self._waveforms = [wave for wave, _ in driving]
        self._start = layout.values("start")[layout.stores]
        self._stores = len(self._start)
        self._change = lru_cache(maxsize=256)(self._new_change)

    def held_at(self, time: float) -> Numbers:
        """Each capacitor's voltage and each coil's current."""
        held, now = self._start, 0.0
        for due, _ in jumps(self._circuit):
            if due >= time:
                break
            held, now = self._cross(held, now, due), due
        return self._cross(held, now, time)

    def _cross(self, held: Numbers, start: float, end: float) -> Numbers:
        if end <= start:
            return held
        middle = (start + end) / 2
        position = position_of(self._circuit, middle)
        levels = [shape.at(start, middle) for shape in self._waveforms]
        # A sine's cosine travels with it, so that the two can turn into each other.
        cosines = [
            cos(tau * ((shape.hertz * start + shape.phase) % 1)) for shape in self._waveforms
        ]
        # Rounded, so that a pulse's equal stretches share their matrix.
        seconds = float(f"{end - start:.9g}") if edged(self._circuit) else end - start
        change = self._change(position, seconds)
        return np.asarray(held + change @ np.concatenate((held, levels, cosines)))

    def _new_change(self, position: Latched, seconds: float) -> Numbers:
        """What a stretch adds to the stores. Kept apart from 1, a small change keeps its digits."""
        steps = max(2**_MIN_SQUARINGS, seconds * self._hertz * _STEPS_IN_PERIOD)
        squarings = ceil(log2(steps))
        euler = self._euler_change(position, _GAMMA * seconds / 2**squarings)
        change = euler + (1 - _GAMMA) / _GAMMA * (euler + euler @ euler)
        for _ in range(squarings):
            change = 2 * change + change @ change
        return np.asarray(change[: self._stores])

    def _euler_change(self, position: Latched, reach: float) -> Numbers:
        layout = Layout(self._circuit, position)
        by_level, by_held = Companion(
            layout, self._heights, Ports(layout, 0), reach
        ).linear_slopes()
        angles = [tau * s.hertz * reach if s.shape == "sine" else 0 for s in self._waveforms]
        turn = np.diag([angle / (1 + angle**2) for angle in angles])
        shrink = -turn * angles
        driven = np.hstack((by_level + by_level @ shrink, by_level @ turn))
        sources = np.block([[shrink, turn], [-turn, shrink]])
        undisturbed = np.zeros((len(sources), self._stores))
        return np.block([[reach * by_held, reach * driven], [undisturbed, sources]])
