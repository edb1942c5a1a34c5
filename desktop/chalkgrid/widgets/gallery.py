"""Thumbnails by the million: only those in view are ever painted."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from chalkgrid.widgets.scroller import RowScroller
from chalkgrid.widgets.style import em, type_pixels
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme


class Gallery(RowScroller):
    chosen = Signal(int)

    def __init__(
        self,
        title: str,
        paint: Callable[[QPainter, QRectF, int], None],
        caption: Callable[[int], str],
        tile_ems: float = 5.6,
    ) -> None:
        super().__init__()
        self.count = 0
        self.current: int | None = None
        self._paint, self._caption, self._tile_ems = paint, caption, tile_ems
        self.setAccessibleName(title)

    def show_items(self, count: int, current: int | None = None) -> None:
        self.count = count
        self.current = current if current is not None and current < count else None
        self._fit_scroll_bar()
        self.viewport().update()

    def tile(self, index: int) -> QRectF:
        columns, width, height = self._tiling()
        line = index // columns - self.verticalScrollBar().value()
        return QRectF(index % columns * width, line * height, width, height)

    def sizeHint(self) -> QSize:
        """One row of tiles; a layout's stretch gives it more."""
        side = round(em(self) * self._tile_ems)
        return QSize(side, side + em(self) * 5 // 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, width, height = self._tiling()
        first = self.verticalScrollBar().value() * columns
        last = first + columns * self.rows_in_view
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(first, min(last, self.count)):
                tile = self.tile(index)
                if index == self.current:
                    painter.setPen(QPen(theme().answer.ink, 2))
                    painter.setBrush(theme().answer.fill)
                    painter.drawRoundedRect(tile.adjusted(1, 1, -1, -1), 5, 5)
                square = QRectF(tile.x() + 5, tile.y() + 5, width - 10, width - 10)
                self._paint(painter, square, index)
                below = QRectF(tile.x() + 1, square.bottom(), width - 2, height - width + 4)
                draw_text(
                    painter, below, self._caption(index), theme().text, type_pixels(self, 0.85)
                )

    def row_height(self) -> float:
        return self._tiling()[2]

    def clicked_at(self, point: QPointF) -> None:
        columns, width, height = self._tiling()
        line = self.verticalScrollBar().value() + int(point.y() / height)
        self._choose(line * columns + min(columns - 1, int(point.x() / width)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns, here = self._tiling()[0], self.current
        moves = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -columns,
            Qt.Key.Key_Down: columns,
            Qt.Key.Key_Home: -self.count,
            Qt.Key.Key_End: self.count,
        }
        move = moves.get(Qt.Key(event.key()))
        if move is None:
            event.ignore()
        else:
            self._choose(0 if here is None else max(0, min(here + move, self.count - 1)))

    def _choose(self, index: int) -> None:
        if index < self.count:
            self.current = index
            bar, line = self.verticalScrollBar(), index // self._tiling()[0]
            bar.setValue(max(min(bar.value(), line), line - bar.pageStep() + 1))
            self.setAccessibleDescription(self._caption(index))
            self.viewport().update()
            self.chosen.emit(index)

    def _tiling(self) -> tuple[int, float, float]:
        room = max(1, self.viewport().width())
        columns = max(1, round(room / (em(self) * self._tile_ems)))
        return columns, room / columns, room / columns + em(self)

    def _fit_scroll_bar(self) -> None:
        self.set_row_count(-(-self.count // self._tiling()[0]))
