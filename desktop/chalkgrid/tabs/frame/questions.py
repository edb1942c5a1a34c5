"""What Predict asks, and how it judges a reply."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.highlights import Highlight

_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")


class Reply(NamedTuple):
    """One of the three is given."""

    cell: Cell | None = None
    text: str | None = None
    choice: int | None = None


class Wrong(NamedTuple):
    """Why a reply is wrong, in words and on the board, without giving the answer away."""

    reason: str
    highlights: Sequence[Highlight] = ()


class Question(NamedTuple):
    prompt: str
    judge: Callable[[Reply], Wrong | None]
    """None for a right reply. An `InputError` means "unreadable", which costs no point."""
    clicked: bool = False
    typed: bool = False
    choices: Sequence[str] = ()
    highlights: Sequence[Highlight] = ()


def says_number(text: str, expected: int | Decimal) -> bool:
    """Whether a typed number is the expected one, under any usual way of writing it."""
    plain = "".join(text.split()).replace("−", "-")
    readings = []
    if _NUMBER.fullmatch(plain):
        readings.append(plain.replace(",", "."))
    if _THOUSANDS.fullmatch(plain):
        readings.append(plain.replace(",", ""))
    if not readings:
        raise InputError("“{text}” is not a number.", text=excerpt(text))
    return any(Decimal(reading) == expected for reading in readings)
