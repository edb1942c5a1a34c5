"""Circuit on paper: the teacher's own circuit, and the quantities that its lesson is about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.checking import values_of
from chalkgrid.solvers.circuit.kinds import (
    DIODES,
    KINDS,
    LOADS,
    METERS,
    SOURCES,
    TRANSISTORS,
)
from chalkgrid.solvers.circuit.logic import (
    has_truth_table,
    inputs_of,
    outputs_of,
    truth_table,
    with_inputs,
)
from chalkgrid.solvers.circuit.methods.phasors import impedance
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.parts import RANGES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState, start
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.tabs.circuit.asking import has_total_resistance, nothing_to_ask, remark_on_rms
from chalkgrid.tabs.circuit.drawing.figure import Captions, Figure
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.paper_in_time import MODELLED, asked_in_time, flips_told, moment_told
from chalkgrid.tabs.circuit.view import CircuitView, trace_name
from chalkgrid.tabs.circuit.words.fields import field_text, field_title
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import least_amps, trouble
from chalkgrid.tabs.circuit.words.units import angle, quantity, reading
from chalkgrid.tabs.frame.exercise import Blank, Exercise, Illustration
from chalkgrid.tabs.frame.printed_grid import GridPrint, open_terrain

_CELL_MM = 21
_DIGITS = 4
_RATINGS = "max_watts", "max_volts", "max_amps"
_MAX_ASKED = 8

Solve = Callable[[Circuit], CircuitState]


def exercise(circuit: Circuit, view: CircuitView, end: Solve, report: Report) -> Exercise:
    drawing = _drawing(circuit, view, start(circuit).state)
    if circuit.cells_of("gate") and has_truth_table(circuit) and not circuit.hidden:
        return _truth_table(circuit, drawing, report)
    state = end(circuit)
    if isinstance(state, Recording):
        task, blanks = asked_in_time(state, view.on(circuit).traces)
    elif state.solution is None or state.solution.faults:
        raise nothing_to_ask((state.solution and trouble(state.solution)) or "")
    else:
        task, blanks = _steady(state.solution)
    if not blanks:
        raise nothing_to_ask()
    if circuit.hidden:
        return _unknowns(circuit, view, end, state, blanks)
    is_modelled = circuit.cells_of(*MODELLED)
    remark = tr("An estimate by hand may differ a little.") if is_modelled else ""
    return Exercise(" ".join([*_given(circuit), task]), [drawing], blanks, remark)


def _drawing(
    circuit: Circuit, view: CircuitView, state: CircuitState, read: bool = False
) -> Illustration:
    """What is `read` is the meters or, where there are none, the currents."""
    captions = Captions(meters=read, currents=read and not circuit.cells_of(*METERS))
    return Illustration(partial(Figure, circuit, view.ansi, captions), _CELL_MM, state=state)


def _unknowns(
    circuit: Circuit, view: CircuitView, end: Solve, state: CircuitState, measured: list[Blank]
) -> Exercise:
    """The readings are given, and the hidden values are to be found."""
    names = WrittenNames(circuit)
    blanks = [
        Blank(f"{names[cell]}, {field_title(part, field).lower()}", _hidden_value(part, field))
        for cell in circuit.hidden
        for part in [circuit.parts[cell]]
        for field in part.hidden
    ]
    sentences, drawings = list(_given(circuit)), [_drawing(circuit, view, state, read=True)]
    if isinstance(state, Recording):
        drawings = [_drawing(circuit, view, start(circuit).state)]
        values = "; ".join(f"{blank.label} = {blank.answer}" for blank in measured)
        sentences += [moment_told(state, view.on(circuit).traces), f"{values}."]
    elif len(blanks) > 1 and len(switches := inputs_of(circuit)) == 1:
        # Two unknowns take two readings, as an emf and an internal resistance do.
        flipped = with_inputs(circuit, [not circuit.parts[switches[0]].closed])
        drawings.append(_drawing(flipped, view, end(flipped), read=True))
    sentences.append(tr("From the readings, find the values marked “?”."))
    remark = tr("The readings are rounded, so a pupil's answer may differ a little.")
    return Exercise(" ".join(sentences), drawings, blanks, remark)


def _hidden_value(part: Part, field: str) -> str:
    return quantity(getattr(part, field), RANGES[field].unit)


def _given(circuit: Circuit) -> Iterator[str]:
    """The values that decide the answer, but that the figure has no room for."""
    names = WrittenNames(circuit)
    for cell in circuit.names:
        part, defaults = circuit.parts[cell], KINDS[circuit.parts[cell].kind].fields
        drawn = {*LOOKS[part.kind].shown.split(), "turns", *_RATINGS}
        drawn |= {"ohms"} if part.kind in (*SOURCES, *METERS) else set()
        told = [
            f"{field_title(part, field).lower()} {field_text(part, field, 4)}"
            for field in values_of(part.kind)
            if field not in drawn and (field == "gain" or getattr(part, field) != defaults[field])
        ]
        if told:
            yield f"{names[cell]}: {'; '.join(told)}."


def _steady(solution: Solution) -> tuple[str, list[Blank]]:
    circuit, blanks = solution.circuit, list(_totals(solution))
    names, sentences = WrittenNames(circuit), []
    if blanks:
        sentences.append(
            tr("Find the impedance, the current of the source and the phase shift.")
            if solution.is_alternating
            else tr("Find the total resistance and the current of the source.")
        )
    meters = circuit.cells_of(*METERS)[:_MAX_ASKED]
    parts = circuit.cells_of(*LOADS, *DIODES, *TRANSISTORS)[: _MAX_ASKED - len(meters)]
    # In one loop every part has the source's current, so the voltages are the question.
    in_one_loop = bool(blanks) and all(len(part.sides) == 2 for part in circuit.parts.values())
    asked = [Trace(cell, _quantity_of(solution, cell, in_one_loop)) for cell in parts]
    if asked := [trace for trace in asked if _is_resistive(solution, trace.cell)]:
        sentences.append(
            tr("Find the voltages listed below.")
            if all(trace.quantity == "voltage" for trace in asked)
            else tr("Find the currents and voltages listed below.")
            if any(trace.quantity == "voltage" for trace in asked)
            else tr("Find the currents listed below.")
        )
    blanks += (Blank(trace_name(names, trace), _size(solution, trace)) for trace in asked)
    if meters:
        sentences.append(tr("What do the meters read?"))
    for cell in meters:
        what = "current" if circuit.parts[cell].kind == "ammeter" else "voltage"
        blanks.append(Blank(names[cell], _size(solution, Trace(cell, what))))
    if solution.is_alternating:
        sentences.append(remark_on_rms(circuit))
    return " ".join([*_settled(solution), *sentences]), blanks


def _settled(solution: Solution) -> Iterator[str]:
    circuit = solution.circuit
    if circuit.changes_in_time() and not solution.is_alternating:
        yield from flips_told(circuit, float("inf"))
        yield tr("The circuit has been on for a long time.")


def _totals(solution: Solution) -> Iterator[Blank]:
    circuit, amps, ohms = solution.circuit, solution.total_current, solution.total_resistance
    if amps is None or ohms is None or solution.source is None or not has_total_resistance(circuit):
        return
    letters = "R + r" if circuit.parts[solution.source].ohms else "R"
    yield Blank("Z" if solution.is_alternating else letters, reading(abs(ohms), "Ω", _DIGITS))
    yield Blank("I", reading(abs(amps), "A", _DIGITS))
    if solution.is_alternating and (total := impedance(solution)):
        yield Blank("φ", angle(total))


def _is_resistive(solution: Solution, cell: Cell) -> bool:
    """A lamp of 0 Ω only shows that there is a current."""
    part = solution.circuit.parts[cell]
    return part.kind != "lamp" or bool(part.ohms) or not solution.total_resistance


def _quantity_of(solution: Solution, cell: Cell, in_one_loop: bool) -> str:
    is_charged = solution.circuit.parts[cell].kind == "capacitor" and not solution.is_alternating
    return "voltage" if in_one_loop or is_charged else "current"


def _size(solution: Solution, trace: Trace) -> str:
    if trace.quantity == "voltage":
        volts = solution.voltage(trace.cell)
        return reading(None if volts is None else abs(volts), "V", _DIGITS)
    is_transistor = solution.circuit.parts[trace.cell].kind in TRANSISTORS
    amps = solution.through(trace.cell) if is_transistor else solution.current(trace.cell)
    if amps is None:
        return reading(None, "A")
    return quantity(abs(amps) * (abs(amps) >= least_amps(solution)), "A", _DIGITS)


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
    solved = replace(table, texts=given | filled).figure(8)
    return Exercise(task, [drawing, table.figure(11)], [], "; ".join(columns), [solved])


def _level(levels: frozenset[bool | None]) -> str:
    return "—" if None in levels else "Q" if len(levels) > 1 else str(int(True in levels))
