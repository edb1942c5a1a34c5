"""The lecture's three arrays of flags, and the call stack."""

from collections.abc import Iterator
from dataclasses import replace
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
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme


class Flag(NamedTuple):
    array: int
    """0 for the rows, 1 for the plus-diagonals, 2 for the minus-diagonals."""
    number: int


def flags_of(square: Square) -> set[Flag]:
    i, j = square
    return {Flag(0, j), Flag(1, i + j), Flag(2, i - j)}


def call_stack(state: QueensState) -> list[str]:
    calls = [f"put({queen.column}) j={queen.row}" for queen in state.queens]
    step, column = state.step, len(calls) + 1
    if step is None or step.line == "done":
        return []
    return [*calls, f"put({column}) j={step.row}" if step.column == column else f"put({column})"]


class FlagsPanel(Panel[QueensProblem, QueensView, QueensState]):
    def __init__(self, tab: QueensTab) -> None:
        super().__init__(tab)
        self.boxes: dict[Flag, QRectF] = {}
        self._titles: list[tuple[str, QRectF]] = []
        self._calls: list[QRectF] = []
        self._pointed: Flag | None = None
        self._size = 0
        self.setAccessibleName(tr("Flags"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self) -> None:
        if self._size != self.tab.problem.size:
            self._lay_out()
        self.setAccessibleDescription(", ".join(call_stack(self.tab.moment.state)))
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
                draw_text(painter, box, title, colours.muted, em(self) * 0.92, align=0)
            for flag, box in self.boxes.items():
                lit = flag in read or flag == self._pointed
                painter.setPen(QPen(colours.read.ink, 2.5) if lit else QPen(colours.line, 1))
                painter.setBrush(colours.rejected.ink if flag in taken else colours.cell)
                painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 3, 3)
                ink = colours.panel if flag in taken else colours.text
                number = localize(str(flag.number))
                draw_text(
                    painter, box.adjusted(2, 0, -2, 0), number, ink, em(self) * 0.9, flag in taken
                )
            calls = call_stack(state)
            for index, (call, box) in enumerate(zip(calls, self._calls, strict=False), 1):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colours.current.fill if index == len(calls) else colours.done.fill)
                painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
                draw_text(painter, box.adjusted(4, 0, -4, 0), call, colours.text, em(self) * 0.92)

    def _lay_out(self) -> None:
        self._size = n = self.tab.problem.size
        unit, top = em(self), 0.0
        self.boxes, self._titles = {}, []
        arrays = (
            (tr("Rows, by j (filled: taken)"), range(1, n + 1)),
            (tr("Plus-diagonals, by i + j"), range(2, 2 * n + 1)),
            (tr("Minus-diagonals, by i − j"), range(1 - n, n)),
        )
        width = max(unit * 1.65, min(unit * 2.4, self.width() / (2 * n - 1)))
        for array, (title, numbers) in enumerate(arrays):
            self._titles.append((title, QRectF(0, top, self.width(), unit * 1.5)))
            boxes = list(self._tiles(len(numbers), top + unit * 1.5, width))
            self.boxes.update(zip((Flag(array, k) for k in numbers), boxes, strict=True))
            top = boxes[-1].bottom() + unit * 0.3
        self._titles.append((tr("Call stack"), QRectF(0, top, self.width(), unit * 1.5)))
        across = max(1, self.width() // (unit * 7))
        self._calls = list(self._tiles(n + 1, top + unit * 1.5, self.width() / across))
        self.setMinimumHeight(round(self._calls[-1].bottom()))

    def _tiles(self, count: int, top: float, width: float) -> Iterator[QRectF]:
        across, height = max(1, int(self.width() / max(1.0, width) + 0.001)), em(self) * 1.8
        for index in range(count):
            line, place = divmod(index, across)
            yield QRectF(place * width, top + line * height, width, height)

    def _point_at(self, flag: Flag | None) -> None:
        if flag != self._pointed:
            self._pointed = flag
            lines = range(1, self.tab.problem.size + 1)
            squares = (Square(i, j) for i in lines for j in lines)
            lit = tuple(square for square in squares if flag in flags_of(square))
            self.tab.set_view(replace(self.tab.view, lit_line=lit))
