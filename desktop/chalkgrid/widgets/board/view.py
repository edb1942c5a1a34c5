"""The board as the user handles it: mouse, keyboard, editors, drops and the clipboard."""

from typing import cast

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QPointF,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
)

from chalkgrid.language import tr
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.editor import CellEditor
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.board.model import BoardModel
from chalkgrid.widgets.board.surface import BoardSurface
from chalkgrid.widgets.board.touch import Touch
from chalkgrid.widgets.keys import ENTER

_Key = Qt.Key
_MOVES = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down, _Key.Key_Home, _Key.Key_End)


_TURN_PER_CELL, _HOLD_MS = 60, 90
_TOUCHES = {getattr(QEvent.Type, f"Touch{phase}") for phase in ("Begin", "Update", "End", "Cancel")}


class BoardView(BoardSurface):
    menu_wanted = Signal(object)
    """A right click that the input left alone; carries the screen position."""

    def __init__(self, model: BoardModel, name: str = "board") -> None:
        super().__init__(model)
        self._gesture: Pointer | None = None
        """Where a drag that the input took was last seen."""
        self._anchor: Cell | None = None
        self._grabbed_at: QPointF | None = None
        self._referring: Pointer | None = None
        """Where a drag over the cells that a formula is to read began."""
        self._wheel, self._held_at = QPoint(), QPointF()
        self._holding = QTimer(self, interval=_HOLD_MS)
        self._holding.timeout.connect(self._drag_on)
        self.touch = Touch(self)
        self.is_on_stage = name == "stage_board"
        self.setObjectName(name)
        self.setAccessibleName(tr("Board"))
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.AnyKeyPressed)
        self._editors = editors = CellEditor(self)
        editors.entered.connect(self._move_on)
        editors.typing.connect(self._tell_typing)
        self.setItemDelegate(editors)

    def copy(self) -> None:
        if block := self.block:
            self.board.input.copy(block)

    def cut(self) -> None:
        self.copy()
        self.erase()

    def erase(self) -> None:
        if block := self.block:
            self.board.input.erase(block)

    def paste(self) -> None:
        if self.current_cell is None:
            self.select((0, 0))
        if (data := QGuiApplication.clipboard().mimeData()) and (block := self.block):
            self.board.input.paste(data, block)

    def select(self, cell: Cell, to: Cell | None = None) -> None:
        grid = self.grid
        super().select(cell, to)
        if block := self.block:
            self.board.input.selected(cell, block, grid)

    def selectAll(self) -> None:
        self.select((0, 0), (self.board.rowCount() - 1, self.board.columnCount() - 1))

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        first, last = self.indexAt(rect.topLeft()), self.indexAt(rect.bottomRight())
        if first.isValid() and last.isValid():
            self.selectionModel().select(QItemSelection(first, last), command)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every cell of a column looking for the letter typed."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
        self.cursor_shown |= event.reason() in reasons
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QAbstractItemView.State.EditingState:
            return
        key, before = event.key(), self.current_cell or (0, 0)
        if key in ENTER and self.board.pick:
            self.board.pick(before)
        elif self.board.pick is None and self.board.input.key(event, before):
            self.cursor_shown = True
        elif key in _MOVES:
            self._move_cursor(event, before)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.board.pick is None:
            self.erase()
        elif self._open_editor(event):
            self.cursor_shown = True
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event.position(), event.button(), event.modifiers())
        if event.button() == Qt.MouseButton.MiddleButton:
            self._grabbed_at = event.position()
            return
        if self._editors.awaits_cell:
            self._referring = pointer
            self._editors.refer(self.board.input.reference(pointer, pointer))
            return
        extending = Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        if self.board.pick:
            if pointer.cell:
                self.board.pick(pointer.cell)
            return
        # The input goes first, while the old selection still stands for it to move.
        before = self.block
        self._gesture = pointer if self.board.input.press(pointer) else None
        if self._gesture and self.board.input.keeps_selection:
            self._held_at = event.position()
            self._holding.start()
            return
        if pointer.cell is None or not self.board.hasIndex(*pointer.cell):
            return
        self.cursor_shown = True
        row, column = pointer.cell
        inside = before is not None and row in before.rows and column in before.columns
        if not self._gesture and event.button() == Qt.MouseButton.LeftButton:
            self._anchor = (self.current_cell if extending else None) or pointer.cell
            self.select(self._anchor, pointer.cell)
        elif not inside and self.block == before:
            self.select(pointer.cell)
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event.position(), event.buttons(), event.modifiers())
        if self._grabbed_at is not None:
            self.pan_by(event.position() - self._grabbed_at)
            self._grabbed_at = event.position()
        elif self._referring:
            self._editors.refer(self.board.input.reference(self._referring, pointer))
        elif self._gesture:
            way, self._gesture = self._gesture.way_to(pointer), pointer
            self._held_at = event.position()
            self.board.input.drag(way)
        elif self._anchor and pointer.cell and self.board.hasIndex(*self._anchor):
            self.select(self._anchor, pointer.cell)
        self._hover_at(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        self._anchor = self._grabbed_at = self._referring = None
        self._holding.stop()
        if gesture:
            pointer = self._pointer(event.position(), event.button(), event.modifiers())
            self.board.input.release(pointer)
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event.position(), event.button(), event.modifiers())
        if self._editors.awaits_cell:
            self.mousePressEvent(event)
            return
        if self.board.pick or self.board.input.double_click(pointer):
            return
        if pointer.cell and self.board.input.editor_text(pointer.cell) is not None:
            self.edit(self.board.index(*pointer.cell))
            self._editors.show_formula()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        is_sideways = Qt.KeyboardModifier.ShiftModifier in event.modifiers() and not turn.x()
        # A touchpad turns by far less than a cell at a time.
        self._wheel += turn.transposed() if is_sideways else turn
        cells = QPoint(*(int(each / _TURN_PER_CELL) for each in (self._wheel.x(), self._wheel.y())))
        self._wheel -= cells * _TURN_PER_CELL
        if not self.board.input.wheel(self.grid, -cells.y(), -cells.x()):
            self.zoom_by(1.25 ** (turn.y() / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in _TOUCHES:
            self.touch.handle(cast("QTouchEvent", event))
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover_at(None)
        return super().viewportEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.board.input.accepts(event.mimeData()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._hover_at(self._pointer(event.position()))
        event.setAccepted(self.board.input.accepts(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.board.input.drop(event.mimeData(), self._pointer(event.position()))
        event.acceptProposedAction()

    def _drag_on(self) -> None:
        """A sheet goes on scrolling while its handle is held past the edge."""
        if not self._gesture:
            self._holding.stop()
        elif (pointer := self._pointer(self._held_at, self._gesture.button)).cell is None:
            self.board.input.drag([pointer])

    def _pointer(
        self,
        position: QPointF,
        button: Qt.MouseButton = Qt.MouseButton.NoButton,
        modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier,
    ) -> Pointer:
        grid = self.grid
        return Pointer(grid, *grid.locate(position), button, modifiers)

    def _hover_at(self, pointer: Pointer | None) -> None:
        cell = pointer.cell if pointer else None
        self.board.input.hover(pointer)
        shape = self.board.input.cursor(pointer) if pointer else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        if cell != self.hover:
            self.hover = cell
            self.viewport().update()

    def _move_cursor(self, event: QKeyEvent, before: Cell) -> None:
        rows, columns = self.board.rowCount(), self.board.columnCount()
        shifts = (0, -1), (0, 1), (-1, 0), (1, 0), (0, -columns), (0, columns)
        down, across = shifts[_MOVES.index(Qt.Key(event.key()))]
        row = max(0, min(before[0] + down, rows - 1))
        column = max(0, min(before[1] + across, columns - 1))
        anchor = None
        if Qt.KeyboardModifier.ShiftModifier in event.modifiers() and (block := self.block):
            top, left = (
                span[-1] if here == span[0] else span[0]
                for span, here in zip(block, before, strict=True)
            )
            anchor = top, left
        self.cursor_shown = True
        self.select((row, column), anchor)
        self.scrollTo(self.currentIndex())

    def _tell_typing(self, text: str | None) -> None:
        if cell := self.current_cell:
            self.board.input.typing(cell, text)

    def _move_on(self) -> None:
        cell, rows, columns = self.current_cell, self.board.rowCount(), self.board.columnCount()
        if cell and self.board.input.types_a_table and not self.board.pick:
            self.select(self.board.input.cell_after(cell, (rows, columns)))
            self.scrollTo(self.currentIndex())

    def _open_editor(self, event: QKeyEvent) -> bool:
        index, text = self.currentIndex(), event.text()
        if self.board.pick or Qt.ItemFlag.ItemIsEditable not in self.board.flags(index):
            return False
        if event.key() in (*ENTER, _Key.Key_F2):
            is_open = self.edit(index, QAbstractItemView.EditTrigger.AllEditTriggers, event)
            self._editors.show_formula()
            return is_open
        if text and (text in "0123456789-+.," or (text == "=" and self.board.input.types_a_table)):
            return self.edit(index, QAbstractItemView.EditTrigger.AnyKeyPressed, event)
        return False
