"""The parts that switch by themselves: when each is due, and where they all come to rest."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from chalkgrid.solvers.circuit.kinds import model_of
from chalkgrid.solvers.circuit.network.failures import RestlessError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.wiring import Latched

T = TypeVar("T")
_ROUNDS_FOR_EACH = 8


class Latches:
    def __init__(self, layout: Layout) -> None:
        circuit = layout.circuit
        self._latches = [
            (cell, latch)
            for cell, latch in circuit.latches
            if model_of(circuit.parts[cell], layout.standing).latches
        ]
        self.keys = [(cell, latch.name) for cell, latch in self._latches]
        watched = {
            (cell, threshold.branch): None
            for cell, latch in self._latches
            for group in (*latch.sets, *latch.resets)
            for threshold in group
        }
        self._places = {key: place for place, key in enumerate(watched)}
        self._numbers = [layout.number_of(*key) for key in watched]
        heaters = layout.heaters
        self._heats = {p: heaters.index(n) for p, n in enumerate(self._numbers) if n in heaters}
        self._rows: tuple[Response, Numbers] | None = None

    def margins(
        self,
        latched: Latched,
        response: Response,
        inputs: Numbers,
        heats: Numbers,
        time: float = 0,
        since_jump: float = 0,
    ) -> list[float]:
        """For each latch, a number that rises past zero when it is due to change."""
        if not self._latches:
            return []
        if self._rows is None or self._rows[0] is not response:
            known = response.has_voltage[self._numbers, None]
            self._rows = response, response.volts[self._numbers] * known
        values = self._rows[1].dot(inputs).real.tolist()
        for place, heater in self._heats.items():
            values[place] = heats[heater]
        return [
            max(
                (
                    min(
                        t.margin(values[self._places[cell, t.branch]], time, since_jump)
                        for t in group
                    )
                    for group in (latch.resets if (cell, latch.name) in latched else latch.sets)
                ),
                default=-np.inf,
            )
            for cell, latch in self._latches
        ]

    def come_to_rest(
        self, latched: Latched, solve: Callable[[Latched], tuple[T, list[float]]]
    ) -> tuple[Latched, T]:
        """`solve` gives a result and its margins. All that are due change together, as with equal
        delays; if that goes round in a circle, the first in reading order goes first."""
        seen, one_by_one = {latched}, False
        for _ in range(_ROUNDS_FOR_EACH * len(self.keys) + 1):
            result, margins = solve(latched)
            due = [key for key, margin in zip(self.keys, margins, strict=True) if margin > 0]
            if not due:
                return latched, result
            one_by_one |= latched ^ set(due) in seen
            latched ^= frozenset(due[:1] if one_by_one else due)
            seen.add(latched)
        raise RestlessError(due[0][0])
