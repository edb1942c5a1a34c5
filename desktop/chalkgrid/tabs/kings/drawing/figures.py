"""The numbers on the board: each as fully as its square has room for."""

from functools import lru_cache
from math import log10

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from chalkgrid.language import locale
from chalkgrid.language.numbers import scientific, superscript
from chalkgrid.solvers.kings.board import index_of
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.kings.drawing.grids import Triangle
from chalkgrid.tabs.kings.drawing.overlays import lettered
from chalkgrid.tabs.kings.drawing.shades import cut_short, in_view
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzle import READABLE_DIGITS
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import cell_shape
from chalkgrid.widgets.text import SMALLEST_PIXELS, draw_text, text_width
from chalkgrid.widgets.theme import faded

Numeral = tuple[int, int, str | tuple[str, ...]]

_SIZE = 0.38
_SHARE_OF_WIDTH = 0.85
_DIGITS_NEVER_ROUNDED = 7
_DIGITS_FOR_A_POWER = 5
_EMS_FOR_TWO_NUMBERS = 3.4
_LONGEST_LABEL = 22


@lru_cache(maxsize=8000)
def _spellings(count: int, room: int, _language: str) -> tuple[str, ...]:
    """From all the digits down to the mere size, where there is `room` for so many small digits."""
    if count < 10 ** min(room, _DIGITS_NEVER_ROUNDED):
        return (str(count),)
    if room < _DIGITS_FOR_A_POWER:
        return ("…",)
    rounded = scientific(count), scientific(count, 2), f"~10{superscript(round(log10(count)))}"
    return rounded if count >= 10**READABLE_DIGITS else (str(count), *rounded)


def draw_numbers(
    canvas: Canvas,
    state: KingsState,
    view: KingsView,
    summed: list[Square],
    beside_piece: Cell | None,
) -> None:
    problem, tables, colours = state.problem, state.tables, canvas.theme
    rows, columns = canvas.visible()
    width = cell_shape(canvas.grid)[0]
    size = max(_SIZE, min(0.7, canvas.em * 0.9 / canvas.grid.size))
    shown = in_view(tables.turn, rows, columns) < state.counted
    places = [
        (row, column)
        for row, column in np.argwhere(shown).tolist()
        if Square.of_cell((rows[row], columns[column]), problem.rows) not in problem.blocks
    ]
    values = in_view(tables.counts, rows, columns)
    if view.heat(state):
        values = values * in_view(tables.onward, rows, columns)
    # On a heat map the start, and any square that every path needs, also show the answer.
    secret = values == tables.counts[index_of(problem.target)] if view.heat(state) else None
    if view.colouring == "remainder":
        remainders = in_view(tables.residue, rows, columns) % view.modulus
        if width < _EMS_FOR_TWO_NUMBERS * canvas.em:
            values = remainders
        else:
            size *= 0.75 if view.triangle else 1
            for r, c in places:
                if (rows[r], columns[c]) == beside_piece:
                    continue
                box = canvas.grid.rect((rows[r], columns[c]), 0.05)
                box.setTop(box.bottom() - 0.2 * canvas.grid.size)
                canvas.text(box, f"≡{remainders[r, c]}", colours.text, 0.2, align=1)
    quiet = values == 0
    if view.triangle and view.colouring == "plain":
        quiet |= cut_short(state, rows, columns)
    target = problem.target.cell(problem.rows)
    loud = {target, *(square.cell(problem.rows) for square in summed)}
    room = int(width * _SHARE_OF_WIDTH / (SMALLEST_PIXELS * text_width("0", True)))
    plain: list[Numeral] = []
    muted: list[Numeral] = []
    bold: list[Numeral] = []
    for place in places:
        cell = rows[place[0]], columns[place[1]]
        hidden = canvas.masked and (cell == target or (secret is not None and secret[place]))
        text = "?" if hidden else _spellings(int(values[place]), room, locale().code)
        if cell == beside_piece:
            canvas.cell_texts([(*cell, text)], colours.text, size * 0.9, at=(0.74, 0.82))
        else:
            (bold if cell in loud else muted if quiet[place] else plain).append((*cell, text))
    share = _SHARE_OF_WIDTH * width / canvas.grid.size
    canvas.cell_texts(plain, colours.text, size, width=share)
    canvas.cell_texts(muted, colours.muted, size, width=share)
    arriving = faded(colours.text, canvas.progress if summed else 1)
    canvas.cell_texts(bold, arriving, size, bold=True, width=share)


def draw_sum(canvas: Canvas, state: KingsState, square: Square) -> None:
    """A short sum rides on its square's edge, where the eye already is."""
    terms, many = puzzle_of(state.problem).terms(state, square)
    hidden = canvas.masked and square == state.problem.target
    if hidden or not (2 <= many <= 3 and lettered(canvas)):
        return
    text = " + ".join(str(value) for _, value in terms)
    cell = canvas.grid.rect(square.cell(canvas.grid.rows))
    pixels = max(canvas.em, min(canvas.grid.size * 0.28, canvas.em * 1.6))
    label = QRectF(0, 0, pixels * (text_width(text, True) + 0.9), pixels * 1.45)
    label.moveCenter(cell.center())
    # It goes over the squares that are still empty.
    if isinstance(canvas.grid, Triangle):
        label.moveTop(cell.bottom() + 1)
    else:
        label.moveBottom(cell.top() - 1)
        label.moveLeft(max(label.left(), cell.left()))
    label.moveLeft(max(2, min(label.left(), canvas.area.right() - label.width() - 2)))
    if len(text) <= _LONGEST_LABEL and canvas.area.contains(label):
        role = canvas.theme.current
        canvas.painter.setPen(QPen(role.ink, 1.5))
        canvas.painter.setBrush(role.fill)
        canvas.painter.drawRoundedRect(label, pixels * 0.4, pixels * 0.4)
        draw_text(canvas.painter, label, text, canvas.theme.text, pixels, bold=True)
