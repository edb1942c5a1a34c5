"""From the texts of one row's cells to exact prices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language.numbers import bare_number
from chalkgrid.solvers.shared.board import DECIMALS, MAX_PRICE, MAX_SIDE, UNIT, Prices
from chalkgrid.solvers.shared.terrain import Flags

BLOCK_SIGN = "#"

# What a cell holds. UNFIT is a number that cannot be a price.
EMPTY, NUMBER, BLOCK, UNFIT, WORD = range(5)

_PLAIN_ROW = re.compile(r"(?:-?+[0-9]{1,9}+(?:\.[0-9]{1,6}+)?+\n)++")
_LONGEST_NUMBER = 60
_THOUSANDS = re.compile(r"\s*[-−+]?[1-9][0-9]{0,2}([.,])[0-9]{3}\s*")
_LAST_SIGN = re.compile(r"([.,])[0-9]+(?:[eE][-+]?[0-9]+)?\s*$")
_OTHER_SIGN = {",": ".", ".": ","}


@dataclass
class Row:
    """A row from its first filled cell to its last."""

    number: int
    """Counted from 1 as in the file, like `first`."""
    first: int
    prices: Prices
    kinds: Flags
    texts: dict[int, str] = field(default_factory=dict)
    """The words and unfit numbers, by their column in the file."""

    def __len__(self) -> int:
        return len(self.kinds)

    def count(self, *kinds: int) -> int:
        return sum(int(np.count_nonzero(self.kinds == kind)) for kind in kinds)

    def within(self, first: int, last: int) -> "Row | None":
        """The filled part that lies in these columns."""
        start = max(0, first - self.first)
        filled = np.flatnonzero(self.kinds[start : max(0, last + 1 - self.first)]) + start
        if not len(filled):
            return None
        part = slice(filled[0], filled[-1] + 1)
        texts = {column: text for column, text in self.texts.items() if first <= column <= last}
        return Row(
            self.number, self.first + int(filled[0]), self.prices[part], self.kinds[part], texts
        )


class DecimalSigns:
    """Finds a number such as 1,200 or 1.200, whose sign may be decimal or may part thousands."""

    def __init__(self) -> None:
        self._certain: set[str] = set()
        self._doubtful: dict[str, tuple[int, int, str]] = {}

    @property
    def has_commas(self) -> bool:
        return "," in self._certain or "," in self._doubtful

    def note(self, row: int, cells: list[str]) -> None:
        joined = "".join(cells)
        if all(sign in self._certain or sign not in joined for sign in _OTHER_SIGN):
            return
        for column, text in enumerate(cells, 1):
            if found := _THOUSANDS.fullmatch(text):
                self._doubtful.setdefault(found[1], (row, column, text.strip()))
            elif found := _LAST_SIGN.search(text):
                # A sign that comes twice parts thousands, so the other one is decimal.
                self._certain.add(found[1] if text.count(found[1]) == 1 else _OTHER_SIGN[found[1]])

    def refuse_doubt(self, decimal_comma: bool) -> None:
        """The table's other numbers decide; failing them, `decimal_comma` does."""
        for sign, (row, column, text) in self._doubtful.items():
            if self._certain:
                is_decimal = sign in self._certain
            else:
                is_decimal = decimal_comma if sign == "," else "," not in self._doubtful
            if not is_decimal:
                doubt = InputError(
                    "{text} could be {whole} or {fraction}; write it in one of those ways.",
                    text=text,
                    whole=text.replace(sign, ""),
                    fraction=text.replace(sign, _OTHER_SIGN[sign]),
                )
                raise at_cell(row, column, doubt)


def parse_price(text: str, decimal_comma: bool = True) -> int:
    """A price in millionths."""
    number = bare_number(text, decimal_comma)
    if number is None:
        raise InputError("“{text}” is not a number.", text=excerpt(text.strip()))
    if abs(number) > MAX_PRICE // UNIT:
        raise InputError("{text} is beyond the limit of 10⁹ for a price.", text=excerpt(text))
    top, bottom = number.as_integer_ratio()
    millionths = (2 * top * UNIT + bottom) // (2 * bottom)
    # A program that prints every digit of its 0.1 writes 1.000000000000000056e-01.
    every_digit = len(number.as_tuple().digits) >= 17 and float(number) == millionths / UNIT != 0
    if UNIT % bottom and not every_digit:
        raise InputError(
            "{text} has more than the limit of {limit} decimals.",
            text=excerpt(text),
            limit=DECIMALS,
        )
    return millionths


def read_row(number: int, cells: Sequence[str]) -> Row | None:
    """None for a row with nothing in it."""
    first = next((index for index, text in enumerate(cells) if text.strip()), None)
    if first is None:
        return None
    last = next(index for index in reversed(range(len(cells))) if cells[index].strip())
    if last - first >= MAX_SIDE:
        raise too_wide(number)
    cells = cells[first : last + 1]
    row = Row(number, first + 1, np.zeros(len(cells), np.int64), np.ones(len(cells), np.uint8))
    joined = "\n".join(cells).replace(",", ".") + "\n"
    if _PLAIN_ROW.fullmatch(joined) and joined.count("\n") == len(cells):
        # With at most 15 digits a double is within a quarter of a millionth, so this is exact.
        row.prices[:] = np.rint(np.array(joined.split(), np.float64) * UNIT)
    else:
        for index, text in enumerate(cells):
            _read_cell(row, index, text.strip())
    return row


def round_off(row: Row) -> bool:
    """Round the numbers that have too many decimals, and say whether there were any."""
    before = len(row.texts)
    for column, text in list(row.texts.items()):
        if (number := bare_number(text)) is not None and abs(number) <= MAX_PRICE // UNIT:
            row.prices[column - row.first], row.kinds[column - row.first] = (
                round(number * UNIT),
                NUMBER,
            )
            del row.texts[column]
    return len(row.texts) < before


def refuse_words(row: Row) -> None:
    for column, text in row.texts.items():
        try:
            parse_price(text)
        except InputError as error:
            raise at_cell(row.number, column, error) from None


def too_wide(row: int) -> InputError:
    return InputError(
        "Row {row} is wider than the limit of {limit} columns.", row=row, limit=MAX_SIDE
    )


def too_tall() -> InputError:
    return InputError("The table has more than the limit of {limit} rows.", limit=MAX_SIDE)


def at_cell(row: int, column: int, cause: InputError) -> InputError:
    return InputError("Row {row}, column {column}: {cause}", row=row, column=column, cause=cause)


def _read_cell(row: Row, index: int, text: str) -> None:
    if text.isascii() and text.isdigit() and len(text) < 10:
        row.prices[index] = int(text) * UNIT
    elif not text:
        row.kinds[index] = EMPTY
    elif text == BLOCK_SIGN:
        row.kinds[index] = BLOCK
    else:
        try:
            row.prices[index] = parse_price(text)
        except InputError:
            row.kinds[index] = WORD if bare_number(text) is None else UNFIT
            row.texts[row.first + index] = text[: _LONGEST_NUMBER + 1]
