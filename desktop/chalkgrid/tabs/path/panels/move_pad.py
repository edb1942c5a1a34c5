"""A little board on which the moves are switched on and off."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.path.words.rules import direction
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.style import em

_REACH = 2


class _Key(Button):
    def sizeHint(self) -> QSize:
        return QSize(round(em(self) * 1.9), round(em(self) * 1.9))


class MovePad(QWidget):
    def __init__(self, toggle: Callable[[Move], None]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Moves"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._keys: dict[Move, Button] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for down, right in product(range(-_REACH, _REACH + 1), repeat=2):
            move = Move(right, -down)
            key: QWidget = Label("●")
            if move.length:
                glyph, name = partial(_paint_move, move), f"move_{move.word}"
                key = self._keys[move] = _Key(
                    direction(move), partial(toggle, move), glyph, name=name
                )
                key.setCheckable(True)

            grid.addWidget(key, down + _REACH, right + _REACH, Qt.AlignmentFlag.AlignCenter)

    def show_moves(self, moves: Sequence[Move]) -> None:
        chosen = {move.times(1) for move in moves}
        for move, key in self._keys.items():
            key.setChecked(move in chosen)


def _paint_move(move: Move, painter: QPainter, square: QRectF, colour: QColor) -> None:
    """The outer ring is drawn lightly, since few tasks need it."""
    side = square.width()
    along = QPointF(move.right, move.down) * (side * (0.4 if move.length == 1 else 0.3))
    along *= 1 / math.hypot(move.right, move.up)
    across, tip = QPointF(-along.y(), along.x()) * 0.6, square.center() + along
    pen = QPen(colour, side * (0.13 if move.length == 1 else 0.06), c=Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawLine(square.center() - along, tip)
    painter.drawPolyline([tip - along * 0.7 + across, tip, tip - along * 0.7 - across])
