"""The boards for the kinds of answer that more than one topic asks for."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr, trn
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.question import ChoiceQuestion, Question
from chalkgrid.questions.steps import StepsQuestion
from chalkgrid.questions.tables.question import TableQuestion
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Terrain
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.answering.table import TableEditor
from chalkgrid.tabs.frame.answering.table_picture import WorkPicture
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.input import BoardInput


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, StepsQuestion):
        return _StepsBoard(topic, question, pad, parent)
    if isinstance(question, TableQuestion):
        return _TableBoard(topic, question, pad, parent)
    return DrawnBoard(topic, question, pad, parent)


class _StepsBoard(DrawnBoard[StepsQuestion]):
    def __init__(self, topic: AnyTopic, question: StepsQuestion, pad: Pad, parent: QWidget) -> None:
        super().__init__(topic, question, pad, parent)
        self.model.pick = self._pick

    def display(self, answer: Answer) -> Display:
        steps, asked = self.question.steps, self.question.waiting(answer, self.pad.may_retry)
        if asked is None:
            return Display(self.picture, steps[-1].after, (), tr("That was the last question."))
        number = next(at for at, each in enumerate(steps, 1) if each is asked)
        status = tr("Question {number} of {count}.", number=number, count=len(steps))
        return Display(self.picture, asked.before, asked.question.highlights, status)

    def _pick(self, cell: Cell) -> None:
        asked = self.question.waiting(self.pad.read(), self.pad.may_retry)
        if asked and isinstance(asked.question, ChoiceQuestion) and asked.question.clicked:
            self.pad.reply(Answer(cells=(cell,)))


class _TableBoard(DrawnBoard[TableQuestion]):
    def display(self, answer: Answer) -> Display:
        question, check = self.question, self.question.check(answer)
        terrain = question.examiner.terrain(question.about.problem)
        picture = _TypedTable(check, terrain, self.picture, question.name, None)
        picture.flags, empty = question.highlights, int(check.empty.sum())
        status = trn("{n} cell is empty.", "{n} cells are empty.", empty) if empty else ""
        return Display(picture, self.first_state, (), status)

    def input(self) -> BoardInput:
        terrain = self.question.examiner.terrain(self.question.about.problem)
        return _AnswerTable(self.pad, terrain, self.picture.names_below)


class _AnswerTable(TableEditor):
    def __init__(self, pad: Pad, terrain: Terrain, goes_up: bool) -> None:
        self._pad, self._terrain, self._goes_up = pad, terrain, goes_up

    def shape(self) -> tuple[int, int]:
        return self._terrain.shape

    def cell_after(self, cell: Cell, shape: tuple[int, int]) -> Cell:
        """Along the rows as they are numbered, and past blocked cells."""
        rows = range(shape[0])[:: -1 if self._goes_up else 1]
        cells = list(product(rows, range(shape[1])))
        later = cells[cells.index(cell) + 1 :]
        return next((each for each in later if self._terrain.free[each]), cell)

    def typing(self, cell: Cell, text: str | None) -> None:
        self._pad.draft(None if text is None else self._with({cell: Number.typed(text)}))

    def editor_text(self, cell: Cell) -> str:
        return self._pad.read().table_numbers.get(cell, Number()).text

    def write(self, numbers: Mapping[Cell, Number]) -> None:
        self._pad.write(self._with(numbers))

    def _with(self, numbers: Mapping[Cell, Number]) -> Answer:
        return Answer.of_table({**self._pad.read().table_numbers, **numbers})


class _TypedTable(WorkPicture):
    """A screen reader is told no verdict either."""

    flags: Sequence[Highlight] = ()

    def paint(self, canvas: Canvas, state: Any) -> None:
        super().paint(canvas, state)
        for flag in self.flags:
            canvas.outline(flag.cell, getattr(canvas.theme, flag.role).ink, 0.04, dashed=True)

    def cell_description(self, state: Any, cell: Cell) -> str:
        return f"{self._usual.cell_description(state, cell)} {self.cell_text(state, cell)}".strip()
