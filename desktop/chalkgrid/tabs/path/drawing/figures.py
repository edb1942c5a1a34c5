"""What is written in the cells: prices, costs and visits."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from chalkgrid.language import locale
from chalkgrid.language.numbers import abbreviated, scientific, whole
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState
from chalkgrid.solvers.shared.board import UNIT, Prices
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask
from chalkgrid.tabs.path.drawing.shades import (
    is_crowded_ending,
    is_roomy,
    shows_prices,
)
from chalkgrid.tabs.path.words.results import amount
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import cell_shape
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, block_in, cells_where
from chalkgrid.widgets.text import SMALLEST_PIXELS, fit, text_width

_MIN_SIZE = 0.25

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


def _amounts(canvas: Canvas, values: NDArray[np.int64], where: Mask, none: int = -(2**63)) -> Texts:
    code = locale().code
    for (row, column), value in zip(
        cells_where(canvas, where), values[where].tolist(), strict=True
    ):
        yield row, column, "—" if value == none else _spellings(value, code)


def paint_numbers(
    canvas: Canvas, state: PathState, keep_prices: bool, routes: Iterable[Iterable[Cell]]
) -> None:
    """A cell's price is its big number until its cost is known, and then moves to the corner."""
    if canvas.grid.size < NUMBERS_FROM_PIXELS:
        return
    free = state.board.obstacles[block_in(canvas)] < BLOCKED
    solved = state.solved(*canvas.visible()) & free & (not keep_prices)
    if isinstance(state, FrontierState) and not keep_prices:
        _paint_search(canvas, state, free, solved)
    elif is_roomy(canvas):
        _paint_all_numbers(canvas, state, free, solved)
    elif is_crowded_ending(canvas, state):
        _paint_prices_along(canvas, state, free, routes)
    else:
        _paint_one_number(canvas, state, free, solved, keep_prices)


def _paint_all_numbers(canvas: Canvas, state: PathState, free: Mask, solved: Mask) -> None:
    theme, prices = canvas.theme, state.board.prices[block_in(canvas)]
    size, small = _one_size(canvas, state, 0.4, 0.72), _small(canvas)
    _write(
        canvas, _amounts(canvas, prices, free & ~solved), theme.text, size, False, _under(canvas)
    )
    room = 0.6
    if isinstance(state, RecursionState):
        # With memory a first visit is nothing to remark on.
        visits = _visits(canvas, state, 1 if state.problem.repeats_work else 2, "×")
        _write(canvas, visits, theme.text, small, False, (0.05 + small / 2, 0.69), 0.58)
        room = 0.38
    _paint_corner_prices(canvas, prices, solved, room)
    ink = theme.text if _is_heated(state) else theme.done.ink
    _write(canvas, _costs(canvas, state, solved), ink, size, True, _under(canvas), 0.72)


def _paint_corner_prices(canvas: Canvas, prices: Prices, where: Mask, room: float) -> None:
    # Centred in a place as wide as the longest price, which is quicker than aligning each.
    corner, small = list(_amounts(canvas, prices, where)), _small(canvas)
    widest = max(map(text_width, {texts[0] for _, _, texts in corner}), default=0)
    room = min(room, small * widest / _aspect(canvas) + 0.01)
    at = 0.05 + small / 2, 0.07 + room / 2
    _write(canvas, corner, canvas.theme.text, small, False, at, room)


def _aspect(canvas: Canvas) -> float:
    return cell_shape(canvas.grid)[0] / canvas.grid.size


def _small(canvas: Canvas) -> float:
    """The size of a price in the corner, in cells."""
    return max(0.23, (canvas.least + 0.5) / canvas.grid.size)


def _under(canvas: Canvas) -> tuple[float, float]:
    """The place of the main number, clear of the price."""
    return 0.3 + _small(canvas), 0.5


def _one_size(canvas: Canvas, state: PathState, wanted: float, width: float) -> float:
    """The size, in cells, at which the longest sum that can come up fits, so all look alike."""
    board, size = state.board, canvas.grid.size
    moves = sum(board.shape) - (1 if state.problem.charges_start else 2)
    longest = amount(min(board.lowest, 0) * moves), amount(max(board.highest, 0) * moves)
    if state.problem.rules.go_round:
        longest = "00", amount(board.highest)
    fitting = width * _aspect(canvas) / max(text_width(text, True) for text in longest)
    legible = min(0.72, (canvas.least + 0.5) / size)
    return max(_MIN_SIZE, min(max(wanted, legible), fitting))


def _paint_search(canvas: Canvas, state: FrontierState, free: Mask, solved: Mask) -> None:
    """A waiting cell has its total so far, and for A* its estimate too."""
    theme, prices = canvas.theme, state.board.prices[block_in(canvas)]
    waiting, roomy = state.waiting(*canvas.visible()), is_roomy(canvas)
    size = _one_size(canvas, state, 0.4, 0.72 if roomy else 0.9)
    at = _under(canvas) if roomy and shows_prices(state) else (0.5, 0.5)
    if shows_prices(state):
        _write(canvas, _amounts(canvas, prices, free & ~solved & ~waiting), theme.text, size, at=at)
        _paint_corner_prices(canvas, prices, (solved | waiting) & roomy, 0.6)
    _write(canvas, _costs(canvas, state, solved), theme.done.ink, size, True, at, 0.9)
    texts = []
    for cell in cells_where(canvas, waiting):
        entry = state.costs.entry(cell, state.turn)
        spelt = _spellings(entry.total, locale().code)
        if state.problem.method is Method.A_STAR:
            worked = f"{amount(entry.total)}+{amount(entry.estimate)}"
            spelt = (worked,) if roomy else _spellings(entry.priority, locale().code)
        texts.append((*cell, ("?",) if canvas.masked and state.costs.answers[cell] else spelt))
    _write(canvas, texts, theme.read.ink, size, True, at, 0.92)


def _paint_one_number(
    canvas: Canvas, state: PathState, free: Mask, solved: Mask, keep_prices: bool
) -> None:
    theme, prices = canvas.theme, state.board.prices[block_in(canvas)]
    size = _one_size(canvas, state, 0.62, 0.92)
    if isinstance(state, RecursionState) and _is_heated(state) and not keep_prices:
        _write(canvas, _visits(canvas, state, 1, ""), theme.text, size, True, width=0.94)
        solved = state.visits.table(*canvas.visible()) > 0
    else:
        _write(canvas, _costs(canvas, state, solved), theme.done.ink, size, True, width=0.94)
    _write(canvas, _amounts(canvas, prices, free & ~solved), theme.text, size, width=0.94)


def _paint_prices_along(
    canvas: Canvas, state: PathState, free: Mask, routes: Iterable[Iterable[Cell]]
) -> None:
    (rows, columns), prices = canvas.visible(), state.board.prices[block_in(canvas)]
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
    width *= _aspect(canvas)
    room, pixels = width * canvas.grid.size, size * canvas.grid.size
    shown = ((r, c, texts if fit(texts, room, pixels, bold) else "…") for r, c, texts in items)
    canvas.cell_texts(shown, colour, size, bold, at, width)


def _is_heated(state: PathState) -> bool:
    return isinstance(state, RecursionState) and state.problem.repeats_work


def _costs(canvas: Canvas, state: PathState, solved: Mask) -> Texts:
    values = state.costs.values[block_in(canvas)]
    for row, column, texts in _amounts(canvas, values, solved, state.costs.worst):
        yield row, column, "?" if canvas.masked and state.costs.answers[row, column] else texts


def _visits(canvas: Canvas, state: RecursionState, least: int, sign: str) -> Texts:
    visits = state.visits.table(*canvas.visible())
    shown = visits >= least
    for (row, column), count in zip(
        cells_where(canvas, shown), visits[shown].tolist(), strict=True
    ):
        yield row, column, (sign + whole(count), sign + abbreviated(count, 4))
