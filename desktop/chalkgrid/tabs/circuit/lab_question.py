"""A lab as a task: the pupil's table of readings and the result are judged by the meters' errors.

A row of the answer's table has each meter's reading and its error, then how the controls stood.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import floor, isclose
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.question import NumberQuestion, Unknown, UsualMistake, off_the_board
from chalkgrid.questions.tasks import Brief
from chalkgrid.questions.verdict import RIGHT, ShownWork, Verdict, of_equal_parts, unfinished, wrong
from chalkgrid.solvers.circuit.experiment import (
    READINGS_WANTED,
    Experiment,
    Measured,
    Needles,
    experiment_on,
)
from chalkgrid.solvers.circuit.lab import DIVISIONS_TO_A_NUMBER, Dial, meter_columns, settings_of
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Column, Logbook
from chalkgrid.tabs.circuit.words.lab import column_signs, with_error
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import common_unit, quantity

MAX_ROWS = 20
_ALLOWED = 0.6
"""In divisions: the error of half a division, and a little for the width of the needle."""
_BENCH = {"meters_only": True, "needles": True, "panel": "readings"}


class _Row(NamedTuple):
    bench: Circuit
    values: list[float]
    errors: list[float]


@dataclass(frozen=True, kw_only=True)
class LabQuestion(NumberQuestion):
    """The table is worth as much as each of the values that are to be found."""

    experiment: Experiment

    def with_row(self, answer: Answer, bench: Circuit, written: Sequence[Number]) -> Answer:
        """`written` has each meter's reading and then its error."""
        if len(answer.table) >= MAX_ROWS:
            raise InputError("The table is full. Erase a row first.")
        controls = map(str, self.experiment.controls_of(bench))
        texts, values = zip(*written, *(Number(c, Decimal(c)) for c in controls), strict=True)
        return replace(
            answer, table=(*answer.table, texts), table_values=(*answer.table_values, values)
        )

    def without_rows(self, answer: Answer, rows: set[int]) -> Answer:
        kept = [number for number in range(len(answer.table)) if number not in rows]
        return replace(
            answer,
            table=tuple(answer.table[number] for number in kept),
            table_values=tuple(answer.table_values[number] for number in kept),
        )

    def logbook(self, answer: Answer) -> Logbook:
        book, columns = Logbook(), meter_columns(self.experiment.circuit)
        for bench, values, errors in self._rows(answer):
            taken = settings_of(bench) | dict(zip(columns, values, strict=True))
            book = book.added([taken], dict(zip(columns, errors, strict=True)))
        return book

    def judge(self, answer: Answer) -> Verdict:
        numbers = [*answer.numbers, *[Number()] * len(self.unknowns)]
        results = map(self._part, self.unknowns, numbers)
        verdict = of_equal_parts([self._judge_table(self._rows(answer)), *results])
        work = replace(self.experiment.circuit, readings=self.logbook(answer))
        said = "; ".join(number.text.strip() for number in answer.numbers)
        return verdict._replace(
            answer=said or tr("Readings: {count}", count=len(answer.table)),
            shown=self.about._replace(problem=work, position=END),
        )

    def _rows(self, answer: Answer) -> list[_Row]:
        if len(answer.table) != len(answer.table_values) or len(answer.table) > MAX_ROWS:
            raise off_the_board()
        rows, written = [], 2 * len(self.experiment.meters)
        for values in answer.table_values:
            try:
                numbers = [float(Number("", value).readings()[0]) for value in values]
                bench = self.experiment.with_controls(numbers[written:])
            except (IndexError, ValueError):
                raise off_the_board() from None
            rows.append(_Row(bench, numbers[:written:2], numbers[1:written:2]))
        return rows

    def _judge_table(self, rows: list[_Row]) -> Verdict:
        """A row that repeats a right one earns nothing, and costs nothing."""
        parts: list[Verdict] = []
        counted: list[Needles] = []
        for number, row in enumerate(rows, 1):
            if (shown := self.experiment.needles(row.bench)) is None:
                parts.append(_in_row(number, wrong("reading", tr("A needle is off its scale."))))
            elif mistake := next(self._mistakes(row, shown), None):
                parts.append(_in_row(number, mistake))
            elif all(self.experiment.differ(shown, earlier) for earlier in counted):
                parts.append(RIGHT)
                counted.append(shown)
        more = tr(
            "Different readings in the table: {count} of {wanted}. Move the slider further, and "
            "record again.",
            count=len(parts),
            wanted=READINGS_WANTED,
        )
        return of_equal_parts(parts + [unfinished(more)] * (READINGS_WANTED - len(parts)))

    def _mistakes(self, row: _Row, shown: Needles) -> Iterator[Verdict]:
        circuit, dials = self.experiment.circuit, self.experiment.dials
        signs = column_signs(circuit, meter_columns(circuit))
        for meter, sign, dial, true, value, error in zip(
            self.experiment.meters, signs, dials, shown, row.values, row.errors, strict=True
        ):
            name = WrittenNames(circuit)[meter]
            if why := misreading(dial, true, value, list(zip(dials, shown, strict=True))):
                told = _instead(sign, value, true, dial.unit)
                yield wrong("reading", f"{name}. {why}", told=told, cell=meter)
            elif not isclose(error, dial.error, rel_tol=0.01):
                why = tr("The error is half a division. Work out what one division is worth.")
                if isclose(error, dial.division, rel_tol=0.01):
                    why = tr("That is a whole division, and the error is half of one.")
                told = _instead(f"Δ{sign}", error, dial.error, dial.unit)
                yield wrong("uncertainty", f"{name}. {why}", told=told, cell=meter)


def _instead(label: str, found: float, right: float, unit: str) -> str:
    values = {"found": quantity(found, unit), "right": quantity(right, unit, 3)}
    return tr("{label}: {found} instead of {right}.", label=label, **values)


def _in_row(number: int, verdict: Verdict) -> Verdict:
    row = tr("Row {number}.", number=number)
    return verdict._replace(
        explanation=f"{row} {verdict.explanation}",
        told=f"{row} {verdict.told or verdict.explanation}",
    )


def misreading(
    dial: Dial, true: float, written: float, needles: Sequence[tuple[Dial, float]]
) -> str:
    """Why a scale was read so, or nothing if it was read well."""
    if abs(written - true) <= _ALLOWED * dial.division:
        return ""
    on_dials = [value * common_unit(each.full, each.unit)[1] for each, value in needles]
    factor, step = common_unit(dial.full, dial.unit)[1], DIVISIONS_TO_A_NUMBER * dial.division
    below = step * floor(true / step + 1e-6)
    past = true - below

    def is_near(value: float, scale: float = 1) -> bool:
        return abs(written - value * scale) <= _ALLOWED * dial.division * scale

    if written and is_near(true, 1 / (dial.division * factor)):
        return tr("That is the number of divisions. Multiply it by what one division is worth.")
    if written and any(is_near(true, scale) for scale in (1e-3, 1e3)):
        return tr("The digits are right. Check the unit.")
    if any(is_near(number / factor) for number in on_dials):
        return tr("That is what the other meter shows.")
    if any(isclose(written, number) for number in (below, below + step)):
        return tr("Do not round to a number of the scale: count the small divisions too.")
    if is_near(below + past / 2) or is_near(below + past * 2):
        return tr(
            "Check what one division is worth: take two neighbouring numbers, and divide their "
            "difference by the number of divisions between them."
        )
    if is_near(below - past) or is_near(below + 2 * step - past) or is_near(below + step - past):
        return tr("Count the divisions to the right, from the number on the left of the needle.")
    return tr("The needle stood elsewhere. Erase this row, and read the scale again.")


def _unknown(sign: str, result: Measured) -> Unknown:
    unit, value = RANGES[result.field].unit, result.value
    advice = tr("Take readings over the whole slider. The line meets the U axis at the emf.")
    usual = []
    if result.field == "ohms":
        advice = tr("Take readings over the whole slider. A resistance is the slope, ΔU / ΔI.")
        inverse = tr("That is the current divided by the voltage. Divide the other way round.")
        usual = [UsualMistake(Decimal(1 / value), "number", inverse)]
    return Unknown(
        value,
        advice,
        sign,
        with_error(value, result.error, unit),
        usual=lambda: usual,
        cell=result.cell,
        unit=unit,
        tolerance=result.error / value,
    )


def lab_question(circuit: Circuit, brief: Brief) -> LabQuestion:
    """Raises `InputError` for a bench on which the lab cannot be done."""
    experiment = experiment_on(circuit)
    circuit, results = experiment.circuit, experiment.results
    signs = column_signs(circuit, [Column(circuit.names[r.cell], r.field) for r in results])
    statement = tr(
        "Read the meters at {count} different places of the slider. Write each reading with its "
        "error, which is half a division of the scale.",
        count=READINGS_WANTED,
    )
    if signs:
        statement += " " + tr(
            "From the graph of U against I, find {unknowns}.", unknowns=", ".join(signs)
        )
    return LabQuestion(
        statement=statement,
        about=ShownWork("circuit", circuit, brief.kept("ansi", "across", "up") | _BENCH),
        fixed={"tool": "select", "line": False, "feedback": False},
        unknowns=list(map(_unknown, signs, results)),
        experiment=experiment,
    )
