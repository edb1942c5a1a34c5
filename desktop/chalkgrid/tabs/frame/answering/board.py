"""The board of a task, on which some kinds of answer are entered."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

from PySide6.QtWidgets import QWidget

from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import Question
from chalkgrid.questions.verdict import Highlight, Verdict
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.widgets.board.input import BoardInput
from chalkgrid.widgets.board.model import BoardModel
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.layouts import card

Q = TypeVar("Q", bound=Question)


class Pad(Protocol):
    """Where an editor finds the answer, and puts it."""

    @property
    def may_retry(self) -> bool:
        """Whether a question of Predict stays until its reply is right."""

    def read(self) -> Answer: ...

    def write(self, answer: Answer, gesture: object = None) -> None:
        """Writes that carry the same gesture, unless it is None, are undone as one."""

    def draft(self, answer: Answer | None) -> None:
        """What the answer would be if the cell in hand were entered. It is saved, but not shown."""

    def reply(self, answer: Answer) -> None:
        """To the question of Predict that waits."""


class AnswerBoard(Protocol):
    view: BoardView
    widget: QWidget
    beside: Sequence[QWidget]
    """What goes under the statement."""

    def show(self, highlights: Sequence[Highlight]) -> str:
        """Draw the pad's answer, and give what has been entered in words, with no verdict."""

    def close(self) -> None: ...


@runtime_checkable
class WorkbookBoard(Protocol):
    """A board whose task can also be done in a spreadsheet."""

    workbook: Path

    def workbook_judge(self) -> Callable[[Path, Report], Verdict]:
        """For a job: it refers to no widget."""


BoardMaker = Callable[[AnyTopic, Question, Pad, QWidget], AnswerBoard]


class Display(NamedTuple):
    picture: Picture[Any]
    state: Any
    highlights: Sequence[Highlight] = ()
    status: str = ""


class DrawnBoard(Generic[Q]):
    """The problem before its run, with no solver under it. A subclass takes an answer on it."""

    beside: Sequence[QWidget] = ()

    def __init__(self, topic: AnyTopic, question: Q, pad: Pad, parent: QWidget) -> None:
        self.topic, self.question, self.pad = topic, question, pad
        self.pupils_view = view_for(topic, question)
        self.problem = question.drawn or question.about.problem
        self.picture = topic.picture(self.problem, self.pupils_view)
        shown = self.display(pad.read())
        self.model = model = BoardModel(shown.picture, _still(shown), parent)
        model.masked = model.asking = model.predicting = True
        model.input = self.input()
        self.view = BoardView(model, "task_board")
        self.widget: QWidget = card(self.view, margin=3)

    @cached_property
    def first_state(self) -> Any:
        run = self.topic.start(self.problem)
        run.close()
        return run.state

    def display(self, answer: Answer) -> Display:
        return Display(self.picture, self.first_state, self.question.highlights)

    def input(self) -> BoardInput:
        return BoardInput()

    def show(self, highlights: Sequence[Highlight]) -> str:
        shown = self.display(self.pad.read())
        self.model.highlights = [*shown.highlights, *highlights]
        self.model.show(shown.picture, _still(shown))
        return shown.status

    def close(self) -> None:
        """It has no thread to end."""


def view_for(topic: AnyTopic, question: Question) -> Any:
    return topic.default_view.opened({**question.about.settings, **question.fixed})


def _still(shown: Display) -> Moment[Any]:
    return Moment(shown.state, 0, Status.READY)
