"""The names, values and readings written on the board."""

from collections.abc import Container, Iterator
from functools import cache, cached_property, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.hiding import Disclosure, has_inner, shown_readings
from chalkgrid.solvers.circuit.kinds import LOGIC, METERS, SWITCHES, TRANSISTORS, Trait, has
from chalkgrid.solvers.circuit.lab import meter_reading
from chalkgrid.solvers.circuit.models import HIGH, MELTED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sliders import without_sliding
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.drawing.large_labels import Importance, Inscription, LargeLabels
from chalkgrid.tabs.circuit.drawing.lettering import (
    LEAST_SIZE,
    PART_SIZE,
    WIRE_SIZE,
    write_in_slots,
)
from chalkgrid.tabs.circuit.drawing.scene import BOARD_DIGITS, Note, Scene, node_places
from chalkgrid.tabs.circuit.drawing.slots import Planner, Slots, plan_row
from chalkgrid.tabs.circuit.drawing.symbols import EDGES
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import broken_word, meter_text, report_text
from chalkgrid.tabs.circuit.words.results import MIN_VOLTS, is_charged
from chalkgrid.tabs.circuit.words.units import quantity, unit_name
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import mix

LABELS_FROM_PIXELS, _NAMES_ON_STAGE_FROM_PIXELS = 36, 30
_MAX_CELLS_WRITTEN_LARGE = 120
_HUGE = 500
"""So many parts are seen without labels, and are not all rounded for the sake of one meter."""


def has_labels(canvas: Canvas) -> bool:
    least = _NAMES_ON_STAGE_FROM_PIXELS if canvas.is_on_stage else LABELS_FROM_PIXELS
    return canvas.grid.size >= least


def amps_text(scene: Scene, amps: complex | None, cell: Cell | None = None) -> str:
    """That of a cell is rounded together with the currents that it meets."""
    if amps is None or scene.is_surge:
        return ""
    if 0 < abs(amps) < scene.least_amps:
        return "≈ 0"
    shared = cell and scene.currents.text(cell, abs(amps))
    return shared or quantity(abs(amps), "A", BOARD_DIGITS)


def meter_label(scene: Scene, view: CircuitView, cell: Cell) -> str:
    """An ammeter agrees with the currents written round it, or with the other ammeters."""
    solution = scene.solution
    assert solution is not None
    ammeters, value = (
        solution.circuit.cells_with(Trait.READS_CURRENT),
        meter_reading(solution, cell),
    )
    is_alone = view.meters_only and len(ammeters) == 1
    if value and cell in ammeters and not is_alone and len(solution.circuit.parts) < _HUGE:
        text = scene.currents.text(cell, solution.current(cell) or 0)
        if text is not None:
            return f"−{text}" if value < 0 else text
    return meter_text(solution, cell, BOARD_DIGITS)


class Labels:
    def __init__(
        self,
        circuit: Circuit,
        view: CircuitView,
        marked: Container[Cell],
        bare: Container[Cell] = (),
        plan: Planner | None = None,
        numbered: Container[Cell] | None = None,
    ) -> None:
        """The `marked` cells show their current, and the `bare` ones only their name.

        BoardRoom is kept on the `numbered` wires, or else on all, since a step may write on any.
        """
        self._bare = bare
        self._circuit, self._view, self._marked = circuit, view, marked
        self._names = WrittenNames(circuit)
        self._planned = without_sliding(circuit)
        """So that no label moves while a slider does."""
        self._plan = cache(
            plan
            or partial(plan_row, self._planned, title_width=self._title_width, numbered=numbered)
        )

    def slots(self, cell: Cell) -> Slots:
        return self._plan(cell[0])[cell]

    def _title_width(self, cell: Cell) -> float:
        """In cells, on one line."""
        if cell not in self._names:
            return 0
        lines = title_lines(self._planned.parts[cell], self._names[cell])
        is_split = _has_inner_line(self._planned.parts[cell])
        return LEAST_SIZE * 1.1 * text_width(" ".join(lines[:1] if is_split else lines))

    def are_large(self, canvas: Canvas) -> bool:
        """A huge circuit keeps its slots on the stage too, and is read by zooming in."""
        return canvas.is_on_stage and len(self._circuit.parts) <= _MAX_CELLS_WRITTEN_LARGE

    @cached_property
    def large(self) -> LargeLabels:
        return LargeLabels(self._circuit, self._planned)

    def paint_titles(self, canvas: Canvas, cells: list[Cell]) -> None:
        if self.are_large(canvas):
            self.large.paint_titles(canvas, cells)
            return
        for cell in filter(self._names.__contains__, cells):
            boxes, title = self.slots(cell).title, list(filter(None, self._title(cell)[0]))
            room = boxes[-1].width / PART_SIZE
            if title[0].endswith("=") and text_width(joined := " ".join(title)) <= room:
                title = [joined]
            write_in_slots(
                canvas, cell, boxes, [""] * (len(boxes) - len(title)) + title, canvas.theme.text
            )

    def _title(self, cell: Cell) -> tuple[list[str], list[str]]:
        """Its lines, and a line that takes the place of the readings: a lying battery's r."""
        if cell in self._bare:
            return [self._names[cell]], []
        part = self._circuit.parts[cell]
        lines = title_lines(part, self._names[cell])
        is_split = _has_inner_line(part) and len(self.slots(cell).title) == 1
        return (lines[:1], lines[1:]) if is_split else (lines, [])

    def paint(self, canvas: Canvas, scene: Scene, cells: list[Cell]) -> None:
        readings = list(self._all_readings(canvas, scene, cells))
        if self.are_large(canvas):
            self.large.paint_readings(canvas, readings)
        else:
            for cell, texts, ink, bold, _ in readings:
                is_quiet = not bold and cell not in self._names
                size = WIRE_SIZE if is_quiet else PART_SIZE
                write_in_slots(canvas, cell, self.slots(cell).readings, texts, ink, bold, size)
        if scene.nodes:
            series = series_colours(canvas.theme)
            for node, place in node_places(scene.nodes.solution, scene.nodes.number).items():
                if node < scene.coloured_nodes:
                    badge(canvas, terminal_point(canvas, *place), str(node), series[node % 5])

    def _all_readings(
        self, canvas: Canvas, scene: Scene, cells: list[Cell]
    ) -> Iterator[Inscription]:
        theme, solution, view = canvas.theme, scene.solution, self._view
        notes = self._potentials(scene) | scene.notes
        # Where every cell has a number, the wires' are quiet and all of one size.
        wire_ink = mix(theme.muted, theme.answer.ink, 0.3 if view.wire_numbers else 1)
        for cell in cells:
            part = self._circuit.parts[cell]
            has_slots = not self.are_large(canvas) and has(part, Trait.CONSTANT_EMF)
            if note := notes.get(cell):
                texts = ["?"] if canvas.masked else note.text.split(" ")
                ink = getattr(theme, note.role).ink
                yield Inscription(
                    cell,
                    texts,
                    ink,
                    True,
                    Importance.IN_HAND if note.role == "current" else Importance.NOTE,
                )
            elif has_slots and (inner := self._title(cell)[1]):
                yield Inscription(cell, inner, theme.text, False, Importance.NOTE)
            elif (
                solution is None
                or view.needles
                or shown_readings(part, view.meters_only) is Disclosure.NOTHING
            ):
                continue
            elif cell in self._names:
                texts = self._readings(scene, solution, cell)
                texts = (["?"] if texts else []) if canvas.masked else texts
                is_harmed = cell in solution.overloaded or solution.is_on(cell, MELTED)
                ink = (theme.rejected if is_harmed else theme.answer).ink
                is_current = len(texts) == 1 and texts[0].endswith(unit_name("A"))
                importance = Importance.CURRENT if is_current else Importance.OWN
                if is_harmed or part.kind in METERS or part.kind in LOGIC:
                    importance = Importance.METER
                yield Inscription(cell, texts, ink, True, importance)
            elif part.kind == "wire" and cell in self._marked and not canvas.masked:
                amps = solution.current(cell)
                if (amps or 0) >= scene.least_amps:
                    texts = [amps_text(scene, amps, cell)]
                    yield Inscription(
                        cell, texts, wire_ink, not view.wire_numbers, Importance.CURRENT
                    )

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
            return [broken_word(part)]
        if part.kind in METERS:
            return [] if scene.is_surge else [meter_label(scene, self._view, cell)]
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
            [("−" if is_charged(solution, cell) else "") + amps_text(scene, amps, cell)]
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


def _has_inner_line(part: Part) -> bool:
    return has(part, Trait.CONSTANT_EMF) and has_inner(part)


def terminal_point(canvas: Canvas, cell: Cell, side: str, reach: float = 1.0) -> QPointF:
    """The middle of a cell or, with a side, a point this far towards that side."""
    across, down = EDGES.get(side, (0, 0))
    return canvas.grid.point(cell[0] + 0.5 + reach * down, cell[1] + 0.5 + reach * across)


def badge(canvas: Canvas, middle: QPointF, text: str, colour: QColor) -> None:
    radius = max(0.115 * canvas.grid.size, 0.45 * canvas.em, canvas.least / 1.5)
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(colour)
    canvas.painter.drawEllipse(middle, radius, radius)
    box = QRectF(middle.x() - radius * 0.85, middle.y() - radius, radius * 1.7, 2 * radius)
    draw_text(canvas.painter, box, text, canvas.theme.panel, radius * 1.5, bold=True)
