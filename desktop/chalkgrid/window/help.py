"""The F1 window and the About box."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from chalkgrid import __version__
from chalkgrid.language import tr
from chalkgrid.shipped import RESOURCES
from chalkgrid.widgets.controls import Choice, Label
from chalkgrid.widgets.layouts import Laid, column
from chalkgrid.widgets.style import em
from chalkgrid.window.manual import Manual

_MANUAL_EMS = 70


def _show(parent: QWidget, name: str, title: str, *parts: Laid, ems: int = 52) -> None:
    dialog = QDialog(parent)
    dialog.setObjectName(name)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column(*parts, buttons, parent=dialog, margin=em() * 3 // 4)
    dialog.resize(min(parent.width(), ems * em()), parent.height() * 9 // 10)
    dialog.open()


def show_help(parent: QWidget, *names: str) -> None:
    _show(parent, "help_page", tr("Help"), Manual(*names), ems=_MANUAL_EMS)


def show_about(parent: QWidget) -> None:
    folder = (RESOURCES / "licenses").iterdir()
    texts = {file.name.removesuffix(".txt"): file for file in folder if file.name.endswith(".txt")}
    text = QPlainTextEdit(readOnly=True)
    text.setAccessibleName(tr("Licence"))

    def show_licence(name: str) -> None:
        text.setPlainText(texts[name].read_text("utf-8"))

    licences = Choice(tr("Licence"), {name: name for name in sorted(texts)}, show_licence)
    show_licence(licences.value)
    name = Label(f"Chalkgrid {__version__}")
    name.setStyleSheet(f"font-size: {2 * em()}px; font-weight: bold")
    summary = tr(
        "Grid algorithms made visible. Free software under the MIT licence; it never uses the "
        "network. It is built on Qt {qt}, used under the LGPL, and on the libraries below.",
        qt=qVersion(),
    )
    _show(parent, "about_box", tr("About"), name, Label(summary, wrap=True), licences, (text, 1))
