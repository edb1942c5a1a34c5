"""The right ways to write a journey's table: the paths to each square, or from it."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from chalkgrid.solvers.kings.board import as_seen, zeros
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.judging.convention import (
    Access,
    Convention,
    Neighbour,
    counting_conventions,
    one_move_away,
    order_for,
)
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import Mask


def paths_to_target(journey: Journey) -> int:
    counts = zeros(journey.columns, journey.rows)
    deque(Chessboard(journey).count(counts), maxlen=0)
    return int(as_seen(counts)[journey.target.cell(journey.rows)])


def conventions_of(journey: Journey) -> list[Convention]:
    board, rows, shape = Chessboard(journey), journey.rows, (journey.rows, journey.columns)
    to, onward = zeros(journey.columns, rows), zeros(journey.columns, rows)
    deque(board.count(to), maxlen=0)
    deque(board.count_onward(onward), maxlen=0)
    start, target = np.zeros((2, *shape), bool)
    start[journey.start.cell(rows)] = target[journey.target.cell(rows)] = True

    @cache
    def sources(cell: Cell) -> set[Cell]:
        return {square.cell(rows) for square in board.sources(Square.of_cell(cell, rows))}

    def neighbours(forward: bool, counted: Mask) -> Callable[[Cell], list[Neighbour]]:
        def access(cell: Cell, other: Cell) -> Access:
            if not board.terrain.holds(other) or board.outside[other]:
                return "border"
            if not (other in sources(cell) if forward else cell in sources(other)):
                return "wall"
            return "open" if counted[other] else "border"

        return cache(
            lambda cell: [
                Neighbour(other, 0, access(cell, other))
                for other in one_move_away(cell, journey.moves, shape, forward)
            ]
        )

    order = partial(order_for, shape, journey.moves, journey.heading)
    found = counting_conventions(as_seen(to), as_seen(onward), (start, target), neighbours, order)
    return [convention for convention in found if convention.cells]
