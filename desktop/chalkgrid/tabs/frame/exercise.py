"""A problem as it is set on paper: its question and its figures."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.questions.question import Question
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.typeset import Box

WorkedLine = Callable[[float], Box]
"""Sets one line of a solution in a width, which is in font sizes. Called on the GUI thread."""


class Illustration(NamedTuple):
    picture: Callable[[], Picture[Any]]
    """Called on the GUI thread."""
    cell_mm: float
    """The size of a cell that is comfortable to read or to write in. A full page may shrink it."""
    caption: str = ""
    state: object = None


class Exercise(NamedTuple):
    kind: str
    """Of the task that it is, if any."""
    question: Question
    """The very one that a task on this problem asks."""
    instruction: str
    """What to do on paper beside answering, and any readings that the figures cannot show."""
    figures: Sequence[Illustration]
    remark: str = ""
    """What the key adds to the answers, such as the route."""
    solved: Sequence[Illustration] = ()
    """For the key, where it has room."""
    working: Callable[[], Sequence[WorkedLine]] = tuple
    """Works the solution out, for a key that is to have it. Called off the GUI thread."""

    @property
    def task(self) -> str:
        return f"{self.question.statement} {self.instruction}".strip()


def too_large_to_print() -> InputError:
    return InputError("This problem is too large to be read on one page.")
