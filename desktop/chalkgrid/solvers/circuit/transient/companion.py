"""One step of one size, with the switches in one position: factorised once, taken many times."""

from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.diodes import Diodes, DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.modes import admittances, unit_emfs
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.parts import STORES

_LEAK = 1e-12
"""Siemens across every junction, as in SPICE."""
_STAND_IN = 1e-6
"""A diode enters the matrix as this conductance; an emf in series makes up its true current."""


class Instant(NamedTuple):
    held: Numbers
    """What cannot jump: each capacitor's voltage and each coil's current."""
    slope: Numbers
    """How fast that is changing."""
    junctions: Numbers
    """The diodes' voltages."""
    inputs: Numbers
    """The amounts of the response's cases that give everything else."""


class Companion:
    """Over a short time a store acts as a resistor in series with an emf that holds its past.

    The trapezoidal rule over 2h has the same matrix as backward Euler over h, which is `reach`.
    """

    def __init__(self, layout: Layout, heights: Numbers, diodes: Diodes, reach: float) -> None:
        stores = np.flatnonzero(layout.are(*STORES))
        is_coil = layout.are("inductor")[stores]
        admittance = admittances(layout, 1 / reach)
        admittance[diodes.numbers] = _STAND_IN
        emf = np.column_stack([heights, unit_emfs(layout, np.append(stores, diodes.numbers))])
        self.response = response = Response(layout, admittance, emf)
        self._reach, self._diodes = reach, diodes

        own = admittance[stores]
        self._past_to_emf = np.where(is_coil, -1 / own, 1)
        amps, volts = own[:, None] * response.drops[stores], response.volts[stores]
        size = (layout.values("farads") + layout.values("henries"))[stores]
        self._slopes = np.where(is_coil[:, None], volts, amps) / size[:, None]
        self._linear = linear = heights.shape[1] + len(stores)
        self._open_volts = response.volts[diodes.numbers, :linear]
        self._ohms = response.volts[diodes.numbers, linear:] / _STAND_IN
        self._shares = -response.drops[diodes.numbers, linear:]
        # In an island with a fault nothing moves, and its diodes stay at 0 V.
        dead = np.flatnonzero(response.dead[layout.first[diodes.numbers]])
        self._shares[dead, dead] = 1
        self._per_amp = self._ohms + self._shares * diodes.ohms

    def take(self, before: Instant, levels: list[float], trapezoidal: bool) -> Instant:
        """The moment one step later, when the waveforms have these levels."""
        past = before.held + self._reach * before.slope if trapezoidal else before.held
        inputs = np.concatenate((levels, past * self._past_to_emf))
        junctions = before.junctions
        if len(junctions):
            junctions = self._settle(junctions, self._open_volts @ inputs)
            amps = self._diodes.curve(junctions, _LEAK)[0]
            inputs = np.concatenate(
                (inputs, junctions + amps * (self._diodes.ohms - 1 / _STAND_IN))
            )
        slope = self._slopes.dot(inputs)
        return Instant(past + self._reach * slope, slope, junctions, inputs)

    def linear_slopes(self) -> tuple[Numbers, Numbers]:
        """Without diodes, the slopes per unit of each waveform's level and of each store's past."""
        by_level, by_emf = np.hsplit(self._slopes, [self._linear - len(self._slopes)])
        return by_level, by_emf * self._past_to_emf

    def _settle(self, guess: Numbers, open_volts: Numbers) -> Numbers:
        def linearised(volts: Numbers, amps: Numbers, slope: Numbers) -> Numbers:
            excess = self._shares @ volts + self._per_amp @ amps - open_volts
            return np.asarray(volts - np.linalg.solve(self._shares + self._per_amp * slope, excess))

        try:
            return self._diodes.settle(guess, _LEAK, linearised)
        except np.linalg.LinAlgError:
            raise DivergenceError(self.response.layout.cells[self._diodes.numbers[0]]) from None
