"""`chalkgrid solve circuit`."""

from argparse import ArgumentParser, Namespace
from cmath import phase
from collections.abc import Callable
from functools import partial
from math import degrees
from pathlib import Path

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import read_circuit
from chalkgrid.files.reading import naming
from chalkgrid.language import tr
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.circuit.kinds import SWITCHES, WIRES
from chalkgrid.solvers.circuit.methods.phasors import impedance
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.wiring import model_in_use
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import cell_named, chosen, leak_amps, main_field, value_of
from chalkgrid.solvers.circuit.settling import Settled, steady_state
from chalkgrid.solvers.circuit.sought import Alteration, parse_sought
from chalkgrid.solvers.circuit.steady.resistance import exact_resistance
from chalkgrid.solvers.circuit.transient.cycles import Averaged
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.solvers.circuit.transient.stream import Halt
from chalkgrid.solvers.circuit.trends.comparing import Comparison, compare, posed_change
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.parts import report_text, volts_shown
from chalkgrid.tabs.circuit.words.solution import working_lines
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.circuit.words.units import place, quantity, reading, typed, typed_field
from chalkgrid.tabs.frame.command import Output

_MAX_PARTS_LISTED = 40

_SETTLED_DIGITS, _MOMENT_DIGITS = 12, 9


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a level or a document"))
    parser.add_argument(
        "--at", metavar="SECONDS", help=tr("the moment after switching on, such as 0.002 or 2ms")
    )
    parser.add_argument(
        "--find",
        action="append",
        default=[],
        metavar="WHAT",
        help=tr("a quantity to find, such as R, I(R2) or q(C1); may be repeated"),
    )
    parser.add_argument(
        "--change",
        metavar="CHANGE",
        help=tr("a switch to flip, such as S1, or a new value, such as R1=20"),
    )
    parser.add_argument("--working", action="store_true", help=tr("print the worked solution"))


def answer(arguments: Namespace) -> Output:
    time = None if arguments.at is None else _seconds(arguments.at)
    with naming(arguments.file):
        circuit = read_circuit(arguments.file)
        if arguments.find:
            find = tuple(map(parse_sought, arguments.find))
            circuit = replace(circuit, find=find, method="auto", fits_span=True)
        change = posed_change(circuit) if time is None else None
        if arguments.change is not None:
            if time is not None:
                raise InputError("--change compares steady states, so it cannot go with --at.")
            change = _change(circuit, arguments.change)
        try:
            found = _solved(circuit, time)
        except NoAnswerError as error:
            raise _no_answer(results.no_answer(circuit, error.reason, error.cell)) from None
        except SingularError:
            raise _no_answer(results.no_steady_state()) from None
        if isinstance(found, Halt):
            raise _no_answer(results.halted(circuit, found))
        sought = circuit.find if arguments.find else chosen(circuit)
        values = [value_of(found.solution, each) for each in sought]
        comparison = compare(replace(circuit, change=change)) if change else None
    data = _data(found.solution, found.time)
    data["settled"] = None if time is not None else not found.unsettled
    data["period"] = _number(4, found.period)
    if comparison:
        return _trends(comparison, arguments, data)
    spelt = arguments.find or map(str, sought)
    data["found"] = [
        {"what": what, "value": _number(_MOMENT_DIGITS, value)}
        for what, value in zip(spelt, values, strict=True)
    ]
    answers = [
        f"{each} = {quantity(value, each.unit)}" for each, value in zip(sought, values, strict=True)
    ]
    text = breakable("\n".join(answers)) or _text(found)
    if not arguments.working:
        return Output(text, data)
    data["working"] = lines = _working(circuit, time)
    return Output("\n".join([*lines, "", text]), data)


def _change(circuit: Circuit, text: str) -> Alteration:
    name, _, written = (each.strip() for each in text.rpartition("="))
    if not name or text in circuit.names.values():
        return Alteration(text.strip())
    if not (field := main_field(circuit.parts[cell_named(circuit, name)])):
        raise InputError("{name} has no value to change.", name=name)
    # A share is given as in a file, so a bare 1 is the whole of it and not one per cent.
    is_share = RANGES[field].unit == "%" and "%" not in written
    return Alteration(name, typed(written, "") if is_share else typed_field(written, field))


def _trends(comparison: Comparison, arguments: Namespace, data: dict[str, object]) -> Output:
    effects, words = comparison.effects, TrendWords(comparison)
    spelt = arguments.find or [str(each.sought) for each in effects]
    data["found"] = [
        {
            "what": what,
            "value": _number(_MOMENT_DIGITS, each.values[0]),
            "after": _number(_MOMENT_DIGITS, each.values[1]),
            "trend": each.trend,
        }
        for what, each in zip(spelt, effects, strict=True)
    ]
    lines = [*filter(None, [words.by_numbers()]), *map(words.answer, effects)]
    if arguments.working:
        told = words.lines(len(comparison.links), is_made=True)
        data["working"] = lines = [breakable(str(line)) for line in told]
    return Output(breakable("\n".join(lines)), data)


def _working(circuit: Circuit, time: float | None) -> list[str]:
    has_no_rest = circuit.steady_analysis() is None and not chosen(circuit)
    if circuit.changes_in_time() and (time is not None or has_no_rest):
        raise InputError("Only a steady state has a worked solution, not a moment in time.")
    return [breakable(line.text) for line in working_lines(circuit)]


def _seconds(text: str) -> float:
    try:
        return 0.0 if typed(text, "s") == 0 else typed_field(text, "seconds")
    except InputError as cause:
        raise InputError("{file}: {cause}", file="--at", cause=cause) from None


def _no_answer(reason: str) -> InputError:
    return InputError("No answer. {reason}", reason=reason)


def _solved(circuit: Circuit, time: float | None) -> Settled | Halt:
    if circuit.changes_in_time() and time is not None:
        moment = moment_at(circuit, time)
        return moment if isinstance(moment, Halt) else Settled(moment.solution(), time)
    found = steady_state(circuit)
    return found if time is None or isinstance(found, Halt) else found._replace(time=time)


def _text(found: Settled) -> str:
    solution, time, circuit = found.solution, found.time, found.solution.circuit
    lines = results.headline(solution, circuit.names, time if circuit.changes_in_time() else None)
    if time is None and (fraction := results.exact_fraction(solution)):
        lines[0] += f" ({fraction})"
    if solution.is_rms:
        lines.append(tr("Currents and voltages are RMS values."))
    if trouble := results.trouble(solution):
        lines.append(trouble)
    if found.unsettled:
        lines.append(results.not_settled(circuit, found.unsettled))
    names = circuit.names
    for cell in list(names)[:_MAX_PARTS_LISTED]:
        if (amps := solution.current(cell)) is not None:
            volts = reading(volts_shown(solution, cell), "V")
            sign, value = report_text(solution, cell)
            amps = amps if amps >= leak_amps(solution) else 0
            amps = -amps if results.is_charged(solution, cell) else amps
            told = f"U = {volts}, I = {quantity(amps, 'A')}" + (
                f", {sign} = {value}" if sign else ""
            )
            lines.append(f"{names[cell]} ({place(cell)}): {told}")
    if len(names) > _MAX_PARTS_LISTED:
        lines.append(tr("The other parts are listed by --json."))
    return breakable("\n".join(lines))


def _data(solution: Solution, time: float | None) -> dict[str, object]:
    is_settled = time is None or not solution.circuit.changes_in_time()
    number = partial(_number, _SETTLED_DIGITS if is_settled else _MOMENT_DIGITS)
    amps, ohms = solution.total_current, solution.total_resistance
    if ohms is not None and not solution.is_rms and ohms.real < 0:
        ohms = None  # The source is taking energy back, which no resistance does.
    data: dict[str, object] = {
        "state": solution.state,
        "resistance": number(None if ohms is None else abs(ohms)),
        "current": number(None if amps is None else abs(amps)),
        "time": time,
        "rms": solution.is_rms,
    }
    if is_settled and (exact := exact_resistance(solution)) is not None:
        data["resistance_fraction"] = str(exact)
    if solution.is_alternating and (total := impedance(solution)):
        data["impedance"] = {"real": number(total.real), "imaginary": number(total.imag)}
        data["phase"] = number(degrees(phase(total)))
    data["faults"] = [
        {"state": fault.kind, "loop": _places(fault.loop), "path": _places(fault.path)}
        for fault in solution.faults
    ]
    data["cells"] = [_cell(solution, cell, number) for cell in solution.layout.cells]
    return data


def _places(cells: tuple[Cell, ...]) -> list[list[int]]:
    return [[row + 1, column + 1] for row, column in cells]


def _cell(
    solution: Solution, cell: Cell, number: Callable[[complex | None], float | None]
) -> dict[str, object]:
    part = solution.circuit.parts[cell]
    entry: dict[str, object] = {
        "row": cell[0] + 1,
        "column": cell[1] + 1,
        "part": part.kind,
        "current": number(solution.current(cell)),
        "arms": {side: number(solution.arm(cell, side)) for side in part.sides},
    }
    if part.kind not in WIRES:
        volts = solution.voltage(cell)
        entry["name"], entry["voltage"] = solution.circuit.names.get(cell), number(volts)
        if report := solution.report(cell):
            entry[report[0]] = number(report[1])
        if part.kind in SWITCHES:
            entry["closed"] = solution.layout.is_closed(cell)
        for latch in model_in_use(part, solution.layout.standing).latches:
            entry[latch.name] = solution.is_on(cell, latch.name)
        if isinstance(solution, Averaged):
            entry["mean_voltage"], entry["mean_current"] = map(number, solution.means(cell))
        if solution.is_alternating:
            for key, phasor in (
                ("voltage_phase", volts),
                ("current_phase", solution.through(cell)),
            ):
                entry[key] = number(degrees(phase(phasor))) if phasor else None
    return entry


def _number(digits: int, value: complex | None) -> float | None:
    """A phasor gives its RMS value, negative where its phase is nearer 180°."""
    if value is None:
        return None
    if isinstance(value, complex):
        lean = value.real if abs(value.real) > 1e-9 * abs(value) else -value.imag
        value = abs(value) if lean >= 0 else -abs(value)
    return float(f"{value.real + 0.0:.{digits}g}")
