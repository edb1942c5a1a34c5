"""A whole working, line by line: for the blackboard, the worksheet's key and the command line."""

from collections.abc import Iterable

from msgspec.structs import replace

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.methods.working import WorkingStep
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import working
from chalkgrid.solvers.circuit.solution.steps import Answered, Statement
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.circuit.words.formulas import Told
from chalkgrid.tabs.circuit.words.steps import Teller


def lines_by_step(circuit: Circuit, steps: Iterable[WorkingStep]) -> list[list[Told]]:
    """What each step writes. The first line after Given and Find opens the Solution."""
    teller, written, is_opening, law = Teller(circuit), [], False, ""
    for step in steps:
        lines = teller.lines(step)
        if lines and lines[0].words == law and lines[0].formula:
            lines[0] = lines[0]._replace(words="")  # A law that is used again is named once.
        elif lines:
            law = lines[-1].words
        if lines and is_opening and not isinstance(step, Answered):
            lines[0], is_opening = lines[0]._replace(heading=tr("Solution:")), False
        is_opening |= isinstance(step, Statement)
        written.append(lines)
    return written


def working_lines(circuit: Circuit, report: Report = unreported) -> list[Told]:
    """By the circuit's own method. It solves the circuit, so it is not for the GUI thread."""
    steps = []
    for step in working(circuit):
        report(0)
        steps += [step] if step else []
    return [line for lines in lines_by_step(circuit, steps) for line in lines]


def solution_lines(circuit: Circuit, report: Report = unreported) -> list[Told]:
    """The textbook's solution, whatever the circuit's method. Nothing where it has a secret."""
    return working_lines(replace(circuit, method="auto", fits_span=True), report)
