"""Which of a table's borders are walls, and which only rule it."""

from typing import NamedTuple

import numpy as np

from chalkgrid.files.tables.marks import MEDIUM, THICK, THIN, Marks, lines_of
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT, Flags

_MIN_RULED_LINES = 12
"""A smaller table may really have a wall at every line."""


class Walls(NamedTuple):
    obstacles: Flags
    are_thin: bool
    is_ruled: bool
    """There are borders inside the table, but no walls."""


def walls_of(marks: Marks) -> Walls:
    upright, level = lines_of(marks)
    right, down = upright[:, 1:-1], level[1:-1]
    inner = np.concatenate([right.ravel(), down.ravel()])
    heavy = np.count_nonzero(inner >= MEDIUM)
    if heavy == inner.size >= _MIN_RULED_LINES:
        lightest = THICK + bool(inner.min() == THICK)
    elif heavy or 2 * np.count_nonzero(inner) >= inner.size:
        lightest = MEDIUM
    else:
        lightest = THIN
    obstacles = np.zeros(marks.shape, np.uint8)
    obstacles[:, :-1][right >= lightest] |= WALL_RIGHT
    obstacles[:-1][down >= lightest] |= WALL_BELOW
    has_walls = bool(obstacles.any())
    return Walls(obstacles, has_walls and lightest == THIN, bool(inner.any()) and not has_walls)
