"""Message boxes that show text as text, and the wording of any failure."""

from functools import reduce
from operator import or_
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr

ButtonName = Literal["Ok", "Yes", "No", "Save", "Discard", "Cancel"]
"""The names of Qt's standard buttons."""


def describe(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    named = f"{type(error).__name__}: {error}"
    return tr("Unexpected error: {error}", error=named)


def ask(
    parent: QWidget | None, text: str, *replies: ButtonName, alarming: bool = False
) -> ButtonName | None:
    # PySide builds a class when it is imported, and most launches never ask anything.
    from PySide6.QtWidgets import QMessageBox

    icon = QMessageBox.Icon.Critical if alarming else QMessageBox.Icon.Question
    box = QMessageBox(icon, "Chalkgrid", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {QMessageBox.StandardButton[reply]: reply for reply in replies}
    box.setStandardButtons(reduce(or_, buttons))
    if "Discard" in replies:
        # Qt's own word differs by system, and its Russian one means "reject".
        box.button(QMessageBox.StandardButton.Discard).setText(tr("Don't save"))
    pressed = QMessageBox.StandardButton(box.exec())
    box.deleteLater()
    return buttons.get(pressed)
