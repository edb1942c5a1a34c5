"""The two pictures: a chessboard, upright or on its corner, and the table of weights."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.problem import Journey, Weighing
from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.kings.drawing import overlays
from chalkgrid.tabs.kings.drawing.board import KingsPicture
from chalkgrid.tabs.kings.drawing.grids import Triangle, table_in, triangle_in
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.weighing import row_name
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid, cell_shape
from chalkgrid.widgets.text import draw_text

_SIDE_WITH_A_SMALL_FLAG = 16
_ROWS_ALWAYS_IN_VIEW = 24
_ROUND_STEPS = 1, 2, 5, 10, 20, 50, 100, 200, 500


class WeightsPicture(KingsPicture):
    _problem: Weighing

    def __init__(self, weighing: Weighing, view: KingsView) -> None:
        super().__init__(weighing, replace(view, triangle=False))
        self.zooms_vertically = weighing.rows > _ROWS_ALWAYS_IN_VIEW

    def row_name(self, row: int) -> str:
        return row_name(self._problem, self.rows - row - 1)

    def column_name(self, column: int) -> str:
        return str(column)

    def paint_names(self, canvas: Canvas) -> None:
        """Rows and columns differ in size here, so each is thinned by its own."""
        grid = canvas.grid
        width, height = cell_shape(grid)
        replace(canvas, grid=replace(grid, size=height)).names(self.row_name, lambda _: "", True)
        strip = QRectF(canvas.area)
        strip.setTop(min(grid.bounds.bottom(), strip.bottom() - 1.5 * canvas.em))
        canvas.painter.save()
        canvas.painter.setClipRect(strip, Qt.ClipOperation.IntersectClip)
        replace(canvas, grid=replace(grid, size=width)).names(lambda _: "", self.column_name, True)
        canvas.painter.restore()

    def _grid_in(self, area: QRectF, em: float) -> Grid:
        return table_in(area, self.rows, self.columns, em)


def _chessboard(state: KingsState) -> Chessboard:
    assert isinstance(state.board, Chessboard)
    return state.board


class ChessboardPicture(KingsPicture):
    _problem: Journey

    def __init__(self, journey: Journey, view: KingsView) -> None:
        super().__init__(
            journey, replace(view, triangle=view.triangle and journey.goes_right_and_up)
        )

    def row_name(self, row: int) -> str:
        return str(self.rows - row)

    def column_name(self, column: int) -> str:
        return LETTERS[column] if self.columns <= len(LETTERS) else str(column + 1)

    def paint_names(self, canvas: Canvas) -> None:
        if isinstance(canvas.grid, Triangle):
            self._paint_levels(canvas, canvas.grid)
        else:
            super().paint_names(canvas)

    def _grid_in(self, area: QRectF, em: float) -> Grid:
        if self._view.triangle:
            return triangle_in(area, self.rows, self.columns, em)
        if max(self.rows, self.columns) > _SIDE_WITH_A_SMALL_FLAG:
            area = area.adjusted(0, 0.5 * em, -0.5 * em, 0)
        return super()._grid_in(area, em)

    def _beside_piece(self, canvas: Canvas, state: KingsState) -> Cell | None:
        shares = overlays.shares_start(canvas, self._view, state)
        return self._problem.start.cell(self.rows) if shares else None

    def _paint_pieces(self, canvas: Canvas, state: KingsState) -> None:
        overlays.draw_flag(canvas, self._problem.target)
        overlays.draw_start(canvas, self._view, state, self._problem)

    def _paint_sources(self, canvas: Canvas, state: KingsState, square: Square) -> None:
        overlays.draw_rays(canvas, state, _chessboard(state), square)

    def _paint_squares(
        self, canvas: Canvas, state: KingsState, rows: range, columns: range
    ) -> None:
        grid, painter, lettered = canvas.grid, canvas.painter, overlays.lettered(canvas)
        pixels = self._pixels(canvas, state)
        if not isinstance(grid, Triangle):
            canvas.image(pixels, rows, columns)
        elif lettered:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(QPen(canvas.theme.line, 1))
            outside = _chessboard(state).outside[as_slice(rows), as_slice(columns)]
            for (row, column), rgb in np.ndenumerate(pixels):
                brick = grid.rect((rows[row], columns[column]))
                if brick.intersects(canvas.area) and not outside[row, column]:
                    painter.setBrush(QColor(int(rgb)))
                    painter.drawRect(brick)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        else:
            # Too small to tell bricks from diamonds: the upright board's image, turned.
            origin, side = grid.point(0, 0), grid.height
            across = grid.width / 2 / side
            upright = replace(canvas, grid=Grid(self.rows, self.columns, 0, 0, side))
            painter.save()
            painter.setTransform(QTransform(across, 1, across, -1, origin.x(), origin.y()), True)
            upright.image(pixels, rows, columns)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(canvas.theme.line, 0))
            painter.drawRect(upright.grid.bounds)
            painter.restore()

    def _paint_lines(self, canvas: Canvas, state: KingsState, rows: range, columns: range) -> None:
        if not self._view.triangle:
            canvas.rules(inner=overlays.lettered(canvas))
        if overlays.lettered(canvas):
            if not self._view.triangle:
                overlays.hatch_outside(canvas, _chessboard(state).outside)
            blocked = ~_chessboard(state).terrain.free[as_slice(rows), as_slice(columns)]
            for row, column in np.argwhere(blocked).tolist():
                canvas.cross((rows[row], columns[column]), canvas.theme.panel, 0.32, 0.06)
        if self._problem.walls:
            overlays.draw_walls(canvas, _chessboard(state).terrain)

    def _paint_levels(self, canvas: Canvas, grid: Triangle) -> None:
        """The triangle's rows are numbered from 0 at the start."""
        first = sum(self._problem.start) - 2
        roomy = (n for n in _ROUND_STEPS if n * grid.height > canvas.em * 1.1)
        every = next(roomy, _ROUND_STEPS[-1])
        left = max(grid.left - 2.5 * canvas.em, canvas.area.left())
        for level in range(first, self.rows + self.columns - 1, every):
            box = QRectF(
                left,
                grid.top + (level + 0.5) * grid.height - canvas.em,
                2.2 * canvas.em,
                2 * canvas.em,
            )
            draw_text(
                canvas.painter, box, str(level - first), canvas.theme.muted, canvas.em, align=1
            )
