"""Small controls that have an accessible name, show text as text and leave the player its keys.

Callbacks fire on the user's changes only, never on the `show_*` methods.
"""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QValidator,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSpinBox,
    QToolTip,
    QWidget,
)

from chalkgrid.errors import InputError
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.keys import ENTER, belongs_to_window
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import mix, theme

T = TypeVar("T")

Glyph = Callable[[QPainter, QRectF, QColor], None]
"""Paints an icon into a square, in one colour."""


def plain_tip(text: str) -> str:
    """A tooltip that shows exactly this text."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def plain_title(text: str) -> str:
    """A user's text for a menu or a button, where & would mark a mnemonic."""
    return text.replace("&", "&&")


def make_action(
    parent: QObject,
    name: str,
    text: str,
    callback: Callable[[], object],
    keys: Sequence[str] = (),
) -> QAction:
    action = QAction(text, parent)
    action.setObjectName(name)
    # As native text, each key would be compared with the translation of every key's name.
    portable = QKeySequence.SequenceFormat.PortableText
    action.setShortcuts([QKeySequence.fromString(key, portable) for key in keys])
    action.triggered.connect(lambda: _run(callback))
    return action


def _run(command: Callable[[], object]) -> None:
    # Neither a shortcut nor one of our buttons takes the focus from a field.
    finish_typing()
    command()


class _SpaceClaim(QObject):
    """Buttons get the focus from the keyboard only, and then Space is meant for them."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        claimed = _is_shortcut(event) and cast(QKeyEvent, event).key() == Qt.Key.Key_Space
        if claimed:
            event.accept()
        return claimed


class _WindowKeys(QObject):
    """A field that takes no free text leaves the player's keys to the window."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        left = _is_shortcut(event) and belongs_to_window(cast(QKeyEvent, event))
        if left:
            event.ignore()
        return left


def _is_shortcut(event: QEvent) -> bool:
    return event.type() == QEvent.Type.ShortcutOverride


def _filter_keys(control: QWidget, kind: type[QObject]) -> None:
    """From its first focus on. An override of `event` would see hundreds as a page is built."""
    if control.findChild(kind) is None:
        control.installEventFilter(kind(control))


class Label(QLabel):
    def __init__(self, text: str = "", muted: bool = False, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("muted", muted)
        self.setWordWrap(wrap)
        self.setText(text)


class Button(QPushButton):
    """With a glyph it is square and its text becomes the tooltip."""

    def __init__(
        self,
        text: str,
        clicked: Callable[[], object] | None = None,
        glyph: Glyph | None = None,
        menu: QMenu | None = None,
        name: str = "",
    ) -> None:
        super().__init__()
        self.glyph = glyph
        self.glyph_ems = 1.1
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.show_title(text)
        if clicked:
            self.clicked.connect(lambda: _run(clicked))
        if menu:
            self.setProperty("menu", True)
            self.setMenu(menu)

    def show_title(self, text: str) -> None:
        self.setAccessibleName(text)
        self.setToolTip(plain_tip(text)) if self.glyph else self.setText(plain_title(text))

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self.glyph is None:
            return hint
        side = max(hint.height(), round(em(self) * (self.glyph_ems + 0.7)))
        return QSize(side + em(self) // 3, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        _filter_keys(self, _SpaceClaim)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.click() if event.key() in ENTER else super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.glyph is None:
            return
        colours = theme()
        colour = colours.on_accent if self.isChecked() or self.property("primary") else colours.text
        if not self.isEnabled():
            colour = mix(colours.window, colours.text, 0.35)
        square = QRectF(0, 0, em(self) * self.glyph_ems, em(self) * self.glyph_ems)
        square.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.glyph(painter, square, colour)


class Check(QCheckBox):
    def __init__(self, text: str, changed: Callable[[bool], object], name: str = "") -> None:
        super().__init__(text)
        self.setObjectName(name)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.toggled.connect(lambda on: changed(on))

    def show_value(self, on: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(on)

    def focusInEvent(self, event: QFocusEvent) -> None:
        _filter_keys(self, _SpaceClaim)
        super().focusInEvent(event)


class Spin(QSpinBox):
    refused = Signal(object)
    """A number out of range was typed; carries the `InputError`."""

    def __init__(
        self,
        title: str,
        least: int,
        most: int,
        changed: Callable[[int], object] | None = None,
        name: str = "",
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setRange(least, most)
        self.setToolTip(plain_tip(f"{title}: {least} – {most}"))
        self.setKeyboardTracking(False)
        if changed:
            self.valueChanged.connect(lambda value: changed(value))

    def sizeHint(self) -> QSize:
        """Qt allows for the buttons twice."""
        widest = self.fontMetrics().horizontalAdvance(f"{self.prefix()}{self.maximum()}")
        widest = max(widest, self.fontMetrics().horizontalAdvance(str(self.minimum())))
        return QSize(widest + round(3.2 * em(self)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def validate(self, text: str, position: int) -> object:
        # Qt would drop a digit that passes the maximum, so that 25 quietly became 2.
        if self._out_of_range(text):
            return QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def fixup(self, text: str) -> str:
        if self._out_of_range(text):
            error = InputError(
                "{title}: the number must be from {least} to {most}.",
                title=self.accessibleName(),
                least=self.minimum(),
                most=self.maximum(),
            )
            QToolTip.showText(self.mapToGlobal(self.rect().center()), plain_tip(str(error)), self)
            self.refused.emit(error)
        return text

    def _out_of_range(self, text: str) -> bool:
        number = text.removeprefix(self.prefix()).strip()
        is_number = re.fullmatch(r"-?[0-9]{1,15}", number) is not None
        return is_number and not self.minimum() <= int(number) <= self.maximum()

    def focusInEvent(self, event: QFocusEvent) -> None:
        _filter_keys(self, _WindowKeys)
        super().focusInEvent(event)


class Choice(QComboBox, Generic[T]):
    def __init__(
        self, title: str, items: Mapping[T, str], changed: Callable[[T], object], name: str = ""
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(20)
        self._values: list[T] = []
        self.show_items(items)
        self.currentIndexChanged.connect(lambda index: changed(self._values[index]))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def show_items(self, items: Mapping[T, str]) -> None:
        with QSignalBlocker(self):
            self._values = list(items)
            self.clear()
            self.addItems(list(items.values()))

    def show_value(self, value: T) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class PhraseChoice(Choice[T]):
    """A part of a sentence: as wide as the words chosen, not as the longest on offer."""

    def show_value(self, value: T) -> None:
        super().show_value(value)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * em(self))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        words = self.fontMetrics().horizontalAdvance(self.currentText())
        return QSize(words + round(2.9 * em(self)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * em(self), super().minimumSizeHint().height())
