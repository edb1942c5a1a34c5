"""The board's geometry and painting: Qt's table, with its cells where the picture puts them."""

from time import perf_counter

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSizeF,
    Qt,
    QTimer,
)
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QFrame, QTableView

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.input import Block
from chalkgrid.widgets.board.model import BoardModel, Index
from chalkgrid.widgets.style import em, least_pixels
from chalkgrid.widgets.theme import faded, theme

_STEP_SECONDS = 0.15
_LARGEST_ZOOMED_CELL_EMS = 9


class BoardSurface(QTableView):
    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.board = model
        self.hover: Cell | None = None
        self.zoom = 1.0
        self.is_on_stage = False
        self.cursor_shown = False
        self._pan = QPointF()
        self._kept: dict[str, object] = {}
        self._stepped_at = 0.0
        self._easing = False
        self._frames = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAutoScroll(False)
        self.setCornerButtonEnabled(False)
        for corner_button in self.findChildren(QAbstractButton):
            corner_button.hide()
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setModel(model)
        model.stepped.connect(self._ease_in)
        model.modelReset.connect(self.zoom_to_fit)

    @property
    def grid(self) -> Grid:
        return self._grid_at(self.zoom)

    @property
    def current_cell(self) -> Cell | None:
        index = self.currentIndex()
        return (index.row(), index.column()) if index.isValid() else None

    @property
    def block(self) -> Block | None:
        """The selected cells, or the current one alone."""
        if ranges := self.selectionModel().selection().toList():
            top, bottom = min(r.top() for r in ranges), max(r.bottom() for r in ranges)
            left, right = min(r.left() for r in ranges), max(r.right() for r in ranges)
            return Block(range(top, bottom + 1), range(left, right + 1))
        if cell := self.current_cell:
            return Block(range(cell[0], cell[0] + 1), range(cell[1], cell[1] + 1))
        return None

    def select(self, cell: Cell, to: Cell | None = None) -> None:
        """Make a cell current, and select the block from it to another."""
        first, last = self.board.index(*cell), self.board.index(*(to or cell))
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(first, flag.NoUpdate)
        self.selectionModel().select(QItemSelection(first, last), flag.ClearAndSelect)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        if about is None:
            about = QRectF(self.viewport().rect()).center()
        zoom, size = max(1.0, self.zoom * factor), self.grid.size
        largest = em(self) * _LARGEST_ZOOMED_CELL_EMS
        if factor > 1 and (size >= largest or self._grid_at(zoom).size == size):
            return
        self._pan = about - (about - self._pan) * (zoom / self.zoom)
        self.zoom = zoom
        self.pan_by(QPointF())

    def zoom_to_fit(self) -> None:
        self.hover = None
        self.zoom_by(0)

    def pan_by(self, shift: QPointF) -> None:
        spare = self._zoomed_size(self.zoom) - self.viewport().size().toSizeF()
        pan = self._pan + shift
        self._pan = QPointF(
            max(-spare.width(), min(0.0, pan.x())), max(-spare.height(), min(0.0, pan.y()))
        )
        self.updateGeometries()
        self.viewport().update()

    def visualRect(self, index: Index) -> QRect:
        if not index.isValid():
            return QRect()
        return self.grid.rect((index.row(), index.column())).toAlignedRect()

    def indexAt(self, point: QPoint) -> QModelIndex:
        cell = self.grid.cell_at(QPointF(point))
        return self.board.index(*cell) if cell else QModelIndex()

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        cell, margin = self.visualRect(index), 3 * em(self)
        view = self.viewport().rect().adjusted(margin, margin, -margin, -margin)
        across = max(0, view.left() - cell.left()) + min(0, view.right() - cell.right())
        down = max(0, view.top() - cell.top()) + min(0, view.bottom() - cell.bottom())
        self.pan_by(QPointF(across, down))

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def updateGeometries(self) -> None:
        self.updateEditorGeometries()

    def dataChanged(self, first: Index, last: Index, roles: object = None) -> None:
        self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pan_by(QPointF())

    def hideEvent(self, event: QEvent) -> None:
        self._frames.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        board, now = self.board, perf_counter()
        share = min(1.0, (now - self._stepped_at) / _STEP_SECONDS) if self._easing else 1.0
        area = QRectF(self.viewport().rect())
        with QPainter(self.viewport()) as painter:
            if not board.picture.is_opaque:
                painter.fillRect(area, theme().panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            canvas = Canvas(
                *(painter, self.grid, theme(), area, em(self), self.hover),
                progress=1 - (1 - share) ** 2,
                clock=now if board.motion else 0.0,
                masked=board.masked,
                asking=board.asking,
                predicting=board.predicting,
                least=least_pixels(self),
                kept=self._kept,
            )
            board.picture.paint(canvas, board.moment.state)
            board.picture.paint_highlights(canvas, board.highlights)
            self._paint_selection(canvas)
            board.picture.paint_names(canvas)
        self._easing = share < 1
        if not (self._easing or (board.motion and board.picture.moving(board.moment.state))):
            self._frames.stop()
        elif not self._frames.isActive() and self.isVisible():
            self._frames.start()

    def _zoomed_size(self, zoom: float) -> QSizeF:
        upright = zoom if self.board.picture.zooms_vertically else 1
        return QSizeF(self.viewport().width() * zoom, self.viewport().height() * upright)

    def _grid_at(self, zoom: float) -> Grid:
        area = QRectF(self._pan, self._zoomed_size(zoom))
        return self.board.picture.editing_layout(area, em(self), self.is_on_stage)

    def _paint_selection(self, canvas: Canvas) -> None:
        block, cell = self.block, self.current_cell
        if block and len(block.rows) * len(block.columns) > 1:
            (top, bottom), (left, right) = ((span.start, span.stop) for span in block)
            corners = (top, left), (top, right), (bottom, right), (bottom, left)
            canvas.painter.setPen(QPen(canvas.theme.accent, 2))
            canvas.painter.setBrush(faded(canvas.theme.accent, 0.15))
            canvas.painter.drawPolygon([canvas.grid.point(*corner) for corner in corners])
        if cell and self.cursor_shown:
            self.board.picture.paint_cursor(canvas, cell, self.hasFocus())

    def _ease_in(self) -> None:
        now = perf_counter()
        self._easing = self.board.motion and now - self._stepped_at > _STEP_SECONDS
        self._stepped_at = now

    def _next_frame(self) -> None:
        # The next paint starts the timer again.
        if self.window().isMinimized() or not self.isVisible():
            self._frames.stop()
        self.viewport().update()
