"""The mouse and the keyboard on the board: prices, walls, blocks and a pupil's route."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.files.tables.rows import BLOCK_SIGN, parse_price
from chalkgrid.files.tables.text import write_lines
from chalkgrid.language.numbers import localize
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, Board, exact, neighbour
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.path import actions
from chalkgrid.tabs.path.view import PathTool, PathView
from chalkgrid.widgets.board.input import Block, Pointer, cells_under
from chalkgrid.widgets.keys import latin_key

_Key = Qt.Key
_OBSTACLE_KEYS = {_Key.Key_R: RIGHT, _Key.Key_D: DOWN, _Key.Key_X: BLOCKED}
_FORWARD_KEYS = {_Key.Key_Right: RIGHT, _Key.Key_Down: DOWN}
_BACK_KEYS = _Key.Key_Left, _Key.Key_Up, _Key.Key_Backspace
_NEAR_EDGE = 0.22


class PathInput(TabInput[PathProblem, PathView, PathState]):
    types_a_table = True
    _gesture: object = None
    _adding: bool | None = None

    @property
    def _board(self) -> Board:
        return self.tab.problem.board

    @property
    def _tool(self) -> PathTool:
        return self.tab.view.tool

    def draws(self, pointer: Pointer) -> bool:
        return self._tool is not PathTool.PRICES

    def press(self, pointer: Pointer) -> bool:
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        if self._tool is PathTool.PRICES:
            actions.trace(self.tab, pointer.cell or (0, 0))
            return False
        self._gesture, self._adding = object(), None
        if self._tool is not PathTool.WALLS:
            self.drag([pointer])
        elif wall := self._wall_at(pointer):
            self._draw(wall[1], [wall[0]])
        return True

    def drag(self, way: Sequence[Pointer]) -> None:
        if self._tool is PathTool.ROUTE:
            for cell in cells_under(way):
                self._lead_route_to(cell)
        elif self._tool is PathTool.BLOCKS:
            self._draw(BLOCKED, cells_under(way))
        elif self._tool is PathTool.WALLS:
            walls = [wall for point in way if (wall := self._wall_at(point, dragging=True))]
            for side in (RIGHT, DOWN):
                self._draw(side, [cell for cell, on in walls if on == side])

    def hover(self, pointer: Pointer | None) -> None:
        wall = self._wall_at(pointer) if pointer and self._tool is PathTool.WALLS else None
        self.tab.set_view(replace(self.tab.view, pointed_wall=wall))

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key, route = latin_key(event), self.tab.view.route_on(self._board)
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        if key in _OBSTACLE_KEYS:
            self._gesture, self._adding = object(), None
            self._draw(_OBSTACLE_KEYS[key], [cell])
        elif route and key in _FORWARD_KEYS:
            self._lead_route_to(neighbour(route[-1], _FORWARD_KEYS[key]))
        elif route and (key in _BACK_KEYS or key == _Key.Key_Delete):
            self._show_route(route[:-1] if key in _BACK_KEYS else [])
        else:
            return False
        return True

    def editor_text(self, cell: Cell) -> str | None:
        if self._tool is not PathTool.PRICES:
            return None
        if self._board.has(cell, BLOCKED):
            return BLOCK_SIGN
        return localize(f"{exact(self._board.price(cell)):f}")

    def typed(self, cell: Cell, text: str) -> None:
        if text.strip() == BLOCK_SIGN:
            self._gesture, self._adding = object(), True
            self._draw(BLOCKED, [cell])
        elif text.strip():
            actions.change_board(
                self.tab,
                lambda: edits.with_price(self._board, cell, parse_price(text)),
                cell,
            )

    def lines_of(self, block: Block) -> Iterable[str]:
        """The prices, whatever the cells show."""
        return write_lines(self._board, *block)

    def paste(self, data: QMimeData, block: Block) -> None:
        actions.paste(self.tab, data.text(), block)

    def erase(self, block: Block) -> None:
        actions.change_board(self.tab, lambda: edits.with_prices(self._board, *block, 0))

    def _draw(self, obstacle: int, cells: list[Cell]) -> None:
        """One drag either adds or removes, as its first cell decides."""
        if not cells:
            return
        if self._adding is None:
            self._adding = not self._board.has(cells[0], obstacle)
        adding = self._adding
        if any(self._board.has(cell, obstacle) != adding for cell in cells):
            actions.change_board(
                self.tab,
                lambda: edits.with_obstacle(self._board, cells, obstacle, adding),
                gesture=self._gesture,
            )

    def _wall_at(self, pointer: Pointer, dragging: bool = False) -> tuple[Cell, int] | None:
        """The nearest inner edge. A drag ignores crossings, where it would catch a stray wall."""
        if pointer.cell is None:
            return None
        row, column = pointer.cell
        off_row, off_column = (abs(at - round(at)) for at in (pointer.row, pointer.column))
        if dragging and (off_row < _NEAR_EDGE) == (off_column < _NEAR_EDGE):
            return None
        if off_column < off_row:
            line = round(pointer.column)
            return ((row, line - 1), RIGHT) if 0 < line < self._board.columns else None
        line = round(pointer.row)
        return ((line - 1, column), DOWN) if 0 < line < self._board.rows else None

    def _lead_route_to(self, target: Cell) -> None:
        """Go back to the last cell that the target lies ahead of, then straight on to it."""
        route = self.tab.view.route_on(self._board)
        cells = [c for c in route if c[0] <= target[0] and c[1] <= target[1]]
        while cells and cells[-1] != target:
            row, column = cells[-1]
            if row != target[0] and column != target[1]:
                return
            move = RIGHT if row == target[0] else DOWN
            if not self._board.allows(cells[-1], move):
                return
            cells.append(neighbour(cells[-1], move))
        self._show_route(cells)

    def _show_route(self, cells: list[Cell]) -> None:
        moves = tuple(DOWN if after[0] > before[0] else RIGHT for before, after in pairwise(cells))
        self.tab.set_view(replace(self.tab.view, own_route=moves))
