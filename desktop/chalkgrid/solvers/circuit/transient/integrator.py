"""Carrying a circuit forward in steps as long as its accuracy allows."""

from collections.abc import Generator
from functools import lru_cache
from math import ceil, floor, inf, log2

from chalkgrid.solvers.circuit.models import HIGH
from chalkgrid.solvers.circuit.network.failures import DivergenceError, TooFastError
from chalkgrid.solvers.circuit.network.latches import Latches
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.ports import Ports
from chalkgrid.solvers.circuit.network.wiring import Latched, position_of
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.companion import Companion, Instant, JustAfter, just_after
from chalkgrid.solvers.circuit.transient.sources import drives
from chalkgrid.solvers.circuit.transient.stages import REACH, take_step
from chalkgrid.solvers.circuit.transient.stored_energy import StoredEnergy
from chalkgrid.solvers.shared.run import Cell

# Inner steps are the step over a power of two, so that a few factorisations serve a whole run.
_EVENT, _THROWN, _INSTANT, _FINEST = 12, 12, 20, 32
_STEPS_BETWEEN_PAUSES = 8
_TOLERANCE, _CURVE_TOLERANCE = 1e-6, 1e-5
_MIN_AMPS = 1e-9


class Integrator:
    def __init__(
        self, circuit: Circuit, step: float, standing: bool = False, pace: float = inf
    ) -> None:
        """`pace` is the step that the circuit would choose, where this one is much longer."""
        self.pace = min(step, pace)
        self._event = min(_EVENT + ceil(log2(step / self.pace)), _FINEST)
        self._circuit, self.step = circuit, step
        self._layout_at = lru_cache(maxsize=32)(lambda at: Layout(circuit, at, standing))
        self._companion = lru_cache(maxsize=400)(self._new_companion)
        self.time = self._since_jump = 0.0
        self.inner_steps = self.factorisations = 0
        self.latched: Latched = frozenset()
        self._layout = layout = self._layout_at(position_of(circuit, 0))
        self._drives, self._heights = drives(layout)
        self._ports, self._latches = Ports(layout, _CURVE_TOLERANCE), Latches(layout)
        self.stored_energy = StoredEnergy(layout, step)
        start = self.stored_energy.start
        self.now = Instant(start, 0 * start, start[:0])
        self._level, self._margins, self._event_at = 0, [0.0], inf
        self._worst = 0

    def resume(self, time: float, held: Numbers) -> None:
        """Go on from charges and currents that were found in another way."""
        self.time, self.now = time, self.now._replace(held=held)
        self.stored_energy.note(held)

    @property
    def is_due(self) -> bool:
        """Whether a part is about to switch by itself."""
        return max(self._margins, default=0) > 0

    @property
    def fastest_part(self) -> Cell:
        """The one that keeps the steps short."""
        return (self.stored_energy.cells or self._ports.cells or list(self._circuit.names))[
            self._worst
        ]

    def _new_companion(self, layout: Layout, reach: float) -> Companion:
        self.factorisations += 1
        return Companion(layout, self._heights, self._ports, reach)

    def _levels(self, time: float) -> list[float]:
        return [
            wave.at(time, self._since_jump) if cell is None else float((cell, HIGH) in self.latched)
            for wave, cell in self._drives
        ]

    def _margins_at(self, companion: Companion, instant: Instant, time: float) -> list[float]:
        heats = self.stored_energy.heats(instant.held)
        return self._latches.margins(
            self.latched, companion.response, instant.inputs, heats, time, self._since_jump
        )

    def jump(self, singly: bool = False) -> Numbers | None:
        """Let all that is due switch, and go to the instant after. Gives its drift.

        `singly` lets only the first go, which parts that chatter in step need to fall out of it.
        """
        self._since_jump = self.time + self.step * 1e-6

        def tried(latched: Latched) -> tuple[JustAfter, list[float]]:
            self.latched = latched
            self._layout = self._layout_at(position_of(self._circuit, self._since_jump, latched))
            after = self._just_after()
            self._margins = self._margins_at(self._tiny(), after.instant, self.time)
            # A spark has an instant of its own, so a buzzer is seen to open before it closes again.
            sparks = self.time > 0 and self.stored_energy.spark(self.now.held, after.instant.held)
            return after, [0.0] * len(self._margins) if sparks or singly else self._margins

        pairs = zip(self._latches.keys, self._margins, strict=False)
        due = [key for key, margin in pairs if margin > 0][: 1 if singly else None]
        self.latched, after = self._latches.come_to_rest(self.latched ^ frozenset(due), tried)
        self._ports.require_bearable(after.instant.port_amps)
        self.now, self.response = after.instant, self._tiny().response
        self._level, self._event_at = min(self._level, _EVENT), self.time if self.is_due else inf
        self.stored_energy.note(self.now.held)
        return after.drift

    def _tiny(self) -> Companion:
        return self._companion(self._layout, self.step / 2**_INSTANT)

    def _just_after(self) -> JustAfter:
        size, least_slope = self.step / 2**_INSTANT, 1e-4 * self.stored_energy.scale / self.step
        return just_after(self._tiny(), self.now, self._levels, self.time, size, least_slope)

    def advance(self, until: float, most_steps: int) -> Generator[None, None, None]:
        """Move on to a time, or to where a part is due to switch, pausing now and then."""
        left = until - self.time
        for taken in range(1, most_steps + 1):
            if taken % _STEPS_BETWEEN_PAUSES == 0:
                yield
            level = max(self._level, self._level_before_event())
            size = self.step / 2**level
            is_last = left < size * (1 + 1e-6)
            if left < size * (1 - 1e-6):
                size = float(f"{left:.7g}")
            miss = self._try(until if is_last else until - (left - size), size)
            if miss > 1:
                shorter = ceil(log2(min(miss, 1e4)) / 4)
                self._level = min(floor(log2(self.step / size) + 1e-6) + shorter, _FINEST)
            elif miss >= 0:
                left = 0 if is_last else left - size
                self._lengthen(miss, left, level)
                if is_last or self.is_due:
                    return
        raise TooFastError(self.fastest_part)

    def _level_before_event(self) -> int:
        """Of the longest step that stops short of where a latch is thought to switch."""
        if self._event_at == inf:
            return 0
        share = (self._event_at - self.time) / self.step
        return min(ceil(-log2(share) + 1e-6), self._event) if share > 0 else self._event

    def _lengthen(self, miss: float, left: float, level: int) -> None:
        """As far as the error allows, unless that would leave an odd step at the end."""
        miss *= 16.0 ** (level - self._level)
        while self._level and miss < 1 / 24:
            if abs(left / self.step * 2**self._level % 2 - 1) < 1e-3:
                return
            self._level, miss = self._level - 1, 16 * miss + 1e-3

    def _try(self, time: float, size: float) -> float:
        """Take an inner step, and give its error as a share of what is allowed. Above 1 it was not
        taken, nor below 0, where it would have passed an event."""
        self.inner_steps += 1
        before, fineness = self.now, log2(self.step / size) + 1e-6
        companion = self._companion(self._layout, size * REACH)
        try:
            after, error = take_step(companion, before, self._levels, time, size)
            self._ports.require_bearable(after.port_amps)
            miss, self._worst = self.stored_energy.share(error, after.held)
            miss /= _TOLERANCE
        except DivergenceError:
            if fineness < _THROWN:
                return 200
            companion = self._companion(self._layout, size)
            after, miss = self._thrown(companion, time, fineness >= _FINEST)
        if not miss <= 1 and fineness < _FINEST:
            return miss if miss > 1 else inf
        margins = self._margins_at(companion, after, time)
        if max(margins, default=0) > 0 and fineness < self._event:
            pairs = zip(self._margins, margins, strict=True)
            self._event_at = self.time + size * min(
                old / (old - new) for old, new in pairs if new > 0
            )
            return -1
        if time > self._event_at:
            self._event_at = inf
        self.now, self.time, self.response, self._margins = after, time, companion.response, margins
        self.stored_energy.note(after.held)
        if len(after.held) and _has_kink(before.port_amps, after.port_amps):
            # Slopes from across a diode's cut-off are an average, which would show as a blip.
            self.now, self.response = self._just_after().instant, self._tiny().response
        return min(miss, 1)

    def _thrown(self, companion: Companion, time: float, is_finest: bool) -> tuple[Instant, float]:
        """A plain short step, across the moment at which transistors throw each other over."""
        before = self.now
        try:
            after = companion.take(before.held, self._levels(time), before.port_volts, True)
            self._ports.require_bearable(after.port_amps)
        except DivergenceError:
            if is_finest:
                raise
            return before, 200
        return after, self.stored_energy.share(after.held - before.held, after.held)[0] / 1e-4


def _has_kink(before: Numbers, after: Numbers) -> bool:
    return any(
        max(abs(old), abs(new)) > max(_MIN_AMPS, 30 * min(abs(old), abs(new)))
        for old, new in zip(before.tolist(), after.tolist(), strict=True)
    )
