"""What Predict asks on the way through Kirchhoff's rules and mesh currents."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.methods import loops
from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, BoardJunction, Loop
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.asking import ask_choice, ask_count, ask_number
from chalkgrid.tabs.circuit.words.loops import (
    current_name,
    drop,
    junction_equation,
    junction_name,
    mesh_name,
)
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.frame.questions import Question


def about_loops(step: loops.LoopStep, names: WrittenNames) -> Iterator[Question]:
    skeleton = step.skeleton
    match step:
        case loops.GuessDirections():
            reason = tr("Each branch, from one junction to the next, has one current.")
            prompt = tr("How many currents are there to find?")
            yield ask_count(prompt, len(skeleton.branches), reason)
        case loops.JunctionRule(junction=number):
            yield _which_equation(skeleton.junctions[number], number)
        case loops.LoopRule(loop=number):
            yield from _sign_of_drop(skeleton.loops[number], number + 1, names)
            yield from _sum_of_emfs(skeleton.loops[number], number + 1)
        case loops.SolveBranches(currents=currents):
            first = skeleton.branches[0]
            yield _unknown(current_name(first), currents[first], _cells([first]))
        case loops.FindMeshes():
            reason = tr("Count the windows that the current can go round.")
            yield ask_count(tr("How many meshes are there?"), len(skeleton.loops), reason)
        case loops.MeshRule(loop=number):
            loop = skeleton.loops[number]
            prompt = tr("What is the whole resistance round mesh {number}?", number=number + 1)
            reason = tr("Add every resistance on the way round, shared and internal ones too.")
            cells, ohms = _cells(loop.signs), float(loops.shared_ohms(loop, loop))
            yield ask_number(prompt, ohms, "Ω", reason, cells, cells)
            yield from _sum_of_emfs(loop, number + 1)
        case loops.SolveMeshes(circling=circling):
            yield _unknown(mesh_name(0), circling[0], [])
        case loops.AddMeshes(branch=branch) if sum(branch in n.signs for n in skeleton.loops) > 1:
            prompt = tr("What is {name}, along its arrow?", name=current_name(branch))
            reason = tr("Add the mesh currents that go with the arrow, and subtract the others.")
            cells = _cells([branch])
            yield ask_number(prompt, float(step.amps), "A", reason, cells, cells, is_signed=True)


def _cells(branches: Iterable[BoardBranch]) -> list[Cell]:
    return [element.cell for branch in branches for element in branch.elements]


def _which_equation(junction: BoardJunction, number: int) -> Question:
    """Each wrong one has one current on the other side."""
    signs, right = junction.signs, junction_equation(junction.signs)
    wrong = [junction_equation(signs | {branch: -signs[branch]}) for branch in list(signs)[:2]]
    choices = sorted({right, *wrong})
    prompt = tr("Which holds at junction {name}?", name=junction_name(number))
    reason = tr("Arrows that point into the junction go on one side, and the others on the other.")
    return ask_choice(prompt, choices, right, reason, junction.forks)


def _sign_of_drop(loop: Loop, number: int, names: WrittenNames) -> Iterator[Question]:
    for branch in [branch for branch in loop.signs if branch.ohms][-1:]:
        prompt = tr(
            "Going round loop {number}, which sign does {drop} get?",
            number=number,
            drop=drop(branch, names),
        )
        reason = tr("A drop has a plus where the current's arrow points the way that you go.")
        sign = "+" if loop.signs[branch] > 0 else "−"
        yield ask_choice(prompt, ("+", "−"), sign, reason, _cells([branch]))


def _sum_of_emfs(loop: Loop, number: int) -> Iterator[Question]:
    if sources := [each.cell for branch in loop.signs for each in branch.elements if each.drive]:
        prompt = tr("Going round loop {number}, what do the emfs add up to?", number=number)
        reason = tr("An emf has a plus where you go through it from its minus to its plus.")
        volts = float(loops.emf_round(loop))
        yield ask_number(prompt, volts, "V", reason, sources, sources, is_signed=True)


def _unknown(name: str, amps: Fraction, cells: list[Cell]) -> Question:
    prompt = tr("Solve the equations. What is {name}?", name=name)
    reason = tr("Take one unknown out of one equation, and put it into the others.")
    return ask_number(prompt, float(amps), "A", reason, cells, cells, is_signed=True)
