"""A board, the rules that it is solved under, and the method."""

from dataclasses import dataclass, replace
from enum import StrEnum

from chalkgrid.solvers.path.board import BLOCKED, START, Board
from chalkgrid.solvers.shared.run import Cell

MOST_SMALL_CELLS = 2500
"""A bigger board opens on whole waves, and its route appears at once."""


class Method(StrEnum):
    CELLS = "cells"
    WAVES = "waves"
    RECURSION = "recursion"
    MEMORY = "memory"
    RACE = "race"


@dataclass(frozen=True)
class PathProblem:
    board: Board
    method: Method = Method.CELLS
    maximize: bool = False
    count_start: bool = False
    exam: bool = False
    """The start is charged, any corner is a finish, and both extremes are wanted."""

    @property
    def is_small(self) -> bool:
        return self.board.size <= MOST_SMALL_CELLS

    @property
    def repeats_work(self) -> bool:
        """Whether plain recursion runs, alone or in the race."""
        return self.method in (Method.RECURSION, Method.RACE)

    @property
    def charges_start(self) -> bool:
        return self.count_start or self.exam

    def is_finish(self, cell: Cell) -> bool:
        if self.board.has(cell, BLOCKED):
            return False
        return not self.board.moves.item(cell) if self.exam else cell == self.board.goal

    def total(self, cost: int) -> int:
        """The answer for a route from the start that has this cost."""
        return cost + self.board.price(START) * self.charges_start

    def opposite(self) -> "PathProblem":
        return replace(self, maximize=not self.maximize)

    def with_board(self, board: Board) -> "PathProblem":
        """The same rules on another board; one that has grown big steps by whole waves."""
        changed = replace(self, board=board)
        if self.is_small and not changed.is_small and self.method is Method.CELLS:
            return replace(changed, method=Method.WAVES)
        return changed


LECTURE = PathProblem(
    Board.of([[0, 5, 6, 4, 3], [3, 4, 7, 9, 8], [6, 3, 2, 4, 7], [8, 4, 1, 7, 0]])
)


def problem_on(board: Board) -> PathProblem:
    """The lecture's rules on any board."""
    return LECTURE.with_board(board)
