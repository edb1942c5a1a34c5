"""What is drawn over the squares: the terms of a sum, a path, walls, the start and the target."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from typing import cast

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPen

from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT, Mask, Terrain
from chalkgrid.tabs.kings.drawing.grids import Triangle
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid, cell_shape
from chalkgrid.widgets.legend import chequer
from chalkgrid.widgets.pieces import Piece, draw_piece
from chalkgrid.widgets.theme import faded

_LETTERED_PIXELS = 11
_MAX_LETTERED_CELLS = 1700
_FILLS_A_CELL = 100
_MAX_WALLS_DRAWN = 6000


def lettered(canvas: Canvas) -> bool:
    """Are the cells in view large enough, and few enough, for numbers and arrows?"""
    grid, (width, height) = canvas.grid, cell_shape(canvas.grid)
    seen = grid.bounds.intersected(canvas.area)
    cells = min(grid.rows * grid.columns, seen.width() * seen.height() / (width * height))
    return min(width, height) >= _LETTERED_PIXELS and cells <= _MAX_LETTERED_CELLS


def centre(canvas: Canvas, square: Square) -> QPointF:
    return canvas.grid.centre(square.cell(canvas.grid.rows))


def link(canvas: Canvas, tail: Square, tip: Square, colour: QColor, raised: bool = False) -> None:
    """An arrow that keeps clear of both cells' numbers; a level one may be `raised` over them."""
    start, end = centre(canvas, tail), centre(canvas, tip)
    width, height = cell_shape(canvas.grid)
    shift = end - start
    clear = 1 / max(abs(shift.x()) / (width * 0.27), abs(shift.y()) / (height * 0.26))
    start, end = start + shift * clear, end - shift * clear
    if raised and shift.y() == 0:
        lift = QPointF(0, -0.31 * height)
        start, end = start + lift, end + lift
    canvas.arrow(start, end, colour, 0.045 * min(1, 1.5 * width / canvas.grid.size))


def fill_sources(canvas: Canvas, state: KingsState, square: Square) -> None:
    if lettered(canvas):
        sources = (source.cell(canvas.grid.rows) for source in state.board.sources(square))
        canvas.fill(sources, canvas.theme.read.fill)


def draw_rays(canvas: Canvas, state: KingsState, board: Chessboard, square: Square) -> None:
    colour = faded(canvas.theme.read.ink, canvas.progress)
    raised = (state.count_at(square) or 0) >= _FILLS_A_CELL
    for move, length in board.rays(square).items():
        if not lettered(canvas):
            ends = centre(canvas, _behind(square, move, length)), centre(canvas, square)
            canvas.line(ends, colour, 0.5)
        else:
            for back in range(length):
                tail, tip = _behind(square, move, back + 1), _behind(square, move, back)
                link(canvas, tail, tip, colour, raised)


def _behind(square: Square, move: Move, times: int) -> Square:
    return Square(square.column - times * move.right, square.row - times * move.up)


def draw_path_band(canvas: Canvas, path: Sequence[Square]) -> None:
    """Goes under the numbers, which stay readable."""
    points, role = [centre(canvas, square) for square in path], canvas.theme.answer
    if lettered(canvas):
        canvas.line(points, role.fill, 0.36 * min(cell_shape(canvas.grid)) / canvas.grid.size)
        canvas.fill((square.cell(canvas.grid.rows) for square in path), role.fill)
    else:
        # A thick polyline of a thousand joints is slow to stroke; its pieces are quick.
        canvas.painter.setPen(QPen(role.ink, max(2.0, canvas.grid.size * 0.4)))
        canvas.painter.drawLines([QLineF(*pair) for pair in pairwise(points)])


def draw_path_arrows(canvas: Canvas, state: KingsState, path: Sequence[Square]) -> None:
    if not (path and lettered(canvas)):
        return
    slides = state.problem.slides
    raised = slides or (state.count_at(path[-1]) or 0) >= _FILLS_A_CELL
    for tail, tip in pairwise(path):
        if slides and centre(canvas, tail).y() != centre(canvas, tip).y():
            # An arrow through the numbers would strike them out; the band shows the rest.
            right, up = tip.column - tail.column, tip.row - tail.row
            times = gcd(right, up)
            tail = Square(tip.column - right // times, tip.row - up // times)
        if canvas.area.intersects(canvas.grid.rect(tip.cell(canvas.grid.rows), -1)):
            link(canvas, tail, tip, canvas.theme.answer.ink, raised)


def frame(canvas: Canvas, square: Square, thickness: float) -> None:
    """Marks the square in question; one too small to see gets a ring round it."""
    role = canvas.theme.current
    canvas.outline(square.cell(canvas.grid.rows), role.ink, thickness)
    if max(cell_shape(canvas.grid)) < canvas.em / 2:
        for colour, pixels in ((role.fill, 5), (role.ink, 2)):
            canvas.painter.setPen(QPen(colour, pixels))
            canvas.painter.drawEllipse(centre(canvas, square), 0.6 * canvas.em, 0.6 * canvas.em)


def hatch_outside(canvas: Canvas, outside: Mask) -> None:
    (rows, columns), point = canvas.visible(), canvas.grid.point
    hatching = QBrush(canvas.theme.line, Qt.BrushStyle.BDiagPattern)
    for row in rows:
        turns = np.diff(outside[row, as_slice(columns)], prepend=False, append=False)
        for first, last in (columns.start + np.flatnonzero(turns)).reshape(-1, 2).tolist():
            canvas.painter.fillRect(QRectF(point(row, first), point(row + 1, last)), hatching)


def draw_walls(canvas: Canvas, terrain: Terrain) -> None:
    grid, (rows, columns) = canvas.grid, canvas.visible()
    lines = []
    seen = terrain.obstacles[as_slice(rows), as_slice(columns)]
    for wall, right in ((WALL_RIGHT, True), (WALL_BELOW, False)):
        # A level wall is drawn on the square under it.
        found = np.argwhere(seen & wall) + np.array([rows.start + (not right), columns.start])
        if len(found) > _MAX_WALLS_DRAWN:
            continue  # They would only blacken the board; zooming in brings them back.
        for row, column in found.tolist():
            box = grid.rect((row, column))
            if isinstance(grid, Triangle):
                middle = QPointF(box.center().x(), box.bottom())
                lines.append(QLineF(middle, box.bottomRight() if right else box.bottomLeft()))
            else:
                lines.append(QLineF(box.topRight(), box.bottomRight() if right else box.topLeft()))
    pen = canvas.pen(canvas.theme.text, 0.09)
    canvas.painter.setPen(pen if lettered(canvas) else QPen(canvas.theme.text, 1))
    canvas.painter.drawLines(lines)


def shares_start(canvas: Canvas, view: KingsView, state: KingsState) -> bool:
    """The start's count is a lone 1, which leaves most of an upright square to the piece."""
    return not view.triangle and canvas.grid.size > 2 * canvas.em and not view.heat(state)


def _badge(grid: Grid, em: float, square: Square, size: float, x: float, y: float) -> QRectF:
    """A marker's box, centred at a place in its cell, and never too small to see."""
    cell = grid.rect(square.cell(grid.rows))
    side = max(min(cell.width(), cell.height()) * size, em * 1.6)
    box = QRectF(0, 0, side, side)
    box.moveCenter(cell.topLeft() + QPointF(x * cell.width(), y * cell.height()))
    return box


def draw_start(canvas: Canvas, view: KingsView, state: KingsState, journey: Journey) -> None:
    if state.step is None or not lettered(canvas):
        size, x, y = 0.9, 0.5, 0.5
    elif shares_start(canvas, view, state):
        size, x, y = 0.78, 0.37, 0.52
    else:
        size, x, y = (1, 0, 0.5) if view.triangle else (0.5, 0.12, 0.08)
    box = _badge(canvas.grid, canvas.em, journey.start, size, x, y)
    colours = canvas.theme
    if journey.piece == CUSTOM:
        canvas.painter.setPen(QPen(colours.panel, box.width() * 0.06))
        canvas.painter.setBrush(colours.text)
        canvas.painter.drawEllipse(box.center(), box.width() * 0.28, box.width() * 0.28)
    else:
        piece = cast(Piece, journey.piece.removesuffix("2"))
        draw_piece(canvas.painter, box, piece, colours.text, colours.panel)


def flag_box(grid: Grid, em: float, square: Square) -> QRectF:
    """The pole stands on the square's top right corner, clear of its number and of any arrow."""
    box = _badge(grid, em, square, 0.62, 1, 0)
    return box.adjusted(0.44 * box.width(), 0, 0.1 * box.width(), -0.1 * box.height())


def draw_flag(canvas: Canvas, square: Square) -> None:
    """Chequered, as a finish is on every tab."""
    box, painter = flag_box(canvas.grid, canvas.em, square), canvas.painter
    cloth = box.adjusted(0, 0, 0, -0.4 * box.height())
    chequer(painter, cloth)
    painter.setPen(QPen(canvas.theme.text, max(1.0, box.width() * 0.07)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(cloth)
    painter.drawLine(box.topLeft(), box.bottomLeft())
