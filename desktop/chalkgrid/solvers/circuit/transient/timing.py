"""How long a circuit is followed and in what steps, unless the user says."""

from math import floor, inf, log10, tau
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.kinds import SWITCHES, Trait
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.modes import natural_rates
from chalkgrid.solvers.circuit.network.wiring import position_of
from chalkgrid.solvers.circuit.primitives import (
    WORKED,
    Capacitor,
    Coil,
    Heater,
    Junction,
    Transport,
    Winding,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.sources import edged, last_flip

_STEPS_IN_SPAN, STEPS_IN_PERIOD, _MAX_STEPS = 500, 80, 200_000
_SWITCHES_TRIED = 4
_MAX_PERIODS_SHOWN, _PERIODS_SHOWN = 20, 6
_SLOWEST_PACE = 0.01
LESSON_SECONDS = 60


class Timing(NamedTuple):
    step: float
    span: float
    end: float
    """The span, or later where a switch is flipped late."""
    period: float | None
    """The slowest source's, over which readings are averaged."""


def choose_timing(circuit: Circuit) -> Timing:
    """Flips only put off the end, so a flip never changes what came before it."""
    periods = [1 / wave.hertz for wave in circuit.waves if wave.hertz]
    # With a stored span only ringing matters, and nothing rings without a coil.
    needs_rates = not circuit.span or (not circuit.step and circuit.branches(Coil, Winding))
    rates = _rates(circuit) if needs_rates else np.zeros(0, complex)
    ringing = rates[abs(rates.imag) > abs(rates.real)]
    fastest = min([*periods, *(tau / abs(ringing.imag))], default=inf)
    settling = max((min(5 / max(-r.real, 1e-30), 8 * tau / abs(r)) for r in rates), default=0)
    if periods:
        settling = min(max(settling + max(periods), 4 * max(periods)), 20 * max(periods))
    span = circuit.span or _rounded(settling or 1, up=True)
    # A single event should still be on the oscilloscope's record at the end of a long span.
    finest = _rounded(span / (_MAX_STEPS if periods else _MAX_STEPS / 10), up=True)
    step = circuit.step or max(
        _rounded(min(span / _STEPS_IN_SPAN, fastest / STEPS_IN_PERIOD), up=False), finest
    )
    # Every edge of a pulse is a moment anyway, so a longer step would only blur its edges.
    step = min([step, *(1 / wave.hertz for wave in edged(circuit))])
    flipped = last_flip(circuit)
    end = span if circuit.span and flipped < span * (1 - 1e-9) else flipped + span
    return Timing(step, span, end, max(periods, default=None))


def few_periods(span: float, period: float | None) -> float:
    """The span, or a shorter one if it holds too many periods to tell apart."""
    is_crowded = period and span > _MAX_PERIODS_SHOWN * period
    return _rounded(_PERIODS_SHOWN * period, up=True) if period and is_crowded else span


def ringing_period(circuit: Circuit, span: float) -> float | None:
    """Of the slowest ringing that lasts through much of a span, after the last flip."""
    rates = natural_rates(Layout(circuit))
    lasting = rates[(abs(rates.imag) > abs(rates.real)) & (-rates.real * span < 20)]
    return float(tau / abs(lasting.imag).min()) if len(lasting) else None


def finest_pace(circuit: Circuit, step: float) -> float:
    """The usual step, or a shorter one where a slow branch has made it too long for a relay."""
    if not circuit.cells_with(Trait.WORKS_CONTACTS, Trait.BOOLEAN):
        return step
    quickest = min([step, *(0.01 / abs(_rates(circuit))), _SLOWEST_PACE])
    return float(max(quickest, step / 1e4))


def periods_within(circuit: Circuit, time: float) -> float:
    """How many swings of the fastest source, or of lasting ringing, fit in a time."""
    ringing = (abs(r.imag) / tau * min(time, 15 / max(-r.real, 1e-30)) for r in _rates(circuit))
    return float(max([0, *ringing, *(wave.hertz * time for wave in circuit.waves)]))


def fastest_hertz(circuit: Circuit) -> float:
    """The frequency of the fastest sine source or lightly damped ringing."""
    ringing = (abs(r.imag) / tau for r in _rates(circuit) if abs(r.imag) > abs(r.real))
    sines = (wave.hertz for wave in circuit.waves if wave.shape == "sine")
    return float(max([0, *ringing, *sines]))


def _rates(circuit: Circuit) -> Numbers:
    """The circuit's rates as it starts, with each of a few switches flipped, and with all."""
    switches = circuit.cells_of(*SWITCHES)
    trials = {(), tuple(switches), *((cell,) for cell in switches[:_SWITCHES_TRIED])}
    rates = [np.array([-h.cooling / h.seconds for _, h in circuit.branches(Heater)], complex)]
    for trial in sorted(trials) if circuit.branches(Capacitor, Coil, Winding) else ():
        layout = Layout(circuit, position_of(circuit, 0) ^ {(cell, WORKED) for cell in trial})
        rates.append(natural_rates(layout))
        junctions, transistors = layout.are(Junction), layout.are(Transport)
        if junctions.any():
            rates.append(natural_rates(layout, junctions))
        if transistors.any():
            rates.append(natural_rates(layout, junctions & ~transistors))
    return np.concatenate(rates)


def _rounded(seconds: float, up: bool) -> float:
    """A round number of seconds near by."""
    power = floor(log10(seconds))
    leads = (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if up else (10, 5, 2, 1)
    choices = [float(f"{lead}e{power}") for lead in leads]
    if up:
        return next(choice for choice in choices if choice >= seconds * (1 - 1e-6))
    return next(choice for choice in choices if choice <= seconds * (1 + 1e-6))
