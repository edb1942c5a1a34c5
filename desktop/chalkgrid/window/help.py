"""The F1 page and the About box."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QTextCursor, QTextDocument, QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QTextBrowser, QWidget

from chalkgrid import __version__
from chalkgrid.language import tr
from chalkgrid.language.catalog import translated_file
from chalkgrid.shipped import RESOURCES
from chalkgrid.widgets.controls import Choice, Label
from chalkgrid.widgets.layouts import Laid, column
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme


def _show(parent: QWidget, name: str, title: str, *parts: Laid) -> None:
    dialog = QDialog(parent)
    dialog.setObjectName(name)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column(*parts, buttons, parent=dialog, margin=em() * 3 // 4)
    dialog.resize(min(parent.width(), 52 * em()), parent.height() * 9 // 10)
    dialog.open()


def show_help(parent: QWidget, *names: str) -> None:
    pages = (translated_file("help", name, ".md").read_text("utf-8") for name in names)
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(tr("Help"))
    page.document().setDocumentMargin(em())
    page.setMarkdown("\n".join(pages))
    _loosen(page.document())
    page.moveCursor(QTextCursor.MoveOperation.Start)
    _show(parent, "help_page", tr("Help"), page)


def _loosen(document: QTextDocument) -> None:
    """Qt sets Markdown solid: give paragraphs some air, and tables the full width and stripes."""
    for number in range(document.blockCount()):
        cursor = QTextCursor(document.findBlockByNumber(number))
        if cursor.currentTable() is None:
            paragraph = cursor.blockFormat()
            paragraph.setTopMargin(em() if paragraph.headingLevel() else 0)
            paragraph.setBottomMargin(em() * 0.7)
            cursor.setBlockFormat(paragraph)
    percent = QTextLength.Type.PercentageLength
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            style = table.format()
            style.setWidth(QTextLength(percent, 100))
            style.setCellPadding(em() / 4)
            style.setBorder(0)
            style.setTopMargin(em() * 0.7)
            style.setColumnWidthConstraints([QTextLength(percent, 35), QTextLength(percent, 65)])
            table.setFormat(style)
            for row in range(0, table.rows(), 2):
                for cell in (table.cellAt(row, each) for each in range(table.columns())):
                    stripe = cell.format()
                    stripe.setBackground(theme().window)
                    cell.setFormat(stripe)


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
