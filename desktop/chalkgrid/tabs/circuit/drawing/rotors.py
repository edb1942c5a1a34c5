"""The marks that go round a motor as it turns."""

from math import copysign

from PySide6.QtCore import QRectF, Qt

from chalkgrid.solvers.circuit.kinds import Trait
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.symbols import symbol_of
from chalkgrid.tabs.circuit.view import MIN_REPORTED
from chalkgrid.widgets.board.canvas import Canvas

_USUAL_SPEED = 500
_MAX_DEGREES_A_SECOND = 900


class Rotors:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._degrees = dict.fromkeys(circuit.cells_with(Trait.ROTATES), 0.0)
        self._clock = 0.0

    def speeds(self, solution: Solution | None) -> dict[Cell, float]:
        """Of the motors that turn. Alternating current only shakes them."""
        if solution is None or solution.is_alternating:
            return {}
        speeds = {cell: (solution.report(cell) or ("", 0))[1] or 0 for cell in self._degrees}
        return {cell: speed for cell, speed in speeds.items() if abs(speed) > MIN_REPORTED}

    def paint(self, canvas: Canvas, solution: Solution | None) -> None:
        """Slowed far down, by a root, so that the eye can follow any speed."""
        passed = min(max(canvas.clock - self._clock, 0), 0.1)
        self._clock = canvas.clock or self._clock
        pen = canvas.pen(canvas.theme.done.ink, 0.09)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        canvas.painter.setPen(pen)
        for cell, speed in self.speeds(solution).items():
            pace = min(360 * (abs(speed) / _USUAL_SPEED) ** 0.7, _MAX_DEGREES_A_SECOND)
            self._degrees[cell] -= copysign(pace, speed) * passed
            ring = symbol_of(self._circuit.parts[cell], ansi=False).body.boundingRect()
            box = QRectF(ring.topLeft() * canvas.grid.size, ring.size() * canvas.grid.size)
            box.translate(canvas.grid.centre(cell))
            for third in (0, 120, 240):
                begin = (self._degrees[cell] * bool(canvas.clock) + third + 60) % 360
                canvas.painter.drawArc(box, round(16 * begin), 16 * 55)
