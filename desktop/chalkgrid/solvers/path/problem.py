"""A board, the rules that it is solved under, and the method."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.rules import Place, Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.working import PupilWork, SheetMode
from chalkgrid.solvers.shared.moves import DOWN, RIGHT
from chalkgrid.solvers.shared.order import Order
from chalkgrid.solvers.shared.run import Cell

MAX_SMALL_CELLS = 2500
"""A bigger board opens on whole waves, and its route appears at once."""


class Method(StrEnum):
    ROWS = "rows"
    DIAGONALS = "diagonals"
    CELLS = "cells"
    WAVES = "waves"
    RECURSION = "recursion"
    MEMORY = "memory"
    RACE = "race"
    LEE = "lee"
    DIJKSTRA = "dijkstra"
    A_STAR = "a-star"
    LEE_DIJKSTRA = "lee-dijkstra"
    LEE_A_STAR = "lee-a-star"
    DIJKSTRA_A_STAR = "dijkstra-a-star"


RIVALS = {
    Method.RACE: (Method.RECURSION, Method.CELLS),
    Method.LEE_DIJKSTRA: (Method.LEE, Method.DIJKSTRA),
    Method.LEE_A_STAR: (Method.LEE, Method.A_STAR),
    Method.DIJKSTRA_A_STAR: (Method.DIJKSTRA, Method.A_STAR),
}
SEARCHES = tuple(Method)[tuple(Method).index(Method.LEE) :]
"""The methods for moves that go round; the others are for moves that cannot."""
_WHOLE_WAVES = {Method.CELLS: Method.WAVES, Method.ROWS: Method.DIAGONALS}
_FROM_THE_FINISH = {Method.ROWS: Method.CELLS, Method.DIAGONALS: Method.WAVES}
"""Several runs need the best route of each start, which only a table of costs holds."""
_ONE_A_MOVE = parse_formula("1")
_LECTURES_RULES = Rules()


@dataclass(frozen=True)
class PathProblem:
    """A method that does not suit the moves gives way to one that does."""

    board: Board
    method: Method = Method.CELLS
    maximize: bool = False
    count_start: bool = False
    exam: bool = False
    """The start is charged, both extremes are wanted, and the usual finish is any dead end."""
    rules: Rules = _LECTURES_RULES
    pupil_tables: tuple[PupilWork, ...] = ()
    """A pupil's work on it."""
    sheet: SheetMode = ""
    graph: MoveGraph = field(default=None, compare=False, repr=False)  # type: ignore[assignment]
    """Worked out here; `replace` hands it on, and it is kept while it is still true."""

    def __post_init__(self) -> None:
        rules, method, go_round = self.rules, self.method, self.rules.go_round
        if go_round and (self.maximize or self.exam):
            raise InputError(
                "These moves can go round, so there is no dearest route: one more loop always "
                "adds more. Seek the cheapest route alone, or leave out a move."
            )
        if go_round and (rules.through or rules.runs > 1):
            raise InputError(
                "These moves can go round. A compulsory cell and several runs need moves that "
                "never lead back, such as right and down."
            )
        if go_round != (method in SEARCHES):
            method = Method.DIJKSTRA if go_round else Method.ROWS
            method = method if self.is_small else _WHOLE_WAVES.get(method, method)
        if go_round or not self.is_small:
            object.__setattr__(self, "sheet", "")
        if rules.runs > 1:
            method = _FROM_THE_FINISH.get(method, method)
        if rules.moves == rules.usual_moves:
            rules = replace(rules, moves=None)
        if rules.finish == replace(rules, finish=None).finish_under(self.exam):
            rules = replace(rules, finish=None)
        # Lee's wave counts moves, whatever the prices.
        walked = replace(rules, score=_ONE_A_MOVE) if method is Method.LEE else rules
        graph: MoveGraph | None = self.graph
        if not (
            graph
            and graph.board is self.board
            and (graph.rules, graph.finish) == (walked, self.finish)
        ):
            graph = MoveGraph(self.board, walked, self.finish, graph)
        for name, value in (("rules", rules), ("method", method), ("graph", graph)):
            object.__setattr__(self, name, value)

    @property
    def finish(self) -> Place:
        return self.rules.finish_under(self.exam)

    @property
    def is_small(self) -> bool:
        return self.board.size <= MAX_SMALL_CELLS

    @property
    def repeats_work(self) -> bool:
        """Whether plain recursion runs, alone or in the race."""
        return self.method in (Method.RECURSION, Method.RACE)

    @property
    def fills_forward(self) -> bool:
        """Whether the table holds totals from the start, rather than costs to the finish."""
        return self.method in (Method.ROWS, Method.DIAGONALS, *SEARCHES)

    @property
    def has_lectures_rules(self) -> bool:
        """Right and down from the top left, adding the prices, to the corner or any dead end."""
        return self.rules == _LECTURES_RULES

    @property
    def goes_right_and_down(self) -> bool:
        return self.rules.steps == (RIGHT, DOWN)

    @property
    def charges_start(self) -> bool:
        return (self.count_start or self.exam) and self.method is not Method.LEE

    @property
    def order(self) -> Order:
        """In which the method fills its table."""
        heading, shape = self.graph.heading, self.board.shape
        assert heading
        lines = Order.by_lines(shape, self.rules.steps) if self.method is Method.ROWS else None
        return lines or Order(shape, heading if self.fills_forward else heading.turned())

    def charge(self, start: Cell) -> int:
        return self.graph.charges.item(start) if self.charges_start else 0

    def but(self, **changes: Any) -> "PathProblem":
        """The same problem under other rules."""
        return replace(self, rules=replace(self.rules, **changes))

    def opposite(self) -> "PathProblem":
        return replace(self, maximize=not self.maximize)

    def with_board(self, board: Board) -> "PathProblem":
        """The same rules on another board; one that has grown big steps by whole waves."""
        has_grown = self.is_small and board.size > MAX_SMALL_CELLS
        method = _WHOLE_WAVES.get(self.method, self.method) if has_grown else self.method
        rules, pupil_tables = (
            self.rules.within(*board.shape),
            self.pupil_tables if board.shape == self.board.shape else (),
        )
        return replace(self, board=board, method=method, rules=rules, pupil_tables=pupil_tables)


LECTURE = PathProblem(
    Board.of([[0, 5, 6, 4, 3], [3, 4, 7, 9, 8], [6, 3, 2, 4, 7], [8, 4, 1, 7, 0]])
)


def problem_on(board: Board, method: Method = Method.CELLS) -> PathProblem:
    """The lecture's rules on any board."""
    return replace(LECTURE, method=method).with_board(board)
