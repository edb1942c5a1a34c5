"""What a topic does with the mouse, the keyboard and the clipboard on its board."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.grid import Grid

_SAMPLES_IN_A_CELL = 4


class Pointer(NamedTuple):
    grid: Grid
    """Of the board that is pointed at: the window's or the stage's."""
    row: float
    """In board units, so that a point near an edge can be told from one in the middle."""
    column: float
    button: Qt.MouseButton = Qt.MouseButton.NoButton
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def cell(self) -> Cell | None:
        return self.grid.cell_at(self.grid.point(self.row, self.column))

    @property
    def nearest_cell(self) -> Cell:
        row = max(0, min(int(self.row), self.grid.rows - 1))
        return row, max(0, min(int(self.column), self.grid.columns - 1))

    def way_to(self, end: "Pointer") -> list["Pointer"]:
        """The points after this one on the way to another: a quick drag reports only a few."""
        down, across = end.row - self.row, end.column - self.column
        count = 1 + math.ceil(_SAMPLES_IN_A_CELL * max(abs(down), abs(across)))
        shares = (step / count for step in range(1, count + 1))
        return [
            end._replace(row=self.row + down * s, column=self.column + across * s) for s in shares
        ]


def cells_under(way: Sequence[Pointer]) -> list[Cell]:
    return list(dict.fromkeys(filter(None, (pointer.cell for pointer in way))))


class Block(NamedTuple):
    """The selected rectangle of cells."""

    rows: range
    columns: range


class BoardInput:
    """Does nothing; a topic overrides what it needs. True means "handled"."""

    types_a_table = False
    """Enter moves on to the next cell, and = begins a formula."""
    keeps_selection = False
    """Through a gesture, such as filling the selected cells by their handle."""

    def press(self, pointer: Pointer) -> bool:
        """True starts a gesture: `drag` and `release` follow, and no block is selected."""
        return False

    def drag(self, way: Sequence[Pointer]) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def double_click(self, pointer: Pointer) -> bool:
        """Unhandled, it opens the cell's editor if there is one, and else counts as a press."""
        return False

    def draws(self, pointer: Pointer) -> bool:
        """Whether a finger that starts here is for the input, rather than for panning."""
        return self.grips(pointer)

    def grips(self, pointer: Pointer) -> bool:
        """Whether there is something to drag under the pointer."""
        return False

    def cursor(self, pointer: Pointer) -> Qt.CursorShape:
        shapes = Qt.CursorShape
        return shapes.OpenHandCursor if self.grips(pointer) else shapes.ArrowCursor

    def hover(self, pointer: Pointer | None) -> None: ...

    def wheel(self, grid: Grid, down: int, across: int) -> bool:
        """Scroll by so many cells. Unhandled, the wheel zooms."""
        return False

    def selected(self, cell: Cell, block: Block, grid: Grid) -> None: ...

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        """Compare `keys.latin_key(event)`, so that letters work under a Russian layout."""
        return False

    def editor_text(self, cell: Cell) -> str | None:
        """What the cell's editor opens with, or None where nothing can be typed."""
        return None

    def editor_box(self, grid: Grid) -> QRectF | None:
        """Where the editor stands, if not on its cell."""
        return None

    def inks(self, text: str) -> Sequence[tuple[range, QColor]]:
        """The letters of a formula that are coloured as it is typed."""
        return ()

    def reference(self, first: Pointer, last: Pointer) -> str:
        """What a formula calls the cells from one point to another, if they are cells."""
        return ""

    def reference_beside(self, cell: Cell, down: int, across: int) -> str:
        """What a formula calls the cell so far from this one, if there is one."""
        return ""

    def typing(self, cell: Cell, text: str | None) -> None:
        """What stands in the cell's open editor; None once that has closed."""

    def cell_after(self, cell: Cell, shape: tuple[int, int]) -> Cell:
        """Where Enter goes in a table."""
        return divmod(min(cell[0] * shape[1] + cell[1] + 1, shape[0] * shape[1] - 1), shape[1])

    def typed(self, cell: Cell, text: str) -> None: ...

    def copy(self, block: Block) -> None: ...

    def paste(self, data: QMimeData, block: Block) -> None: ...

    def erase(self, block: Block) -> None:
        """Delete, and the second half of Cut."""

    def accepts(self, data: QMimeData) -> bool:
        return False

    def drop(self, data: QMimeData, pointer: Pointer) -> None: ...
