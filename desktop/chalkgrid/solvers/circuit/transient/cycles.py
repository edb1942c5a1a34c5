"""Circuits that repeat themselves: the period of an oscillation, and what meters show over one."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from math import lcm, tau

import numpy as np

from chalkgrid.solvers.circuit.kinds import LOGIC, WIRES, Trait
from chalkgrid.solvers.circuit.network.linear import Numbers, mix
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import ENTERING, Solution, Terminal, main_side
from chalkgrid.solvers.circuit.parts import SIDES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.integrator import Integrator, Sample
from chalkgrid.solvers.circuit.transient.settling_detector import Change
from chalkgrid.solvers.circuit.transient.sources import last_flip
from chalkgrid.solvers.shared.run import Cell

_NEEDLE_SECONDS = 0.1
"""A needle, like the eye, follows anything slower."""
_MAX_PERIODS_IN_CYCLE = 20
_NOTICED_SWING, _SAME_SWING = 1e-3, 0.005
_CHATTER = 0.02
"""Of the time step. A shorter period is only the rounding of the moments at which parts switch."""
_ONE_WAY = 0.3
"""A value keeps to one direction if its mean is this share of its RMS."""

Rows = Callable[[Response], Numbers]
"""Some quantities in each of a response's cases."""


def cycle_of(circuit: Circuit) -> float | None:
    """The time in which all sources repeat, or many periods of the slowest if they never do."""
    rates = {wave.hertz for wave in circuit.waves if wave.hertz}
    if not rates:
        return None
    ratios = (Fraction(rate / min(rates)).limit_denominator(1000) for rate in rates)
    return min(lcm(*(ratio.denominator for ratio in ratios)), _MAX_PERIODS_IN_CYCLE) / min(rates)


def is_averaged(circuit: Circuit, period: float) -> bool:
    """Whether meters show RMS values. Gates are read as noughts and ones, which have none."""
    is_fast = period <= _NEEDLE_SECONDS or bool(circuit.cells_with(Trait.SINUSOIDAL))
    return is_fast and not circuit.cells_with(Trait.BOOLEAN)


def oscillation(integrator: Integrator, tolerance: float) -> Change | None:
    """The slowest lasting swing since the last flip, once two measures of its period agree."""
    circuit, energy = integrator.circuit, integrator.stored_energy
    since = last_flip(circuit)
    samples = [each for each in integrator.trail if each.time >= since]
    if not samples:
        return None
    times, held = np.array([s.time for s in samples]), np.array([s.instant.held for s in samples])
    signals = [(energy.cells[n], held[:, n] / energy.scale[n]) for n in range(energy.stores)]
    for key in sorted(frozenset().union(*{each.latched for each in samples})):
        signals.append((key[0], np.array([key in each.latched for each in samples], float)))
    periods = [(_period(times, values, tolerance), cell) for cell, values in signals]
    period, cell = max(periods, key=lambda found: found[0], default=(0.0, (0, 0)))
    return Change(cell, "swinging", period) if period > _CHATTER * integrator.pace else None


def _period(times: Numbers, values: Numbers, tolerance: float) -> float:
    """From the last four crossings of the middle level; 0 unless the swing repeats and goes on."""
    late = values[len(values) // 2 :]
    off = values - (late.max() + late.min()) / 2
    before = np.flatnonzero(np.diff(off > 0))[-4:]
    if len(before) < 4 or np.ptp(late) < _NOTICED_SWING:
        return 0.0
    at = times[before] + np.diff(times)[before] * off[before] / (off[before] - off[before + 1])
    earlier, period = at[2:] - at[:2]
    first, last = (abs(off[before[n] + 1 : before[n + 1] + 1]).max() for n in (0, 2))
    repeats = abs(period - earlier) <= tolerance * period and abs(last - first) < _SAME_SWING * last
    return float(period) if repeats and times[-1] - at[-1] <= period else 0.0


def metered(integrator: Integrator, period: float | None) -> "Averaged | None":
    """What meters show over the last period; None where they show the moment itself."""
    circuit, trail = integrator.circuit, integrator.trail
    if not period or not is_averaged(circuit, period):
        return None
    start = integrator.time - period
    if start < max(trail[0].time, last_flip(circuit)) - 1e-3 * period:
        return None
    # The trapezoidal rule, on the integrator's own steps, which are short where much happens.
    steps = np.diff(np.array([each.time for each in trail]).clip(start))
    weights = (np.append(steps, 0) + np.append(0, steps)) / (2 * steps.sum())
    weighted = [pair for pair in zip(trail, weights.tolist(), strict=True) if pair[1]]
    if any(sample.response.faults for sample, _ in weighted):
        return None
    return Averaged(weighted, integrator.stored_energy.stores)


class Averaged(Solution):
    """RMS values over a period, whatever their shape.

    While every current swings to and fro they are phasors, in the phase of the slowest source's
    frequency. Where some current keeps to one direction they are real, with the sign of the mean.
    """

    def __init__(self, weighted: list[tuple[Sample, float]], stores: int) -> None:
        last = weighted[-1][0]
        heats = np.sum([weight * each.instant.held[stores:] for each, weight in weighted], axis=0)
        super().__init__(last.response, last.instant.inputs, None, heats, last.latched)
        hertz = min((wave.hertz for wave in self.circuit.waves if wave.shape == "sine"), default=0)
        alike = defaultdict(list)
        for number, (each, _) in enumerate(weighted):
            alike[each.response].append(number)
        self._groups = [
            (response, np.array([weighted[number][0].instant.inputs for number in numbers]).T)
            for response, numbers in alike.items()
        ]
        self._order = np.argsort(np.concatenate(list(alike.values())))
        times, self._weights = np.array([(each.time, weight) for each, weight in weighted]).T
        self._turns = 1j * self._weights * np.exp(-1j * tau * hertz * times)
        self._mean_power = cache(self._power)

        rms, mean, _ = amps = self._sums(lambda response: response.links)
        is_one_way = (abs(mean) > _ONE_WAY * rms) & (rms > 1e-6 * rms.max(initial=0))
        self.is_rms, self.is_alternating = True, bool(hertz) and not is_one_way.any()
        self.arm_amps = np.append(self._signed(*amps), 0)[self.layout.arm_link] * ENTERING + 0.0
        self._mean_arms = np.append(mean, 0)[self.layout.arm_link] * ENTERING
        volts = self._sums(lambda response: response.volts)
        self.volts, self._mean_volts = self._signed(*volts), volts[1]
        self.potentials = self._signed(*self._sums(self._potential_rows))

    def _values(self, rows: Rows) -> Numbers:
        """Each row through the period. One that only creeps one way takes no part in the swings,
        as in an unrelated branch, so it is read as it stands at the end."""
        pieces = [mix(rows(response), inputs) for response, inputs in self._groups]
        values = np.hstack(pieces)[:, self._order]
        steps, moved = abs(np.diff(values)), abs(values[:, -1] - values[:, 0])
        creeps = (steps.sum(axis=1) <= 1.001 * moved) & (steps.max(axis=1, initial=0) < moved / 4)
        return np.where(creeps[:, None], values[:, -1:], values)

    def _sums(self, rows: Rows) -> tuple[Numbers, Numbers, Numbers]:
        """The RMS, the mean and the phasor of each row."""
        values = self._values(rows)
        rms, mean = np.sqrt(values**2 @ self._weights), values @ self._weights
        return rms, np.where(abs(mean) > 1e-4 * rms, mean, 0), values @ self._turns

    def _signed(self, rms: Numbers, mean: Numbers, phasor: Numbers) -> Numbers:
        lean = np.where(abs(mean) > _ONE_WAY * rms, mean, phasor if phasor.real.any() else mean)
        if self.is_alternating:
            return np.asarray(rms * np.exp(1j * np.angle(lean)))
        return np.where(lean.real < 0, -rms, rms)

    def _potential_rows(self, response: Response) -> Numbers:
        """By the nets of the last moment, which a relay's contacts may have numbered otherwise."""
        nets, used = np.zeros(self.layout.nets, np.intp), self.layout.ports >= 0
        then = response.layout
        nets[self.layout.net[self.layout.ports[used]]] = then.net[then.ports[used]]
        return np.asarray(response.potentials[nets])

    def means(self, cell: Cell) -> tuple[float, float]:
        """A part's mean voltage and current, which a meter for direct current shows."""
        number, side = self.layout.index[cell], SIDES.index(main_side(self.circuit.parts[cell]))
        return float(self._mean_volts[number]), float(self._mean_arms[number, side])

    def between(self, one: Terminal, other: Terminal) -> complex | None:
        if not self._comparable(one, other):
            return None
        sums = self._sums(lambda response: _across(response, one, other)[None])
        return complex(self._signed(*sums)[0])

    def power(self, cell: Cell) -> float | None:
        return self._mean_power(cell)

    def _power(self, cell: Cell) -> float:
        part, number, watts = self.circuit.parts[cell], self.layout.index[cell], 0.0
        has_three = len(part.sides) == 3 and part.kind not in (*WIRES, *LOGIC)

        def rows(side: str, response: Response) -> Numbers:
            ends, arm = ((cell, side), (cell, part.sides[-1])), SIDES.index(side)
            volts = _across(response, *ends) if has_three else response.volts[number]
            return np.array(
                [volts, response.links[self.layout.arm_link[number, arm]] * ENTERING[arm]]
            )

        for side in part.sides[:2] if has_three else main_side(part):
            if self.layout.arm_link[number, SIDES.index(side)] >= 0:
                watts += float(self._values(partial(rows, side)).prod(axis=0) @ self._weights)
        apparent = abs(self.volts[number]) * (self.current(cell) or 0)
        return watts if abs(watts) > 1e-4 * apparent else 0.0


def _across(response: Response, one: Terminal, other: Terminal) -> Numbers:
    nets = [response.layout.net_at(*one), response.layout.net_at(*other)]
    high, low = response.potentials[nets] + response.lifts[response.island[nets]]
    return np.asarray(high - low)
