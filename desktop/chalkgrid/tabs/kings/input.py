"""Choosing a square, dragging the start and the target, and blocking squares."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.kings import actions
from chalkgrid.tabs.kings.actions import KingsTab
from chalkgrid.tabs.kings.drawing.overlays import flag_box
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.widgets.board.input import Block, Pointer, cells_under
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.keys import ENTER, latin_key
from chalkgrid.widgets.style import em

Deed = Literal["start", "target", "block", "unblock"]

_Key = Qt.Key
_BROWSING = {
    _Key.Key_N: actions.next_path,
    _Key.Key_P: actions.previous_path,
    _Key.Key_R: actions.random_path,
    _Key.Key_H: actions.forget_choice,
}


class KingsInput(TabInput[KingsProblem, KingsView, KingsState]):
    def __init__(self, tab: KingsTab, board: BoardView) -> None:
        super().__init__(tab)
        self._board = board
        self._deed: Deed | None = None
        self._gesture = object()
        self._pressed: Cell | None = None
        self._moved = False

    @property
    def busy(self) -> bool:
        """In the middle of a drag, when the board's cursor says nothing of what is chosen."""
        return self._deed is not None

    def press(self, pointer: Pointer) -> bool:
        problem, self._deed = self.tab.problem, None
        self._gesture, self._pressed, self._moved = object(), pointer.cell, False
        other_button = pointer.button == Qt.MouseButton.RightButton or (
            Qt.KeyboardModifier.ControlModifier in pointer.modifiers
        )
        if pointer.button == Qt.MouseButton.LeftButton and not pointer.modifiers:
            self._deed = self._marker_near(pointer)
        if self._deed:
            return True
        if pointer.cell is None:
            actions.forget_choice(self.tab)
            return False
        square = Square.of_cell(pointer.cell, problem.rows)
        if isinstance(problem, Journey) and other_button != self.tab.view.click_blocks:
            self._deed, self._moved = "unblock" if square in problem.blocks else "block", True
            self._do(self._deed, [square], self._gesture)
            return True
        actions.select(self.tab, square)
        return False

    def drag(self, way: Sequence[Pointer]) -> None:
        self._moved = self._moved or way[-1].cell != self._pressed
        passed = [Square.of_cell(cell, self.tab.problem.rows) for cell in cells_under(way)]
        if self._deed and passed and self._moved:
            self._do(self._deed, passed, self._gesture)

    def release(self, pointer: Pointer) -> None:
        if self._moved:
            self._board.cursor_shown = False
            self._board.viewport().update()
        elif self._deed and pointer.cell:
            actions.select(self.tab, Square.of_cell(pointer.cell, self.tab.problem.rows))
        self._deed = None

    def draws(self, pointer: Pointer) -> bool:
        return self.tab.view.click_blocks or self.grips(pointer)

    def grips(self, pointer: Pointer) -> bool:
        return self._deed in ("start", "target") or self._marker_near(pointer) is not None

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        key, problem = latin_key(event), self.tab.problem
        square = Square.of_cell(cell, problem.rows)
        if key in _BROWSING:
            _BROWSING[key](self.tab)
        elif key in ENTER:
            actions.select(self.tab, square)
        elif key == _Key.Key_T:
            self._do("target", [square])
        elif key == _Key.Key_S:
            self._do("start", [square])
        elif key == _Key.Key_X:
            self._do("unblock" if square in problem.blocks else "block", [square])
        else:
            return False
        return True

    def erase(self, block: Block) -> None:
        problem = self.tab.problem
        if isinstance(problem, Weighing):
            return

        def kept(square: Square) -> bool:
            row, column = square.cell(problem.rows)
            return row not in block.rows or column not in block.columns

        blocks = frozenset(filter(kept, problem.blocks))
        walls = frozenset(wall for wall in problem.walls if all(map(kept, wall)))
        self.tab.edit(replace(problem, blocks=blocks, walls=walls))

    def _marker_near(self, pointer: Pointer) -> Deed | None:
        """On a board of tiny squares, the marker is larger than its square."""
        problem, grid = self.tab.problem, pointer.grid
        reach = 0.6 * em() / grid.size
        markers: dict[Deed, Square] = {"target": problem.target}
        if isinstance(problem, Journey):
            markers["start"] = problem.start
        for deed, square in markers.items():
            row, column = cell = square.cell(problem.rows)
            apart = max(abs(pointer.row - row - 0.5), abs(pointer.column - column - 0.5))
            if pointer.cell == cell or (reach > 1 and apart < reach):
                return deed
        point = grid.point(pointer.row, pointer.column)
        on_flag = flag_box(grid, em(), problem.target).contains(point)
        return "target" if on_flag and isinstance(problem, Journey) else None

    def _do(self, deed: Deed, passed: list[Square], gesture: object = None) -> None:
        """A marker goes to the last of the squares passed; blocks go on, or off, all of them."""
        problem, square = self.tab.problem, passed[-1]
        if deed == "target":
            self.tab.edit(problem.with_target(square), gesture=gesture)
        elif isinstance(problem, Weighing):
            return
        elif deed == "start":
            self.tab.edit(replace(problem, start=square), gesture=gesture)
        else:
            blocks = problem.blocks | {*passed} if deed == "block" else problem.blocks - {*passed}
            self.tab.edit(replace(problem, blocks=blocks), gesture=gesture)
