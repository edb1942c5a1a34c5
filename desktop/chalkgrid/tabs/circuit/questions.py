"""What Predict asks: a resistance, a potential or a current, just before the step that gives it."""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import LOADS, SOURCES
from chalkgrid.solvers.circuit.methods import loops, nodal, phasors
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Unfold
from chalkgrid.solvers.circuit.methods.walk import Visit
from chalkgrid.solvers.circuit.methods.working import OhmsLaw
from chalkgrid.solvers.circuit.primitives import Junction
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.stream import Tick
from chalkgrid.tabs.circuit.asking import ask_number
from chalkgrid.tabs.circuit.group_questions import about_group
from chalkgrid.tabs.circuit.loop_questions import about_loops
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.steps import phi
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.tabs.frame.questions import Question


def questions_before(circuit: Circuit, step: object) -> Sequence[Question]:
    names = WrittenNames(circuit)
    loads = circuit.cells_of(*LOADS)
    match step:
        case Visit(is_start=False, cell=cell) if step.added:
            prompt = tr("What does the resistance add up to after {name}?", name=names[cell])
            reason = tr("In one loop resistances add: take the sum so far and add this one.")
            return [ask_number(prompt, step.ohms, "Ω", reason, [cell], [cell])]
        case OhmsLaw(ohms=ohms, amps=amps):
            prompt = tr(
                "The whole circuit has {ohms}. What is the current?", ohms=quantity(ohms, "Ω")
            )
            reason = tr("Divide the emf by the whole resistance.")
            batteries = circuit.cells_of(*SOURCES)
            return [ask_number(prompt, abs(amps), "A", reason, batteries[:1], batteries + loads)]
        case Collapse() | Unfold():
            return [about_group(step, names)]
        case loops.LoopStep():
            return list(about_loops(step, names))
        case nodal.NodalStep():
            return _about_nodes(step)
        case phasors.Reactance(cell=cell, ohms=ohms):
            prompt = tr("What is the reactance of {name}?", name=names[cell])
            reason = tr("A coil has ωL, and a capacitor 1/(ωC).")
            return [ask_number(prompt, abs(ohms), "Ω", reason, [cell], [cell])]
        case phasors.RmsCurrent(volts=volts, ohms=total):
            reason = tr("Divide the peak voltage by √2, and then by |Z|.")
            source = circuit.cells_of("sine")
            prompt = tr("What is the RMS current of the source?")
            return [ask_number(prompt, volts / abs(total), "A", reason, source, source + loads)]
        case Tick(line="start" | "jump") if _is_worked_by_hand(circuit, step):
            return _about_switching(circuit, step)
    return ()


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
        return [ask_number(prompt, part.volts, "V", reason, [cell], [cell])]
    if nodes.is_curved(cell):
        return ()
    if part.ohms:
        reason = tr("Divide the voltage across the resistance by that resistance.")
        read = [cell]
    else:
        reason = tr("What flows into a node flows out: add up the other currents there.")
        read = [other for other in names if first in nodes.ends(other)]
    prompt = tr("What is the current through {name}?", name=names[cell])
    return [ask_number(prompt, solution.current(cell) or 0, "A", reason, [cell], read)]


def _about_switching(circuit: Circuit, tick: Tick) -> Sequence[Question]:
    stores = circuit.cells_of("capacitor", "inductor")
    amps = tick.solution().current(stores[0]) if stores else None
    if amps is None:
        return ()
    prompt = tr(
        "What is the current through {name} just after switching?",
        name=WrittenNames(circuit)[stores[0]],
    )
    reason = tr("A capacitor's voltage and a coil's current cannot jump: start from them.")
    return [ask_number(prompt, amps, "A", reason, stores[:1], stores)]
