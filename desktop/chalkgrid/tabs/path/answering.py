"""Drawing a route as the answer to a task."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import Question
from chalkgrid.solvers.path.costs import route_along
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.answering import boards
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Display, DrawnBoard, Pad
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.tabs.path.questions import RouteQuestion
from chalkgrid.tabs.path.route_input import RouteInput
from chalkgrid.tabs.path.view import route_settings
from chalkgrid.tabs.path.words.own_route import written_sum
from chalkgrid.widgets.board.input import BoardInput


class RouteBoard(DrawnBoard[RouteQuestion]):
    def display(self, answer: Answer) -> Display:
        problem, cells = self.question.problem, self.question.route(answer)
        view = replace(self.pupils_view, **route_settings(problem, cells))
        total = written_sum(problem, route_along(problem, cells))
        status = tr("Your route so far: {sum}.", sum=total) if len(cells) > 1 else ""
        return Display(self.topic.picture(problem, view), self.first_state, (), status)

    def input(self) -> BoardInput:
        def write(cells: list[Cell], gesture: object) -> None:
            self.pad.write(Answer(cells=tuple(cells)), gesture)

        question = self.question
        return RouteInput(question.problem.graph, lambda: question.route(self.pad.read()), write)


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, RouteQuestion):
        return RouteBoard(topic, question, pad, parent)
    return boards.answer_board(topic, question, pad, parent)
