"""The names, values and readings written on the board."""

from collections.abc import Container
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from chalkgrid.language import tr
from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.hiding import Disclosure, has_inner, shown_readings
from chalkgrid.solvers.circuit.kinds import LOGIC, METERS, SWITCHES, TRANSISTORS, WIRES, Trait, has
from chalkgrid.solvers.circuit.models import HIGH, MELTED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.drawing.scene import BOARD_DIGITS, Note, Scene, node_places
from chalkgrid.tabs.circuit.drawing.slots import LINE, LabelBox, Planner, plan_slots
from chalkgrid.tabs.circuit.drawing.symbols import EDGES
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import meter_text, report_text
from chalkgrid.tabs.circuit.words.results import MIN_VOLTS, is_charged
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import mix

LABELS_FROM_PIXELS = 36
_PART_SIZE, _WIRE_SIZE = 0.19, 0.145
_LARGEST_EMS = 2.4
_LEGIBLE_PIXELS = 8
_NOTE_GAP = 0.1


def amps_text(scene: Scene, amps: complex | None) -> str:
    if amps is None or scene.is_surge:
        return ""
    return "≈ 0" if 0 < abs(amps) < scene.least_amps else quantity(abs(amps), "A", BOARD_DIGITS)


class Labels:
    def __init__(
        self,
        circuit: Circuit,
        view: CircuitView,
        marked: Container[Cell],
        bare: Container[Cell] = (),
        plan: Planner = plan_slots,
    ) -> None:
        """The `marked` cells show their current, and the `bare` ones only their name."""
        self._bare = bare
        self._circuit, self._view, self._marked = circuit, view, marked
        self._slots, self._names = plan(circuit), WrittenNames(circuit)

    def paint_titles(self, canvas: Canvas, cells: list[Cell]) -> None:
        for cell in filter(self._names.__contains__, cells):
            boxes, title = self._slots[cell].title, self._title(cell)[0]
            room = boxes[0].width * canvas.grid.size / _pixels(canvas, _PART_SIZE)
            if title[0].endswith("=") and text_width(joined := " ".join(title)) <= room:
                title = [joined]
            boxes = boxes[-len([line for line in title if line]) :]
            _write(canvas, cell, boxes, title, canvas.theme.text)

    def _title(self, cell: Cell) -> tuple[list[str], list[str]]:
        """Its lines, and a line that takes the place of the readings: a lying battery's r."""
        if cell in self._bare:
            return [self._names[cell]], []
        part = self._circuit.parts[cell]
        lines = title_lines(part, self._names[cell])
        is_split = (
            has(part, Trait.CONSTANT_EMF) and has_inner(part) and len(self._slots[cell].title) == 1
        )
        return (lines[:1], lines[1:]) if is_split else (lines, [])

    def paint(self, canvas: Canvas, scene: Scene, cells: list[Cell]) -> None:
        theme, solution = canvas.theme, scene.solution
        notes, wires = self._potentials(scene) | scene.notes, []
        for cell in cells:
            part, slots = self._circuit.parts[cell], self._slots[cell]
            if note := notes.get(cell):
                ink = getattr(theme, note.role).ink
                texts = ["?"] if canvas.masked else note.text.split(" ")
                if part.kind in WIRES and len(slots.readings) > 1:
                    texts = texts[0].rsplit(NO_BREAK, 1)
                _write(canvas, cell, tuple(map(_spaced, slots.readings)), texts, ink, bold=True)
            elif has(part, Trait.CONSTANT_EMF) and (inner := self._title(cell)[1]):
                _write(canvas, cell, slots.readings, inner, theme.text)
            elif (
                solution is None
                or shown_readings(part, self._view.meters_only) is Disclosure.NOTHING
            ):
                continue
            elif cell in self._names:
                texts = self._readings(scene, solution, cell)
                texts = (["?"] if texts else []) if canvas.masked else texts
                role = theme.rejected if cell in solution.overloaded else theme.answer
                _write(canvas, cell, slots.readings, texts, role.ink, bold=True)
            elif part.kind == "wire" and cell in self._marked and not canvas.masked:
                wires.append(cell)
        if wires:
            self._paint_wires(canvas, scene, wires)
        if scene.nodes:
            series = series_colours(theme)
            for node, place in node_places(scene.nodes.solution, scene.nodes.number).items():
                if node < scene.coloured_nodes:
                    badge(canvas, terminal_point(canvas, *place), str(node), series[node % 5])

    def _potentials(self, scene: Scene) -> dict[Cell, Note]:
        """A number on one wire of each net backs its colour."""
        solution = scene.solution
        if solution is None or not self._view.potentials or self._view.meters_only:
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
        if volts is not None and abs(volts) < MIN_VOLTS and scene.least_amps:
            volts = 0
        if part.kind in LOGIC:
            return [str(int(solution.is_on(cell, HIGH)))]
        if solution.is_on(cell, MELTED):
            return [tr("melted")]
        if part.kind in METERS:
            return [] if scene.is_surge else [meter_text(solution, cell, BOARD_DIGITS)]
        is_label = has(part, Trait.JOINS_BY_NAME)
        voltage = "—"
        if volts is not None:
            is_signed = is_label and not solution.is_alternating
            voltage = quantity(volts.real if is_signed else abs(volts), "V", BOARD_DIGITS)
        is_open = has(part, Trait.ON_OFF) and not solution.layout.is_closed(cell)
        if is_label or (is_open and volts is not None):
            return [voltage]
        amps = solution.through(cell) if part.kind in TRANSISTORS else solution.current(cell)
        texts = (
            [("−" if is_charged(solution, cell) else "") + amps_text(scene, amps)]
            if cell in self._marked
            else []
        )
        shown = shown_readings(part)
        if cell in solution.overloaded:
            texts.append(tr("overload"))
        elif self._view.voltages and volts is not None and part.kind not in SWITCHES:
            texts += [voltage] if shown >= Disclosure.VOLTAGE else []
        elif shown < Disclosure.ALL:
            return texts
        elif has(part, Trait.CAPACITIVE) and volts is not None and not solution.is_alternating:
            texts.append(quantity(part.farads * volts.real, "C", BOARD_DIGITS))
        elif LOOKS[part.kind].shows_report:
            texts.append(report_text(solution, cell, BOARD_DIGITS)[1])
        return texts

    def _paint_wires(self, canvas: Canvas, scene: Scene, cells: list[Cell]) -> None:
        """Where every cell has a number, the wires' are quiet and all of one size."""
        assert scene.solution is not None
        is_quiet, ink = self._view.wire_numbers, canvas.theme.answer.ink
        ink = mix(canvas.theme.muted, ink, 0.3) if is_quiet else ink
        pixels = int(_pixels(canvas, _WIRE_SIZE if is_quiet else _PART_SIZE))
        text_of = cache(partial(amps_text, scene))  # A branch repeats one number.
        for cell in cells:
            amps, boxes = scene.solution.current(cell), self._slots[cell].readings
            if not boxes or (amps or 0) < scene.least_amps:
                continue
            texts = text_of(amps).split(NO_BREAK, len(boxes) - 1)
            for box, text in zip(boxes, texts, strict=False):
                if not is_quiet or text_width(text) * pixels <= box.width * canvas.grid.size:
                    _write_line(canvas, cell, box, text, ink, pixels, not is_quiet)


def _spaced(box: LabelBox) -> LabelBox:
    """Notes stand on every cell of a row, and need a gap to be read apart."""
    if box.align != 0.5 or box.turned:
        return box
    return box._replace(left=box.left + _NOTE_GAP / 2, width=box.width - _NOTE_GAP)


def _pixels(canvas: Canvas, size: float) -> float:
    """Small cells give their labels a larger share."""
    usual = size * canvas.grid.size
    return min(max(usual, min(4.2 * size * canvas.em, 1.3 * usual)), canvas.em * _LARGEST_EMS)


def _write(
    canvas: Canvas,
    cell: Cell,
    boxes: tuple[LabelBox, ...],
    texts: list[str],
    ink: QColor,
    bold: bool = False,
) -> None:
    """A text to a box, or all on one line in a single box; only the last if that is too long."""
    texts = [text for text in texts if text]
    unit, pixels = canvas.grid.size, _pixels(canvas, _PART_SIZE)
    if len(texts) > 1 and len(boxes) > 1 and not _is_legible(texts[1], boxes[1], unit, bold):
        texts = [texts[0].removesuffix(f"{NO_BREAK}="), *texts[1:]]
    lines = (
        [(text, text.split(" ")[0]) for text in texts]
        if len(boxes) > 1
        else [("\N{EN SPACE}".join(texts).replace("=\N{EN SPACE}", "= "), *texts[-1:])]
    )
    for box, spellings in zip(boxes, lines, strict=False):
        if fitting := [each for each in spellings if _is_legible(each, box, unit, bold)]:
            _write_line(canvas, cell, box, fitting[0], ink, pixels, bold)


def _write_line(
    canvas: Canvas, cell: Cell, box: LabelBox, text: str, ink: QColor, pixels: float, bold: bool
) -> None:
    painter, width, height = canvas.painter, box.width * canvas.grid.size, LINE * canvas.grid.size
    corner = canvas.grid.point(cell[0] + box.top, cell[1] + box.left)
    if box.turned:
        painter.save()
        painter.translate(corner.x(), corner.y() + width)
        painter.rotate(-90)
        draw_text(painter, QRectF(0, 0, width, height), text, ink, pixels, bold)
        painter.restore()
    else:
        area = QRectF(corner.x(), corner.y(), width, height)
        draw_text(painter, area, text, ink, pixels, bold, box.align)


def _is_legible(text: str, box: LabelBox, unit: float, bold: bool) -> bool:
    return text_width(text, bold) * _LEGIBLE_PIXELS <= box.width * unit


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
