"""The pages of F1: the open tab's keys, and the teacher's guide by task."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument, QTextLength, QTextTable
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from chalkgrid.language import tr
from chalkgrid.language.catalog import translated_file
from chalkgrid.shipped import RESOURCES
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme

TASKS = "topic", "exam", "checking", "program", "problem", "lab", "homework", "learn", "classroom"
"""The pages in `resources/guide`, in the order of the contents."""


class Manual(QWidget):
    def __init__(self, *names: str) -> None:
        """The named pages of `resources/help` come first, as one."""
        super().__init__()
        keys = "\n".join(_text("help", name) for name in names)
        self._texts = [keys, *(_text("guide", task) for task in TASKS)]
        self._page = _MarkdownPage()
        self._page.anchorClicked.connect(self._follow)
        self._contents = QListWidget()
        self._contents.setObjectName("help_contents")
        self._contents.setAccessibleName(tr("Contents"))
        self._contents.setWordWrap(True)
        self._contents.setSpacing(em() // 4)
        self._contents.setFixedWidth(14 * em())
        self._contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        titles = [text.partition("\n")[0].removeprefix("# ") for text in self._texts[1:]]
        self._contents.addItems([tr("This tab and its keys"), *titles])
        self._contents.currentRowChanged.connect(self._turn_to)
        self._contents.setCurrentRow(0)
        row(self._contents, (self._page, 1), parent=self)
        self.setFocusProxy(self._page)

    def _turn_to(self, number: int) -> None:
        self._page.show_text(self._texts[number])

    def _follow(self, link: QUrl) -> None:
        """A link names the file of another task, such as `lab.en.md`."""
        self._contents.setCurrentRow(1 + TASKS.index(link.fileName().partition(".")[0]))


def _text(folder: str, name: str) -> str:
    return translated_file(folder, name, ".md").read_text("utf-8")


class _MarkdownPage(QTextBrowser):
    """Its pictures take the width of the text."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("help_text")
        self.setAccessibleName(tr("Help"))
        # A bar that came and went would change the pictures' width, and so its own need.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(em())
        self._pictures: dict[str, QImage] = {}

    def show_text(self, markdown: str) -> None:
        names = re.findall(r"!\[.*?\]\((.*?)\)", markdown)
        self._pictures = {name: QImage(str(RESOURCES / "guide" / name)) for name in names}
        self.setMarkdown(markdown)
        _loosen(self.document())
        self._fit_pictures()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        document, ratio = self.document(), self.devicePixelRatioF()
        room = max(em(), self.viewport().width() - 3 * em())
        for name, picture in self._pictures.items():
            width = round(min(room, picture.width()) * ratio)
            scaled = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            scaled.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), scaled)
        document.markContentsDirty(0, document.characterCount())


def _loosen(document: QTextDocument) -> None:
    """Qt sets Markdown solid: give paragraphs some air, and tables the full width and stripes."""
    for number in range(document.blockCount()):
        cursor = QTextCursor(document.findBlockByNumber(number))
        if cursor.currentTable() is None:
            paragraph = cursor.blockFormat()
            paragraph.setTopMargin(em() if paragraph.headingLevel() else 0)
            paragraph.setBottomMargin(em() * (0.35 if cursor.currentList() else 0.7))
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
            for line in range(0, table.rows(), 2):
                for cell in (table.cellAt(line, each) for each in range(table.columns())):
                    stripe = cell.format()
                    stripe.setBackground(theme().window)
                    cell.setFormat(stripe)
