"""Tells a pupil's table of sums from more rows of prices."""

from dataclasses import replace

import numpy as np

from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.rows import Row
from chalkgrid.solvers.shared.board import Prices

_SAMPLE = 25
_GROWTH = 1.5
"""Sums outgrow their prices; without this, two halves of a table of small numbers could fit."""
_MIN_CELLS = 5
_SHARE = 0.7
_MAX_GAPS = 4


def adds_up(rows: list[Row], data: Area, other: Area) -> bool:
    """Whether most cells of `other` are a price of `data` added to a neighbouring cell."""
    height, width = (
        min(*sides, _SAMPLE) for sides in ((data.height, other.height), (data.width, other.width))
    )
    prices = _corner(rows, data, height, width)
    sums = _corner(rows, other, height, width)
    if any(size(abs(sums)) <= _GROWTH * size(abs(prices)) for size in (np.max, np.mean)):
        return False
    around = np.pad(sums, 1)
    near = around[:-2, 1:-1], around[1:-1, :-2], around[2:, 1:-1], around[1:-1, 2:]
    fits = np.any([sums - prices == each for each in near], axis=0)
    # A cell that is nothing, or equals its price, fits by chance too easily.
    telling = (prices != 0) & (sums != 0) & (sums != prices)
    count = np.count_nonzero(telling)
    return bool(count >= _MIN_CELLS and np.count_nonzero(fits & telling) >= _SHARE * count)


def before_working(rows: list[Row]) -> list[Row]:
    """The rows of a text up to the empty line after which a working begins."""
    left, right = rows[-1].first, rows[-1].first + len(rows[-1]) - 1
    numeric = [row for row in rows if not row.texts]
    gaps = [at for at in range(2, len(numeric)) if numeric[at].number > numeric[at - 1].number + 1]
    # Closed up, because a stray empty line may stand inside either table.
    closed = [replace(row, number=at) for at, row in enumerate(numeric, 1)] if gaps else []
    for height in gaps[:_MAX_GAPS]:
        below = Area(height + 1, left, len(closed), right)
        if adds_up(closed, Area(1, left, height, right), below):
            return [row for row in rows if row.number <= numeric[height - 1].number]
    return rows


def _corner(rows: list[Row], area: Area, height: int, width: int) -> Prices:
    found = np.zeros((height, width), np.int64)
    part = Area(area.top, area.left, area.top + height - 1, area.left + width - 1)
    for row in part.crop(rows):
        start = row.first - area.left
        found[row.number - area.top, start : start + len(row)] = row.prices
    return found
