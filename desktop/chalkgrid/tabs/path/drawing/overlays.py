"""What is laid over the cells: routes, the wave's front, and the comparison at one cell."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.path.board import DOWN, RIGHT, neighbour
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.state import WaveState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.drawing.figures import arrow_heads
from chalkgrid.tabs.path.drawing.shades import BOTH_FROM_PIXELS, NUMBERS_FROM_PIXELS
from chalkgrid.tabs.path.words.results import addition, amount
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, faded

_MOST_LINE_POINTS = 600
_SUMS_FROM_PIXELS = 20


class Trail(NamedTuple):
    """A route to draw, and its name in the legend."""

    cells: Sequence[Cell]
    role: Role
    name: str


def fill_trails(canvas: Canvas, trails: Sequence[Trail]) -> None:
    """A cell that two routes share is split along its diagonal."""
    if canvas.grid.size < NUMBERS_FROM_PIXELS:
        return
    rows, columns = canvas.visible()
    taken: set[Cell] = set()
    for trail in trails:
        cells = {cell for cell in trail.cells if cell[0] in rows and cell[1] in columns}
        canvas.fill(sorted(cells - taken), trail.role.fill)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(trail.role.fill)
        for cell in sorted(cells & taken):
            box = canvas.grid.rect(cell)
            canvas.painter.drawPolygon([box.topLeft(), box.bottomRight(), box.bottomLeft()])
        taken |= cells


def draw_trails(canvas: Canvas, trails: Sequence[Trail]) -> None:
    """Bold arrows from cell to cell or, on a heat map, a line."""
    rows, columns = canvas.visible()
    first, last = rows.start + columns.start - 1, rows.stop + columns.stop
    taken: set[tuple[Cell, Cell]] = set()
    # In a small cell the number fills the middle, so the arrows keep to its sides.
    lanes = (0.5, 0.8) if canvas.grid.size >= BOTH_FROM_PIXELS else (0.86, 0.14)
    for index, trail in enumerate(trails):
        # A route has one cell on each diagonal, so its visible part is a slice.
        begins = sum(trail.cells[0])
        cells = trail.cells[max(0, first - begins) : max(0, last - begins)]
        if canvas.grid.size < NUMBERS_FROM_PIXELS:
            _draw_line(canvas, cells, trail.role, thin=index > 0)
            continue
        edges = set(pairwise(cells))
        bold = 0.13 if canvas.grid.size >= BOTH_FROM_PIXELS else 0.15
        for part, lane, size in ((edges - taken, lanes[0], bold), (edges & taken, lanes[1], 0.1)):
            for move in (RIGHT, DOWN):
                leaving = sorted(cell for cell, to in part if to == neighbour(cell, move))
                at = lane if move == RIGHT or lane != lanes[0] else 0.5
                arrow_heads(canvas, leaving, move, trail.role.ink, size, at)
        taken |= edges


def _draw_line(canvas: Canvas, cells: Sequence[Cell], role: Role, thin: bool) -> None:
    if not cells:
        return
    every = 1 + len(cells) // _MOST_LINE_POINTS
    points = [canvas.grid.centre(cell) for cell in (*cells[::every], cells[-1])]
    width = max(3.0, canvas.grid.size * 0.4) * (0.65 if thin else 1)
    # Separate strokes are many times quicker for Qt than one long outline.
    strokes = [QLineF(*ends) for ends in pairwise(points)]
    for colour, extra in ((canvas.theme.panel, 2.5), (role.ink, 0)):
        canvas.painter.setPen(QPen(colour, width + extra, c=Qt.PenCapStyle.SquareCap))
        canvas.painter.drawLines(strokes)


def paint_front(canvas: Canvas, state: WaveState) -> None:
    """On a heat map the wave is too thin to see without a line of its own."""
    if state.is_filling and canvas.grid.size < NUMBERS_FROM_PIXELS:
        rows, steps = state.board.rows_of_wave(state.wave), state.board.waves - 1 - state.wave
        ends = [canvas.grid.centre((row, steps - row)) for row in (rows[0], rows[-1])]
        width = max(3 / canvas.grid.size, 0.6)
        canvas.line(ends, canvas.theme.current.fill, width * 2)
        canvas.line(ends, canvas.theme.current.ink, width * 0.8)


def cells_read(costs: Costs, cell: Cell) -> list[Cell]:
    return [neighbour(cell, move) for move in (DOWN, RIGHT) if costs.board.allows(cell, move)]


def frame_comparison(canvas: Canvas, costs: Costs, cell: Cell, opacity: float = 1.0) -> None:
    for entered in cells_read(costs, cell):
        canvas.outline(entered, faded(canvas.theme.read.ink, opacity), 0.035)
    canvas.outline(cell, canvas.theme.current.ink, 0.05)


def paint_sums(canvas: Canvas, costs: Costs, cell: Cell, opacity: float = 1.0) -> None:
    """Label the cells that a solved cell read, each with the sum that it came to."""
    choice, theme, grid = costs.choice(cell), canvas.theme, canvas.grid
    if grid.size < _SUMS_FROM_PIXELS or (canvas.masked and cell == (0, 0)):
        return
    pixels = max(canvas.em * 0.85, grid.size * 0.14)
    canvas.painter.setOpacity(opacity)
    for move, total in ((DOWN, choice.down), (RIGHT, choice.right)):
        entered = neighbour(cell, move)
        if total is None:
            continue
        price = costs.board.price(entered)
        text = f"{addition(price, total - price)} = {amount(total)}"
        box = QRectF(0, 0, pixels * (text_width(text, True) + 0.9), pixels * 1.4)
        if box.width() > max(2 * grid.size, 12 * canvas.em):
            continue  # it would bury the board, and the sentence has it
        square = grid.rect(entered)
        box.moveCenter(square.center())
        # A label too big for its cell stands off, so that the cell's own numbers still show.
        inside = box.height() <= grid.size * 0.26
        if inside:
            box.moveBottom(square.bottom() - grid.size * 0.025)
        elif move == DOWN:
            box.moveTop(square.bottom() - grid.size * 0.1)
        else:
            box.moveBottom(square.top() + grid.size * 0.05)
        if move == RIGHT:
            box.moveLeft(max(box.left(), square.left()))
        box.moveRight(min(box.right(), canvas.area.right() - 1))
        box.moveLeft(max(box.left(), canvas.area.left() + 1))
        box.moveTop(max(box.top(), canvas.area.top() + 1))
        chosen = move == choice.move
        canvas.painter.setPen(QPen(theme.read.ink, 1.5))
        canvas.painter.setBrush(theme.read.ink if chosen else theme.panel)
        canvas.painter.drawRoundedRect(box, pixels * 0.5, pixels * 0.5)
        ink = theme.panel if chosen else theme.read.ink
        draw_text(canvas.painter, box, text, ink, pixels, bold=chosen)
    if choice.move:
        arrow_heads(canvas, [cell], choice.move, theme.current.ink, 0.14)
    canvas.painter.setOpacity(1)
