"""What any piece of a pupil's work comes to: a reply, a task, a level, a table or a workbook."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from chalkgrid.files.csv_text import TableCell
from chalkgrid.language import tr, tr_noop, trc
from chalkgrid.solvers.shared.run import Cell

Standing = Literal["right", "partial", "wrong", "look"]
"""`partial`: all that is there is right, but something is missing. `look`: a person must decide."""

Reason = Literal[
    "", "wall", "forbidden", "border", "extreme", "own_price", "left_out", "error", "empty",
    "missing", "other", "number", "opposite", "start", "obstacles", "finish", "rule", "greedy",
    "turn", "repeats", "order", "product", "line", "diagonal", "step", "unit", "sign", "reading",
    "uncertainty", "fixed_current", "used_up", "downstream", "typed", "luck", "short", "goal",
    "skipped", "unanswered", "other_task", "damaged", "copies",
]  # fmt: skip
REASONS: dict[Reason, str] = {
    "wall": tr_noop("through a wall"),
    "forbidden": tr_noop("a forbidden step"),
    "border": tr_noop("a value from off the routes"),
    "extreme": tr_noop("the worse neighbour"),
    "own_price": tr_noop("the cell's own price"),
    "left_out": tr_noop("a neighbour left out"),
    "error": tr_noop("an error value"),
    "empty": tr_noop("not finished"),
    "missing": tr_noop("not shown"),
    "other": tr_noop("another mistake"),
    "number": tr_noop("a wrong answer"),
    "opposite": tr_noop("maximum and minimum mixed up"),
    "start": tr_noop("the start cell's price"),
    "obstacles": tr_noop("obstacles ignored"),
    "finish": tr_noop("a finish overlooked"),
    "rule": tr_noop("a rule overlooked"),
    "greedy": tr_noop("a greedy step"),
    "turn": tr_noop("a wrong turn"),
    "repeats": tr_noop("repeated calls miscounted"),
    "order": tr_noop("equal steps counted as different"),
    "product": tr_noop("ways added, not multiplied"),
    "line": tr_noop("queens in one row or column"),
    "diagonal": tr_noop("queens on one diagonal"),
    "step": tr_noop("a wrong prediction"),
    "unit": tr_noop("a wrong unit"),
    "sign": tr_noop("a wrong sign"),
    "reading": tr_noop("a misread scale"),
    "uncertainty": tr_noop("a wrong error of reading"),
    "fixed_current": tr_noop("the battery's current taken as fixed"),
    "used_up": tr_noop("the current taken as used up"),
    "downstream": tr_noop("a change taken to act only downstream"),
    "typed": tr_noop("a number in place of a formula"),
    "luck": tr_noop("right only on these prices"),
    "short": tr_noop("a short circuit"),
    "goal": tr_noop("the goal is not met"),
    "skipped": tr_noop("skipped"),
    "unanswered": tr_noop("not answered"),
    "other_task": tr_noop("the pupil had another task"),
    "damaged": tr_noop("the answer cannot be read"),
    "copies": tr_noop("two files give different answers"),
}
NO_ANSWER = "skipped", "unanswered", "other_task", "damaged", "copies"
"""These are nobody's mistake."""
_HINTS = {
    "wall": tr_noop("{cell} takes a value from behind a wall or a block."),
    "forbidden": tr_noop("{cell} makes a step that the rules forbid."),
    "border": tr_noop("{cell} takes a value from a cell that lies on no route."),
    "extreme": tr_noop("{cell} takes the worse of its neighbours."),
    "own_price": tr_noop("{cell} does not add the right price."),
    "left_out": tr_noop("{cell} leaves out one of its neighbours."),
    "empty": tr_noop("{cell} is still empty."),
    "opposite": tr_noop("That is the opposite extreme: read again which one is asked for."),
    "start": tr_noop("Read again whether the start cell counts."),
    "obstacles": tr_noop("That would be right with no walls or blocked cells."),
    "finish": tr_noop("That is the total in the far corner. The route may end elsewhere too."),
    "rule": tr_noop("That would be right under simpler rules: read the statement again."),
    "greedy": tr_noop("The step that looks best now does not always begin the best route."),
    "typed": tr_noop("{cell} has a number where a formula is needed."),
    "sign": tr_noop("The size is right. Check the sign against the arrows."),
}
_PLAIN_HINT = tr_noop("{cell} is wrong: work it out again from its neighbours.")


class Highlight(NamedTuple):
    """A framed cell or, with `to`, an arrow from it."""

    cell: Cell
    role: Literal["current", "read", "done", "rejected", "answer"]
    to: Cell | None = None


class ShownWork(NamedTuple):
    """A problem, or a pupil's work on it, as a tab shows it."""

    tab: str
    problem: Any
    settings: Mapping[str, Any]
    position: int = 0
    says_all: bool = False
    """The tab itself explains the mistake."""


class Verdict(NamedTuple):
    standing: Standing
    score: float | None
    """From 0 to 1. Work that has to be looked at has none."""
    reason: Reason = ""
    """Of the first mistake."""
    told: str = ""
    """For the teacher, with the right answer."""
    explanation: str = ""
    """For the pupil, where the question has more to say than the reason does."""
    cell: Cell | None = None
    place: str = ""
    """The name of that cell, the first wrong one."""
    highlights: Sequence[Highlight] = ()
    answer: TableCell = None
    """The pupil's own, never one that Chalkgrid worked out."""
    tries: int = 0
    shown: ShownWork | None = None

    @property
    def is_right(self) -> bool:
        return self.standing == "right"

    @property
    def words(self) -> str:
        """A few words for a table of marks."""
        if self.reason:
            return (f"{self.place}: " if self.place else "") + tr(REASONS[self.reason])
        return standing_words(self.standing)

    @property
    def hint(self) -> str:
        """Why it is not right, without giving the answer away."""
        if self.explanation or self.is_right:
            return self.explanation
        return tr(_HINTS.get(self.reason, _PLAIN_HINT), cell=self.place)


RIGHT = Verdict("right", 1)


def wrong(
    reason: Reason, explanation: str = "", highlights: Sequence[Highlight] = (), **details: Any
) -> Verdict:
    return Verdict("wrong", 0, reason, explanation=explanation, highlights=highlights, **details)


def unfinished(explanation: str, **details: Any) -> Verdict:
    return Verdict("partial", 0, "empty", explanation, explanation, **details)


def to_look_at(reason: Reason, explanation: str = "", **details: Any) -> Verdict:
    return Verdict("look", None, reason, explanation, explanation, **details)


def of_equal_parts(parts: Sequence[Verdict]) -> Verdict:
    """Each part is worth an equal share. The worst of them, the first of equals, speaks for all."""
    worst = min(parts, key=lambda part: ("look", "wrong", "partial", "right").index(part.standing))
    if worst.score is None:
        return worst
    return worst._replace(score=sum(part.score or 0 for part in parts) / len(parts))


def standing_words(standing: Standing) -> str:
    return {
        "right": trc("a grade", "right"),
        "partial": trc("a grade", "partly done"),
        "wrong": trc("a grade", "wrong"),
        "look": trc("a grade", "look at it"),
    }[standing]
