"""From a circuit to its run."""

from collections.abc import Generator, Iterator

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import Trait, is_ideal_fuse
from chalkgrid.solvers.circuit.methods.choice import method_of
from chalkgrid.solvers.circuit.methods.nodal import nodal
from chalkgrid.solvers.circuit.methods.phasors import phasors
from chalkgrid.solvers.circuit.methods.reduction import reduce
from chalkgrid.solvers.circuit.methods.walk import walk
from chalkgrid.solvers.circuit.methods.working import (
    Done,
    MethodState,
    SolvedByFallback,
    Stop,
    WorkingStep,
)
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import chosen
from chalkgrid.solvers.circuit.settling import settle
from chalkgrid.solvers.circuit.solution.answers import solve
from chalkgrid.solvers.circuit.solution.loops import kirchhoff, mesh_currents
from chalkgrid.solvers.circuit.transient.recording import PAGE, Recording
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick, ticks
from chalkgrid.solvers.shared.run import Run

CircuitState = MethodState | Recording

_METHODS = {
    "walk": walk,
    "reduction": reduce,
    "kirchhoff": kirchhoff,
    "mesh": mesh_currents,
    "nodal": nodal,
}
_MOMENTS_KEPT = 40_000


def start(circuit: Circuit) -> Run[CircuitState]:
    if circuit.analysis() == "transient":
        return Run(Recording(circuit), _moments(circuit), stride=PAGE, window=_MOMENTS_KEPT)
    return Run(MethodState(circuit), working(circuit))


def _moments(circuit: Circuit) -> Iterator[Tick | Halt | None]:
    for step in ticks(circuit):
        if isinstance(step, Tick):
            step.response.links  # noqa: B018 - worked out here, not when the window draws it
        yield step


def working(circuit: Circuit) -> Iterator[WorkingStep | None]:
    """The steady state is found first; the method then shows how a person would reach it."""
    is_alternating = circuit.steady_analysis() == "alternating"
    try:
        rest = yield from settle(circuit)
    except NoAnswerError as error:
        yield from (Stop(error.reason, (error.cell,)), SolvedByFallback(None))
        return
    except SingularError:
        yield from (Stop("resonance"), SolvedByFallback(None))
        return
    if isinstance(rest, Halt):
        yield from (Stop(rest.reason, (rest.cell,), rest.time), SolvedByFallback(None))
    elif circuit.has_secret and rest.is_direct:
        yield Done(rest.solution)  # Any working would write the hidden value out.
    elif not rest.is_direct and (circuit.has_secret or not chosen(circuit)):
        yield from (Stop("past"), SolvedByFallback(rest.solution, rest.time, rest.unsettled))
    elif not rest.is_direct or is_solved_as_in_a_textbook(circuit):
        yield from solve(rest)
    else:
        solution = yield from _on_paper(rest.solution)
        moves = list((phasors if is_alternating else _METHODS[method_of(circuit)])(solution))
        is_stopped = bool(moves) and isinstance(moves[-1], Stop)
        if chosen(circuit):
            yield from solve(rest, () if is_stopped else moves)
        else:
            yield from (*moves, (SolvedByFallback if is_stopped else Done)(rest.solution))


def is_solved_as_in_a_textbook(circuit: Circuit) -> bool:
    """The other methods are for direct current."""
    if circuit.keeps_old_steps:
        return False
    return circuit.method == "auto" or circuit.steady_analysis() == "alternating"


def _on_paper(solution: Solution) -> Generator[None, None, Solution]:
    """The same solution, with each whole fuse of 0 Ω written as a resistor of 0 Ω."""
    circuit = solution.circuit
    ideal = {
        cell: Part("resistor", part.sides, circuit.names[cell], ohms=0)
        for cell in circuit.cells_with(Trait.SINGLE_USE)
        if is_ideal_fuse(part := circuit.parts[cell]) and not solution.is_on(cell, MELTED)
    }
    if not ideal:
        return solution
    rest = yield from settle(replace(circuit, parts=circuit.parts | ideal))
    return solution if isinstance(rest, Halt) else rest.solution
