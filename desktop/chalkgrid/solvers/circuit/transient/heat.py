"""The heat that a part has given off in a run in time: its power, summed over the record."""

import numpy as np

from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell

_MAX_DOUBT = 0.005


def heat_so_far(record: Recording, cell: Cell) -> float | None:
    """None where the current changes too much from one moment to the next for the sum to hold."""
    part, times = record.circuit.parts[cell], record.times()
    amps = record.values(Trace(cell, "current"))
    volts = amps * part.ohms if part.kind in SOURCES else record.values(Trace(cell, "voltage"))
    steps, ends = np.diff(times), (amps * volts)[:-1] + (amps * volts)[1:]

    def simpson(mid_amps: Numbers, mid_volts: Numbers) -> float:
        return float((steps * (ends + 4 * mid_amps * mid_volts))[steps > 0].sum() / 6)

    straight = [(values[:-1] + values[1:]) / 2 for values in (amps, volts)]
    curved = [mid - _sag(steps, each) for mid, each in zip(straight, (amps, volts), strict=True)]
    rough, fine = simpson(*straight), simpson(*curved)
    return fine if abs(fine - rough) <= _MAX_DOUBT * fine + 1e-18 else None


def _sag(steps: Numbers, values: Numbers) -> Numbers:
    """How far below its chord the middle of each step lies, on a parabola through a neighbouring
    moment. A step that stands alone between two jumps is suspected of the worst."""
    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = np.where(steps > 0, np.diff(values) / steps, np.nan)
        bends = np.diff(slopes) / (steps[:-1] + steps[1:])
    after, before = np.append(bends, np.nan)[: len(steps)], np.append(np.nan, bends)[: len(steps)]
    sag = np.where(np.isnan(after), before, after) * steps**2 / 4
    return np.where(np.isnan(sag), np.diff(values) / 2, sag)
