"""A pupil at a lab bench may flip its switches and move its sliders, and change nothing else."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.circuit import editing
from chalkgrid.solvers.circuit.kinds import SWITCHES
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.widgets.board.input import BoardInput, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key

_Key = Qt.Key


class LabInput(BoardInput):
    def __init__(self, tab: CircuitTab, sliding: BoardInput) -> None:
        self._tab, self._sliding = tab, sliding

    def grips(self, pointer: Pointer) -> bool:
        return self._sliding.grips(pointer)

    def press(self, pointer: Pointer) -> bool:
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        if self.grips(pointer):
            return self._sliding.press(pointer)
        self._flip(pointer.cell)
        return False

    def drag(self, way: Sequence[Pointer]) -> None:
        self._sliding.drag(way)

    def release(self, pointer: Pointer) -> None:
        self._sliding.release(pointer)

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key = latin_key(event)
        if key in (_Key.Key_BracketLeft, _Key.Key_BracketRight):
            return self._sliding.key(event, cell)
        return key in (*ENTER, _Key.Key_Space) and self._flip(cell)

    def _flip(self, cell: Cell | None) -> bool:
        circuit = self._tab.problem
        if not (cell and cell in circuit.cells_of(*SWITCHES)) or circuit.parts[cell].relay:
            return False
        self._tab.edit(editing.flipped(circuit, cell))
        return True
