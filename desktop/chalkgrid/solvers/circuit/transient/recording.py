"""The state of a run in time: the present moment, and a bounded record for the oscilloscope."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers, mix
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution, bounded
from chalkgrid.solvers.circuit.network.traces import Trace, has_value, trace_row, traced_branch
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick

PAGE = 250
MAX_PAGES = 80
"""The record holds the last 20,000 moments or a little more."""


class _Page:
    """Moments that no longer change, so the copies of a state share them and their traces."""

    def __init__(self, ticks: list[Tick]) -> None:
        self.ticks = ticks
        self.times = np.array([tick.time for tick in ticks])
        self._traces: dict[Trace, Numbers] = {}
        # At once, on the solver's thread: a jump to the end would leave all pages to one frame.
        self.peaks = self._peaks()

    def values(self, trace: Trace) -> Numbers:
        if trace not in self._traces:
            self._traces[trace] = self._worked_out(trace) if self.ticks else np.zeros(0)
        return self._traces[trace]

    def _worked_out(self, trace: Trace) -> Numbers:
        if trace.quantity == "closed":
            return np.array([t.response.layout.is_closed(trace.cell) for t in self.ticks], float)
        layout = self.ticks[0].response.layout
        number, scale = traced_branch(layout, trace)
        if trace.quantity not in ("voltage", "current") and number in layout.heaters:
            return np.array([scale * t.heats[layout.heaters.index(number)] for t in self.ticks])
        pieces = []
        for response, inputs, drift in self._stretches:
            total = mix(trace_row(response, trace), inputs, drift)
            pieces.append(total if has_value(response, trace) else total * np.nan)
        values = np.concatenate(pieces)
        if trace.quantity == "current":
            values[self._surges] = np.nan
        return bounded(trace.quantity, values)

    @cached_property
    def _surges(self) -> list[int]:
        return [n for n, tick in enumerate(self.ticks) if tick.line != "step" and tick.is_surge]

    def _peaks(self) -> tuple[float, float]:
        """The largest current and potential anywhere."""
        amps = volts = 0.0
        surging = {id(self.ticks[number].response) for number in self._surges}
        for response, inputs, drift in self._stretches:
            if drift is None and id(response) in surging:
                continue
            amps = abs(response.links @ inputs).max(initial=amps)
            volts = abs(response.potentials[response.layout.wired] @ inputs).max(initial=volts)
        return float(amps), float(volts)

    @cached_property
    def _stretches(self) -> list[tuple[Response, Numbers, Numbers | None]]:
        """Runs of moments that share a response, each with a column of inputs per moment."""
        stretches = []
        for (response, _), run in groupby(self.ticks, lambda t: (t.response, id(t.drift))):
            alike = list(run)
            drift = None if alike[0].drift is None else alike[0].drift[:, None]
            stretches.append((response, np.array([tick.inputs for tick in alike]).T, drift))
        return stretches


class Recording:
    def __init__(self, circuit: Circuit, keeps_all: bool = False) -> None:
        self.circuit, self._keeps_all = circuit, keeps_all
        self.step: Tick | Halt | None = None
        self.tick: Tick | None = None
        self.count = 0
        """Moments so far, including those that the record has dropped."""
        self._pages: tuple[_Page, ...] = ()
        self._recent: list[Tick] = []
        self._solution: Solution | None = None
        self._open_page: _Page | None = None

    def apply(self, step: Tick | Halt) -> None:
        self.step = step
        if isinstance(step, Tick):
            self.tick, self._solution, self._open_page = step, None, None
            self.count += 1
            self._recent.append(step)
            if len(self._recent) == PAGE:
                kept = self._pages if self._keeps_all else self._pages[1 - MAX_PAGES :]
                self._pages = (*kept, _Page(self._recent))
                self._recent = []

    def copy(self) -> "Recording":
        twin = Recording(self.circuit)
        vars(twin).update(vars(self), _recent=self._recent.copy())
        return twin

    @property
    def solution(self) -> Solution | None:
        if self._solution is None and self.tick:
            self._solution = self.tick.metered or self.tick.solution()
        return self._solution

    def time_window(self) -> tuple[float, float]:
        """The whole run, or else what the record still holds of it."""
        if self.tick is None:
            return 0, 1
        timing, room = self.tick.timing, MAX_PAGES * PAGE
        if self._keeps_all or max(self.count, timing.end / timing.step) <= room:
            return 0, timing.end
        return float(self._record()[0].times[0]), self.tick.time

    def times(self) -> Numbers:
        return np.concatenate([page.times for page in self._record()])

    def values(self, trace: Trace) -> Numbers:
        """A value for each of `times`; NaN, a gap in the curve, where there is no number."""
        return np.concatenate([page.values(trace) for page in self._record()])

    def peaks(self) -> tuple[float, float]:
        """The largest current and potential on record, which set the picture's scales."""
        amps, volts = zip(*(page.peaks for page in self._record()), strict=True)
        return max(amps), max(volts)

    def _record(self) -> tuple[_Page, ...]:
        if self._open_page is None:
            self._open_page = _Page(self._recent.copy())
        return *self._pages, self._open_page


class Readings(NamedTuple):
    peak: float
    rms: float
    mean: float


def readings(times: Numbers, values: Numbers, period: float | None) -> Readings | None:
    """Over the last period of the slowest source, or over the whole record without one."""
    if period and len(times) and times[-1] - period > times[0]:
        start = times[-1] - period
        later = times > start
        values = np.append(np.interp(start, times, values), values[later])
        times = np.append(start, times[later])
    # A lone gap is the instant of a surge, which has no size and takes no time.
    known = ~np.isnan(values)
    if not known.any() or (~known[1:] & ~known[:-1]).any():
        return None
    times, values = times[known], values[known]
    peak, length = float(abs(values).max()), times[-1] - times[0]
    if not length:
        return Readings(peak, peak, float(values[-1]))
    mean = float(np.trapezoid(values, times) / length)
    rms = float(np.trapezoid(values**2, times) / length) ** 0.5
    return Readings(peak, rms, mean if abs(mean) > 1e-6 * peak else 0.0)
