"""What Predict asks on the way through series and parallel. Its marks go where the equivalent
circuit has each group."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Unfold
from chalkgrid.tabs.circuit.asking import ask_number
from chalkgrid.tabs.circuit.words.groups import members
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.tabs.frame.questions import Question


def about_group(step: Collapse | Unfold, names: WrittenNames) -> Question:
    group, cells = step.group, [member.cell for member in step.group.members]
    in_series = group.joint == "series"
    if isinstance(step, Collapse):
        prompt = tr("What is the resistance of {names} together?", names=members(group, names))
        if in_series:
            reason = tr("One current passes them all: they are in series, so resistances add.")
        else:
            reason = tr("They join the same two nodes: they are in parallel, so 1/R adds.")
        return ask_number(prompt, group.ohms, "Ω", reason, cells, cells)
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
    return ask_number(prompt, step.shares[0], "A", reason, [member.cell], cells)
