"""The names, values and readings written on the board."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import LOGIC, TRANSISTORS, WIRES
from chalkgrid.solvers.circuit.models import HIGH, MELTED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.drawing.scene import BOARD_DIGITS, Note, Scene, node_places
from chalkgrid.tabs.circuit.drawing.slots import LINE, LabelBox, arm_box, plan_slots
from chalkgrid.tabs.circuit.drawing.symbols import EDGES
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import report_text
from chalkgrid.tabs.circuit.words.results import LEAST_VOLTS
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width

LABELS_FROM_PIXELS = 36
_ARMS_FROM_PIXELS = 60
_PART_SIZE, _WIRE_SIZE = 0.18, 0.16
_ARM_SIZE, _ARM_LINE = 0.135, 0.16
_LARGEST_EMS = 2.4
_LEGIBLE_PIXELS = 8


def amps_text(scene: Scene, amps: complex | None) -> str:
    if amps is None or scene.is_surge:
        return ""
    return "≈ 0" if 0 < abs(amps) < scene.least_amps else quantity(abs(amps), "A", BOARD_DIGITS)


class Labels:
    def __init__(self, circuit: Circuit, view: CircuitView) -> None:
        self._circuit, self._view = circuit, view
        self._slots, self._names = plan_slots(circuit), WrittenNames(circuit)

    def paint_titles(self, canvas: Canvas, cells: list[Cell]) -> None:
        for cell in filter(self._names.__contains__, cells):
            title = title_lines(self._circuit.parts[cell], self._names[cell])
            _write(canvas, cell, self._slots[cell].title, title, canvas.theme.text, _PART_SIZE)

    def paint(self, canvas: Canvas, scene: Scene, cells: list[Cell]) -> None:
        theme, solution = canvas.theme, scene.solution
        notes = self._potentials(scene) | scene.notes
        for cell in cells:
            part, slots = self._circuit.parts[cell], self._slots[cell]

            if note := notes.get(cell):
                ink = getattr(theme, note.role).ink
                texts = ["?"] if canvas.masked else note.text.split(" ")
                if part.kind in WIRES and len(slots.readings) > 1:
                    texts = texts[0].rsplit("\N{NO-BREAK SPACE}", 1)
                _write(canvas, cell, slots.readings, texts, ink, _PART_SIZE, bold=True)
            elif solution and cell in self._names:
                texts = ["?"] if canvas.masked else self._readings(scene, solution, cell)
                role = theme.rejected if cell in solution.overloaded else theme.answer
                _write(canvas, cell, slots.readings, texts, role.ink, _PART_SIZE, bold=True)
            elif solution and part.kind in WIRES and self._view.wire_numbers and not canvas.masked:
                self._paint_wire(canvas, scene, solution, cell)
        if scene.nodes:
            series = series_colours(theme)
            for node, place in node_places(scene.nodes.solution, scene.nodes.number).items():
                if node < scene.coloured_nodes:
                    badge(canvas, terminal_point(canvas, *place), str(node), series[node % 5])

    def _potentials(self, scene: Scene) -> dict[Cell, Note]:
        """A number on one wire of each net backs its colour."""
        solution = scene.solution
        if solution is None or not self._view.potentials:
            return {}
        volts = abs(solution.potentials) if solution.is_alternating else solution.potentials
        places = node_places(solution, np.arange(solution.layout.nets))
        return {
            cell: Note(quantity(volts[net], "V", BOARD_DIGITS), "read")
            for net, (cell, side) in places.items()
            if not side and not solution.response.dead[net]
        }

    def _readings(self, scene: Scene, solution: Solution, cell: Cell) -> list[str]:
        part, volts = self._circuit.parts[cell], solution.voltage(cell)
        if volts is not None and abs(volts) < LEAST_VOLTS and scene.least_amps:
            volts = 0
        if part.kind in LOGIC:
            return [str(int(solution.is_on(cell, HIGH)))]
        if solution.is_on(cell, MELTED):
            return [tr("melted")]
        is_meter = part.kind in ("voltmeter", "label")
        is_open = part.kind == "switch" and not solution.layout.is_closed(cell)
        if (is_meter or is_open) and volts is not None:
            is_signed = is_meter and not solution.is_alternating
            return [quantity(volts.real if is_signed else abs(volts), "V", BOARD_DIGITS)]
        amps = solution.through(cell) if part.kind in TRANSISTORS else solution.current(cell)
        texts = ["—" if is_meter else amps_text(scene, amps)]
        if cell in solution.overloaded:
            texts.append(tr("overload"))
        elif part.kind == "capacitor" and volts is not None and not solution.is_alternating:
            texts.append(quantity(part.farads * volts.real, "C", BOARD_DIGITS))
        elif part.kind in ("motor", "accumulator"):
            texts.append(report_text(solution, cell, BOARD_DIGITS)[1])
        return texts

    def _paint_wire(self, canvas: Canvas, scene: Scene, solution: Solution, cell: Cell) -> None:
        part, ink = self._circuit.parts[cell], canvas.theme.answer.ink
        amps = solution.current(cell)
        if scene.least_amps and (amps or 0) < scene.least_amps:
            return
        if len(part.sides) <= 2:
            text = amps_text(scene, amps)
            _write(canvas, cell, self._slots[cell].readings, [text], ink, _WIRE_SIZE)
            return
        if canvas.grid.size < _ARMS_FROM_PIXELS:
            return
        for side in "NW" if part.kind == "crossing" else part.sides:
            arm = solution.arm(cell, side)
            box, text = arm_box(part.sides, side), amps_text(scene, arm)
            if abs(arm or 0) < scene.least_amps:
                continue
            roomy = text_width(text) * max(canvas.em * 0.8, 0.12 * canvas.grid.size)
            if roomy <= box.width * canvas.grid.size:
                nearer = box._replace(top=box.top + _ARM_LINE * (box.top < 0.5))
                _write(canvas, cell, (nearer,), [text], ink, _ARM_SIZE)
            else:
                boxes = box, box._replace(top=box.top + _ARM_LINE)
                _write(canvas, cell, boxes, text.split("\N{NO-BREAK SPACE}"), ink, _ARM_SIZE)


def _write(
    canvas: Canvas,
    cell: Cell,
    boxes: tuple[LabelBox, ...],
    texts: list[str],
    ink: QColor,
    size: float,
    bold: bool = False,
) -> None:
    """A text to a box, or all on one line in a single box; only the last if that is too long."""
    texts = [text for text in texts if text]
    unit, painter = canvas.grid.size, canvas.painter
    pixels = min(
        max(size * unit, min(canvas.em * 0.75, 1.25 * size * unit)), canvas.em * _LARGEST_EMS
    )
    lines = (
        [(text, text.split(" ")[0]) for text in texts]
        if len(boxes) > 1
        else [("\N{EN SPACE}".join(texts).replace("=\N{EN SPACE}", "= "), *texts[-1:])]
    )
    for box, spellings in zip(boxes, lines, strict=False):
        width, height = box.width * unit, LINE * unit
        fitting = [each for each in spellings if text_width(each, bold) * _LEGIBLE_PIXELS <= width]
        corner = canvas.grid.point(cell[0] + box.top, cell[1] + box.left)
        if fitting and box.turned:
            painter.save()
            painter.translate(corner.x(), corner.y() + width)
            painter.rotate(-90)
            draw_text(painter, QRectF(0, 0, width, height), fitting[0], ink, pixels, bold)
            painter.restore()
        elif fitting:
            area = QRectF(corner.x(), corner.y(), width, height)
            draw_text(painter, area, fitting[0], ink, pixels, bold, box.align)


def terminal_point(canvas: Canvas, cell: Cell, side: str, reach: float = 1.0) -> QPointF:
    """The middle of a cell or, with a side, a point this far towards that side."""
    across, down = EDGES.get(side, (0, 0))
    return canvas.grid.point(cell[0] + 0.5 + reach * down, cell[1] + 0.5 + reach * across)


def badge(canvas: Canvas, middle: QPointF, text: str, colour: QColor) -> None:
    radius = max(0.115 * canvas.grid.size, 0.45 * canvas.em)
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(colour)
    canvas.painter.drawEllipse(middle, radius, radius)
    box = QRectF(middle.x() - radius * 0.85, middle.y() - radius, radius * 1.7, 2 * radius)
    draw_text(canvas.painter, box, text, canvas.theme.panel, radius * 1.5, bold=True)
