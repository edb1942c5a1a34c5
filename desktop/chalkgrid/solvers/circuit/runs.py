"""From a circuit to its run."""

from collections.abc import Iterator

from chalkgrid.solvers.circuit.methods.nodal import nodal
from chalkgrid.solvers.circuit.methods.phasors import phasors
from chalkgrid.solvers.circuit.methods.reduction import reduce
from chalkgrid.solvers.circuit.methods.walk import walk
from chalkgrid.solvers.circuit.methods.working import (
    Done,
    DoneOtherwise,
    Stop,
    Working,
    WorkingStep,
)
from chalkgrid.solvers.circuit.network.diodes import DivergenceError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.transient.recording import PAGE, Recording
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick, ticks
from chalkgrid.solvers.shared.run import Run

CircuitState = Working | Recording

_METHODS = {"walk": walk, "reduction": reduce, "nodal": nodal}
_MOMENTS_KEPT = 40_000


def start(circuit: Circuit) -> Run[CircuitState]:
    if circuit.analysis() == "transient":
        return Run(Recording(circuit), _moments(circuit), stride=PAGE, window=_MOMENTS_KEPT)
    return Run(Working(circuit), working(circuit))


def _moments(circuit: Circuit) -> Iterator[Tick | Halt | None]:
    for step in ticks(circuit):
        if isinstance(step, Tick):
            step.response.links  # noqa: B018 - worked out here, not when the window draws it
        yield step


def working(circuit: Circuit) -> Iterator[WorkingStep]:
    """The steady state is found first; the method then shows how a person would reach it."""
    is_alternating = circuit.steady_analysis() == "alternating"
    try:
        solution = (solve_alternating if is_alternating else solve_direct)(circuit)
    except DivergenceError as error:
        yield from (Stop("divergence", (error.cell,)), DoneOtherwise(None))
    except SingularError:
        yield from (Stop("resonance"), DoneOtherwise(None))
    else:
        move = None
        for move in (phasors if is_alternating else _METHODS[circuit.method])(solution):
            yield move
        yield (DoneOtherwise if isinstance(move, Stop) else Done)(solution)
