"""The labels on the stage, whose type is too large for the slots of a cell.

Each takes the nearest free place beside its cell, in order of importance, and one that finds none
is left out. Lengths are in cells.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPen

from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.free_places import BoardRoom, LabelPlace, WantedPlace, place_all
from chalkgrid.tabs.circuit.drawing.slots import one_to_a_branch
from chalkgrid.tabs.circuit.drawing.symbols import Extent, extents_of
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width

MARGIN_EMS = 1.1
"""The stage keeps this free beside the board and above it, for labels."""
_CROWDED_LINE = 0.4
"""With type this large beside a cell, nobody could tell whose current a number is."""
_SIZE, _LEAN, _INK_GAP = 0.17, 0.25, 0.05
_USUAL_EMS = 4.3
"""The width of a usual reading."""
_SLACK_EMS = 0.1
_NUMBER = re.compile(r"\d[\d.,]{0,4}(?![\d.,])")
_AFTER_EQUALS = re.compile(r"(?<=[=,])\s")

Lines = Sequence[str]


class Importance(IntEnum):
    """The order in which readings are given room."""

    IN_HAND = auto()
    NOTE = auto()
    METER = auto()
    OWN = auto()
    """Of one part alone, such as its voltage."""
    CURRENT = auto()
    """The same all along a branch."""


class Inscription(NamedTuple):
    cell: Cell
    texts: list[str]
    ink: QColor
    bold: bool
    importance: Importance


class LargeLabels:
    def __init__(self, circuit: Circuit, planned: Circuit) -> None:
        """Titles are written for the `circuit`, in places that are found for the `planned` one."""
        self._circuit, self._planned, self._names = circuit, planned, WrittenNames(circuit)
        self._one_to_a_branch = one_to_a_branch(circuit)
        self._is_in_time = circuit.analysis() == "transient"
        self.boxes: list[Extent] = []
        """Of the labels that were painted last."""
        self._plans: dict[object, tuple[BoardRoom, dict[Cell, LabelPlace | None]]] = {}

    def paint_titles(self, canvas: Canvas, cells: list[Cell]) -> None:
        places = self._plan(canvas)[1]
        for cell in cells:
            if place := places.get(cell):
                lines = self._title_forms(self._circuit, cell)[place.form]
                _write(canvas, place, lines, canvas.theme.text, False)

    def paint_readings(self, canvas: Canvas, readings: list[Inscription]) -> None:
        line = _line(canvas)
        readings = sorted(
            (each for each in readings if any(each.texts)), key=lambda r: r.importance
        )
        if line > _CROWDED_LINE:
            readings = [each for each in readings if each.importance <= Importance.METER]
        if _USUAL_EMS * line > 1:
            readings = list(self._thinned(readings))
        forms = [_reading_forms(each.texts) for each in readings]
        wishes = tuple(
            WantedPlace(
                each.cell,
                tuple(self._reading_size(lines, each.bold, line) for lines in ways),
                _LEAN,
            )
            for each, ways in zip(readings, forms, strict=True)
        )
        room, titles = self._plan(canvas)
        places = place_all(room, wishes)
        self.boxes = [place.box for place in (*titles.values(), *places) if place]
        for each, ways, wish, place in zip(readings, forms, wishes, places, strict=True):
            if place is None and each.importance is Importance.IN_HAND:
                place = self._clear_a_place(canvas, wish)
            if place:
                _write(canvas, place, ways[place.form], each.ink, each.bold)

    def _reading_size(self, lines: Lines, bold: bool, line: float) -> tuple[float, int]:
        """In whole ems, and in time as for its longest digits, so that it keeps its place."""
        if self._is_in_time:
            lines = [_NUMBER.sub("0.000", each) if NO_BREAK in each else each for each in lines]
        return line * ceil(_size(lines, bold, 1)[0] - _SLACK_EMS), len(lines)

    def _thinned(self, readings: list[Inscription]) -> Iterator[Inscription]:
        """Where a number in every cell has no room, each is written once."""
        noted = set()
        for each in sorted(
            readings, key=lambda each: (each.importance, each.cell not in self._names)
        ):
            if each.importance <= Importance.NOTE:
                is_news = each.cell in self._names or tuple(each.texts) not in noted
                noted.add(tuple(each.texts))
            else:
                is_news = each.importance < Importance.CURRENT or each.cell in self._one_to_a_branch
            if is_news:
                yield each

    def _clear_a_place(self, canvas: Canvas, wish: WantedPlace) -> LabelPlace | None:
        """What the step has just found is written over the titles rather than left out."""
        (place,) = place_all(room_on(self._planned, canvas)._replace(named=()), (wish,))
        if place:
            left, top, right, bottom = place.box
            box = QRectF(canvas.grid.point(top, left), canvas.grid.point(bottom, right))
            canvas.painter.setPen(QPen(canvas.theme.line, 1))
            canvas.painter.setBrush(canvas.theme.panel)
            canvas.painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 4, 4)
        return place

    def _title_forms(self, circuit: Circuit, cell: Cell) -> list[Lines]:
        """On one line, on two, on more, and last of all the name alone."""
        lines = list(filter(None, title_lines(circuit.parts[cell], self._names[cell])))
        pieces = [piece for line in lines for piece in _AFTER_EQUALS.split(line) if piece]
        is_one_phrase = len(lines) == 1 or "=" not in lines[-1]
        return [[" ".join(lines)] if is_one_phrase else lines, lines, pieces, [self._names[cell]]]

    def _lean(self, cell: Cell) -> float:
        """Above a part that lies; low beside one that stands, clear of the row above."""
        return _LEAN / 2 if {"N", "S"} <= set(self._circuit.parts[cell].sides) else -_LEAN

    def _plan(self, canvas: Canvas) -> tuple[BoardRoom, dict[Cell, LabelPlace | None]]:
        """The titles' places, and the room that they leave."""
        line = _line(canvas)
        if (screen := (line, _margins(canvas))) not in self._plans:
            room, places = room_on(self._planned, canvas), dict[Cell, LabelPlace | None]()
            forms = {cell: self._title_forms(self._planned, cell) for cell in self._names}
            for chosen in (range(3), range(3, 4)):
                wishes = tuple(
                    WantedPlace(
                        cell,
                        tuple(_size(ways[n], False, line) for n in chosen),
                        self._lean(cell),
                        True,
                    )
                    for cell, ways in forms.items()
                    if not places.get(cell)
                )
                found = place_all(room, wishes)
                for wish, place in zip(wishes, found, strict=True):
                    places[wish.cell] = place and place._replace(form=chosen[place.form])
                room = room.with_labels(found)
            self._plans[screen] = room, places
        return self._plans[screen]


def _line(canvas: Canvas) -> float:
    """The size of the type, which is also the height of a line."""
    return max(canvas.least, int(_SIZE * canvas.grid.size)) / canvas.grid.size


def _margins(canvas: Canvas) -> tuple[float, float]:
    grid, least = canvas.grid, MARGIN_EMS * canvas.em
    beside = (canvas.area.width() - grid.bounds.width()) / 2 - 2
    return max(least, beside) / grid.size, least / grid.size


def _reading_forms(texts: list[str]) -> list[Lines]:
    """From the fullest way to set them to the narrowest."""
    lines = list(filter(None, texts))
    if lines[0].endswith("="):
        return [[" ".join(lines)], lines]
    return [lines, lines[0].rsplit(NO_BREAK, 1)] if len(lines) == 1 else [lines]


def _size(lines: Lines, bold: bool, line: float) -> tuple[float, int]:
    return line * max(text_width(each, bold) for each in lines), len(lines)


def _write(canvas: Canvas, place: LabelPlace, lines: Lines, ink: QColor, bold: bool) -> None:
    left, top, right, _ = place.box
    pixels, corner = round(_line(canvas) * canvas.grid.size), canvas.grid.point(top, left)
    for number, text in enumerate(lines):
        # A slider may make a title a little wider than its place; it is never shrunk.
        width = text_width(text, bold) * pixels + 1
        x = corner.x() + ((right - left) * canvas.grid.size - width) * place.align
        box = QRectF(x, corner.y() + number * pixels, width, pixels)
        draw_text(canvas.painter, box, text, ink, pixels, bold)


def room_on(circuit: Circuit, canvas: Canvas) -> BoardRoom:
    taken = tuple(
        (x + left - _INK_GAP, y + top - _INK_GAP, x + right + _INK_GAP, y + bottom + _INK_GAP)
        for (y, x), part in circuit.parts.items()
        for left, top, right, bottom in extents_of(part, core_side(circuit, (y, x)))
    )
    return BoardRoom(
        circuit.rows, circuit.columns, _line(canvas), _margins(canvas), tuple(circuit.names), taken
    )
