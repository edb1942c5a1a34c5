"""Tells prices from the numbers that stand beside them: a pupil's sums, or row numbers."""

from dataclasses import replace

import numpy as np

from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.rows import NUMBER, Row
from chalkgrid.solvers.shared.board import UNIT, Prices

_SAMPLE = 25
_GROWTH = 1.5
"""Sums outgrow their prices; without this, two halves of a table of small numbers could fit."""
_STEEP_GROWTH = 3
"""Prices that rise evenly across a table do not treble from its first half to its second."""
_MIN_CELLS = 5
_SHARE = 0.7
_MAX_GAPS = 4
_MIN_STEPS = 12
_STEADY = 0.8
"""The share of the steps that go the same way in a table of sums."""
_MIN_NUMBERING, _MIN_LONE_NUMBERING = 2, 5


def adds_up(rows: list[Row], data: Area, other: Area) -> bool:
    """Whether most cells of `other` are a price of `data` added to a neighbouring cell."""
    prices, sums = _corners(rows, data, other)
    if not _outgrows(sums, prices, _GROWTH):
        return False
    around = np.pad(sums, 1)
    near = around[:-2, 1:-1], around[1:-1, :-2], around[2:, 1:-1], around[1:-1, 2:]
    fits = np.any([sums - prices == each for each in near], axis=0)
    # A cell that is nothing, or equals its price, fits by chance too easily.
    telling = (prices != 0) & (sums != 0) & (sums != prices)
    count = np.count_nonzero(telling)
    return bool(count >= _MIN_CELLS and np.count_nonzero(fits & telling) >= _SHARE * count)


def piles_up(rows: list[Row], data: Area, other: Area) -> bool:
    """Whether `other` grows steadily, as even wrong sums do, where `data` goes up and down."""
    prices, sums = _corners(rows, data, other)
    # The leap must come at once, or the prices do not end where `data` does.
    nearest = sums[0] if other.top > data.bottom else sums[:, 0]
    if not (_outgrows(sums, prices, _STEEP_GROWTH) and _outgrows(nearest, prices, _GROWTH)):
        return False
    return any(
        _steadiness(sums, axis) >= _STEADY > _steadiness(prices, axis) > 0 for axis in (0, 1)
    )


def is_working(rows: list[Row], data: Area, other: Area) -> bool:
    return adds_up(rows, data, other) or piles_up(rows, data, other)


def before_working(rows: list[Row]) -> list[Row]:
    """The rows of a text up to the empty line after which a working begins."""
    left, right = rows[-1].first, rows[-1].first + len(rows[-1]) - 1
    numeric = [row for row in rows if not row.texts]
    gaps = [at for at in range(2, len(numeric)) if numeric[at].number > numeric[at - 1].number + 1]
    # Closed up, because a stray empty line may stand inside either table.
    closed = [replace(row, number=at) for at, row in enumerate(numeric, 1)] if gaps else []
    for height in gaps[:_MAX_GAPS]:
        below = Area(height + 1, left, len(closed), right)
        if is_working(closed, Area(1, left, height, right), below):
            return [row for row in rows if row.number <= numeric[height - 1].number]
    return rows


def inside_numbering(rows: list[Row], area: Area) -> Area:
    """Without a first row or column that counts 1, 2, 3…, though those may yet be prices."""
    top, left, bottom, right = area
    lower, narrower = area._replace(top=top + 1), area._replace(left=left + 1)
    if _counts(rows, narrower._replace(bottom=top)) and _counts(rows, lower._replace(right=left)):
        return Area(top + 1, left + 1, bottom, right)
    if area.height > 1 and _counts(rows, area._replace(bottom=top)):
        return lower
    return narrower if area.width > 1 and _counts(rows, area._replace(right=left)) else area


def without_numbering(rows: list[Row], area: Area) -> Area:
    """Without the numbers of its rows or columns, where they cannot well be prices."""
    inner = inside_numbering(rows, area)
    if inner == area:
        return area
    corner = _numbers(rows, area._replace(bottom=area.top, right=area.left))
    if inner.top > area.top and inner.left > area.left and not len(corner):
        return inner
    if not inner.height == inner.width >= _MIN_LONE_NUMBERING:
        return area
    # In a multiplication table, and the like, the next line has even steps too.
    line = (
        inner._replace(bottom=inner.top)
        if inner.top > area.top
        else inner._replace(right=inner.left)
    )
    return inner if np.diff(_numbers(rows, line), 2).any() else area


def _counts(rows: list[Row], line: Area) -> bool:
    """Whether a row or a column counts from 0 or 1, or down to it."""
    length = line.height * line.width
    if length < _MIN_NUMBERING:
        return False
    numbers = _numbers(rows, line).tolist()
    counts = (list(range(start * UNIT, (start + length) * UNIT, UNIT)) for start in (0, 1))
    return any(count in (numbers, numbers[::-1]) for count in counts)


def _numbers(rows: list[Row], area: Area) -> Prices:
    found = [row.prices[row.kinds == NUMBER] for row in area.crop(rows)]
    return np.concatenate([np.zeros(0, np.int64), *found])


def _outgrows(sums: Prices, prices: Prices, times: float) -> bool:
    return all(size(abs(sums)) > times * size(abs(prices)) for size in (np.max, np.mean))


def _steadiness(table: Prices, axis: int) -> float:
    """The share of steps along an axis that go the commoner way, or 0 if there are too few.

    A step is a third of the table long, since least sums often dip from one cell to the next.
    """
    lines = np.where(table == 0, np.nan, table).swapaxes(0, axis)
    length = max(1, len(lines) // 3)
    steps = lines[length:] - lines[:-length]
    up, down = int(np.count_nonzero(steps > 0)), int(np.count_nonzero(steps < 0))
    return max(up, down) / (up + down) if up + down >= _MIN_STEPS else 0


def _corners(rows: list[Row], *areas: Area) -> list[Prices]:
    """The top left corner of each area, all of one size."""
    height = min(_SAMPLE, *(area.height for area in areas))
    width = min(_SAMPLE, *(area.width for area in areas))
    corners = []
    for top, left, _, _ in areas:
        corners.append(np.zeros((height, width), np.int64))
        for row in Area(top, left, top + height - 1, left + width - 1).crop(rows):
            corners[-1][row.number - top, row.first - left :][: len(row)] = row.prices
    return corners
