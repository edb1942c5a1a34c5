"""The state of a worked solution, and the steps that its methods have in common."""

from typing import ClassVar, TypeVar

import msgspec
import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.primitives import Gap, Heater, Junction, Wire
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.settling_detector import Change
from chalkgrid.solvers.shared.run import Cell


class WorkingStep(msgspec.Struct, frozen=True, gc=False):
    line: ClassVar[str]
    milestone: ClassVar[bool] = False


class Stop(WorkingStep, frozen=True):
    """The method can go no further. The currents then come from nodal analysis."""

    line = "stop"
    milestone = True
    reason: str
    cells: tuple[Cell, ...] = ()
    time: float | None = None


class OhmsLaw(WorkingStep, frozen=True):
    line = "ohm"
    milestone = True
    volts: float
    ohms: float
    amps: float
    inner: float = 0
    """The part of `ohms` that is inside the sources."""


class Done(WorkingStep, frozen=True):
    """The last step. There is no solution for some circuits, and the `Stop` before it says why."""

    line = "done"
    milestone = True
    solution: Solution | None
    time: float | None = None
    """The moment shown, where the circuit had to be followed in time."""
    unsettled: Change | None = None


class SolvedByFallback(Done, frozen=True):
    """The last step after a `Stop`: the method's own program never reaches its last line."""

    line = "stop"


def beyond_the_methods(layout: Layout) -> tuple[Cell, ...]:
    """The parts that are more than one resistance, source or diode, which no method writes out."""
    count = len(layout.parts)
    inner = ~layout.are(Gap, Wire)[count:]
    return tuple(layout.cells[part] for part in np.unique(layout.owner[count:][inner]))


def curved_parts(circuit: Circuit) -> list[Cell]:
    """Those that have no fixed resistance."""
    filaments = (cell for cell, heater in circuit.branches(Heater) if heater.rise)
    return sorted({*filaments, *(cell for cell, _ in circuit.branches(Junction))})


M = TypeVar("M", bound=WorkingStep)


class MethodState:
    """The steps so far. A worked solution is short, so its picture is drawn from all of them."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.moves: list[WorkingStep] = []

    @property
    def step(self) -> WorkingStep | None:
        return self.moves[-1] if self.moves else None

    @property
    def solution(self) -> Solution | None:
        return self.step.solution if isinstance(self.step, Done) else None

    def apply(self, step: WorkingStep) -> None:
        self.moves.append(step)

    def copy(self) -> "MethodState":
        twin = MethodState(self.circuit)
        twin.moves = self.moves.copy()
        return twin

    def all_of(self, kind: type[M]) -> list[M]:
        return [move for move in self.moves if isinstance(move, kind)]

    def last(self, kind: type[M]) -> M | None:
        return next((move for move in reversed(self.moves) if isinstance(move, kind)), None)
