"""One step of the fourth order, made of backward Euler stages that share a matrix.

The method is the implicit half of Kennedy and Carpenter's ARK4(3)6L[2]SA. Unlike the trapezoidal
rule it lets whatever is too fast for the step die at once, so a blocked coil cannot ring; unlike
backward Euler it keeps an oscillation's height and phase.
"""

from collections.abc import Callable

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
    slopes, weights = np.zeros((len(_ERROR), len(before.held))), size * WEIGHTS
    slopes[0], stage = before.slope, before
    for number, share in enumerate(TIMES):
        past = before.held + weights[number].dot(slopes)
        stage = companion.take(past, levels(end - (1 - share) * size), stage.port_volts)
        slopes[number + 1] = stage.slope
    return stage, companion.surviving(size * _ERROR.dot(slopes), stage.tangent)
