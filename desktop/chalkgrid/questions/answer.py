"""An answer is typed data: numbers, a choice, cells, a table or a circuit."""

from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import zip_longest
from typing import Annotated, NamedTuple, Self

import msgspec
from msgspec import Meta

from chalkgrid.files.documents import NULL
from chalkgrid.files.lessons import MAX_QUESTIONS
from chalkgrid.language.numbers import read_number
from chalkgrid.solvers.shared.run import Cell

MAX_TRIES = 50
MAX_ANSWER_LETTERS = 60
MAX_ENTRY_LETTERS = 1000
"""In a cell of a table, which may hold a formula."""
MAX_CELLS = 2500
_MAX_POWER = 200

Index = Annotated[int, Meta(ge=0, le=10**9)]
_Text = Annotated[str, Meta(max_length=MAX_ANSWER_LETTERS)]
_Texts = Annotated[tuple[_Text, ...], Meta(max_length=MAX_CELLS)]
_Entry = Annotated[str, Meta(max_length=MAX_ENTRY_LETTERS)]
_Entries = Annotated[tuple[_Entry, ...], Meta(max_length=MAX_CELLS)]
_Values = Annotated[tuple[Decimal | None, ...], Meta(max_length=MAX_CELLS)]


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a file of homework holds."""


class Number(NamedTuple):
    """It is read once, in the language that it is typed in, so it means the same to any marker."""

    text: str = ""
    value: Decimal | None = None

    @classmethod
    def typed(cls, text: str, unit: str | None = None) -> Self:
        short = text.strip()[:MAX_ANSWER_LETTERS]
        return cls(short, read_number(short, unit))

    @property
    def is_formula(self) -> bool:
        """In a table. The text is then in English, however it was typed."""
        return self.value is None and self.text.startswith("=")

    def readings(self, unit: str | None = None) -> list[Decimal]:
        """Its value. A text that was stored without one gets the benefit of either comma."""
        values = [self.value]
        if self.value is None:
            values = [read_number(self.text, unit, comma) for comma in (True, False)]
        return [
            value
            for value in values
            if value is not None and value.is_finite() and abs(value.adjusted()) <= _MAX_POWER
        ]

    def is_unreadable(self, unit: str | None = None) -> bool:
        return bool(self.text.strip()) and not self.readings(unit)


class Reply(Record, frozen=True):
    """To one question of Predict. With no cell, text or choice the question was skipped."""

    step: Index
    part: Index = 0
    cell: tuple[Index, Index] | None = None
    text: _Text | None = None
    choice: Index | None = None
    value: Decimal | None = None

    @classmethod
    def of(cls, step: int, part: int, answer: "Answer") -> Self:
        text, value = answer.numbers[0] if answer.texts else (None, None)
        return cls(step, part, next(iter(answer.cells), None), text, answer.choice, value)

    @property
    def answer(self) -> "Answer":
        if self.text is not None:
            return Answer.of_numbers([Number(self.text, self.value)])
        return Answer(cells=(self.cell,) if self.cell else (), choice=self.choice)


class Answer(Record, frozen=True):
    """Each kind of answer uses its own fields, and leaves the others empty."""

    texts: _Texts = ()
    values: _Values = ()
    choice: Index | None = None
    cells: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=MAX_CELLS)] = ()
    table: Annotated[tuple[_Entries, ...], Meta(max_length=MAX_CELLS)] = ()
    table_values: Annotated[tuple[_Values, ...], Meta(max_length=MAX_CELLS)] = ()
    replies: Annotated[tuple[Reply, ...], Meta(max_length=MAX_QUESTIONS * MAX_TRIES)] = ()
    problem: msgspec.Raw = NULL

    @classmethod
    def of_numbers(cls, numbers: Iterable[Number]) -> Self:
        texts, values = zip(*numbers, strict=True)
        return cls(texts, values) if any(texts) else cls()

    @classmethod
    def of_table(cls, numbers: Mapping[Cell, Number]) -> Self:
        filled = [cell for cell, number in numbers.items() if number.text]
        height, width = (max((cell[axis] + 1 for cell in filled), default=0) for axis in (0, 1))
        rows = [[numbers.get((r, c), Number()) for c in range(width)] for r in range(height)]
        return cls(
            table=tuple(tuple(number.text for number in row) for row in rows),
            table_values=tuple(tuple(number.value for number in row) for row in rows),
        )

    @property
    def numbers(self) -> list[Number]:
        return _paired(self.texts, self.values)

    @property
    def table_numbers(self) -> dict[Cell, Number]:
        """Of the cells that are filled."""
        rows = zip_longest(self.table, self.table_values, fillvalue=())
        return {
            (row, column): number
            for row, (texts, values) in enumerate(rows)
            for column, number in enumerate(_paired(texts, values))
            if number.text
        }

    def entry(self, cell: Cell) -> Number:
        """Of the table."""
        row, column = cell
        texts = self.table[row] if row < len(self.table) else ()
        values = self.table_values[row] if row < len(self.table_values) else ()
        return _paired(texts, values)[column] if column < len(texts) else Number()

    @property
    def entries(self) -> set[Hashable]:
        """Each thing that has been entered, with its place. A skipped question is none."""
        return {
            *((at, text) for at, text in enumerate(self.texts) if text.strip()),
            *((cell, number.text) for cell, number in self.table_numbers.items()),
            *self.cells,
            *(reply for reply in self.replies if not reply.answer.is_blank),
            *([] if self.choice is None else [self.choice]),
            *([] if self.problem == NULL else [bytes(self.problem)]),
        }

    @property
    def is_blank(self) -> bool:
        return not self.entries


def _paired(texts: tuple[str, ...], values: tuple[Decimal | None, ...]) -> list[Number]:
    return list(map(Number, texts, (*values, *[None] * len(texts))))
