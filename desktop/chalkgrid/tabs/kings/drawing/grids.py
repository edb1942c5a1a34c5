"""Two arrangements of cells that are not square: Pascal's triangle and the weights' table."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.grid import OblongGrid

_WIDEST_BRICK = 2.2
_MIN_ROWS_THAT_FILL = 5.5


@dataclass(frozen=True)
class Triangle(OblongGrid):
    """The board stood on its first corner: each diagonal is a row of bricks under the last."""

    def point(self, row: float, column: float) -> QPointF:
        up = self.rows - row
        return QPointF(
            self.left + (column + row) * self.width / 2,
            self.top + (column + up - 0.5) * self.height,
        )

    def locate(self, point: QPointF) -> tuple[float, float]:
        across = 2 * (point.x() - self.left) / self.width
        down = (point.y() - self.top) / self.height + 0.5 - self.rows
        return (across - down) / 2, (across + down) / 2

    def cell_at(self, point: QPointF) -> Cell | None:
        level = math.floor((point.y() - self.top) / self.height)
        column = math.floor((point.x() - self.left) / self.width + (level + 1 - self.rows) / 2)
        row = self.rows - 1 - (level - column)
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    @property
    def bounds(self) -> QRectF:
        sides = self.rows + self.columns
        return QRectF(self.left, self.top, sides * self.width / 2, (sides - 1) * self.height)

    def within(self, area: QRectF) -> tuple[range, range]:
        return super().within(area.adjusted(-self.width, -self.height, self.width, self.height))


def triangle_in(area: QRectF, rows: int, columns: int, em: float) -> Triangle:
    room = area.adjusted(2.5 * em, 0.3 * em, -0.6 * em, -0.3 * em)
    across, down = (rows + columns) / 2, rows + columns - 1
    width, height = max(0.01, room.width() / across), max(0.01, room.height() / down)
    width, height = min(width, height * _WIDEST_BRICK), min(height, width * 0.8)
    left, top = room.center().x() - across * width / 2, room.center().y() - down * height / 2
    return Triangle(rows, columns, left, top, min(width, height * 1.7), width, height)


def table_in(area: QRectF, rows: int, columns: int, em: float) -> OblongGrid:
    room = area.adjusted(3.6 * em, 0.3 * em, -0.6 * em, -1.5 * em)
    width, height = max(0.01, room.width() / columns), max(0.01, room.height() / rows)
    height = max(0.01, min(height, room.height() / _MIN_ROWS_THAT_FILL))
    left, top = room.center().x() - columns * width / 2, room.center().y() - rows * height / 2
    # A narrow cell may still hold a digit as tall as ordinary text.
    size = min(2.2 * width, height)
    return OblongGrid(rows, columns, left, top, size, width, height)
