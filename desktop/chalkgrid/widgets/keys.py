"""Keys that work under any keyboard layout."""

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

_SAME_KEY = dict(
    zip("ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ", "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.", strict=True)
)
_LATIN = {ord(russian): ord(latin) for russian, latin in _SAME_KEY.items()}

_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
ARROWS = Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down
_PLAYER_KEYS = {
    (Qt.Key.Key_Home, _CONTROL),
    (Qt.Key.Key_End, _CONTROL),
    (Qt.Key.Key_PageDown, _SHIFT),
}


def latin_key(event: QKeyEvent) -> Qt.Key:
    """The key as a US layout names it."""
    return Qt.Key(_LATIN.get(event.key(), event.key()))


def belongs_to_window(event: QKeyEvent) -> bool:
    """Whether a field that takes no free text should leave this key to the window's actions."""
    standard = QKeySequence.StandardKey
    return (
        event.key() == Qt.Key.Key_Space
        or (Qt.Key(event.key()), event.modifiers()) in _PLAYER_KEYS
        or event.matches(standard.Undo)
        or event.matches(standard.Redo)
    )


def trigger_from_russian_layout(event: QKeyEvent, *owners: QWidget) -> bool:
    """For a Cyrillic key that nothing took: trigger the action that its Latin twin would.

    Giving actions a second, Cyrillic shortcut instead would make both ambiguous on the systems
    where Qt finds the twin itself.
    """
    if event.key() not in _LATIN:
        return False
    wanted = QKeySequence(QKeyCombination(event.modifiers(), latin_key(event)))
    for action in (action for owner in owners for action in owner.actions()):
        if action.isEnabled() and wanted in action.shortcuts():
            action.trigger()
            return True
    return False
