"""A circuit's moments in order, from the instant it is switched on."""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import ClassVar

import msgspec

from chalkgrid.solvers.circuit.network.failures import NoAnswerError, RestlessError
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.settling_detector import Change, SettlingDetector
from chalkgrid.solvers.circuit.transient.sources import jumps
from chalkgrid.solvers.circuit.transient.stored_energy import Spark
from chalkgrid.solvers.circuit.transient.timing import Timing, choose_timing
from chalkgrid.solvers.shared.run import Cell

MAX_INNER_STEPS = 5000
"""In one step of the player."""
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

    @property
    def milestone(self) -> bool:
        return self.line in ("jump", "end")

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
    timing = choose_timing(circuit)
    return follow(Integrator(circuit, timing.step), circuit, timing, MAX_INNER_STEPS)


def tick_of(integrator: Integrator, line: str, timing: Timing) -> Tick:
    now = integrator.now
    heats = integrator.stored_energy.heats(now.held)
    return Tick(
        line, integrator.time, timing, integrator.response, now.inputs, heats, integrator.latched
    )


def follow(
    integrator: Integrator, circuit: Circuit, timing: Timing, most_steps: int
) -> Iterator[Tick | Halt | None]:
    """Whole steps from each jump, then a shorter one that lands exactly on the next."""
    near = timing.step * 1e-6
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
                yield msgspec.structs.replace(tick, unsettled=settling_detector.change())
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
                    yield msgspec.structs.replace(
                        tick, line="end", unsettled=settling_detector.change()
                    )
                    return
                yield tick
                if integrator.is_due or integrator.time == stop:
                    break
            is_hurried = integrator.is_due and tick.time - began < _HURRIED_SHARE * integrator.pace
            line, hurried = "jump", hurried + 1 if is_hurried else 0
    except NoAnswerError as error:
        yield Halt(integrator.time, error.cell, error.reason)


def _jump(integrator: Integrator, line: str, timing: Timing, due: list[Cell], singly: bool) -> Tick:
    held, latched = integrator.now.held, integrator.latched
    drift = integrator.jump(singly)
    switched = sorted(cell for cell, _ in latched ^ integrator.latched)
    return msgspec.structs.replace(
        tick_of(integrator, line, timing),
        drift=drift,
        jumped=tuple(dict.fromkeys([*due, *switched])),
        spark=integrator.stored_energy.spark(held, integrator.now.held),
    )
