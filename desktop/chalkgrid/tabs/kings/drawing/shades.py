"""The background colour of every visible square, worked out for all of them at once."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from chalkgrid.solvers.kings.board import as_seen, index_of
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.widgets.theme import Theme, mix

Pixels = NDArray[np.uint32]

_SHADES = 64
# How far towards a role's ink a background may go and still carry text.
_READABLE = 0.16


def in_view(table: NDArray[Any], rows: range, columns: range) -> NDArray[Any]:
    """The part of a solver's table that is in view, turned the way the screen is."""
    return as_seen(table)[as_slice(rows), as_slice(columns)]


def shade(
    state: KingsState,
    view: KingsView,
    colours: Theme,
    rows: range,
    columns: range,
    lettered: bool,
) -> Pixels:
    """Without room for numbers (`lettered`), the colours alone tell the story, and are stronger."""
    tables, problem = state.tables, state.problem
    chessboard = state.board if isinstance(state.board, Chessboard) else None
    # Working the way the tables lie, and turning once at the end, is several times quicker.
    part = np.s_[columns.start : columns.stop, problem.rows - rows.stop : problem.rows - rows.start]
    known, magnitude = tables.turn[part] < state.counted, tables.magnitude[part]
    dark: NDArray[np.intp] | int = 0
    if lettered and chessboard and not view.triangle:
        dark = (np.array(columns)[:, None] + problem.rows - np.array(rows[::-1])) % 2
    blank = _pixels(colours.cell, colours.cell_alt)[dark]
    if view.heat(state):
        total = tables.magnitude[index_of(problem.target)]
        share = magnitude + tables.onward_magnitude[part] - total
        # The square root keeps the thinly travelled squares visible; 0 is for no path at all.
        level = np.exp(np.clip(share, -30, 0) / 2) * (_SHADES - 2)
        counted = _heat(colours, lettered).take(level.astype(np.uint8) + (share > -np.inf))
    elif view.colouring == "remainder":
        counted = _remainders(colours, view.modulus, lettered)[tables.residue[part] % view.modulus]
    elif lettered:
        done = mix(colours.cell, colours.done.fill, 0.55), _deeper(colours, 0.06)
        counted = np.where(magnitude > -np.inf, _pixels(*done)[dark], blank)
    else:
        largest = np.where(known, magnitude, 1).max(initial=1)
        level = np.clip(magnitude * ((_SHADES - 2) / largest) + 1, 0, _SHADES - 1)
        counted = _sizes(colours).take(level.astype(np.uint8))
    pixels = np.where(known, counted, blank)
    pixels = np.ascontiguousarray(as_seen(pixels))
    if chessboard:
        seen = as_slice(rows), as_slice(columns)
        if view.triangle and view.colouring == "plain" and lettered:
            pixels[cut_short(state, rows, columns)] = colours.cell.rgb()
        pixels[chessboard.outside[seen]] = (colours.panel if lettered else colours.cell_alt).rgb()
        pixels[chessboard.terrain.obstacles[seen] >= BLOCKED] = colours.muted.rgb()
    return pixels


def cut_short(state: KingsState, rows: range, columns: range) -> NDArray[np.bool_]:
    """The squares on those rows of the triangle whose ends the board's edges cut off."""
    problem = state.problem
    right = np.array(columns) + 1 - problem.start.column
    up = problem.rows - np.array(rows)[:, None] - problem.start.row
    whole = min(problem.columns - problem.start.column, problem.rows - problem.start.row)
    return np.asarray(right + up > whole)


def _pixels(*colours: QColor) -> Pixels:
    return np.array([colour.rgb() for colour in colours], np.uint32)


def _deeper(colours: Theme, share: float) -> QColor:
    return mix(colours.done.fill, colours.done.ink, share)


def _ramp(none: QColor, least: QColor, most: QColor) -> Pixels:
    return _pixels(none, *(mix(least, most, i / (_SHADES - 2)) for i in range(_SHADES - 1)))


@lru_cache(maxsize=8)
def _heat(colours: Theme, lettered: bool) -> Pixels:
    role = colours.answer
    hottest = mix(role.fill, role.ink, (_READABLE if colours.dark else 0.36) if lettered else 1)
    return _ramp(colours.cell, mix(colours.cell, role.fill, 0.12), hottest)


@lru_cache(maxsize=4)
def _sizes(colours: Theme) -> Pixels:
    return _ramp(colours.cell, colours.done.fill, _deeper(colours, 0.7))


@lru_cache(maxsize=16)
def _remainders(colours: Theme, modulus: int, lettered: bool) -> Pixels:
    """Multiples stay blank; the other remainders are spread over the roles' hues."""
    roles = colours.read, colours.current, colours.done, colours.answer, colours.rejected
    hues = [mix(role.fill, role.ink, _READABLE if lettered else 0.75) for role in roles]
    if modulus - 1 > len(hues):
        places = np.linspace(0, len(hues) - 1.001, modulus - 1)
        hues = [mix(hues[int(place)], hues[int(place) + 1], place % 1) for place in places]
    return _pixels(colours.cell, *hues[: modulus - 1])
