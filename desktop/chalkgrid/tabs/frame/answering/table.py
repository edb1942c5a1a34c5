"""Typing and pasting into a table, under Check and in a task alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import product

from PySide6.QtCore import QMimeData

from chalkgrid.files.tables.pupils_work import pasted_working
from chalkgrid.language.numbers import bare_number, localize
from chalkgrid.questions.answer import Number
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.input import Block, BoardInput


class TableEditor(BoardInput, ABC):
    types_a_table = True

    @abstractmethod
    def shape(self) -> tuple[int, int]: ...

    @abstractmethod
    def write(self, numbers: Mapping[Cell, Number]) -> None: ...

    def take_larger(self, pasted: PupilWork) -> bool:
        """For a paste that does not fit at the cursor. Unless this takes it, it is cut to fit."""
        return False

    def typed(self, cell: Cell, text: str) -> None:
        # A cell that was only opened keeps the value that it was given in another language.
        if text != self.editor_text(cell):
            self.write({cell: Number.typed(text)})

    def erase(self, block: Block) -> None:
        self.write(dict.fromkeys(product(*block), Number()))

    def paste(self, data: QMimeData, block: Block) -> None:
        pasted, (rows, columns) = pasted_working(data.text()), self.shape()
        height, width = pasted.numbers.shape
        is_whole = (height, width) == (rows, columns)
        top, left = (0, 0) if is_whole else (block.rows[0], block.columns[0])
        if (top + height <= rows and left + width <= columns) or not self.take_larger(pasted):
            cells = product(range(min(height, rows - top)), range(min(width, columns - left)))
            self.write({(top + r, left + c): _number(pasted.text((r, c))) for r, c in cells})


def _number(plain: str) -> Number:
    value = bare_number(plain)
    return Number(plain if value is None else localize(plain), value)
