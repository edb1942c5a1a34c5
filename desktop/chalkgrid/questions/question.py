"""A question says what is asked and judges the answer. There is a class for each kind of answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.verdict import (
    RIGHT,
    Highlight,
    Reason,
    ShownWork,
    Verdict,
    of_equal_parts,
    to_look_at,
    unfinished,
    wrong,
)
from chalkgrid.solvers.shared.run import Cell

AnswerKind = Literal["written", "numbers", "choice", "cells", "table", "circuit", "steps"]
_PREFIX_SLIPS = 1e-6, 1e-3, 1e3, 1e6, 1e9
"""The last is mega for milli, as Caps Lock types it."""


class Expected(NamedTuple):
    """One line of the answer, as a key prints it."""

    label: str
    text: str
    is_list: bool = False


@dataclass(frozen=True, kw_only=True)
class Question:
    """This plain one is answered on paper, so only a person can judge it."""

    kind: ClassVar[AnswerKind] = "written"

    statement: str
    instruction: str = ""
    """One line on how to enter the answer on screen."""
    highlights: Sequence[Highlight] = ()
    about: ShownWork = field(default=ShownWork("", None, {}))
    """The problem. A question of Predict is about the board on screen, and has none of its own."""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Fields that the pupil's view has, whatever the teacher's had."""
    another: "Callable[[Random], Question] | None" = field(default=None, compare=False)
    """Draws one of equal difficulty. It raises `InputError` where the draw does not suit."""
    solution: ShownWork | None = None
    drawn: Any = None
    """The problem that the board shows, where that is not the one that is asked about."""
    panel: str = ""
    """The tab's panel that has to be read to answer."""
    listing: str = ""
    """Some lines of a program, which go under the statement."""

    def expected(self) -> Sequence[Expected]:
        return ()

    def judge(self, answer: Answer) -> Verdict:
        """Raises `InputError` for an answer that no editor could have made. Any thread may ask."""
        return to_look_at("")

    def unreadable(self, answer: Answer) -> str:
        """What cannot be read in an answer. A test says this too, and it costs no try."""
        return ""

    def half_done(self) -> Answer:
        """The first half of a right answer, where it has halves."""
        return Answer()

    def still_to_see(self, answer: Answer) -> str:
        """What a pupil with this right answer must do to see it work."""
        return ""


class UsualMistake(NamedTuple):
    value: Decimal | int
    reason: Reason
    explanation: str = ""
    highlights: Sequence[Highlight] = ()


class Unknown(NamedTuple):
    """A number that is asked for, or the number of one of several `choices`."""

    value: Decimal | int | float | None
    """None where there is no such number, as for a board without a route."""
    advice: str
    """For a wrong number that no usual mistake explains."""
    label: str = ""
    written: str = ""
    """The value as the key writes it."""
    usual: Callable[[], Iterable[UsualMistake]] = tuple
    highlights: Sequence[Highlight] = ()
    """They go with the advice."""
    cell: Cell | None = None
    unit: str | None = None
    tolerance: float = 0
    is_signed: bool = True
    choices: Sequence[str] = ()

    def read(self, text: str) -> Number:
        """A choice is stored as its words with its number, so it is the same in any language."""
        if text in self.choices:
            return Number(text, Decimal(self.choices.index(text)))
        return Number.typed(text, self.unit)

    def judge(self, number: Number) -> Verdict:
        if not number.text.strip():
            return unfinished(tr("This is still empty."))
        if number.is_unreadable(self.unit):
            return to_look_at("damaged", complaint_about(number, self.unit))
        readings = number.readings(self.unit)

        def says(value: Decimal | float | None) -> bool:
            return value is not None and any(self._matches(each, value) for each in readings)

        if says(self.value):
            return RIGHT
        for mistake in self.usual():
            if says(mistake.value):
                return wrong(mistake.reason, mistake.explanation, mistake.highlights)
        if self.unit and (value := float(self.value or 0)):
            if says(-value):
                return wrong("sign", "", self.highlights)
            if any(says(value * slip) for slip in _PREFIX_SLIPS):
                return wrong("unit", tr("The digits are right. Check the unit."), self.highlights)
        return wrong("number", self.advice, self.highlights)

    def _matches(self, typed: Decimal, value: Decimal | float) -> bool:
        if not self.tolerance:
            return typed == value
        found, wanted = float(typed), float(value)
        gap = found - wanted if self.is_signed else abs(found) - abs(wanted)
        return abs(gap) <= self.tolerance * abs(wanted)


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Question):
    """Each number is worth an equal share."""

    kind: ClassVar[AnswerKind] = "numbers"

    unknowns: Sequence[Unknown]

    def expected(self) -> Sequence[Expected]:
        return [Expected(each.label, each.written, bool(each.choices)) for each in self.unknowns]

    def typed(self, *texts: str) -> Answer:
        pairs = zip(texts, self.unknowns, strict=True)
        return Answer.of_numbers(unknown.read(text) for text, unknown in pairs)

    def unreadable(self, answer: Answer) -> str:
        for unknown, number in zip(self.unknowns, answer.numbers, strict=False):
            if number.is_unreadable(unknown.unit):
                return complaint_about(number, unknown.unit)
        return ""

    def judge(self, answer: Answer) -> Verdict:
        numbers = answer.numbers[: len(self.unknowns)]
        parts = list(map(self._part, self.unknowns, numbers + [Number()] * len(self.unknowns)))
        said = "; ".join(number.text.strip() for number in numbers)
        return of_equal_parts(parts)._replace(answer=said, shown=self.solution)

    def _part(self, unknown: Unknown, number: Number) -> Verdict:
        if (verdict := unknown.judge(number)).is_right:
            return verdict
        values = {"label": unknown.label, "found": number.text or "—", "right": unknown.written}
        told = tr("{label}: {found} instead of {right}.", **values)
        if unknown.choices:
            told = tr("{label}: “{found}” instead of “{right}”.", **values)
        if verdict.standing == "look":
            told = tr("{label}: “{found}” cannot be read. The right answer is {right}.", **values)
        return verdict._replace(
            told=told,
            explanation=(f"{unknown.label}. " if len(self.unknowns) > 1 else "") + verdict.hint,
            cell=unknown.cell,
        )


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    """It is answered with one of the buttons or, where it is `clicked`, with a cell."""

    kind: ClassVar[AnswerKind] = "choice"

    verdict_on: Callable[[Cell | int], Verdict]
    choices: Sequence[str] = ()
    clicked: bool = False

    def judge(self, answer: Answer) -> Verdict:
        if answer.cells and self.clicked:
            return self.verdict_on(answer.cells[0])
        if answer.choice is None or answer.choice >= len(self.choices):
            raise off_the_board()
        return self.verdict_on(answer.choice)._replace(answer=self.choices[answer.choice])


def ask_number(statement: str, unknown: Unknown, *highlights: Highlight) -> NumberQuestion:
    return NumberQuestion(statement=statement, unknowns=[unknown], highlights=highlights)


def ask_choice(statement: str, unknown: Unknown, *highlights: Highlight) -> ChoiceQuestion:
    """For Predict, where one click on a choice is the reply."""

    def verdict_on(chosen: Cell | int) -> Verdict:
        assert isinstance(chosen, int)
        return unknown.judge(unknown.read(unknown.choices[chosen]))

    return ChoiceQuestion(
        statement=statement, verdict_on=verdict_on, choices=unknown.choices, highlights=highlights
    )


def complaint_about(number: Number, unit: str | None = None) -> str:
    text = excerpt(number.text)
    if unit:
        return tr(
            "“{text}” cannot be read. Type one number with the unit of this quantity.", text=text
        )
    return tr("“{text}” is not a number.", text=text)


def require_at_most(cells: int, limit: int) -> None:
    if cells > limit:
        raise InputError("A task of this kind has at most {limit} cells.", limit=limit)


def off_the_board() -> InputError:
    return InputError("The answer does not fit the board.")
