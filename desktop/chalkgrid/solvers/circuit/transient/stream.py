"""A circuit's moments in order, from the instant it is switched on."""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import ClassVar

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.network.diodes import DivergenceError
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import DIODES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.integrator import Integrator, TooFastError
from chalkgrid.solvers.circuit.transient.leap import Leaper
from chalkgrid.solvers.circuit.transient.sources import jumps
from chalkgrid.solvers.circuit.transient.timing import (
    Timing,
    choose_timing,
    fastest_hertz,
    periods_within,
)
from chalkgrid.solvers.shared.run import Cell

MOST_INNER_STEPS = 5000
"""In one step of the player."""
MOST_STEPS_TO_A_MOMENT = 2_000_000
MOST_PERIODS_TO_A_MOMENT = 2000
MOST_PERIODS_LEAPT = 100_000
_STEPS_AFTER_A_LEAP = 2.37
"""Not a round number, so that a leap does not land on a jump."""


class Tick(msgspec.Struct, frozen=True, gc=False, eq=False):
    """One moment. A jump has two at the same time: just before it and just after."""

    line: str
    """`start`, `step`, `jump` or `end`."""
    time: float
    timing: Timing
    response: Response
    inputs: Numbers
    drift: Numbers | None = None
    jumped: tuple[Cell, ...] = ()
    """The switches and pulse sources that have just changed."""

    @property
    def milestone(self) -> bool:
        return self.line in ("jump", "end")

    def solution(self) -> Solution:
        return Solution(self.response, self.inputs, self.drift)


class Halt(msgspec.Struct, frozen=True, gc=False):
    """The run cannot go on: a diode's current was not found, or, with no cell, the step is far
    too long for the circuit."""

    line: ClassVar[str] = "end"
    milestone: ClassVar[bool] = True
    time: float
    cell: Cell | None


def ticks(circuit: Circuit) -> Iterator[Tick | Halt | None]:
    timing = choose_timing(circuit)
    return _follow(Integrator(circuit, timing.step), circuit, timing, MOST_INNER_STEPS)


def moment_at(circuit: Circuit, time: float) -> Tick | Halt:
    """One moment, however far on: quiet stretches are crossed in long steps or in a leap."""
    is_linear = not circuit.cells_of(*DIODES)
    pulse_rates = {circuit.parts[cell].hertz for cell in circuit.cells_of("pulse")}
    # Pulses of different rates cut time into stretches that never repeat.
    most = MOST_PERIODS_LEAPT if is_linear and len(pulse_rates) < 2 else MOST_PERIODS_TO_A_MOMENT
    if periods_within(circuit, time) > most:
        raise InputError("That moment is more than {most} periods after switching on.", most=most)
    hertz = max((part.hertz for part in circuit.parts.values()), default=0)
    usual = choose_timing(msgspec.structs.replace(circuit, step=None, span=None)).step
    step = min(time / 200 or usual, 1 / (80 * hertz) if hertz else inf)
    if is_linear:
        # Shorter steps than this would be lost in the rounding of so large a time.
        step = min(step, max(usual, time * 1e-7))
    else:
        # Even the finest inner step has to be short beside the circuit's own pace.
        step = min(step, usual * 1e7)
        if time / step > MOST_STEPS_TO_A_MOMENT / 10:
            raise InputError("That moment is too far on for so fast a circuit.")
    integrator = Integrator(circuit, step)
    if is_linear and time:
        landing = time - _STEPS_AFTER_A_LEAP * step
        integrator.resume(landing, Leaper(circuit, fastest_hertz(circuit)).held_at(landing))
    for last in filter(None, _follow(integrator, circuit, Timing(step, time, time, None), 10**6)):
        if integrator.inner_steps > MOST_STEPS_TO_A_MOMENT:
            return Halt(last.time, None)
    return last


def _follow(
    integrator: Integrator, circuit: Circuit, timing: Timing, most_steps: int
) -> Iterator[Tick | Halt | None]:
    """Whole steps from each jump, then a shorter one that lands exactly on the next."""
    near = timing.step * 1e-6
    coming = jumps(circuit)
    due, cell = next(coming, (inf, (0, 0)))
    line = "start"
    try:
        while True:
            began, jumped = integrator.time, []
            while due <= began + near:
                jumped.append(cell)
                due, cell = next(coming, (inf, cell))
            yield Tick(line, began, timing, *integrator.jump(), tuple(jumped))
            if began >= timing.end - near:
                return
            is_last = due > timing.end + near
            stop = timing.end if is_last else due
            for number in count(1):
                time = began + number * timing.step
                if time > stop - near:
                    break
                yield Tick("step", time, timing, *(yield from integrator.advance(time, most_steps)))
            line = "end" if is_last else "step"
            yield Tick(line, stop, timing, *(yield from integrator.advance(stop, most_steps)))
            if is_last:
                return
            line = "jump"
    except DivergenceError as error:
        yield Halt(integrator.time, error.cell)
    except TooFastError:
        yield Halt(integrator.time, None)
