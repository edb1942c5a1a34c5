"""The simplest method that can solve a circuit, told from its wiring alone."""

from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.methods.reduction import is_series_parallel
from chalkgrid.solvers.circuit.methods.skeleton import Skeleton, skeleton_of
from chalkgrid.solvers.circuit.methods.walk import Visit, first_round
from chalkgrid.solvers.circuit.methods.working import Stop, beyond_the_methods, curved_parts
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.problem import Circuit, Method

_MAX_CELLS = 400
"""Nobody works a larger board on paper."""
_MAX_LOOPS_BY_KIRCHHOFF = 3


def method_of(circuit: Circuit) -> Method:
    """The circuit's own method. On an old slide, `auto` stands for the simplest of the others."""
    is_old = circuit.method == "auto" and circuit.keeps_old_steps
    return simplest_method(circuit) if is_old else circuit.method


def simplest_method(circuit: Circuit) -> Method:
    """Of those that find every current, and have a program."""
    if len(circuit.parts) > _MAX_CELLS or circuit.analysis() != "direct":
        return "nodal"
    layout = Layout(circuit, standing=True)
    if beyond_the_methods(layout) or curved_parts(circuit):
        return "nodal"
    if _is_one_way(layout):
        return "walk"
    if is_series_parallel(layout):
        return "reduction"
    skeleton = skeleton_of(layout)
    return "kirchhoff" if isinstance(skeleton, Skeleton) and _is_short(skeleton) else "nodal"


def _is_one_way(layout: Layout) -> bool:
    """One loop, or one way that ends in a gap, which the walk shows best."""
    moves = list(first_round(layout))
    if isinstance(moves[-1], Stop) and moves[-1].reason in ("branch", "joint"):
        return False
    visited = {move.cell for move in moves if isinstance(move, Visit)}
    return visited.issuperset(layout.circuit.cells_of(*SOURCES))


def _is_short(skeleton: Skeleton) -> bool:
    """Few equations, and some resistance in every loop so that they have one solution."""
    is_resistive = all(any(branch.ohms for branch in loop.signs) for loop in skeleton.loops)
    return len(skeleton.loops) <= _MAX_LOOPS_BY_KIRCHHOFF and is_resistive
