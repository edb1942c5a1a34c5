"""A program's table at one moment: the cell being written, and the cells read to make it."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
from PySide6.QtCore import Qt

from chalkgrid.language import tr
from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.program.table import GONE, Key, Write
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.program import words
from chalkgrid.tabs.program.arrangement import Arrangement
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, block_in
from chalkgrid.widgets.pieces import draw_piece
from chalkgrid.widgets.text import cached_font
from chalkgrid.widgets.theme import faded, mix

_MAX_ARROWS = 4
_MAX_CALLS_SHOWN = 400
_SHADES = 32
_NO_QUEEN = GONE, None, 0, "", ".", " ", "0", "-", "_"


def reads_in_table(program: Program, write: Write) -> list[Key]:
    assert program.outcome and program.table
    found = (
        program.outcome.assembly.read_in(program.table, write, r.box, r.key) for r in write.reads
    )
    return [key for key in dict.fromkeys(found) if key and key not in write.keys]


class CellessPicture(Picture[ProgramState]):
    def __init__(self) -> None:
        super().__init__(1, 1)

    def paint_names(self, canvas: Canvas) -> None:
        """There are no rows or columns."""

    def paint_cursor(self, canvas: Canvas, cell: Cell, focused: bool) -> None:
        """There is no cell to stand on."""

    def cell_text(self, state: ProgramState, cell: Cell) -> str:
        return ""


class NoTablePicture(CellessPicture):
    def __init__(self, program: Program) -> None:
        super().__init__()
        self._text = (
            words.left_out(program.outcome) or tr("This program has no table and no recursion.")
            if program.outcome
            else tr("The program's table or its tree of calls appears here after a run.")
        )

    def paint(self, canvas: Canvas, state: ProgramState) -> None:
        box = canvas.area.adjusted(canvas.em, 0, -canvas.em, 0)
        canvas.painter.setFont(cached_font(round(canvas.em * 1.2), False))
        canvas.painter.setPen(canvas.theme.muted)
        canvas.painter.drawText(
            box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._text
        )

    def cell_description(self, state: ProgramState, cell: Cell) -> str:
        return self._text


class TablePicture(Picture[ProgramState]):
    def __init__(self, program: Program, view: ProgramView) -> None:
        assert program.table
        self._program, self._table, self._view = program, program.table, view
        self.arrangement = Arrangement(program.table, view.queens)
        super().__init__(self.arrangement.rows, self.arrangement.columns)

    def row_name(self, row: int) -> str:
        return self.arrangement.row_name(row)

    def column_name(self, column: int) -> str:
        return self.arrangement.column_name(column)

    def cell_text(self, state: ProgramState, cell: Cell) -> str:
        key = self.arrangement.key(cell)
        return words.shown(self._table.value(key, state.time)) if key else ""

    def cell_description(self, state: ProgramState, cell: Cell) -> str:
        key = self.arrangement.key(cell)
        return (
            f"{words.cell_name(self._table, key)} = {self.cell_text(state, cell) or '—'}"
            if key
            else "—"
        )

    def paint(self, canvas: Canvas, state: ProgramState) -> None:
        theme, write = (
            canvas.theme,
            state.step if isinstance(state.step, Write) and not canvas.asking else None,
        )
        written = self._cells(write.keys, write.value) if write else []
        read = self._cells(reads_in_table(self._program, write)) if write else []
        is_lettered = canvas.grid.size >= NUMBERS_FROM_PIXELS
        if self.arrangement.is_chessboard:
            canvas.chessboard()
        elif is_lettered:
            self._paint_ground(canvas, state)
        else:
            self._paint_shades(canvas, state)
        canvas.fill(self._waiting(write), faded(theme.current.fill, 0.45))
        canvas.fill(read, faded(theme.read.fill, canvas.progress))
        canvas.fill(written, theme.current.fill)
        wrong = self._cells(
            [key for key in self._view.wrong if self._table.written_at(key, state.time) is not None]
        )
        canvas.fill(wrong, theme.rejected.fill)
        canvas.rules(inner=not self.arrangement.is_chessboard)
        for cells, role in (
            (read, theme.read),
            (written[:_MAX_ARROWS], theme.current),
            (wrong, theme.rejected),
        ):
            for cell in cells:
                canvas.outline(cell, role.ink, 0.04)
        if self.arrangement.is_chessboard:
            self._paint_queens(canvas, state)
        elif is_lettered:
            self._paint_values(canvas, state)
        for cell in read if len(written) == 1 and len(read) <= _MAX_ARROWS and is_lettered else ():
            if max(abs(cell[0] - written[0][0]), abs(cell[1] - written[0][1])) == 1:
                canvas.arrow(
                    canvas.grid.centre(cell),
                    canvas.grid.centre(written[0]),
                    theme.read.ink,
                    0.04,
                    0.34,
                )

    def _cells(self, keys: Iterable[Key], value: object = None) -> list[Cell]:
        return [cell for key in keys if (cell := self.arrangement.cell(key, value))]

    def _waiting(self, write: Write | None) -> list[Cell]:
        """The calls of this function that have not returned yet."""
        if not (write and write.context and self._table.is_function and self._program.outcome):
            return []
        outcome = self._program.outcome
        calls = outcome.calls.stack(write.context[3], _MAX_CALLS_SHOWN)
        keys = (outcome.assembly.key_of_call(self._table, call) for call in calls)
        return self._cells(filter(None, keys))

    def _seen(self, canvas: Canvas) -> Iterator[tuple[Cell, Key]]:
        return (
            (cell, key)
            for cell in product(*canvas.visible())
            if (key := self.arrangement.key(cell))
        )

    def _paint_ground(self, canvas: Canvas, state: ProgramState) -> None:
        theme, table = canvas.theme, self._table
        canvas.painter.fillRect(canvas.grid.bounds, theme.cell_alt)
        for cell, key in self._seen(canvas):
            if table.value(key, state.time) is not GONE or table.is_function:
                is_written = table.written_at(key, state.time) is not None
                canvas.fill([cell], theme.done.fill if is_written else theme.cell)

    def _paint_values(self, canvas: Canvas, state: ProgramState) -> None:
        texts: dict[bool, list[tuple[int, int, str | tuple[str, ...]]]] = {True: [], False: []}
        for cell, key in self._seen(canvas):
            text, is_written = (
                self.cell_text(state, cell),
                self._table.written_at(key, state.time) is not None,
            )
            is_answer = canvas.masked and self._table.writes and key in self._table.writes[-1].keys
            texts[is_written].append((*cell, "?" if is_answer and is_written else (text, "…")))
        canvas.cell_texts(
            texts[False],
            canvas.theme.muted if self._table.writes else canvas.theme.text,
            0.36,
            width=0.8,
        )
        canvas.cell_texts(
            texts[True],
            canvas.theme.done.ink,
            0.38,
            True,
            width=0.7 if canvas.grid.size > 40 else 0.9,
        )

    def _paint_shades(self, canvas: Canvas, state: ProgramState) -> None:
        """Too small for numbers: written cells deepen with the value that they end with."""
        theme, table, size = canvas.theme, self._table, self.rows * self.columns
        times, values = (
            np.append(each, np.full(size - each.size, np.nan)).reshape(self.rows, self.columns)
            for each in (table.first_times, table.numbers)
        )
        finite = np.nan_to_num(values, posinf=0, neginf=0)
        levels = (finite[block_in(canvas)] - finite.min()) / (np.ptp(finite) or 1) * (_SHADES - 1)
        shades = [
            mix(theme.done.fill, theme.done.ink, 0.6 * level / _SHADES).rgb()
            for level in range(_SHADES)
        ]
        pixels = np.where(
            times[block_in(canvas)] <= state.time,
            np.array(shades)[levels.astype(int)],
            theme.cell.rgb(),
        )
        if pixels.size:
            canvas.image(np.ascontiguousarray(pixels, np.uint32), *canvas.visible())

    def _paint_queens(self, canvas: Canvas, state: ProgramState) -> None:
        table = self._table
        for key in product(*table.axes):
            value = table.value(key, state.time)
            is_placed = (
                table.written_at(key, state.time) is not None
                if table.is_flat
                else value not in _NO_QUEEN
            )
            if is_placed and (cell := self.arrangement.cell(key, value)):
                draw_piece(canvas.painter, canvas.grid.rect(cell, 0.08), "queen", canvas.theme.text)
