"""Carrying a circuit forward in steps as long as its accuracy allows."""

from collections import deque
from collections.abc import Generator
from functools import lru_cache
from math import ceil, floor, inf, log2

import msgspec

from chalkgrid.solvers.circuit.models import HIGH, PULLED
from chalkgrid.solvers.circuit.network.failures import DivergenceError, RestlessError, TooFastError
from chalkgrid.solvers.circuit.network.latches import Latches
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.ports import Ports
from chalkgrid.solvers.circuit.network.response import Response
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
_SAMPLES_KEPT = 20_000
RING_DELAY = 1e-3
"""The seconds that each gate takes while a ring of them finds no rest. Real gates are far
quicker, but then a second could not be followed."""


class Sample(msgspec.Struct, frozen=True, gc=False):
    time: float
    response: Response
    instant: Instant
    latched: Latched


class Integrator:
    def __init__(
        self, circuit: Circuit, step: float, standing: bool = False, pace: float = inf
    ) -> None:
        """`pace` is the step that the circuit would choose, where this one is much longer."""
        self.pace = min(step, pace)
        self._event = min(_EVENT + ceil(log2(step / self.pace)), _FINEST)
        self.circuit, self.step = circuit, step
        self._layout_at = lru_cache(maxsize=32)(lambda at: Layout(circuit, at, standing))
        self._companion = lru_cache(maxsize=400)(self._new_companion)
        self.time = self._since_jump = 0.0
        self.inner_steps = self.factorisations = 0
        self.latched: Latched = frozenset()
        self._layout = layout = self._layout_at(position_of(circuit, 0))
        self._drives, self._heights = drives(layout)
        self._ports, self._latches = Ports(layout, _CURVE_TOLERANCE, in_time=True), Latches(layout)
        self.stored_energy = StoredEnergy(layout, step)
        start = self.stored_energy.start
        self.now = Instant(start, 0 * start, start[:0])
        self._level, self._margins, self._event_at = 0, [0.0], inf
        self._worst = 0
        self._waits_until, self.is_racing = -inf, False
        self.trail: deque[Sample] = deque(maxlen=_SAMPLES_KEPT)
        """The latest inner steps."""

    def resume(self, time: float, held: Numbers) -> None:
        """Go on from charges and currents that were found in another way."""
        self.time, self.now = time, self.now._replace(held=held)
        self.stored_energy.note(held)

    def forget_before(self, time: float) -> None:
        """Shorten the trail, so that it just reaches back to this moment."""
        while len(self.trail) > 1 and self.trail[1].time < time:
            self.trail.popleft()

    @property
    def is_due(self) -> bool:
        """Whether a part is about to switch by itself."""
        return max(self._margins, default=0) > 0 and not self._is_waiting(self.time)

    def _is_waiting(self, time: float) -> bool:
        return time < self._waits_until - 1e-6 * self.pace

    def would_switch(self, held: Numbers) -> bool:
        """Whether these heats would melt anything."""
        heats = self.stored_energy.heats(held)
        return bool(
            self._due(
                self._latches.margins(
                    self.latched, self.response, self.now.inputs, heats, self.time, self._since_jump
                )
            )
        )

    @property
    def fastest_part(self) -> Cell:
        """The one that keeps the steps short."""
        return (self.stored_energy.cells or self._ports.cells or list(self.circuit.names))[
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
        if not self._latches.keys:
            return []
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
            after = self._switched_to(latched)
            # A spark has an instant of its own, so a buzzer is seen to open before it closes again.
            sparks = self.time > 0 and self.stored_energy.spark(self.now.held, after.instant.held)
            return after, [0.0] * len(self._margins) if sparks or singly else self._margins

        before, due = self.latched, self._due(self._margins) if self.is_due else []
        due = due[: 1 if singly else None]
        if self.is_racing:
            after = self._switched_to(before ^ frozenset(due))
        elif (first := self._ahead_of_rivals(due)) is not None:
            after = first
        else:
            try:
                _, after = self._latches.come_to_rest(before ^ frozenset(due), tried)
            except RestlessError as error:
                if not error.is_ring:
                    raise
                after, self.is_racing = self._switched_to(self.latched), True
        self.is_racing &= bool(self._due(self._margins))
        if self.is_racing and not self._is_waiting(self.time):
            self._waits_until = self.time + RING_DELAY
        self._ports.require_bearable(after.instant.port_amps)
        self.now, self.response = after.instant, self._tiny().response
        self._level, self._event_at = min(self._level, _EVENT), self.time if self.is_due else inf
        self.stored_energy.note(self.now.held)
        if after.drift is not None:
            self.trail.append(Sample(self.time, self.response, self.now, self.latched))
        return after.drift

    def _due(self, margins: list[float]) -> list[tuple[Cell, str]]:
        return [key for key, margin in zip(self._latches.keys, margins, strict=False) if margin > 0]

    def _switched_to(self, latched: Latched) -> JustAfter:
        self.latched = latched
        self._layout = self._layout_at(position_of(self.circuit, self._since_jump, latched))
        after = self._just_after()
        after = after._replace(instant=self._heated_until_melting(after.instant))
        self._margins = self._margins_at(self._tiny(), after.instant, self.time)
        return after

    def _ahead_of_rivals(self, due: list[tuple[Cell, str]]) -> JustAfter | None:
        """No two relays are quite equal. Of those that are due together the first goes alone, if
        that turns another back within the time to which such moments are known."""
        relays = [key for key in due if key[1] == PULLED]
        if len(relays) < 2:
            return None
        after = self._switched_to(self.latched ^ {relays[0]})
        doubt = 4 * self.step / 2**self._event
        drift = 0 if after.drift is None else after.drift * doubt * 2**_INSTANT / self.step
        later = after.instant._replace(inputs=after.instant.inputs + drift)
        if set(relays[1:]) <= set(self._due(self._margins_at(self._tiny(), later, self.time))):
            return None
        self._waits_until = self.time + doubt
        return after

    def _tiny(self) -> Companion:
        return self._companion(self._layout, self.step / 2**_INSTANT)

    def _just_after(self) -> JustAfter:
        size, least_slope = self.step / 2**_INSTANT, 1e-4 * self.stored_energy.scale / self.step
        return just_after(self._tiny(), self.now, self._levels, self.time, size, least_slope)

    def advance(self, until: float, most_steps: int) -> Generator[None, None, None]:
        """Move on to a time, or to where a part is due to switch, pausing now and then."""
        if self._is_waiting(self.time) and self._waits_until < until - 1e-6 * self.pace:
            yield from self._advance(self._waits_until, most_steps)
            if self.is_due:
                return
        yield from self._advance(until, most_steps)

    def _advance(self, until: float, most_steps: int) -> Generator[None, None, None]:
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
        if (
            max(margins, default=0) > 0
            and fineness < self._event
            and not self._is_waiting(self.time)
        ):
            pairs = zip(self._margins, margins, strict=True)
            self._event_at = self.time + size * min(
                old / (old - new) for old, new in pairs if new > 0
            )
            return -1
        if max(margins, default=0) > 0:
            after = self._heated_until_melting(after)
            margins = self._margins_at(companion, after, time)
        if time > self._event_at:
            self._event_at = inf
        self.now, self.time, self.response, self._margins = after, time, companion.response, margins
        self.stored_energy.note(after.held)
        if (
            len(after.held)
            and len(after.port_amps)
            and _has_kink(before.port_amps, after.port_amps)
        ):
            # Slopes from across a diode's cut-off are an average, which would show as a blip.
            self.now, self.response = self._just_after().instant, self._tiny().response
        self.trail.append(Sample(time, self.response, self.now, self.latched))
        return min(miss, 1)

    def _heated_until_melting(self, after: Instant) -> Instant:
        """A dead short melts a fuse well within the finest step, and the heating ends there."""
        held = after.held.copy()
        old, new = self.stored_energy.heats(self.now.held), self.stored_energy.heats(held)
        if (share := self._latches.share_until_melting(old, new)) == 1:
            return after
        new[:] = old + share * (new - old)
        return after._replace(held=held)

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
