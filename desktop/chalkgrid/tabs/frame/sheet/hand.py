"""The part of a view that the sheet needs. It is free of Qt, as views are."""

from typing import NamedTuple

from chalkgrid.questions.tables.trials import Area
from chalkgrid.solvers.shared.run import Cell


class Hand(NamedTuple):
    """What the user is doing with the sheet. Cells are counted from the table's corner."""

    cell: Cell | None = None
    block: Area | None = None
    position: int = 0
    """The step of the run at which they were selected."""
    typed: str | None = None
    filling: Area | None = None
    """Where the fill handle has been dragged."""
    scroll: Cell | None = None
    """The first row and column in view. With none, the cell's own page is."""
    follows: bool = True
    """False once the wheel has taken the view away from the cell."""
