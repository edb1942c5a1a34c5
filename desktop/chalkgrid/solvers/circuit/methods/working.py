"""The state of a worked solution, and the steps that its methods have in common."""

from typing import ClassVar, TypeVar

import msgspec

from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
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


class OhmsLaw(WorkingStep, frozen=True):
    line = "ohm"
    milestone = True
    volts: float
    ohms: float
    amps: float


class Done(WorkingStep, frozen=True):
    """The last step. There is no solution where a diode's current was not found, or at a lossless
    resonance; the `Stop` before it says which."""

    line = "done"
    milestone = True
    solution: Solution | None


class DoneOtherwise(Done, frozen=True):
    """The last step after a `Stop`: the method's own program never reaches its last line."""

    line = "stop"


M = TypeVar("M", bound=WorkingStep)


class Working:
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

    def copy(self) -> "Working":
        twin = Working(self.circuit)
        twin.moves = self.moves.copy()
        return twin

    def all_of(self, kind: type[M]) -> list[M]:
        return [move for move in self.moves if isinstance(move, kind)]

    def last(self, kind: type[M]) -> M | None:
        return next((move for move in reversed(self.moves) if isinstance(move, kind)), None)
