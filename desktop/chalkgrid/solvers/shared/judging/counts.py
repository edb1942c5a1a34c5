"""The conventions of a table that counts paths."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from chalkgrid.solvers.shared.judging.convention import Convention, Neighbour
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Heading, Order
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.terrain import Mask

_LARGEST = 10**300


def order_for(
    shape: tuple[int, int], moves: Sequence[Move], heading: Heading, forward: bool
) -> Order:
    """By rows wherever that is possible, as pupils fill a table."""
    toward = moves if forward else [Move(-move.right, -move.up) for move in moves]
    return Order.by_lines(shape, toward) or Order(shape, heading if forward else heading.turned())


def one_move_away(
    cell: Cell, moves: Sequence[Move], shape: tuple[int, int], forward: bool
) -> Iterator[Cell]:
    """The cells that a table's cell could read, up to the first that is off the board."""
    for move in moves:
        other = cell
        while other == cell or (
            move.slides and 0 <= other[0] < shape[0] and 0 <= other[1] < shape[1]
        ):
            other = move.times(-1 if forward else 1).leads(other)
            yield other


def counting_conventions(
    to: Counts,
    onward: Counts,
    ends: tuple[Mask, Mask],
    neighbours: Callable[[bool, Mask], Callable[[Cell], list[Neighbour]]],
    order: Callable[[bool], Order],
) -> Iterator[Convention]:
    """From the paths `to` each cell and `onward` from it; `ends` are starts and finishes."""
    reached, finishing = to != 0, onward != 0
    for forward, counts in ((True, to), (False, onward)):
        counted = reached if forward else reached & finishing
        expected: Numbers = np.where(counted, np.minimum(counts, _LARGEST).astype(float), np.nan)
        seeds, answers = ends if forward else ends[::-1]
        yield Convention(
            "count",
            forward,
            False,
            expected,
            reached & ~finishing,
            np.where(seeds, 1.0, np.nan),
            np.zeros(expected.shape),
            np.where(answers, 0.0, np.nan),
            neighbours(forward, counted),
            order(forward),
        )
