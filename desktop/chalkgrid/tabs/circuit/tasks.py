"""The tasks of Circuit."""

from collections.abc import Callable, Iterator, Sequence
from math import isclose

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import NO_PROBLEM
from chalkgrid.files.tasks import Attempt
from chalkgrid.language import tr
from chalkgrid.playback.player import END
from chalkgrid.solvers.circuit.game.judging import judge
from chalkgrid.solvers.circuit.game.rules import restarted
from chalkgrid.solvers.circuit.kinds import LOADS, METERS
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Column
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.shared.run import Cell, finish
from chalkgrid.tabs.circuit.asking import (
    TOLERANCE,
    has_total_resistance,
    has_wrong_prefix,
    is_near,
    nothing_to_ask,
    remark_on_rms,
)
from chalkgrid.tabs.circuit.game.maker import ask_level
from chalkgrid.tabs.circuit.lab_input import LabInput
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.goals import GoalWords
from chalkgrid.tabs.circuit.words.lab import column_signs
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import least_amps
from chalkgrid.tabs.circuit.words.units import quantity, typed
from chalkgrid.tabs.frame.grade import Grade
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.tasks.assignment import (
    Assignment,
    LiveTask,
    off_the_board,
    require_at_most,
)
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.tabs.frame.tasks.typed import Sought, TypedAssignment
from chalkgrid.widgets.layouts import card

_MAX_PARTS = 400
_MAX_ASKED = 5
_LAB_TOLERANCE = 0.05
"""A value that is worked out from rounded readings."""
_KEPT = ("ansi",)


def _slip(value: float, unit: str, tolerance: float) -> Callable[[str], str]:
    """A sign is not asked for, since no direction is drawn."""

    def slip(text: str) -> str:
        compared = abs(typed(text, unit)), abs(value), tolerance
        return "" if is_near(*compared) else "unit" if has_wrong_prefix(*compared) else "number"

    return slip


def _sought(label: str, value: float, unit: str, tolerance: float, cell: Cell | None) -> Sought:
    return Sought(label, quantity(abs(value), unit), _slip(value, unit, tolerance), cell)


def _require_plain(circuit: Circuit, may_hide: bool = False) -> None:
    require_at_most(len(circuit.parts), _MAX_PARTS)
    if circuit.puzzle:
        raise InputError("A level of the game can only be built or mended.")
    if circuit.hidden and not may_hide:
        raise InputError("This circuit has a hidden value: ask for that, or show it.")


def _steady(circuit: Circuit) -> Solution:
    if circuit.analysis() == "transient":
        raise InputError("This task needs a steady circuit, not one that is followed in time.")
    solution = finish(start(circuit)).solution
    if solution is None or solution.faults:
        raise nothing_to_ask()
    return solution


class FindCurrents(TypedAssignment[Circuit, CircuitView]):
    kept = _KEPT
    fixed = (("instruments", False),)

    def require(self) -> None:
        _require_plain(self.problem)
        self._solution = _steady(self.problem)
        if not self.sought:
            raise nothing_to_ask()

    def wording(self) -> str:
        circuit, said = self.problem, [tr("Find these values, to within 1%.")]
        if self._solution.is_alternating:
            said.append(remark_on_rms(circuit))
        elif circuit.changes_in_time():
            said.append(tr("The circuit has been on for a long time."))
        return " ".join(said)

    def instruction(self) -> str:
        return tr("Type each number with its unit, such as 18 mA or 0.018 A.")

    def advice(self) -> str:
        return tr("See which parts are in series and which in parallel, and use Ohm's law.")

    def find_sought(self) -> Sequence[Sought]:
        return [*self._totals(), *self._readings()][:_MAX_ASKED]

    def _totals(self) -> Iterator[Sought]:
        solution, circuit = self._solution, self.problem
        amps, ohms, source = solution.total_current, solution.total_resistance, solution.source
        if not (amps and ohms and source):
            return
        if has_total_resistance(circuit):
            label = tr("Impedance") if solution.is_alternating else tr("Total resistance")
            if circuit.parts[source].ohms:
                label = tr("{quantity}, with the source's own", quantity=label)
            yield _sought(label, abs(ohms), "Ω", TOLERANCE, None)
        if not any(map(self._has_all, circuit.cells_of("ammeter"))):
            yield _sought(tr("Current of the source"), abs(amps), "A", TOLERANCE, source)

    def _has_all(self, cell: Cell) -> bool:
        amps, total = self._solution.current(cell), abs(self._solution.total_current or 0)
        return isclose(abs(amps or 0), total, rel_tol=1e-6)

    def _readings(self) -> Iterator[Sought]:
        """The meters or else the loads; a load that has the source's current, by its voltage."""
        solution, circuit, names = self._solution, self.problem, WrittenNames(self.problem)
        for cell in circuit.cells_of("ammeter", "voltmeter") or circuit.cells_of(*LOADS):
            amps, volts = solution.current(cell), solution.voltage(cell)
            if amps is None or volts is None:
                continue
            kind = circuit.parts[cell].kind
            if kind == "voltmeter" or (kind != "ammeter" and self._has_all(cell)):
                value, unit, label = abs(volts), "V", tr("Voltage on {name}", name=names[cell])
            else:
                value, unit, label = abs(amps), "A", tr("Current in {name}", name=names[cell])
            if value > (least_amps(solution) if unit == "A" else 1e-6):
                yield _sought(label, value, unit, TOLERANCE, cell)


class PredictWorking(PredictAssignment[Circuit, CircuitView]):
    kept = _KEPT
    fixed = (("instruments", False),)

    def require(self) -> None:
        _require_plain(self.problem)
        super().require()


class FindHidden(TypedAssignment[Circuit, CircuitView], LiveTask[Circuit]):
    kept = (*_KEPT, "meters_only", "wire_numbers", "voltages", "dials", "instruments")
    fixed = (("tool", "select"),)

    def require(self) -> None:
        circuit = self.problem
        _require_plain(circuit, may_hide=True)
        if not circuit.hidden:
            raise InputError("Hide a value first: right-click a part.")
        if self.view.meters_only and not circuit.cells_of(*METERS):
            raise InputError("Only meters show numbers here, and the circuit has none.")
        if len(self.sought) > _MAX_ASKED:
            raise InputError("A task may hide at most {limit} values.", limit=_MAX_ASKED)
        _steady(circuit)

    def wording(self) -> str:
        return tr(
            "Find {unknowns} from the readings, to within 5%.", unknowns=", ".join(self.labels())
        )

    def instruction(self) -> str:
        return tr("You may flip the switches and move the sliders. Type each number with its unit.")

    def advice(self) -> str:
        return tr("Write Ohm's law with the readings. Two unknowns need two sets of readings.")

    def find_sought(self) -> Sequence[Sought]:
        circuit = self.problem
        hidden = [(cell, field) for cell in circuit.hidden for field in circuit.parts[cell].hidden]
        signs = column_signs(
            circuit, [Column(circuit.names[cell], field) for cell, field in hidden]
        )
        return [
            _sought(
                sign, getattr(circuit.parts[cell], field), RANGES[field].unit, _LAB_TOLERANCE, cell
            )
            for sign, (cell, field) in zip(signs, hidden, strict=True)
        ]

    def bench(self, page: AnyPage) -> QWidget:
        page.tab.model.input = LabInput(page.tab, page.tab.model.input)
        return card(page.board, margin=3)


class BuildCircuit(Assignment[Circuit, CircuitView], LiveTask[Circuit]):
    """A level of the game. Its goals are judged when the pupil asks, and never in a test."""

    kept = _KEPT
    fixed = (("tool", "wire"), ("feedback", False))
    varies = False

    @classmethod
    def prepared(cls, parent: QWidget, problem: Circuit) -> Circuit | None:
        return restarted(problem) if problem.puzzle else ask_level(parent, problem)

    def require(self) -> None:
        if self.problem.puzzle is None:
            raise InputError("This task needs a level of the game.")
        self._puzzle = self.problem.puzzle

    def wording(self) -> str:
        return GoalWords(self.problem, self._puzzle).task(*self._puzzle.goals)

    def instruction(self) -> str:
        if self._puzzle.has_fault:
            return tr("Only meters show numbers. Measure with the probes, then put in a spare.")
        return tr("Drag to draw a wire. What has a padlock stays where it is.")

    def bench(self, page: AnyPage) -> QWidget:
        return page.board_card

    def attempt_on(self, problem: Circuit) -> Attempt:
        if problem.parts == self.problem.parts:
            return Attempt()
        return Attempt(problem=self.topic.format.encode(problem))

    def problem_in(self, attempt: Attempt) -> Circuit:
        """Only the parts are the pupil's: the size, the goals and the stock are the teacher's."""
        if attempt.problem == NO_PROBLEM:
            return self.problem
        built = self.topic.format.decode(attempt.problem)
        if (built.rows, built.columns) != self._puzzle.size:
            raise off_the_board()
        return replace(self.problem, parts=built.parts)

    def grade(self, attempt: Attempt) -> Grade:
        built, puzzle = self.problem_in(attempt), self._puzzle
        words, shown = GoalWords(built, puzzle), self.shown(built, END)
        for goal, miss in zip(puzzle.goals, judge(built, puzzle).misses, strict=True):
            if miss:
                said = words.unmet(goal, miss)
                reason = "short" if miss.reason == "short" else "goal"
                return Grade(0, reason, said, said, miss.cell, shown=shown)
        return Grade(1, shown=shown)


KINDS = {
    "answer": FindCurrents,
    "predict": PredictWorking,
    "hidden": FindHidden,
    "build": BuildCircuit,
}
