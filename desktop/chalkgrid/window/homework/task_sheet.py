"""One task before the pupil: its board, its statement and the editor of its answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.language.titles import TASK_TITLES
from chalkgrid.questions.verdict import Highlight
from chalkgrid.tabs.frame.answering.fields import (
    NumberFields,
    ReplyEditor,
    large_field,
    sized_label,
)
from chalkgrid.topics import load_answer_board, load_topic
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.layouts import Flow, card, column, row, scrolling
from chalkgrid.widgets.style import em
from chalkgrid.window.homework.session import PupilSession


class TaskSheet(QWidget):
    def __init__(self, session: PupilSession, enter: Callable[[], None]) -> None:
        """Enter in the last field calls `enter`."""
        super().__init__()
        self._session, question = session, session.question
        task = session.given.tasks[session.index]
        self._board = load_answer_board(task.tab)(load_topic(task.tab), question, session, self)
        self.board = self._board.view
        self._numbers = NumberFields(question, session, enter)
        self._question = sized_label("", 1.15, "task_question", True)
        self._field, choices = large_field(tr("Your answer"), "task_reply"), QWidget()
        buttons = Flow(parent=choices, gap_ems=0.4)
        self.reply = ReplyEditor(self._field, buttons, "task_", session.reply)
        self._status = sized_label("", 1.15, "task_status")
        title = f"{session.index + 1}. {tr(TASK_TITLES[task.kind])}"
        words = [sized_label(title, 1.4, "task_title", True)]
        if note := task.note.strip():
            words.append(sized_label(note, 1.15, "task_note"))
        column(
            *words,
            sized_label(question.statement, 1.1, "task_wording"),
            *(self._numbers, self._question, self._field, choices, self._status),
            *self._board.beside,
            Label(question.instruction, muted=True, wrap=True),
            None,
            parent=(inside := QWidget()),
        ).setSpacing(em() * 3 // 4)
        side = card(scrolling(inside), margin=em())
        for part in (self._board.widget, side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row((self._board.widget, 60), (side, 40), parent=self).setSpacing(8)
        self.reply.offer(None)
        self.refresh()

    def take_focus(self) -> None:
        typed = [self._field] if self.reply.is_typed else self._numbers.fields
        next(iter(typed), self.board).setFocus()

    def finish_typing(self) -> None:
        """Take a cell or a reply that has been typed without Enter."""
        finish_typing()
        if self._field.isModified():
            self.reply.send()

    def shut_down(self) -> None:
        self._board.close()

    def refresh(self) -> None:
        session = self._session
        verdict, news = session.verdict(session.index), session.news
        highlights = list(news.highlights if news else ())
        if verdict and verdict.cell and session.question.kind != "steps":
            highlights.append(Highlight(verdict.cell, "rejected"))
        self._status.setText(self._board.show(highlights))
        self._status.setVisible(bool(self._status.text()))
        self._numbers.refresh()
        asked = session.asked
        if (question := asked.question if asked else None) is not self.reply.question:
            self._question.setText(question.statement if question else "")
            self.reply.offer(question)
            if self.isVisible():
                self.take_focus()
        self._question.setVisible(question is not None)
