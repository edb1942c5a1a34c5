"""What a circuit holds, in charges, currents and heat, and how much of each is much."""

from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.primitives import Coil, Emf, Feed
from chalkgrid.solvers.shared.run import Cell

_NOTICED = 1e-3
_NONE = np.zeros(0)


class Spark(NamedTuple):
    """What an ideal switch forced to change at once, and the energy that this lost."""

    coils: tuple[Cell, ...]
    capacitors: tuple[Cell, ...]
    joules: float


class StoredEnergy:
    def __init__(self, layout: Layout, step: float) -> None:
        numbers = [*layout.stores.tolist(), *layout.heaters]
        branches = [layout.branch(number) for number in numbers]
        self.cells = [layout.cell_of(number) for number in numbers]
        self.start = np.array([branch.start for branch in branches], float)
        self.stores = len(layout.stores)
        self._is_coil = [isinstance(branch, Coil) for branch in branches]
        self._sizes = np.array([branch.farads + branch.henries for branch in branches])
        # The weakest source sets the scale, so that a stronger one elsewhere loosens nothing.
        heights = (abs(s.volts) for s in layout.all_of(Emf).values() if not isinstance(s, Feed))
        volts = min(filter(None, heights), default=1)
        little = [
            0.01 * volts * (step / b.henries if b.henries else 1) if b.farads + b.henries else 0.1
            for b in branches
        ]
        self.scale = np.maximum(little, abs(self.start))
        """The most that each has held, and at first a little. Errors are judged against it."""

    def note(self, held: Numbers) -> None:
        self.scale = np.maximum(self.scale, abs(held))

    def heats(self, held: Numbers) -> Numbers:
        # A slice would keep all that is held alive in every recorded moment.
        return held[self.stores :] if len(held) > self.stores else _NONE

    def share(self, change: Numbers, held: Numbers) -> tuple[float, int]:
        """The largest change as a share of its scale, and whose it is."""
        if not len(held):
            return 0.0, 0
        shares = abs(change) / np.maximum(self.scale, abs(held))
        worst = int(shares.argmax())
        return float(shares[worst]), worst

    def spark(self, before: Numbers, after: Numbers) -> Spark | None:
        """Whatever else changes with it, a jump of Δ in a store loses C · Δ² / 2 or L · Δ² / 2."""
        change = after - before
        jumped = np.flatnonzero((abs(change) > _NOTICED * self.scale) & (self._sizes > 0))
        if not len(jumped):
            return None
        coils, capacitors = (
            tuple(dict.fromkeys(self.cells[n] for n in jumped if self._is_coil[n] == wanted))
            for wanted in (True, False)
        )
        return Spark(coils, capacitors, float(self._sizes @ change**2 / 2))
