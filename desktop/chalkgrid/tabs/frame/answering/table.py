"""Typing, filling and pasting into a table, under Check and in a task alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product

import msgspec
from PySide6.QtCore import QByteArray, QMimeData, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent

from chalkgrid.files.tables.formulas import is_formula, localized, shifted, typed_formula
from chalkgrid.files.tables.pupils_work import pasted_working
from chalkgrid.language.numbers import bare_number, localize
from chalkgrid.questions.answer import Number
from chalkgrid.questions.tables.trials import Area, area_of
from chalkgrid.questions.tables.words import ranges_of
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.sheet.grid import SheetGrid
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.tabs.frame.sheet.picture import SheetPicture, coloured_references
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.input import Block, BoardInput, Pointer
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.keys import latin_key

_OWN_CELLS = "application/x-chalkgrid-cells"
_REACH = 6
"""Pixels round the fill handle or a scroll bar that still take a press."""

Copied = tuple[Cell, list[list[Number]]]
"""A block's corner, and its rows."""


class SheetInput(BoardInput, ABC):
    """Selecting and scrolling, which is all that the teacher's sheet takes."""

    view: BoardView
    _scrolling: int | None = None

    @property
    @abstractmethod
    def hand(self) -> Hand: ...

    @abstractmethod
    def set_hand(self, hand: Hand) -> None: ...

    def selected(self, cell: Cell, block: Block, grid: Grid) -> None:
        scroll = grid.scroll if isinstance(grid, SheetGrid) else None
        self.set_hand(Hand(cell, block, self.view.board.moment.position, scroll=scroll))

    def wheel(self, grid: Grid, down: int, across: int) -> bool:
        if not isinstance(grid, SheetGrid) or grid.window == grid.whole:
            return False
        if grid.window[0] == grid.whole[0]:
            down, across = 0, across or down
        self._scroll_to((grid.scroll[0] + down, grid.scroll[1] + across))
        return True

    def grips(self, pointer: Pointer) -> bool:
        return self._scroll_bar_at(pointer) is not None

    def press(self, pointer: Pointer) -> bool:
        self._scrolling = self._scroll_bar_at(pointer)
        SheetInput.drag(self, [pointer])
        return self._scrolling is not None

    def drag(self, way: Sequence[Pointer]) -> None:
        grid, axis = way[-1].grid, self._scrolling
        if axis is not None and isinstance(grid, SheetGrid):
            shown, every, scroll = grid.window[axis], grid.whole[axis], list(grid.scroll)
            share = ((way[-1].row, way[-1].column)[axis] - shown.start) / len(shown)
            scroll[axis] = round(every.start + share * len(every) - len(shown) / 2)
            self._scroll_to((scroll[0], scroll[1]))

    def copy(self, block: Block) -> None:
        QGuiApplication.clipboard().setMimeData(self._copied(block))

    def _copied(self, block: Block) -> QMimeData:
        model, data = self.view.board, QMimeData()
        text, state = model.picture.cell_text, model.moment.state
        data.setText(
            "\n".join("\t".join(text(state, (r, c)) for c in block.columns) for r in block.rows)
        )
        return data

    def _scroll_to(self, corner: Cell) -> None:
        self.set_hand(self.hand._replace(scroll=corner, follows=False))

    def _scroll_bar_at(self, pointer: Pointer) -> int | None:
        grid = pointer.grid
        if not isinstance(grid, SheetGrid) or pointer.cell:
            return None
        for axis in (0, 1):
            if (bar := grid.scroll_bar(axis)) and _is_near(pointer, bar[0]):
                return axis
        return None


class TableEditor(SheetInput):
    """An entry is a number or a formula. Cells are counted from the table's corner."""

    types_a_table = keeps_selection = True
    _is_last_a_formula = False

    @abstractmethod
    def shape(self) -> tuple[int, int]: ...

    @abstractmethod
    def entry(self, cell: Cell) -> Number: ...

    @abstractmethod
    def write(self, entries: Mapping[Cell, Number]) -> None: ...

    def take_larger(self, pasted: PupilWork) -> bool:
        """For a paste that does not fit at the cursor. Unless this takes it, it is cut to fit."""
        return False

    def editor_text(self, cell: Cell) -> str | None:
        entry = self.entry(cell)
        return localized(entry.text) if entry.is_formula else entry.text

    def editor_box(self, grid: Grid) -> QRectF | None:
        return grid.formula_box if isinstance(grid, SheetGrid) else None

    def inks(self, text: str) -> Sequence[tuple[range, QColor]]:
        return [(range(*each.span), role.ink) for each, role in coloured_references(text)]

    def reference(self, first: Pointer, last: Pointer) -> str:
        grid, picture = first.grid, self.view.board.picture
        if isinstance(grid, SheetGrid) and isinstance(picture, SheetPicture):
            points = [each.grid.point(each.row, each.column) for each in (first, last)]
            for table, corner in ((grid, picture.corner), (grid.prices, picture.prices_at)):
                cells = list(map(table.cell_at, points))
                if corner and cells[0]:
                    ends = [
                        (corner[0] + row, corner[1] + column) for row, column in filter(None, cells)
                    ]
                    return ranges_of(product(*area_of(ends)))[0]
        return ""

    def reference_beside(self, cell: Cell, down: int, across: int) -> str:
        picture = self.view.board.picture
        if not (isinstance(picture, SheetPicture) and picture.corner):
            return ""
        place = picture.corner[0] + cell[0] + down, picture.corner[1] + cell[1] + across
        return cell_name(place) if min(place) >= 0 else ""

    def cell_after(self, cell: Cell, shape: tuple[int, int]) -> Cell:
        """Numbers are typed row by row. After a formula it goes down, as a spreadsheet does."""
        if self._is_last_a_formula:
            return min(cell[0] + 1, shape[0] - 1), cell[1]
        return super().cell_after(cell, shape)

    def typing(self, cell: Cell, text: str | None) -> None:
        self.set_hand(
            self.hand._replace(cell=cell, position=self.view.board.moment.position, typed=text)
        )

    def typed(self, cell: Cell, text: str) -> None:
        self._is_last_a_formula = is_formula(text)
        # A cell that was only opened keeps the value that it was given in another language.
        if text != self.editor_text(cell):
            self.write({cell: entry_of(text)})

    def erase(self, block: Block) -> None:
        self.write(dict.fromkeys(product(*block), Number()))

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        """Ctrl+D fills down and Ctrl+R right, from the first cells or from those before them."""
        axis = {Qt.Key.Key_D: 0, Qt.Key.Key_R: 1}.get(Qt.Key(latin_key(event)))
        block = self.view.block
        if axis is None or event.modifiers() != Qt.KeyboardModifier.ControlModifier or not block:
            return False
        source, span = list(block), block[axis]
        source[axis] = span[:1] if len(span) > 1 else range(max(0, span.start - 1), span.start)
        if source[axis]:
            self._fill(self._entries((source[0], source[1])), block)
        return True

    def grips(self, pointer: Pointer) -> bool:
        return self._is_on_handle(pointer) or super().grips(pointer)

    def cursor(self, pointer: Pointer) -> Qt.CursorShape:
        is_filling = self.hand.filling or self._is_on_handle(pointer)
        return Qt.CursorShape.CrossCursor if is_filling else super().cursor(pointer)

    def press(self, pointer: Pointer) -> bool:
        if pointer.button == Qt.MouseButton.LeftButton and self._is_on_handle(pointer):
            self.set_hand(self.hand._replace(filling=self.hand.block))
            return True
        return super().press(pointer)

    def drag(self, way: Sequence[Pointer]) -> None:
        hand, pointer = self.hand, way[-1]
        if not (hand.filling and hand.block and isinstance(grid := pointer.grid, SheetGrid)):
            super().drag(way)
            return
        # The handle lies on the corner of four cells: the pointer must be well inside the next.
        rows, columns = (
            range(max(0, min(span.start, int(at // 1))), min(size, max(span.stop, int(at + 0.7))))
            for span, at, size in zip(
                hand.block, (pointer.row, pointer.column), self.shape(), strict=True
            )
        )
        down, across = (
            shown.start + (at >= shown.stop + 0.3) - (at < shown.start)
            for shown, at in zip(grid.window, (pointer.row, pointer.column), strict=True)
        )
        self.set_hand(hand._replace(filling=(rows, columns), scroll=(down, across), follows=False))

    def release(self, pointer: Pointer) -> None:
        hand = self.hand
        if hand.filling and hand.block:
            self._fill_from(hand.block, hand.filling)

    def double_click(self, pointer: Pointer) -> bool:
        """On the handle, it fills down to the last row."""
        block = self.hand.block
        if block is None or not self._is_on_handle(pointer):
            return False
        self._fill_from(block, (range(block[0].start, self.shape()[0]), block[1]))
        return True

    def paste(self, data: QMimeData, block: Block) -> None:
        (rows, columns), top, left = self.shape(), block.rows[0], block.columns[0]
        if data.hasFormat(_OWN_CELLS):
            copied = msgspec.json.decode(bytes(data.data(_OWN_CELLS).data()), type=Copied)
            height = max(len(block.rows), len(copied[1]))
            width = max(len(block.columns), len(copied[1][0]))
            area = range(top, min(rows, top + height)), range(left, min(columns, left + width))
            self._fill(copied, area, (top, left))
            return
        pasted = pasted_working(data.text())
        height, width = pasted.numbers.shape
        top, left = (0, 0) if (height, width) == (rows, columns) else (top, left)
        if (top + height <= rows and left + width <= columns) or not self.take_larger(pasted):
            cells = product(range(min(height, rows - top)), range(min(width, columns - left)))
            self.write({(top + r, left + c): _pasted(pasted, (r, c)) for r, c in cells})

    def _copied(self, block: Block) -> QMimeData:
        data = super()._copied(block)
        data.setData(_OWN_CELLS, QByteArray(msgspec.json.encode(self._entries(block))))
        return data

    def _entries(self, area: Area) -> Copied:
        rows, columns = area
        return (rows[0], columns[0]), [[self.entry((r, c)) for c in columns] for r in rows]

    def _fill_from(self, block: Area, area: Area) -> None:
        """The filled cells are selected, and the view stays where the drag has left it."""
        scroll = self.hand.scroll
        self._fill(self._entries(block), area)
        self.view.select((area[0][0], area[1][0]), (area[0][-1], area[1][-1]))
        self.set_hand(self.hand._replace(block=area, filling=None, scroll=scroll, follows=False))

    def _fill(self, copied: Copied, area: Area, start: Cell | None = None) -> None:
        """Repeat the copied block over an area, beginning at `start` or where it was copied."""
        (top, left), entries = copied
        start, filled = start or (top, left), {}
        for row, column in product(*area):
            r, c = (row - start[0]) % len(entries), (column - start[1]) % len(entries[0])
            entry = entries[r][c]
            if entry.is_formula:
                entry = Number(shifted(entry.text, row - top - r, column - left - c))
            filled[row, column] = entry
        self.write(filled)

    def _is_on_handle(self, pointer: Pointer) -> bool:
        grid, hand = pointer.grid, self.hand
        if not (isinstance(grid, SheetGrid) and hand.block and hand.typed is None):
            return False
        is_shown = all(
            span[-1] in shown for span, shown in zip(hand.block, grid.window, strict=True)
        )
        return is_shown and _is_near(pointer, grid.handle(hand.block), _REACH / 3)


def entry_of(text: str) -> Number:
    return Number(typed_formula(text)) if is_formula(text) else Number.typed(text)


def _pasted(work: PupilWork, cell: Cell) -> Number:
    if formula := work.formula(cell):
        return entry_of(formula)
    return number_of(work.text(cell))


def number_of(plain: str) -> Number:
    """From a text with a decimal point."""
    value = bare_number(plain)
    return Number(plain if value is None else localize(plain), value)


def _is_near(pointer: Pointer, box: QRectF, reach: float = _REACH) -> bool:
    point = pointer.grid.point(pointer.row, pointer.column)
    return box.adjusted(-reach, -reach, reach, reach).contains(point)
