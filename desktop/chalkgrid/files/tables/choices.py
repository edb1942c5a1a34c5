"""What the user may say about how a file is to be read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.rows import Row, parse_price
from chalkgrid.language import mark
from chalkgrid.solvers.path.board import MOST_SIDE

_CELL = r"\$?([A-Z]{1,3})\$?([1-9][0-9]{0,6})"
_LOOKALIKES = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")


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
    """The price of each letter, by its `letter_key`."""
    blocks_filled: bool = False
    digits: bool = False

    def valued(self, cells: list[str]) -> list[str]:
        if not self.letters:
            return cells
        return [self.letters.get(letter_key(text), text) for text in cells]


NO_CHOICES = Choices()


class LettersError(InputError):
    def __init__(self, letters: list[str]) -> None:
        super().__init__(
            mark("The table has the letters {letters}. Give each a price: --letters {example}"),
            letters=", ".join(letters),
            example=",".join(f"{letter}=…" for letter in letters),
        )
        self.letters = letters


def letter_key(text: str) -> str:
    """A Cyrillic letter that looks like a Latin one counts as that one."""
    return text.strip().upper().translate(_LOOKALIKES)


def column_name(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_name(before) if before else "") + chr(ord("A") + last)


def parse_area(text: str) -> Area:
    found = re.fullmatch(f"{_CELL}:{_CELL}", letter_key("".join(text.split())))
    if found is None:
        raise InputError("“{text}” is not a range: write it as B2:K11.", text=excerpt(text))
    top, bottom = sorted(map(int, found.group(2, 4)))
    left, right = sorted(
        sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(name[::-1]))
        for name in found.group(1, 3)
    )
    area = Area(top, left, bottom, right)
    if max(area.height, area.width) > MOST_SIDE:
        raise InputError("The board is larger than the limit of {side} × {side}.", side=MOST_SIDE)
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
        letters[letter_key(letter)] = price.strip()
    return letters
