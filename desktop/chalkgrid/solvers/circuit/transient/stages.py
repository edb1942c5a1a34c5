"""One step of the fourth order, made of backward Euler stages that share a matrix.

The method is the implicit half of Kennedy and Carpenter's ARK4(3)6L[2]SA. Unlike the trapezoidal
rule it lets whatever is too fast for the step die at once, so a blocked coil cannot ring; unlike
backward Euler it keeps an oscillation's height and phase.
"""

from collections.abc import Callable
from itertools import chain

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.transient.companion import Companion, Instant

REACH = 1 / 4
"""Each stage's own share of the step."""
TIMES = 1 / 2, 83 / 250, 31 / 50, 17 / 20, 1
WEIGHTS = np.array(
    [
        [1 / 4, 0, 0, 0, 0, 0],
        [8611 / 62500, -1743 / 31250, 0, 0, 0, 0],
        [5012029 / 34652500, -654441 / 2922500, 174375 / 388108, 0, 0, 0],
        [
            15267082809 / 155376265600,
            -71443401 / 120774400,
            730878875 / 902184768,
            2285395 / 8070912,
            0,
            0,
        ],
        [82889 / 524892, 0, 15625 / 83664, 69875 / 102672, -2260 / 8211, 0],
    ]
)
"""Of the slopes at the start and at the earlier stages, in each stage's past."""
_THIRD_ORDER = np.array(
    [
        4586570599 / 29645900160,
        0,
        178811875 / 945068544,
        814220225 / 1159782912,
        -3700637 / 11593932,
        61727 / 225920,
    ]
)
_ERROR = np.append(WEIGHTS[-1, :-1], REACH) - _THIRD_ORDER


def take_step(
    companion: Companion,
    before: Instant,
    levels: Callable[[float], list[float]],
    end: float,
    size: float,
) -> tuple[Instant, Numbers]:
    """The moment at `end`, and an estimate of the error in what it holds."""
    if not len(before.held):
        return companion.take(before.held, levels(end), before.port_volts), before.held
    if companion.is_linear:
        return _linear_step(
            companion, before, [levels(end - (1 - at) * size) for at in TIMES], size
        )
    slopes, weights = np.zeros((len(_ERROR), len(before.held))), size * WEIGHTS
    slopes[0], stage = before.slope, before
    for number, share in enumerate(TIMES):
        past = before.held + weights[number].dot(slopes)
        stage = companion.take(past, levels(end - (1 - share) * size), stage.port_volts)
        slopes[number + 1] = stage.slope
    return stage, companion.surviving(size * _ERROR.dot(slopes), stage.tangent)


def _linear_step(
    companion: Companion, before: Instant, levels: list[list[float]], size: float
) -> tuple[Instant, Numbers]:
    """The same stages, multiplied out once."""
    if companion.whole_step is None:
        companion.whole_step = _multiplied_out(companion, size)
    given = np.concatenate((before.held, before.slope, list(chain(*levels))))
    gain, slope, error, past = companion.whole_step.dot(given).reshape(4, -1)
    inputs = companion.linear_inputs(levels[-1], before.held + past)
    return Instant(before.held + gain, slope, inputs, before.port_volts), error


def _multiplied_out(companion: Companion, size: float) -> Numbers:
    """Changes are kept apart from what is held, so that small ones keep their digits."""
    by_level, by_past = companion.linear_slopes()
    stores, drives = by_level.shape
    given = np.eye(2 * stores + len(TIMES) * drives)
    held, slopes = given[:stores], np.zeros((len(_ERROR), stores, len(given)))
    slopes[0] = given[stores : 2 * stores]
    for number, levels in enumerate(np.split(given[2 * stores :], len(TIMES))):
        past = size * np.tensordot(WEIGHTS[number], slopes, 1)
        slopes[number + 1] = by_level @ levels + by_past @ (held + past)
    error = size * np.tensordot(_ERROR, slopes, 1)
    reach = size * REACH
    return np.vstack([past + reach * slopes[-1], slopes[-1], error + reach * by_past @ error, past])
