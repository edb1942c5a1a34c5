"""The names of cells: chess squares, counted from the bottom left, and a spreadsheet's."""

import re
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.shared.run import Cell

LETTERS = "abcdefghijklmnopqrstuvwxyz"

# On a Russian keyboard people type the Cyrillic letters that look the same.
_LOOKALIKES = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")
_LETTERED = re.compile(r"([a-z])\s*([0-9]{1,9})")
_NUMBERED = re.compile(r"\(?\s*(-?[0-9]{1,9})\s*[,;]\s*(-?[0-9]{1,9})\s*\)?")


class Square(NamedTuple):
    column: int
    row: int

    def name(self, columns: int) -> str:
        """e4 on a board that the alphabet covers, else (5, 4)."""
        if columns <= len(LETTERS) and 1 <= self.column <= len(LETTERS) and self.row >= 1:
            return f"{LETTERS[self.column - 1]}{self.row}"
        return f"({self.column}, {self.row})"

    def cell(self, rows: int) -> Cell:
        return rows - self.row, self.column - 1

    @classmethod
    def of_cell(cls, cell: Cell, rows: int) -> "Square":
        return cls(cell[1] + 1, rows - cell[0])


def parse_square(text: str) -> Square:
    """Read `e4` or `5,4`."""
    plain = latin_capitals(text).lower()
    if found := _LETTERED.fullmatch(plain):
        return Square(LETTERS.index(found[1]) + 1, int(found[2]))
    if found := _NUMBERED.fullmatch(plain):
        return Square(int(found[1]), int(found[2]))
    raise InputError("“{text}” is not a square: write it as e4 or 5,4.", text=excerpt(text))


def require_on_board(square: Square, columns: int, rows: int) -> None:
    if not (1 <= square.column <= columns and 1 <= square.row <= rows):
        raise InputError(
            "Square {square} is off the board: columns run from 1 to {columns} "
            "and rows from 1 to {rows}.",
            square=square.name(columns),
            columns=columns,
            rows=rows,
        )


def latin_capitals(text: str) -> str:
    """A Cyrillic letter that looks like a Latin one counts as that one."""
    return text.strip().upper().translate(_LOOKALIKES)


def column_name(column: int) -> str:
    """A spreadsheet's letters for a column, counted from 1."""
    before, last = divmod(column - 1, len(LETTERS))
    return (column_name(before) if before else "") + LETTERS[last].upper()


def column_number(name: str) -> int:
    letters = enumerate(name.lower()[::-1])
    return sum((LETTERS.index(letter) + 1) * len(LETTERS) ** place for place, letter in letters)


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[1] + 1)}{cell[0] + 1}"
