"""Kirchhoff's rules and mesh currents. Both write an equation for each loop, and solve their own
equations in exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, Loop, Skeleton, skeleton_of
from chalkgrid.solvers.circuit.methods.working import Stop, WorkingStep
from chalkgrid.solvers.circuit.network.solution import Solution

Equation = list[Fraction]
"""A coefficient for each unknown, and then the right side."""
Currents = dict[BoardBranch, Fraction]


class LoopStep(WorkingStep, frozen=True):
    skeleton: Skeleton


class FindJunctions(LoopStep, frozen=True):
    line = "junctions"


class GuessDirections(LoopStep, frozen=True):
    line = "arrows"
    milestone = True


class JunctionRule(LoopStep, frozen=True):
    line = "junction"
    junction: int


class ChooseLoops(LoopStep, frozen=True):
    line = "loops"
    milestone = True


class LoopRule(LoopStep, frozen=True):
    line = "loop"
    loop: int


class SolveBranches(LoopStep, frozen=True):
    line = "solve"
    milestone = True
    currents: Currents


class TurnArrow(LoopStep, frozen=True):
    """A current has come out negative, so it flows against its arrow."""

    line = "turn"
    branch: BoardBranch
    amps: Fraction


class FindMeshes(LoopStep, frozen=True):
    line = "meshes"
    milestone = True


class MeshRule(LoopStep, frozen=True):
    line = "mesh"
    loop: int


class SolveMeshes(LoopStep, frozen=True):
    line = "solve"
    milestone = True
    circling: tuple[Fraction, ...]


class AddMeshes(LoopStep, frozen=True):
    """A branch carries the currents of all the meshes that it lies in."""

    line = "current"
    branch: BoardBranch
    circling: tuple[Fraction, ...]
    amps: Fraction


class CheckPower(LoopStep, frozen=True):
    line = "balance"
    milestone = True
    given: Fraction
    taken: Fraction


def kirchhoff(solution: Solution) -> Iterator[WorkingStep]:
    skeleton = skeleton_of(solution.layout)
    if isinstance(skeleton, Stop):
        yield skeleton
        return
    branches, equations = skeleton.branches, list[Equation]()
    yield FindJunctions(skeleton)
    yield GuessDirections(skeleton)
    for number, junction in enumerate(skeleton.junctions):
        if not junction.is_implied:
            equations.append([*(Fraction(junction.signs.get(b, 0)) for b in branches), Fraction()])
            yield JunctionRule(skeleton, number)
    yield ChooseLoops(skeleton)
    for number, loop in enumerate(skeleton.loops):
        equations.append([*(loop.signs.get(b, 0) * b.ohms for b in branches), emf_round(loop)])
        yield LoopRule(skeleton, number)
    if (unknowns := solved(equations)) is None:
        yield _unsolvable(solution)
        return
    currents = dict(zip(branches, unknowns, strict=True))
    yield SolveBranches(skeleton, currents)
    for branch, amps in currents.items():
        if amps < 0:
            yield TurnArrow(skeleton, branch, amps)
    yield _power(skeleton, currents)


def mesh_currents(solution: Solution) -> Iterator[WorkingStep]:
    skeleton = skeleton_of(solution.layout)
    if isinstance(skeleton, Stop):
        yield skeleton
        return
    loops, equations = skeleton.loops, list[Equation]()
    yield FindMeshes(skeleton)
    for number, loop in enumerate(loops):
        equations.append([*(shared_ohms(loop, other) for other in loops), emf_round(loop)])
        yield MeshRule(skeleton, number)
    if (circling := solved(equations)) is None:
        yield _unsolvable(solution)
        return
    yield SolveMeshes(skeleton, circling)
    currents = {}
    for branch in skeleton.branches:
        shares = (loop.signs.get(branch, 0) * j for loop, j in zip(loops, circling, strict=True))
        currents[branch] = sum(shares, Fraction())
        yield AddMeshes(skeleton, branch, circling, currents[branch])
    yield _power(skeleton, currents)


def emf_round(loop: Loop) -> Fraction:
    return sum((sign * branch.emf for branch, sign in loop.signs.items()), Fraction())


def shared_ohms(loop: Loop, other: Loop) -> Fraction:
    """Negative where the two go through their common branches in opposite ways."""
    shares = (sign * other.signs.get(b, 0) * b.ohms for b, sign in loop.signs.items())
    return sum(shares, Fraction())


def solved(equations: Sequence[Equation]) -> tuple[Fraction, ...] | None:
    """Gauss-Jordan elimination. None unless there is just one solution."""
    rows = list(equations)
    for unknown in range(len(rows)):
        pivot = next((at for at in range(unknown, len(rows)) if rows[at][unknown]), None)
        if pivot is None:
            return None
        rows[unknown], rows[pivot] = rows[pivot], rows[unknown]
        rows[unknown] = unit = [each / rows[unknown][unknown] for each in rows[unknown]]
        for at, row in enumerate(rows):
            if at != unknown and row[unknown]:
                rows[at] = [own - row[unknown] * its for own, its in zip(row, unit, strict=True)]
    return tuple(row[-1] for row in rows)


def _unsolvable(solution: Solution) -> Stop:
    at_fault = tuple(cell for fault in solution.faults for cell in fault.loop)
    return Stop("fault" if at_fault else "bare-loop", at_fault)


def _power(skeleton: Skeleton, currents: Currents) -> CheckPower:
    given = sum((branch.emf * amps for branch, amps in currents.items()), Fraction())
    taken = sum((branch.ohms * amps**2 for branch, amps in currents.items()), Fraction())
    return CheckPower(skeleton, given, taken)
