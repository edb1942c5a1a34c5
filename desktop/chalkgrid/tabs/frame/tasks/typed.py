"""Tasks whose answers are numbers typed into fields."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import Attempt
from chalkgrid.language import tr, tr_noop
from chalkgrid.playback.player import END
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.grade import Grade, ShownWork
from chalkgrid.tabs.frame.questions import says_number
from chalkgrid.tabs.frame.tasks.assignment import Assignment
from chalkgrid.tabs.frame.view import V

_HINTS = {
    "opposite": tr_noop("That is the opposite extreme: read again which one is asked for."),
    "start": tr_noop("Read again whether the start cell counts."),
    "obstacles": tr_noop("That would be right with no walls or blocked cells."),
    "greedy": tr_noop("The step that looks best now does not always begin the best route."),
    "unit": tr_noop("The digits are right. Check the unit."),
    "empty": tr_noop("This is still empty."),
}


class Sought(NamedTuple):
    label: str
    right: str
    slip: Callable[[str], str]
    """The reason why a text is wrong, or nothing. Raises `InputError` if it is no number."""
    cell: Cell | None = None


def exact_slip(
    right: int | Decimal, usual: Callable[[], Iterable[tuple[str, int | Decimal]]] = tuple
) -> Callable[[str], str]:
    """`usual` gives what the usual mistakes come to, each with its reason."""

    def slip(text: str) -> str:
        if says_number(text, right):
            return ""
        return next((reason for reason, value in usual() if says_number(text, value)), "number")

    return slip


class TypedAssignment(Assignment[P, V]):
    """Each field is worth an equal share."""

    @abstractmethod
    def find_sought(self) -> Sequence[Sought]: ...

    @abstractmethod
    def advice(self) -> str:
        """What to do about a wrong number that no usual mistake explains."""

    @cached_property
    def sought(self) -> Sequence[Sought]:
        return self.find_sought()

    def instruction(self) -> str:
        return tr("Work it out, and type the answer.")

    def labels(self) -> Sequence[str]:
        return [one.label for one in self.sought]

    def unreadable(self, attempt: Attempt) -> str:
        slips = map(self._slip, self.sought, map(str.strip, attempt.texts))
        return next((hint for reason, _, hint in slips if reason == "damaged"), "")

    def solution(self) -> ShownWork:
        return self.shown(position=END)

    def grade(self, attempt: Attempt) -> Grade:
        sought = self.sought
        texts = [text.strip() for text in attempt.texts[: len(sought)]]
        slips = list(map(self._slip, sought, texts + [""] * len(sought)))
        right = sum(not reason for reason, _, _ in slips)
        grade = Grade(right / len(sought), answer="; ".join(texts), shown=self.solution())
        for one, (reason, told, hint) in zip(sought, slips, strict=True):
            if reason:
                hint = (f"{one.label}: " if len(sought) > 1 else "") + hint
                return grade._replace(reason=reason, told=told, hint=hint, cell=one.cell)
        return grade

    def _slip(self, one: Sought, text: str) -> tuple[str, str, str]:
        """The reason, and the words for the teacher and for the pupil."""
        values = {"label": one.label, "found": text or "—", "right": one.right}
        told = tr("{label}: {found} instead of {right}.", **values)
        try:
            reason = one.slip(text) if text else "empty"
        except InputError as error:
            return "damaged", told, str(error)
        hint = (
            tr(_HINTS[reason]) if reason in _HINTS else tr("That is not it.") + " " + self.advice()
        )
        return reason, told, hint
