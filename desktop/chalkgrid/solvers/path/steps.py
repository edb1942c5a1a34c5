"""What can happen in a run."""

import msgspec

from chalkgrid.solvers.path.costs import Decision, Route
from chalkgrid.solvers.shared.moves import DOWN, Move
from chalkgrid.solvers.shared.run import Cell


def line_of(choice: Decision, forward: bool) -> str:
    """The lecture's listings have a line for each of their two moves; the others join them."""
    if forward:
        return "add"
    if choice.best is None and choice.own is not None:
        return "finish"
    return "go_down" if choice.best and choice.best.move == DOWN else "go_right"


class Call(msgspec.Struct, frozen=True, gc=False):
    """Recursion asks for a cell's cost, having come by `move` unless the cell is a start."""

    cell: Cell
    move: Move | None
    milestone = False

    @property
    def line(self) -> str:
        return "start" if self.move is None else "down" if self.move == DOWN else "right"


class Hit(msgspec.Struct, frozen=True, gc=False):
    """A call that is answered from memory."""

    cell: Cell
    move: Move | None
    line = "hit"
    milestone = True


class Return(msgspec.Struct, frozen=True, gc=False):
    """A call ends. At a finish it has walked one whole route, which is a milestone."""

    cell: Cell
    line: str

    @property
    def milestone(self) -> bool:
        return self.line == "finish"


class Solve(msgspec.Struct, frozen=True, gc=False):
    """One cell of the table is filled. The last of a wave or a row is a milestone."""

    cell: Cell
    line: str
    milestone: bool


class Wave(msgspec.Struct, frozen=True, gc=False):
    """A whole wave at once."""

    number: int
    cells: int
    line = "wave"
    milestone = True


class Settle(msgspec.Struct, frozen=True, gc=False):
    """A cell leaves the queue for good. The last with its priority is a milestone."""

    cell: Cell
    queued: int
    """How many cells are waiting afterwards."""
    milestone: bool
    line = "settle"


class Follow(msgspec.Struct, frozen=True, gc=False):
    """So many cells of the best route are drawn, from its start or `back` from its end."""

    route: Route
    length: int
    back: bool
    line = "trace"
    milestone = False

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.route.cells[-self.length :] if self.back else self.route.cells[: self.length]


class Finish(msgspec.Struct, frozen=True, gc=False):
    route: Route | None
    opposite: Route | None = None
    """Under exam rules, the other extreme."""
    line = "answer"
    milestone = True


Share = tuple[Call | Hit | Return | Solve | Settle | Finish, ...]


class Beat(msgspec.Struct, frozen=True, gc=False):
    """One beat of a race: a call or a cell for each side that is still at work."""

    first: Share
    second: Share

    @property
    def line(self) -> str:
        return (self.first or self.second)[-1].line

    @property
    def milestone(self) -> bool:
        return any(isinstance(step, Finish) for step in (*self.first[-1:], *self.second))


PathStep = Call | Hit | Return | Solve | Wave | Settle | Follow | Finish | Beat
CellStep = Call | Hit | Return | Solve | Settle
