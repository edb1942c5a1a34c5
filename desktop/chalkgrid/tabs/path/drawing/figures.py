"""What is written and drawn in the cells: prices, costs, visits, arrows and walls."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from chalkgrid.language import locale
from chalkgrid.language.numbers import abbreviated, scientific, whole
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, START, UNIT, Board, Mask
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.drawing.shades import (
    BOTH_FROM_PIXELS,
    NUMBERS_FROM_PIXELS,
    WALLS_FROM_PIXELS,
    is_crowded_ending,
)
from chalkgrid.tabs.path.words.results import amount
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import SMALLEST_PIXELS, fit, text_width
from chalkgrid.widgets.theme import mix

_ARROWS_FROM_PIXELS = 26
_MOST_FLAGS = 2000

Texts = Iterable[tuple[int, int, str | tuple[str, ...]]]


@lru_cache(maxsize=20_000)
def _spellings(millionths: int, language: str) -> tuple[str, ...]:
    """The number in full, then ever shorter."""
    texts = [amount(millionths)]
    for unit in (UNIT // 100, UNIT):
        if millionths % unit:
            texts.append("≈" + amount((millionths + unit // 2) // unit * unit))
    if abs(millionths) >= 100_000 * UNIT:
        texts.append(scientific(millionths // UNIT, 2))
    return tuple(texts)


def _places(canvas: Canvas, where: Mask) -> Iterator[Cell]:
    rows, columns = canvas.visible()
    down, across = np.nonzero(where)
    return zip((down + rows.start).tolist(), (across + columns.start).tolist(), strict=True)


def _amounts(canvas: Canvas, values: NDArray[np.int64], where: Mask, none: int = -(2**63)) -> Texts:
    code = locale().code
    for (row, column), value in zip(_places(canvas, where), values[where].tolist(), strict=True):
        yield row, column, "—" if value == none else _spellings(value, code)


def _block(canvas: Canvas) -> tuple[slice, slice]:
    rows, columns = canvas.visible()
    return slice(rows.start, rows.stop), slice(columns.start, columns.stop)


def paint_numbers(
    canvas: Canvas, state: PathState, keep_prices: bool, routes: Iterable[Iterable[Cell]]
) -> None:
    """A cell's price is its big number until its cost is known, and then moves to the corner."""
    if canvas.grid.size < NUMBERS_FROM_PIXELS:
        return
    free = state.board.obstacles[_block(canvas)] < BLOCKED
    solved = state.solved(*canvas.visible()) & free & (not keep_prices)
    if canvas.grid.size >= BOTH_FROM_PIXELS:
        _paint_all_numbers(canvas, state, free, solved)
    elif is_crowded_ending(canvas, state):
        _paint_prices_along(canvas, state, free, routes)
    else:
        _paint_one_number(canvas, state, free, solved, keep_prices)


def _paint_all_numbers(canvas: Canvas, state: PathState, free: Mask, solved: Mask) -> None:
    theme, prices = canvas.theme, state.board.prices[_block(canvas)]
    _write(canvas, _amounts(canvas, prices, free & ~solved), theme.text, 0.4, width=0.7)
    room = 0.6
    if isinstance(state, RecursionState):
        # With memory a first visit is nothing to remark on.
        visits = _visits(canvas, state, 1 if state.problem.repeats_work else 2, "×")
        _write(canvas, visits, theme.text, 0.22, True, (0.18, 0.73), 0.46)
        room = 0.42
    # Centred in a place as wide as the longest price, which is quicker than aligning each.
    corner = list(_amounts(canvas, prices, solved))
    widest = max(map(text_width, {texts[0] for _, _, texts in corner}), default=0)
    room = min(room, 0.23 * widest + 0.01)
    _write(canvas, corner, theme.text, 0.23, False, (0.18, 0.08 + room / 2), room)
    # Where sums reach three digits all are smaller, so that neighbours look alike.
    board = state.board
    large = 0.4 if max(board.highest, -board.lowest) * board.waves < 200 * UNIT else 0.32
    ink = theme.text if _is_heated(state) else theme.done.ink
    _write(canvas, _costs(canvas, state, solved), ink, large, True, (0.55, 0.5), 0.66)


def _paint_one_number(
    canvas: Canvas, state: PathState, free: Mask, solved: Mask, keep_prices: bool
) -> None:
    theme, prices = canvas.theme, state.board.prices[_block(canvas)]
    if isinstance(state, RecursionState) and _is_heated(state) and not keep_prices:
        _write(canvas, _visits(canvas, state, 1, ""), theme.text, 0.5, True, width=0.94)
        solved = state.visits.table(*canvas.visible()) > 0
    else:
        _write(canvas, _costs(canvas, state, solved), theme.done.ink, 0.43, width=0.9)
    _write(canvas, _amounts(canvas, prices, free & ~solved), theme.text, 0.43, width=0.9)


def _paint_prices_along(
    canvas: Canvas, state: PathState, free: Mask, routes: Iterable[Iterable[Cell]]
) -> None:
    (rows, columns), prices = canvas.visible(), state.board.prices[_block(canvas)]
    along = np.zeros_like(free)
    for row, column in chain.from_iterable(routes):
        if row in rows and column in columns:
            along[row - rows.start, column - columns.start] = True
    _write(canvas, _amounts(canvas, prices, free & ~along), canvas.theme.muted, 0.44)
    _write(canvas, _amounts(canvas, prices, along), canvas.theme.text, 0.5, True, width=0.94)


def _write(
    canvas: Canvas,
    items: Texts,
    colour: QColor,
    size: float,
    bold: bool = False,
    at: tuple[float, float] = (0.5, 0.5),
    width: float = 0.88,
) -> None:
    """A number with no spelling that fits leaves dots; the tooltip has it in full."""
    size = max(size, (SMALLEST_PIXELS + 0.5) / canvas.grid.size)
    room, pixels = width * canvas.grid.size, size * canvas.grid.size
    shown = ((r, c, texts if fit(texts, room, pixels, bold) else "…") for r, c, texts in items)
    canvas.cell_texts(shown, colour, size, bold, at, width)


def _is_heated(state: PathState) -> bool:
    return isinstance(state, RecursionState) and state.problem.repeats_work


def _costs(canvas: Canvas, state: PathState, solved: Mask) -> Texts:
    values = state.costs.values[_block(canvas)]
    for row, column, texts in _amounts(canvas, values, solved, state.costs.worst):
        yield row, column, "?" if canvas.masked and (row, column) == START else texts


def _visits(canvas: Canvas, state: RecursionState, least: int, sign: str) -> Texts:
    visits = state.visits.table(*canvas.visible())
    shown = visits >= least
    for (row, column), count in zip(_places(canvas, shown), visits[shown].tolist(), strict=True):
        yield row, column, (sign + whole(count), sign + abbreviated(count, 4))


def paint_arrows(canvas: Canvas, state: PathState) -> None:
    if canvas.grid.size < _ARROWS_FROM_PIXELS or is_crowded_ending(canvas, state):
        return
    rows, columns = canvas.visible()
    arrows = state.costs.arrows(rows, columns) * state.solved(rows, columns)
    quiet = canvas.grid.size < BOTH_FROM_PIXELS
    colour = mix(canvas.theme.done.ink, canvas.theme.done.fill, 0.35 if quiet else 0)
    for move in (RIGHT, DOWN):
        lane = 0.86 if quiet and move == RIGHT else 0.5
        arrow_heads(canvas, _places(canvas, arrows == move), move, colour, 0.085, lane)


def arrow_heads(
    canvas: Canvas, cells: Iterable[Cell], move: int, colour: QColor, size: float, lane: float = 0.5
) -> None:
    """Arrows across the cells' right or lower edges, where they cover no number."""
    shape = [(0, 1.25), (-1, -0.25), (-0.36, -0.25), (-0.36, -1.3)]
    shape += [(-side, along) for side, along in reversed(shape[1:])]
    grid, painter = canvas.grid, canvas.painter
    corners = [(lane + side * size, 1 + along * size) for side, along in shape]
    if move == DOWN:
        corners = [(along, side) for side, along in corners]
    head = QPolygonF([grid.point(*corner) for corner in corners])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for row, column in cells:
        painter.drawPolygon(head.translated(column * grid.size, row * grid.size))


def paint_obstacles(canvas: Canvas, board: Board) -> None:
    if board.is_open or canvas.grid.size < WALLS_FROM_PIXELS:
        return
    obstacles, point = board.obstacles[_block(canvas)], canvas.grid.point
    if canvas.grid.size >= NUMBERS_FROM_PIXELS:
        for cell in _places(canvas, obstacles >= BLOCKED):
            canvas.blocked(cell)
    right, below = (_places(canvas, obstacles & side != 0) for side in (RIGHT, DOWN))
    walls = [QLineF(point(r, c + 1), point(r + 1, c + 1)) for r, c in right]
    walls += [QLineF(point(r + 1, c), point(r + 1, c + 1)) for r, c in below]
    width = max(2, round(min(canvas.grid.size * 0.16, 2 + canvas.grid.size * 0.07)))
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    canvas.painter.setPen(QPen(canvas.theme.text, width))
    canvas.painter.drawLines(walls)
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def paint_finishes(canvas: Canvas, state: PathState) -> None:
    """A chequered corner marks each cell in which a route may end."""
    board, grid = state.board, canvas.grid
    if state.problem.exam:
        cells = list(islice(_places(canvas, board.corners[_block(canvas)]), _MOST_FLAGS))
    else:
        cells = [] if board.has(board.goal, BLOCKED) else [board.goal]
    for cell in cells:
        if grid.size >= BOTH_FROM_PIXELS:
            flag = grid.rect(cell, 0.39).translated(0.33 * grid.size, 0.33 * grid.size)
            chequer(canvas, flag)
        elif grid.size >= NUMBERS_FROM_PIXELS:
            canvas.outline(cell, canvas.theme.rejected.ink, 0.11)
        else:
            radius = max(grid.size * 0.7, 4)
            canvas.painter.setPen(QPen(canvas.theme.rejected.ink, 2))
            canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
            canvas.painter.drawEllipse(grid.centre(cell), radius, radius)


def chequer(canvas: Canvas, box: QRectF) -> None:
    side = box.width() / 3
    canvas.painter.fillRect(box, canvas.theme.panel)
    for square in range(0, 9, 2):
        left, top = box.left() + square % 3 * side, box.top() + square // 3 * side
        canvas.painter.fillRect(QRectF(left, top, side, side), canvas.theme.text)
