"""Filling in the table, for every topic that has an `examiner.py`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from PySide6.QtCore import QMimeData

from chalkgrid.errors import InputError
from chalkgrid.files.tables.pupils_work import pasted_working, plain_cell
from chalkgrid.files.tasks import MAX_ANSWER_LETTERS, Attempt
from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import localize
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.verdict import Placing, TableCheck
from chalkgrid.solvers.shared.judging.working import PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.checking.examiner import examiner_of
from chalkgrid.tabs.frame.checking.grading import grade_of
from chalkgrid.tabs.frame.checking.picture import WorkPicture
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.grade import Grade
from chalkgrid.tabs.frame.tasks.assignment import Assignment, Display, Pad, require_at_most
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.highlights import Highlight
from chalkgrid.widgets.board.input import Block, BoardInput

_MAX_CELLS = 400
_LARGEST_TYPED = 10**12
_HINTS = {
    "wall": tr_noop("{cell} takes a value from behind a wall or a block."),
    "forbidden": tr_noop("{cell} makes a step that the rules forbid."),
    "border": tr_noop("{cell} takes a value from a cell that lies on no route."),
    "extreme": tr_noop("{cell} takes the worse of its neighbours."),
    "own_price": tr_noop("{cell} does not add the right price."),
    "left_out": tr_noop("{cell} leaves out one of its neighbours."),
    "other": tr_noop("{cell} is wrong: work it out again from its neighbours."),
    "first": tr_noop("The table begins at {cell}: read again what belongs there."),
    "empty": tr_noop("{cell} is still empty."),
}


class TableAssignment(Assignment[P, V]):
    @abstractmethod
    def is_asked(self, convention: Convention) -> bool: ...

    @abstractmethod
    def flags(self) -> Sequence[Highlight]:
        """The starts and the finishes."""

    def require(self) -> None:
        self._examiner = examiner = examiner_of(self.topic.key)
        self._terrain = examiner.terrain(self.problem)
        require_at_most(self._terrain.size, _MAX_CELLS)
        convention = next(filter(self.is_asked, examiner.conventions(self.problem)), None)
        if convention is None:
            raise InputError("There is no route on this board.")
        if convention.largest > _LARGEST_TYPED:
            raise InputError("The numbers of this table are too long to be typed.")
        self._convention, self._name = convention, partial(examiner.name, self.problem, self.view)

    def instruction(self) -> str:
        return tr(
            "Click a cell and type; Enter moves on. The start and the finish are framed, and grey "
            "cells may stay empty."
        )

    def display(self, attempt: Attempt) -> Display:
        verdict = self._verdict(attempt)
        picture = _TypedTable(verdict, self._terrain, self.picture, self._name, None)
        picture.flags = self.flags()
        empty = int(verdict.empty.sum())
        status = trn("{n} cell is empty.", "{n} cells are empty.", empty) if empty else ""
        return Display(picture, self.first_state, (), status)

    def input(self, pad: Pad) -> BoardInput:
        return _TableInput(pad, self._terrain.shape)

    def grade(self, attempt: Attempt) -> Grade:
        verdict = self._verdict(attempt)
        problem = self._examiner.with_pupil_tables(self.problem, [verdict.working])
        shown = self.shown(problem, checking=True, table=0)._replace(says_all=True)
        grade = grade_of(verdict, self._name, shown)
        if grade.cell is None:
            return grade
        is_first = grade.reason != "empty" and not self._convention.sources(grade.cell)
        hint = _HINTS["first" if is_first else grade.reason]
        return grade._replace(hint=tr(hint, cell=grade.place))

    def _verdict(self, attempt: Attempt) -> TableCheck:
        rows, columns = self._terrain.shape
        cells = tuple(row[:columns] for row in attempt.table[:rows])
        work = PupilWork(cells, is_table=True, asked=self._convention.style)
        return TableCheck(work, Placing(), self._convention)


class _TypedTable(WorkPicture):
    """A screen reader is told no verdict either."""

    flags: Sequence[Highlight] = ()

    def paint(self, canvas: Canvas, state: Any) -> None:
        super().paint(canvas, state)
        for flag in self.flags:
            canvas.outline(flag.cell, getattr(canvas.theme, flag.role).ink, 0.04, dashed=True)

    def cell_description(self, state: Any, cell: Cell) -> str:
        return f"{self._usual.cell_description(state, cell)} {self.cell_text(state, cell)}".strip()


class _TableInput(BoardInput):
    types_a_table = True

    def __init__(self, pad: Pad, shape: tuple[int, int]) -> None:
        self._pad, self._shape = pad, shape

    def editor_text(self, cell: Cell) -> str | None:
        return localize(PupilWork(self._pad.read().table).text(cell))

    def typed(self, cell: Cell, text: str) -> None:
        self._write({cell: plain_cell(text)})

    def erase(self, block: Block) -> None:
        self._write(dict.fromkeys(product(*block), ""))

    def paste(self, data: QMimeData, block: Block) -> None:
        pasted = pasted_working(data.text())
        size = pasted.numbers.shape
        top, left = (0, 0) if size == self._shape else (block.rows[0], block.columns[0])
        rows, columns = min(size[0], self._shape[0] - top), min(size[1], self._shape[1] - left)
        cells = product(range(rows), range(columns))
        self._write({(top + r, left + c): pasted.text((r, c)) for r, c in cells})

    def _write(self, texts: Mapping[Cell, str]) -> None:
        short = {cell: text[:MAX_ANSWER_LETTERS] for cell, text in texts.items()}
        self._pad.write(Attempt(table=with_texts(self._pad.read().table, short)), None)
