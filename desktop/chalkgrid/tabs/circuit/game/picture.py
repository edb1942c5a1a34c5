"""A level on the board: padlocks on its own parts, and hatching where nothing may go."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.labels import LABELS_FROM_PIXELS
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.tools import in_hand
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import faded


class LevelPicture(CircuitPicture):
    def __init__(self, circuit: Circuit, view: CircuitView, puzzle: CircuitPuzzle) -> None:
        super().__init__(
            circuit, view if in_hand(view, circuit).part else replace(view, tool="wire")
        )
        self._blocked = puzzle.locked - puzzle.start.keys()
        self._fixed = (puzzle.locked | puzzle.pinned) & puzzle.start.keys()

    def cell_description(self, state: CircuitState, cell: Cell) -> str:
        usual = super().cell_description(state, cell)
        is_locked = cell in self._fixed or cell in self._blocked
        return f"{usual}\n" + tr("Locked") if is_locked else usual

    def paint(self, canvas: Canvas, state: CircuitState) -> None:
        is_barred = canvas.hover in self._fixed or canvas.hover in self._blocked
        super().paint(replace(canvas, hover=None) if is_barred else canvas, state)
        if state.step is not None and state.solution is None:
            return  # A step of the working may redraw the circuit.
        canvas.fill(self._fixed, faded(canvas.theme.muted, 0.09))
        for cell in self._blocked:
            _hatch(canvas, cell)
        for cell in self._fixed & self._circuit.names.keys():
            if self._circuit.parts[cell].spare:
                canvas.outline(cell, canvas.theme.accent, 0.02, dashed=True)
            elif canvas.grid.size >= LABELS_FROM_PIXELS:
                _padlock(canvas, cell, self._circuit.parts[cell].sides)


def _hatch(canvas: Canvas, cell: Cell) -> None:
    row, column = cell
    ink, point = faded(canvas.theme.muted, 0.22), canvas.grid.point
    for share in (0.25, 0.5, 0.75, 1):
        canvas.line([point(row + share, column), point(row, column + share)], ink, 0.008)
    for share in (0.25, 0.5, 0.75):
        canvas.line([point(row + 1, column + share), point(row + share, column + 1)], ink, 0.008)


def _padlock(canvas: Canvas, cell: Cell, sides: str) -> None:
    painter, ink, size = canvas.painter, canvas.theme.muted, 0.11 * canvas.grid.size
    # Beside a lead, between its arrow and the labels.
    down, across = (0.28, 0.03) if "W" in sides or "E" in sides else (0.03, 0.31)
    corner = canvas.grid.point(cell[0] + down, cell[1] + across)
    painter.setPen(QPen(ink, size * 0.14))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    shackle = QRectF(corner + QPointF(0.2, 0.07) * size, corner + QPointF(0.6, 0.8) * size)
    painter.drawRoundedRect(shackle, 0.2 * size, 0.2 * size)
    painter.fillRect(QRectF(corner + QPointF(0, 0.42) * size, corner + QPointF(0.8, 1) * size), ink)
