"""Putting queens on the board as the answer to a task."""

from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import Question
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.answering import boards
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.tabs.queens.picture import QueensPicture
from chalkgrid.tabs.queens.questions import QueensQuestion
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.input import Block, BoardInput, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key
from chalkgrid.widgets.pieces import draw_piece


class QueensBoard(DrawnBoard[QueensQuestion]):
    def display(self, answer: Answer) -> Display:
        problem, placed = self.question.problem, self.question.placed(answer)
        count = len(placed) + len(problem.pins)
        status = tr("Queens: {count} of {size}.", count=count, size=problem.size)
        return Display(_Placed(problem, placed), self.first_state, (), status)

    def input(self) -> BoardInput:
        problem = self.question.problem
        taken = {square.cell(problem.size) for square in problem.pins | problem.blocks}
        return _PlacingInput(self.pad, taken)


class _Placed(QueensPicture):
    """The pupil's queens are not the problem's, so that no line shows which attack each other."""

    def __init__(self, problem: QueensProblem, placed: list[Square]) -> None:
        super().__init__(problem, QueensView())
        self._own = [square.cell(problem.size) for square in placed]

    def paint(self, canvas: Canvas, state: QueensState) -> None:
        super().paint(canvas, state)
        for cell in self._own:
            draw_piece(canvas.painter, canvas.grid.rect(cell, 0.06), "queen", canvas.theme.text)

    def cell_text(self, state: QueensState, cell: Cell) -> str:
        return "♛" if cell in self._own else super().cell_text(state, cell)

    def cell_description(self, state: QueensState, cell: Cell) -> str:
        return f"{Square.of_cell(cell, self.rows).name(self.rows)} {self.cell_text(state, cell)}"


class _PlacingInput(BoardInput):
    def __init__(self, pad: Pad, taken: set[Cell]) -> None:
        self._pad, self._taken = pad, taken

    def press(self, pointer: Pointer) -> bool:
        if pointer.cell:
            self._toggle(pointer.cell)
        return pointer.cell is not None

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        keys = *ENTER, Qt.Key.Key_Space, Qt.Key.Key_Q
        if toggles := latin_key(event) in keys:
            self._toggle(cell)
        return toggles

    def erase(self, block: Block) -> None:
        self._write(set(self._pad.read().cells) - set(product(*block)))

    def _toggle(self, cell: Cell) -> None:
        if cell not in self._taken:
            self._write(set(self._pad.read().cells) ^ {cell})

    def _write(self, cells: set[Cell]) -> None:
        self._pad.write(Answer(cells=tuple(sorted(cells))), None)


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, QueensQuestion):
        return QueensBoard(topic, question, pad, parent)
    return boards.answer_board(topic, question, pad, parent)
