"""What is drawn on the cells beside their numbers: arrows, walls and flags."""

import math
from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.tabs.path.drawing.shades import (
    is_crowded_ending,
    is_roomy,
)
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import cell_shape
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, block_in, cells_where
from chalkgrid.widgets.legend import chequer, pennant
from chalkgrid.widgets.theme import mix, theme

_ARROWS_FROM_PIXELS = 26
_MAX_FLAGS = 2000
_MIN_RING_PIXELS = 7


def paint_arrows(canvas: Canvas, state: PathState) -> None:
    """Long jumps would be a tangle, so theirs show only for the cell in question."""
    if canvas.grid.size < _ARROWS_FROM_PIXELS or is_crowded_ending(canvas, state):
        return
    quiet, costs = not is_roomy(canvas), state.costs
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
    width, height = cell_shape(grid)
    middle += (QPointF(width, 0) if move.up else QPointF(0, height)) * aside
    head = QPolygonF([middle + (sideways * side + forward * along) * size for side, along in shape])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for row, column in cells:
        painter.drawPolygon(head.translated(column * width, row * height))


def paint_flags(canvas: Canvas, graph: MoveGraph) -> None:
    """A pennant marks each cell where a route may start, and a chequer where it may end."""
    grid, colours = canvas.grid, canvas.theme
    kinds = (
        (graph.start_flags, colours.done.ink, pennant, -1),
        (graph.finishes, colours.rejected.ink, chequer, 1),
    )
    for cells, colour, sign, side in kinds:
        for cell in islice(cells_where(canvas, cells[block_in(canvas)]), _MAX_FLAGS):
            if is_roomy(canvas):
                # Away from the corners a small sign alone is easily missed.
                if isinstance(graph.rules.start if side < 0 else graph.finish, tuple):
                    canvas.outline(cell, colour, 0.06)
                box, square = (
                    QRectF(0, 0, grid.size * 0.22, grid.size * 0.22),
                    grid.rect(cell, 0.17),
                )
                box.moveCenter(square.bottomLeft() if side < 0 else square.bottomRight())
                sign(canvas.painter, box)
            elif grid.size >= NUMBERS_FROM_PIXELS:
                canvas.outline(cell, colour, 0.11)
            else:
                radius = max(grid.size * 0.7, 4)
                canvas.painter.setPen(QPen(colour, 2))
                canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
                canvas.painter.drawEllipse(grid.centre(cell), radius, radius)
    if graph.through:
        centre, (width, height) = grid.centre(graph.through), cell_shape(grid)
        across, down = (max(side * 0.47, _MIN_RING_PIXELS) for side in (width, height))
        if is_roomy(canvas):
            # It keeps clear of the price in the corner.
            centre, down = centre + QPointF(0, down * 0.22), down * 0.56
        corner = QPointF(across, down)
        ring(canvas.painter, QRectF(centre - corner, centre + corner))


def ring(painter: QPainter, box: QRectF) -> None:
    """The compulsory cell is circled, as it would be on paper."""
    painter.setPen(QPen(theme().text, max(2.0, box.width() * 0.045)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box)
