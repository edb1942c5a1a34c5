"""One task before the pupil: its board, its wording and the fields for the answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QSizePolicy, QWidget

from chalkgrid.files.tasks import MAX_ANSWER_LETTERS, Attempt
from chalkgrid.language import tr
from chalkgrid.tabs.frame.questions import Reply, Wrong
from chalkgrid.tabs.frame.task_titles import TASK_TITLES
from chalkgrid.tabs.frame.tasks.assignment import LiveTask
from chalkgrid.tabs.frame.tasks.predicting import Asked
from chalkgrid.widgets.board.highlights import Highlight
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import Flow, card, column, empty, row, scrolling
from chalkgrid.widgets.style import em
from chalkgrid.window.homework.boards import DrawnBoard, LiveBoard
from chalkgrid.window.homework.sitting import PupilSession


def sized_label(text: str, ems: float, name: str = "", bold: bool = False) -> Label:
    label = Label(text, wrap=True)
    label.setObjectName(name)
    label.setStyleSheet(
        f"font-size: {round(ems * em())}px;" + (" font-weight: bold;" if bold else "")
    )
    return label


def task_card(sitting: PupilSession, *parts: QWidget | QFormLayout) -> QFrame:
    """The task in words, above whatever else it needs. Long words scroll."""
    assignment, inside = sitting.assignment, QWidget()
    title = f"{sitting.index + 1}. {tr(TASK_TITLES[assignment.task.kind])}"
    words = [sized_label(title, 1.4, "task_title", True)]
    if note := assignment.task.note.strip():
        words.append(sized_label(note, 1.15, "task_note"))
    words.append(sized_label(assignment.wording(), 1.15, "task_wording"))
    how = Label(assignment.instruction(), muted=True, wrap=True)
    column(*words, *parts, how, None, parent=inside).setSpacing(em() * 3 // 4)
    return card(scrolling(inside), margin=em())


class TaskSheet(QWidget):
    def __init__(self, sitting: PupilSession, enter: Callable[[], None]) -> None:
        """Enter in the last field calls `enter`."""
        super().__init__()
        self._sitting, self._enter, assignment = sitting, enter, sitting.assignment
        self._asked: Asked | None = None
        self._board = (
            LiveBoard(sitting, assignment, self)
            if isinstance(assignment, LiveTask)
            else DrawnBoard(sitting, self)
        )
        self.board = self._board.view
        form = QFormLayout()
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._fields = [
            self._field(label, f"answer_{at}") for at, label in enumerate(assignment.labels())
        ]
        for at, field in enumerate(self._fields):
            form.addRow(sized_label(field.accessibleName(), 1.15, bold=True), field)
            field.textEdited.connect(partial(self._typed, field))
            field.returnPressed.connect(partial(self._entered, at))
        self._question = sized_label("", 1.15, "task_question", True)
        self._reply, choices = self._field(tr("Your answer"), "task_reply"), QWidget()
        self._reply.setPlaceholderText(tr("Your answer"))
        self._reply.returnPressed.connect(self.send_reply)
        self._choices = Flow(parent=choices, gap_ems=0.4)
        self._status = sized_label("", 1.15, "task_status")
        parts = self._question, self._reply, choices, self._status, *self._board.beside
        side = task_card(sitting, form, *parts)
        for part in (self._board.widget, side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row((self._board.widget, 64), (side, 36), parent=self).setSpacing(8)
        self._reply.hide()
        self.refresh()

    def take_focus(self) -> None:
        typed = [self._reply] if self._asked and self._asked.question.typed else self._fields
        next(iter(typed), self.board).setFocus()

    def send_reply(self) -> None:
        if text := self._reply.text().strip():
            self._reply.selectAll()
            self._sitting.reply(Reply(text=text))

    def _field(self, title: str, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=MAX_ANSWER_LETTERS)
        field.setObjectName(name)
        field.setAccessibleName(title)
        field.setStyleSheet(f"font-size: {round(1.15 * em())}px;")
        return field

    def _typed(self, field: QLineEdit, text: str) -> None:
        texts = tuple(each.text() for each in self._fields)
        self._sitting.write(Attempt(texts=texts if "".join(texts).strip() else ()), field)

    def _entered(self, at: int) -> None:
        self._fields[at + 1].setFocus() if at + 1 < len(self._fields) else self._enter()

    def shut_down(self) -> None:
        self._board.close()

    def refresh(self) -> None:
        sitting = self._sitting
        verdict, news = sitting.verdict(sitting.index), sitting.news
        highlights = list(news.highlights) if isinstance(news, Wrong) else []
        if verdict and verdict.hint and verdict.cell:
            highlights.append(Highlight(verdict.cell, "rejected"))
        self._status.setText(self._board.show(highlights))
        self._status.setVisible(bool(self._status.text()))
        texts = [*sitting.work.answer.texts, *[""] * len(self._fields)]
        for field, text in zip(self._fields, texts, strict=False):
            if field.text().strip() != text.strip():
                field.setText(text)
        if sitting.asked is not self._asked:
            self._ask(sitting.asked)
        self._question.setVisible(self._asked is not None)

    def _ask(self, asked: Asked | None) -> None:
        self._asked, question = asked, asked and asked.question
        self._question.setText(question.prompt if question else "")
        self._reply.setText("")
        self._reply.setVisible(bool(question and question.typed))
        empty(self._choices)
        for index, title in enumerate(question.choices if question else ()):
            reply = partial(self._sitting.reply, Reply(choice=index))
            self._choices.addWidget(Button(title, reply, name=f"task_choice_{index}"))
        if self.isVisible():
            self.take_focus()
