"""The listings: which one goes with a circuit, its data, and its live variables."""

from math import inf

import numpy as np

from chalkgrid.solvers.circuit.kinds import JOINTS, LOGIC, SOURCES, Trait, model_of
from chalkgrid.solvers.circuit.methods import nodal, phasors
from chalkgrid.solvers.circuit.methods.choice import method_of, simplest_method
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Unfold
from chalkgrid.solvers.circuit.methods.skeleton import Skeleton, skeleton_of
from chalkgrid.solvers.circuit.methods.walk import Visit, WriteCurrent, gaps_of, stub_arms
from chalkgrid.solvers.circuit.methods.working import OhmsLaw
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.primitives import (
    Branch,
    Capacitor,
    Coil,
    Emf,
    Gauge,
    Joint,
    Resistor,
    Wire,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.timing import choose_timing
from chalkgrid.tabs.circuit.loop_listing import loop_data, loop_variables

MAX_CELLS_LISTED = 150
_LISTED = Wire, Joint, Gauge, Resistor, Emf, Capacitor, Coil
_BY_LOOPS = "circuit/kirchhoff", "circuit/mesh"

Variables = list[tuple[str, str]]


def name_of(circuit: Circuit) -> str:
    """The textbook's solution is no program, so the simplest one that finds the currents serves."""
    analysis, method = circuit.analysis(), method_of(circuit)
    method = simplest_method(circuit) if method == "auto" else method
    return f"circuit/{method if analysis == 'direct' else analysis}"


def has_listing(circuit: Circuit) -> bool:
    """Whether the short program can solve this very circuit."""
    sources, name = circuit.cells_of(*SOURCES), name_of(circuit)
    if len(circuit.parts) > MAX_CELLS_LISTED or not sources or circuit.has_flips():
        return False
    if circuit.has_secret:
        return False
    if name == "circuit/walk" and (circuit.cells_of(*JOINTS) or circuit.cells_with(Trait.TWO_WAY)):
        return False
    if name == "circuit/reduction" and len(sources) > 1:
        return False
    if name in _BY_LOOPS and not isinstance(skeleton_of(Layout(circuit, standing=True)), Skeleton):
        return False
    standing = circuit.analysis() != "transient"
    branches = (b for part in set(circuit.parts.values()) for b in _acting(part, standing))
    is_plain = all(isinstance(branch, _LISTED) and not branch.start for branch in branches)
    return is_plain and not any(wave.phase for wave in circuit.waves) and not _may_give_out(circuit)


def _may_give_out(circuit: Circuit) -> bool:
    """Whether an accumulator is flat or a lamp could burn out, which no listing knows of.

    It does not solve the circuit. Without a resonance, no part has more than all the emfs together.
    """
    if not circuit.steady_analysis():
        return False
    parts = circuit.parts
    if any(not parts[cell].charge for cell in circuit.cells_with(Trait.RECHARGEABLE)):
        return True
    sources = (model_of(parts[cell], True).branches[0] for cell in circuit.cells_of(*SOURCES))
    is_resonant = bool(circuit.branches(Coil)) and bool(circuit.branches(Capacitor))
    most = inf if is_resonant else sum(abs(source.volts) for source in sources)
    latches = (latch for cell, latch in circuit.latches if parts[cell].burns_out)
    return any(abs(group[0].level) < most for latch in latches for group in latch.sets)


def _acting(part: Part, standing: bool) -> tuple[Branch, ...]:
    """A part of several branches, unless they are contacts, counts as one that is not listed."""
    branches = model_of(part, standing).branches
    is_simple = len(branches) == 1 or all(isinstance(branch, Wire) for branch in branches)
    return branches if is_simple and part.kind not in LOGIC else (Branch(),)


def data(circuit: Circuit) -> dict[str, str]:
    """This circuit as the listing's data; nothing where it has no listing."""
    if not has_listing(circuit):
        return {}
    sources, name = circuit.cells_of(*SOURCES), name_of(circuit)
    if name == "circuit/walk":
        return {"data": _board(circuit)}
    if name in _BY_LOOPS:
        skeleton = skeleton_of(Layout(circuit, standing=True))
        assert isinstance(skeleton, Skeleton)
        return {"data": loop_data(skeleton, name == "circuit/kirchhoff")}
    lines = _branches(circuit, name)
    if name == "circuit/alternating":
        lines.append(f"f = {circuit.parts[sources[0]].hertz:.9g}")
    elif name == "circuit/transient":
        timing = choose_timing(circuit)
        lines.append(f"h, span = {timing.step:.9g}, {timing.end:.9g}")
    return {"data": "\n".join(lines)}


def _board(circuit: Circuit) -> str:
    """Only what a current can pass is on it."""
    layout, battery = Layout(circuit, standing=True), circuit.cells_of(*SOURCES)[0]
    gaps, stubs = gaps_of(layout), stub_arms(layout, battery)
    lines = ["board = {  # cell: sides, ohms, volts"]
    for (row, column), part in sorted(circuit.parts.items()):
        if (row, column) not in gaps:
            branch = layout.branch(layout.index[row, column])
            sides = "NSEW+" if part.kind == "crossing" else part.sides
            if part.kind == "wire" and len(sides) > 2:
                sides = "".join(side for side in sides if ((row, column), side) not in stubs)
            values = f'"{sides}", {branch.ohms:.9g}, {branch.volts:.9g}'
            lines.append(f"    ({row + 1}, {column + 1}): ({values}),")
    row, column = battery
    return "\n".join([*lines, "}", f"battery = ({row + 1}, {column + 1})"])


def _branches(circuit: Circuit, name: str) -> list[str]:
    """The parts between numbered nodes, sources first."""
    layout = Layout(circuit, standing=True)
    is_direct = circuit.analysis() == "direct"
    listed = layout.are(Resistor, Emf, Coil, *(() if is_direct else (Capacitor,)))
    sources = layout.are(Emf)
    number = nodal.number_nodes(layout, listed, layout.second[sources][:1])
    columns = "ohms, volts" if is_direct else "ohms, kind, value"
    lines = [f"parts = [  # nodes, {columns}"]
    for part in sorted(np.flatnonzero(listed), key=lambda part: not sources[part]):
        each = layout.branch(int(part))
        ends = f"{number[layout.first[part]]}, {number[layout.second[part]]}"
        rest = f"{each.volts:.9g}" if is_direct else _kind_and_value(each, name)
        lines.append(f"    ({ends}, {each.ohms:.9g}, {rest}),")
    return [*lines, "]"]


def _kind_and_value(branch: Branch, name: str) -> str:
    if branch.farads or branch.henries:
        return f'"C", {branch.farads:.9g}' if branch.farads else f'"L", {branch.henries:.9g}'
    if not isinstance(branch, Emf):
        return '"R", 0'
    if name == "circuit/alternating":
        return f'"E", {branch.volts:.9g}'
    wave = branch.wave
    shape = {
        "steady": "",
        "sine": f" * sin(tau * {wave.hertz:.9g} * t)",
        "pulse": f" * (t * {wave.hertz:.9g} % 1 < {wave.duty:.9g})",
    }
    return f'"E",\n     lambda t: {branch.volts:.9g}{shape[wave.shape]}'


def variables(state: CircuitState) -> Variables:
    if isinstance(state, Recording):
        tick = state.tick
        return [("t", f"{tick.time:.6g}"), ("h", f"{tick.timing.step:.6g}")] if tick else []
    if state.circuit.analysis() == "alternating":
        return _of_phasors(state.last(phasors.Omega), state.last(phasors.Impedance), state.step)
    if method_of(state.circuit) == "auto":
        return []
    if last := state.last(loops.LoopStep):
        return loop_variables(last)
    found: dict[str, str] = {}
    if visit := state.last(Visit):
        row, column = (state.last(WriteCurrent) or visit).cell
        found = {
            "cell": f"({row + 1}, {column + 1})",
            "R": f"{visit.ohms:.6g}",
            "U": f"{visit.volts:.6g}",
        }
    match state.step:
        case Collapse(group=group) | Drop(group=group):
            found["R"] = f"{group.ohms:.6g}"
        case Unfold(group=group, amps=amps):
            return [("R", f"{group.ohms:.6g}"), ("i", f"{amps:.6g}")]
        case nodal.NodalStep():
            return _of_nodes(state.step)
    if law := state.last(OhmsLaw):
        found |= {"R": f"{law.ohms:.6g}", "i": f"{law.amps:.6g}"}
    elif state.solution and (move := state.last(nodal.Balance)):
        return _of_nodes(move)
    return list(found.items())


def _of_nodes(move: nodal.NodalStep) -> Variables:
    nodes = move.nodes
    found = [("n", str(nodes.total))]
    match move:
        case nodal.Colour(node=int(node)) | nodal.Kirchhoff(node=int(node)):
            found.append(("node", str(node)))
        case nodal.Fix(cell=cell) | nodal.Current(cell=cell) if cell:
            found += zip("ab", map(str, nodes.ends(cell)), strict=True)
            if isinstance(move, nodal.Current):
                found.append(("i", f"{(nodes.solution.through(cell) or 0).real:.4g}"))
        case nodal.Potentials():
            found += [(f"x[{n}]", f"{nodes.potential(n):.4g}") for n in range(min(nodes.total, 5))]
        case nodal.Balance(given=given, taken=taken):
            found += [("given", f"{given:.4g}"), ("taken", f"{taken:.4g}")]
    return found


def _of_phasors(
    omega: phasors.Omega | None, total: phasors.Impedance | None, step: object
) -> Variables:
    found = [("w", f"{2 * np.pi * omega.hertz:.5g}")] if omega else []
    if isinstance(step, phasors.Reactance):
        found.append(("z", f"{step.ohms:.4g}j"))
    return [*found, ("Z", f"{total.ohms:.4g}")] if total else found
