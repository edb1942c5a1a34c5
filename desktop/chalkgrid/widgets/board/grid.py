"""Where the cells are, in pixels."""

import math
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.solvers.shared.run import Cell


@dataclass(frozen=True)
class Grid:
    """Square cells in rows. For another arrangement, override `point` and `locate`."""

    rows: int
    columns: int
    left: float
    top: float
    size: float
    room_below: float = field(default=math.inf, kw_only=True)
    """In cells, where a picture has to squeeze what stands under the board."""

    def point(self, row: float, column: float) -> QPointF:
        """From board units to pixels: (0.5, 0.5) is the middle of the first cell."""
        return QPointF(self.left + column * self.size, self.top + row * self.size)

    def locate(self, point: QPointF) -> tuple[float, float]:
        """From pixels to board units."""
        return (point.y() - self.top) / self.size, (point.x() - self.left) / self.size

    def centre(self, cell: Cell) -> QPointF:
        return self.point(cell[0] + 0.5, cell[1] + 0.5)

    def rect(self, cell: Cell, inset: float = 0.0) -> QRectF:
        """A cell's square, less `inset` of a cell on each side."""
        centre, half = self.point(cell[0] + 0.5, cell[1] + 0.5), self.size * (0.5 - inset)
        return QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)

    def cell_at(self, point: QPointF) -> Cell | None:
        row, column = map(math.floor, self.locate(point))
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None

    @property
    def bounds(self) -> QRectF:
        return QRectF(self.left, self.top, self.columns * self.size, self.rows * self.size)

    def within(self, area: QRectF) -> tuple[range, range]:
        """The rows and columns that may show in an area."""
        corners = area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()
        rows, columns = zip(*map(self.locate, corners), strict=True)
        return (
            range(max(0, math.floor(min(rows))), min(self.rows, math.ceil(max(rows)))),
            range(max(0, math.floor(min(columns))), min(self.columns, math.ceil(max(columns)))),
        )


@dataclass(frozen=True)
class OblongGrid(Grid):
    """Oblong cells in rows. `size` only scales text and lines."""

    width: float
    height: float

    def point(self, row: float, column: float) -> QPointF:
        return QPointF(self.left + column * self.width, self.top + row * self.height)

    def locate(self, point: QPointF) -> tuple[float, float]:
        return (point.y() - self.top) / self.height, (point.x() - self.left) / self.width

    def rect(self, cell: Cell, inset: float = 0.0) -> QRectF:
        gap = 2 * inset * min(self.width, self.height)
        box = QRectF(0, 0, self.width - gap, self.height - gap)
        box.moveCenter(self.centre(cell))
        return box

    @property
    def bounds(self) -> QRectF:
        return QRectF(self.left, self.top, self.columns * self.width, self.rows * self.height)


def cell_shape(grid: Grid) -> tuple[float, float]:
    return (grid.width, grid.height) if isinstance(grid, OblongGrid) else (grid.size, grid.size)
