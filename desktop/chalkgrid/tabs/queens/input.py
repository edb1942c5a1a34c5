"""Pinning queens and blocking squares."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.board.input import Block, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key


class QueensInput(TabInput[QueensProblem, QueensView, QueensState]):
    def press(self, pointer: Pointer) -> bool:
        if pointer.cell is None:
            return False
        other_button = pointer.button == Qt.MouseButton.RightButton or bool(pointer.modifiers)
        self._toggle(pointer.cell, block=other_button != self.tab.view.click_blocks)
        return True

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key = latin_key(event)
        pinning = key in (*ENTER, Qt.Key.Key_Q)
        if Qt.KeyboardModifier.ControlModifier in event.modifiers():
            return False
        if pinning or key == Qt.Key.Key_X:
            self._toggle(cell, block=not pinning)
            return True
        return False

    def erase(self, block: Block) -> None:
        problem = self.tab.problem
        cells = ((row, column) for row in block.rows for column in block.columns)
        squares = frozenset(Square.of_cell(cell, problem.size) for cell in cells)
        self.tab.edit(problem.cleared(squares))

    def _toggle(self, cell: Cell, block: bool) -> None:
        problem = self.tab.problem
        square = Square.of_cell(cell, problem.size)
        if block:
            self.tab.edit(problem.with_block_toggled(square))
        else:
            self.tab.edit(problem.with_pin_toggled(square))
