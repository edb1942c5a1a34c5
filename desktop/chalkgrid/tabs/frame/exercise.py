"""A problem as it is set on paper: its wording, its figures and what is to be written down."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.widgets.board.picture import Picture


class Blank(NamedTuple):
    """A line for one answer."""

    label: str
    answer: str
    is_long: bool = False
    """A list rather than a number."""


class Illustration(NamedTuple):
    picture: Callable[[], Picture[Any]]
    """Called on the GUI thread."""
    cell_mm: float
    """The size of a cell that is comfortable to read or to write in. A full page may shrink it."""
    caption: str = ""
    state: object = None


class Exercise(NamedTuple):
    task: str
    figures: Sequence[Illustration]
    blanks: Sequence[Blank]
    remark: str = ""
    """What the key adds to the answers, such as the route."""
    solved: Sequence[Illustration] = ()
    """For the key, where it has room."""


def too_large_to_print() -> InputError:
    return InputError("This problem is too large to be read on one page.")
