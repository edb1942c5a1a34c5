"""What meters show under sines or pulses, whatever the parts, once the circuit repeats itself."""

from math import ceil

import numpy as np
from msgspec.structs import replace

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.cycles import cycle_of, is_averaged, metered
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.moment import follow_to, moment_at
from chalkgrid.solvers.circuit.transient.settling_detector import Change
from chalkgrid.solvers.circuit.transient.sources import last_flip
from chalkgrid.solvers.circuit.transient.stream import MAX_INNER_STEPS, Halt, Tick, follow
from chalkgrid.solvers.circuit.transient.timing import LESSON_SECONDS, Timing, choose_timing

_MAX_CYCLES, _MAX_INNER_STEPS, _MAX_SWINGS_IN_CYCLE = 80, 6000, 100
_STEPS_IN_METERED_CYCLE = 200
_REPEATS, _UNSETTLED = 2e-6, 2e-5
"""A store's change in one cycle, as a share of the most that it has held."""


def repeating_state(circuit: Circuit) -> Tick | Halt:
    """The end of the span, or of as many more cycles as the circuit needs to repeat itself."""
    cycle, end = cycle_of(circuit), choose_timing(circuit).end
    fastest = max(wave.hertz for wave in circuit.waves)
    if not cycle or not is_averaged(circuit, cycle) or cycle * fastest > _MAX_SWINGS_IN_CYCLE:
        return moment_at(circuit, end, may_leap=False)
    integrator, last = follow_to(circuit, max(end - cycle, last_flip(circuit), cycle))
    energy, budget = integrator.stored_energy, integrator.inner_steps + _MAX_INNER_STEPS
    changes: list[Numbers] = []
    skipped, is_last = 0.0, False
    for number in range(_MAX_CYCLES):
        if isinstance(last, Halt):
            return last
        before = integrator.now.held
        is_metered = is_last or not number
        last = _one_cycle(integrator, cycle, is_metered)
        changes.append(integrator.now.held - before)
        share, worst = energy.share(changes[-1], before)
        if is_last or (is_metered and share < _REPEATS):
            break
        left = int((LESSON_SECONDS + last_flip(circuit) - integrator.time - skipped) / cycle)
        is_spent = left < 1 or number == _MAX_CYCLES - 2 or integrator.inner_steps > budget
        is_last = share < _REPEATS or is_spent
        if not is_last and len(changes) > 3 and (cycles := _skip(integrator, changes[-3:], left)):
            skipped, changes = skipped + cycles * cycle, []
    if isinstance(last, Halt):
        return last
    unsettled = None
    if share > _UNSETTLED:
        trend = "rising" if changes[-1][worst] * before[worst] > 0 else "falling"
        unsettled = Change(energy.cells[worst], trend)
    time = float(f"{last.time + skipped:.12g}")
    return replace(last, time=time, unsettled=unsettled, metered=metered(integrator, cycle))


def _one_cycle(integrator: Integrator, cycle: float, is_metered: bool) -> Tick | Halt:
    steps = max(ceil(cycle / integrator.step - 1e-6), _STEPS_IN_METERED_CYCLE if is_metered else 1)
    timing = Timing(cycle / steps, cycle, integrator.time + cycle, cycle)
    *_, last = filter(None, follow(integrator, timing, 10 * MAX_INNER_STEPS))
    return last


def _skip(integrator: Integrator, changes: list[Numbers], most: int) -> int:
    """Where stores change by a steady ratio from cycle to cycle, sum that series instead of
    following it, but stop short of anything that would melt. Gives the cycles skipped."""
    energy, held = integrator.stored_energy, integrator.now.held
    with np.errstate(divide="ignore", invalid="ignore"):
        earlier, ratio = changes[1] / changes[0], changes[2] / changes[1]
        is_steady = (ratio > 0) & (ratio < 1) & (abs(ratio - earlier) < 0.2 * (1 - ratio))
    ratio = np.where(is_steady & (abs(changes[2]) > _REPEATS * energy.scale), ratio, 0)
    cycles = min(most, ceil(10 / (1 - ratio.max()))) if ratio.any() else 0
    while cycles > 1:
        gain = changes[2] * ratio * (1 - ratio**cycles) / (1 - ratio)
        if energy.share(gain, held)[0] <= 1 and not integrator.would_switch(held + gain):
            integrator.resume(integrator.time, held + gain)
            return cycles
        cycles = cycles * 3 // 4
    return 0
