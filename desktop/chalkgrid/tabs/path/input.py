"""The mouse and the keyboard on the board: prices, walls, blocks, flags and a pupil's route."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.files.tables.rows import BLOCK_SIGN, parse_price
from chalkgrid.files.tables.text import write_lines
from chalkgrid.language import locale
from chalkgrid.language.numbers import localize
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.board import Board, exact
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.path import actions
from chalkgrid.tabs.path.drawing.shades import BOTH_FROM_PIXELS
from chalkgrid.tabs.path.route_input import RouteInput
from chalkgrid.tabs.path.view import PathTool, PathView, route_settings
from chalkgrid.widgets.board.input import Block, Pointer, cells_under
from chalkgrid.widgets.keys import latin_key

_Key = Qt.Key
_OBSTACLE_KEYS = {_Key.Key_R: WALL_RIGHT, _Key.Key_D: WALL_BELOW, _Key.Key_X: BLOCKED}
_FLAG_KEYS = {_Key.Key_S: True, _Key.Key_F: False}
_FLAG_CORNER = 0.4
_NEAR_EDGE = 0.22


class PathInput(TabInput[PathProblem, PathView, PathState]):
    types_a_table = True
    _gesture: object = None
    _adding: bool | None = None
    _held: Cell | None = None
    _flag: bool | None = None
    """Whether the flag being dragged is the start."""

    @property
    def _board(self) -> Board:
        return self.tab.problem.board

    @property
    def _tool(self) -> PathTool:
        return self.tab.view.tool

    def draws(self, pointer: Pointer) -> bool:
        return self._tool is not PathTool.PRICES or self.grips(pointer)

    def grips(self, pointer: Pointer) -> bool:
        return self._flag_at(pointer) is not None

    def press(self, pointer: Pointer) -> bool:
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        self._gesture, self._adding, self._flag = object(), None, self._flag_at(pointer)
        self._held = pointer.cell
        if self._tool is PathTool.PRICES:
            if pointer.cell and self._flag is None:
                actions.trace(self.tab, pointer.cell)
            return self._flag is not None
        if self._tool is PathTool.ROUTE:
            self._router().press(pointer)
        elif self._tool is not PathTool.WALLS:
            self.drag([pointer])
        elif wall := self._wall_at(pointer):
            self._draw(wall[1], [wall[0]])
        return True

    def drag(self, way: Sequence[Pointer]) -> None:
        if self._flag is not None:
            # A click on one of many flags must not make it the only one.
            if (cell := way[-1].nearest_cell) != self._held:
                self._held = cell
                actions.put_flag(self.tab, self._flag, cell, self._gesture)
        elif self._tool is PathTool.ROUTE:
            self._router().drag(way)
        elif self._tool is PathTool.BLOCKS:
            self._draw(BLOCKED, cells_under(way))
        elif self._tool is PathTool.WALLS:
            walls = [wall for point in way if (wall := self._wall_at(point, dragging=True))]
            for side in (WALL_RIGHT, WALL_BELOW):
                self._draw(side, [cell for cell, on in walls if on == side])

    def hover(self, pointer: Pointer | None) -> None:
        wall = self._wall_at(pointer) if pointer and self._tool is PathTool.WALLS else None
        self.tab.set_view(replace(self.tab.view, pointed_wall=wall))

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key = latin_key(event)
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        if key in _OBSTACLE_KEYS:
            self._gesture, self._adding = object(), None
            self._draw(_OBSTACLE_KEYS[key], [cell])
        elif key in _FLAG_KEYS:
            actions.put_flag(self.tab, _FLAG_KEYS[key], cell)
        elif key == _Key.Key_T:
            actions.toggle_through(self.tab, cell)
        else:
            return self._router().key(event, cell)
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
                lambda: edits.with_price(
                    self._board, cell, parse_price(text, locale().decimal_comma)
                ),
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
            return ((row, line - 1), WALL_RIGHT) if 0 < line < self._board.columns else None
        line = round(pointer.row)
        return ((line - 1, column), WALL_BELOW) if 0 < line < self._board.rows else None

    def _flag_at(self, pointer: Pointer) -> bool | None:
        """A start is held by its cell's lower left corner, and a finish by the lower right."""
        cell, graph = pointer.cell, self.tab.problem.graph
        if cell is None or self._tool is not PathTool.PRICES:
            return None
        down, across = pointer.row - cell[0], pointer.column - cell[1]
        # A small cell has no sign in its corner, but a frame all round.
        is_whole = (
            pointer.grid.size < BOTH_FROM_PIXELS
            and max(abs(down - 0.5), abs(across - 0.5)) > _NEAR_EDGE
        )
        if graph.start_flags[cell] and (is_whole or max(1 - down, across) < _FLAG_CORNER):
            return True
        is_finish = graph.finishes[cell] and (is_whole or max(1 - down, 1 - across) < _FLAG_CORNER)
        return False if is_finish else None

    def _router(self) -> RouteInput:
        tab = self.tab

        def show(cells: list[Cell], gesture: object) -> None:
            tab.set_view(replace(tab.view, **route_settings(tab.problem, cells)))

        return RouteInput(tab.problem.graph, lambda: tab.view.route_on(tab.problem), show)
