"""Circuit on paper: the teacher's own circuit, and the quantities that its lesson is about."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chalkgrid.language import tr
from chalkgrid.questions.question import Question
from chalkgrid.solvers.circuit.kinds import METERS, Trait
from chalkgrid.solvers.circuit.logic import (
    has_truth_table,
    inputs_of,
    outputs_of,
    truth_table,
    with_inputs,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import chosen
from chalkgrid.solvers.circuit.runs import CircuitState, start
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.trends.comparing import compare, posed_change
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.circuit.drawing.figure import Captions, Figure
from chalkgrid.tabs.circuit.drawing.lab_sheet import lab_exercise
from chalkgrid.tabs.circuit.panels.working import set_line
from chalkgrid.tabs.circuit.questions import find_hidden, find_trends, find_values, sound_solution
from chalkgrid.tabs.circuit.questions_in_time import moment_told
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.formulas import Told
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.solution import solution_lines
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.frame.exercise import Exercise, Illustration, WorkedLine
from chalkgrid.tabs.frame.printed_grid import GridPrint, open_terrain

_CELL_MM = 21

Solve = Callable[[Circuit], CircuitState]


def exercise(circuit: Circuit, view: CircuitView, end: Solve, report: Report) -> Exercise:
    drawing = _drawing(circuit, view, start(circuit).state)
    if view.needles:
        return lab_exercise(circuit, view.ansi)
    if posed_change(circuit):
        how = tr("Write “rises”, “falls” or “stays the same”.")
        comparison = compare(circuit)
        question, chain = find_trends(comparison, view), TrendWords(comparison).told
        reasons = partial(chain, len(comparison.links), is_made=True)
        return Exercise("answer", question, how, [drawing], working=partial(_set, reasons))
    is_logic = circuit.cells_with(Trait.BOOLEAN) and has_truth_table(circuit)
    if is_logic and not (circuit.hidden or chosen(circuit)):
        return _truth_table(circuit, drawing, report)
    state = end(circuit)
    if circuit.hidden:
        return _with_readings(circuit, view, end, state)
    is_modelled = circuit.cells_with(Trait.EMPIRICAL)
    remark = tr("An estimate by hand may differ a little.") if is_modelled else ""
    # A question about a moment in time has no solution on paper.
    lines = list if isinstance(state, Recording) else partial(solution_lines, circuit, report)
    question = find_values(circuit, state, view)
    return Exercise("answer", question, "", [drawing], remark, working=partial(_set, lines))


def _set(lines: Callable[[], list[Told]]) -> list[WorkedLine]:
    return [partial(set_line, line) for line in lines()]


def _drawing(
    circuit: Circuit, view: CircuitView, state: CircuitState, read: bool = False
) -> Illustration:
    """What is `read` is the meters or, where there are none, the currents."""
    captions = Captions(meters=read, currents=read and not circuit.cells_of(*METERS))
    return Illustration(partial(Figure, circuit, view.ansi, captions), _CELL_MM, state=state)


def _with_readings(
    circuit: Circuit, view: CircuitView, end: Solve, state: CircuitState
) -> Exercise:
    """The readings are given, and the hidden values are to be found."""
    question, read = find_hidden(circuit, {}), ""
    drawings = [_drawing(circuit, view, state, read=True)]
    if isinstance(state, Recording):
        drawings = [_drawing(circuit, view, start(circuit).state)]
        measured = find_values(circuit, state, view).expected()
        values = "; ".join(f"{each.label} = {each.text}" for each in measured)
        read = f"{moment_told(state, view.on(circuit).traces)} {values}."
    else:
        sound_solution(state)
        if len(question.unknowns) > 1 and len(switches := inputs_of(circuit)) == 1:
            # Two unknowns take two readings, as an emf and an internal resistance do.
            flipped = with_inputs(circuit, [not circuit.parts[switches[0]].closed])
            drawings.append(_drawing(flipped, view, end(flipped), read=True))
    remark = tr("The readings are rounded, so a pupil's answer may differ a little.")
    return Exercise("hidden", question, read, drawings, remark)


def _truth_table(circuit: Circuit, drawing: Illustration, report: Report) -> Exercise:
    names, rows = WrittenNames(circuit), truth_table(circuit, report)
    inputs, outputs = inputs_of(circuit), outputs_of(circuit)
    given = {
        (r, c): str(int(bit)) for r, row in enumerate(rows) for c, bit in enumerate(row.inputs)
    }
    found = [[_level(row.outputs[index]) for row in rows] for index in range(len(outputs))]
    table = GridPrint(
        open_terrain(len(rows), len(inputs) + len(outputs)),
        [""] * len(rows),
        [names[cell] for cell in (*inputs, *outputs)],
        texts=given,
        shaded=list(given),
    )
    task = tr("Fill in the truth table: 1 is a closed switch, or an output that is on.")
    if any("Q" in column for column in found):
        task += " " + tr("Write Q where an output keeps its value.")
    filled = {
        (r, len(inputs) + c): bit for c, bits in enumerate(found) for r, bit in enumerate(bits)
    }
    columns = (
        f"{names[cell]}: {' '.join(bits)}" for cell, bits in zip(outputs, found, strict=True)
    )
    figures, solved = [drawing, table.figure(11)], replace(table, texts=given | filled).figure(8)
    return Exercise("", Question(statement=task), "", figures, "; ".join(columns), [solved])


def _level(levels: frozenset[bool | None]) -> str:
    return "—" if None in levels else "Q" if len(levels) > 1 else str(int(True in levels))
