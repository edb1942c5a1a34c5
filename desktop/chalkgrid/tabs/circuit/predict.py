"""What Predict asks: a resistance, a potential or a current, just before the step that gives it."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from chalkgrid.language import tr
from chalkgrid.questions.question import Question, Unknown, ask_choice, ask_number
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.kinds import LOADS, SOURCES, STORES, Trait
from chalkgrid.solvers.circuit.methods import nodal, phasors
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Unfold
from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, BoardJunction, Loop
from chalkgrid.solvers.circuit.methods.walk import Visit
from chalkgrid.solvers.circuit.methods.working import OhmsLaw
from chalkgrid.solvers.circuit.primitives import Junction
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.solution.algebra import Operation
from chalkgrid.solvers.circuit.solution.steps import Derive
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Tick
from chalkgrid.solvers.circuit.trends.comparing import Comparison, TrendStep
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.unknowns import TOLERANCE, trend_unknowns
from chalkgrid.tabs.circuit.words.derivations import ask_derive
from chalkgrid.tabs.circuit.words.groups import members
from chalkgrid.tabs.circuit.words.loops import (
    current_name,
    drop,
    junction_equation,
    junction_name,
    mesh_name,
)
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.steps import phi
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.circuit.words.units import quantity

_MAX_HIGHLIGHTS = 40


def questions_before(circuit: Circuit, after: CircuitState) -> Sequence[Question]:
    step = after.step
    if step is None or (isinstance(after, Recording) and step.line == "step"):
        return ()
    names = WrittenNames(circuit)
    loads = circuit.cells_of(*LOADS)
    match step:
        case TrendStep(comparison=comparison) if step.follows_question:
            return list(_about_trends(comparison))
        case Derive(quantity=found) if found.symbol and isinstance(found.formula, Operation):
            prompt, advice = ask_derive(step, names)
            is_signed = found.value < 0
            return [_ask_value(prompt, found.value, found.unit, advice, (), found.cells, is_signed)]
        case Visit(is_start=False, cell=cell) if step.added:
            prompt = tr("What does the resistance add up to after {name}?", name=names[cell])
            reason = tr("In one loop resistances add: take the sum so far and add this one.")
            return [_ask_value(prompt, step.ohms, "Ω", reason, [cell], [cell])]
        case OhmsLaw(ohms=ohms, amps=amps):
            prompt = tr(
                "The whole circuit has {ohms}. What is the current?", ohms=quantity(ohms, "Ω")
            )
            reason = tr("Divide the emf by the whole resistance.")
            batteries = circuit.cells_of(*SOURCES)
            return [_ask_value(prompt, abs(amps), "A", reason, batteries[:1], batteries + loads)]
        case Collapse() | Unfold():
            return [_about_group(step, names)]
        case loops.LoopStep():
            return list(_about_loops(step, names))
        case nodal.NodalStep():
            return _about_nodes(step)
        case phasors.Reactance(cell=cell, ohms=ohms):
            prompt = tr("What is the reactance of {name}?", name=names[cell])
            reason = tr("A coil has ωL, and a capacitor 1/(ωC).")
            return [_ask_value(prompt, abs(ohms), "Ω", reason, [cell], [cell])]
        case phasors.RmsCurrent(volts=volts, ohms=total):
            reason = tr("Divide the peak voltage by √2, and then by |Z|.")
            source = circuit.cells_with(Trait.SINUSOIDAL)
            prompt = tr("What is the RMS current of the source?")
            return [_ask_value(prompt, volts / abs(total), "A", reason, source, source + loads)]
        case Tick(line="start" | "jump") if _is_worked_by_hand(circuit, step):
            return _about_switching(circuit, step)
    return ()


def _about_trends(comparison: Comparison) -> Iterator[Question]:
    words = TrendWords(comparison)
    for effect, unknown in zip(comparison.effects, trend_unknowns(comparison), strict=True):
        cells = [comparison.changed, *filter(None, [unknown.cell])]
        prompt = f"{words.change} {words.question_on(effect)}"
        yield ask_choice(prompt, unknown, *_lit(cells, "current"))


def _is_worked_by_hand(circuit: Circuit, tick: Tick) -> bool:
    is_steady = not any(wave.hertz for wave in circuit.waves)
    return is_steady and not (circuit.branches(Junction) or tick.spark or tick.is_surge)


def _about_nodes(step: nodal.NodalStep) -> Sequence[Question]:
    nodes, solution = step.nodes, step.nodes.solution
    names = WrittenNames(solution.circuit)
    if not isinstance(step, nodal.Fix | nodal.Current) or step.cell is None:
        return ()
    cell, part = step.cell, nodes.branch(step.cell)
    first, second = nodes.ends(cell)
    if isinstance(step, nodal.Fix):
        prompt = tr("What is {one} − {other}?", one=phi(first), other=phi(second))
        reason = tr("Without resistance, a part has just its own voltage between its ends.")
        return [_ask_value(prompt, part.volts, "V", reason, [cell], [cell])]
    if nodes.is_curved(cell):
        return ()
    if part.ohms:
        reason = tr("Divide the voltage across the resistance by that resistance.")
        read = [cell]
    else:
        reason = tr("What flows into a node flows out: add up the other currents there.")
        read = [other for other in names if first in nodes.ends(other)]
    prompt = tr("What is the current through {name}?", name=names[cell])
    return [_ask_value(prompt, solution.current(cell) or 0, "A", reason, [cell], read)]


def _about_switching(circuit: Circuit, tick: Tick) -> Sequence[Question]:
    stores = circuit.cells_of(*STORES)
    amps = tick.solution().current(stores[0]) if stores else None
    if amps is None:
        return ()
    prompt = tr(
        "What is the current through {name} just after switching?",
        name=WrittenNames(circuit)[stores[0]],
    )
    reason = tr("A capacitor's voltage and a coil's current cannot jump: start from them.")
    return [_ask_value(prompt, amps, "A", reason, stores[:1], stores)]


def _about_group(step: Collapse | Unfold, names: WrittenNames) -> Question:
    """Its highlights go where the equivalent circuit has each group."""
    group, cells = step.group, [member.cell for member in step.group.members]
    in_series = group.joint == "series"
    if isinstance(step, Collapse):
        prompt = tr("What is the resistance of {names} together?", names=members(group, names))
        if in_series:
            reason = tr("One current passes them all: they are in series, so resistances add.")
        else:
            reason = tr("They join the same two nodes: they are in parallel, so 1/R adds.")
        return _ask_value(prompt, group.ohms, "Ω", reason, cells, cells)
    member = group.members[0]
    prompt = tr(
        "{group} ({ohms}) carries {amps}. What is the current through {name}?",
        group=names.of_group(group),
        ohms=quantity(group.ohms, "Ω"),
        amps=quantity(step.amps, "A"),
        name=names.of_group(member),
    )
    if in_series:
        reason = tr("In series the current has only one way to go.")
    else:
        reason = tr("Find the group's voltage first: each parallel branch has all of it.")
    return _ask_value(prompt, step.shares[0], "A", reason, [member.cell], cells)


def _about_loops(step: loops.LoopStep, names: WrittenNames) -> Iterator[Question]:
    skeleton = step.skeleton
    match step:
        case loops.GuessDirections():
            reason = tr("Each branch, from one junction to the next, has one current.")
            prompt = tr("How many currents are there to find?")
            yield _ask_count(prompt, len(skeleton.branches), reason)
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
            yield _ask_count(tr("How many meshes are there?"), len(skeleton.loops), reason)
        case loops.MeshRule(loop=number):
            loop = skeleton.loops[number]
            prompt = tr("What is the whole resistance round mesh {number}?", number=number + 1)
            reason = tr("Add every resistance on the way round, shared and internal ones too.")
            cells, ohms = _cells(loop.signs), float(loops.shared_ohms(loop, loop))
            yield _ask_value(prompt, ohms, "Ω", reason, cells, cells)
            yield from _sum_of_emfs(loop, number + 1)
        case loops.SolveMeshes(circling=circling):
            yield _unknown(mesh_name(0), circling[0], [])
        case loops.AddMeshes(branch=branch) if sum(branch in n.signs for n in skeleton.loops) > 1:
            prompt = tr("What is {name}, along its arrow?", name=current_name(branch))
            reason = tr("Add the mesh currents that go with the arrow, and subtract the others.")
            cells = _cells([branch])
            yield _ask_value(prompt, float(step.amps), "A", reason, cells, cells, is_signed=True)


def _cells(branches: Iterable[BoardBranch]) -> list[Cell]:
    return [element.cell for branch in branches for element in branch.elements]


def _which_equation(junction: BoardJunction, number: int) -> Question:
    """Each wrong one has one current on the other side."""
    signs, right = junction.signs, junction_equation(junction.signs)
    others = [junction_equation(signs | {branch: -signs[branch]}) for branch in list(signs)[:2]]
    choices = sorted({right, *others})
    prompt = tr("Which holds at junction {name}?", name=junction_name(number))
    reason = tr("Arrows that point into the junction go on one side, and the others on the other.")
    return _ask_choice(prompt, choices, right, reason, junction.forks)


def _sign_of_drop(loop: Loop, number: int, names: WrittenNames) -> Iterator[Question]:
    for branch in [branch for branch in loop.signs if branch.ohms][-1:]:
        prompt = tr(
            "Going round loop {number}, which sign does {drop} get?",
            number=number,
            drop=drop(branch, names),
        )
        reason = tr("A drop has a plus where the current's arrow points the way that you go.")
        sign = "+" if loop.signs[branch] > 0 else "−"
        yield _ask_choice(prompt, ("+", "−"), sign, reason, _cells([branch]))


def _sum_of_emfs(loop: Loop, number: int) -> Iterator[Question]:
    if sources := [each.cell for branch in loop.signs for each in branch.elements if each.drive]:
        prompt = tr("Going round loop {number}, what do the emfs add up to?", number=number)
        reason = tr("An emf has a plus where you go through it from its minus to its plus.")
        volts = float(loops.emf_round(loop))
        yield _ask_value(prompt, volts, "V", reason, sources, sources, is_signed=True)


def _unknown(name: str, amps: Fraction, cells: list[Cell]) -> Question:
    prompt = tr("Solve the equations. What is {name}?", name=name)
    reason = tr("Take one unknown out of one equation, and put it into the others.")
    return _ask_value(prompt, float(amps), "A", reason, cells, cells, is_signed=True)


def _ask_value(
    prompt: str,
    value: float,
    unit: str,
    advice: str,
    asked: Sequence[Cell],
    read: Sequence[Cell],
    is_signed: bool = False,
) -> Question:
    """A current's sign counts only where it `is_signed` by an arrow."""
    unknown = Unknown(
        value,
        advice,
        highlights=_lit(read, "read"),
        unit=unit,
        tolerance=TOLERANCE,
        is_signed=is_signed or unit != "A",
    )
    return ask_number(prompt, unknown, *_lit(asked, "current"))


def _ask_count(prompt: str, count: int, advice: str) -> Question:
    return ask_number(prompt, Unknown(count, advice))


def _ask_choice(
    prompt: str, choices: Sequence[str], right: str, advice: str, asked: Sequence[Cell]
) -> Question:
    unknown = Unknown(choices.index(right), advice, highlights=_lit(asked, "read"), choices=choices)
    return ask_choice(prompt, unknown, *_lit(asked, "current"))


def _lit(cells: Sequence[Cell], role: Literal["current", "read"]) -> list[Highlight]:
    return [Highlight(cell, role) for cell in cells[:_MAX_HIGHLIGHTS]]
