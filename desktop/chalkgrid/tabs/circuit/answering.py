"""The boards of tasks that are done on a working circuit: measuring, and building."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.playback.timeline import END
from chalkgrid.questions.question import Question
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.editing.cells import flipped
from chalkgrid.solvers.circuit.kinds import SWITCHES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.bench import PupilsBench
from chalkgrid.tabs.circuit.lab_question import LabQuestion
from chalkgrid.tabs.circuit.page import CircuitPage
from chalkgrid.tabs.circuit.panels.readings import ReadingsPanel
from chalkgrid.tabs.circuit.questions import BuildQuestion
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.frame.answering import boards
from chalkgrid.tabs.frame.answering.board import AnswerBoard, Pad, view_for
from chalkgrid.tabs.frame.classroom import Classroom
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.widgets.board.input import BoardInput, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key
from chalkgrid.widgets.layouts import card

_Key = Qt.Key


class _LabInput(BoardInput):
    """A pupil may flip switches, mend what has burnt and move sliders, and change nothing else."""

    def __init__(self, actions: CircuitActions, sliding: BoardInput) -> None:
        self._actions, self._tab, self._sliding = actions, actions.tab, sliding

    def grips(self, pointer: Pointer) -> bool:
        return self._sliding.grips(pointer)

    def press(self, pointer: Pointer) -> bool:
        if pointer.button != Qt.MouseButton.LeftButton:
            return False
        if self.grips(pointer):
            return self._sliding.press(pointer)
        self._work(pointer.cell)
        return False

    def drag(self, way: Sequence[Pointer]) -> None:
        self._sliding.drag(way)

    def release(self, pointer: Pointer) -> None:
        self._sliding.release(pointer)

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key = latin_key(event)
        if key in (_Key.Key_BracketLeft, _Key.Key_BracketRight):
            return self._sliding.key(event, cell)
        return key in (*ENTER, _Key.Key_Space) and self._work(cell)

    def _work(self, cell: Cell | None) -> bool:
        circuit = self._tab.problem
        if not (cell and cell in circuit.cells_of(*SWITCHES)) or circuit.parts[cell].relay:
            return cell is not None and self._actions.mend(cell)
        self._tab.edit(flipped(circuit, cell))
        return True


class _Unrecorded(Document[Circuit, CircuitView]):
    """Its edits go into the pupil's work, whose undo is the only one."""

    write: Callable[[Circuit, object], None] | None = None

    def edit(self, problem: Circuit, gesture: object = None) -> None:
        self.refit(problem)
        if self.write:
            self.write(problem, gesture)


class _LiveBoard:
    """The solver runs under it, in a tab that no menu of the window reaches."""

    def __init__(
        self, topic: AnyTopic, question: Question, circuit: Circuit, parent: QWidget
    ) -> None:
        self.tab = tab = Tab(topic, Classroom(parent), parent)
        self._document = _Unrecorded(topic, circuit, view_for(topic, question))
        tab.open(self._document)
        self._page = page = CircuitPage(tab)
        page.setParent(parent)
        page.hide()
        self.view = page.board
        self.view.setObjectName("task_board")
        self.view.menu_wanted.disconnect()
        self.beside: Sequence[QWidget] = ResultCard(tab, "task_result", False), StatusLine(tab)

    def show(self, highlights: Sequence[Highlight]) -> str:
        self.tab.model.highlights = highlights
        self.view.viewport().update()
        return ""

    def close(self) -> None:
        self._document.write = None
        self.tab.close()


class LabBoard(_LiveBoard):
    def __init__(self, topic: AnyTopic, question: Question, parent: QWidget) -> None:
        super().__init__(topic, question, question.about.problem, parent)
        actions = CircuitActions(self.tab, self.view, lambda: "")
        self.tab.model.input = _LabInput(actions, self.tab.model.input)
        self.widget: QWidget = card(self.view, margin=3)


class ReadingsBoard(LabBoard):
    """The pupil reads the needles, and writes the readings beside the bench."""

    def __init__(self, topic: AnyTopic, question: LabQuestion, pad: Pad, parent: QWidget) -> None:
        super().__init__(topic, question, parent)
        self._bench = PupilsBench(self.tab, question, pad)
        readings = ReadingsPanel(self._bench)
        readings.join_task()
        self.beside = StatusLine(self.tab), readings

    def show(self, highlights: Sequence[Highlight]) -> str:
        self._bench.follow_answer()
        return super().show(highlights)


class BuildBoard(_LiveBoard):
    def __init__(self, topic: AnyTopic, question: BuildQuestion, pad: Pad, parent: QWidget) -> None:
        self._question, self._pad, self._drawn = question, pad, pad.read()
        super().__init__(topic, question, question.circuit_in(self._drawn), parent)
        self.widget: QWidget = self._page.board_card
        self._document.write = self._write

    def show(self, highlights: Sequence[Highlight]) -> str:
        if (answer := self._pad.read()) != self._drawn:
            self._drawn = answer
            self.tab.refit(self._question.circuit_in(answer), END)
        return super().show(highlights)

    def _write(self, circuit: Circuit, gesture: object) -> None:
        self._drawn = self._question.answer_of(circuit)
        self._pad.write(self._drawn, gesture)


def answer_board(topic: AnyTopic, question: Question, pad: Pad, parent: QWidget) -> AnswerBoard:
    if isinstance(question, BuildQuestion):
        return BuildBoard(topic, question, pad, parent)
    if isinstance(question, LabQuestion):
        return ReadingsBoard(topic, question, pad, parent)
    if question.about.problem.hidden:
        return LabBoard(topic, question, parent)
    return boards.answer_board(topic, question, pad, parent)
