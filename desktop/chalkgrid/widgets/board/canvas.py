"""What a picture paints on: the screen, an image, an SVG or a PDF page. Lengths are in cells."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.text import cached_font, draw_text, fit, laid_out, text_width
from chalkgrid.widgets.theme import Theme

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_RULED_FROM_PIXELS = 6


@dataclass(frozen=True)
class Canvas:
    """For a second board beside the first, use `dataclasses.replace(canvas, grid=...)`."""

    painter: QPainter
    grid: Grid
    theme: Theme
    area: QRectF
    """What is in view; a zoomed grid reaches beyond it."""
    em: float
    """The size of ordinary text here, in pixels."""
    hover: Cell | None = None
    progress: float = 1.0
    """Eases from 0 to 1 as a step appears at slow speed, and is 1 otherwise."""
    clock: float = 0.0
    """Seconds, for continuous motion; it stands still when motion is off."""
    masked: bool = False
    """Answers are hidden: draw "?" in place of the final one."""
    asking: bool = False
    """Predict is asking about the next step, so the last one need no longer be lit."""
    predicting: bool = False
    """Predict is on, so nothing may hint at the steps to come."""
    least: float = 0.0
    """The smallest type that can be read here, in pixels."""
    kept: dict[str, Any] | None = None
    """On a screen: what a picture keeps for its next frame, or for the next picture."""

    @property
    def is_on_stage(self) -> bool:
        """Only there is ordinary text the smallest."""
        return self.least >= self.em

    def visible(self) -> tuple[range, range]:
        return self.grid.within(self.area)

    def pen(self, colour: QColor, width: float, dashed: bool = False) -> QPen:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        pixels = max(1.5, width * self.grid.size)
        return QPen(colour, pixels, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)

    def fill(self, cells: Iterable[Cell], colour: QColor) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for cell in cells:
            self.painter.fillRect(self.grid.rect(cell), colour)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def chessboard(self) -> None:
        """Light and dark squares, the bottom left one dark."""
        rows, columns = self.visible()
        self.painter.fillRect(self.grid.bounds, self.theme.cell)
        dark = ((r, c) for r in rows for c in columns if (self.grid.rows - r + c) % 2)
        self.fill(dark, self.theme.cell_alt)

    def image(self, pixels: "NDArray[np.uint32]", rows: range, columns: range) -> None:
        """Stretch a C-ordered array of 0xAARRGGBB over these cells: the quick way to colour."""
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32)
        point = self.grid.point
        target = QRectF(point(rows.start, columns.start), point(rows.stop, columns.stop))
        engine = self.painter.paintEngine()
        if engine.type() != engine.Type.Raster:
            # Viewers of SVG and PDF would blur a tiny image into a gradient.
            image = image.scaled(target.size().toSize().expandedTo(image.size()))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawImage(target, image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def rules(self, inner: bool = True) -> None:
        """The board's edge, and the lines between cells where they are large enough."""
        rows, columns = self.visible()
        point = self.grid.point
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setPen(QPen(self.theme.line, 1))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        if inner and self.grid.size >= _RULED_FROM_PIXELS:
            across = [QLineF(point(r, columns.start), point(r, columns.stop)) for r in rows]
            down = [QLineF(point(rows.start, c), point(rows.stop, c)) for c in columns]
            self.painter.drawLines(across + down)
        self.painter.drawRect(self.grid.bounds)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def outline(
        self, cell: Cell, colour: QColor, width: float = 0.05, dashed: bool = False
    ) -> None:
        self.painter.setPen(self.pen(colour, width, dashed))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        corner = self.grid.size * 0.06
        self.painter.drawRoundedRect(self.grid.rect(cell, width / 2), corner, corner)

    def blocked(self, cell: Cell) -> None:
        """A cell that nothing may enter."""
        self.fill([cell], self.theme.muted)
        if self.grid.size >= _RULED_FROM_PIXELS:
            self.cross(cell, self.theme.panel, 0.32, 0.06)

    def cross(self, cell: Cell, colour: QColor, inset: float = 0.3, width: float = 0.07) -> None:
        box = self.grid.rect(cell, inset)
        self.line([box.topLeft(), box.bottomRight()], colour, width)
        self.line([box.topRight(), box.bottomLeft()], colour, width)

    def line(
        self, points: Sequence[QPointF], colour: QColor, width: float = 0.06, dashed: bool = False
    ) -> None:
        self.painter.setPen(self.pen(colour, width, dashed))
        self.painter.drawPolyline(list(points))

    def arrow(
        self, tail: QPointF, tip: QPointF, colour: QColor, width: float = 0.05, trim: float = 0.0
    ) -> None:
        """An arrow that stops `trim` short of both points."""
        length = QLineF(tail, tip).length()
        if length == 0:
            return
        along = (tip - tail) * (1 / length)
        gap = trim * self.grid.size
        tail, tip = tail + along * gap, tip - along * gap
        head = min(max(1.5, width * self.grid.size) * 3.4, abs(length - 2 * gap))
        neck, side = tip - along * head, QPointF(-along.y(), along.x()) * head * 0.55
        self.line([tail, neck], colour, width)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon([tip, neck + side, neck - side])

    def text(
        self,
        box: QRectF,
        texts: str | Sequence[str],
        colour: QColor,
        size: float = 0.4,
        bold: bool = False,
        align: float = 0.5,
    ) -> bool:
        """One line, shrunk or taken from shorter spellings to fit. False if nothing fits."""
        return draw_text(self.painter, box, texts, colour, size * self.grid.size, bold, align)

    def cell_texts(
        self,
        items: Iterable[tuple[int, int, str | tuple[str, ...]]],
        colour: QColor,
        size: float = 0.4,
        bold: bool = False,
        at: tuple[float, float] = (0.5, 0.5),
        width: float = 0.88,
    ) -> None:
        """`text` for many (row, column, text) at once, each centred `at` a place in its cell."""
        painter, grid = self.painter, self.grid
        origin = grid.point(*at)
        down, right = grid.point(at[0] + 1, at[1]) - origin, grid.point(at[0], at[1] + 1) - origin
        x, y, down_x, down_y = origin.x(), origin.y(), down.x(), down.y()
        right_x, right_y = right.x(), right.y()
        room, pixels, font_size = width * grid.size, size * grid.size, 0
        painter.setPen(colour)
        for row, column, texts in items:
            if fitted := fit(texts, room, pixels, bold):
                if fitted[1] != font_size:
                    font_size = fitted[1]
                    painter.setFont(cached_font(font_size, bold))
                static, to_left, to_top = laid_out(fitted[0], font_size, bold)
                painter.drawStaticText(
                    round(x + row * down_x + column * right_x - to_left),
                    round(y + row * down_y + column * right_y - to_top),
                    static,
                )

    def names(
        self, row_name: Callable[[int], str], column_name: Callable[[int], str], below: bool
    ) -> None:
        """Names along the edges: thinned where they would touch, and kept in view when zoomed."""
        rows, columns = self.visible()
        if not (rows and columns):
            return
        grid, board = self.grid, self.grid.bounds
        tall = self.em * 1.5
        wide = self.em * (0.8 + max(text_width(row_name(r)) for r in (rows[0], rows[-1])))
        left = max(board.left() - wide, self.area.left())
        if below:
            top = min(board.bottom(), self.area.bottom() - tall)
        else:
            top = max(board.top() - tall, self.area.top())
        if left > board.left() - wide + 1:
            self.painter.fillRect(QRectF(left, board.top(), wide, board.height()), self.theme.panel)
        if board.contains(board.center().x(), top + tall / 2):
            self.painter.fillRect(QRectF(board.left(), top, board.width(), tall), self.theme.panel)
        pixels = max(self.least, self.em * 0.7, min(self.em, grid.size * 0.6))
        for row in self._thinned(rows, row_name, pixels):
            box = QRectF(left, grid.centre((row, 0)).y() - tall / 2, wide, tall)
            if not top < box.center().y() < top + tall:
                draw_text(self.painter, box, row_name(row), self.theme.muted, pixels)
        widest = pixels * (0.3 + text_width(column_name(columns[-1])))
        for column in self._thinned(columns, column_name, widest):
            box = QRectF(grid.centre((0, column)).x() - widest, top, 2 * widest, tall)
            if box.center().x() > left + wide:
                draw_text(self.painter, box, column_name(column), self.theme.muted, pixels)

    def _thinned(self, indices: range, name: Callable[[int], str], room: float) -> Sequence[int]:
        """Every name that has room, at round numbers where the names are numbers."""
        needed = room / self.grid.size
        if needed <= 1:
            return indices
        power = 10 ** math.floor(math.log10(needed))
        every = next(step * power for step in (2, 5, 10) if step * power >= needed)
        first = next(
            (i for i in indices[:every] if name(i).isdecimal() and int(name(i)) % every == 0),
            indices[0],
        )
        return range(first, indices.stop, every)
