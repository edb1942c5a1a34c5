"""A circuit's moments in order, from the instant it is switched on."""

from collections.abc import Generator, Iterator
from itertools import count
from math import inf
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import Trait
from chalkgrid.solvers.circuit.network.failures import NoAnswerError, RestlessError
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.primitives import Capacitor, Coil, Transport, Winding
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.cycles import cycle_of, metered, oscillation
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.settling_detector import Change, SettlingDetector
from chalkgrid.solvers.circuit.transient.sources import jumps, last_flip
from chalkgrid.solvers.circuit.transient.stored_energy import Spark
from chalkgrid.solvers.circuit.transient.timing import (
    Timing,
    choose_timing,
    few_periods,
    finest_pace,
    ringing_period,
)
from chalkgrid.solvers.shared.run import Cell

MAX_INNER_STEPS = 5000
"""In one step of the player."""
_MANY_CELLS = 80
_COARSE_STEPS, _MAX_SPANS_TO_A_FLIP = 200, 40
_SURE_PERIOD, _LIKELY_PERIOD = 3e-4, 0.02
"""How nearly two measures of a period agree."""
_MAX_HURRIED_EVENTS, _HURRIED_SHARE = 50, 0.01


class Tick(msgspec.Struct, frozen=True, gc=False, eq=False):
    """One moment. A jump has two at the same time: just before it and just after."""

    line: str
    """`start`, `step`, `jump` or `end`."""
    time: float
    timing: Timing
    response: Response
    inputs: Numbers
    heats: Numbers
    latched: Latched
    drift: Numbers | None = None
    jumped: tuple[Cell, ...] = ()
    """The parts that have just switched."""
    spark: Spark | None = None
    unsettled: Change | None = None
    """At the end: what is still changing."""
    metered: Solution | None = None
    """At the end: the RMS values that meters show, where they cannot follow the swings."""

    @property
    def milestone(self) -> bool:
        return self.line in ("jump", "end")

    @property
    def period(self) -> float | None:
        """The slowest source's, or at the end that of an oscillation."""
        return self.timing.period or (self.unsettled.period if self.unsettled else None)

    @property
    def is_surge(self) -> bool:
        """Nothing limits the current at this instant, so its size means nothing."""
        return self.line in ("start", "jump") and self.drift is None

    def solution(self) -> Solution:
        return Solution(self.response, self.inputs, self.drift, self.heats, self.latched)


class Halt(msgspec.Struct, frozen=True, gc=False):
    """The run cannot go on, for the `reason` of a `NoAnswerError`."""

    line: ClassVar[str] = "end"
    milestone: ClassVar[bool] = True
    time: float
    cell: Cell
    reason: str


def ticks(circuit: Circuit) -> Iterator[Tick | Halt | None]:
    yield from pause_if_large(circuit)
    timing = yield from fitted_timing(circuit)
    integrator, last_time = Integrator(circuit, timing.step), timing.end - timing.step * 1e-6
    # Where the sources alone set the rhythm, meters need no more of the past than one cycle.
    cycle = None if may_oscillate(circuit) or not timing.period else cycle_of(circuit)
    for tick in follow(integrator, timing, MAX_INNER_STEPS):
        if cycle:
            integrator.forget_before(integrator.time - 2 * cycle)
        if isinstance(tick, Tick) and tick.time > last_time and tick.milestone:
            yield _with_meters(tick, integrator)
        else:
            yield tick


def pause_if_large(circuit: Circuit) -> Generator[None, None, None]:
    """In a drag the window solves up to the first pause itself, and it must never load SciPy."""
    if len(circuit.parts) > _MANY_CELLS:
        yield


def fitted_timing(circuit: Circuit) -> Generator[None, None, Timing]:
    """The usual timing, cut to a few periods where the circuit oscillates by itself."""
    timing, flipped = choose_timing(circuit), last_flip(circuit)
    if circuit.span or timing.period or not circuit.fits_span:
        return timing
    # The step is chosen without the flips, so that a flip never changes what came before it.
    parts = {cell: replace(p, flips=()) if p.flips else p for cell, p in circuit.parts.items()}
    span = yield from _fitted_span(replace(circuit, parts=parts), timing.span)
    if span < timing.span and flipped < _MAX_SPANS_TO_A_FLIP * span:
        timing = choose_timing(replace(circuit, span=span))
    span = (yield from _fitted_span(circuit, timing.span)) if flipped else timing.span
    return timing._replace(span=span, end=flipped + span)


def _fitted_span(circuit: Circuit, span: float) -> Generator[None, None, float]:
    may_ring = circuit.branches(Coil, Winding) and circuit.branches(Capacitor)
    period = ringing_period(circuit, span) if may_ring else None
    if may_oscillate(circuit):
        last = yield from follow_coarsely(circuit, last_flip(circuit) + span, standing=False)
        period = last.unsettled.period if isinstance(last, Tick) and last.unsettled else None
    return few_periods(span, period)


def may_oscillate(circuit: Circuit) -> bool:
    """Whether there are relays or gates, or a transistor with stores to feed its output back."""
    stores = len(circuit.branches(Capacitor, Coil, Winding))
    is_switched = circuit.cells_with(Trait.WORKS_CONTACTS, Trait.BOOLEAN)
    return bool(is_switched or (circuit.branches(Transport) and stores > 1))


def follow_coarsely(
    circuit: Circuit, end: float, standing: bool
) -> Generator[None, None, Tick | Halt]:
    """The moment at `end`, or the first at which the circuit is seen to oscillate."""
    step, usual = end / _COARSE_STEPS, choose_timing(replace(circuit, span=None, step=None))
    integrator = Integrator(circuit, step, standing, finest_pace(circuit, usual.step))
    timing = Timing(step, end, end, None)
    look_at = _COARSE_STEPS if may_oscillate(circuit) else inf
    for moment in follow(integrator, timing, 10 * MAX_INNER_STEPS):
        yield
        if moment:
            last = moment
        if integrator.inner_steps > look_at and not isinstance(last, Halt):
            look_at *= 1.3
            if swing := oscillation(integrator, _SURE_PERIOD):
                last = replace(tick_of(integrator, "end", timing), unsettled=swing)
                break
    return _with_meters(last, integrator) if isinstance(last, Tick) else last


def _with_meters(last: Tick, integrator: Integrator) -> Tick:
    """Free ringing, and a linear circuit on a sine, are followed for the sake of the moments."""
    circuit = integrator.circuit
    period = cycle_of(circuit) if circuit.steady_analysis() is None else None
    if last.unsettled and last.unsettled.period and may_oscillate(circuit):
        period = last.unsettled.period
    return replace(last, metered=metered(integrator, period))


def tick_of(integrator: Integrator, line: str, timing: Timing) -> Tick:
    now = integrator.now
    heats = integrator.stored_energy.heats(now.held)
    return Tick(
        line, integrator.time, timing, integrator.response, now.inputs, heats, integrator.latched
    )


def follow(integrator: Integrator, timing: Timing, most_steps: int) -> Iterator[Tick | Halt | None]:
    """Whole steps from each jump, then a shorter one that lands exactly on the next."""
    circuit, near = integrator.circuit, timing.step * 1e-6
    coming, settling_detector = (
        jumps(circuit),
        SettlingDetector(circuit, timing, integrator.stored_energy),
    )
    due, cell = next(coming, (inf, (0, 0)))
    line, hurried = "start", 0
    try:
        while True:
            began, jumped = integrator.time, []
            while due <= began + near:
                jumped.append(cell)
                due, cell = next(coming, (inf, cell))
            tick = _jump(integrator, line, timing, jumped, 4 <= hurried < 12)
            settling_detector.see(began, integrator.now.held)
            if began >= timing.end - near:
                yield replace(tick, unsettled=_unsettled(integrator, timing, settling_detector))
                return
            yield tick
            if hurried > _MAX_HURRIED_EVENTS:
                raise RestlessError(tick.jumped[0] if tick.jumped else circuit.latches[0][0])
            is_last = due > timing.end + near
            stop = timing.end if is_last else due
            for number in count(1):
                time = began + number * timing.step
                yield from integrator.advance(stop if time > stop - near else time, most_steps)
                settling_detector.see(integrator.time, integrator.now.held)
                tick = tick_of(integrator, "step", timing)
                if is_last and integrator.time == stop:
                    yield replace(
                        tick,
                        line="end",
                        unsettled=_unsettled(integrator, timing, settling_detector),
                    )
                    return
                yield tick
                if integrator.is_due or integrator.time == stop:
                    break
            is_hurried = (
                integrator.is_due
                and not integrator.is_racing
                and tick.time - began < _HURRIED_SHARE * integrator.pace
            )
            line, hurried = "jump", hurried + 1 if is_hurried else 0
    except NoAnswerError as error:
        yield Halt(integrator.time, error.cell, error.reason)


def _unsettled(integrator: Integrator, timing: Timing, detector: SettlingDetector) -> Change | None:
    change = detector.change()
    is_moving = (change and change.trend == "swinging") or integrator.is_racing
    swing = oscillation(integrator, _LIKELY_PERIOD) if is_moving and not timing.period else None
    return swing or change


def _jump(integrator: Integrator, line: str, timing: Timing, due: list[Cell], singly: bool) -> Tick:
    held, latched = integrator.now.held, integrator.latched
    drift = integrator.jump(singly)
    switched = sorted(cell for cell, _ in latched ^ integrator.latched)
    return replace(
        tick_of(integrator, line, timing),
        drift=drift,
        jumped=tuple(dict.fromkeys([*due, *switched])),
        spark=integrator.stored_energy.spark(held, integrator.now.held),
    )
