"""One backward Euler step of one size, with the switches in one position. It is factorised once,
and every stage of every step of that size is taken with it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.modes import admittances, unit_emfs
from chalkgrid.solvers.circuit.network.ports import STAND_IN, Ports, PortView
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.primitives import Coil, Heater

_HASTY_ROUNDS = 25
_NONE = np.zeros(0)
_MAX_STEPS = 12


class Instant(NamedTuple):
    held: Numbers
    """What cannot jump: each capacitor's voltage and coil's current, then each heater's heat."""
    slope: Numbers
    """How fast that is changing."""
    inputs: Numbers
    """The amounts of the response's cases that give everything else."""
    port_volts: Numbers | None = None
    """None before switch-on."""
    port_amps: Numbers = _NONE
    tangent: Numbers = _NONE


class Companion:
    """Over a short time, `reach`, a store acts as a resistor with an emf that holds its past."""

    def __init__(self, layout: Layout, heights: Numbers, ports: Ports, reach: float) -> None:
        stores, numbers = layout.stores, ports.numbers
        is_coil = layout.are(Coil)[stores]
        admittance = admittances(layout, 1 / reach)
        admittance[numbers] = STAND_IN
        emf = np.column_stack([heights, unit_emfs(layout, np.append(stores, numbers))])
        self.response = response = Response(layout, admittance, emf)
        self._reach, self._ports, self._stores = reach, ports, len(stores)

        own = admittance[stores]
        self._past_to_emf = np.where(is_coil, -1 / own, 1)
        amps, volts = own[:, None] * response.drops[stores], response.volts[stores]
        size = (layout.values("farads") + layout.values("henries"))[stores]
        self._slopes = np.where(is_coil[:, None], volts, amps) / size[:, None]
        self._levels = heights.shape[1]
        linear = self._levels + len(stores)
        self._open_volts = response.volts[numbers, :linear]
        self._view = PortView(
            response.volts[numbers, linear:],
            response.drops[numbers, linear:],
            ports.ohms,
            response.dead[layout.first[numbers]],
        )
        self._heaters = list(ports.heaters.values())
        self._heater_volts = (response.volts * layout.are(Heater)[:, None])[layout.heaters]
        self.is_linear = not (len(numbers) or self._heaters)
        self.whole_step: Numbers | None = None
        """All the stages of a linear circuit's step as one matrix, once that has been needed."""

    def linear_inputs(self, levels: list[float], past: Numbers) -> Numbers:
        return np.concatenate((levels, past[: self._stores] * self._past_to_emf))

    def take(
        self, past: Numbers, levels: list[float], guess: Numbers | None, is_patient: bool = False
    ) -> Instant:
        """The moment `reach` after `past`, when the waveforms have these levels."""
        stores, ports = self._stores, self._ports
        inputs = self.linear_inputs(levels, past)
        for place, heater in enumerate(self._heaters, stores):
            heater.past, heater.reach = float(past[place]), self._reach
        volts = amps = tangent = _NONE
        if ports.cells:
            linearised = partial(self._view.voltages, self._open_volts.dot(inputs))
            if guess is None:
                guess = ports.switch_on(linearised)
            if is_patient:
                volts, amps, tangent = ports.settle_patiently(guess, linearised)
            else:
                volts, amps, tangent = ports.settle(guess, linearised, _HASTY_ROUNDS)
            inputs = np.concatenate((inputs, self._view.emfs(volts, amps)))
        slope = self._slopes.dot(inputs)
        if self._heaters:
            across = self._heater_volts.dot(inputs).tolist()
            slope = np.append(
                slope, [h.pace(u) for h, u in zip(self._heaters, across, strict=True)]
            )
        return Instant(past + self._reach * slope, slope, inputs, volts, amps, tangent)

    def surviving(self, error: Numbers, tangent: Numbers) -> Numbers:
        """What is left of an error in the past after the step: a stiff circuit forgets it."""
        stores = self._stores
        inputs = error[:stores] * self._past_to_emf
        if self._ports.cells:
            open_volts = self._open_volts[:, self._levels :].dot(inputs)
            volts = self._view.voltages(open_volts, tangent, 0 * open_volts)
            inputs = np.concatenate((inputs, self._view.emfs(volts, tangent.dot(volts))))
        error[:stores] += self._reach * self._slopes[:, self._levels :].dot(inputs)
        return error

    def linear_slopes(self) -> tuple[Numbers, Numbers]:
        """Without ports, the slopes per unit of each waveform's level and of each store's past."""
        by_level, by_emf = np.hsplit(self._slopes, [self._levels])
        return by_level, by_emf * self._past_to_emf


class JustAfter(NamedTuple):
    instant: Instant
    drift: Numbers | None
    """The change of the inputs in one tiny step; None in a surge that nothing limits."""


def just_after(
    companion: Companion,
    before: Instant,
    levels: Callable[[float], list[float]],
    time: float,
    size: float,
    least_slope: Numbers,
) -> JustAfter:
    """How things are just after a jump, found from a few tiny steps.

    The first steps absorb any spark. Once two agree, they point back to the instant itself.
    """
    last = before
    for number in range(1, _MAX_STEPS + 1):
        previous = last
        last = companion.take(last.held, levels(time + number * size), last.port_volts, True)
        bend = abs(last.slope - previous.slope)
        if number >= 3 and ((bend <= abs(last.slope) / 20) | (bend <= least_slope)).all():
            held, slope, inputs = (
                new - number * (new - old) for new, old in zip(last[:3], previous[:3], strict=True)
            )
            instant = last._replace(held=held, slope=slope, inputs=inputs)
            return JustAfter(instant, last.inputs - previous.inputs)
    return JustAfter(last, None)
