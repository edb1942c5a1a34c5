"""Drawing a route with the mouse or the arrow keys, on the tab and in a task alike."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.shared.moves import DOWN, LEFT, RIGHT, UP, Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.input import BoardInput, Pointer, cells_under
from chalkgrid.widgets.keys import latin_key

_Key = Qt.Key
_ARROW_KEYS = {_Key.Key_Right: RIGHT, _Key.Key_Down: DOWN, _Key.Key_Left: LEFT, _Key.Key_Up: UP}


class RouteInput(BoardInput):
    def __init__(
        self,
        graph: MoveGraph,
        read: Callable[[], list[Cell]],
        write: Callable[[list[Cell], object], None],
    ) -> None:
        """`write` is given the route, and an object that stays the same through one drag."""
        self._graph, self._read, self._write = graph, read, write
        self._gesture: object = None

    def draws(self, pointer: Pointer) -> bool:
        return True

    def press(self, pointer: Pointer) -> bool:
        self._gesture = object()
        if pointer.cell and pointer.button == Qt.MouseButton.LeftButton:
            self._lead_to(pointer.cell, clicked=True)
        return pointer.button == Qt.MouseButton.LeftButton

    def drag(self, way: Sequence[Pointer]) -> None:
        for cell in cells_under(way):
            self._lead_to(cell)

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key, route, self._gesture = latin_key(event), self._read(), None
        if route and _ARROW_KEYS.get(key) in self._graph.allowed:
            self._lead_to(_ARROW_KEYS[key].leads(route[-1]))
        elif route and (key in _ARROW_KEYS or key in (_Key.Key_Backspace, _Key.Key_Delete)):
            self._write(route[: 1 if key == _Key.Key_Delete else max(1, len(route) - 1)], None)
        else:
            return False
        return True

    def _lead_to(self, target: Cell, clicked: bool = False) -> None:
        """Back to a cell of the route, or straight on from its last cell that leads there."""
        route = self._read()
        if target in route:
            self._write(route[: route.index(target) + 1], self._gesture)
            return
        for length in range(len(route), 0, -1)[: None if clicked else 1]:
            if ahead := _straight_on(self._graph, route[length - 1], target):
                self._write(route[:length] + ahead, self._gesture)
                return
        if clicked and target in self._graph.start_cells:
            self._write([target], self._gesture)


def _straight_on(graph: MoveGraph, cell: Cell, target: Cell) -> list[Cell]:
    """The cells of one step, or of one move repeated, that end on the target."""
    if graph.score(cell, target) is not None:
        return [target]
    shift = Move.between(cell, target)
    for move in graph.rules.steps:
        times = move._replace(slides=True).times_in(shift.right, shift.up)
        cells = [move.times(count).leads(cell) for count in range(times + 1)]
        if times and all(graph.score(*step) is not None for step in pairwise(cells)):
            return cells[1:]
    return []
