"""A click goes to the moment when a cell was written, or a call was made."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.program.arrangement import Arrangement
from chalkgrid.tabs.program.tree import TreePicture
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.keys import ENTER


class ProgramInput(TabInput[Program, ProgramView, ProgramState]):
    def press(self, pointer: Pointer) -> bool:
        tab, picture = self.tab, self.tab.picture
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        if (calls := tab.problem.calls) and isinstance(picture, TreePicture):
            if call := picture.call_under(pointer, tab.moment.state, tab.masked):
                tab.player.seek(calls.position(call.began))
        elif pointer.cell:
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
