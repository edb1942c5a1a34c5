"""Where the sheet's two tables stand. Both show the same part of the board, and scroll together."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.questions.tables.trials import Area
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.widgets.board.grid import Grid

# Heights and widths, in the size of the type.
ROW_EMS, BAR_EMS, LINE_EMS, EDGE_EMS = 1.4, 1.7, 1.2, 0.45
_HEAD_EMS = 2 * LINE_EMS
_ANSWER_EMS = 0.3 + ROW_EMS
_FIGURE_EMS = 0.6
_MIN_BAR_EMS = 20
_BESIDE_IS_WORTH = 1.15
"""The table stands under the prices, as it does on the sheet, unless beside them is far better."""


@dataclass(frozen=True)
class SheetGrid(Grid):
    """The table of working. `size` is a cell's height; `left` and `top` are of the part in view."""

    width: float
    window: Area
    whole: Area
    names_width: float
    prices_from: QPointF
    bar: QRectF

    @property
    def pixels(self) -> float:
        """Of the type."""
        return self.size / ROW_EMS

    @property
    def prices(self) -> Self:
        return replace(self, left=self.prices_from.x(), top=self.prices_from.y())

    @property
    def name_box(self) -> QRectF:
        return QRectF(self.bar.left(), self.bar.top(), 3 * self.pixels, self.bar.height())

    @property
    def formula_box(self) -> QRectF:
        return self.bar.adjusted(3.2 * self.pixels, 0, 0, 0)

    @property
    def scroll(self) -> Cell:
        return self.window[0].start, self.window[1].start

    @property
    def bounds(self) -> QRectF:
        rows, columns = self.window
        return QRectF(self.left, self.top, len(columns) * self.width, len(rows) * self.size)

    def point(self, row: float, column: float) -> QPointF:
        down, across = row - self.scroll[0], column - self.scroll[1]
        return QPointF(self.left + across * self.width, self.top + down * self.size)

    def locate(self, point: QPointF) -> tuple[float, float]:
        down, across = (point.y() - self.top) / self.size, (point.x() - self.left) / self.width
        return self.scroll[0] + down, self.scroll[1] + across

    def rect(self, cell: Cell, inset: float = 0.0) -> QRectF:
        gap = inset * self.size
        box = QRectF(self.point(*cell), self.point(cell[0] + 1, cell[1] + 1))
        return box.adjusted(gap, gap, -gap, -gap)

    def rect_of(self, area: Area) -> QRectF:
        rows, columns = area
        return QRectF(self.point(rows.start, columns.start), self.point(rows.stop, columns.stop))

    def cell_at(self, point: QPointF) -> Cell | None:
        row, column = map(math.floor, self.locate(point))
        return (row, column) if row in self.window[0] and column in self.window[1] else None

    def within(self, area: QRectF) -> Area:
        return self.window

    def handle(self, block: Area) -> QRectF:
        box = QRectF(0, 0, 0.5 * self.pixels, 0.5 * self.pixels)
        box.moveCenter(self.rect_of(block).bottomRight())
        return box

    def scroll_bar(self, axis: int) -> tuple[QRectF, QRectF] | None:
        """Its track and its thumb, if the rows (0) or the columns (1) do not all show."""
        shown, every, table = self.window[axis], self.whole[axis], self.bounds
        if shown == every:
            return None
        start, share = (shown.start - every.start) / len(every), len(shown) / len(every)
        gap, thick = 0.12 * self.pixels, 0.33 * self.pixels
        if axis == 0:
            track = QRectF(table.right() + gap, table.top(), thick, table.height())
            return track, track.adjusted(
                0, start * table.height(), 0, (start + share - 1) * table.height()
            )
        track = QRectF(table.left(), table.bottom() + gap, table.width(), thick)
        return track, track.adjusted(
            start * table.width(), 0, (start + share - 1) * table.width(), 0
        )


class SheetShape(NamedTuple):
    """What has to be laid out."""

    board: tuple[int, int]
    whole: Area
    """The part of the board that the sheet has."""
    figures: int
    last_row: int
    has_answer: bool

    @property
    def cell_ems(self) -> float:
        return 0.6 + _FIGURE_EMS * max(3, self.figures)

    @property
    def names_ems(self) -> float:
        return 0.5 + _FIGURE_EMS * len(str(self.last_row))

    def extent(self, rows: float, columns: float, beside: bool) -> tuple[float, float]:
        """The width and the height in ems, with so many cells in view."""
        wide, high = self.names_ems + columns * self.cell_ems + EDGE_EMS, _HEAD_EMS + rows * ROW_EMS
        around = BAR_EMS + EDGE_EMS + (_ANSWER_EMS if self.has_answer else 0)
        return (2 * wide, around + high) if beside else (wide, around + 2 * high)

    def whole_grid(self, area: QRectF) -> SheetGrid:
        return self._grid(area, self._fitting(area, False), False, self.whole)

    def grid(self, area: QRectF, least: float, most: float, hand: Hand) -> SheetGrid:
        """All of it, if that can be in type of `least` pixels; else the part round the hand."""
        under, by_side = (min(most, self._fitting(area, beside)) for beside in (False, True))
        beside = by_side >= least and (by_side > _BESIDE_IS_WORTH * under or under < least)
        if beside or under >= least:
            return self._grid(area, by_side if beside else under, beside, self.whole)
        stacked, side = (self._room(area, least, beside) for beside in (False, True))
        beside = math.prod(side) * min(side) > _BESIDE_IS_WORTH * math.prod(stacked) * min(stacked)
        rows, columns = (
            _in_view(self.whole[axis], count, hand, axis)
            for axis, count in enumerate(side if beside else stacked)
        )
        return self._grid(area, least, beside, (rows, columns))

    def _fitting(self, area: QRectF, beside: bool) -> float:
        wide, high = self.extent(len(self.whole[0]), len(self.whole[1]), beside)
        return max(0.1, min(area.width() / max(wide, _MIN_BAR_EMS), area.height() / high))

    def _room(self, area: QRectF, pixels: float, beside: bool) -> tuple[int, int]:
        bare, one = self.extent(0, 0, beside), self.extent(1, 1, beside)
        rows = (area.height() / pixels - bare[1]) // (one[1] - bare[1])
        columns = (area.width() / pixels - bare[0]) // (one[0] - bare[0])
        return (
            max(1, min(int(rows), len(self.whole[0]))),
            max(1, min(int(columns), len(self.whole[1]))),
        )

    def _grid(self, area: QRectF, pixels: float, beside: bool, window: Area) -> SheetGrid:
        rows, columns = map(len, window)
        wide, high = (ems * pixels for ems in self.extent(rows, columns, beside))
        left, top = area.center().x() - wide / 2, area.center().y() - high / 2
        bar = QRectF(area.left(), top, area.width(), (BAR_EMS - 0.15) * pixels)
        names = self.names_ems * pixels
        first = QPointF(left + names, top + (BAR_EMS + _HEAD_EMS) * pixels)
        below = (_HEAD_EMS + rows * ROW_EMS) * pixels
        second = first + (QPointF(wide / 2, 0) if beside else QPointF(0, below))
        size, width = ROW_EMS * pixels, self.cell_ems * pixels
        place = second.x(), second.y(), size, width
        return SheetGrid(*self.board, *place, window, self.whole, names, first, bar)


def _in_view(every: range, count: int, hand: Hand, axis: int) -> range:
    cell = hand.cell[axis] if hand.cell else every.start
    if hand.scroll is None:
        # Pages overlap, so that the cell shows with its neighbours.
        page = max(1, count - 2)
        first = every.start + (cell - every.start - 1) // page * page if count > 2 else cell
    elif hand.cell and hand.follows:
        first = max(cell - count + 1, min(hand.scroll[axis], cell))
    else:
        first = hand.scroll[axis]
    first = max(every.start, min(first, every.stop - count))
    return range(first, first + count)
