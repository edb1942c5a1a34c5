"""One task before the pupil: its board, its statement and the editor of its answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.questions.steps import StepsQuestion
from chalkgrid.questions.verdict import Highlight
from chalkgrid.tabs.frame.answering.fields import (
    NumberFields,
    ReplyEditor,
    large_field,
    sized_label,
)
from chalkgrid.tabs.frame.classroom import Switches
from chalkgrid.tabs.frame.panel import scrolled
from chalkgrid.topics import load_answer_board, load_topic
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.layouts import Flow, card, column, row, scrolling
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.window.homework.exhibit import Exhibit
from chalkgrid.window.homework.session import PupilSession


class TaskSheet(QWidget):
    def __init__(self, session: PupilSession, enter: Callable[[], None], title: str) -> None:
        """Enter in the last field calls `enter`."""
        super().__init__()
        self._session, question = session, session.question
        task = session.given.tasks[session.index]
        self.editor = load_answer_board(task.tab)(load_topic(task.tab), question, session, self)
        self.board = self.editor.view
        self._numbers = NumberFields(question, session, enter)
        self._question = sized_label("", 1.15, "task_question", True)
        self._field, choices = large_field(tr("Your answer"), "task_reply"), QWidget()
        buttons = Flow(parent=choices, gap_ems=0.4)
        self.reply = ReplyEditor(self._field, buttons, "task_", session.reply)
        self._status = sized_label("", 1.15, "task_status")
        words = [sized_label(title, 1.4, "task_title", True)]
        if note := task.note.strip():
            words.append(sized_label(note, 1.25, "task_note"))
        words.append(sized_label(question.statement, 1.05, "task_wording"))
        if question.listing:
            words.append(listing := Label(question.listing))
            listing.setFont(sized_font(em(), mono=True))
        column(
            *words,
            *self.editor.beside,
            Label(question.instruction, muted=True, wrap=True),
            None,
            parent=(inside := QWidget()),
        ).setSpacing(em() * 2 // 3)
        self.hint = sized_label("", 1.15, "task_hint")
        self.hint.setProperty("notice", "news")
        self.hint.hide()
        # What is to be answered stays in sight, however long the statement is.
        asking = self.hint, self._status, self._numbers, self._question, self._field, choices
        side = card((scrolling(inside), 1), *asking, margin=em() * 3 // 4)
        boards = column((self.editor.widget, 5))
        self._exhibit: Exhibit | None = None
        if question.panel:
            self._exhibit = Exhibit(question.about, Switches(), "beside", self)
            panel = self._exhibit.page.panels.makers[question.panel]()
            panel.take_stage()
            boards.addWidget(holder := card((scrolled(panel), 1)), 4)
            holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for part in (self.editor.widget, side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row((boards, 58), (side, 42), parent=self).setSpacing(8)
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
        self.editor.close()
        if self._exhibit:
            self._exhibit.close()

    def refresh(self) -> None:
        session = self._session
        verdict, news = session.verdict(session.index), session.news
        highlights = list(news.highlights if news else ())
        if verdict and session.question.kind != "steps":
            highlights += verdict.highlights
            if verdict.cell:
                is_missing = verdict.standing == "partial"
                highlights.append(Highlight(verdict.cell, "current" if is_missing else "rejected"))
        self._status.setText(self.editor.show(highlights))
        self._status.setVisible(bool(self._status.text()))
        self._numbers.refresh()
        asked = session.asked
        if self._exhibit and isinstance(steps := session.question, StepsQuestion):
            self._exhibit.tab.player.seek(asked.step if asked else steps.steps[-1].step + 1)
        if (question := asked.question if asked else None) is not self.reply.question:
            self._question.setText(question.statement if question else "")
            self.reply.offer(question)
            if self.isVisible():
                self.take_focus()
        self._question.setVisible(question is not None)
