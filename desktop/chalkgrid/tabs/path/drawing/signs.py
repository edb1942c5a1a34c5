"""What is drawn on the cells beside their numbers: arrows, walls and flags."""

import math
from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.tabs.path.drawing.shades import (
    BOTH_FROM_PIXELS,
    is_crowded_ending,
)
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, block_in, cells_where
from chalkgrid.widgets.theme import mix

_ARROWS_FROM_PIXELS = 26
_MAX_FLAGS = 2000
_MIN_RING_PIXELS = 7


def paint_arrows(canvas: Canvas, state: PathState) -> None:
    """Long jumps would be a tangle, so theirs show only for the cell in question."""
    if canvas.grid.size < _ARROWS_FROM_PIXELS or is_crowded_ending(canvas, state):
        return
    quiet, costs = canvas.grid.size < BOTH_FROM_PIXELS, state.costs
    if quiet and costs.forward:
        return
    arrows = costs.arrows(*canvas.visible())
    solved = state.solved(*canvas.visible()) & (state.board.obstacles[block_in(canvas)] < BLOCKED)
    colour = mix(canvas.theme.done.ink, canvas.theme.done.fill, 0.35 if quiet else 0)
    for number, move in enumerate(costs.graph.allowed):
        if move.length == 1:
            cells = cells_where(canvas, solved & (arrows == number))
            leaving = map(move.times(-1).leads, cells) if costs.forward else cells
            arrow_heads(canvas, leaving, move, colour, 0.085, 0.36 * (quiet and not move.up))


def arrow_heads(
    canvas: Canvas, cells: Iterable[Cell], move: Move, colour: QColor, size: float, aside: float = 0
) -> None:
    """Arrows out of cells: across an edge or a corner, where they cover no number."""
    grid, painter = canvas.grid, canvas.painter
    if move.length > 1:
        for cell in cells:
            ends = grid.centre(cell), grid.centre(move.leads(cell))
            canvas.arrow(*ends, colour, size * 0.36, trim=0.38)
        return
    shape = [(0, 1.25), (-1, -0.25), (-0.36, -0.25), (-0.36, -1.3)]
    shape += [(-side, along) for side, along in reversed(shape[1:])]
    forward = QPointF(move.right, move.down) * (grid.size / math.hypot(move.right, move.up))
    sideways = QPointF(-forward.y(), forward.x())
    middle = grid.point(0.5 + move.down / 2, 0.5 + move.right / 2)
    middle += (QPointF(1, 0) if move.up else QPointF(0, 1)) * aside * grid.size
    head = QPolygonF([middle + (sideways * side + forward * along) * size for side, along in shape])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for row, column in cells:
        painter.drawPolygon(head.translated(column * grid.size, row * grid.size))


def paint_flags(canvas: Canvas, graph: MoveGraph) -> None:
    """A pennant marks each cell where a route may start, and a chequer where it may end."""
    grid, theme = canvas.grid, canvas.theme
    kinds = (
        (graph.start_flags, theme.done.ink, pennant, -1),
        (graph.finishes, theme.rejected.ink, chequer, 1),
    )
    for cells, colour, sign, side in kinds:
        for cell in islice(cells_where(canvas, cells[block_in(canvas)]), _MAX_FLAGS):
            if grid.size >= BOTH_FROM_PIXELS:
                # Away from the corners a small sign alone is easily missed.
                if isinstance(graph.rules.start if side < 0 else graph.finish, tuple):
                    canvas.outline(cell, colour, 0.06)
                sign(canvas, grid.rect(cell, 0.39).translated(QPointF(side, 1) * 0.33 * grid.size))
            elif grid.size >= NUMBERS_FROM_PIXELS:
                canvas.outline(cell, colour, 0.11)
            else:
                radius = max(grid.size * 0.7, 4)
                canvas.painter.setPen(QPen(colour, 2))
                canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
                canvas.painter.drawEllipse(grid.centre(cell), radius, radius)
    if graph.through:
        centre, reach = grid.centre(graph.through), max(grid.size * 0.47, _MIN_RING_PIXELS)
        corner = QPointF(reach, reach)
        if grid.size >= BOTH_FROM_PIXELS:
            # It keeps clear of the price in the corner.
            centre, corner = centre + QPointF(0, reach * 0.14), QPointF(reach, reach * 0.56)
        ring(canvas, QRectF(centre - corner, centre + corner))


def ring(canvas: Canvas, box: QRectF) -> None:
    """The compulsory cell is circled, as it would be on paper."""
    canvas.painter.setPen(QPen(canvas.theme.text, max(2.0, box.width() * 0.045)))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawEllipse(box)


def pennant(canvas: Canvas, box: QRectF) -> None:
    colour, left = canvas.theme.done.ink, box.left() + box.width() * 0.1
    canvas.painter.setPen(QPen(colour, max(1.0, box.width() * 0.1)))
    canvas.painter.setBrush(colour)
    canvas.painter.drawLine(QPointF(left, box.top()), QPointF(left, box.bottom()))
    corners = (left, 0.0), (box.right(), 0.3), (left, 0.6)
    canvas.painter.drawPolygon([QPointF(x, box.top() + y * box.height()) for x, y in corners])


def chequer(canvas: Canvas, box: QRectF) -> None:
    side = box.width() / 3
    canvas.painter.fillRect(box, canvas.theme.panel)
    for square in range(0, 9, 2):
        left, top = box.left() + square % 3 * side, box.top() + square // 3 * side
        canvas.painter.fillRect(QRectF(left, top, side, side), canvas.theme.text)
