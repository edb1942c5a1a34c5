"""The two probes, and the voltmeter that hangs between them on its leads."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPen

from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.network.solution import Terminal
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.labels import Labels, badge
from chalkgrid.tabs.circuit.drawing.scene import BOARD_DIGITS, Scene
from chalkgrid.tabs.circuit.drawing.slots import LINE
from chalkgrid.tabs.circuit.drawing.symbols import EDGES, extents_of
from chalkgrid.tabs.circuit.words.fields import UNKNOWN
from chalkgrid.tabs.circuit.words.results import MIN_VOLTS
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import faded

_WIDTH, _HEIGHT, _TYPE = 1.05, 0.38, 0.26
_SHIFTS = [step / 4 for step in range(-7, 8)]
"""How far from the middle between the probes the reading may stand."""
_COVERING_COST = 60


class Probes:
    """Places are in cells."""

    def __init__(self, circuit: Circuit, probes: Sequence[Terminal], labels: Labels) -> None:
        self._circuit, self._probes, self._labels = circuit, probes, labels
        self._tips = [self._tip(*probe) for probe in probes]
        self._read: tuple[Scene, str] | None = None

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        theme, grid = canvas.theme, canvas.grid
        tips = [grid.point(tip.y(), tip.x()) for tip in self._tips]
        inks = theme.rejected.ink, theme.text
        if len(tips) == 2 and scene.solution:
            if self._read is None or self._read[0] is not scene:
                self._read = scene, self._reading(scene)
            # On a crowded board the reading stays as large as ordinary text.
            unit = max(grid.size, 4 * canvas.em)
            text = UNKNOWN if canvas.masked or canvas.asking else self._read[1]
            width = max(_WIDTH, _TYPE * text_width(text, True) + 0.13)
            box = QRectF(0, 0, width * unit, _HEIGHT * unit)
            box.moveCenter(grid.point(self._place.y(), self._place.x()))
            for tip, ink in zip(tips, inks, strict=True):
                canvas.line([tip, box.center()], faded(ink, 0.5), 0.015, dashed=True)
            canvas.painter.setPen(QPen(theme.read.ink, 0.025 * unit))
            canvas.painter.setBrush(theme.read.fill)
            canvas.painter.drawRoundedRect(box, 0.1 * unit, 0.1 * unit)
            inside = box.adjusted(0.06 * unit, 0, -0.06 * unit, 0)
            draw_text(canvas.painter, inside, text, theme.text, _TYPE * unit, bold=True)
        for tip, sign, ink in zip(tips, "+−", inks, strict=False):
            badge(canvas, tip, sign, ink)

    def _reading(self, scene: Scene) -> str:
        assert scene.solution is not None
        volts = scene.solution.between(*self._probes)
        if volts is None:
            return "—"
        value = abs(volts) if scene.solution.is_alternating else volts.real
        is_leak = scene.least_amps and abs(value) < MIN_VOLTS
        return quantity(0 if is_leak else value, "V", BOARD_DIGITS)

    def _tip(self, cell: Cell, side: str) -> QPointF:
        reach = 0 if self._circuit.parts[cell].kind == "wire" else 0.85
        return QPointF(cell[1] + 0.5, cell[0] + 0.5) + QPointF(*EDGES[side]) * reach

    @cached_property
    def _place(self) -> QPointF:
        """Near both probes, where it covers the least."""
        middle = QLineF(self._tips[0], self._tips[1]).center()
        board = QRectF(0, 0, self._circuit.columns, self._circuit.rows)
        taken = self._taken_near(middle)

        def cost(place: QPointF) -> tuple[bool, float]:
            box = QRectF(place.x() - _WIDTH / 2, place.y() - _HEIGHT / 2, _WIDTH, _HEIGHT)
            covered = (box & each for each in filter(box.intersects, taken))
            area = sum(each.width() * each.height() for each in covered)
            return not board.contains(box), _COVERING_COST * area + QLineF(place, middle).length()

        return min((middle + QPointF(*shift) for shift in product(_SHIFTS, _SHIFTS)), key=cost)

    def _taken_near(self, middle: QPointF) -> list[QRectF]:
        taken = [QRectF(tip.x() - 0.2, tip.y() - 0.2, 0.4, 0.4) for tip in self._tips]
        for (row, column), part in self._circuit.parts.items():
            if max(abs(row + 0.5 - middle.y()), abs(column + 0.5 - middle.x())) < 3.5:
                title, readings = self._labels.slots((row, column))
                boxes = [QRectF(box.left, box.top, box.width, LINE) for box in title + readings]
                boxes += [
                    QRectF(left, top, right - left, bottom - top).adjusted(-0.1, -0.1, 0.1, 0.1)
                    for left, top, right, bottom in extents_of(
                        part, core_side(self._circuit, (row, column))
                    )
                ]
                taken += [box.translated(column, row) for box in boxes]
        return taken
