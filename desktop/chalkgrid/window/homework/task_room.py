"""The pupil's screen: the row of tasks, the one on show, and what is said of the answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.language.titles import TASK_TITLES
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label, make_action, plain_tip
from chalkgrid.widgets.focus import finish_typing, tab_in_reading_order
from chalkgrid.widgets.layouts import Flow, column, empty, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import Role, theme
from chalkgrid.window.homework.session import PupilSession
from chalkgrid.window.homework.task_sheet import TaskSheet


class TaskRoom(QWidget):
    def __init__(
        self, session: PupilSession, hand_in: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self._session = session
        title, numbers = FitLabel(1.1, 1.3, bold=True), QWidget()
        title.show_text(f"{session.given.title} · {session.document.work.pupil}")
        self._numbers = [
            Button("", partial(self._go_to, at), name=f"task_{at + 1}")
            for at in range(len(session.questions))
        ]
        for button in self._numbers:
            button.setCheckable(True)
        Flow(*self._numbers, parent=numbers, gap_ems=0.3)
        numbers.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._hand_in = Button(tr("Hand in…"), hand_in, name="hand_in")
        close = Button(tr("Close the tasks"), leave, glyphs.CLOSE, name="leave_tasks")
        self._verdict = FitLabel(1.2, 2.1, bold=True)
        self._verdict.setObjectName("task_verdict")
        self._warning = Label(wrap=True)
        self._warning.setObjectName("task_warning")
        self._warning.setProperty("error", True)
        self._skip = Button(tr("Skip"), self._skip_task, name="skip_task")
        self._check = Button(tr("Check"), self._submit, name="check_task")
        self._next = Button(tr("Next task"), self._go_on, name="next_task")
        self._rival, self._rival_words = QWidget(), Label(wrap=True)
        row(
            (self._rival_words, 1),
            Button(tr("Keep this answer"), partial(session.choose_rival, False), name="keep_own"),
            Button(tr("Take the other"), partial(session.choose_rival, True), name="take_rival"),
            parent=self._rival,
        )
        self._holder = column()
        layout = column(
            row((title, 1), self._hand_in, close),
            numbers,
            (self._holder, 1),
            self._warning,
            self._rival,
            row((self._verdict, 1), self._skip, self._check, self._next),
            parent=self,
        )
        layout.setContentsMargins(8, 6, 8, 6)
        for name, act, keys in (
            ("undo", session.undo, ["Ctrl+Z"]),
            ("redo", session.redo, ["Ctrl+Y", "Ctrl+Shift+Z"]),
            ("copy", lambda: self.sheet.board.copy(), ["Ctrl+C"]),
            ("paste", lambda: self.sheet.board.paste(), ["Ctrl+V"]),
            ("hand_in", hand_in, ["Ctrl+S"]),
            ("check", self._submit, ["Ctrl+Return"]),
            ("next", lambda: self._go_to(session.index + 1), ["PgDown"]),
            ("back", lambda: self._go_to(session.index - 1), ["PgUp"]),
        ):
            self.addAction(make_action(self, f"pupil_{name}", "", act, keys))
        session.turned.connect(self._turn)
        session.changed.connect(self._refresh)
        self._turn()
        self._refresh()

    def take_focus(self) -> None:
        self.sheet.take_focus()

    def shut_down(self) -> None:
        self.sheet.shut_down()

    def _turn(self) -> None:
        if self._holder.count():
            self.shut_down()
        empty(self._holder)
        index = self._session.index
        title = tr(TASK_TITLES[self._session.given.tasks[index].kind])
        self.sheet = TaskSheet(self._session, self._submit, f"{index + 1}. {title}")
        self._holder.addWidget(self.sheet)
        tab_in_reading_order(*self._numbers, self.sheet, self._skip, self._check, self._next)
        self.take_focus()

    def _go_to(self, index: int) -> None:
        self.sheet.finish_typing()
        self._session.go_to(index)

    def _skip_task(self) -> None:
        finish_typing()
        self._session.skip()

    def _submit(self) -> None:
        """Enter: check in practice, and go on once there is nothing to check."""
        finish_typing()
        session = self._session
        verdict = session.verdict(session.index)
        if session.asked:
            self.sheet.reply.send()
        elif not session.may_retry or (verdict and verdict.is_right) or self._is_predicting:
            self._go_on()
        else:
            session.submit()

    def _go_on(self) -> None:
        self.sheet.finish_typing()
        session = self._session
        is_final = not (session.may_retry or self._is_predicting or session.read().is_blank)
        if is_final and not session.submit():
            return
        if session.index + 1 < len(session.questions):
            session.go_to(session.index + 1)
        else:
            self._hand_in.click()

    @property
    def _is_predicting(self) -> bool:
        return self._session.question.kind == "steps"

    def _refresh(self) -> None:
        session = self._session
        self.sheet.refresh()
        for at, button in enumerate(self._numbers):
            sign, meaning = self._standing(at)
            button.show_title(f"{at + 1} {sign}".strip())
            button.setToolTip(plain_tip(meaning))
            button.setAccessibleDescription(meaning)
            button.setChecked(at == session.index)
        self._verdict.show_text(*self._words())
        self._show_warnings()
        asked, verdict = session.asked, session.verdict(session.index)
        is_settled = bool(verdict and verdict.is_right) or (self._is_predicting and not asked)
        checks = self.sheet.reply.is_typed if asked else session.may_retry and not is_settled
        self._check.show_title(tr("Check") if session.may_retry else tr("Reply"))
        self._check.setVisible(checks)
        self._skip.show_title(tr("Skip the question") if asked else tr("Skip"))
        self._skip.setVisible(bool(asked) or not (is_settled or session.work.is_answered))
        is_last = session.index + 1 == len(session.questions)
        self._next.show_title(tr("Finish the work") if is_last else tr("Next task"))
        for button, is_primary in ((self._check, True), (self._next, not (checks or asked))):
            if button.property("primary") != is_primary:
                button.setProperty("primary", is_primary)
                button.style().polish(button)

    def _show_warnings(self) -> None:
        document, rivals = self._session.document, self._session.work.rivals
        unsaved = tr("Your work is not being saved. Press Hand in to choose another place for it.")
        self._warning.setText(f"{unsaved} {document.fault}")
        self._warning.setVisible(bool(document.fault))
        self._rival.setVisible(bool(rivals))
        other = "; ".join(filter(None, rivals[0].answer.texts)) if rivals else ""
        self._rival_words.setText(
            tr("Another copy of your work has the answer {answer} here.", answer=other)
            if other
            else tr("Another copy of your work has a different answer here.")
        )

    def _standing(self, index: int) -> tuple[str, str]:
        session = self._session
        if session.work_on(index).rivals:
            return "?", tr("Another copy of your work has a different answer here.")
        # Not while it is still being typed.
        is_left = index != session.index or session.news is not None
        if is_left and (complaint := session.complaint(index)):
            return "?", complaint
        if verdict := session.verdict(index):
            return ("✓", tr("Right!")) if verdict.is_right else ("✗", tr("Not all right"))
        if session.work_on(index).skipped:
            return "–", tr("Skipped")
        return ("•", tr("Answered")) if session.is_done(index) else ("", tr("Not answered yet"))

    def _words(self) -> tuple[str, Role | None]:
        session, colours = self._session, theme()
        news, verdict = session.news, session.verdict(session.index)
        if self._is_predicting and verdict and not (news and news.hint):
            return tr("Right at the first try: {score}.", score=verdict.answer), colours.read
        if said := news or verdict:
            return said.hint or tr("Right!"), colours.done if said.is_right else colours.rejected
        if session.work.skipped:
            return tr("Skipped: it counts as unanswered until you change the answer."), colours.read
        return "", None
