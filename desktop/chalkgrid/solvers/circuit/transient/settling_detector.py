"""Whether a circuit has settled by the end of its run."""

from math import inf
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.stored_energy import StoredEnergy
from chalkgrid.solvers.circuit.transient.timing import Timing
from chalkgrid.solvers.shared.run import Cell

_SETTLED_SHARE, _NOISE = 0.005, 1e-6


class Change(NamedTuple):
    cell: Cell
    trend: str
    """`rising`, `falling` or `swinging`."""
    period: float | None = None
    """Of a swing that does not die away."""


class SettlingDetector:
    """Compares the end with a tenth of the span before, or with whole periods of the sources."""

    def __init__(self, circuit: Circuit, timing: Timing, stored_energy: StoredEnergy) -> None:
        self._holdings, self._period = stored_energy, timing.period
        stretch = timing.span / 10
        if period := timing.period:
            stretch = period * max(1, round(stretch / period))
            beats = [wave.hertz * period for wave in circuit.waves]
            if any(abs(beat - round(beat)) > 1e-6 for beat in beats):
                stretch = 0  # Sources out of step never repeat, so there is nothing to settle to.
        self._from = timing.end - min(stretch, timing.end)
        self._last = 0.0, stored_energy.start
        self._first: Numbers | None = None
        self._travel = self._heading = self._turns = 0 * stored_energy.start
        self._turns_from = timing.end - timing.span / 2 if not timing.period else inf

    def see(self, time: float, held: Numbers) -> None:
        earlier, before = self._last
        if time > self._turns_from:
            heading = np.sign(held - before) * (abs(held - before) > _NOISE * self._holdings.scale)
            self._turns = self._turns + (heading * self._heading < 0)
            self._heading = np.where(heading, heading, self._heading)
        if self._first is not None:
            self._travel = self._travel + abs(held - before)
        elif time >= self._from:
            share = (time - self._from) / (time - earlier) if time > earlier else 0
            self._first = held + share * (before - held)
        self._last = time, held

    def change(self) -> Change | None:
        held = self._last[1]
        if self._first is None or not len(held):
            return None
        moved = held - self._first
        seen = moved if self._period else np.maximum(abs(moved), self._travel)
        share, worst = self._holdings.share(seen, held)
        if share < _SETTLED_SHARE:
            return None
        trend = "rising" if moved[worst] * held[worst] > 0 else "falling"
        is_swinging = self._turns[worst] > 1
        return Change(self._holdings.cells[worst], "swinging" if is_swinging else trend)
