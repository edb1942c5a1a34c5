"""The lecture's three arrays of flags."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from chalkgrid.language import tr
from chalkgrid.language.numbers import localize
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.queens.actions import QueensTab
from chalkgrid.tabs.queens.view import QueensView, standing
from chalkgrid.widgets.style import em, least_pixels
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_TILE_WIDTH, _TILE_HEIGHT, _TITLE_HEIGHT = 2.0, 1.7, 1.7
"""In font sizes."""
_LEAST_WIDTH = 16
"""For a title, and for eight flags abreast."""


class Flag(NamedTuple):
    array: int
    """0 for the rows, 1 for the plus-diagonals, 2 for the minus-diagonals."""
    number: int


def flags_of(square: Square) -> set[Flag]:
    i, j = square
    return {Flag(0, j), Flag(1, i + j), Flag(2, i - j)}


class FlagsPanel(Panel[QueensProblem, QueensView, QueensState]):
    def __init__(self, tab: QueensTab) -> None:
        super().__init__(tab)
        self.boxes: dict[Flag, QRectF] = {}
        self._titles: list[tuple[str, QRectF]] = []
        self._pixels = 0
        self._pointed: Flag | None = None
        self._size = 0
        self.setAccessibleName(tr("Flags"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self) -> None:
        if self._size != self.tab.problem.size:
            self._lay_out()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = (flag for flag, box in self.boxes.items() if box.contains(event.position()))
        self._point_at(next(under, None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        flags = list(self.boxes)
        if move is None:
            event.ignore()
        elif self._pointed in flags:
            self._point_at(flags[(flags.index(self._pointed) + move) % len(flags)])
        else:
            self._point_at(flags[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, state, step = theme(), self.tab.moment.state, self.tab.moment.state.step
        taken = set[Flag]().union(*map(flags_of, standing(self.tab.problem, state)))
        read = flags_of(Square(step.column, step.row)) if step and step.column else set()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for title, box in self._titles:
                draw_text(painter, box, title, colours.muted, self._pixels, align=0)
            for flag, box in self.boxes.items():
                lit = flag in read or flag == self._pointed
                painter.setPen(QPen(colours.read.ink, 2.5) if lit else QPen(colours.line, 1))
                painter.setBrush(colours.rejected.ink if flag in taken else colours.cell)
                painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 3, 3)
                ink = colours.panel if flag in taken else colours.text
                number = localize(str(flag.number))
                draw_text(
                    painter, box.adjusted(2, 0, -2, 0), number, ink, self._pixels, flag in taken
                )

    def _lay_out(self) -> None:
        self._size = n = self.tab.problem.size
        arrays = (
            (tr("Rows, by j"), range(1, n + 1)),
            (tr("Plus-diagonals, by i + j"), range(2, 2 * n + 1)),
            (tr("Minus-diagonals, by i − j"), range(1 - n, n)),
        )

        def across(pixels: int) -> int:
            return max(1, int(self.width() / (pixels * _TILE_WIDTH)))

        def height(pixels: int) -> float:
            lines = sum(ceil(len(numbers) / across(pixels)) for _, numbers in arrays)
            return pixels * (4 * _TITLE_HEIGHT + lines * _TILE_HEIGHT)

        least = least_pixels(self)
        sizes = range(min(2 * em(self), self.width() // _LEAST_WIDTH), least, -1)
        self._pixels = pixels = next((p for p in sizes if height(p) <= self.height()), least)
        self.setMinimumHeight(ceil(height(least)))
        tile = QRectF(0, 0, self.width() / across(pixels), pixels * _TILE_HEIGHT)
        title = QRectF(0, 0, self.width(), pixels * _TITLE_HEIGHT)
        self.boxes, self._titles = {}, []
        for array, (words, numbers) in enumerate(arrays):
            self._titles.append((words, title))
            for index, number in enumerate(numbers):
                line, place = divmod(index, across(pixels))
                box = tile.translated(place * tile.width(), title.bottom() + line * tile.height())
                self.boxes[Flag(array, number)] = box
            title = title.translated(0, box.bottom() - title.top())
        self._titles.append((tr("A filled flag is taken."), title))

    def _point_at(self, flag: Flag | None) -> None:
        if flag != self._pointed:
            self._pointed = flag
            lines = range(1, self.tab.problem.size + 1)
            squares = (Square(i, j) for i in lines for j in lines)
            lit = tuple(square for square in squares if flag in flags_of(square))
            self.tab.set_view(replace(self.tab.view, lit_line=lit))
