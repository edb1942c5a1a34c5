"""What one moment shows on the board, whichever method it belongs to."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chalkgrid.language.spacing import unbroken
from chalkgrid.solvers.circuit.editing.cells import side_towards
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.methods import nodal
from chalkgrid.solvers.circuit.methods.equivalent import equivalent, standing_groups
from chalkgrid.solvers.circuit.methods.phasors import Reactance
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, GroupStep, Unfold
from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, Loop
from chalkgrid.solvers.circuit.methods.walk import Visit, WriteCurrent
from chalkgrid.solvers.circuit.methods.working import MethodState, OhmsLaw, Stop
from chalkgrid.solvers.circuit.misuse import short_circuit
from chalkgrid.solvers.circuit.network.linear import Indices
from chalkgrid.solvers.circuit.network.solution import Solution, Terminal
from chalkgrid.solvers.circuit.parts import SIDES, neighbour
from chalkgrid.solvers.circuit.primitives import Wire
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import cell_named
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.solution.algebra import operands
from chalkgrid.solvers.circuit.solution.equations import Eliminate
from chalkgrid.solvers.circuit.solution.steps import Derive, Statement
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Halt
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.currents import Currents, Notation
from chalkgrid.tabs.circuit.words.loops import current_name, junction_name, mesh_name
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import least_amps
from chalkgrid.tabs.circuit.words.units import quantity

BOARD_DIGITS = 3
_MAX_BADGES = 40


class Note(NamedTuple):
    text: str
    role: str


class Chalk(NamedTuple):
    """The name of a junction or a loop."""

    text: str
    role: str


@dataclass(eq=False)
class Scene:
    solution: Solution | None = None
    """Given once every current is on show."""
    time: float = float("inf")
    fills: dict[Cell, str] = field(default_factory=dict)
    """The role of each lit cell."""
    shorted: set[Terminal] = field(default_factory=set)
    """The arms of the wire that makes a short circuit."""
    notes: dict[Cell, Note] = field(default_factory=dict)
    """Written where the cell's current goes."""
    arrows: dict[Cell, str] = field(default_factory=dict)
    """The sides by which the walk or the current leaves."""
    redrawn: Circuit | None = None
    """The equivalent circuit, which is drawn in place of the real one."""
    former: Circuit | None = None
    """The circuit before the group that has just collapsed."""
    junctions: dict[Cell, Chalk] = field(default_factory=dict)
    loops: dict[Chalk, Loop] = field(default_factory=dict)
    signposts: dict[Cell, BoardBranch] = field(default_factory=dict)
    """Where each branch's current is written."""
    walker: Visit | None = None
    nodes: nodal.Nodes | None = None
    coloured_nodes: int = 0
    peak_amps: float = 0.0
    peak_volts: float = 0.0
    least_amps: float = 0.0
    """A smaller current is only a leak or the tail of a decay, and is written as about zero."""
    is_surge: bool = False
    """Nothing limits the currents at this instant, so they have no numbers."""

    @cached_property
    def currents(self) -> Currents:
        assert self.solution is not None
        return Currents(self.solution, self.least_amps)

    def ways_out(self, cell: Cell) -> str:
        """The sides that have an arrow."""
        if self.solution is None or self.solution.is_alternating:
            return self.arrows.get(cell, "")
        arms = self.solution.arm_amps[self.solution.layout.index[cell]].tolist()
        return "".join(s for s, amps in zip(SIDES, arms, strict=True) if amps < -self.least_amps)


def scene_of(state: CircuitState, asking: bool = False) -> Scene:
    """While Predict is `asking`, it shows what the question needs instead of the last step."""
    scene = Scene()
    if isinstance(state, Recording):
        scene.time = state.tick.time if state.tick else -1
        if state.solution:
            _solved(scene, state.solution, *state.peaks())
            scene.least_amps = least_amps(state.solution, in_time=True)
            scene.is_surge = state.tick is not None and state.tick.is_surge
        if isinstance(state.step, Halt):
            scene.fills[state.step.cell] = "rejected"
    elif solution := state.solution:
        peaks = (
            float(abs(each).max(initial=0))
            for each in (solution.arm_amps, solution.potentials[solution.layout.wired])
        )
        _solved(scene, solution, *peaks)
    else:
        for add in (_walk, _nodal, _phasors):
            add(scene, state)
        _reduction(scene, state, asking)
        _loops(scene, state, asking)
        _solution(scene, state, asking)
        if stop := state.last(Stop):
            scene.fills |= dict.fromkeys(stop.cells, "rejected")
    return scene


def _solved(scene: Scene, solution: Solution, amps: float, volts: float) -> None:
    scene.solution, scene.peak_amps, scene.peak_volts = solution, amps, volts
    scene.least_amps = least_amps(solution)
    at_fault = [cell for fault in solution.faults for cell in fault.sources]
    scene.fills |= dict.fromkeys([*at_fault, *solution.overloaded], "rejected")
    for fault in solution.faults:
        scene.shorted |= _arms_round(solution.circuit, fault.loop)
    if not solution.faults and (short := short_circuit(solution)):
        source, wire = short
        scene.shorted |= _arms_round(solution.circuit, (source, *wire))


def _arms_round(circuit: Circuit, loop: tuple[Cell, ...]) -> set[Terminal]:
    """The arms that join these cells to each other. A junction's other arms stay dark."""
    cells = set(loop)
    return {
        (cell, side)
        for cell in loop
        for side in circuit.parts[cell].sides
        if circuit.is_linked(cell, side) and neighbour(cell, side) in cells
    }


def _walk(scene: Scene, state: MethodState) -> None:
    for move in state.moves:
        if isinstance(move, Visit):
            scene.fills[move.cell], scene.arrows[move.cell] = "done", move.onward
            scene.notes[move.cell] = Note(quantity(move.ohms, "Ω", BOARD_DIGITS), "done")
        elif isinstance(move, OhmsLaw):
            scene.notes.clear()
            scene.arrows.clear()
        elif isinstance(move, WriteCurrent):
            scene.fills[move.cell] = "answer"
            scene.notes[move.cell] = Note(quantity(abs(move.amps), "A", BOARD_DIGITS), "answer")
            if move.amps:
                scene.arrows[move.cell] = move.onward if move.amps > 0 else move.entry
    if isinstance(step := state.step, Visit | WriteCurrent):
        scene.fills[step.cell] = "current"
        scene.notes[step.cell] = scene.notes[step.cell]._replace(role="current")
        scene.walker = step if isinstance(step, Visit) else None
        if scene.walker:
            total = scene.notes[step.cell]
            scene.notes[step.cell] = total._replace(text=unbroken(f"R = {total.text}"))


def _solution(scene: Scene, state: MethodState, asking: bool) -> None:
    """The parts of the step in hand are lit, and each part keeps the last value found for it."""
    names, step = WrittenNames(state.circuit), None if asking else state.step
    for move in state.all_of(Derive):
        if (symbol := move.quantity.symbol) and symbol.cell and symbol.cell not in scene.signposts:
            text = f"{names.symbol(symbol)} = {quantity(move.value, move.unit)}"
            scene.notes[symbol.cell] = Note(unbroken(text), "current" if move is step else "answer")
    if isinstance(step, Statement):
        named = (cell_named(state.circuit, each.name) for each in step.sought if each.name)
        scene.fills |= dict.fromkeys(named, "current")
    elif isinstance(step, Eliminate):
        scene.fills |= dict.fromkeys(step.unknowns[step.gone].cells, "current")
    elif isinstance(step, Derive):
        read = (cell for each in operands(step.quantity.formula) for cell in each.cells)
        scene.fills |= dict.fromkeys(read, "read") | dict.fromkeys(step.cells, "current")


def _reduction(scene: Scene, state: MethodState, asking: bool) -> None:
    """The equivalent circuit, with the currents that are known by now."""
    moves, step, law = state.all_of(GroupStep), state.step, state.last(OhmsLaw)
    if not moves:
        return
    solution, names = moves[0].solution, WrittenNames(state.circuit)

    def drawn(moves: list[GroupStep]) -> Circuit:
        return equivalent(solution.layout, moves, lambda group: unbroken(names.of_group(group)))

    standing = standing_groups(moves)
    known = dict.fromkeys(standing, law.amps) if law else {}
    for move in state.all_of(Unfold):
        known.pop(move.group, None)
        known |= zip(move.group.members, move.shares, strict=True)
    if asking and law and standing:
        # The question is about the members of the group that unfolds next.
        del known[standing[0]]
        moves.append(Unfold(solution, standing[0], 0, ()))
    elif asking:
        pass
    elif isinstance(step, Collapse):
        scene.fills[step.group.cell] = "current"
        scene.former = drawn(moves[:-1]) if moves[:-1] else state.circuit
    elif isinstance(step, Drop):
        scene.fills[step.group.cell] = "rejected"
        known[moves.pop().group] = 0
    elif isinstance(step, Unfold):
        scene.fills |= {member.cell: "current" for member in step.group.members}
    elif law:
        scene.fills |= {group.cell: "current" for group in standing}
    scene.redrawn = drawn(moves)
    notation = Notation.shared_by(known.values())
    for group, amps in known.items():
        if not names.is_inner(group):
            text = notation.written(abs(amps))
            scene.notes[group.cell] = Note(text, scene.fills.get(group.cell, "answer"))
            if amps:
                is_forward = (solution.through(group.cell) or 0).real > 0
                scene.arrows[group.cell] = state.circuit.parts[group.cell].sides[is_forward]


def _loops(scene: Scene, state: MethodState, asking: bool) -> None:
    moves = state.all_of(loops.LoopStep)
    if not moves:
        return
    skeleton, step = moves[0].skeleton, None if asking else state.step
    is_mesh = isinstance(moves[0], loops.FindMeshes)
    scene.signposts = {_signpost(state.circuit, branch): branch for branch in skeleton.branches}
    for number, junction in enumerate(() if is_mesh else skeleton.junctions):
        is_lit = isinstance(step, loops.JunctionRule) and step.junction == number
        chalk = Chalk(junction_name(number), "current" if is_lit else "done")
        scene.junctions |= dict.fromkeys(junction.forks, chalk)
        scene.fills |= dict.fromkeys(junction.forks * is_lit, "current")
    if is_mesh or (state.last(loops.ChooseLoops) and not state.last(loops.SolveBranches)):
        for number, loop in enumerate(skeleton.loops):
            is_lit = isinstance(step, loops.LoopRule | loops.MeshRule) and step.loop == number
            name = mesh_name(number) if is_mesh else str(number + 1)
            scene.loops[Chalk(name, "current" if is_lit else "read")] = loop
    if state.last(loops.SolveMeshes if is_mesh else loops.GuessDirections):
        _branch_currents(scene, state, step)


def _branch_currents(scene: Scene, state: MethodState, step: object) -> None:
    solved = state.last(loops.SolveBranches)
    known = solved.currents if solved else {m.branch: m.amps for m in state.all_of(loops.AddMeshes)}
    turned = {move.branch for move in state.all_of(loops.TurnArrow)}
    written = Notation.shared_by(map(float, known.values())).written
    for signpost, branch in scene.signposts.items():
        text, route = current_name(branch), [spot.cell for spot in branch.route]
        if branch in turned:
            text, route = f"|{text}| = {written(abs(float(known[branch])))}", route[::-1]
        elif branch in known:
            text += f" = {written(float(known[branch]))}"
        is_lit = isinstance(step, loops.TurnArrow | loops.AddMeshes) and step.branch is branch
        scene.notes[signpost] = Note(unbroken(text, " ="), "current" if is_lit else "answer")
        scene.fills |= {signpost: "current"} if is_lit else {}
        for here, there in pairwise(route):
            if here in (signpost, route[0], route[-2]):
                scene.arrows[here] = scene.arrows.get(here, "") + side_towards(here, there)


def _signpost(circuit: Circuit, branch: BoardBranch) -> Cell:
    """Where a branch's current is written. A lying source needs that room for its r."""
    for element in sorted(branch.elements, key=lambda each: (abs(each.drive), not each.ohms)):
        if not (element.drive and element.ohms and element.onward in "EW"):
            return element.cell
    cells = [spot.cell for spot in branch.route[1:-1]]
    wires = [cell for cell in cells if circuit.parts[cell].kind == "wire"] or cells
    return wires[len(wires) // 2] if wires else branch.route[0].cell


def _nodal(scene: Scene, state: MethodState) -> None:
    step = state.step
    if not isinstance(step, nodal.NodalStep):
        return
    scene.nodes = nodes = step.nodes
    solution = nodes.solution
    is_finding = isinstance(step, nodal.Colour) and step.node is not None
    scene.coloured_nodes = len(state.all_of(nodal.Colour)) if is_finding else nodes.total
    ground, is_solved = state.last(nodal.Ground), state.last(nodal.Potentials) is not None
    for node, (cell, side) in node_places(solution, nodes.number).items():
        if not side and (is_solved or (ground and node in ground.grounds)):
            scene.notes[cell] = Note(quantity(nodes.potential(node), "V", BOARD_DIGITS), "read")
    found = state.all_of(nodal.Current)
    notation = Notation.shared_by(np.unique(abs(solution.arm_amps)).tolist() if found else ())
    for move in found:
        if move.cell is None:
            scene.solution = solution
            scene.peak_amps = float(abs(solution.arm_amps).max())
        elif (amps := solution.through(move.cell)) is not None:
            scene.notes[move.cell] = Note(notation.written(abs(amps)), "answer")
            if amps:
                scene.arrows[move.cell] = solution.circuit.parts[move.cell].sides[amps.real > 0]
    match step:
        case nodal.Colour(node=int(node)):
            scene.fills |= dict.fromkeys(_wires_of(nodes, node), "current")
        case nodal.Ground():
            scene.fills |= dict.fromkeys(_wires_of(nodes, 0), "current")
        case nodal.Kirchhoff(node=int(node), cells=cells):
            scene.fills |= dict.fromkeys(_wires_of(nodes, node), "current")
            scene.fills |= dict.fromkeys(cells, "read")
        case nodal.Fix() | nodal.Current() if step.cell:
            scene.fills[step.cell] = "current"


def _wires_of(nodes: nodal.Nodes, node: int) -> list[Cell]:
    layout = nodes.solution.layout
    within = (nodes.number[layout.first] == node) & layout.are(Wire)
    cells = (layout.cell_of(branch) for branch in np.flatnonzero(within).tolist())
    return [cell for cell in cells if layout.circuit.parts[cell].kind != "crossing"]


def node_places(solution: Solution, number: Indices) -> dict[int, tuple[Cell, str]]:
    """Where to name each numbered net: on its best wire, or else at a side of one of its parts."""
    layout = solution.layout
    if number.max(initial=0) >= _MAX_BADGES:
        return {}
    ranked = []
    for cell, part in zip(layout.cells, layout.parts, strict=True):
        if part.kind == "wire":
            cramped = {"N", "S"} <= set(part.sides)
            rank = cramped * len(part.sides) + (part.sides != "EW")
            ranked.append((rank, cell, "", layout.net_at(cell, part.sides[0])))
        elif part.kind not in WIRES:
            ranked += [(9, cell, side, layout.net_at(cell, side)) for side in part.sides]
    places = {int(number[net]): (cell, side) for _, cell, side, net in sorted(ranked, reverse=True)}
    places.pop(-1, None)
    return places


def _phasors(scene: Scene, state: MethodState) -> None:
    for move in state.all_of(Reactance):
        role = "current" if move is state.step else "done"
        scene.fills[move.cell] = role
        scene.notes[move.cell] = Note(
            unbroken(f"X = {quantity(abs(move.ohms), 'Ω', BOARD_DIGITS)}"), role
        )
