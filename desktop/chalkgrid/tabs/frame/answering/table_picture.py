"""The pupil's table on the board: its own mistakes lit, and what inherits them shaded."""

from typing import Any

import numpy as np

from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.words import CellNames
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_name
from chalkgrid.solvers.shared.terrain import Terrain
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.board.terrain import block_in, cells_where, paint_obstacles
from chalkgrid.widgets.theme import mix

_PRICES_FROM_PIXELS = 34


def in_question(check: TableCheck, explained: Cell | None) -> Cell | None:
    first = check.first_wrong if check.is_wrong else None
    return explained or (first.cell if first else None)


class WorkPicture(Picture[Any]):
    def __init__(
        self,
        check: TableCheck,
        terrain: Terrain,
        usual: Picture[Any],
        name: CellNames,
        explained: Cell | None,
    ) -> None:
        """`usual` is the topic's own picture, whose names a table keeps unless it has a sheet's."""
        super().__init__(*terrain.shape)
        self._check, self._terrain, self._usual, self._name = check, terrain, usual, name
        self._cell = in_question(check, explained)
        self._is_on_sheet = bool(check.working.name)
        self.names_below = usual.names_below and not self._is_on_sheet

    def row_name(self, row: int) -> str:
        return self._sheet_name((row, 0), 0) if self._is_on_sheet else self._usual.row_name(row)

    def column_name(self, column: int) -> str:
        return (
            self._sheet_name((0, column), 1)
            if self._is_on_sheet
            else self._usual.column_name(column)
        )

    def cell_text(self, state: Any, cell: Cell) -> str:
        return words.content(self._check, cell)

    def cell_description(self, state: Any, cell: Cell) -> str:
        about = (
            words.about_cell(self._check, cell, self._name)
            if self._check.is_sure
            else self.cell_text(state, cell)
        )
        return f"{about} {words.formula_at(self._check, cell)}".strip()

    def paint(self, canvas: Canvas, state: Any) -> None:
        check, theme, seen = self._check, canvas.theme, block_in(canvas)
        is_judged = check.is_sure and not canvas.masked
        counts, filled = ~np.isnan(check.convention.expected), ~np.isnan(check.table) | check.errors
        canvas.painter.fillRect(canvas.grid.bounds, theme.cell)
        if not check.is_sure:
            counts = self._terrain.free
        canvas.fill(cells_where(canvas, ~counts[seen]), theme.cell_alt)
        if is_judged:
            canvas.fill(cells_where(canvas, (counts & filled)[seen]), theme.done.fill)
            inherited = mix(theme.cell, theme.rejected.fill, 0.45)
            canvas.fill(cells_where(canvas, (check.wrong & filled)[seen]), inherited)
            canvas.fill(check.roots, mix(theme.rejected.fill, theme.rejected.ink, 0.15))
        canvas.rules()
        paint_obstacles(canvas, self._terrain)
        if is_judged:
            self._paint_mistakes(canvas)
        free = self._terrain.free
        has_prices = check.convention.kind != "count" and canvas.grid.size >= _PRICES_FROM_PIXELS
        if has_prices:
            prices = (
                (*c, words.figure(check.convention.prices.item(c)))
                for c in cells_where(canvas, free[seen])
            )
            canvas.cell_texts(prices, theme.muted, 0.22, at=(0.19, 0.24), width=0.4)
        wrong = check.wrong & is_judged
        size, down, width = (0.4, 0.55, 0.8) if has_prices else (0.5, 0.5, 0.96)
        for cells, colour in (
            (counts & ~wrong, theme.text),
            (wrong, theme.rejected.ink),
            (~counts & free, theme.muted),
        ):
            texts = (
                (*cell, self.cell_text(state, cell)) for cell in cells_where(canvas, cells[seen])
            )
            canvas.cell_texts(texts, colour, size, True, (down, 0.5), width)

    def _paint_mistakes(self, canvas: Canvas) -> None:
        """A frame backs the colour of a mistake; arrows show what the cell in question reads."""
        check, theme, centre = self._check, canvas.theme, canvas.grid.centre
        for root in (*check.roots, *check.gaps):
            canvas.outline(root, theme.rejected.ink, 0.06)
        if (cell := self._cell) is None or np.isnan(check.convention.expected[cell]):
            return
        for other, _, _ in check.convention.sources(cell):
            canvas.outline(other, theme.read.ink, 0.04)
            canvas.arrow(centre(other), centre(cell), theme.read.ink, 0.04, trim=0.33)
        mistake = check.mistake_at(cell) if cell in check.roots else None
        if mistake and mistake.source and mistake.reason in ("wall", "forbidden", "border"):
            canvas.arrow(centre(mistake.source), centre(cell), theme.rejected.ink, 0.06, trim=0.3)

    def _sheet_name(self, cell: Cell, axis: int) -> str:
        row, column = self._check.place(cell)
        return column_name(column + 1) if axis != self._check.placing.turned else str(row + 1)
