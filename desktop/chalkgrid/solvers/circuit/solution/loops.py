"""Kirchhoff's rules and mesh currents. Both write an equation for each loop, and solve their own
equations in exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_lowercase

from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, Loop, Skeleton, skeleton_of
from chalkgrid.solvers.circuit.methods.working import Stop, WorkingStep
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.solution.algebra import (
    GIVEN,
    Letter,
    Quantity,
    derived,
    shown_values,
    signed_total,
)
from chalkgrid.solvers.circuit.solution.equations import (
    MAX_LOOPS_SOLVED,
    Carrier,
    Equation,
    UnknownCurrent,
    eliminated,
    power_check,
)
from chalkgrid.solvers.circuit.solution.steps import Derive, Script, goals_of, played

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
    work: tuple[WorkingStep, ...] = ()
    """The lines that are written in this one step."""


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
    work: tuple[WorkingStep, ...]


class AddMeshes(LoopStep, frozen=True):
    """A branch carries the currents of all the meshes that it lies in."""

    line = "current"
    branch: BoardBranch
    amps: Fraction
    sum: Derive


class CheckPower(LoopStep, frozen=True):
    line = "balance"
    milestone = True
    given: Fraction
    taken: Fraction
    work: tuple[Derive, ...]


def kirchhoff(solution: Solution) -> Iterator[WorkingStep]:
    skeleton = skeleton_of(solution.layout)
    if isinstance(skeleton, Stop):
        yield skeleton
        return
    yield from rules(skeleton)
    equations, branches = equations_of(skeleton), skeleton.branches
    if (values := solved(equations)) is None:
        yield _unsolvable(solution)
        return
    currents, unknowns = dict(zip(branches, values, strict=True)), unknowns_of(skeleton)
    solving, found = _solving(skeleton, equations, unknowns, values)
    solving_steps, checking = _with_check(skeleton, solving, found)
    yield SolveBranches(skeleton, currents, solving_steps)
    for branch, amps in currents.items():
        if amps < 0:
            yield TurnArrow(skeleton, branch, amps)
    yield _power(skeleton, currents, checking)


def rules(skeleton: Skeleton) -> Iterator[LoopStep]:
    """The steps that write Kirchhoff's equations down."""
    yield FindJunctions(skeleton)
    yield GuessDirections(skeleton)
    for number, junction in enumerate(skeleton.junctions):
        if not junction.is_implied:
            yield JunctionRule(skeleton, number)
    yield ChooseLoops(skeleton)
    for number in range(len(skeleton.loops)):
        yield LoopRule(skeleton, number)


def equations_of(skeleton: Skeleton) -> list[Equation]:
    branches, equations = skeleton.branches, list[Equation]()
    for letter, junction in zip(ascii_lowercase, skeleton.junctions, strict=False):
        if not junction.is_implied:
            signs = tuple(Fraction(junction.signs.get(b, 0)) for b in branches)
            equations.append(Equation(letter, signs, Fraction(), is_of_junction=True))
    for number, loop in enumerate(skeleton.loops, 1):
        ohms = tuple(loop.signs.get(b, 0) * b.ohms for b in branches)
        equations.append(Equation(str(number), ohms, emf_round(loop)))
    return equations


def unknowns_of(skeleton: Skeleton) -> list[UnknownCurrent]:
    return [
        UnknownCurrent(Letter("I", label=str(b.number)), tuple(each.cell for each in b.elements))
        for b in skeleton.branches
    ]


def mesh_currents(solution: Solution) -> Iterator[WorkingStep]:
    skeleton = skeleton_of(solution.layout)
    if isinstance(skeleton, Stop):
        yield skeleton
        return
    loops, equations = skeleton.loops, list[Equation]()
    yield FindMeshes(skeleton)
    for number, loop in enumerate(loops):
        ohms = tuple(shared_ohms(loop, other) for other in loops)
        equations.append(Equation(str(number + 1), ohms, emf_round(loop)))
        yield MeshRule(skeleton, number)
    if (circling := solved(equations)) is None:
        yield _unsolvable(solution)
        return
    unknowns = [UnknownCurrent(Letter("J", label=each.label), ()) for each in equations]
    solving, meshes = _solving(skeleton, equations, unknowns, circling)
    currents, found = {}, []
    for branch, (symbol, cells) in zip(skeleton.branches, unknowns_of(skeleton), strict=True):
        signs = [loop.signs.get(branch, 0) for loop in loops]
        currents[branch] = sum((s * j for s, j in zip(signs, circling, strict=True)), Fraction())
        shares = signed_total((s, j) for s, j in zip(signs, meshes, strict=True) if s)
        found.append(derived(symbol, "A", "meshes", cells, shares))
    solving_steps, checking = _with_check(skeleton, solving, found)
    shown = checking[0].shown if checking else shown_values(found)
    yield SolveMeshes(skeleton, circling, solving_steps)
    for (branch, amps), current in zip(currents.items(), found, strict=True):
        yield AddMeshes(skeleton, branch, amps, Derive(current, shown))
    yield _power(skeleton, currents, checking)


def _solving(
    skeleton: Skeleton,
    equations: list[Equation],
    unknowns: list[UnknownCurrent],
    values: Sequence[Fraction],
) -> tuple[Script, list[Quantity]]:
    """A large system gets only its result."""
    if len(skeleton.loops) <= MAX_LOOPS_SOLVED:
        steps, found = eliminated(equations, unknowns)
        return [*steps, *found], found
    pairs = zip(unknowns, values, strict=True)
    found = [Quantity(symbol, "A", float(amps), "system", cells) for (symbol, cells), amps in pairs]
    return list(found), found


def _with_check(
    skeleton: Skeleton, solving: Script, currents: list[Quantity]
) -> tuple[tuple[WorkingStep, ...], tuple[Derive, ...]]:
    """The lines of the solving and those of the check, with their numbers rounded together."""
    carriers = []
    for branch, current in zip(skeleton.branches, currents, strict=True):
        for cell, _, ohms, volts, drive in branch.elements:
            if drive:
                emf = Quantity(Letter("ℰ", cell), "V", float(volts), GIVEN, (cell,))
                carriers.append(Carrier(emf, current, drive))
            if ohms:
                size = Quantity(Letter("R", cell), "Ω", float(ohms), GIVEN, (cell,))
                carriers.append(Carrier(size, current))
    check = power_check(carriers)
    shown = shown_values([*goals_of(solving), *currents, *check])
    return tuple(played(solving, shown)), tuple(Derive(each, shown) for each in check)


def emf_round(loop: Loop) -> Fraction:
    return sum((sign * branch.emf for branch, sign in loop.signs.items()), Fraction())


def shared_ohms(loop: Loop, other: Loop) -> Fraction:
    """Negative where the two go through their common branches in opposite ways."""
    shares = (sign * other.signs.get(b, 0) * b.ohms for b, sign in loop.signs.items())
    return sum(shares, Fraction())


def solved(equations: Sequence[Equation]) -> tuple[Fraction, ...] | None:
    """Gauss-Jordan elimination. None unless there is just one solution."""
    rows = [[*each.factors, each.volts] for each in equations]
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


def _power(skeleton: Skeleton, currents: Currents, work: tuple[Derive, ...]) -> CheckPower:
    given = sum((branch.emf * amps for branch, amps in currents.items()), Fraction())
    taken = sum((branch.ohms * amps**2 for branch, amps in currents.items()), Fraction())
    return CheckPower(skeleton, given, taken, work)
