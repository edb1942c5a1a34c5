"""What is laid over the cells: routes, the wave's front, and the comparison at one cell."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.state import WaveState
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.drawing.shades import is_roomy
from chalkgrid.tabs.path.drawing.signs import arrow_heads
from chalkgrid.tabs.path.words.choices import worked_out
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, faded

_MAX_LINE_POINTS = 600
_SUMS_FROM_PIXELS = 20
_MAX_LABELS = 4


class Trail(NamedTuple):
    """A route to draw, and its name in the legend."""

    cells: Sequence[Cell]
    role: Role
    name: str


def fill_trails(canvas: Canvas, trails: Sequence[Trail]) -> None:
    """A cell that routes of two colours share is split along its diagonal."""
    if canvas.grid.size < NUMBERS_FROM_PIXELS:
        return
    rows, columns = canvas.visible()
    taken: set[Cell] = set()
    for role, alike in groupby(trails, lambda trail: trail.role):
        cells = {
            cell for each in alike for cell in each.cells if cell[0] in rows and cell[1] in columns
        }
        canvas.fill(sorted(cells - taken), role.fill)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(role.fill)
        for cell in sorted(cells & taken):
            box = canvas.grid.rect(cell)
            canvas.painter.drawPolygon([box.topLeft(), box.bottomRight(), box.bottomLeft()])
        taken |= cells


def draw_trails(canvas: Canvas, trails: Sequence[Trail]) -> None:
    """Bold arrows from cell to cell or, on a heat map, a line."""
    near = [range(lines.start - 1, lines.stop + 1) for lines in canvas.visible()]
    first_drawn: dict[tuple[Cell, Cell], str] = {}
    roomy = is_roomy(canvas)
    for trail in trails:
        seen = [at for at, (r, c) in enumerate(trail.cells) if r in near[0] and c in near[1]]
        cells = trail.cells[max(0, seen[0] - 1) : seen[-1] + 2] if seen else ()
        if canvas.grid.size < NUMBERS_FROM_PIXELS:
            _draw_line(canvas, cells, trail.role, thin=trail.name != trails[0].name)
            continue
        for step in pairwise(cells):
            move = Move.between(*step)
            # In a small cell the number fills the middle, so level arrows keep below it.
            size, aside = (0.13, 0.0) if roomy else (0.15, 0.36 * (not move.up))
            if first_drawn.setdefault(step, trail.name) != trail.name:
                size, aside = 0.1, 0.3 if roomy else -0.36
            arrow_heads(canvas, step[:1], move, trail.role.ink, size, aside)


def _draw_line(canvas: Canvas, cells: Sequence[Cell], role: Role, thin: bool) -> None:
    if not cells:
        return
    every = 1 + len(cells) // _MAX_LINE_POINTS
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
        places = state.order.places(state.wave)
        ends = [canvas.grid.centre(divmod(places[end], state.board.columns)) for end in (0, -1)]
        width = max(3 / canvas.grid.size, 0.6)
        canvas.line(ends, canvas.theme.current.fill, width * 2)
        canvas.line(ends, canvas.theme.current.ink, width * 0.8)


def cells_read(costs: Costs, cell: Cell) -> list[Cell]:
    if costs.forward:
        return [way.cell for way in costs.choice(cell).ways]
    return [other for other, _, _ in costs.links(cell)]


def frame_comparison(canvas: Canvas, costs: Costs, cell: Cell, opacity: float = 1.0) -> None:
    for entered in cells_read(costs, cell):
        canvas.outline(entered, faded(canvas.theme.read.ink, opacity), 0.035)
    canvas.outline(cell, canvas.theme.current.ink, 0.05)


def paint_sums(canvas: Canvas, costs: Costs, cell: Cell, opacity: float, labelled: bool) -> None:
    """Label the cells that a solved cell read, each with the sum that it came to."""
    choice, theme, grid = costs.choice(cell), canvas.theme, canvas.grid
    if grid.size < _SUMS_FROM_PIXELS or (canvas.masked and costs.answers[cell]):
        return
    pixels = max(canvas.em * 0.85, canvas.least, grid.size * 0.14)
    canvas.painter.setOpacity(opacity)
    if best := choice.best:
        leaving = best.cell if costs.forward else cell
        aside = 0.36 * (not is_roomy(canvas) and not best.move.up)
        arrow_heads(canvas, [leaving], best.move, theme.current.ink, 0.14, aside)
    # A forward table compares its neighbours' own numbers, unless each step adds its own score.
    is_plain = costs.forward and costs.graph.entry_scores is not None
    for way in () if is_plain or not labelled or len(choice.ways) > _MAX_LABELS else choice.ways:
        text = worked_out(costs, way)
        box = QRectF(0, 0, pixels * (text_width(text, True) + 0.9), pixels * 1.4)
        if box.width() > max(1.4 * grid.size, 12 * canvas.em if pixels < canvas.em else 0):
            continue  # it would bury the board, and the sentence has it
        square = grid.rect(way.cell)
        box.moveCenter(square.center())
        # A label too big for its cell stands off, so that the cell's own numbers still show.
        inside = box.height() <= grid.size * 0.28
        if inside:
            box.moveBottom(square.bottom() - grid.size * 0.025)
        elif len(choice.ways) > 2:
            continue
        elif way.cell[0] > cell[0] and way.cell[0] == grid.rows - 1:
            # Under the last row is the legend, so it stands beside its cell.
            box.moveRight(square.left() + grid.size * 0.1)
            if box.left() < canvas.area.left():
                box.moveLeft(square.right() - grid.size * 0.1)
        elif way.cell[0] > cell[0]:
            box.moveTop(square.bottom() - grid.size * 0.1)
        else:
            box.moveBottom(square.top() + grid.size * 0.05)
        if way.cell[1] > cell[1]:
            box.moveLeft(max(box.left(), square.left()))
        elif way.cell[1] < cell[1]:
            box.moveRight(min(box.right(), square.right()))
        box.moveRight(min(box.right(), canvas.area.right() - 1))
        box.moveLeft(max(box.left(), canvas.area.left() + 1))
        box.moveTop(max(box.top(), canvas.area.top() + 1))
        chosen = way == choice.best
        canvas.painter.setPen(QPen(theme.read.ink, 1.5))
        canvas.painter.setBrush(theme.read.ink if chosen else theme.panel)
        canvas.painter.drawRoundedRect(box, pixels * 0.5, pixels * 0.5)
        ink = theme.panel if chosen else theme.read.ink
        draw_text(canvas.painter, box, text, ink, pixels, bold=chosen)
    canvas.painter.setOpacity(1)
