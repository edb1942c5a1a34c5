"""A box for a text of limited length."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit


class NoteEdit(QPlainTextEdit):
    """What would not fit is refused whole, so the text and its undo stay as they were."""

    refused = Signal()

    def __init__(self, most_letters: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._most = most_letters

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        is_shortcut = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        if is_shortcut or not (text.isprintable() or text == "\r") or self._fits(text):
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self._fits(event.commitString()):
            super().inputMethodEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self._fits(source.text()):
            super().insertFromMimeData(source)

    def _fits(self, text: str) -> bool:
        kept = len(self.toPlainText()) - len(self.textCursor().selectedText())
        fits = kept + len(text) <= self._most
        if not fits:
            self.refused.emit()
        return fits
