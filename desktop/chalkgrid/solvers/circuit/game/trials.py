"""A circuit tried with its switches, sliders and sensors set one way or another."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import rated_watts
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import Measure, Setting
from chalkgrid.solvers.circuit.settling import Settled, steady_state
from chalkgrid.solvers.shared.run import Cell, Report, unreported

When = tuple[Setting, ...]

_FULL_AMPS = 0.02
_LIT, _DARK = 0.05, 0.001
"""Shares of full brightness."""


class Trials:
    """Solves each way of setting the circuit once."""

    def __init__(self, circuit: Circuit, report: Report = unreported) -> None:
        self.circuit, self._report = circuit, report
        self._solutions: dict[When, Solution | None] = {}

    def solution(self, when: When = ()) -> Solution | None:
        """None where the circuit has no steady state."""
        if when not in self._solutions:
            try:
                self._solutions[when] = self._steady(with_settings(self.circuit, when))
            except (NoAnswerError, SingularError):
                self._solutions[when] = None
        return self._solutions[when]

    def _steady(self, circuit: Circuit) -> Solution | None:
        rest = steady_state(circuit, self._report) if circuit.steady_analysis() else None
        if not isinstance(rest, Settled) or (rest.unsettled and rest.unsettled.trend == "swinging"):
            return None
        return rest.solution


def with_settings(circuit: Circuit, when: When) -> Circuit:
    parts = dict(circuit.parts)
    for each in when:
        if each.knob == "closed":
            parts[each.cell] = replace(parts[each.cell], closed=bool(each.value), flips=())
        else:
            parts[each.cell] = replace(parts[each.cell], **{each.knob: each.value})
    return replace(circuit, parts=parts)


def positions(switches: Sequence[Cell]) -> list[When]:
    """From all open to all closed, the first switch changing the most slowly."""
    return [
        tuple(Setting(cell, "closed", value) for cell, value in zip(switches, row, strict=True))
        for row in product((0, 1), repeat=len(switches))
    ]


def measured(solution: Solution, cell: Cell, measure: Measure) -> float | None:
    """A size, whichever way the part faces. None for the resistance of an open circuit."""
    if measure == "resistance":
        ohms = solution.total_resistance
        return None if ohms is None else abs(ohms)
    read = {"current": solution.current, "voltage": solution.voltage, "power": solution.power}
    return abs(read[measure](cell) or 0)


def is_lit(solution: Solution, cell: Cell) -> bool | None:
    """None for a glimmer, which is neither on nor off."""
    if watts := rated_watts(solution.circuit.parts[cell]):
        share = (solution.power(cell) or 0) / watts
    else:
        share = (solution.current(cell) or 0) / _FULL_AMPS
    return True if share >= _LIT else False if share < _DARK else None
