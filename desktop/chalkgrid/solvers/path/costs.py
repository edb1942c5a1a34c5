"""The table that every method fills in, and the choice that is made at each cell."""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.path.graph import Link
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

NO_ROUTE = 2**62
"""Stands for infinity: past any sum even with a score taken off, and far from overflow."""
NO_ARROW = -1


class Way(msgspec.Struct, frozen=True, gc=False):
    """A step between a cell and the neighbour that it reads, and what that comes to."""

    cell: Cell
    move: Move
    score: int
    total: int


class Decision(msgspec.Struct, frozen=True, gc=False):
    ways: tuple[Way, ...]
    """Those that lie on some route."""
    own: int | None
    """What the cell has with no step at all, where a route can begin or end on it."""
    best: Way | None
    """None where the cell keeps its own, and where there is no route."""

    @property
    def cost(self) -> int | None:
        return self.best.total if self.best else self.own


class Route(msgspec.Struct, frozen=True):
    cells: tuple[Cell, ...]
    cost: int
    """Without the first cell."""
    total: int
    """With the first cell, if the rules charge it."""
    others: tuple["Route", ...] = ()
    """Where the rules ask for several runs and this is the best, the rest of them."""

    @property
    def runs(self) -> tuple["Route", ...]:
        return self, *self.others

    @property
    def grand_total(self) -> int:
        """Of all the runs."""
        return sum(run.total for run in self.runs)


def route_along(problem: PathProblem, cells: Sequence[Cell]) -> Route:
    cost = sum(problem.graph.score(*step) or 0 for step in pairwise(cells))
    return Route(tuple(cells), cost, cost + problem.charge(cells[0]))


class Costs:
    """Written once by a solver, which may be far ahead of the states that read it.

    A table that is filled `forward` holds the best total from the start to each cell. Otherwise
    it holds the best cost from each cell to the finish.
    """

    def __init__(self, problem: PathProblem, forward: bool | None = None) -> None:
        self.problem, self.board, self.graph = problem, problem.board, problem.graph
        self.forward = problem.fills_forward if forward is None else forward
        self.values = np.zeros(self.board.shape, np.int64)
        self.worst = -NO_ROUTE if problem.maximize else NO_ROUTE

    def __getitem__(self, cell: Cell) -> int | None:
        cost = self.values.item(cell)
        return None if cost == self.worst else cost

    def __setitem__(self, cell: Cell, cost: int | None) -> None:
        self.values[cell] = self.worst if cost is None else cost

    @property
    def seeds(self) -> Mask:
        """The cells that need no neighbour."""
        return self.graph.starts if self.forward else self.graph.ends

    @property
    def answers(self) -> Mask:
        """The cells in which the answer is looked for."""
        return self.graph.ends if self.forward else self.graph.starts

    def links(self, cell: Cell) -> list[Link]:
        """The neighbours that a cell reads. Of two that tie, the later is taken."""
        return self.graph.steps_to(cell) if self.forward else self.graph.steps_from(cell)[::-1]

    def choice(self, cell: Cell) -> Decision:
        return self.choose(cell, self.links(cell))

    def choose(self, cell: Cell, links: Sequence[Link]) -> Decision:
        """Take the best way; the neighbours' values must be known by now."""
        sign, ways, best = -1 if self.problem.maximize else 1, [], None
        for other, move, score in links:
            if (known := self.values.item(other)) != self.worst:
                ways.append(way := Way(other, move, score, known + score))
                if best is None or sign * way.total <= sign * best.total:
                    best = way
        own = None
        if self.seeds.item(cell):
            own = self.problem.charge(cell) if self.forward else 0
            best = best if best and sign * best.total < sign * own else None
        return Decision(tuple(ways), own, best)

    def arrows(self, rows: range, columns: range) -> NDArray[np.int16]:
        """For a block of solved cells, the number of the jump that each has chosen."""
        block, graph = np.ix_(rows, columns), self.graph
        values, arrows = self.values[block], np.full((len(rows), len(columns)), NO_ARROW, np.int16)
        jumps = list(enumerate(graph.allowed))
        for number, jump in jumps if self.forward else jumps[::-1]:
            down, across = jump.times(-1 if self.forward else 1).leads((0, 0))
            row, column = block[0] + down, block[1] + across
            other = row.clip(0, self.board.rows - 1), column.clip(0, self.board.columns - 1)
            entered = block if self.forward else other
            fits = graph.allowed[jump][entered] & (other[0] == row) & (other[1] == column)
            arrows[fits & (self.values[other] + graph.scores[jump][entered] == values)] = number
        own = graph.charges[block] * (self.forward and self.problem.charges_start)
        arrows[(values == self.worst) | (self.seeds[block] & (values == own))] = NO_ARROW
        return arrows

    def route(self, cell: Cell) -> Route | None:
        """Follow the arrows from a solved cell: on to the finish, or back to the start."""
        if self.choice(cell).cost is None:
            return None
        cells, cost = [cell], 0
        while way := self.choice(cells[-1]).best:
            cells.append(way.cell)
            cost += way.score
        if self.forward:
            cells.reverse()
        return Route(tuple(cells), cost, cost + self.problem.charge(cells[0]))

    def candidates(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """In a full table, the starts or finishes that have a route, flattened; and its total."""
        places = np.flatnonzero(self.answers)
        places = places[self.values.ravel()[places] != self.worst]
        totals = self.values.ravel()[places]
        if self.problem.charges_start and not self.forward:
            totals += self.graph.charges.ravel()[places]
        return places, totals

    def best_cells(self) -> list[Cell]:
        """In a full table, the starts or finishes of the best routes."""
        places, totals = self.candidates()
        if len(places):
            places = places[totals == (totals.max() if self.problem.maximize else totals.min())]
        return [divmod(place, self.board.columns) for place in places.tolist()]

    def best_route(self) -> Route | None:
        """The single best, however many runs the rules ask for."""
        return next(map(self.route, self.best_cells()), None)
