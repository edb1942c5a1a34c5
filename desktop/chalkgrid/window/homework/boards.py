"""The board of a task: drawn from the attempt, or live, with the tab's own tools on it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.classroom import Classroom
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.questions import Reply
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.tasks.assignment import Display, LiveTask, Pad
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.tabs.frame.topics import topic_module
from chalkgrid.widgets.board.highlights import Highlight
from chalkgrid.widgets.board.model import BoardModel
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.layouts import card
from chalkgrid.window.homework.sitting import PupilSession


class DrawnBoard:
    beside: Sequence[QWidget] = ()

    def __init__(self, sitting: PupilSession, parent: QWidget) -> None:
        self._sitting, shown = sitting, self._display(sitting)
        self._model = model = BoardModel(shown.picture, _still(shown), parent)
        model.masked = model.asking = model.predicting = True
        model.input = sitting.assignment.input(Pad(lambda: sitting.work.answer, sitting.write))
        if isinstance(sitting.assignment, PredictAssignment):
            model.pick = self._pick
        self.view = BoardView(model, "task_board")
        self.widget: QWidget = card(self.view, margin=3)

    def show(self, highlights: Sequence[Highlight]) -> str:
        """Gives what has been entered, in words."""
        shown = self._display(self._sitting)
        self._model.highlights = [*shown.highlights, *highlights]
        self._model.show(shown.picture, _still(shown))
        return shown.status

    def close(self) -> None:
        """It has no thread to end."""

    def _pick(self, cell: Cell) -> None:
        if (asked := self._sitting.asked) and asked.question.clicked:
            self._sitting.reply(Reply(cell=cell))

    @staticmethod
    def _display(sitting: PupilSession) -> Display:
        if isinstance(sitting.assignment, PredictAssignment):
            return sitting.assignment.display_of(sitting.asked)
        return sitting.assignment.display(sitting.work.answer)


def _still(shown: Display) -> Moment[Any]:
    return Moment(shown.state, 0, Status.READY)


class LiveBoard:
    """It has a tab of its own, which no menu of the window reaches."""

    def __init__(self, sitting: PupilSession, task: LiveTask[Any], parent: QWidget) -> None:
        assignment, topic = sitting.assignment, sitting.assignment.topic
        self._sitting, self._task, self._written = sitting, task, sitting.work.answer
        self.tab = tab = Tab(topic, Classroom(lambda _: None, parent), parent)
        tab.open(Document(topic, task.problem_in(self._written), assignment.view))
        page: AnyPage = topic_module(topic.key, "page").PAGE(tab)
        page.setParent(parent)
        page.hide()
        self.view = page.board
        self.view.setObjectName("task_board")
        self.view.menu_wanted.disconnect()
        self.widget = task.bench(page)
        self.beside: Sequence[QWidget] = ResultCard(tab, "task_result", False), StatusLine(tab)
        tab.changed.connect(self._take_edit)

    def show(self, highlights: Sequence[Highlight]) -> str:
        answer = self._sitting.work.answer
        if answer.problem != self._written.problem:
            self._written = answer
            self.tab.edit(self._task.problem_in(answer))
        self.tab.model.highlights = highlights
        self.view.viewport().update()
        return ""

    def close(self) -> None:
        self.tab.changed.disconnect(self._take_edit)
        self.tab.close()

    def _take_edit(self) -> None:
        attempt, past = self._task.attempt_on(self.tab.problem), self.tab.document.history.past
        if attempt.problem != self._written.problem:
            self._written = attempt
            # Through one drag, the tab's history keeps the same last entry.
            self._sitting.write(attempt, past[-1])
