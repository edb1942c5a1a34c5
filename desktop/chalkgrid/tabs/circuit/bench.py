"""What is done on the lab bench: sliding, hiding values and taking readings."""

import dataclasses
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Number
from chalkgrid.solvers.circuit import lab
from chalkgrid.solvers.circuit.checking import changed, values_of
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.game.rules import allowed
from chalkgrid.solvers.circuit.kinds import METERS, SOURCES, Trait, has
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of, with_slider
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.lab_question import LabQuestion, misreading
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.words.lab import column_signs
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import common_unit, unit_name
from chalkgrid.tabs.frame.answering.board import Pad

_SIZES = 1e-15, 1e15
"""Of a typed reading that is not zero."""


class Blank(NamedTuple):
    """Where a meter's reading is written."""

    sign: str
    unit: str
    shown_unit: str
    """The dial's own, such as mA, in which a bare number counts."""

    def number(self, text: str, is_error: bool) -> Number:
        if not text.strip():
            raise InputError("Type the reading of {sign} and its error.", sign=self.sign)
        number = Number.typed(f"{text} {self.shown_unit}", self.unit)
        if number.value is None:
            number = Number.typed(text, self.unit)
        if number.value is None or (number.value and not _SIZES[0] < abs(number.value) < _SIZES[1]):
            raise InputError(
                "{sign}: “{text}” is not a reading. Type one number.",
                sign=self.sign,
                text=excerpt(text),
            )
        if is_error and number.value <= 0:
            raise InputError("The error of {sign} must be more than zero.", sign=self.sign)
        return number


class Bench:
    def __init__(self, tab: CircuitTab) -> None:
        self.tab = tab
        self._last_slid: Cell | None = None

    def slider_near(self, cell: Cell | None) -> Slider | None:
        """That of this cell, or else the one last moved, or else the first."""
        sliders = {slider.cell: slider for slider in sliders_of(self.tab.problem)}
        return next((sliders[c] for c in (cell, self._last_slid, *sliders) if c in sliders), None)

    def slide(self, slider: Slider, share: float, gesture: object) -> None:
        self._last_slid = slider.cell
        circuit = self.tab.problem
        self.tab.attempt(
            lambda: allowed(circuit, slider.moved(circuit, share)), slider.cell, gesture=gesture
        )

    def give_slider(self, cell: Cell, field: str) -> None:
        circuit = self.tab.problem
        part = partial(with_slider, circuit.parts[cell], field)
        self.tab.attempt(lambda: allowed(circuit, with_part(circuit, cell, part())))

    def hide(self, cell: Cell, fields: Sequence[str]) -> None:
        """These are hidden, and the part's other values shown."""
        circuit = self.tab.problem
        part = changed(circuit.parts[cell], hidden=tuple(fields))
        self.tab.attempt(lambda: allowed(circuit, with_part(circuit, cell, part)), cell)

    def usual_secrets(self, cell: Cell) -> list[str]:
        """The values that are written beside a part, or else its first."""
        part = self.tab.problem.parts[cell]
        values = values_of(part.kind)
        is_inner_shown = part.ohms and (
            part.kind in SOURCES or has(part, Trait.VARIABLE_RESISTANCE)
        )
        shown = [*LOOKS[part.kind].shown.split(), *(["ohms"] if is_inner_shown else [])]
        return [name for name in values if name in shown and name != "position"] or values[:1]

    def use_needles(self, is_on: bool) -> None:
        view = dataclasses.replace(self.tab.view, needles=is_on)
        self.tab.set_view(
            dataclasses.replace(view, meters_only=True, line=False) if is_on else view
        )

    def blanks(self) -> list[Blank]:
        circuit = self.tab.problem
        signs = column_signs(circuit, lab.meter_columns(circuit))
        blanks = []
        for sign, meter in zip(signs, circuit.cells_of(*METERS), strict=True):
            part, dial = circuit.parts[meter], lab.dial_of(circuit, meter)
            # A meter with no range of its own changes its unit as the needle moves.
            is_fixed = part.max_amps or part.max_volts
            shown = common_unit(dial.full, dial.unit)[0] if is_fixed else unit_name(dial.unit)
            blanks.append(Blank(sign, dial.unit, shown))
        return blanks

    def record(self) -> None:
        if self.tab.view.needles:
            self._show_readings()
            self.tab.notices.say(tr("Read the needles, and type the readings in the panel."))
            return
        try:
            self._add([lab.take_reading(self._solution(), self._time())])
        except InputError as error:
            self._refuse(error)

    def write(self, texts: Sequence[str]) -> bool:
        """Take each meter's reading and then its error, as typed. False if they are refused."""
        try:
            self._require_on_scale(self._solution())
            blanks = self.blanks()
            self._write(
                [blanks[at // 2].number(text, at % 2 == 1) for at, text in enumerate(texts)]
            )
        except InputError as error:
            self._refuse(error)
            return False
        return True

    def erase(self, rows: set[int]) -> None:
        self._keep(self.tab.problem.readings.without(rows))
        if len(rows) > 1 and not self.tab.problem.readings.rows:
            self.tab.notices.say(tr("All the rows are erased. Ctrl+Z brings them back."))

    def sweep(self, slider: Slider) -> None:
        work = partial(lab.sweep, self.tab.problem, slider)
        self.tab.jobs.start(tr("Taking readings"), work, self._add, span=Span.PROBLEM)

    def _solution(self) -> Solution:
        solution = self.tab.moment.state.solution
        if not self.tab.problem.cells_of(*METERS):
            raise InputError("There is nothing to record: put a meter into the circuit.")
        if solution is None or solution.faults:
            raise InputError("The meters show nothing just now.")
        return solution

    def _time(self) -> float | None:
        state = self.tab.moment.state
        return state.tick.time if isinstance(state, Recording) and state.tick else None

    def _require_on_scale(self, solution: Solution) -> None:
        circuit = solution.circuit
        for meter in circuit.cells_of(*METERS):
            value = lab.meter_reading(solution, meter)
            if value is None or not lab.dial_of(circuit, meter, abs(value)).holds(value):
                name = circuit.names[meter]
                raise InputError("The needle of {name} is off its scale.", name=name)

    def _write(self, written: Sequence[Number]) -> None:
        circuit, numbers = self.tab.problem, [float(each.value or 0) for each in written]
        columns, solution = lab.meter_columns(circuit), self._solution()
        values = dict(zip(columns, numbers[::2], strict=True))
        errors = dict(zip(columns, numbers[1::2], strict=True))
        self._keep(
            circuit.readings.added([lab.settings_of(circuit, self._time()) | values], errors)
        )
        self._point_out_misreading(solution, numbers[::2])

    def _point_out_misreading(self, solution: Solution, written: Sequence[float]) -> None:
        circuit = solution.circuit
        meters = circuit.cells_of(*METERS)
        shown = [lab.meter_reading(solution, meter) or 0 for meter in meters]
        dials = [lab.dial_of(circuit, m, abs(true)) for m, true in zip(meters, shown, strict=True)]
        needles = list(zip(dials, shown, strict=True))
        for meter, (dial, true), value in zip(meters, needles, written, strict=True):
            if why := misreading(dial, true, value, needles):
                self.tab.notices.say(f"{WrittenNames(circuit)[meter]}. {why}")
                return

    def _keep(self, readings: Logbook) -> None:
        """A run in time stays at its moment."""
        self.tab.edit(replace(self.tab.problem, readings=readings), self.tab.player.place)

    def _add(self, taken: list[lab.Taken]) -> None:
        try:
            self._keep(self.tab.problem.readings.added(taken))
        except InputError as error:
            self._refuse(error)
        else:
            self._show_readings()

    def _show_readings(self) -> None:
        self.tab.set_view(dataclasses.replace(self.tab.view, panel="readings"))

    def _refuse(self, error: InputError) -> None:
        self.tab.notices.refuse(error)


class PupilsBench(Bench):
    """In a task the readings are part of the answer, and the table only shows them."""

    def __init__(self, tab: CircuitTab, question: LabQuestion, pad: Pad) -> None:
        super().__init__(tab)
        self._question, self._pad = question, pad

    def follow_answer(self) -> None:
        readings = self._question.logbook(self._pad.read())
        if readings != self.tab.problem.readings:
            self.tab.refit(replace(self.tab.problem, readings=readings), END)

    def erase(self, rows: set[int]) -> None:
        self._pad.write(self._question.without_rows(self._pad.read(), rows))

    def _write(self, written: Sequence[Number]) -> None:
        self._pad.write(self._question.with_row(self._pad.read(), self.tab.problem, written))
        self.tab.notices.clear()
