"""How things are just after a jump, found from a few tiny steps."""

from collections.abc import Callable
from typing import NamedTuple

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.transient.companion import Companion, Instant

_MAX_STEPS = 12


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
    """The first steps absorb any spark. Once two agree, they point back to the instant itself."""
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
