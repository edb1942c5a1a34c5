"""A click on a cell goes to the moment when it was written."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.program.arrangement import Arrangement
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.keys import ENTER


class ProgramInput(TabInput[Program, ProgramView, ProgramState]):
    def press(self, pointer: Pointer) -> bool:
        if pointer.cell and pointer.button == Qt.MouseButton.LeftButton:
            self._go_to(pointer.cell)
        return False

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        if is_enter := event.key() in ENTER:
            self._go_to(cell)
        return is_enter

    def _go_to(self, cell: Cell) -> None:
        """The write that gave it the value on show, or else its first."""
        table = self.tab.problem.table
        key = Arrangement(table, self.tab.view.queens).key(cell) if table else None
        if table and key and key in table.history:
            time = table.written_at(key, self.tab.moment.state.time)
            self.tab.player.seek(table.position(table.history[key][0][0] if time is None else time))
