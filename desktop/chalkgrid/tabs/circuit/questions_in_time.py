"""What a worksheet asks about a circuit that changes in time."""

from collections.abc import Iterator, Sequence
from math import isclose, isnan

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.question import Unknown
from chalkgrid.solvers.circuit.kinds import SOURCES, STORES, SWITCHES, Trait
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.recording import Recording, readings
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import plotted
from chalkgrid.tabs.circuit.words.units import quantity

LAB_TOLERANCE = 0.05
"""For a value that is read from a plot, or worked out from rounded readings."""
_DIGITS = 3
_MAX_FLIPS_TOLD = 4
_SHARE_OF_THE_CHANGE = 0.6
_MIN_MEAN = 1e-3
"""As a share of the peak; a smaller mean is that of a wave which averages to nothing."""


def asked_in_time(record: Recording, traces: Sequence[Trace]) -> tuple[str, list[Unknown]]:
    if record.tick is None or not traces:
        return "", []
    circuit, names = record.circuit, WrittenNames(record.circuit)
    advice = tr("A capacitor's voltage and a coil's current cannot jump: start from them.")
    unknowns = [
        Unknown(
            abs(value),
            advice,
            trace_name(names, trace) + word,
            quantity(abs(value), unit_of(trace), _DIGITS),
            unit=unit_of(trace),
            tolerance=LAB_TOLERANCE,
            is_signed=False,
        )
        for trace, word, value in _measured(record, traces)
        if not isnan(value)
    ]
    is_for_hand = not circuit.cells_with(Trait.EMPIRICAL, Trait.HARD_IN_TIME)
    how = (
        tr("Calculate the values below.")
        if is_for_hand
        else tr("Estimate or measure the values below.")
    )
    return f"{moment_told(record, traces)} {how}", unknowns


def _measured(record: Recording, traces: Sequence[Trace]) -> Iterator[tuple[Trace, str, float]]:
    """Under a periodic source, peaks and means; otherwise the values in the midst of a change."""
    circuit, times = record.circuit, record.times()
    if period := record.tick and record.tick.timing.period:
        for trace in traces:
            found = readings(times, plotted(record, trace), period)
            if found and circuit.parts[trace.cell].kind not in SOURCES:
                yield trace, ", " + tr("peak"), found.peak
                if abs(found.mean) > _MIN_MEAN * found.peak:
                    yield trace, ", " + tr("mean"), found.mean
        return
    stores, time = circuit.cells_of(*STORES)[:1], _telling_time(record, traces[0])
    stored = (Trace(cell, what) for cell in stores for what in ("voltage", "current"))
    for trace in dict.fromkeys([*traces, *stored]):
        yield trace, "", float(np.interp(time, times, plotted(record, trace)))


def moment_told(record: Recording, traces: Sequence[Trace]) -> str:
    if record.tick and record.tick.timing.period:
        time, when = (
            record.tick.time,
            tr_noop("Consider the period that ends {time} after switching on."),
        )
    else:
        time, when = (
            _telling_time(record, traces[0]),
            tr_noop("Consider the moment {time} after switching on."),
        )
    return " ".join([*flips_told(record.circuit, time), tr(when, time=quantity(time, "s"))])


def _telling_time(record: Recording, trace: Trace) -> float:
    """A round moment, not that of a flip, at which the trace has made a good part of its change."""
    times, values = record.times(), np.nan_to_num(plotted(record, trace))
    change, end = abs(values - values[0]), float(times[-1])
    passed = times[np.argmax(change >= _SHARE_OF_THE_CHANGE * change.max())] or end / 2
    flips = [flip for part in record.circuit.parts.values() for flip in part.flips]
    rounded = (float(f"{passed * later:.1e}") for later in (1, 1.1, 1.25, 1.5))
    clear = (time for time in rounded if not any(isclose(time, flip) for flip in flips))
    return min(next(clear, end), end)


def flips_told(circuit: Circuit, until: float) -> Iterator[str]:
    """The picture shows each switch as it starts."""
    names = WrittenNames(circuit)
    for cell in circuit.cells_of(*SWITCHES):
        flips = [quantity(time, "s") for time in circuit.parts[cell].flips if time <= until]
        if len(flips) > _MAX_FLIPS_TOLD:
            raise InputError("{name} is flipped too often to tell on paper.", name=names[cell])
        if flips:
            yield tr("{name} is flipped at {times}.", name=names[cell], times="; ".join(flips))
