"""What any piece of a pupil's work comes to, be it a task or a table in a workbook."""

from typing import NamedTuple

from chalkgrid.files.csv_text import TableCell
from chalkgrid.language import mark, tr, trc
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import Settings

REASONS = {
    "wall": mark("through a wall"),
    "forbidden": mark("a forbidden step"),
    "border": mark("a value from off the routes"),
    "extreme": mark("the worse neighbour"),
    "own_price": mark("the cell's own price"),
    "left_out": mark("a neighbour left out"),
    "empty": mark("not finished"),
    "other": mark("another mistake"),
    "number": mark("a wrong number"),
    "opposite": mark("maximum and minimum mixed up"),
    "start": mark("the start cell's price"),
    "obstacles": mark("obstacles ignored"),
    "greedy": mark("a greedy step"),
    "turn": mark("a wrong turn"),
    "line": mark("queens in one row or column"),
    "diagonal": mark("queens on one diagonal"),
    "step": mark("a wrong prediction"),
    "unit": mark("a wrong unit"),
    "short": mark("a short circuit"),
    "goal": mark("the goal is not met"),
    "skipped": mark("skipped"),
    "unanswered": mark("not answered"),
    "damaged": mark("the answer cannot be read"),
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
        return f"{self.place}: " * bool(self.place) + tr(REASONS[self.reason])
