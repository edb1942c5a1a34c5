"""What workbook cells show apart from their values, and the walls and frames that this makes.

A cell's style is one number: two bits for the weight of each border, three flags, then its fill.
"""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalkgrid.files.tables.choices import Area
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT, Flags

SIDES = "left", "right", "top", "bottom"
THIN, MEDIUM, THICK = 1, 2, 3
FORMULA = 1 << 8
DATE = 1 << 9
"""The cell's number is formatted as a date or a time."""
CONDITIONAL = 1 << 10
"""A conditional format may give the cell borders."""
_COLOUR_SHIFT = 11

WHITE = "white"
_DARKEST_WHITE = 0xF8
_MIN_RULED_LINES = 12
"""A smaller table may really have a wall at every line."""
_MIN_SHARE_IN_OUTLINE = 0.75

CellStyles = NDArray[np.uint32]
SheetStyles = dict[int, CellStyles]
"""By row number, the style of each cell from column 1 on."""
Mask = NDArray[np.bool_]


class Border(NamedTuple):
    weight: int
    colour: Hashable


class Walls(NamedTuple):
    obstacles: Flags
    are_thin: bool
    is_ruled: bool
    """There are borders inside the table, but no walls."""


class Palette:
    """Numbers a workbook's fill colours."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {WHITE: 0}

    def style(self, borders: Mapping[str, Border], fill: Hashable) -> int:
        """A cell with no fill is `WHITE`. A white border on it cannot be seen, and is dropped."""
        lines = sum(
            border.weight << 2 * SIDES.index(side)
            for side, border in borders.items()
            if not border.colour == fill == WHITE
        )
        return lines | self._numbers.setdefault(fill, len(self._numbers)) << _COLOUR_SHIFT


def rgb_colour(digits: str) -> str:
    """`WHITE` for what looks white, or else the six hexadecimal digits that end the text."""
    digits = digits[-6:].lower()
    try:
        return WHITE if min(bytes.fromhex(digits)) >= _DARKEST_WHITE else digits
    except ValueError:
        return digits


def flag_areas(styles: list[int], row: int, areas: list[Area], flag: int) -> None:
    """Set the flag on the cells of this row that lie in any of the areas."""
    for area in areas:
        if area.top <= row <= area.bottom:
            for at in range(area.left - 1, min(area.right, len(styles))):
                styles[at] |= flag


def styles_in(sheet: SheetStyles, rows: list[int] | range, left: int, width: int) -> CellStyles:
    found = np.zeros((len(rows), width), np.uint32)
    for index, row in enumerate(rows):
        if row in sheet:
            part = sheet[row][left - 1 : left - 1 + width]
            found[index, : len(part)] = part
    return found


def lines_of(styles: CellStyles) -> tuple[Flags, Flags]:
    """The weights of the upright lines and of the level ones, the outer lines included."""
    left, right, top, bottom = ((styles.astype(np.uint8) >> 2 * at) & 3 for at in range(4))
    upright = np.maximum(np.pad(left, ((0, 0), (0, 1))), np.pad(right, ((0, 0), (1, 0))))
    level = np.maximum(np.pad(top, ((0, 1), (0, 0))), np.pad(bottom, ((1, 0), (0, 0))))
    return upright, level


def heavy_lines(sheet: SheetStyles, area: Area) -> tuple[Mask, Mask]:
    """Which of an area's lines are medium or heavier, even if the cells round it draw them."""
    margin = min(1, area.left - 1)
    rows = range(area.top - 1, area.bottom + 2)
    upright, level = lines_of(styles_in(sheet, rows, area.left - margin, area.width + margin + 1))
    return upright[1:-1, margin:-1] >= MEDIUM, level[1:-1, margin:-1] >= MEDIUM


def is_framed(sheet: SheetStyles, area: Area) -> bool:
    """Whether most of the area's edge is medium or heavier."""
    upright, level = heavy_lines(sheet, area)
    edge = np.append(upright[:, [0, -1]], level[[0, -1]])
    return bool(2 * np.count_nonzero(edge) > edge.size)


def shaped_field(sheet: SheetStyles, area: Area, numbers: Mask) -> Mask | None:
    """The cells in a closed heavy outline that holds most of `numbers` and is no rectangle."""
    upright, level = heavy_lines(sheet, area)
    inside = _between(upright) & _between(level.T).T
    share = np.count_nonzero(inside & numbers) / (np.count_nonzero(numbers) or 1)
    is_rectangle = (inside == np.outer(inside.any(axis=1), inside.any(axis=0))).all()
    if share < _MIN_SHARE_IN_OUTLINE or is_rectangle:
        return None
    round_it = np.pad(inside, 1)
    upright_edge, level_edge = np.diff(round_it[1:-1], axis=1), np.diff(round_it[:, 1:-1], axis=0)
    return inside if upright[upright_edge].all() and level[level_edge].all() else None


def _between(lines: Mask) -> Mask:
    """The cells that have a line somewhere to their left and another to their right."""
    before = np.logical_or.accumulate(lines, axis=1)[:, :-1]
    after = np.logical_or.accumulate(lines[:, ::-1], axis=1)[:, -2::-1]
    return np.asarray(before & after)


def walls_of(styles: CellStyles) -> Walls:
    """Which of a table's borders are walls, and which only rule it."""
    upright, level = lines_of(styles)
    right, down = upright[:, 1:-1], level[1:-1]
    inner = np.concatenate([right.ravel(), down.ravel()])
    heavy = np.count_nonzero(inner >= MEDIUM)
    if heavy == inner.size >= _MIN_RULED_LINES:
        lightest = THICK + bool(inner.min() == THICK)
    elif heavy or 2 * np.count_nonzero(inner) >= inner.size:
        lightest = MEDIUM
    else:
        lightest = THIN
    obstacles = np.zeros(styles.shape, np.uint8)
    obstacles[:, :-1][right >= lightest] |= WALL_RIGHT
    obstacles[:-1][down >= lightest] |= WALL_BELOW
    has_walls = bool(obstacles.any())
    return Walls(obstacles, has_walls and lightest == THIN, bool(inner.any()) and not has_walls)


def coloured(styles: CellStyles) -> Mask:
    """The cells that stand out. Where all are filled, the commonest colour is the background."""
    colours = styles >> _COLOUR_SHIFT
    background = np.bincount(colours.ravel()).argmax() if colours.all() else 0
    return np.asarray(colours != background)
