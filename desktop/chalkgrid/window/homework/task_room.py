"""The pupil's screen: the row of tasks, the one on show, and what is said of the answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.tabs.frame.questions import Wrong
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label, make_action, plain_tip
from chalkgrid.widgets.focus import tab_in_reading_order
from chalkgrid.widgets.layouts import Flow, column, empty, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import Role, theme
from chalkgrid.window.homework.sitting import PupilSession
from chalkgrid.window.homework.task_sheet import TaskSheet


class TaskRoom(QWidget):
    def __init__(
        self, sitting: PupilSession, hand_in: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self._sitting = sitting
        title, numbers = FitLabel(1.1, 1.3, bold=True), QWidget()
        title.show_text(f"{sitting.given.title} · {sitting.progress.pupil}")
        self._numbers = [
            Button("", partial(sitting.go_to, at), name=f"task_{at + 1}")
            for at in range(len(sitting.assignments))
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
        self._warning.setProperty("error", True)
        self._skip = Button(tr("Skip"), sitting.skip, name="skip_task")
        self._check = Button(tr("Check"), self._submit, name="check_task")
        self._next = Button(tr("Next task"), self._go_on, name="next_task")
        self._holder = column()
        layout = column(
            row((title, 1), self._hand_in, close),
            numbers,
            (self._holder, 1),
            self._warning,
            row((self._verdict, 1), self._skip, self._check, self._next),
            parent=self,
        )
        layout.setContentsMargins(8, 6, 8, 6)
        for name, act, keys in (
            ("undo", sitting.undo, ["Ctrl+Z"]),
            ("redo", sitting.redo, ["Ctrl+Y", "Ctrl+Shift+Z"]),
            ("copy", lambda: self.sheet.board.copy(), ["Ctrl+C"]),
            ("paste", lambda: self.sheet.board.paste(), ["Ctrl+V"]),
            ("hand_in", hand_in, ["Ctrl+S"]),
            ("check", self._submit, ["Ctrl+Return"]),
            ("next", lambda: sitting.go_to(sitting.index + 1), ["PgDown"]),
            ("back", lambda: sitting.go_to(sitting.index - 1), ["PgUp"]),
        ):
            self.addAction(make_action(self, f"pupil_{name}", "", act, keys))
        sitting.turned.connect(self._turn)
        sitting.changed.connect(self._refresh)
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
        self.sheet = TaskSheet(self._sitting, self._submit)
        self._holder.addWidget(self.sheet)
        tab_in_reading_order(*self._numbers, self.sheet, self._skip, self._check, self._next)
        self.take_focus()

    def _submit(self) -> None:
        """Enter: check in practice, and go on once there is nothing to check."""
        sitting = self._sitting
        verdict = sitting.verdict(sitting.index)
        if sitting.asked:
            self.sheet.send_reply()
        elif sitting.mode == "test" or (verdict and verdict.is_right) or self._is_predicting:
            self._go_on()
        else:
            sitting.submit()

    def _go_on(self) -> None:
        sitting = self._sitting
        is_final = sitting.mode == "test" and not (
            self._is_predicting or sitting.work.answer.is_blank
        )
        if is_final and not sitting.submit():
            return
        if sitting.index + 1 < len(sitting.assignments):
            sitting.go_to(sitting.index + 1)
        else:
            self._hand_in.click()

    @property
    def _is_predicting(self) -> bool:
        return isinstance(self._sitting.assignment, PredictAssignment)

    def _refresh(self) -> None:
        sitting = self._sitting
        self.sheet.refresh()
        for at, button in enumerate(self._numbers):
            sign, meaning = self._standing(at)
            button.show_title(f"{at + 1} {sign}".strip())
            button.setToolTip(plain_tip(meaning))
            button.setAccessibleDescription(meaning)
            button.setChecked(at == sitting.index)
        self._verdict.show_text(*self._words())
        self._warning.setText(sitting.autosave_fault)
        self._warning.setVisible(bool(sitting.autosave_fault))
        asked, verdict = sitting.asked, sitting.verdict(sitting.index)
        is_settled = bool(verdict and verdict.is_right) or (self._is_predicting and not asked)
        checks = asked.question.typed if asked else sitting.mode == "practice" and not is_settled
        self._check.show_title(tr("Check") if sitting.mode == "practice" else tr("Reply"))
        self._check.setVisible(checks)
        self._skip.show_title(tr("Skip the question") if asked else tr("Skip"))
        self._skip.setVisible(not is_settled)
        is_last = sitting.index + 1 == len(sitting.assignments)
        self._next.show_title(tr("Finish the work") if is_last else tr("Next task"))
        for button, is_primary in ((self._check, True), (self._next, not (checks or asked))):
            if button.property("primary") != is_primary:
                button.setProperty("primary", is_primary)
                button.style().polish(button)

    def _standing(self, index: int) -> tuple[str, str]:
        sitting = self._sitting
        if verdict := sitting.verdict(index):
            return ("✓", tr("Right!")) if verdict.is_right else ("✗", tr("Not all right"))
        if sitting.progress.work[index].skipped:
            return "–", tr("Skipped")
        return ("•", tr("Answered")) if sitting.is_done(index) else ("", tr("Not answered yet"))

    def _words(self) -> tuple[str, Role | None]:
        sitting, colours = self._sitting, theme()
        news, verdict = sitting.news, sitting.verdict(sitting.index)
        if isinstance(news, Wrong):
            return news.reason, colours.rejected
        if self._is_predicting and verdict and sitting.handed is not sitting.progress.work:
            return tr("Right at the first try: {score}.", score=verdict.answer), colours.read
        if news:
            return news, colours.done
        if verdict and not self._is_predicting:
            return (
                (tr("Right!"), colours.done)
                if verdict.is_right
                else (verdict.hint, colours.rejected)
            )
        if sitting.work.skipped:
            return tr("Skipped: it counts as unanswered until you change the answer."), colours.read
        return "", None
