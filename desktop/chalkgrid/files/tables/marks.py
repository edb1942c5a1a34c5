"""What a workbook's cell shows apart from its value, packed into one number."""

from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from chalkgrid.files.tables.choices import Area

SIDES = "left", "right", "top", "bottom"
THIN, MEDIUM, THICK = 1, 2, 3
FORMULA = 1 << 8
DATE = 1 << 9
"""The cell's number is formatted as a date or a time."""
_COLOUR_SHIFT = 10

Marks = NDArray[np.uint32]
SheetMarks = dict[int, Marks]
"""By row number, the marks of each cell from column 1 on."""


class Palette:
    """Numbers a workbook's fill colours."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {None: 0}

    def mark(self, weights: Mapping[str, int], colour: Hashable) -> int:
        """`colour` is None for white or no fill."""
        lines = sum(weight << 2 * SIDES.index(side) for side, weight in weights.items())
        return lines | self._numbers.setdefault(colour, len(self._numbers)) << _COLOUR_SHIFT


def marks_in(sheet: SheetMarks, rows: list[int] | range, left: int, width: int) -> Marks:
    found = np.zeros((len(rows), width), np.uint32)
    for index, row in enumerate(rows):
        if row in sheet:
            part = sheet[row][left - 1 : left - 1 + width]
            found[index, : len(part)] = part
    return found


def marks_of(sheet: SheetMarks, area: Area) -> Marks:
    return marks_in(sheet, range(area.top, area.bottom + 1), area.left, area.width)


def lines_of(marks: Marks) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The weights of the upright lines and of the level ones, the outer lines included."""
    left, right, top, bottom = ((marks.astype(np.uint8) >> 2 * at) & 3 for at in range(4))
    upright = np.maximum(np.pad(left, ((0, 0), (0, 1))), np.pad(right, ((0, 0), (1, 0))))
    level = np.maximum(np.pad(top, ((0, 1), (0, 0))), np.pad(bottom, ((1, 0), (0, 0))))
    return upright, level


def is_framed(sheet: SheetMarks, area: Area) -> bool:
    """Whether most of the outline is medium or heavier, drawn from inside or from outside."""
    left = max(1, area.left - 1)
    upright, level = lines_of(
        marks_of(sheet, Area(area.top - 1, left, area.bottom + 1, area.right + 1))
    )
    first, last = area.left - left, area.right + 1 - left
    outline = np.append(upright[1:-1, [first, last]], level[[1, -2], first:last])
    return bool(2 * np.count_nonzero(outline >= MEDIUM) > outline.size)


def coloured(marks: Marks) -> NDArray[np.bool_]:
    """The cells that stand out. Where all are filled, the commonest colour is the background."""
    colours = marks >> _COLOUR_SHIFT
    background = np.bincount(colours.ravel()).argmax() if colours.all() else 0
    return np.asarray(colours != background)
