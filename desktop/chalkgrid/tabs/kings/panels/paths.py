"""The paths to a square, one at a time and, where they are few, all together."""

import re
import textwrap
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.language.numbers import abbreviated, digits, whole
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.paths import path_to
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.kings import actions
from chalkgrid.tabs.kings.actions import KingsTab
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.fields import Field
from chalkgrid.widgets.gallery import Gallery
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import mix, theme

MAX_IN_GALLERY = 10_000
_MAX_RULED_SQUARES = 12
_LETTERS_IN_A_THUMBNAIL = 13


class PathsPanel(Panel[KingsProblem, KingsView, KingsState]):
    def __init__(self, tab: KingsTab) -> None:
        super().__init__(tab)
        self.gallery = Gallery(tr("Paths"), self._paint_thumbnail, lambda i: whole(i + 1))
        self.spelling = Label(wrap=True)
        self.spelling.setObjectName("spelling")
        self.spelling.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.spelling.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.spelling.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._number = Field(tr("Path number"), "path_number", self._go_to, tab.notices.refuse, 30)
        self._number.setPlaceholderText(tr("Number"))
        self._square, self._shown = tab.problem.target, object()
        self.gallery.chosen.connect(self._show_rank)
        buttons = QWidget()
        row(
            Button(tr("Previous path"), partial(actions.previous_path, tab), glyphs.BACK),
            (self._number, 1),
            Button(tr("Next path"), partial(actions.next_path, tab), glyphs.FORWARD),
            Button(tr("Random"), partial(actions.random_path, tab)),
            Button(tr("Hide the path"), partial(actions.hide_path, tab), glyphs.CLOSE),
            parent=buttons,
        )
        column(buttons, self.spelling, (self.gallery, 1), parent=self)

    def refresh(self) -> None:
        tab, state, view = self.tab, self.tab.moment.state, self.tab.view
        square, rank = view.subject(state), view.rank(state)
        count = state.count_at(square)
        hidden = tab.masked and square == tab.problem.target
        shown = state.problem, square, rank, count is None, hidden
        if shown == self._shown:
            return
        self._square, self._shown = square, shown
        listed = count if count and count <= MAX_IN_GALLERY and not hidden else 0
        self.gallery.show_items(listed, rank)
        self.gallery.setVisible(listed > 0)
        if listed and rank is not None:
            self._scroll_to(rank)
        self._number.show_value("" if rank is None else digits(rank + 1))
        if rank is not None:
            self.spelling.setText("\n".join(puzzle_of(tab.problem).spelled(state, square, rank)))
        else:
            self.spelling.setText(self._invitation(square, None if hidden else count))

    def _scroll_to(self, rank: int) -> None:
        tile, bar = self.gallery.tile(rank), self.gallery.verticalScrollBar()
        if not 0 <= tile.center().y() <= self.gallery.viewport().height():
            bar.setValue(bar.value() + round(tile.top() / tile.height()))

    def _invitation(self, square: Square, count: int | None) -> str:
        puzzle = puzzle_of(self.tab.problem)
        name = puzzle.name(square)
        if count is None:
            return tr("The paths to {square} can be browsed once it is counted.", square=name)
        if count == 0:
            return puzzle.why_none(square)
        if count <= MAX_IN_GALLERY:
            return f"{name}: {puzzle.counted(count)}"
        return tr(
            "{square}: {paths}, too many for a gallery. Any one of them is found at once.",
            square=name,
            paths=puzzle.counted(count),
        )

    def _show_rank(self, rank: int) -> None:
        actions.show_path(self.tab, lambda *_: rank)

    def _go_to(self, text: str) -> None:
        plain = "".join(text.split())
        if not plain:
            actions.hide_path(self.tab)
            return
        if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", plain):
            plain = plain.replace(",", "")
        number = int(plain) if re.fullmatch(r"[0-9]{1,1000}", plain) else 0

        def checked(_: int | None, count: int) -> int:
            if not 1 <= number <= count:
                last = "?" if self.tab.masked else abbreviated(count)
                raise InputError("A path's number runs from 1 to {last}.", last=last)
            return number - 1

        actions.show_path(self.tab, checked)
        self.tab.notices.clear()

    def _paint_thumbnail(self, painter: QPainter, box: QRectF, rank: int) -> None:
        state = self.tab.moment.state
        if isinstance(state.problem, Journey):
            path = path_to(state.board, state.tables.counts, self._square, rank)
            _paint_path(painter, box, state.problem, path)
        else:
            (balance,) = puzzle_of(state.problem).spelled(state, self._square, rank)
            _paint_pans(painter, box, *balance.split(" = "))


def _paint_path(painter: QPainter, box: QRectF, journey: Journey, path: list[Square]) -> None:
    colours = theme()
    corner = Square(*map(min, zip(*path, strict=True)))
    far = Square(*map(max, zip(*path, strict=True)))
    columns, rows = far.column - corner.column + 1, far.row - corner.row + 1
    side = box.width() / max(columns, rows)
    board = QRectF(0, 0, columns * side, rows * side)
    board.moveCenter(box.center())

    def place(square: Square) -> QPointF:
        right, up = square.column - corner.column, square.row - corner.row
        return board.bottomLeft() + QPointF(right + 0.5, -up - 0.5) * side

    painter.setPen(colours.line)
    painter.setBrush(colours.cell)
    painter.drawRect(board)
    if max(columns, rows) <= _MAX_RULED_SQUARES:
        painter.setPen(mix(colours.cell, colours.line, 0.5))
        left, top = board.left(), board.top()
        lines = [
            QLineF(left + x * side, top, left + x * side, board.bottom()) for x in range(columns)
        ]
        lines += [QLineF(left, top + y * side, board.right(), top + y * side) for y in range(rows)]
        painter.drawLines(lines)
        half = QPointF(side / 2, side / 2)
        for block in journey.blocks:
            if board.contains(at := place(block)):
                painter.fillRect(QRectF(at - half, at + half), colours.muted)
    points = list(map(place, path))
    painter.setPen(QPen(colours.answer.ink, 2))
    painter.drawPolyline(points)
    if max(columns, rows) <= _MAX_RULED_SQUARES:
        painter.setBrush(colours.answer.ink)
        for point in points:
            painter.drawEllipse(point, side * 0.12, side * 0.12)


def _paint_pans(painter: QPainter, box: QRectF, load: str, weights: str) -> None:
    tight = (pan.replace(" + ", " +") for pan in (load, weights))
    lines = "\n=\n".join(textwrap.fill(pan, _LETTERS_IN_A_THUMBNAIL) for pan in tight).splitlines()
    painter.setPen(theme().line)
    painter.setBrush(theme().cell)
    painter.drawRect(box)
    box = box.adjusted(3, 3, -3, -3)
    height = box.height() / len(lines)
    for index, text in enumerate(lines):
        line = QRectF(box.left(), box.top() + index * height, box.width(), height)
        draw_text(painter, line, text.replace(" ", ""), theme().text, box.width() / 4.5)
