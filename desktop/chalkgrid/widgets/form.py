"""A small dialog of named fields, and the buttons of any dialog."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from chalkgrid.widgets.controls import Label


def ok_and_cancel(ok: Callable[[], None], cancel: Callable[[], None]) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(ok)
    buttons.rejected.connect(cancel)
    return buttons


def ask_form(parent: QWidget, title: str, fields: Sequence[QWidget], note: str = "") -> bool:
    """Each field is labelled with its accessible name. Read the fields as soon as this returns."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    form = QFormLayout(dialog)
    for field in fields:
        form.addRow(Label(field.accessibleName()), field)
    if note:
        form.addRow(Label(note, muted=True, wrap=True))
    form.addRow(ok_and_cancel(dialog.accept, dialog.reject))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted
