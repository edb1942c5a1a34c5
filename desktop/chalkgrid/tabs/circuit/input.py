"""What the mouse, the keys and the clipboard do on the board."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QCursor, QKeyEvent

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.editing.leads import free_ends, is_part
from chalkgrid.solvers.circuit.editing.strokes import drawn, joins
from chalkgrid.solvers.circuit.game.rules import is_fixed, left_of, out_of_stock
from chalkgrid.solvers.circuit.kinds import SWITCHES, WIRES, Trait, has
from chalkgrid.solvers.circuit.parts import Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.bench import Bench
from chalkgrid.tabs.circuit.part_menu import PartMenu
from chalkgrid.tabs.circuit.stroke import Stroke, end_at
from chalkgrid.tabs.circuit.tools import (
    MIME_TYPE,
    TOOLS,
    Tool,
    in_hand,
    replaces,
    stock_of,
    stock_tools,
    tool_named,
)
from chalkgrid.tabs.circuit.words.fields import field_text, main_field
from chalkgrid.widgets.board.input import Block, BoardInput, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_ARROWS = {_Key.Key_Up: "N", _Key.Key_Right: "E", _Key.Key_Down: "S", _Key.Key_Left: "W"}
_BY_LETTER = {Qt.Key(ord(tool.key)): tool for tool in TOOLS.values() if tool.key}


class CircuitInput(BoardInput):
    def __init__(
        self, actions: CircuitActions, find_part: Callable[[], None], bench: Bench
    ) -> None:
        self._find_part, self._bench = find_part, bench
        self._actions, self._tab, self._board = actions, actions.tab, actions.board
        self._stroke: Stroke | None = None
        self._laid: Circuit | None = None
        self._swapped: Circuit | None = None
        """The circuit, if the last click put the part in hand in another's place."""
        self._menu_for: Cell | None = None
        self.part_menu = PartMenu(actions, bench)

    @property
    def tool(self) -> Tool:
        return in_hand(self._tab.view, self._tab.problem)

    def draws(self, pointer: Pointer) -> bool:
        under = self._tab.problem.parts.get(pointer.cell) if pointer.cell else None
        return self.tool.name != "select" or (under is not None and under.kind not in WIRES)

    def cursor(self, pointer: Pointer) -> Qt.CursorShape:
        """A hand where a drag moves something, and a cross where it draws a wire."""
        shapes, stroke = Qt.CursorShape, self._live_stroke()
        if stroke and stroke.has_moved:
            if self._is_move(stroke):
                return shapes.ClosedHandCursor
        elif self.grips(pointer) or self._holds_part(pointer):
            return shapes.OpenHandCursor
        return shapes.CrossCursor if self._draws_wires and pointer.cell else shapes.ArrowCursor

    def press(self, pointer: Pointer) -> bool:
        cell, circuit = pointer.cell, self._tab.problem
        self._stroke = self._swapped = self._menu_for = None
        if cell and pointer.button == Qt.MouseButton.RightButton and self.has_menu(cell):
            self._menu_for = cell
            return True
        selects = _Modifier.ShiftModifier in pointer.modifiers
        if cell is None or pointer.button != Qt.MouseButton.LeftButton or selects:
            return False
        block = None
        if self._holds_part(pointer) or (self.tool.name == "select" and self._is_in_block(cell)):
            block = self._board.block if self._is_in_block(cell) else _single(cell)
        elif self.tool.name == "select":
            return False
        self._stroke, self._laid = Stroke(circuit, pointer, cell, block), circuit
        if self.tool.name == "erase" and not block:
            self._redo(self._stroke)
        return True

    def _holds_part(self, pointer: Pointer) -> bool:
        """Whether a drag from here moves a part. Its ends are for wires, and so is the whole of
        a part that a level keeps in its place."""
        cell, circuit = pointer.cell, self._tab.problem
        if cell is None or not is_part(circuit, cell):
            return False
        if self.tool.name == "select":
            return True
        is_at_end = self._draws_wires and end_at(circuit, pointer, cell)
        return not (is_at_end or is_fixed(circuit, cell))

    @property
    def _draws_wires(self) -> bool:
        return self.tool.name not in ("select", "erase", "probe")

    def drag(self, way: Sequence[Pointer]) -> None:
        stroke = self._live_stroke()
        if stroke is None or (self.tool.name == "probe" and not stroke.block):
            return
        before = list(stroke.route), stroke.last_side
        stroke.follow(way, may_retrace=self.tool.name != "erase" or stroke.block is not None)
        if stroke.has_moved:
            stroke.last_side = end_at(stroke.before, way[-1], stroke.route[-1])
        if (stroke.route, stroke.last_side) != before:
            self._redo(stroke)

    def release(self, pointer: Pointer) -> None:
        stroke, self._stroke = self._live_stroke(), None
        if cell := self._menu_for:
            self._menu_for = None
            self.part_menu.pop_up(cell, QCursor.pos())
        elif stroke and not stroke.has_moved and (stroke.block or self.tool.name != "erase"):
            self._board.select(stroke.route[0])
            self._use_tool(stroke.route[0], stroke.pointer)
        elif stroke and self._may_have_meant_a_wire(stroke) and not self._tab.notices.current:
            self._tab.notices.say(tr("To draw a wire, drag from the ring at a part's end."))

    def has_menu(self, cell: Cell) -> bool:
        """A block of cells has the tab's menu, and the stage has none."""
        is_single = is_part(self._tab.problem, cell) and not self._is_in_block(cell)
        return is_single and self._board.isVisible()

    def _is_in_block(self, cell: Cell) -> bool:
        block = self._board.block
        is_big = block is not None and len(block.rows) * len(block.columns) > 1
        return bool(block and is_big and cell[0] in block.rows and cell[1] in block.columns)

    def _live_stroke(self) -> Stroke | None:
        """A stroke lapses if something else, such as an undo, changes the circuit under it."""
        return self._stroke if self._tab.problem is self._laid else None

    def _is_move(self, stroke: Stroke) -> bool:
        may_join = self._draws_wires and stroke.block == _single(stroke.route[0])
        return stroke.block is not None and not (may_join and joins(stroke.before, stroke.route))

    def _may_have_meant_a_wire(self, stroke: Stroke) -> bool:
        is_moved = self.tool.name == "wire" and self._is_move(stroke)
        return is_moved and bool(free_ends(stroke.before, stroke.route[0]))

    def _redo(self, stroke: Stroke) -> None:
        before, route, block = stroke.before, stroke.route, stroke.block
        if block and self._is_move(stroke):
            shift = route[-1][0] - route[0][0], route[-1][1] - route[0][1]
            self._actions.move(before, block, shift, stroke)
        elif self.tool.name == "erase":
            self._actions.erase(route, before, stroke)
        else:
            first = end_at(before, stroke.pointer, route[0])
            self._actions.draw(
                before, partial(drawn, before, route, first, stroke.last_side), stroke
            )
            self._board.select(route[-1])
        self._laid = self._tab.problem

    def _use_tool(self, cell: Cell, pointer: Pointer | None) -> bool:
        """A click, or Enter. False where the tool in hand has nothing to do there."""
        under, held = self._tab.problem.parts.get(cell), self.tool.part
        if self.tool.name == "probe":
            self._actions.probe(cell, pointer)
        elif self.tool.name == "erase":
            self.erase(_single(cell))
        elif (
            under
            and _is_hand_switch(under)
            and not (held and held.kind in SWITCHES and replaces(held, under))
        ):
            self._actions.flip(cell)
        elif held and (under is None or under.kind in WIRES or replaces(held, under)):
            before = self._tab.problem
            self._actions.place(cell, self.tool)
            if is_part(before, cell) and self._tab.problem is not before and not before.puzzle:
                self._swapped = self._tab.problem
        elif not self._actions.mend(cell):
            return pointer is not None and self._actions.trace_if_watching(cell)
        return True

    def double_click(self, pointer: Pointer) -> bool:
        # A double click means the value, so what its first click did to the part is taken back.
        if self._swapped is self._tab.problem:
            self._tab.undo()
        if pointer.cell and self.editor_text(pointer.cell):
            self._actions.take_trace_back()
            self._board.select(pointer.cell)
        return False

    def hover(self, pointer: Pointer | None) -> None:
        """The figures are those of the part under the mouse, or else under the cursor."""
        under = pointer.cell if pointer else None
        cell = under if under in self._tab.problem.names else self._board.current_cell
        if cell != self._tab.pointed:
            self._tab.point_at(cell)

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key, actions = latin_key(event), self._actions
        modifiers = event.modifiers() & ~_Modifier.KeypadModifier
        block = self._board.block or _single(cell)
        if key in _ARROWS and modifiers == _Modifier.ControlModifier | _Modifier.ShiftModifier:
            actions.draw_towards(cell, _ARROWS[key])
        elif key in _ARROWS and modifiers == _Modifier.AltModifier:
            actions.move(self._tab.problem, block, neighbour((0, 0), _ARROWS[key]))
        elif modifiers & ~_Modifier.ShiftModifier:
            return False
        elif key in ENTER:
            return self._use_tool(cell, None)
        elif key in _BY_LETTER and (part := _BY_LETTER[key].part):
            under = self._tab.problem.parts.get(cell)
            if under is None or under.kind in WIRES or _goes_across(part, under):
                self._place_a(part.kind, cell)
            elif _is_hand_switch(under) and part.kind in SWITCHES:
                actions.flip(cell)
            else:
                taken = InputError("There is a part here already. Delete it to put another down.")
                self._tab.notices.refuse(taken, cell)
        else:
            quantity = "current" if modifiers else "voltage"
            keys: dict[Qt.Key, Callable[[], object]] = {
                _Key.Key_R: actions.rotate,
                _Key.Key_Q: self._find_part,
                _Key.Key_F: actions.reverse,
                _Key.Key_P: partial(actions.probe, cell, None),
                _Key.Key_T: partial(actions.trace, cell, quantity),
            }
            if key not in keys:
                return False
            keys[key]()
        return True

    def _place_a(self, kind: str, cell: Cell) -> None:
        """In a level, the one in hand if it is of this kind, or else the first that is left."""
        circuit = self._tab.problem
        stock = zip(stock_tools(circuit), stock_of(circuit) or (), strict=True)
        left = (tool for tool, stocked in stock if left_of(circuit, stocked))
        tools = self.tool, tool_named(kind, self._tab.view, circuit), *left
        if tool := next(
            (t for t in tools if t and t.part and t.part.kind == kind and not t.part.relay), None
        ):
            self._actions.place(cell, tool)
        else:
            self._tab.notices.refuse(out_of_stock())

    def editor_text(self, cell: Cell) -> str | None:
        part = self._tab.problem.parts.get(cell)
        field = main_field(part.kind) if part and part.kind not in WIRES else None
        return field_text(part, field) if part and field else None

    def typed(self, cell: Cell, text: str) -> None:
        try:
            self._actions.set_value(cell, text)
        except InputError as error:
            self._tab.notices.refuse(error, cell)

    def copy(self, block: Block) -> None:
        self._actions.copy(block)

    def paste(self, data: QMimeData, block: Block) -> None:
        self._actions.paste(data.text(), (block.rows.start, block.columns.start))

    def erase(self, block: Block) -> None:
        cells = [(row, column) for row in block.rows for column in block.columns]
        self._actions.erase(cells)

    def accepts(self, data: QMimeData) -> bool:
        return data.hasFormat(MIME_TYPE)

    def drop(self, data: QMimeData, pointer: Pointer) -> None:
        name = bytes(data.data(MIME_TYPE).data()).decode(errors="replace")
        tool = tool_named(name, self._tab.view, self._tab.problem)
        if tool and tool.part and pointer.cell:
            self._board.select(pointer.cell)
            self._actions.place(pointer.cell, tool)
            self._board.setFocus()


def _goes_across(meter: Part, under: Part) -> bool:
    return has(meter, Trait.READS_VOLTAGE) and len(under.sides) > 1 and under.kind != meter.kind


def _is_hand_switch(part: Part) -> bool:
    return part.kind in SWITCHES and not part.relay


def _single(cell: Cell) -> Block:
    return Block(range(cell[0], cell[0] + 1), range(cell[1], cell[1] + 1))
