"""The row of tools and parts above the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QButtonGroup, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.tabs.circuit.drawing.symbols import draw_symbol, path_of, round_pen, symbol_of
from chalkgrid.tabs.circuit.tools import FIRST_GROUP, MIME_TYPE, SECOND_GROUP, TOOLS, Tool
from chalkgrid.widgets.controls import Button, plain_tip
from chalkgrid.widgets.layouts import Flow, row
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import mix, theme

_CAPTION_EMS = 0.84
_ICONS = {
    "wire": "-36,14 -8,14 -8,-14 36,-14",
    "select": "-12,-22 -12,16 -3,8 4,22 11,19 4,5 16,5 -12,-22",
    "erase": "-22,8 4,-20 22,-4 0,19 -10,19 -22,8; -11,-4 7,12; 0,19 24,19",
    "probe": "-26,-20 -19,-22 -11,4 -18,6 -26,-20; -14,5 -9,22; 26,-20 19,-22 11,4 18,6 26,-20;"
    "14,5 9,22",
}


class _ToolButton(Button):
    """Click it to take the tool in hand, or drag its part straight on to the board."""

    def __init__(self, tool: Tool, choose: Callable[[], None], tinted: bool) -> None:
        super().__init__(tool.title, choose, name=f"tool_{tool.name}")
        self.ansi = False
        self._tool, self._tinted = tool, tinted
        self._pressed_at = QPoint()
        self.setCheckable(True)
        self.setToolTip(plain_tip(f"{tool.title} ({tool.key})" if tool.key else tool.title))

    def sizeHint(self) -> QSize:
        caption = text_width(self._tool.caption) * _CAPTION_EMS
        return QSize(round(em() * max(2.9, caption + 0.45)), round(em() * 2.9))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        is_dragging = self.isDown() and moved > QApplication.startDragDistance()
        if not (is_dragging and self._tool.part):
            super().mouseMoveEvent(event)
            return
        self.setDown(False)
        data, drag = QMimeData(), QDrag(self)
        data.setData(MIME_TYPE, self._tool.name.encode())
        drag.setMimeData(data)
        drag.setPixmap(self.grab())
        drag.exec(Qt.DropAction.CopyAction)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = theme(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        ink = colours.on_accent if self.isChecked() else colours.text
        ground = mix(colours.panel, colours.read.fill, 0.45) if self._tinted else colours.panel
        if self.isChecked():
            ground = colours.accent
        elif self.underMouse():
            ground = mix(ground, colours.accent, 0.14)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.text, 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(ground)
            painter.drawRoundedRect(box, em() * 0.4, em() * 0.4)
            below = QRectF(0, box.bottom() - em() * 1.1, self.width(), em())
            draw_text(painter, below, self._tool.caption, ink, em() * _CAPTION_EMS)
            painter.translate(box.center().x(), em())
            painter.scale(em() * 2.9, em() * 2.9)
            self._paint_icon(painter, ink, ground)

    def _paint_icon(self, painter: QPainter, ink: QColor, ground: QColor) -> None:
        painter.setPen(round_pen(ink, 0.042))
        if part := self._tool.part:
            lying = Part(part.kind, part.sides if part.kind == "crossing" else "WE")
            symbol = symbol_of(lying, self.ansi)
            painter.setClipRect(QRectF(-0.4, -0.25, 0.8, 0.5))
            painter.drawLines(list(symbol.arms.values()))
            draw_symbol(painter, symbol, ink, ground, 0.042)
        else:
            painter.strokePath(path_of(_ICONS[self._tool.name]), painter.pen())


class Palette(QWidget):
    def __init__(self, choose: Callable[[Tool], None]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Parts and tools"))
        self._group = QButtonGroup(self)
        self._buttons: dict[str, _ToolButton] = {}
        for tool in TOOLS.values():
            button = _ToolButton(tool, partial(choose, tool), tinted=tool in SECOND_GROUP)
            self._buttons[tool.name] = button
            self._group.addButton(button)
        first, second = ([self._buttons[t.name] for t in g] for g in (FIRST_GROUP, SECOND_GROUP))
        # The second group goes on to the next line as a whole.
        group = QWidget()
        row(*second, parent=group).setSpacing(1)
        Flow(*first, group, parent=self, gap_ems=0.1)

    def show_tool(self, tool: Tool, ansi: bool) -> None:
        self._buttons[tool.name].setChecked(True)
        for button in self._buttons.values():
            if button.ansi != ansi:
                button.ansi = ansi
                button.update()
