"""One moment of a run, however far on."""

from math import inf

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.network.failures import NoAnswerError, TooFastError
from chalkgrid.solvers.circuit.primitives import Heater, Junction
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.leap import Leaper
from chalkgrid.solvers.circuit.transient.sources import edged
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick, follow
from chalkgrid.solvers.circuit.transient.timing import (
    STEPS_IN_PERIOD,
    Timing,
    choose_timing,
    fastest_hertz,
    finest_pace,
    periods_within,
)

MAX_STEPS_TO_A_MOMENT = 2_000_000
MAX_PERIODS_TO_A_MOMENT = 2000
MAX_PERIODS_LEAPT = 100_000
_STEPS_AFTER_A_LEAP = 2.37
"""Not a round number, so that a leap does not land on a jump."""


def moment_at(circuit: Circuit, time: float, may_leap: bool = True) -> Tick | Halt:
    """Quiet stretches are crossed in long steps, or in a leap, which does not see whether the
    circuit has settled."""
    return follow_to(circuit, time, may_leap)[1]


def follow_to(
    circuit: Circuit, time: float, may_leap: bool = True
) -> tuple[Integrator, Tick | Halt]:
    """The moment, and an integrator that can go on from it."""
    is_linear = not any((circuit.branches(Junction), circuit.branches(Heater), circuit.latches))
    pulse_rates = {wave.hertz for wave in edged(circuit)}
    # Pulses of different rates cut time into stretches that never repeat.
    most = MAX_PERIODS_LEAPT if is_linear and len(pulse_rates) < 2 else MAX_PERIODS_TO_A_MOMENT
    periods = periods_within(circuit, time)
    if periods > most:
        raise InputError("That moment is more than {most} periods after switching on.", most=most)
    usual = choose_timing(replace(circuit, step=None, span=None))
    sines = (wave.hertz for wave in circuit.waves if wave.shape == "sine")
    swings = max(STEPS_IN_PERIOD * max(sines, default=0), 4 * max(pulse_rates, default=0))
    step = min(time / 200 or usual.step, 1 / swings if swings else inf)
    leaps = is_linear and time > 0 and (may_leap or periods > MAX_PERIODS_TO_A_MOMENT)
    if leaps:
        # Shorter steps than this would be lost in the rounding of so large a time.
        step = min(step, max(usual.step, time * 1e-7))
    else:
        # Ringing keeps its phase, and the finest inner step is short beside the circuit's pace.
        step = min(step, usual.step * 1e7, time / (STEPS_IN_PERIOD * periods) if periods else inf)
        if circuit.latches:
            step = min(step, usual.step * 1e4)
        if time / step > MAX_STEPS_TO_A_MOMENT / 10:
            raise InputError("That moment is too far on for so fast a circuit.")
    integrator = Integrator(circuit, step, pace=finest_pace(circuit, usual.step))
    if leaps:
        landing = time - _STEPS_AFTER_A_LEAP * step
        try:
            integrator.resume(landing, Leaper(circuit, fastest_hertz(circuit)).held_at(landing))
        except NoAnswerError as error:
            return integrator, Halt(0, error.cell, error.reason)
    timing = Timing(step, time, time, usual.period)
    for last in filter(None, follow(integrator, timing, 10**6)):
        if integrator.inner_steps > MAX_STEPS_TO_A_MOMENT:
            return integrator, Halt(last.time, integrator.fastest_part, TooFastError.reason)
    return integrator, replace(last, unsettled=None) if leaps and isinstance(last, Tick) else last
