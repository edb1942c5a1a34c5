"""How a program's table is looked at."""

from dataclasses import dataclass

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import ForDocument, ForProblem, Unsaved, View


@dataclass(frozen=True)
class ProgramView(View):
    queens: ForDocument[bool] = False
    """The table is drawn as queens on a chessboard."""
    wrong: Unsaved[ForProblem[tuple[Cell, ...]]] = ()
    """The keys at which a check found the program's own mistakes."""
