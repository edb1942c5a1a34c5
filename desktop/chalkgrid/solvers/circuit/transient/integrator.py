"""The trapezoidal rule, with backward Euler after each switching and shorter steps where needed."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from chalkgrid.solvers.circuit.network.diodes import Diodes, DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.parts import STORES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.companion import Companion, Instant
from chalkgrid.solvers.circuit.transient.sources import waveforms

# Inner steps are the step over a power of two, so that a few factorisations serve a whole run.
_AFTER_JUMP, _INSTANT, _FINEST = 12, 20, 32
_EULER_STEPS, _CALM_STEPS = 2, 2
_STEPS_BETWEEN_PAUSES = 8
_TOLERANCE, _TOLERANCE_WITH_DIODES = 4e-7, 1e-5


class TooFastError(ArithmeticError):
    """The circuit changes so much faster than the step that following it would take too long."""


class Integrator:
    """Carries a circuit's charges and currents forward from rest."""

    def __init__(self, circuit: Circuit, step: float) -> None:
        self._circuit, self._step = circuit, step
        self._switches = [circuit.parts[cell] for cell in circuit.cells_of("switch")]
        self._layouts: dict[tuple[bool, ...], Layout] = {}
        self._companion = lru_cache(maxsize=160)(self._new_companion)
        self.time = 0.0
        self.inner_steps = 0
        self.factorisations = 0
        self._set_switches()
        layout = self._layout
        self._waveforms, self._heights = waveforms(layout)
        self._diodes = Diodes(layout)
        stores = layout.are(*STORES)
        rest = np.zeros(stores.sum())
        self._now = Instant(rest, rest, np.zeros(len(self._diodes.numbers)), rest)
        self._bend, self._last_size = rest, 0.0
        self._tolerance = _TOLERANCE_WITH_DIODES if len(self._diodes.numbers) else _TOLERANCE
        # Errors are judged against the most that a store has held, and at first against a little.
        volts = abs(self._heights).max(initial=0) or 1
        henries = layout.values("henries")[stores]
        self._scale = 0.01 * volts * np.divide(step, henries, out=rest + 1, where=henries > 0)

    def resume(self, time: float, held: Numbers) -> None:
        """Go on from charges and currents that were found in another way."""
        self.time, self._now = time, self._now._replace(held=held)
        self._scale = np.maximum(self._scale, abs(held))

    def _set_switches(self) -> None:
        self._since_jump = self.time + self._step * 1e-6
        position = tuple(switch.closed_at(self._since_jump) for switch in self._switches)
        if position not in self._layouts:
            if len(self._layouts) > 16:
                self._layouts.clear()
            self._layouts[position] = Layout(self._circuit, self._since_jump)
        self._layout = self._layouts[position]
        self._level, self._euler_steps, self._calm_steps = _AFTER_JUMP, _EULER_STEPS, 0

    def _new_companion(self, layout: Layout, reach: float) -> Companion:
        self.factorisations += 1
        return Companion(layout, self._heights, self._diodes, reach)

    def _levels(self, time: float) -> list[float]:
        return [shape.at(time, self._since_jump) for shape in self._waveforms]

    def jump(self) -> tuple[Response, Numbers, Numbers]:
        """Let the switches and pulses that are due change, and tell how things are just after."""
        self._set_switches()
        size = self._step / 2**_INSTANT
        companion, instants = self._companion(self._layout, size), [self._now]
        for number in (1, 2, 3):
            instants.append(
                companion.take(instants[-1], self._levels(self.time + number * size), False)
            )
        # The first tiny step absorbs any spark; the next two point back to the instant itself.
        second, third = instants[2].inputs, instants[3].inputs
        return companion.response, 3 * second - 2 * third, third - second

    def advance(
        self, until: float, most_steps: int
    ) -> Generator[None, None, tuple[Response, Numbers]]:
        """Move on to a time before which nothing jumps, pausing now and then on the way."""
        left = until - self.time
        for taken in range(1, most_steps + 1):
            if taken % _STEPS_BETWEEN_PAUSES == 0:
                yield
            size = self._step / 2**self._level
            is_last = left < size * (1 + 1e-6)
            if left < size * (1 - 1e-6):
                size = float(f"{left:.7g}")
            companion = self._companion(self._layout, size if self._euler_steps else size / 2)
            time = until if is_last else until - (left - size)
            if self._try(companion, time, size):
                self.time, left = time, left - size
                if self._level and self._calm_steps >= _CALM_STEPS:
                    self._lengthen(0 if is_last else left)
                if is_last:
                    return companion.response, self._now.inputs
        raise TooFastError

    def _try(self, companion: Companion, time: float, size: float) -> bool:
        """Take one inner step, or shorten the steps if it is not accurate enough."""
        before, is_euler = self._now, self._euler_steps > 0
        self.inner_steps += 1
        try:
            after = companion.take(before, self._levels(time), not is_euler)
        except DivergenceError:
            if self._level == _FINEST:
                raise
            self._shorten()
            return False
        bend = (after.slope - before.slope) / size
        scale = np.maximum(self._scale, abs(after.held))
        if is_euler:
            error, weight = bend, size**2 / 2
        else:
            error, weight = bend - self._bend, size**3 / (6 * (size + self._last_size))
        miss = weight * max(map(abs, (error / scale).tolist()), default=0) / self._tolerance
        if miss > 1 and self._level < _FINEST:
            self._shorten()
            return False
        self._now, self._scale, self._bend, self._last_size = after, scale, bend, size
        self._calm_steps = self._calm_steps + 1 if miss < 1 / 10 else 0
        self._euler_steps -= is_euler
        blocks = len(after.junctions) and ((after.junctions < 0) & (before.junctions > 0)).any()
        if miss > 1 or blocks:
            self._euler_steps = _EULER_STEPS
        return True

    def _shorten(self) -> None:
        self._level, self._calm_steps = self._level + 1, 0

    def _lengthen(self, left: float) -> None:
        """After a few calm steps, unless that would leave an odd one at the end."""
        steps = left / self._step * 2**self._level
        if abs(steps % 2 - 1) > 1e-3:
            self._level, self._calm_steps = self._level - 1, 0
