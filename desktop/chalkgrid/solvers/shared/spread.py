"""Counting paths: each cell hands its count on to the cells that its moves lead to."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Order, as_slice
from chalkgrid.solvers.shared.terrain import Mask

Counts = NDArray[np.object_]
"""Python's own integers, since a count can have more than a thousand digits."""
Places = NDArray[np.intp]
"""Cells, as places in the flattened table."""


def spread(
    counts: Counts, seeds: Places, order: Order, ways: Mapping[Move, Callable[[Places], Mask]]
) -> Iterator[Places]:
    """Fill a flat table of zeros, and yield the cells of each wave that some path comes to.

    `ways` says of each move which of some cells it can leave. A count is final when it is yielded,
    and is not read again.
    """
    reached = np.zeros(len(counts), np.bool_)
    counts[seeds], reached[seeds] = 1, True
    # A rook adds a whole row behind it. Carrying that sum along makes a slide cost one addition.
    carried = {move: np.zeros(len(counts), object) for move in ways if move.slides}
    for wave in range(order.waves):
        line = order.places(wave)
        here = line.start + line.step * np.flatnonzero(reached[as_slice(line)])
        for move, can_leave in ways.items() if len(here) else ():
            leaving = here[can_leave(here)]
            there, paths = leaving + (move.down * order.shape[1] + move.right), counts[leaving]
            if move.slides:
                paths += carried[move][leaving]
                carried[move][here] = 0
                carried[move][there] = paths
            known = reached[there]
            paths[known] += counts[there[known]]
            counts[there], reached[there] = paths, True
        yield here
