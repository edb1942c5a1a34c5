"""Circuit, as the window sees it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import read_level
from chalkgrid.files.circuits.level import format_level
from chalkgrid.files.circuits.spice import Netlist
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.circuit.hiding import require_no_secret
from chalkgrid.solvers.circuit.kinds import METERS, Trait, model_of
from chalkgrid.solvers.circuit.logic import has_truth_table
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import chosen
from chalkgrid.solvers.circuit.runs import CircuitState, start
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.sources import edged
from chalkgrid.solvers.circuit.transient.stream import Halt, ticks
from chalkgrid.solvers.circuit.transient.timing import choose_timing
from chalkgrid.solvers.circuit.trends.comparing import posed_change, start_comparing
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.tabs.circuit import examples, printing
from chalkgrid.tabs.circuit.bench_narrator import BenchNarrator
from chalkgrid.tabs.circuit.file_format import FORMAT
from chalkgrid.tabs.circuit.game.narrator import level_narrator
from chalkgrid.tabs.circuit.game.picture import LevelPicture
from chalkgrid.tabs.circuit.looks import kinds_where
from chalkgrid.tabs.circuit.narrator import CircuitNarrator
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.table import Rows, cells_table, traces_table
from chalkgrid.tabs.circuit.trend_show import TrendNarrator, TrendPicture
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.results import halted
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Narrator
from chalkgrid.tabs.frame.topic import Example, Opened, Topic, Writer

MAX_EXPORTED_MOMENTS = 300_000
_MAX_NUMBERS_TABULATED = 20_000_000
_BYTES_IN_A_CELL = 200
_ADJUSTED = kinds_where(lambda look: look.is_adjusted)


class CircuitTopic(Topic[Circuit, CircuitView, CircuitState]):
    key = "circuit"
    default_view = CircuitView()
    format = FORMAT
    known_answer = ("500", "18")
    has_worked_solutions = True
    suffixes = (".txt", ".csv", ".tsv")

    def examples(self) -> Sequence[Example[Circuit]]:
        return examples.examples()

    def start(self, problem: Circuit) -> Run[CircuitState]:
        return start_comparing(problem) if posed_change(problem) else start(problem)

    def opens_solved(self, problem: Circuit, was_solved: bool) -> bool:
        return not posed_change(problem)

    def opening_speed(self, problem: Circuit) -> float:
        """Every working goes at one speed. A step of a run in time is only a moment."""
        return 60 if problem.analysis() == "transient" else 1

    def weight(self, problem: Circuit) -> int:
        return _BYTES_IN_A_CELL * len(problem.parts)

    def difference(self, one: Circuit, other: Circuit) -> int:
        cells = one.parts.keys() | other.parts.keys()
        taken = len(set(other.readings.rows) - set(one.readings.rows))
        asked = (one.find, one.change) != (other.find, other.change)
        return taken + asked + sum(one.parts.get(cell) != other.parts.get(cell) for cell in cells)

    def best_panel(self, problem: Circuit) -> str:
        if problem.puzzle:
            return "part"
        if posed_change(problem) or (
            chosen(problem) and problem.analysis() != "transient" and not problem.hidden
        ):
            return "working"
        if problem.readings.rows or (problem.hidden and problem.cells_of(*METERS)):
            return "readings"
        if problem.cells_with(Trait.BOOLEAN) and problem.analysis() == "transient":
            return "logic"
        if problem.cells_with(Trait.BOOLEAN) and has_truth_table(problem):
            return "truth"
        if problem.hidden or (problem.analysis() == "direct" and problem.cells_of(*_ADJUSTED)):
            return "part"
        return {"transient": "scope", "alternating": "phasors"}.get(problem.analysis(), "working")

    def on_stage(self, view: CircuitView) -> CircuitView:
        """With no scope beside it, the traces go under the circuit."""
        return replace(view, plot_on_board=True)

    def read(self, path: Path, report: Report) -> Opened[Circuit]:
        circuit = read_level(path)
        summary = tr("A level of {columns} × {rows}.", columns=circuit.columns, rows=circuit.rows)
        return Opened(circuit, summary)

    def picture(self, problem: Circuit, view: CircuitView) -> CircuitPicture:
        if problem.puzzle:
            return LevelPicture(problem, view, problem.puzzle)
        if change := posed_change(problem):
            return TrendPicture(problem, view, change)
        return CircuitPicture(problem, view)

    def narrator(
        self, problem: Circuit, view: CircuitView, findings: Findings, masked: bool
    ) -> Narrator[CircuitState]:
        if problem.puzzle:
            return level_narrator(problem, view, problem.puzzle, findings)
        if change := posed_change(problem):
            return TrendNarrator(problem, change)
        return (BenchNarrator if view.conceals(problem) else CircuitNarrator)(problem, view)

    def table(self, problem: Circuit, state: CircuitState) -> Rows:
        require_no_secret(problem)
        if isinstance(state, Recording):
            reports = {cell: model_of(problem.parts[cell]).report for cell in problem.names}
            traces = [
                Trace(cell, what)
                for cell, report in reports.items()
                for what in ("voltage", "current", *([report.name] if report else ()))
            ]
            if len(traces) * state.count > _MAX_NUMBERS_TABULATED:
                raise _too_long()
            return traces_table(state, traces)
        if state.solution is None:
            raise InputError("This circuit has no numbers to export.")
        return cells_table(state.solution)

    def exercise(self, problem: Circuit, view: CircuitView, report: Report) -> Exercise:
        def solved(circuit: Circuit) -> CircuitState:
            return self.exported_end(circuit, report).state

        return printing.exercise(problem, view, solved, report)

    def writers(self) -> Sequence[Writer[Circuit]]:
        return (
            Writer(".cir", tr("SPICE netlist"), _netlist),
            Writer(".txt", tr("Circuit level"), _level),
        )

    def end(self, problem: Circuit, report: Report) -> Moment[CircuitState]:
        _require_short(problem)
        return super().end(problem, report)

    def exported_end(self, problem: Circuit, report: Report) -> Moment[CircuitState]:
        """In time: every moment of the whole run, or an error."""
        if problem.analysis() != "transient":
            return self.end(problem, report)
        _require_short(problem)
        record = Recording(problem, keeps_all=True)
        for step in ticks(problem):
            if isinstance(step, Halt):
                raise InputError("Nothing was exported. {reason}", reason=halted(problem, step))
            if step:
                record.apply(step)
            if record.count > 2 * MAX_EXPORTED_MOMENTS:
                raise _too_long()
            report(record.tick.time / record.tick.timing.end if record.tick else 0)
        return Moment(record, record.count, Status.FINISHED)

    def self_check(self, folder: Path) -> None:
        from chalkgrid.tabs.circuit.self_check import check_circuits

        check_circuits()


def _netlist(circuit: Circuit) -> bytes:
    require_no_secret(circuit)
    return Netlist(circuit).text().encode()


def _level(circuit: Circuit) -> bytes:
    require_no_secret(circuit)
    return format_level(circuit).encode()


def _require_short(circuit: Circuit) -> None:
    if circuit.analysis() == "transient":
        timing, edges = choose_timing(circuit), sum(2 * wave.hertz for wave in edged(circuit))
        if timing.end * (1 / timing.step + edges) > MAX_EXPORTED_MOMENTS:
            raise _too_long()


def _too_long() -> InputError:
    return InputError("This run is too long to export: choose a shorter span.")


TOPIC = CircuitTopic()
