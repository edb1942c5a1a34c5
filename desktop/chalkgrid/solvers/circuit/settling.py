"""What a meter shows in a lesson, once a circuit has had time to settle."""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import TRANSISTORS, model_of
from chalkgrid.solvers.circuit.network.failures import NoAnswerError, RestlessError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import components
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.primitives import (
    Capacitor,
    Coil,
    Emf,
    Feed,
    Heater,
    Junction,
    Resistor,
    Transport,
    Winding,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.steady.periodic import repeating_state
from chalkgrid.solvers.circuit.transient.settling_detector import Change
from chalkgrid.solvers.circuit.transient.stream import (
    Halt,
    Tick,
    follow_coarsely,
    may_oscillate,
    pause_if_large,
)
from chalkgrid.solvers.circuit.transient.timing import LESSON_SECONDS, choose_timing
from chalkgrid.solvers.shared.run import Report, unreported

T = TypeVar("T")
_SPANS_TO_SETTLE, _MAX_SPANS = 4, 1000


class Settled(NamedTuple):
    solution: Solution
    time: float | None = None
    """The moment shown, where the circuit had to be followed in time."""
    unsettled: Change | None = None
    is_direct: bool = True
    """The equations of direct current give it, so a method can show the way to it."""

    @property
    def period(self) -> float | None:
        """Where the circuit oscillates by itself."""
        return self.unsettled.period if self.unsettled else None


def settle(circuit: Circuit) -> Generator[None, None, Settled | Halt]:
    """The state of a circuit when no moment is named. It pauses now and then, and may raise
    `NoAnswerError`, or `SingularError` at a lossless resonance."""
    yield from pause_if_large(circuit)
    if circuit.steady_analysis() is None:
        return _shown(repeating_state(circuit))
    if circuit.steady_analysis() == "alternating":
        return Settled(solve_alternating(circuit))
    if not _depends_on_its_past(circuit):
        return (yield from _direct_unless_it_oscillates(circuit))
    rest = yield from _followed_to_rest(circuit)
    if isinstance(rest, Halt) or rest.period:
        return rest
    with suppress(NoAnswerError):
        direct = solve_direct(circuit)
        if direct.faults or _agree(rest.solution, direct):
            return Settled(direct, rest.time if circuit.has_flips() else None)
    return rest


def _direct_unless_it_oscillates(circuit: Circuit) -> Generator[None, None, Settled]:
    """The equations also give a balance that an oscillator never keeps."""
    try:
        direct = Settled(solve_direct(circuit))
    except RestlessError:
        rest = yield from _followed_to_rest(circuit)
        if isinstance(rest, Halt):
            raise
        return rest
    if circuit.branches(Transport) and may_oscillate(circuit) and not direct.solution.faults:
        end = (1 + _SPANS_TO_SETTLE) * choose_timing(replace(circuit, span=None, step=None)).end
        rest = _shown((yield from follow_coarsely(circuit, end, standing=True)))
        if isinstance(rest, Settled) and rest.unsettled and rest.unsettled.trend == "swinging":
            return rest
    return direct


def _shown(last: Tick | Halt) -> Settled | Halt:
    if isinstance(last, Halt):
        return last
    return Settled(last.metered or last.solution(), last.time, last.unsettled, is_direct=False)


def steady_state(circuit: Circuit, report: Report = unreported) -> Settled | Halt:
    return run_through(settle(circuit), report)


def run_through(work: Generator[None, None, T], report: Report = unreported) -> T:
    """Its result. It reports at each pause, where a job may be cancelled."""
    try:
        while True:
            report(0)
            next(work)
    except StopIteration as end:
        found: T = end.value
        return found


def _depends_on_its_past(circuit: Circuit) -> bool:
    """Whether the way there can decide the end, which the equations of direct current ignore."""
    if not circuit.changes_in_time():
        return False
    layout = Layout(circuit, standing=True)
    stores, flips = len(layout.stores), circuit.has_flips()
    latched = {cell for cell, _ in circuit.latches if model_of(circuit.parts[cell], True).latches}
    own = sum(layout.cell_of(store) in latched for store in layout.stores.tolist())
    # A surge can melt a fuse, one fuse can save another, and a relay can hold itself or be first.
    if latched and (flips or stores > own or len(layout.heaters) > 1 or own > 1):
        return True
    if len(circuit.cells_of(*TRANSISTORS)) > 1 and (flips or stores):
        return True
    starts = layout.values("start")
    if starts[layout.are(Coil)].any():
        return True
    # A capacitor with no path to discharge by keeps what a diode, a flip or its start leaves it.
    capacitors = layout.are(Capacitor)
    paths = layout.are(Resistor, Heater, Emf, Coil, Winding)
    paths &= ~(layout.are(Feed) & (layout.ohms >= 1e9))
    piece = components(layout.nets, layout.first[paths], layout.second[paths])
    floats = (piece[layout.first[capacitors]] != piece[layout.second[capacitors]]).any()
    is_driven = layout.are(Junction, Feed).any() or starts[capacitors].any()
    return bool(floats and (flips or latched or is_driven))


def _followed_to_rest(circuit: Circuit) -> Generator[None, None, Settled | Halt]:
    """Five spans past the last flip; a junction creeps on, so with one, up to a minute."""
    usual = choose_timing(replace(circuit, span=None, step=None))
    ends = [usual.end + _SPANS_TO_SETTLE * usual.span]
    if circuit.latches or len(circuit.cells_of(*TRANSISTORS)) > 1:
        ends.insert(0, usual.end)  # An oscillator shows itself at once, and is slow to follow.
    if circuit.branches(Junction):
        later = usual.end - usual.span + min(LESSON_SECONDS, _MAX_SPANS * usual.span)
        ends += [later] if later > ends[-1] else []
    for end in ends:
        last = yield from follow_coarsely(circuit, float(f"{end:.12g}"), standing=True)
        if isinstance(last, Halt) or (last.unsettled and last.unsettled.trend == "swinging"):
            break
    return _shown(last)


def _agree(one: Solution, other: Solution) -> bool:
    """To the four digits that are shown."""
    pairs = (one.arm_amps, other.arm_amps, 1e-9), (one.volts, other.volts, 1e-6)
    return all(np.allclose(a, b, rtol=1e-5, atol=least) for a, b, least in pairs)
