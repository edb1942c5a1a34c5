"""A set of tasks takes the whole window, so that the solver is out of sight."""

from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.documents import WORK_SUFFIX
from chalkgrid.files.tasks import HandedIn, TaskSet, name_key, pupil_name, safe_stem
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Jobs
from chalkgrid.tabs.frame.tasks.assignment import AnyAssignment
from chalkgrid.tabs.frame.tasks.kinds import assignments_for
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.messages import ask, describe
from chalkgrid.widgets.saving import ask_save_path, save_bytes
from chalkgrid.window.homework.sitting import PupilSession, progress_of
from chalkgrid.window.homework.task_room import TaskRoom
from chalkgrid.window.homework.welcome import Welcome


class Solving(QObject):
    ended = Signal()

    def __init__(self, stack: QStackedWidget, opened: TaskSet | HandedIn, path: Path) -> None:
        super().__init__(stack)
        self._brought = opened if isinstance(opened, HandedIn) else None
        self.given = opened.given if isinstance(opened, HandedIn) else opened
        self.sitting: PupilSession | None = None
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self._complain)
        self._stack, self._path = stack, path
        self._screen: Welcome | TaskRoom | None = None
        self.rebuild()

    @property
    def screen(self) -> QWidget:
        return self._screen or self._stack

    def rebuild(self) -> None:
        """Make the widgets anew, as after a change of language or of the text's size."""
        old, sitting = self._screen, self.sitting
        if isinstance(old, TaskRoom):
            old.shut_down()
        if sitting:
            self._screen = TaskRoom(sitting, self.hand_in, self.leave)
        else:
            brought = self._brought.pupil if self._brought else ""
            name = old.name if isinstance(old, Welcome) else brought
            self._screen = Welcome(self.given, name, self._begin, self.leave)
        self._stack.addWidget(self._screen)
        self._stack.setCurrentWidget(self._screen)
        self._screen.take_focus()
        if old:
            # At once, not later: until then it would go on answering the sitting.
            shiboken6.delete(old)

    def retranslate(self) -> None:
        if sitting := self.sitting:
            sitting.retranslate(assignments_for(self.given, sitting.progress.pupil))
        self.rebuild()

    def hand_in(self) -> bool:
        if (sitting := self.sitting) is None:
            return False
        if open_tasks := ", ".join(map(str, sitting.unanswered())):
            question = tr(
                "These tasks have no answer: {numbers}. Hand in anyway?", numbers=open_tasks
            )
            if ask(self._stack, question, "Yes", "No") != "Yes":
                return False
        return self._save(sitting)

    def ask_to_save(self) -> bool:
        """Before the tasks are closed. False if the pupil would rather stay."""
        finish_typing()
        sitting = self.sitting
        if sitting is None or sitting.handed == sitting.progress.work:
            return True
        question = tr("Your latest answers are not in a file for your teacher yet. Save one now?")
        answer = ask(self._stack, question, "Yes", "No", "Cancel")
        return answer == "No" or (answer == "Yes" and self._save(sitting))

    def leave(self) -> bool:
        if settled := self.ask_to_save():
            self.shut_down()
            self.ended.emit()
            self.deleteLater()
        return settled

    def keep(self) -> None:
        if self.sitting:
            self.sitting.keep()

    def shut_down(self) -> None:
        self.keep()
        self.jobs.close()
        if screen := self._screen:
            self._screen = None
            if isinstance(screen, TaskRoom):
                screen.shut_down()
            self._stack.removeWidget(screen)
            screen.deleteLater()

    def _begin(self, typed: str) -> None:
        def seat(pupil: str, assignments: list[AnyAssignment]) -> None:
            progress = progress_of(self.given, pupil, self._brought)
            self.sitting = PupilSession(self.given, assignments, progress, self)
            self.rebuild()

        try:
            pupil = pupil_name(typed)
        except InputError as error:
            self._complain(error)
            return
        if self.jobs.idle:
            self.jobs.start("", lambda _: assignments_for(self.given, pupil), partial(seat, pupil))

    def _complain(self, error: BaseException) -> None:
        if isinstance(self._screen, Welcome):
            self._screen.complain(describe(error))

    def _save(self, sitting: PupilSession) -> bool:
        pupil, brought = sitting.progress.pupil, self._brought
        suggested = self._path.with_name(safe_stem(pupil, self.given.title) + WORK_SUFFIX)
        if brought and name_key(brought.pupil) == name_key(pupil):
            suggested = self._path
        if not (
            path := ask_save_path(self._stack, suggested, {WORK_SUFFIX: tr("Work to hand in")})
        ):
            return False
        try:
            save_bytes(path, sitting.handed_in())
        except InputError as error:
            sitting.refuse(error)
            return False
        sitting.note_handed_in(path)
        return True
