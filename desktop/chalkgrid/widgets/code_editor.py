"""A small editor for Python: colours, line numbers, indentation, a lit line and breakpoints."""

import os
from collections.abc import Collection
from itertools import groupby
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.style import em, filling_pixels, sized_font
from chalkgrid.widgets.syntax import inks_of
from chalkgrid.widgets.theme import theme

_INDENT = "    "
_LONGEST_COLOURED = 400
_LETTER_EMS, _LINE_EMS, _MARGIN_LETTERS = 0.61, 1.35, 7
_Key = Qt.Key


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        at = 0
        for ink, letters in groupby(
            inks_of([text], "py")[0] if len(text) <= _LONGEST_COLOURED else ()
        ):
            length, colour = len(list(letters)), getattr(theme(), ink)
            self.setFormat(at, length, getattr(colour, "ink", colour))
            at += length


class _Gutter(QWidget):
    def __init__(self, editor: "CodeEditor") -> None:
        super().__init__(editor)
        self._editor = editor
        self.setToolTip(tr("Click a line with a dot, or press F9 on it, to pause there."))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._editor.paint_gutter(painter, self.width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._editor.cursorForPosition(event.position().toPoint())
        self._editor.line_clicked.emit(cursor.blockNumber() + 1)


class PlainEditor(QPlainTextEdit):
    """Undo is the document's, so that it is the same with the focus anywhere."""

    edited = Signal(str, bool)
    """The text, and whether it was one more letter of a word."""

    def __init__(self, title: str, name: str) -> None:
        super().__init__(undoRedoEnabled=False)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        # Where the text only just fits, each bar would call up the other, without end.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAcceptDrops(False)
        self._text, self._in_a_word = "", False
        self._is_on_stage, self._pixels = False, 0
        self.textChanged.connect(self._tell)

    def show_text(self, text: str) -> None:
        """Only what differs is replaced, so the cursor comes to rest there."""
        before, self._text = self._text, text
        if text != before:
            same = _shared(before, text)
            tail = _shared(before[same:][::-1], text[same:][::-1])
            cursor = self.textCursor()
            cursor.setPosition(_length(before[:same]))
            cursor.setPosition(
                _length(before[: len(before) - tail]), QTextCursor.MoveMode.KeepAnchor
            )
            added = text[same : len(text) - tail]
            cursor.insertText(added)
            if "\n" in added:
                cursor.setPosition(_length(before[:same]))
            self.setTextCursor(cursor)

    def restyle(self) -> None:
        pixels = em(self.parentWidget())
        if self._is_on_stage:
            lines = self._text.expandtabs(len(_INDENT)).splitlines() or [""]
            wide = _LETTER_EMS * (max(map(len, lines)) + _MARGIN_LETTERS)
            pixels = filling_pixels(self, wide, _LINE_EMS * (len(lines) + 1))
        if self._is_on_stage and pixels != self._pixels:
            # The stage's own style sheet would overrule a font.
            self._pixels = pixels
            self.setStyleSheet(f"QPlainTextEdit {{ font-size: {pixels}px; }}")
        self.setFont(sized_font(pixels, mono=True))

    def take_stage(self) -> None:
        """The type fills the room, and what is still too long wraps or follows the lit line."""
        self._is_on_stage = True
        self.setReadOnly(True)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.restyle()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if self.isReadOnly() or event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._in_a_word = event.text().isalnum() or event.key() == _Key.Key_Backspace
        super().keyPressEvent(event)
        self._in_a_word = False

    def _tell(self) -> None:
        # Not toPlainText, which would change a no-break space inside a string.
        text = self.document().toRawText().replace("\u2029", "\n")
        if text != self._text:
            self._text = text
            self.edited.emit(text, self._in_a_word)


def _shared(one: str, other: str) -> int:
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071 - these are not paths


def _length(text: str) -> int:
    """As Qt counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


class CodeEditor(PlainEditor):
    line_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Program"), "editor")
        self.lit: int | None = None
        self._marks: tuple[object, ...] = ()
        self._stops: Collection[int] = ()
        self._breakpoints: Collection[int] = ()
        self._gutter, self._colours, self._theme = _Gutter(self), _Colours(self.document()), theme()
        self.updateRequest.connect(lambda *_: self._gutter.update())

    def restyle(self) -> None:
        super().restyle()
        letter = self.fontMetrics().horizontalAdvance("0")
        self.setTabStopDistance(len(_INDENT) * letter)
        self.setViewportMargins(letter * (3 + len(str(max(10, self.blockCount())))), 0, 0, 0)
        self._gutter.setGeometry(
            1, self.viewport().y(), self.viewportMargins().left(), self.viewport().height()
        )
        if self._theme is not theme():
            self._theme, self._marks = theme(), ()
            self._colours.rehighlight()

    def show_marks(
        self, lit: int | None, colour: QColor, stops: Collection[int], breakpoints: Collection[int]
    ) -> None:
        """Lines count from 1."""
        if (marks := (lit, colour, stops, breakpoints)) == self._marks:
            return
        self._marks, self.lit, self._stops, self._breakpoints = marks, lit, stops, breakpoints
        block = self.document().findBlockByNumber((lit or 0) - 1)
        selection: Any = QTextEdit.ExtraSelection()  # PySide6 6.9 declares none of its fields.
        selection.cursor = QTextCursor(block)
        selection.cursor.movePosition(
            QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
        )
        selection.format.setBackground(colour)
        selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([selection] if block.isValid() else [])
        if block.isValid() and not self.hasFocus():
            self.setTextCursor(QTextCursor(block))
            if self._is_on_stage:  # Or else the rest of a wrapped line may be cut off.
                self.centerCursor()
        self._gutter.update()

    def paint_gutter(self, painter: QPainter, width: int) -> None:
        colours, block = theme(), self.firstVisibleBlock()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        while block.isValid():
            place, line = (
                self.blockBoundingGeometry(block).translated(self.contentOffset()),
                block.blockNumber() + 1,
            )
            if place.top() > self.height():
                break
            side = self.fontMetrics().height()
            painter.setPen(colours.muted)
            painter.drawText(
                QRectF(0, place.top(), width - side / 3, side),
                Qt.AlignmentFlag.AlignRight,
                str(line),
            )
            if line in self._stops:
                is_set = line in self._breakpoints
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colours.rejected.ink if is_set else colours.line)
                radius = side * (0.28 if is_set else 0.13)
                painter.drawEllipse(QPointF(side * 0.45, place.top() + side / 2), radius, radius)
            block = block.next()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if key == _Key.Key_F9:
            self.line_clicked.emit(cursor.blockNumber() + 1)
        elif self.isReadOnly():
            event.ignore()
        elif key in ENTER:
            indent = before[: len(before) - len(before.lstrip())]
            cursor.insertText("\n" + indent + _INDENT * before.rstrip().endswith(":"))
            self.ensureCursorVisible()
        elif key == _Key.Key_Backtab or (key == _Key.Key_Tab and cursor.hasSelection()):
            self._shift(outward=key == _Key.Key_Backtab)
        elif key == _Key.Key_Tab:
            cursor.insertText(_INDENT[len(before) % len(_INDENT) :])
        elif (
            key == _Key.Key_Backspace
            and before.endswith(_INDENT)
            and before.isspace()
            and not cursor.hasSelection()
        ):
            self._shift(outward=True)
        else:
            super().keyPressEvent(event)

    def _shift(self, outward: bool) -> None:
        cursor, document = self.textCursor(), self.document()
        block, last = (
            document.findBlock(cursor.selectionStart()),
            document.findBlock(cursor.selectionEnd()),
        )
        cursor.beginEditBlock()
        while block.isValid() and block.blockNumber() <= last.blockNumber():
            line, text = QTextCursor(block), block.text()
            spaces = min(len(_INDENT), len(text) - len(text.lstrip(" "))) * outward
            line.setPosition(block.position() + spaces, QTextCursor.MoveMode.KeepAnchor)
            line.insertText(_INDENT * (not outward))
            block = block.next()
        cursor.endEditBlock()
