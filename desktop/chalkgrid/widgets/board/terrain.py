"""The part of a board that is in view, and its walls and blocks."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPen

from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Mask, Terrain
from chalkgrid.widgets.board.canvas import Canvas

NUMBERS_FROM_PIXELS = 18
WALLS_FROM_PIXELS = 6


def block_in(canvas: Canvas) -> tuple[slice, slice]:
    rows, columns = canvas.visible()
    return as_slice(rows), as_slice(columns)


def cells_where(canvas: Canvas, where: Mask) -> Iterator[Cell]:
    """`where` covers the block in view."""
    rows, columns = canvas.visible()
    # On a large and nearly empty mask this is many times quicker than `np.nonzero`.
    down, across = np.divmod(np.flatnonzero(where), where.shape[1] or 1)
    return zip((down + rows.start).tolist(), (across + columns.start).tolist(), strict=True)


def paint_obstacles(canvas: Canvas, board: Terrain) -> None:
    if board.is_open or canvas.grid.size < WALLS_FROM_PIXELS:
        return
    obstacles, point = board.obstacles[block_in(canvas)], canvas.grid.point
    if canvas.grid.size >= NUMBERS_FROM_PIXELS:
        for cell in cells_where(canvas, obstacles >= BLOCKED):
            canvas.blocked(cell)
    right, below = (cells_where(canvas, obstacles & side != 0) for side in (WALL_RIGHT, WALL_BELOW))
    walls = [QLineF(point(r, c + 1), point(r + 1, c + 1)) for r, c in right]
    walls += [QLineF(point(r + 1, c), point(r + 1, c + 1)) for r, c in below]
    width = max(2, round(min(canvas.grid.size * 0.16, 2 + canvas.grid.size * 0.07)))
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    canvas.painter.setPen(QPen(canvas.theme.text, width))
    canvas.painter.drawLines(walls)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
