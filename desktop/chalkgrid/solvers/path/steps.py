"""What can happen in a run."""

import msgspec

from chalkgrid.solvers.path.board import DOWN, RIGHT
from chalkgrid.solvers.path.costs import Decision, Route
from chalkgrid.solvers.shared.run import Cell

_CALL_LINES = {0: "start", DOWN: "down", RIGHT: "right"}


def _line_of(choice: Decision) -> str:
    if choice.move == DOWN:
        return "go_down"
    return "finish" if choice.move == 0 and choice.cost is not None else "go_right"


class Call(msgspec.Struct, frozen=True, gc=False):
    """Recursion asks for a cell's cost, having come by `move`."""

    cell: Cell
    move: int
    milestone = False

    @property
    def line(self) -> str:
        return _CALL_LINES[self.move]


class Hit(msgspec.Struct, frozen=True, gc=False):
    """A call that is answered from memory."""

    cell: Cell
    move: int
    cost: int | None
    line = "hit"
    milestone = True


class Return(msgspec.Struct, frozen=True, gc=False):
    """A call ends. At a finish it has walked one whole route, which is a milestone."""

    cell: Cell
    choice: Decision

    @property
    def line(self) -> str:
        return _line_of(self.choice)

    @property
    def milestone(self) -> bool:
        return self.line == "finish"


class Solve(msgspec.Struct, frozen=True, gc=False):
    """A wave gives one cell its cost. The wave's last cell is a milestone."""

    cell: Cell
    choice: Decision
    milestone: bool

    @property
    def line(self) -> str:
        return _line_of(self.choice)


class Wave(msgspec.Struct, frozen=True, gc=False):
    """A whole wave at once."""

    number: int
    cells: int
    line = "wave"
    milestone = True


class Follow(msgspec.Struct, frozen=True, gc=False):
    """The first `length` cells of the best route are drawn."""

    route: Route
    length: int
    line = "trace"
    milestone = False


class Finish(msgspec.Struct, frozen=True, gc=False):
    route: Route | None
    opposite: Route | None
    """Under exam rules, the other extreme."""
    line = "answer"
    milestone = True


class Beat(msgspec.Struct, frozen=True, gc=False):
    """One beat of the race: a call of recursion, with the returns before it, and a wave's cell."""

    recursion: tuple[Call | Hit | Return | Finish, ...]
    waves: tuple[Solve | Finish, ...]

    @property
    def line(self) -> str:
        return (self.recursion or self.waves)[-1].line

    @property
    def milestone(self) -> bool:
        return any(isinstance(step, Finish) for step in (*self.recursion[-1:], *self.waves))


PathStep = Call | Hit | Return | Solve | Wave | Follow | Finish | Beat
