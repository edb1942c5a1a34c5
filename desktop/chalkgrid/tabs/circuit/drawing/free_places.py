"""The nearest free place for a label. Lengths are in cells, from the board's top left corner."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.symbols import Extent

_STEP, _REACH = 0.04, 0.48
"""Between the places that are tried, and the farthest from a cell's middle that a label begins."""
_SIDE_GAP, _LINE_GAP = 0.4, 0.2
"""Beside a label, and above or below it, in lines."""
_OVERHANG_BELOW = 0.08
_OFF_CENTRE_COST, _LATER_FORM_COST, _INWARD_COST = 0.4, 0.12, 0.25


class WantedPlace(NamedTuple):
    cell: Cell
    forms: tuple[tuple[float, int], ...]
    """The ways to set the label, the best first: each a width and a number of lines."""
    lean: float
    """How far below the cell's middle it would like to be."""
    is_title: bool = False


class LabelPlace(NamedTuple):
    form: int
    box: Extent
    align: float


class BoardRoom(NamedTuple):
    """A board with what is on it so far. A new one is made for what is added."""

    rows: int
    columns: int
    line: float
    margins: tuple[float, float]
    """What is free to either side of the board, and above it."""
    named: tuple[Cell, ...]
    taken: tuple[Extent, ...]

    def with_labels(self, places: Sequence[LabelPlace | None]) -> "BoardRoom":
        wider = (_with_gaps(place.box, self.line) for place in places if place)
        return self._replace(taken=(*self.taken, *wider))


@lru_cache(maxsize=64)
def place_all(room: BoardRoom, wishes: tuple[WantedPlace, ...]) -> list[LabelPlace | None]:
    places: list[LabelPlace | None] = []
    taken = np.array(room.taken).reshape(-1, 4)
    for wish in wishes:
        best, least = None, inf
        for form, (width, lines) in enumerate(wish.forms):
            if (width, lines) not in wish.forms[:form]:
                cost, box = _nearest(room, taken, wish, width, lines * room.line)
                if (cost := cost + _LATER_FORM_COST * form) < least:
                    best, least = LabelPlace(form, box, _alignment(wish.cell, box)), cost
        places.append(best)
        if best:
            taken = np.vstack([taken, _with_gaps(best.box, room.line)])
    return places


def _with_gaps(box: Extent, line: float) -> Extent:
    across, down = _SIDE_GAP * line, _LINE_GAP * line
    return box[0] - across, box[1] - down, box[2] + across, box[3] + down


def _nearest(
    room: BoardRoom, taken: Numbers, wish: WantedPlace, width: float, height: float
) -> tuple[float, Extent]:
    """The best free box of this size with its cost, which is infinite where there is none."""
    y, x = wish.cell[0] + 0.5, wish.cell[1] + 0.5
    beside, above = room.margins
    xs = _middles(x, width, -beside, room.columns + beside)
    ys = _middles(y, height, -above, room.rows + _OVERHANG_BELOW)
    if not (len(xs) and len(ys)):
        return inf, (0, 0, 0, 0)
    in_column = (xs[:, None] + width / 2 > taken[:, 0]) & (xs[:, None] - width / 2 < taken[:, 2])
    in_row = (ys[:, None] + height / 2 > taken[:, 1]) & (ys[:, None] - height / 2 < taken[:, 3])
    is_free = in_row.astype(np.float32) @ in_column.T.astype(np.float32) == 0

    def distance(cell: Cell) -> Numbers:
        down = np.maximum(abs(ys - cell[0] - 0.5) - height / 2, 0)
        across = np.maximum(abs(xs - cell[1] - 0.5) - width / 2, 0)
        return np.asarray(np.hypot(down[:, None], across))

    own = distance(wish.cell)
    is_free &= own <= _REACH
    for other in room.named if is_free.any() else ():
        # Nearer to another part, the label would be read as that one's.
        if (
            other != wish.cell
            and abs(other[0] + 0.5 - y) < height + 1.1
            and abs(other[1] + 0.5 - x) < width + 1.1
        ):
            is_free &= distance(other) > own + 2 * _STEP
    if not is_free.any():
        return inf, (0, 0, 0, 0)
    off_centre = np.hypot((ys - y - wish.lean)[:, None], np.minimum(abs(xs - x), 0.5))
    costs = np.where(is_free, own + _OFF_CENTRE_COST * off_centre, inf)
    if wish.is_title:
        # Titles keep to the outside, which leaves the meshes to the currents and the loops.
        costs += _INWARD_COST * ((xs - x) * np.sign(x - room.columns / 2) < 0)
    row, column = divmod(int(costs.argmin()), len(xs))
    left, top = float(xs[column] - width / 2), float(ys[row] - height / 2)
    return float(costs[row, column]), (left, top, left + width, top + height)


def _middles(around: float, size: float, low: float, high: float) -> Numbers:
    """Along one axis: where the middle of a box may be, near a point and within limits."""
    steps = int((size / 2 + _REACH) / _STEP)
    middles = around + _STEP * np.arange(-steps, steps + 1)
    return middles[(middles - size / 2 >= low) & (middles + size / 2 <= high)]


def _alignment(cell: Cell, box: Extent) -> float:
    """Lines beside a symbol are flush with it."""
    middle = cell[1] + 0.5
    return 0 if box[0] > middle else 1 if box[2] < middle else 0.5
