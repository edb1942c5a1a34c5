"""The part of the board that is in view."""

from collections.abc import Iterator

import numpy as np

from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask
from chalkgrid.widgets.board.canvas import Canvas


def block_in(canvas: Canvas) -> tuple[slice, slice]:
    rows, columns = canvas.visible()
    return as_slice(rows), as_slice(columns)


def cells_where(canvas: Canvas, where: Mask) -> Iterator[Cell]:
    """`where` covers the block in view."""
    rows, columns = canvas.visible()
    down, across = np.nonzero(where)
    return zip((down + rows.start).tolist(), (across + columns.start).tolist(), strict=True)
