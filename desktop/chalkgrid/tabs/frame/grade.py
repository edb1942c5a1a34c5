"""What any piece of a pupil's work comes to, be it a task or a table in a workbook."""

from typing import NamedTuple

from chalkgrid.files.csv_text import TableCell
from chalkgrid.language import tr, tr_noop, trc
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import Settings

REASONS = {
    "wall": tr_noop("through a wall"),
    "forbidden": tr_noop("a forbidden step"),
    "border": tr_noop("a value from off the routes"),
    "extreme": tr_noop("the worse neighbour"),
    "own_price": tr_noop("the cell's own price"),
    "left_out": tr_noop("a neighbour left out"),
    "empty": tr_noop("not finished"),
    "other": tr_noop("another mistake"),
    "number": tr_noop("a wrong number"),
    "opposite": tr_noop("maximum and minimum mixed up"),
    "start": tr_noop("the start cell's price"),
    "obstacles": tr_noop("obstacles ignored"),
    "greedy": tr_noop("a greedy step"),
    "turn": tr_noop("a wrong turn"),
    "line": tr_noop("queens in one row or column"),
    "diagonal": tr_noop("queens on one diagonal"),
    "step": tr_noop("a wrong prediction"),
    "unit": tr_noop("a wrong unit"),
    "short": tr_noop("a short circuit"),
    "goal": tr_noop("the goal is not met"),
    "skipped": tr_noop("skipped"),
    "unanswered": tr_noop("not answered"),
    "damaged": tr_noop("the answer cannot be read"),
}
NO_ANSWER = "skipped", "unanswered", "damaged"
"""These are nobody's mistake."""


class ShownWork(NamedTuple):
    """The pupil's work as a tab shows it."""

    tab: str
    problem: object
    settings: Settings
    position: int = 0
    says_all: bool = False
    """The tab itself explains the mistake."""


class Grade(NamedTuple):
    score: float
    """From 0 to 1."""
    reason: str = ""
    """Of the first mistake, as a key of `REASONS`."""
    told: str = ""
    """For the teacher, with the right answer."""
    hint: str = ""
    """For the pupil, without it."""
    cell: Cell | None = None
    place: str = ""
    """The name of that cell, the first wrong one."""
    answer: TableCell = None
    tries: int = 0
    shown: ShownWork | None = None

    @property
    def is_right(self) -> bool:
        return self.score == 1

    @property
    def words(self) -> str:
        if not self.reason:
            return trc("a grade", "right") if self.is_right else trc("a grade", "wrong")
        return (f"{self.place}: " if self.place else "") + tr(REASONS[self.reason])
