"""The table of costs that every method fills in, and the choice that is made at each cell."""

import msgspec
import numpy as np

from chalkgrid.solvers.path.board import DOWN, MOST_PRICE, MOST_SIDE, RIGHT, Flags, neighbour
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Cell

MOST_COST = 2 * MOST_SIDE * MOST_PRICE
NO_ROUTE = 2**62
"""Stands for infinity: past MOST_COST even with a price taken off, and far from overflow."""


class Decision(msgspec.Struct, frozen=True, gc=False):
    """What each way out of a cell comes to, and the better. None means that there is no route."""

    down: int | None
    right: int | None
    cost: int | None
    move: int
    """RIGHT, DOWN, or 0 at a finish and in a dead end."""


class Route(msgspec.Struct, frozen=True):
    cells: tuple[Cell, ...]
    cost: int
    """Without the price of the first cell."""


def choose(problem: PathProblem, cell: Cell, down: int | None, right: int | None) -> Decision:
    """Take the better way; a tie goes right."""
    if down is None and right is None:
        return Decision(None, None, 0 if problem.is_finish(cell) else None, 0)
    if right is None or (down is not None and (down > right if problem.maximize else down < right)):
        return Decision(down, right, down, DOWN)
    return Decision(down, right, right, RIGHT)


class Costs:
    """Written once by a solver, which may be far ahead of the states that read it."""

    def __init__(self, problem: PathProblem) -> None:
        self.problem = problem
        self.board = problem.board
        self.values = np.zeros(self.board.prices.shape, np.int64)
        self.worst = -NO_ROUTE if problem.maximize else NO_ROUTE

    def __getitem__(self, cell: Cell) -> int | None:
        cost = self.values.item(cell)
        return None if cost == self.worst else cost

    def __setitem__(self, cell: Cell, cost: int | None) -> None:
        self.values[cell] = self.worst if cost is None else cost

    def through(self, cell: Cell, move: int) -> int | None:
        """The price of the neighbour that way plus its cost, which must be known by now."""
        if not self.board.allows(cell, move):
            return None
        entered = neighbour(cell, move)
        cost = self[entered]
        return None if cost is None else self.board.price(entered) + cost

    def choice(self, cell: Cell) -> Decision:
        return choose(self.problem, cell, self.through(cell, DOWN), self.through(cell, RIGHT))

    def arrows(self, rows: range, columns: range) -> Flags:
        """`choice(cell).move` for a block of cells; it means nothing for one that is not solved."""
        block = np.s_[rows.start : rows.stop, columns.start : columns.stop]
        beside = np.s_[rows.start : rows.stop, columns.start + 1 : columns.stop + 1]
        costs, moves = self.values[block], self.board.moves[block]
        onto = self.board.prices[beside] + self.values[beside]
        right = moves & RIGHT != 0
        right[:, : onto.shape[1]] &= onto == costs[:, : onto.shape[1]]
        arrows = np.where(right, RIGHT, moves & DOWN)
        return np.where(costs == self.worst, 0, arrows).astype(np.uint8)

    def route(self, cell: Cell) -> Route | None:
        """Follow the arrows from a solved cell."""
        first = self.choice(cell)
        if first.cost is None:
            return None
        cells, move = [cell], first.move
        while move:
            cells.append(neighbour(cells[-1], move))
            move = self.choice(cells[-1]).move
        return Route(tuple(cells), first.cost)
