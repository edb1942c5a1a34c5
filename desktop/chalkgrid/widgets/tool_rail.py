"""The tools beside the board: what a click or a finger does there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QBoxLayout, QButtonGroup, QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.controls import Button, Glyph, plain_tip
from chalkgrid.widgets.layouts import column, row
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
        self._is_lying, self._foot_count = False, 0
        self._group = QButtonGroup(self)
        self._lines = [column(*map(self._button, tools), None) for tools in columns]
        for line in self._lines:
            line.setStretch(line.count() - 1, 0)
        self._tools, self._extras = row(*self._lines), column(None)
        self._whole = column(self._tools, (self._extras, 1), parent=self)
        for box in (*self._lines, self._tools, self._extras, self._whole):
            box.setSpacing(0)

    @property
    def free_corner(self) -> QPoint:
        """Where a drawer may open, as a global point."""
        box = self.rect()
        return self.mapToGlobal(box.bottomLeft() if self._is_lying else box.topRight())

    def lay_down(self, is_wanted: bool) -> bool:
        """Turn the columns into rows, or back; True if it lies. A single column always stands."""
        if (is_lying := is_wanted and len(self._lines) == 2) != self._is_lying:
            self._is_lying = is_lying
            across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
            for box in (*self._lines, self._whole):
                box.setDirection(across if is_lying else down)
            self._tools.setDirection(down if is_lying else across)
            self._whole.setStretch(0, 3 if is_lying else 0)
            self._seat_guest()
        return is_lying

    def add_below(self, widget: QWidget) -> None:
        self._extras.insertWidget(0, widget)

    def add_at_foot(self, widget: QWidget) -> None:
        """However long its words are, the board must not move."""
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._extras.addWidget(widget)
        self._foot_count += 1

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
        # However long its caption is, the board must not move.
        self._button(tool).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._seat_guest()

    def _button(self, tool: RailTool) -> ToolButton:
        self._buttons[tool.name] = button = ToolButton(tool, partial(self._choose, tool.name))
        self._group.addButton(button)
        return button

    def _seat_guest(self) -> None:
        """Just before the empty stretch: of the first row, or of what stands under the columns."""
        if self._guest:
            button, line = self._buttons[self._guest], self._lines[0]
            line.removeWidget(button)
            self._extras.removeWidget(button)
            if self._is_lying:
                line.insertWidget(line.count() - 1, button, 1)
            else:
                self._extras.insertWidget(self._extras.count() - 1 - self._foot_count, button)

    def show_tool(self, name: str) -> None:
        self._buttons[name].setChecked(True)

    def show_count(self, name: str, count: int) -> None:
        button = self._buttons[name]
        if button.count is None:
            button.updateGeometry()
        button.count = count
        button.setAccessibleDescription(f"×{count}")
        button.update()
