"""The labels on the stage, whose type is too large for the slots of a cell.

Each label takes the nearest free place beside its cell, in order of importance, and one that
finds none is left out. Lengths are in cells, from the board's top left corner.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPen

from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.slots import one_to_a_branch
from chalkgrid.tabs.circuit.drawing.symbols import Extent, extents_of
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import draw_text, text_width

_STEP, _REACH = 0.04, 0.48
"""Between the places that are tried, and the farthest from a cell's middle that a label begins."""
_INK_GAP, _SIDE_GAP, _LINE_GAP = 0.05, 0.4, 0.2
"""Round a symbol, in cells; beside a label and above or below it, in lines."""
MARGIN_EMS = 1.1
"""The stage keeps this free beside the board and above it, for labels."""
_OVERHANG_BELOW = 0.08
_CROWDED_LINE = 0.4
"""With type this large beside a cell, nobody could tell whose current a number is."""
_OFF_CENTRE_COST, _LATER_FORM_COST, _INWARD_COST = 0.4, 0.12, 0.25
_SIZE, _LEAN = 0.17, 0.25
_USUAL_EMS = 4.3
"""The width of a usual reading."""
_SLACK_EMS = 0.1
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
                each.cell, tuple(_reading_size(lines, each.bold, line) for lines in ways), _LEAN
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

    def _clear_a_place(self, canvas: Canvas, wish: "WantedPlace") -> "LabelPlace | None":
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

    def _plan(self, canvas: Canvas) -> tuple["BoardRoom", dict[Cell, "LabelPlace | None"]]:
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


def _reading_size(lines: Lines, bold: bool, line: float) -> tuple[float, int]:
    """In whole ems, so that a changed digit seldom moves anything."""
    return line * ceil(_size(lines, bold, 1)[0] - _SLACK_EMS), len(lines)


def _write(canvas: Canvas, place: "LabelPlace", lines: Lines, ink: QColor, bold: bool) -> None:
    left, top, right, _ = place.box
    pixels, corner = round(_line(canvas) * canvas.grid.size), canvas.grid.point(top, left)
    for number, text in enumerate(lines):
        # A slider may make a title a little wider than its place; it is never shrunk.
        width = text_width(text, bold) * pixels + 1
        x = corner.x() + ((right - left) * canvas.grid.size - width) * place.align
        box = QRectF(x, corner.y() + number * pixels, width, pixels)
        draw_text(canvas.painter, box, text, ink, pixels, bold)


class WantedPlace(NamedTuple):
    cell: Cell
    forms: tuple[tuple[float, int], ...]
    """The ways to set the label, the best first: each a width and a number of lines."""
    lean: float
    """How far below the cell's middle it would like to be."""
    is_title: bool = False


class LabelPlace(NamedTuple):
    form: int
    box: Extent
    align: float


class BoardRoom(NamedTuple):
    """A board with what is on it so far. A new one is made for what is added."""

    rows: int
    columns: int
    line: float
    margins: tuple[float, float]
    """What is free to either side of the board, and above it."""
    named: tuple[Cell, ...]
    taken: tuple[Extent, ...]

    def with_labels(self, places: Sequence[LabelPlace | None]) -> "BoardRoom":
        x, y = _SIDE_GAP * self.line, _LINE_GAP * self.line
        boxes = (place.box for place in places if place)
        wider = ((left - x, top - y, right + x, bottom + y) for left, top, right, bottom in boxes)
        return self._replace(taken=(*self.taken, *wider))


def room_on(circuit: Circuit, canvas: Canvas) -> BoardRoom:
    taken = tuple(
        (x + left - _INK_GAP, y + top - _INK_GAP, x + right + _INK_GAP, y + bottom + _INK_GAP)
        for (y, x), part in circuit.parts.items()
        for left, top, right, bottom in extents_of(part, core_side(circuit, (y, x)))
    )
    return BoardRoom(
        circuit.rows, circuit.columns, _line(canvas), _margins(canvas), tuple(circuit.names), taken
    )


@lru_cache(maxsize=64)
def place_all(room: BoardRoom, wishes: tuple[WantedPlace, ...]) -> list[LabelPlace | None]:
    places: list[LabelPlace | None] = []
    for wish in wishes:
        taken, best, least = np.array(room.taken).reshape(-1, 4), None, inf
        for form, (width, lines) in enumerate(wish.forms):
            cost, box = _nearest(room, taken, wish, width, lines * room.line)
            if (cost := cost + _LATER_FORM_COST * form) < least:
                best, least = LabelPlace(form, box, _alignment(wish.cell, box)), cost
        places.append(best)
        room = room.with_labels([best])
    return places


def _nearest(
    room: BoardRoom, taken: Numbers, wish: WantedPlace, width: float, height: float
) -> tuple[float, Extent]:
    """The best free box of this size with its cost, which is infinite where there is none."""
    y, x = wish.cell[0] + 0.5, wish.cell[1] + 0.5
    beside, above = room.margins
    xs = _middles(x, width, -beside, room.columns + beside)
    ys = _middles(y, height, -above, room.rows + _OVERHANG_BELOW)
    in_column = (xs[:, None] + width / 2 > taken[:, 0]) & (xs[:, None] - width / 2 < taken[:, 2])
    in_row = (ys[:, None] + height / 2 > taken[:, 1]) & (ys[:, None] - height / 2 < taken[:, 3])
    is_free = in_row.astype(np.float32) @ in_column.T.astype(np.float32) == 0

    def distance(cell: Cell) -> Numbers:
        down = np.maximum(abs(ys - cell[0] - 0.5) - height / 2, 0)
        across = np.maximum(abs(xs - cell[1] - 0.5) - width / 2, 0)
        return np.asarray(np.hypot(down[:, None], across))

    own = distance(wish.cell)
    is_free &= own <= _REACH
    for other in room.named:
        # Nearer to another part, the label would be read as that one's.
        if other != wish.cell and abs(other[0] - y) < height + 2 and abs(other[1] - x) < width + 2:
            is_free &= distance(other) > own + 2 * _STEP
    if not is_free.any():
        return inf, (0, 0, 0, 0)
    off_centre = np.hypot((ys - y - wish.lean)[:, None], np.minimum(abs(xs - x), 0.5))
    costs = np.where(is_free, own + _OFF_CENTRE_COST * off_centre, inf)
    if wish.is_title:
        # Titles keep to the outside, which leaves the meshes to the currents and the loops.
        costs += _INWARD_COST * ((xs - x) * np.sign(x - room.columns / 2) < 0)
    row, column = divmod(int(costs.argmin()), len(xs))
    left, top = float(xs[column] - width / 2), float(ys[row] - height / 2)
    return float(costs[row, column]), (left, top, left + width, top + height)


def _middles(around: float, size: float, low: float, high: float) -> Numbers:
    """Along one axis: where the middle of a box may be, near a point and within limits."""
    steps = int((size / 2 + _REACH) / _STEP)
    middles = around + _STEP * np.arange(-steps, steps + 1)
    return middles[(middles - size / 2 >= low) & (middles + size / 2 <= high)]


def _alignment(cell: Cell, box: Extent) -> float:
    """Lines beside a symbol are flush with it."""
    middle = cell[1] + 0.5
    return 0 if box[0] > middle else 1 if box[2] < middle else 0.5
