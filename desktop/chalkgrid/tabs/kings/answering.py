"""Choosing weights as the answer to a task: the board is the masses, lit as they are balanced."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import Question
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.answering import boards
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.tabs.kings.drills import MASSES_IN_A_ROW, WeightsQuestion, cell_of_mass
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture


class WeightsBoard(DrawnBoard[WeightsQuestion]):
    def display(self, answer: Answer) -> Display:
        ways, most = self.question.ways(answer), self.question.problem.mass
        status = tr("Masses balanced: {count} of {most}.", count=len(ways), most=most)
        return Display(_Masses(most, ways), self.first_state, (), status)


class _Masses(Picture[Any]):
    def __init__(self, most: int, ways: Mapping[int, str]) -> None:
        super().__init__(ceil(most / MASSES_IN_A_ROW), MASSES_IN_A_ROW)
        self._ways = ways
        self._masses = {cell_of_mass(mass): mass for mass in range(1, most + 1)}

    def paint(self, canvas: Canvas, state: Any) -> None:
        theme = canvas.theme
        canvas.fill(self._masses, theme.cell)
        canvas.fill(map(cell_of_mass, self._ways), theme.done.fill)
        canvas.rules()
        masses = ((*cell, str(mass)) for cell, mass in self._masses.items())
        canvas.cell_texts(masses, theme.text, 0.38, True, (0.38, 0.5))
        ways = ((*cell_of_mass(mass), way) for mass, way in self._ways.items())
        canvas.cell_texts(ways, theme.done.ink, 0.2, at=(0.78, 0.5), width=0.96)

    def paint_names(self, canvas: Canvas) -> None:
        """A mass is its own name."""

    def cell_text(self, state: Any, cell: Cell) -> str:
        return str(self._masses.get(cell, ""))

    def cell_description(self, state: Any, cell: Cell) -> str:
        mass = self._masses.get(cell, 0)
        return f"{mass} = {self._ways[mass]}" if mass in self._ways else self.cell_text(state, cell)


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, WeightsQuestion):
        return WeightsBoard(topic, question, pad, parent)
    return boards.answer_board(topic, question, pad, parent)
