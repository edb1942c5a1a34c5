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


def in_question(verdict: TableCheck, explained: Cell | None) -> Cell | None:
    first = verdict.first_wrong if verdict.roots else None
    return explained or (first.cell if first else None)


class WorkPicture(Picture[Any]):
    def __init__(
        self,
        verdict: TableCheck,
        terrain: Terrain,
        usual: Picture[Any],
        name: CellNames,
        explained: Cell | None,
    ) -> None:
        """`usual` is the topic's own picture, whose names a table keeps unless it has a sheet's."""
        super().__init__(*terrain.shape)
        self._verdict, self._terrain, self._usual, self._name = verdict, terrain, usual, name
        self._cell = in_question(verdict, explained)
        self._is_on_sheet = bool(verdict.working.name)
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
        number = self._verdict.table.item(cell)
        return (
            self._verdict.working.text(self._verdict.place(cell))
            if np.isnan(number)
            else words.figure(number)
        )

    def cell_description(self, state: Any, cell: Cell) -> str:
        about = words.about_cell(self._verdict, cell, self._name)
        return f"{about} {words.formula_at(self._verdict, cell)}".strip()

    def paint(self, canvas: Canvas, state: Any) -> None:
        verdict, theme, seen = self._verdict, canvas.theme, block_in(canvas)
        is_judged = verdict.is_sure and not canvas.masked
        counts, filled = ~np.isnan(verdict.convention.expected), ~np.isnan(verdict.table)
        canvas.painter.fillRect(canvas.grid.bounds, theme.cell)
        canvas.fill(cells_where(canvas, ~counts[seen]), theme.cell_alt)
        if is_judged:
            canvas.fill(cells_where(canvas, (counts & filled)[seen]), theme.done.fill)
            inherited = mix(theme.cell, theme.rejected.fill, 0.45)
            canvas.fill(cells_where(canvas, (verdict.wrong & filled)[seen]), inherited)
            canvas.fill(verdict.roots, mix(theme.rejected.fill, theme.rejected.ink, 0.15))
        canvas.rules()
        paint_obstacles(canvas, self._terrain)
        if is_judged:
            self._paint_mistakes(canvas)
        free = self._terrain.free
        if verdict.convention.kind != "count" and canvas.grid.size >= _PRICES_FROM_PIXELS:
            prices = (
                (*c, words.figure(verdict.convention.prices.item(c)))
                for c in cells_where(canvas, free[seen])
            )
            canvas.cell_texts(prices, theme.muted, 0.22, at=(0.19, 0.24), width=0.4)
        wrong = verdict.wrong & is_judged
        for cells, colour in (
            (counts & ~wrong, theme.text),
            (wrong, theme.rejected.ink),
            (~counts & free, theme.muted),
        ):
            texts = (
                (*cell, self.cell_text(state, cell)) for cell in cells_where(canvas, cells[seen])
            )
            canvas.cell_texts(texts, colour, 0.4, True, (0.55, 0.5), 0.8)

    def _paint_mistakes(self, canvas: Canvas) -> None:
        """A frame backs the colour of a mistake; arrows show what the cell in question reads."""
        verdict, theme, centre = self._verdict, canvas.theme, canvas.grid.centre
        for root in verdict.roots:
            canvas.outline(root, theme.rejected.ink, 0.06)
        if (cell := self._cell) is None or np.isnan(verdict.convention.expected[cell]):
            return
        for other, _, _ in verdict.convention.sources(cell):
            canvas.outline(other, theme.read.ink, 0.04)
            canvas.arrow(centre(other), centre(cell), theme.read.ink, 0.04, trim=0.33)
        mistake = verdict.mistake_at(cell) if cell in verdict.roots else None
        if mistake and mistake.source and mistake.reason in ("wall", "forbidden", "border"):
            canvas.arrow(centre(mistake.source), centre(cell), theme.rejected.ink, 0.06, trim=0.3)

    def _sheet_name(self, cell: Cell, axis: int) -> str:
        row, column = self._verdict.place(cell)
        return column_name(column + 1) if axis != self._verdict.placing.turned else str(row + 1)
