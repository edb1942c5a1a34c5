"""A list that scrolls by whole rows, so that none is ever cut."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame


class RowScroller(QAbstractScrollArea):
    """A drag scrolls it as the wheel does, because a finger has no wheel."""

    def __init__(self) -> None:
        super().__init__()
        self._pressed: tuple[float, int] | None = None
        self._dragged = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def row_height(self) -> float:
        raise NotImplementedError

    def clicked_at(self, point: QPointF) -> None:
        raise NotImplementedError

    @property
    def rows_in_view(self) -> int:
        return max(1, int(self.viewport().height() / self.row_height()))

    def set_row_count(self, rows: int) -> None:
        self.verticalScrollBar().setPageStep(self.rows_in_view)
        self.verticalScrollBar().setRange(0, max(0, rows - self.rows_in_view))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().y(), self.verticalScrollBar().value()
        self._dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            pulled = self._pressed[0] - event.position().y()
            self._dragged |= abs(pulled) > QApplication.startDragDistance()
            if self._dragged:
                self.verticalScrollBar().setValue(
                    self._pressed[1] + round(pulled / self.row_height())
                )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and not self._dragged:
            self.clicked_at(event.position())
        self._pressed = None
