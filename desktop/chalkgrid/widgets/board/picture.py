"""How a topic draws and describes its board. One picture serves the screen and every export."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from PySide6.QtCore import QRectF

from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.run import Cell, S
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.text import text_width
from chalkgrid.widgets.theme import Role, faded


class Margins(NamedTuple):
    """Room that a picture wants round its grid, in cells."""

    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


class Picture(ABC, Generic[S]):
    """Made anew for each problem and view, so making one must be quick."""

    margins = Margins()
    names_below = False
    """Chessboards name their columns below, matrices above."""
    is_wide = False
    """Its numbers need all the width that a panel beside it can spare."""
    is_opaque = False
    """On a screen it covers the whole area, so nothing need be painted under it."""
    zooms_vertically = True
    """A long, low board keeps all its rows in view."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns

    @abstractmethod
    def paint(self, canvas: Canvas, state: S) -> None:
        """Draw the visible cells, with less detail as they shrink."""

    @abstractmethod
    def cell_text(self, state: S, cell: Cell) -> str:
        """The cell's main value, in full."""

    @abstractmethod
    def cell_description(self, state: S, cell: Cell) -> str:
        """The cell's whole state in words, for a screen reader."""

    def cell_tip(self, state: S, cell: Cell) -> str:
        """Plain text for the tooltip."""
        return self.cell_description(state, cell)

    def row_name(self, row: int) -> str:
        return str(row + 1)

    def column_name(self, column: int) -> str:
        return str(column + 1)

    def paint_names(self, canvas: Canvas) -> None:
        canvas.names(self.row_name, self.column_name, self.names_below)

    def paint_highlights(self, canvas: Canvas, highlights: Sequence[Highlight]) -> None:
        paint_highlights(canvas, highlights)

    def paint_cursor(self, canvas: Canvas, cell: Cell, focused: bool) -> None:
        width = min(0.06, 2.5 / canvas.grid.size)
        canvas.outline(cell, canvas.theme.accent, width, dashed=not focused)

    def moving(self, state: S) -> bool:
        """Whether the picture changes with `canvas.clock`, and so needs every frame."""
        return False

    def layout(self, area: QRectF, em: float) -> Grid:
        """The largest centred grid that leaves room for the margins and the names."""
        return self._fitted(area, em, self.margins)

    def editing_layout(self, area: QRectF, em: float, on_stage: bool) -> Grid:
        """For a board that is edited. No edit but a change of its size may move it."""
        return self.layout(area, em)

    def _fitted(self, area: QRectF, em: float, margins: Margins) -> Grid:
        widest = max(text_width(self.row_name(row)) for row in (0, self.rows - 1))
        room = area.adjusted(em * (0.8 + widest), em * 0.3, -em * 0.6, -em * 0.3)
        if self.names_below:
            room.setBottom(room.bottom() - em * 1.2)
        else:
            room.setTop(room.top() + em * 1.2)
        return self._centred(room, margins)

    def _centred(self, room: QRectF, margins: Margins) -> Grid:
        across = margins.left + self.columns + margins.right
        down = margins.top + self.rows + margins.bottom
        size = max(0.01, min(room.width() / across, room.height() / down))
        if size > 12:
            # Whole pixels keep every cell the same size and every line crisp.
            size = int(size)
        left = room.center().x() + size * (margins.left - across / 2)
        top = room.center().y() + size * (margins.top - down / 2)
        return Grid(self.rows, self.columns, round(left), round(top), size)


def paint_highlights(canvas: Canvas, highlights: Iterable[Highlight]) -> None:
    for each in highlights:
        role: Role = getattr(canvas.theme, each.role)
        if each.to is None:
            canvas.fill([each.cell], faded(role.ink, 0.12))
            canvas.outline(each.cell, role.ink, 0.07)
        else:
            centre = canvas.grid.centre
            canvas.arrow(centre(each.cell), centre(each.to), role.ink, 0.06, trim=0.28)
