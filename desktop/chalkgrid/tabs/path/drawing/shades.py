"""The colour of every visible cell, as one image: flat for a class, a heat map for a big board."""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from chalkgrid.solvers.path.counting import has_closed_form
from chalkgrid.solvers.path.graph import MAX_COST
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState, WaveState
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, WALLS_FROM_PIXELS
from chalkgrid.widgets.theme import Theme, mix

BOTH_FROM_PIXELS = 34
"""From this size a cell has room for its price and its arrow as well as its cost."""

_LINES_IN_A_ROOMY_CELL = 2.3
_MAX_SAMPLES = 520
_LEVELS = 64
_COOL_VISITS = 35
_DEPTHS = 24
_EMBER = QColor("#e8400c")
# The shades: a ramp for costs, a ramp for visits, and single colours.
_VISITS = _LEVELS
_PLAIN, _DONE, _FRONT, _QUEUED, _BARRED, _DEAD, _BLOCK = range(2 * _LEVELS, 2 * _LEVELS + 7)

Shades = NDArray[np.uint8]
T = TypeVar("T", bound=np.generic)


class _Window(NamedTuple):
    """The visible cells or, where they outnumber the pixels, an even sample of them."""

    rows: range
    columns: range

    def of(self, table: NDArray[T]) -> NDArray[T]:
        return table[tuple(slice(lines.start, lines.stop, lines.step) for lines in self)]


def paint_shades(canvas: Canvas, state: PathState, keep_prices: bool) -> None:
    rows, columns = canvas.visible()
    step = math.ceil(max(len(rows), len(columns)) / _MAX_SAMPLES)
    window, board = _Window(rows[::step], columns[::step]), state.board
    heat_map = canvas.grid.size < NUMBERS_FROM_PIXELS
    solved, costs = state.solved(*window), window.of(state.costs.values)
    if keep_prices or (not heat_map and is_crowded_ending(canvas, state)):
        shades = np.full(solved.shape, _PLAIN, np.uint8)
    else:
        known = _cost_shades(costs, solved) if heat_map else np.uint8(_DONE)
        shades = np.where(solved, known, np.uint8(_PLAIN))
    if isinstance(state, RecursionState) and state.problem.repeats_work:
        visits = state.visits.table(*window)
        seen = visits > 0
        heat = np.log(visits[seen]) / math.log(max(state.visits.most, _COOL_VISITS))
        shades[seen] = _VISITS + np.rint(heat * (_LEVELS - 1))
    elif not has_closed_form(state.problem):
        shades[solved & (costs == state.costs.worst)] = _DEAD
    if isinstance(state, WaveState) and not heat_map and state.is_filling:
        shades[state.order.waves_of(*window) == state.wave] = _FRONT
    if isinstance(state, FrontierState) and not keep_prices:
        shades[state.waiting(*window)] = _FRONT if heat_map else _QUEUED
    if (barred := state.costs.graph.barred) is not None:
        shades[window.of(barred) & ~window.of(state.costs.graph.starts)] = _BARRED
    if not board.is_open:
        least = BLOCKED if canvas.grid.size >= WALLS_FROM_PIXELS else 1
        shades[window.of(board.obstacles) >= least] = _BLOCK
    colours = shades * np.uint16(_DEPTHS)
    if heat_map:
        colours += _ramp(window.of(board.prices), board.lowest, board.highest, _DEPTHS)
    elif isinstance(state, FrontierState) and shows_prices(state):
        colours += _ramp(window.of(board.prices), board.lowest, board.highest, _DEPTHS // 2)
    canvas.image(_palette(canvas.theme).take(colours), rows, columns)


def is_roomy(canvas: Canvas) -> bool:
    """Whether a cell holds a price that can be read here, as well as its cost."""
    return canvas.grid.size >= max(BOTH_FROM_PIXELS, _LINES_IN_A_ROOMY_CELL * canvas.least)


def is_crowded_ending(canvas: Canvas, state: PathState) -> bool:
    """Among hundreds of small numbers, the routes only stand out against bare prices."""
    heated = isinstance(state, RecursionState) and state.problem.repeats_work
    is_kept = heated or state.costs.forward or state.problem.exam
    return state.finish is not None and canvas.grid.size < BOTH_FROM_PIXELS and not is_kept


def shows_prices(state: PathState) -> bool:
    """In a maze every free cell has the same price, which would only be noise."""
    return not (isinstance(state, FrontierState) and state.board.is_level)


def _cost_shades(costs: NDArray[np.int64], solved: NDArray[np.bool_]) -> Shades:
    """Stretched over the costs known so far, which a sparser sample tells well enough."""
    sparse = np.s_[:: -1 - len(costs) // 64, :: -1 - costs.shape[1] // 64]
    known = costs[sparse][solved[sparse]]
    known = known[np.abs(known) <= MAX_COST]
    lowest, highest = (int(known.min()), int(known.max())) if known.size else (0, 0)
    return _ramp(costs, lowest, highest, _LEVELS)


def _ramp(values: NDArray[np.int64], lowest: int, highest: int, levels: int) -> Shades:
    scaled = values.astype(np.float32)
    scaled -= lowest
    scaled *= (levels - 1) / max(1, highest - lowest)
    return scaled.clip(0, levels - 1, out=scaled).astype(np.uint8)


@lru_cache(maxsize=3)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    """Each shade at each depth of grey."""

    def ramp(*stops: QColor) -> list[QColor]:
        places = (level / _LEVELS * (len(stops) - 1) for level in range(_LEVELS))
        return [mix(stops[int(at)], stops[int(at) + 1], at % 1) for at in places]

    done, read, hot = theme.done, theme.read, theme.rejected
    shades = [
        *ramp(done.fill, mix(done.fill, done.ink, 0.25), mix(read.fill, read.ink, 0.45)),
        *ramp(mix(theme.cell, hot.fill, 0.2), hot.fill, mix(hot.fill, _EMBER, 0.5)),
        *(theme.cell, done.fill, mix(theme.cell, theme.current.fill, 0.5), read.fill),
        *(hot.fill, theme.cell_alt, theme.muted),
    ]
    channels = np.array([[shade.red(), shade.green(), shade.blue()] for shade in shades])[:, None]
    grey = np.array([theme.muted.red(), theme.muted.green(), theme.muted.blue()])
    mixed = channels + (grey - channels) * np.linspace(0, 0.55, _DEPTHS)[:, None]
    return np.array(np.rint(mixed) @ [1 << 16, 1 << 8, 1] + (0xFF << 24), np.uint32).ravel()
