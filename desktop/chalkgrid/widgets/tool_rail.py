"""The tools beside the board: what a click or a finger does there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QButtonGroup, QGridLayout, QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.controls import Button, Glyph, plain_tip
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import mix, theme

_CAPTION_EMS = 0.8


class RailTool(NamedTuple):
    name: str
    title: str
    icon: Callable[[QPainter, QRectF, QColor, QColor], None]
    """Paints into a square, in an ink on a ground."""
    caption: str = ""
    """Where the title is too long to stand under the icon."""
    dragged_as: str = ""
    """The MIME type under which its name can be dragged on to the board."""
    other_words: str = ""
    """What a search finds it by, beside its title."""


def icon_of(glyph: Glyph) -> Callable[[QPainter, QRectF, QColor, QColor], None]:
    return lambda painter, square, ink, ground: glyph(painter, square, ink)


class ToolButton(Button):
    def __init__(self, tool: RailTool, choose: Callable[[], None], prefix: str = "tool") -> None:
        super().__init__(tool.title, choose, name=f"{prefix}_{tool.name}")
        self._tool, self._caption = tool, tool.caption or tool.title
        self._pressed_at = QPoint()
        self.count: int | None = None
        """How many are left, where they are few."""
        self.setCheckable(True)
        self.setToolTip(plain_tip(tool.title))
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        caption = text_width(self._caption) * _CAPTION_EMS
        least = 3.1 if self.count is None else 5  # A count stands beside the icon.
        return QSize(round(em() * max(least, caption + 1)), round(em() * 3.3))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), round(em() * 2.2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        is_dragging = self.isDown() and moved > QApplication.startDragDistance()
        if not (is_dragging and self._tool.dragged_as):
            super().mouseMoveEvent(event)
            return
        self.setDown(False)
        data, drag = QMimeData(), QDrag(self)
        data.setData(self._tool.dragged_as, self._tool.name.encode())
        drag.setMimeData(data)
        drag.setPixmap(self.grab())
        drag.exec(Qt.DropAction.CopyAction)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit, box = theme(), em(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        ink, ground = colours.text, mix(colours.panel, colours.accent, 0.14 * self.underMouse())
        if self.isChecked():
            ink, ground = colours.on_accent, colours.accent
        if self.count == 0:
            ink = mix(ground, ink, 0.45)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.text, 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(ground)
            painter.drawRoundedRect(box, unit * 0.4, unit * 0.4)
            below = QRectF(0, box.bottom() - unit * 1.15, self.width(), unit)
            draw_text(painter, below, self._caption, ink, unit * _CAPTION_EMS)
            if self.count is not None:
                corner = QRectF(box.right() - unit * 1.5, box.top(), unit * 1.4, unit * 0.9)
                draw_text(painter, corner, f"×{self.count}", ink, unit * _CAPTION_EMS, True)
            side = min(unit * 1.45, below.top() - box.top())
            square = QRectF(0, 0, side, side)
            square.moveCenter(QRectF(box.topLeft(), below.topRight()).center())
            self._tool.icon(painter, square.translated(0, 1), ink, ground)


class ToolRail(QWidget):
    def __init__(
        self, columns: Sequence[Sequence[RailTool]], choose: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.setAccessibleName(tr("Tools"))
        self._buttons: dict[str, ToolButton] = {}
        self._choose = choose
        self._guest: str | None = None
        self._group, self._grid = group, grid = QButtonGroup(self), QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for across, tools in enumerate(columns):
            for down, tool in enumerate(tools):
                self._buttons[tool.name] = button = ToolButton(tool, partial(choose, tool.name))
                group.addButton(button)
                grid.addWidget(button, down, across)
        self._rows = grid.rowCount()
        grid.setRowStretch(self._rows + 2, 1)

    def add_below(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._rows, 0, 1, -1)

    def add_at_foot(self, widget: QWidget) -> None:
        """However long its words are, the board must not move."""
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._grid.addWidget(widget, self._rows + 3, 0, 1, -1)

    def host(self, tool: RailTool) -> None:
        """Give a tool from elsewhere the spare place, if it has none of its own."""
        if tool.name in self._buttons:
            return
        if self._guest:
            button = self._buttons.pop(self._guest)
            self._group.removeButton(button)
            button.hide()
            button.deleteLater()
        self._guest = tool.name
        self._buttons[tool.name] = button = ToolButton(tool, partial(self._choose, tool.name))
        # However long its caption is, the board must not move.
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._group.addButton(button)
        self._grid.addWidget(button, self._rows + 1, 0, 1, -1)

    def show_tool(self, name: str) -> None:
        self._buttons[name].setChecked(True)

    def show_count(self, name: str, count: int) -> None:
        button = self._buttons[name]
        if button.count is None:
            button.updateGeometry()
        button.count = count
        button.setAccessibleDescription(f"×{count}")
        button.update()
