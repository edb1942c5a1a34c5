"""A grid in black and white, to be filled in with a pen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Mask, Terrain
from chalkgrid.tabs.frame.exercise import Illustration
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.pieces import draw_piece
from chalkgrid.widgets.text import text_width
from chalkgrid.widgets.theme import mix


@dataclass(frozen=True)
class GridPrint:
    terrain: Terrain
    row_names: Sequence[str]
    column_names: Sequence[str]
    names_below: bool = False
    texts: Mapping[Cell, str] = field(default_factory=dict)
    shaded: Sequence[Cell] = ()
    queens: Sequence[Cell] = ()
    starts: Sequence[Cell] = ()
    """A triangle in a corner marks a start, and a double frame a finish."""
    finishes: Sequence[Cell] = ()

    def figure(self, cell_mm: float, caption: str = "") -> Illustration:
        return Illustration(lambda: _GridPicture(self), cell_mm, caption)


def open_terrain(rows: int, columns: int) -> Terrain:
    return Terrain(np.zeros((rows, columns), np.uint8))


def cells_in(where: Mask) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(where).tolist()]


class _GridPicture(Picture[Any]):
    def __init__(self, printed: GridPrint) -> None:
        super().__init__(*printed.terrain.shape)
        self._printed, self.names_below = printed, printed.names_below

    def row_name(self, row: int) -> str:
        return self._printed.row_names[row]

    def column_name(self, column: int) -> str:
        return self._printed.column_names[column]

    def cell_text(self, state: None, cell: Cell) -> str:
        return self._printed.texts.get(cell, "")

    def cell_description(self, state: None, cell: Cell) -> str:
        return self.cell_text(state, cell)

    def paint(self, canvas: Canvas, state: None) -> None:
        printed, theme, grid = self._printed, canvas.theme, canvas.grid
        canvas.fill(printed.shaded, mix(theme.panel, theme.text, 0.12))
        for cell in cells_in(printed.terrain.obstacles >= BLOCKED):
            canvas.fill([cell], mix(theme.panel, theme.text, 0.34))
            canvas.cross(cell, theme.text, 0.3, 0.04)
        self._paint_lines(canvas)
        for cell in printed.finishes:
            canvas.painter.setPen(canvas.pen(theme.text, 0.02))
            canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
            canvas.painter.drawRect(grid.rect(cell, 0.09))
        for row, column in printed.starts:
            corners: list[QPointF] = [
                grid.point(row + down, column + right)
                for down, right in ((0, 0), (0, 0.3), (0.3, 0))
            ]
            canvas.painter.setPen(Qt.PenStyle.NoPen)
            canvas.painter.setBrush(theme.text)
            canvas.painter.drawPolygon(corners)
        for cell in printed.queens:
            draw_piece(canvas.painter, grid.rect(cell, 0.06), "queen", theme.text)
        widest = max(map(text_width, printed.texts.values()), default=1) or 1
        texts = ((*cell, text) for cell, text in printed.texts.items())
        canvas.cell_texts(texts, theme.text, min(0.46, max(0.2, 0.74 / widest)), width=0.8)

    def _paint_lines(self, canvas: Canvas) -> None:
        painter, grid, ink = canvas.painter, canvas.grid, canvas.theme.text
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(mix(ink, canvas.theme.panel, 0.45), 1.5))
        for row in range(1, self.rows):
            painter.drawLine(grid.point(row, 0), grid.point(row, self.columns))
        for column in range(1, self.columns):
            painter.drawLine(grid.point(0, column), grid.point(self.rows, column))
        painter.setPen(QPen(ink, 2.5))
        painter.drawRect(QRectF(grid.bounds))
        painter.setPen(QPen(ink, max(8, grid.size * 0.11)))
        obstacles = self._printed.terrain.obstacles
        for wall, (down, right) in ((WALL_RIGHT, (0, 1)), (WALL_BELOW, (1, 0))):
            for row, column in cells_in(obstacles & wall != 0):
                painter.drawLine(
                    grid.point(row + down, column + right), grid.point(row + 1, column + 1)
                )
