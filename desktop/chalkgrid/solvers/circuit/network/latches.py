"""The parts that switch by themselves: when each is due, and where they all come to rest."""

from collections.abc import Callable
from math import log1p
from typing import TypeVar

import numpy as np

from chalkgrid.solvers.circuit.network.failures import RestlessError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.wiring import Latched, model_in_use
from chalkgrid.solvers.circuit.primitives import Heater

T = TypeVar("T")
_ROUNDS_FOR_EACH = 8
_FAR_TOO_HOT = 1.01


class Latches:
    def __init__(self, layout: Layout) -> None:
        circuit = layout.circuit
        self._latches = [
            (cell, latch)
            for cell in dict.fromkeys(cell for cell, _ in circuit.latches)
            for latch in model_in_use(circuit.parts[cell], layout.standing).latches
        ]
        self._layout = layout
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
        self._melting_points = [
            (self._heats[place], latch.sets[0][0].level)
            for cell, latch in self._latches
            if (place := self._places[cell, latch.sets[0][0].branch]) in self._heats
        ]
        self._fragile = {
            number: abs(latch.sets[0][0].level)
            for number, (cell, latch) in enumerate(self._latches)
            if not latch.resets and self._places[cell, latch.sets[0][0].branch] not in self._heats
        }
        """For each latch that a voltage sets for good, that voltage."""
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
        volts = self._rows[1].dot(inputs)
        values = (abs(volts) if volts.dtype.kind == "c" else volts).tolist()
        for place, heater in self._heats.items():
            values[place] = heats[heater]
        margins = [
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
        # Only the most overloaded lamp burns out at once, which may save the others.
        if burning := [number for number in self._fragile if margins[number] > 0]:
            burning.sort(key=lambda number: -round(margins[number] / self._fragile[number], 9))
            for number in burning[1:]:
                margins[number] = 0
        return margins

    def share_until_melting(self, before: Numbers, after: Numbers) -> float:
        """Of a rise in heat that went far past a melting point, the share that melts the first."""
        shares = (
            (level - before[heater]) / (after[heater] - before[heater]) * (1 + 1e-6)
            for heater, level in self._melting_points
            if before[heater] < level < after[heater] / _FAR_TOO_HOT
        )
        return float(min(shares, default=1))

    def soonest_to_melt(self, margins: list[float], heats: Numbers) -> list[float]:
        """The margins of a steady state, with only the first of the overheated parts left due.
        Once it has melted, the others may be safe."""
        seconds = {number: 0.0 for number in self._fragile if margins[number] > 0}
        for number, (cell, latch) in enumerate(self._latches):
            place = self._places[cell, latch.sets[0][0].branch] if margins[number] > 0 else None
            if place in self._heats:
                heater, heat = (
                    self._layout.all_of(Heater)[self._numbers[place]],
                    heats[self._heats[place]],
                )
                share = (latch.sets[0][0].level / heat) ** heater.cooling
                seconds[number] = -heater.seconds / heater.cooling * log1p(-share)
        least = min(seconds.values(), default=0) * (1 + 1e-9)
        return [0 if seconds.get(n, 0) > least else margin for n, margin in enumerate(margins)]

    def come_to_rest(
        self, latched: Latched, solve: Callable[[Latched], tuple[T, list[float]]]
    ) -> tuple[Latched, T]:
        """`solve` gives a result and its margins. All that are due change together, as with equal
        delays; if that goes round in a circle, the first in reading order goes first."""
        seen, one_by_one, firsts = {latched}, False, []
        for _ in range(_ROUNDS_FOR_EACH * len(self.keys) + 1):
            result, margins = solve(latched)
            due = [key for key, margin in zip(self.keys, margins, strict=True) if margin > 0]
            if not due:
                return latched, result
            one_by_one |= latched ^ set(due) in seen
            latched ^= frozenset(due[:1] if one_by_one else due)
            seen.add(latched)
            firsts.append(due[0])
        raise RestlessError(due[0][0], is_ring=len(set(firsts[-3:])) > 1)
