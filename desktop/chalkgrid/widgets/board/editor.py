"""The box in which a cell's value is typed."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.board.model import Index
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.style import em


class CellEditor(QStyledItemDelegate):
    entered = Signal()
    typing = Signal(object)
    """With the text so far, and with None as the box closes."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        editor.setAccessibleName(tr("Value"))
        editor.editingFinished.connect(self._finish)
        editor.textEdited.connect(self._tell)
        return editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self.typing.emit(None)
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """It covers the cell, and is never too small to type in."""
        cell: QRect = option.rect  # type: ignore[attr-defined, unused-ignore]
        box = QRect(0, 0, max(cell.width(), 5 * em()), max(cell.height(), 2 * em() + 4))
        box.moveCenter(cell.center())
        if board := editor.parentWidget():
            box.moveLeft(max(0, min(box.left(), board.width() - box.width())))
        editor.setStyleSheet(f"font-size: {max(em(), cell.height() // 4)}px")
        editor.setGeometry(box)

    def _tell(self, text: str) -> None:
        self.typing.emit(text)

    def _finish(self) -> None:
        """For `finish_typing`."""
        editor = self.sender()
        if isinstance(editor, QLineEdit) and editor.isModified() and editor.isVisible():
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in ENTER:
                self.commitData.emit(editor)
                self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
                self.entered.emit()
                return True
            if event.key() == Qt.Key.Key_Escape and isinstance(editor, QLineEdit):
                editor.setModified(False)
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit):
            editor.setModified(False)
        super().setModelData(editor, model, index)
