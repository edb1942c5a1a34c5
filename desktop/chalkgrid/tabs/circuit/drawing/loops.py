"""What a teacher chalks on a circuit for Kirchhoff's rules: letters at the junctions, and a round
arrow in each loop."""

from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath

from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.methods.skeleton import Loop
from chalkgrid.solvers.circuit.network.layout import Mask
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.tabs.circuit.drawing.labels import badge
from chalkgrid.tabs.circuit.drawing.scene import Chalk, Scene
from chalkgrid.tabs.circuit.drawing.slots import LINE, plan_slots
from chalkgrid.tabs.circuit.drawing.symbols import EDGES
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text

_MIN_RADIUS, _MAX_RADIUS = 0.17, 0.45
_AIR = 0.07
_SYMBOL_REACH, _WIRE_REACH, _JUNCTION_REACH = 0.27, 0.06, 0.16
_TRIALS = 41
"""Places tried across a loop, and down it."""
_BAND = 0.26
_ARC_FROM, _ARC_SWEEP = 200, 270

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in cells."""


class Round(NamedTuple):
    x: float
    y: float
    radius: float


class LoopsPainter:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._rounds: dict[tuple[Box, ...] | None, list[Round]] = {}

    def paint(self, canvas: Canvas, scene: Scene, labels: tuple[Box, ...] | None) -> None:
        """The arrows avoid these `labels`, or else those in the cells' own slots."""
        if scene.loops and labels not in self._rounds:
            loops = list(scene.loops.values())
            self._rounds[labels] = place_rounds(self._circuit, loops, scene, labels)
        for chalk, place in zip(scene.loops, self._rounds.get(labels, ()), strict=False):
            ink = getattr(canvas.theme, chalk.role).ink
            _paint_round(canvas, place, chalk, ink)
        for cell, chalk in scene.junctions.items():
            badge(
                canvas, canvas.grid.centre(cell), chalk.text, getattr(canvas.theme, chalk.role).ink
            )


def place_rounds(
    circuit: Circuit, loops: list[Loop], scene: Scene, labels: tuple[Box, ...] | None = None
) -> list[Round]:
    """Each arrow goes where its loop has most room, and of equal places nearest to the middle."""
    taken, rounds = [*_inked(circuit, scene, labels is None), *(labels or ())], []
    for loop in loops:
        corners = np.array(loop.route, float)[:, ::-1] + 0.5
        low, high = corners.min(axis=0), corners.max(axis=0)
        points = np.stack(np.meshgrid(*np.linspace(low, high, _TRIALS).T), -1).reshape(-1, 2)
        points = points[_are_inside(points, corners)]
        boxes = np.array(taken)
        boxes = boxes[((boxes[:, 2:] >= low) & (boxes[:, :2] <= high)).all(axis=1)]
        gaps = np.maximum(boxes[:, :2] - points[:, None], points[:, None] - boxes[:, 2:]).clip(0)
        room = (np.hypot(gaps[..., 0], gaps[..., 1]).min(axis=1) - _AIR).clip(None, _MAX_RADIUS)
        best = np.argmax(room - 0.03 * np.hypot(*((points - (low + high) / 2) / (high - low)).T))
        (x, y), radius = points[best].tolist(), max(float(room[best]), _MIN_RADIUS)
        rounds.append(Round(x, y, radius))
        taken.append((x - radius, y - radius, x + radius, y + radius))
    return rounds


def _are_inside(points: Numbers, corners: Numbers) -> Mask:
    """Whether the loop goes clockwise round each point."""
    turns = np.zeros(len(points))
    for (x, top), (_, bottom) in pairwise(corners):
        turns += (points[:, 0] < x) * (1 * (points[:, 1] < bottom) - (points[:, 1] < top))
    return turns.astype(bool)


def _inked(circuit: Circuit, scene: Scene, has_slots: bool) -> list[Box]:
    """Wires, symbols, titles and the lines on which a branch's current is written."""
    # Kirchhoff's loops are wiped off before the currents get their values.
    boxes, lines = [], 1 if scene.junctions else 2
    for cell, slots in plan_slots(circuit).items():
        part, x, y = circuit.parts[cell], cell[1] + 0.5, cell[0] + 0.5
        reach = _JUNCTION_REACH if len(part.sides) > 2 else _WIRE_REACH
        reach = reach if part.kind in WIRES else _SYMBOL_REACH
        boxes.append((x - reach, y - reach, x + reach, y + reach))
        for across, down in (EDGES[side] for side in part.sides):
            ends = (x + across, x), (y + down, y)
            low, high = [min(e) - _WIRE_REACH for e in ends], [max(e) + _WIRE_REACH for e in ends]
            boxes.append((low[0], low[1], high[0], high[1]))
        labels = *slots.title, *slots.readings[: lines * (cell in scene.signposts)]
        for label in labels if has_slots else ():
            left, top = cell[1] + label.left, cell[0] + label.top
            boxes.append((left, top, left + label.width, top + LINE))
    return boxes


def paint_band(canvas: Canvas, scene: Scene) -> None:
    """A stroke of a marker pen under the wires of the loop in hand."""
    for chalk, loop in scene.loops.items():
        if chalk.role == "current":
            canvas.line(list(map(canvas.grid.centre, loop.route)), canvas.theme.current.fill, _BAND)


def _paint_round(canvas: Canvas, place: Round, chalk: Chalk, ink: QColor) -> None:
    middle, radius = canvas.grid.point(place.y, place.x), place.radius * canvas.grid.size
    box = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
    arc = QPainterPath()
    arc.arcMoveTo(box, _ARC_FROM)
    arc.arcTo(box, _ARC_FROM, -_ARC_SWEEP)
    canvas.painter.strokePath(arc, canvas.pen(ink, 0.03))
    angle, neck = radians(_ARC_FROM - _ARC_SWEEP - 12), arc.currentPosition()
    head = min(0.16 * canvas.grid.size, 0.7 * radius)
    along, out = QPointF(sin(angle), cos(angle)) * head, QPointF(cos(angle), -sin(angle)) * head
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(ink)
    canvas.painter.drawPolygon([neck + along, neck + out * 0.45, neck - out * 0.45])
    pixels = min(0.26 * canvas.grid.size, 1.05 * radius)
    inside = box.adjusted(0.2 * radius, 0, -0.2 * radius, 0)
    if canvas.is_on_stage:
        pixels = max(pixels, canvas.least)
        inside = box.adjusted(-pixels, -pixels, pixels, pixels)
    draw_text(canvas.painter, inside, chalk.text, ink, pixels, bold=True)
