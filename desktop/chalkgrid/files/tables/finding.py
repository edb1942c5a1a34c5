"""Finds the data on a sheet, among titles, notes and workings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalkgrid.files.tables.cell_styles import (
    FORMULA,
    Mask,
    SheetStyles,
    heavy_lines,
    shaped_field,
    styles_in,
)
from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.extras import (
    adds_up,
    inside_numbering,
    is_working,
    piles_up,
    without_numbering,
)
from chalkgrid.files.tables.rows import EMPTY, WORD, Row
from chalkgrid.files.tables.table import MAX_TITLE_ROWS
from chalkgrid.solvers.shared.board import MAX_SIDE

_SMALLEST_SHARE = 0.25
"""Of the largest block; a block with fewer numbers is a note."""
_SHORTEST_SPARSE_EDGE = 4
_MAX_CUTS = 6
_MAX_BLOCKS = 5000
_MAX_COMPARED = 6
_MIN_WING = 3
"""Typed numbers that stick out of a table, this many each way, are too many for a note."""


class Found(NamedTuple):
    area: Area
    is_framed: bool


def find_data(rows: list[Row], styles: SheetStyles) -> Found:
    sheet = _Sheet(rows, styles)
    blocks = sheet.blocks()
    first = sheet.block_of_prices(blocks)
    if frame := _frame_round(sheet, first, styles):
        return Found(sheet.without_working(frame), True)
    if field := _field_in(sheet, first, styles):
        return Found(field, True)
    table = sheet.without_working(sheet.without_notes(sheet.joined(first, blocks)))
    return Found(without_numbering(rows, table), False)


class _Sheet:
    """Its masks have a line for each filled row only."""

    def __init__(self, rows: list[Row], styles: SheetStyles) -> None:
        self.rows, self.lines = rows, np.array([row.number for row in rows])
        width = max(row.first + len(row) for row in rows) - 1
        self.filled = np.zeros((len(rows), width), bool)
        self.numbers, self.formulas = self.filled.copy(), self.filled.copy()
        for index, row in enumerate(rows):
            place = np.s_[index, row.first - 1 : row.first - 1 + len(row)]
            self.filled[place] = row.kinds != EMPTY
            self.numbers[place] = self.filled[place] & (row.kinds != WORD)
            self.formulas[place] = styles_in(styles, [row.number], row.first, len(row))[0] & FORMULA
        self.typed = self.numbers & ~self.formulas

    def part(self, mask: Mask, area: Area) -> Mask:
        return mask[self._span(area), area.left - 1 : area.right]

    def count(self, mask: Mask, area: Area) -> int:
        return int(np.count_nonzero(self.part(mask, area)))

    def blocks(self) -> list[Area]:
        """The parts that empty rows and columns set apart, in reading order."""
        blocks = [Area(int(self.lines[0]), 1, int(self.lines[-1]), self.filled.shape[1])]
        for _ in range(_MAX_CUTS):
            if len(blocks) < _MAX_BLOCKS:
                blocks = [piece for block in blocks for piece in self._cut(block)]
        return sorted(blocks)

    def block_of_prices(self, blocks: list[Area]) -> Area:
        """The first large block of typed numbers that does not hold the sums of another."""
        counts = [self.count(self.typed, block) for block in blocks]
        if max(counts) < 4:
            counts = [self.count(self.numbers, block) for block in blocks]
        least = _SMALLEST_SHARE * max(counts)
        large = [block for block, count in zip(blocks, counts, strict=True) if count >= least]
        cores = {block: self.without_notes(block) for block in large[:_MAX_COMPARED]}
        prices = [
            block
            for block, core in cores.items()
            if not any(adds_up(self.rows, other, core) for other in cores.values())
        ] or large
        # Of blocks that stand side by side the left one is first, though a title makes it lower.
        beside = (block for block in prices if block.top <= prices[0].bottom)
        return min(beside, key=lambda block: block.left)

    def joined(self, table: Area, blocks: list[Area]) -> Area:
        """With the blocks that only a stray empty row parts from it."""
        table = self.without_notes(table) if table.height > 1 else table
        near = [each for each in blocks if each.left <= table.right and table.left <= each.right]
        for block in reversed([each for each in near if each.bottom < table.top]):
            above = self.without_notes(block)
            if above.bottom != block.bottom or not self._is_alike(table, above):
                break
            table = table._replace(top=above.top)
        for block in (each for each in near if each.top > table.bottom):
            below = self.without_notes(block)
            if below.top != block.top or not self._continues(table, below):
                break
            table = table._replace(bottom=below.bottom)
        return table

    def without_notes(self, area: Area) -> Area:
        """Peel off the edges that are mostly not numbers."""
        for _ in range(4 * MAX_TITLE_ROWS):
            if (smaller := next(self._peeled(area), None)) is None:
                break
            area = smaller
        return area

    def without_working(self, area: Area) -> Area:
        """Cut off formulas, or sums, that touch the data from below or from the right."""
        typed, formulas = self.part(self.typed, area), self.part(self.formulas, area)
        lines = self.lines[self._span(area)]
        height, width = (_lines_before_formulas(typed, formulas, axis) for axis in (1, 0))
        if min(height, width) > 1 and not formulas[:height, :width].any():
            bottom = int(lines[height - 1]) if height < len(lines) else area.bottom
            area = area._replace(bottom=bottom, right=area.left + width - 1)
        top, left, bottom, right = area
        splits = [
            (Area(top, left, top + side - 1, right), area._replace(top=top + side))
            for side in sorted({area.width, area.height // 2, area.height // 3})
            if 1 < side < area.height
        ] + [
            (Area(top, left, bottom, left + side - 1), area._replace(left=left + side))
            for side in sorted({area.height, area.width // 2, area.width // 3})
            if 1 < side < area.width
        ]
        tests = piles_up, adds_up
        return next(
            (data for fits in tests for data, rest in splits if fits(self.rows, data, rest)), area
        )

    def _span(self, area: Area) -> slice:
        return slice(*np.searchsorted(self.lines, [area.top, area.bottom + 1]))

    def _cut(self, area: Area) -> Iterator[Area]:
        filled = self.part(self.filled, area)
        bands = _runs(self.lines[self._span(area)][filled.any(axis=1)])
        if len(bands) > 1:
            yield from (area._replace(top=top, bottom=bottom) for top, bottom in bands)
        else:
            for left, right in _runs(np.flatnonzero(filled.any(axis=0)) + area.left):
                yield from self._parted_at_note(Area(bands[0][0], left, bands[0][1], right))

    def _parted_at_note(self, area: Area) -> list[Area]:
        """Two blocks, if only a note in the gap between them makes them one."""
        filled, numbers = self.part(self.filled, area), self.part(self.numbers, area)
        if (filled == numbers).all():
            return [area]
        if row := _note_row(filled, numbers):
            return [area._replace(bottom=area.top + row - 1), area._replace(top=area.top + row)]
        if column := _note_row(filled.T, numbers.T):
            left = area.left + column
            return [area._replace(right=left - 1), area._replace(left=left)]
        return [area]

    def _peeled(self, area: Area) -> Iterator[Area]:
        top, left, bottom, right = area
        edges = []
        if area.height > 1:
            edges += [(area._replace(bottom=top), area._replace(top=top + 1), area.width)]
            edges += [(area._replace(top=bottom), area._replace(bottom=bottom - 1), area.width)]
        if area.width > 1:
            edges += [(area._replace(right=left), area._replace(left=left + 1), area.height)]
            edges += [(area._replace(left=right), area._replace(right=right - 1), area.height)]
        shares = [self.count(self.numbers, edge) / length for edge, _, length in edges]
        for share, (edge, rest, length) in sorted(zip(shares, edges, strict=True)):
            # A full edge with a word in it is a slip, and a small table's short edge is a gap.
            filled = self.count(self.filled, edge)
            has_words = filled > self.count(self.numbers, edge)
            is_sparse = share < 0.5 and (has_words or length >= _SHORTEST_SPARSE_EDGE)
            is_sparse = is_sparse and not self._is_wing(area, edge)
            is_label = has_words and share <= 0.5 and filled < length
            if (share == 0 or is_sparse or is_label) and self.count(self.numbers, rest):
                yield rest

    def _is_wing(self, area: Area, edge: Area) -> bool:
        """Whether a short edge is the end of a wing of the table, such as an L has."""
        typed = self.part(self.typed, area)
        lines = typed.T if edge.height == area.height else typed
        is_first = (edge.top, edge.left) == (area.top, area.left)
        end = lines[:_MIN_WING] if is_first else lines[-_MIN_WING:]
        return len(end) == _MIN_WING and int(end.all(axis=0).sum()) >= _MIN_WING

    def _is_alike(self, table: Area, other: Area) -> bool:
        """Nearly the same columns, so that a row with a cell too few is joined, and reported."""
        shared = min(table.right, other.right) - max(table.left, other.left) + 1
        is_wide = 3 * shared >= 2 * max(table.width, other.width)
        return is_wide and self.count(self.numbers, other) > 0

    def _continues(self, table: Area, below: Area) -> bool:
        height = len(self.lines[self._span(table)])
        is_formulas = 2 * self.count(self.formulas, below) > self.count(self.filled, below)
        is_twin = table.width > 2 and below.height - height == below.width - table.width in (0, 1)
        return self._is_alike(table, below) and not (
            (is_formulas and not self.count(self.formulas, table))
            or (is_twin and height >= table.width)
            or is_working(self.rows, table, below)
        )


def _runs(places: NDArray[np.int64]) -> list[tuple[int, int]]:
    runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs]


def _note_row(filled: Mask, numbers: Mask) -> int:
    """The first row with a word in it that is nearly empty beside those above and below, or 0."""
    counts = numbers.sum(axis=1)
    above, below = np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1]
    lengths = filled.sum(axis=1)
    return int(((lengths > counts) & (2 * lengths < np.minimum(above, below))).argmax())


def _lines_before_formulas(typed: Mask, formulas: Mask, axis: int) -> int:
    """The rows or columns up to the first that begins a working."""
    begins = (formulas.sum(axis) > 0) & (typed.sum(axis) <= 1)
    return int(begins.argmax()) if begins.any() else len(begins)


def _frame_round(sheet: _Sheet, block: Area, styles: SheetStyles) -> Area | None:
    """The largest heavy frame round the block's first numbers, where that sets a table apart."""
    if not styles:
        return None
    core = inside_numbering(sheet.rows, sheet.without_notes(block))
    top, left = (max(1, edge - MAX_TITLE_ROWS) for edge in (block.top, block.left))
    bottom = min(max(styles), block.top + MAX_SIDE)
    right = min(max(map(len, styles.values())), block.left + MAX_SIDE)

    if bottom <= top or right <= left:
        return None
    upright, level = heavy_lines(styles, Area(top, left, bottom, right))
    corners = upright[:, :-1] & level[:-1]
    corners = corners[: max(0, core.top - top + 2), : max(0, core.left - left + 2)]
    for row, column in np.argwhere(corners)[:MAX_TITLE_ROWS].tolist():
        height, width = _largest_frame(upright[row:, column:], level[row:, column:])
        frame = Area(top + row, left + column, top + row + height - 1, left + column + width - 1)
        if frame.top > core.top or frame.left > core.left:
            # Headings may stand outside a frame, but then it holds all the rest, unlike a room.
            reaches = frame.bottom >= core.bottom and frame.right >= core.right
        else:
            reaches = frame.bottom >= core.top and frame.right >= core.left
        if min(height, width) > 1 and reaches:
            has_words = sheet.count(sheet.filled, frame) > sheet.count(sheet.numbers, frame)
            frame = sheet.without_notes(frame) if has_words else frame
            # Inside a frame, a single line that counts is a line of prices.
            inner = without_numbering(sheet.rows, frame)
            return inner if inner.top > frame.top and inner.left > frame.left else frame
    return None


def _field_in(sheet: _Sheet, block: Area, styles: SheetStyles) -> Area | None:
    """The bounds of a field whose heavy outline is no rectangle."""
    field = shaped_field(styles, block, sheet.part(sheet.typed, block)) if styles else None
    if field is None:
        return None
    cells = np.argwhere(field) + block[:2]
    return Area(*cells.min(axis=0).tolist(), *cells.max(axis=0).tolist())


def _largest_frame(upright: Mask, level: Mask) -> tuple[int, int]:
    """Its height and width, from the top left corner of these lines."""
    sides = np.logical_and.accumulate(upright, axis=0)
    floors = np.logical_and.accumulate(level, axis=1)
    closed = sides[:, :1] & sides[:, 1:] & floors[:1] & floors[1:]
    rows, columns = np.nonzero(closed)
    if not len(rows):
        return 0, 0
    best = ((rows + 1) * (columns + 1)).argmax()
    return int(rows[best]) + 1, int(columns[best]) + 1
