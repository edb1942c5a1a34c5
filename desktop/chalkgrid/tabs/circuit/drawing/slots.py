"""Where each cell's labels go, so that none touches a symbol, a wire or another label.

Boxes are in cells, from the top left corner of their own cell, and never leave their row. Each
label first claims the least room that it reads well in. Then all grow into what is left.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.kinds import JOINTS, LOGIC, METERS, WIRES, Trait, has
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.symbols import Extent, extents_of
from chalkgrid.tabs.circuit.looks import LOOKS

LINE = 0.23
_GAP, _INK_GAP = 0.09, 0.045
"""From a label to the next one, and to a symbol."""
_SPARE_ABOVE = 0.035
"""What letters leave empty at a box's top and bottom."""
_OFF_THE_WIRE = 0.12
_DIGITS, _ENOUGH, _NUMBER, _WIDEST = 0.45, 0.6, 0.7, 1.15
"""The widths of a number alone, of a part's label, of a number with its unit, and of any."""
_ROOMY = 1.3
"""A title at its full size is so much wider than the least that it needs."""
_COLUMN, _SPREAD_COLUMN = (0.06, 0.28, 0.5, 0.72), (0.0, 0.26, 0.51, 0.77)
_ABOVE, _BELOW, _OVER_WIRE, _UNDER_WIRE = 0.03, 0.74, 0.16, 0.61
_LEFT, _MIDDLE, _RIGHT = 0, 0.5, 1


class LabelBox(NamedTuple):
    left: float
    top: float
    width: float
    align: float = _MIDDLE


class Slots(NamedTuple):
    """Boxes for a part's title and its readings. With one box the texts share a line."""

    title: tuple[LabelBox, ...]
    readings: tuple[LabelBox, ...]


class _Item(NamedTuple):
    column: int
    part: Part
    core: str
    title_width: float
    is_labelled: bool


Planner = Callable[[int], dict[Cell, Slots]]
"""Gives the slots of one row."""


def plan_row(
    circuit: Circuit,
    row: int,
    title_width: Callable[[Cell], float],
    numbered: Container[Cell] | None = None,
) -> dict[Cell, Slots]:
    """Only the `numbered` wires take up room, or else all of them."""
    items = []
    for column in range(circuit.columns):
        if part := circuit.parts.get(cell := (row, column)):
            if part.kind in WIRES:
                items.append(_Item(column, part, "", 0, numbered is None or cell in numbered))
            else:
                is_labelled = not has(part, Trait.GROUND)
                core = core_side(circuit, cell)
                items.append(_Item(column, part, core, title_width(cell), is_labelled))
    planned = _planned(tuple(items), circuit.columns)
    return {(row, column): slots for column, slots in planned.items()}


def plan_slots(circuit: Circuit) -> dict[Cell, Slots]:
    """Of the whole board, for titles that are a cell wide."""
    rows = (plan_row(circuit, row, lambda cell: 1) for row in range(circuit.rows))
    return {cell: slots for row in rows for cell, slots in row.items()}


@dataclass(eq=False)
class _Span:
    """Room that is taken in a row, by a label or by a piece of a symbol."""

    left: float
    top: float
    right: float
    bottom: float
    align: float = _MIDDLE
    gap: float = _GAP

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def anchor(self) -> float:
        return self.left + self.align * self.width

    def resize(self, width: float) -> None:
        self.left = self.anchor - self.align * width
        self.right = self.left + width


def _line_at(x: float, top: float, align: float) -> _Span:
    return _Span(x, top + _SPARE_ABOVE, x, top + LINE - _SPARE_ABOVE, align)


class _Row:
    def __init__(self, items: Iterable[_Item], columns: int) -> None:
        self._columns = columns
        self._taken: dict[int, list[_Span]] = defaultdict(list)
        for item in items:
            for left, top, right, bottom in extents_of(item.part, item.core):
                ink = _Span(item.column + left, top, item.column + right, bottom, gap=_INK_GAP)
                self._taken[item.column].append(ink)

    def fitted(self, x: float, top: float, align: float, width: float) -> _Span:
        """A line that is aligned at x, and as near to this width as there is room for."""
        span = _line_at(x, top, align)
        self.grow(span, width)
        return span

    def grow(self, span: _Span, width: float) -> None:
        x = span.anchor
        low, high = 0.02, self._columns - 0.02
        for column in range(int(x) - 2, int(x) + 3):
            for other in self._taken.get(column, ()):
                if other.top < span.bottom and other.bottom > span.top and other is not span:
                    if other.left - other.gap < x < other.right + other.gap:
                        return
                    if other.left > x:
                        high = min(high, other.left - other.gap)
                    else:
                        low = max(low, other.right + other.gap)
        shares = (x - low, span.align), (high - x, 1 - span.align)
        widest = min(room / share for room, share in shares if share)
        span.resize(max(span.width, min(width, widest)))

    def claim(self, column: int, choices: Iterable[list[_Span]], enough: float) -> list[_Span]:
        """The first choice whose lines are all wide enough, or else the roomiest."""
        best: list[_Span] = []
        for spans in choices:
            if min(span.width for span in spans) > enough - 1e-9:
                best = spans
                break
            best = max(best or spans, spans, key=lambda each: round(sum(s.width for s in each), 3))
        self._taken[column] += best
        return best


@lru_cache(maxsize=512)
def _planned(items: tuple[_Item, ...], columns: int) -> dict[int, Slots]:
    """An edit changes one row, and the others are remembered."""

    def turn(item: _Item) -> tuple[bool, bool, bool]:
        """Parts go before wires, and what has fewer places to choose from goes first."""
        return item.part.kind in WIRES, _is_upright(item), 0 < item.column < columns - 1

    row, labelled = _Row(items, columns), sorted((i for i in items if i.is_labelled), key=turn)
    claimed = {
        item: (_claim_for_wire if item.part.kind in WIRES else _claim_for_part)(row, item)
        for item in labelled
    }
    # A long title comes first, and then all grow by turns, so that neighbours share what is free.
    for width in (_ENOUGH, None, 0.65, 0.7, 0.8, 1 - _GAP, _WIDEST):
        for item, spans in claimed.items():
            titles = 0 if item.part.kind in WIRES else len(spans) // 2
            for number, span in enumerate(spans):
                wish = width or (_ROOMY * item.title_width if number < titles == 1 else 0)
                if number < titles == 2:
                    wish = min(wish, _ROOMY * item.title_width)
                elif not titles and len(spans) == 2:
                    wish = _DIGITS  # Any wider, it would seem to be the next branch's.
                if span.width < wish and (width != _WIDEST or span.align != _MIDDLE):
                    row.grow(span, wish)
    slots = {item.column: Slots((), ()) for item in items}
    for item, spans in claimed.items():
        boxes = tuple(
            LabelBox(s.left - item.column, s.top - _SPARE_ABOVE, s.width, s.align) for s in spans
        )
        titles = 0 if item.part.kind in WIRES else len(boxes) // 2
        slots[item.column] = Slots(boxes[:titles], boxes[titles:])
    return slots


def _used_sides(item: _Item) -> set[str]:
    """A winding's core takes up a side as a wire does, and a bent gate lies as a straight one."""
    used = {*item.part.sides, *item.core}
    is_bent = len(used) == 2 and used not in ({"N", "S"}, {"E", "W"})
    return used | {"E", "W"} if is_bent and item.part.kind in LOGIC else used


def _is_upright(item: _Item) -> bool:
    return {"N", "S"} <= _used_sides(item)


def _beside(
    row: _Row, item: _Item, tops: Sequence[float], align: float, width: float, clearance: float = 0
) -> list[_Span]:
    """Lines to one side of a symbol: flush at a clearance, or else each as near as it may come."""
    extents, sign = extents_of(item.part, item.core), 1 if align == _LEFT else -1

    def reach(extent: Extent, top: float) -> float:
        is_level = extent[1] < top + LINE - _SPARE_ABOVE and extent[3] > top + _SPARE_ABOVE
        return sign * (extent[1 + sign] - 0.5) if is_level else 0

    reaches = (max(reach(extent, top) for extent in extents) for top in tops)
    gaps = [max(_OFF_THE_WIRE, each + _INK_GAP + 0.001) for each in reaches]
    if clearance:
        gaps = [max(clearance, *gaps)] * len(tops)
    # A label on the far side of a wire's end would seem to be the next cell's.
    return [
        row.fitted(item.column + 0.5 + sign * gap, top, align, width if gap < 0.45 else 0)
        for gap, top in zip(gaps, tops, strict=True)
    ]


def _claim_for_part(row: _Row, item: _Item) -> list[_Span]:
    """The title's lines, then as many for the readings."""
    used, column, ways = _used_sides(item), item.column, (_LEFT, _RIGHT)

    def across(*tops: float) -> list[_Span]:
        lines = [_line_at(column + 0.5, top, _MIDDLE) for top in tops]
        for line in lines:
            line.resize(_NUMBER)
        lines[0].resize(min(max(_NUMBER, item.title_width), 1 - _GAP))
        return row.claim(column, [lines], 0)

    def corner(top: float) -> list[_Span]:
        return row.claim(column, (_beside(row, item, [top], way, _NUMBER) for way in ways), _NUMBER)

    if item.part.kind in JOINTS:
        tops = {"N": (0.58, 0.77), "S": (0.0, 0.19)}
        return across(*tops.get(item.part.sides, (_OVER_WIRE, _UNDER_WIRE)))
    if len(used) == 4:
        return corner(0) + corner(1 - LINE)
    if _is_upright(item):
        clearance = 0.33 if LOOKS[item.part.kind].is_broad else 0.265
        columns = (_COLUMN, clearance), (_SPREAD_COLUMN, 0)
        choices = (
            _beside(row, item, tops, way, _ENOUGH, gap) for tops, gap in columns for way in ways
        )
        lines = row.claim(column, choices, _ENOUGH)
        for line in lines[:2]:
            line.resize(min(line.width, _ROOMY * item.title_width))
        return lines
    if len(used) == 3:
        return across(_BELOW) + corner(0) if "N" in used else across(_ABOVE) + corner(1 - LINE)
    if used == {"E", "W"}:
        return across(_ABOVE, _BELOW)
    return across(0.52, 0.52 + LINE) if "N" in used else across(0.02, 0.02 + LINE)


def _claim_for_wire(row: _Row, item: _Item) -> list[_Span]:
    """One line or, where the room is narrow, one for the number and one for its unit."""
    sides, column, ways = item.part.sides, item.column, (_LEFT, _RIGHT)

    def choices() -> Iterable[list[_Span]]:
        for side, top in (("N", _OVER_WIRE), ("S", _UNDER_WIRE)):
            if side not in sides:
                yield [row.fitted(column + 0.5, top, _MIDDLE, _NUMBER)]
        for tops in ([0.5 - LINE / 2], [0.0], [1 - LINE], [0.28, 0.5], [0.58, 0.77], [0.0, 0.19]):
            for way in ways:
                yield _beside(row, item, tops, way, _NUMBER if len(tops) == 1 else _DIGITS)

    return row.claim(column, choices(), _NUMBER)


def one_to_a_branch(circuit: Circuit) -> set[Cell]:
    """The cell in which each branch, from one junction to the next, writes its one current.

    A part with more than two terminals speaks for itself.
    """
    parts = circuit.parts
    chosen = {c for c, part in parts.items() if len(part.sides) != 2 and part.kind not in WIRES}
    seen: set[Cell] = set()
    for cell in sorted(parts):
        if len(parts[cell].sides) == 2 and cell not in seen:
            seen.add(cell)
            one, other = (_onward(circuit, cell, side, seen) for side in parts[cell].sides)
            branch = [*reversed(one), cell, *other]
            middle = (len(branch) - 1) / 2
            ranked = ((_rank(circuit, c), abs(n - middle), c) for n, c in enumerate(branch))
            chosen.add(min(ranked)[2])
    return chosen


def _onward(circuit: Circuit, cell: Cell, side: str, seen: set[Cell]) -> list[Cell]:
    cells = []
    while circuit.is_linked(cell, side):
        cell = neighbour(cell, side)
        part = circuit.parts[cell]
        if part.kind == "crossing":
            continue
        if len(part.sides) != 2 or cell in seen:
            break
        seen.add(cell)
        cells.append(cell)
        side = part.sides.replace(OPPOSITE[side], "")
    return cells


def _rank(circuit: Circuit, cell: Cell) -> int:
    """A meter has its number anyway; after that, the roomiest place is best."""
    part = circuit.parts[cell]
    if part.kind == "wire":
        return {"EW": 1, "NS": 4}.get(part.sides, 2)
    return 0 if part.kind in METERS else 3
