"""The boards for the kinds of answer that more than one topic asks for."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from PySide6.QtWidgets import QWidget

from chalkgrid.files.tables.formulas import is_formula
from chalkgrid.language import tr, trn
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.question import ChoiceQuestion, Question
from chalkgrid.questions.steps import StepsQuestion
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.question import TableQuestion
from chalkgrid.questions.tables.trials import Counterexample
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Terrain
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.answering.table import TableEditor, entry_of
from chalkgrid.tabs.frame.answering.table_picture import WorkPicture
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.tabs.frame.sheet.picture import SheetPicture
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.input import BoardInput
from chalkgrid.widgets.controls import Button, Label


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
            status = tr("That was the last question.")
            return Display(self.picture, steps[-1].after, self.question.ending, status)
        number = next(at for at, each in enumerate(steps, 1) if each is asked)
        status = tr("Question {number} of {count}.", number=number, count=len(steps))
        return Display(self.picture, asked.before, asked.question.highlights, status)

    def _pick(self, cell: Cell) -> None:
        asked = self.question.waiting(self.pad.read(), self.pad.may_retry)
        if asked and isinstance(asked.question, ChoiceQuestion) and asked.question.clicked:
            self.pad.reply(Answer(cells=(cell,)))


class _TableBoard(DrawnBoard[TableQuestion]):
    """A table of numbers turns into a sheet as soon as a formula is begun in it."""

    def __init__(self, topic: AnyTopic, question: TableQuestion, pad: Pad, parent: QWidget) -> None:
        self.hand = Hand()
        self._highlights: Sequence[Highlight] = ()
        self._checked: tuple[Answer, TableCheck] | None = None
        self._failure: Counterexample | None = None
        self._failing = Button(
            tr("The board where it fails"), self._flip_failing, name="task_failing"
        )
        self._failing.setCheckable(True)
        self._why = Label(wrap=True)
        super().__init__(topic, question, pad, parent)
        self._editor.view, self.beside = self.view, [self._failing, self._why]

    def display(self, answer: Answer) -> Display:
        question, examiner, problem = (
            self.question,
            self.question.examiner,
            self.question.about.problem,
        )
        if self._checked is None or self._checked[0] != answer:
            self._checked, self._failure = (answer, question.check(answer)), None
        check = self._checked[1]
        picture: SheetPicture | _TypedTable
        if check.working.is_sheet or is_formula(self.hand.typed or ""):
            picture = SheetPicture(examiner, problem, self.hand, check, self._failure, is_task=True)
        else:
            picture = _TypedTable(
                check, examiner.terrain(problem), self.picture, question.name, None
            )
        picture.flags, empty = question.highlights, int(check.empty.sum())
        status = trn("{n} cell is empty.", "{n} cells are empty.", empty) if empty else ""
        if self._failure:
            status = words.about_failure(self._failure, words.sheet_names(check))
        return Display(picture, self.first_state, (), status)

    def show(self, highlights: Sequence[Highlight]) -> str:
        """A right table that has been rejected fails on other prices."""
        self._highlights = highlights
        status, check = super().show(highlights), self._checked and self._checked[1]
        has_prices = self.question.convention.kind != "count"
        self._failing.setVisible(bool(highlights and check and check.is_right and has_prices))
        self._failing.setChecked(self._failure is not None)
        self._why.setText(status if self._failure else "")
        return "" if self._failure else status

    def input(self) -> BoardInput:
        terrain = self.question.examiner.terrain(self.question.about.problem)
        self._editor = _AnswerTable(self, terrain)
        return self._editor

    def set_hand(self, hand: Hand) -> None:
        self.hand, self._failure = hand, self._failure if hand.typed is None else None
        self.show(self._highlights)

    def _flip_failing(self) -> None:
        assert self._checked
        self._failure = None if self._failure else self.question.failure(self._checked[1])
        self.show(self._highlights)


class _AnswerTable(TableEditor):
    def __init__(self, board: _TableBoard, terrain: Terrain) -> None:
        self._board, self._pad, self._terrain = board, board.pad, terrain
        self._goes_up = board.picture.names_below

    @property
    def hand(self) -> Hand:
        return self._board.hand

    def set_hand(self, hand: Hand) -> None:
        self._board.set_hand(hand)

    def shape(self) -> tuple[int, int]:
        return self._terrain.shape

    def cell_after(self, cell: Cell, shape: tuple[int, int]) -> Cell:
        """Along the rows as they are numbered, and past blocked cells."""
        if self._is_last_a_formula:
            return super().cell_after(cell, shape)
        rows = range(shape[0])[:: -1 if self._goes_up else 1]
        cells = list(product(rows, range(shape[1])))
        later = cells[cells.index(cell) + 1 :]
        return next((each for each in later if self._terrain.free[each]), cell)

    def typing(self, cell: Cell, text: str | None) -> None:
        super().typing(cell, text)
        self._pad.draft(None if text is None else self._with({cell: entry_of(text)}))

    def entry(self, cell: Cell) -> Number:
        return self._pad.read().entry(cell)

    def write(self, entries: Mapping[Cell, Number]) -> None:
        self._pad.write(self._with(entries))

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
