"""What the user may say about how a file is to be read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.rows import Row, parse_price
from chalkgrid.language import tr_noop
from chalkgrid.solvers.shared.board import MAX_SIDE
from chalkgrid.solvers.shared.squares import column_name, column_number, latin_capitals

_CELL = r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,6})"


class Area(NamedTuple):
    """A range of a sheet: its first and last rows and columns, counted from 1."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def name(self) -> str:
        return f"{column_name(self.left)}{self.top}:{column_name(self.right)}{self.bottom}"

    def crop(self, rows: list[Row]) -> list[Row]:
        inside = (row for row in rows if self.top <= row.number <= self.bottom)
        return [part for row in inside if (part := row.within(self.left, self.right))]


class Choices(NamedTuple):
    sheet: str | None = None
    area: Area | None = None
    letters: Mapping[str, str] = {}
    """The price of each letter, in Latin capitals."""
    blocks_filled: bool = False
    digits: bool = False

    def valued(self, cells: list[str]) -> list[str]:
        if not self.letters:
            return cells
        return [self.letters.get(latin_capitals(text), text) for text in cells]


NO_CHOICES = Choices()


class LettersError(InputError):
    def __init__(self, letters: list[str]) -> None:
        super().__init__(
            tr_noop("The table has the letters {letters}. Give each a price: --letters {example}"),
            letters=", ".join(letters),
            example=",".join(f"{letter}=…" for letter in letters),
        )
        self.letters = letters


def parse_area(text: str) -> Area:
    found = re.fullmatch(f"{_CELL}:{_CELL}", latin_capitals("".join(text.split())))
    if found is None:
        raise InputError("“{text}” is not a range: write it as B2:K11.", text=excerpt(text))
    top, bottom = sorted(map(int, found.group(2, 4)))
    left, right = sorted(map(column_number, found.group(1, 3)))
    area = Area(top, left, bottom, right)
    if max(area.height, area.width) > MAX_SIDE:
        raise InputError("The board is larger than the limit of {side} × {side}.", side=MAX_SIDE)
    return area


def parse_letters(text: str) -> dict[str, str]:
    letters = {}
    for pair in re.split(r"[,;]\s*(?=[^\W\d])", text.strip(" ,;")):
        letter, equals, price = pair.partition("=")
        if not (equals and letter.strip().isalpha()):
            raise InputError(
                "“{text}” gives no letter a price: write it as A=10.", text=excerpt(pair)
            )
        parse_price(price)
        letters[latin_capitals(letter)] = price.strip()
    return letters
