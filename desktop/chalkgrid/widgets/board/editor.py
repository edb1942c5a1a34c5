"""The box in which a cell's value is typed."""

import re

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from chalkgrid.language import tr
from chalkgrid.widgets.board.model import Index
from chalkgrid.widgets.board.surface import BoardSurface
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.style import em

_AWAITS_CELL = re.compile(r"\s*=(.*[-+*/^(,;:<>=])?\s*")
_WAYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class CellEditor(QStyledItemDelegate):
    entered = Signal()
    typing = Signal(object)
    """With the text so far, and with None as the box closes."""

    def __init__(self, view: BoardSurface) -> None:
        super().__init__(view)
        self._view = view
        self._open: QLineEdit | None = None
        self._clicked = ""
        """The reference before the cursor, while another click can still replace it."""
        self._pointed = 0, 0
        """How far down and across the arrows have moved that reference."""

    @property
    def awaits_cell(self) -> bool:
        """Whether a click would now refer to a cell, rather than end the typing."""
        if self._open is None or not self._view.board.input.types_a_table:
            return False
        return _AWAITS_CELL.fullmatch(self._before_reference(self._open)) is not None

    def refer(self, name: str) -> None:
        if editor := self._open:
            editor.setFocus(Qt.FocusReason.MouseFocusReason)
            if name:
                start = len(self._before_reference(editor))
                editor.setSelection(start, editor.cursorPosition() - start)
                editor.insert(name)
                self._clicked = name

    def _point_beside(self, down: int, across: int) -> bool:
        """At the end of a formula that awaits a cell, the arrows choose one."""
        editor, cell = self._open, self._view.current_cell
        if not (editor and cell and self.awaits_cell) or editor.cursorPosition() < len(
            editor.text()
        ):
            return False
        before = self._pointed if self._clicked else (0, 0)
        pointed = before[0] + down, before[1] + across
        if name := self._view.board.input.reference_beside(cell, *pointed):
            self.refer(name)
            self._pointed = pointed
        return True

    def _before_reference(self, editor: QLineEdit) -> str:
        return editor.text()[: editor.cursorPosition()].removesuffix(self._clicked)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._open = editor = QLineEdit(parent)
        editor.setAccessibleName(tr("Value"))
        editor.editingFinished.connect(self._finish)
        editor.textEdited.connect(self._tell)
        return editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._open:
            self._open = None
        self.typing.emit(None)
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """It covers the formula bar or else the cell, and is never too small to type in."""
        assert isinstance(editor, QLineEdit)
        if bar := self._view.board.input.editor_box(self._view.grid):
            editor.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            _set_style(
                editor,
                f"font-size: {int(bar.height() * 0.64)}px; font-weight: bold; padding: 0 4px",
            )
            editor.setGeometry(bar.toRect())
            return
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cell: QRect = option.rect  # type: ignore[attr-defined, unused-ignore]
        box = QRect(0, 0, max(cell.width(), 5 * em()), max(cell.height(), 2 * em() + 4))
        box.moveCenter(cell.center())
        if board := editor.parentWidget():
            box.moveLeft(max(0, min(box.left(), board.width() - box.width())))
        _set_style(editor, f"font-size: {max(em(), cell.height() // 4)}px")
        editor.setGeometry(box)

    def _tell(self, text: str) -> None:
        self._clicked = ""
        self.typing.emit(text)
        if self._open:
            # The first = turns a table into a sheet, which has a formula bar.
            self._view.updateGeometries()
            self._colour(self._open)

    def _colour(self, editor: QLineEdit) -> None:
        """An input method's formats are the only ones that a line edit takes."""
        spans = []
        for letters, ink in self._view.board.input.inks(editor.text()):
            style = QTextCharFormat()
            style.setForeground(ink)
            kind, start = (
                QInputMethodEvent.AttributeType.TextFormat,
                letters.start - editor.cursorPosition(),
            )
            spans.append(QInputMethodEvent.Attribute(kind, start, len(letters), style))
        if self._view.board.input.types_a_table:
            QApplication.sendEvent(editor, QInputMethodEvent("", spans))

    def show_formula(self) -> None:
        """One that has just been opened is added to, not typed over."""
        if self._open and self._open.text().startswith("="):
            self._open.end(False)
            self._tell(self._open.text())

    def _finish(self) -> None:
        """For `finish_typing`."""
        editor = self.sender()
        if isinstance(editor, QLineEdit) and editor.isModified() and editor.isVisible():
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and self.awaits_cell:
            # The press that follows on the board refers to a cell, and hands the focus back.
            is_click = event.reason() == Qt.FocusReason.MouseFocusReason
            if is_click and QApplication.focusWidget() is self._view:
                return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in ENTER:
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                self.entered.emit()
                return True
            if (way := _WAYS.get(event.key())) and self._point_beside(*way):
                return True
            if event.key() == Qt.Key.Key_Escape and isinstance(editor, QLineEdit):
                editor.setModified(False)
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit):
            editor.setModified(False)
        super().setModelData(editor, model, index)


def _set_style(editor: QWidget, style: str) -> None:
    if editor.styleSheet() != style:
        editor.setStyleSheet(style)
