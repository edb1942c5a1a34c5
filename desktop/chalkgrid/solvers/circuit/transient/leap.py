"""Crossing a long time at once, in a circuit without diodes.

There a step is a matrix, and squaring it k times takes 2^k steps. They can then be so short that
neither phase nor amplitude drifts, however many periods pass.
"""

from functools import lru_cache
from math import ceil, cos, log2, sqrt, tau

import numpy as np

from chalkgrid.solvers.circuit.network.diodes import Diodes
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.parts import STORES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.companion import Companion
from chalkgrid.solvers.circuit.transient.sources import jumps, waveforms

_LEAST_SQUARINGS = 14
_STEPS_IN_PERIOD = 100_000
# Two backward Euler stages of this share of a step, suitably mixed, are exact to second order
# and still damp what is too fast to matter.
_GAMMA = 1 - 1 / sqrt(2)


class Leaper:
    def __init__(self, circuit: Circuit, hertz: float) -> None:
        """`hertz` is the frequency of the fastest swing that has to be followed."""
        self._circuit, self._hertz = circuit, hertz
        self._switches = [circuit.parts[cell] for cell in circuit.cells_of("switch")]
        self._times: dict[tuple[bool, ...], float] = {}
        layout = Layout(circuit, 0)
        self._waveforms, self._heights = waveforms(layout)
        self._stores = int(layout.are(*STORES).sum())
        self._change = lru_cache(maxsize=256)(self._new_change)

    def held_at(self, time: float) -> Numbers:
        """Each capacitor's voltage and each coil's current, from rest."""
        held, now = np.zeros(self._stores), 0.0
        for due, _ in jumps(self._circuit):
            if due >= time:
                break
            held, now = self._cross(held, now, due), due
        return self._cross(held, now, time)

    def _cross(self, held: Numbers, start: float, end: float) -> Numbers:
        if end <= start:
            return held
        middle = (start + end) / 2
        position = tuple(switch.closed_at(middle) for switch in self._switches)
        self._times.setdefault(position, middle)
        levels = [shape.at(start, middle) for shape in self._waveforms]
        # A sine's cosine travels with it, so that the two can turn into each other.
        cosines = [cos(tau * (shape.hertz * start % 1)) for shape in self._waveforms]
        # Rounded, so that a pulse's equal stretches share their matrix.
        seconds = float(f"{end - start:.9g}") if self._circuit.cells_of("pulse") else end - start
        change = self._change(position, seconds)
        return np.asarray(held + change @ np.concatenate((held, levels, cosines)))

    def _new_change(self, position: tuple[bool, ...], seconds: float) -> Numbers:
        """What a stretch adds to the stores. Kept apart from 1, a small change keeps its digits."""
        steps = max(2**_LEAST_SQUARINGS, seconds * self._hertz * _STEPS_IN_PERIOD)
        squarings = ceil(log2(steps))
        euler = self._euler_change(position, _GAMMA * seconds / 2**squarings)
        change = euler + (1 - _GAMMA) / _GAMMA * (euler + euler @ euler)
        for _ in range(squarings):
            change = 2 * change + change @ change
        return np.asarray(change[: self._stores])

    def _euler_change(self, position: tuple[bool, ...], reach: float) -> Numbers:
        layout = Layout(self._circuit, self._times[position])
        by_level, by_held = Companion(layout, self._heights, Diodes(layout), reach).linear_slopes()
        angles = [tau * s.hertz * reach if s.kind == "sine" else 0 for s in self._waveforms]
        turn = np.diag([angle / (1 + angle**2) for angle in angles])
        shrink = -turn * angles
        driven = np.hstack((by_level + by_level @ shrink, by_level @ turn))
        sources = np.block([[shrink, turn], [-turn, shrink]])
        undisturbed = np.zeros((len(sources), self._stores))
        return np.block([[reach * by_held, reach * driven], [undisturbed, sources]])
