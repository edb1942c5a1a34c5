"""A set of tasks takes the whole window, so that the solver is out of sight."""

import os
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.documents import WORK_SUFFIX
from chalkgrid.files.reading import digest, naming
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Jobs
from chalkgrid.questions.homework.files import (
    HandedIn,
    Progress,
    TaskSet,
    TaskWork,
    blank_work,
    letters_of,
    name_key,
    pupil_name,
    read_homework,
    safe_stem,
)
from chalkgrid.questions.homework.giving import questions_for
from chalkgrid.questions.homework.merging import belong_together, merged
from chalkgrid.questions.question import Question
from chalkgrid.topics import load_questions
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.widgets.messages import ask, describe
from chalkgrid.widgets.remembering import home, recall
from chalkgrid.widgets.saving import ask_save_path, documents_folder
from chalkgrid.window.homework.document import WorkDocument, store
from chalkgrid.window.homework.session import PupilSession
from chalkgrid.window.homework.task_room import TaskRoom
from chalkgrid.window.homework.welcome import Welcome

_MAX_LEFT_MEGABYTES = 20


class Solving(QObject):
    ended = Signal()
    help_page = "pupil"
    take_file = None

    def __init__(
        self, stack: QStackedWidget, opened: TaskSet | HandedIn, path: Path, is_trial: bool
    ) -> None:
        """A teacher's trial asks for no file."""
        super().__init__(stack)
        self._brought = opened if isinstance(opened, HandedIn) else None
        self.given = opened.given if isinstance(opened, HandedIn) else opened
        self.session: PupilSession | None = None
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self._complain)
        self._stack, self._path, self._is_trial = stack, path, is_trial
        self._handed: tuple[TaskWork, ...] | None = None
        """What the teacher's copy holds, once there is one apart from the pupil's own file."""
        self._screen: Welcome | TaskRoom | None = None
        self.rebuild()

    @property
    def title(self) -> str:
        return self.given.title

    @property
    def screen(self) -> QWidget:
        return self._screen or self._stack

    def rebuild(self) -> None:
        """Make the widgets anew, as after a change of language or of the text's size."""
        old = self._screen
        if isinstance(old, TaskRoom):
            finish_typing()
            old.shut_down()
        if self.session:
            self._screen = TaskRoom(self.session, self.hand_in, self.leave)
        else:
            brought = self._brought.pupil if self._brought else ""
            resume = None if self._brought else self._resume
            name = old.name if isinstance(old, Welcome) else brought
            self._screen = Welcome(self.given, name, self._begin, resume, self.leave)
        self._stack.addWidget(self._screen)
        self._stack.setCurrentWidget(self._screen)
        self._screen.take_focus()
        if old:
            # At once, not later: until then it would go on answering the session.
            shiboken6.delete(old)

    def retranslate(self) -> None:
        if session := self.session:
            session.retranslate(
                questions_for(self.given, session.document.work.pupil, load_questions)
            )
        self.rebuild()

    def hand_in(self) -> bool:
        if (session := self._finished_typing()) is None:
            return False
        session.document.save()  # Another window may have answered more.
        doubts = [_unreadable(session)]
        if numbers := ", ".join(map(str, session.unanswered())):
            doubts.append(tr("These tasks are not finished: {numbers}.", numbers=numbers))
        if any(doubts):
            question = " ".join([*filter(None, doubts), tr("Hand in anyway?")])
            if ask(self._stack, question, "Yes", "No") != "Yes":
                return False
        return self._save_copy(session)

    def ask_to_save(self) -> bool:
        """Before the tasks are closed. False if the pupil would rather stay."""
        if (session := self._finished_typing()) is None or self._is_trial:
            return True
        document = session.document
        is_saved = document.save() or not document.modified
        doubt = _unreadable(session) if self._handed != document.work.work else ""
        leave = tr("Leave anyway?")
        if doubt and ask(self._stack, f"{doubt} {leave}", "Yes", "No") != "Yes":
            return False
        if not is_saved:
            question = tr("Your latest answers are not saved. Save them in another place?")
        elif self._handed not in (None, document.work.work):
            question = tr("You have changed your answers since you handed in. Hand in again?")
        else:
            return True
        answer = ask(self._stack, question, "Yes", "No", "Cancel")
        return answer == "No" or (answer == "Yes" and self._save_copy(session))

    def leave(self) -> bool:
        if may_leave := self.ask_to_save():
            self.shut_down()
            self.ended.emit()
            self.deleteLater()
        return may_leave

    def keep(self) -> None:
        if self.session and self.session.document.modified:
            self.session.document.save()

    def shut_down(self) -> None:
        self.keep()
        self.jobs.close()
        if self.session:
            self.session.document.autosave.stop()
        if screen := self._screen:
            self._screen = None
            if isinstance(screen, TaskRoom):
                screen.shut_down()
            self._stack.removeWidget(screen)
            screen.deleteLater()

    def _finished_typing(self) -> PupilSession | None:
        if isinstance(self._screen, TaskRoom):
            self._screen.sheet.finish_typing()
        return self.session

    def _begin(self, typed: str) -> None:
        """A name alone never brings up anybody's work."""
        try:
            pupil = pupil_name(typed)
        except InputError as error:
            self._complain(error)
            return
        if self._brought and name_key(self._brought.pupil) == name_key(pupil):
            self._prepare(self._brought, self._path)
        else:
            self._prepare(blank_work(self.given, pupil), None)

    def _resume(self) -> None:
        """The pupil's file, on the tasks as they stand in the set that was opened."""
        work, anything = tr("Work to hand in"), tr("All files")
        kinds = f"{work} (*{WORK_SUFFIX});;{anything} (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._stack, tr("Open"), str(documents_folder()), kinds
        )
        if not name:
            return
        try:
            with naming(path := Path(name)):
                own = read_homework(path)
                if not isinstance(own, HandedIn):
                    raise InputError("This is not a file of answers.")
                if not belong_together(blank := blank_work(self.given, own.pupil), own):
                    raise InputError("This answers other tasks (“{title}”).", title=own.given.title)
        except InputError as error:
            self._complain(error)
        else:
            self._prepare(merged(blank, own), path)

    def _prepare(self, work: HandedIn, path: Path | None) -> None:
        if self.jobs.idle:
            asking = partial(questions_for, self.given, work.pupil, load_questions)
            self.jobs.start("", lambda _: asking(), partial(self._seat, work, path))

    def _seat(self, work: HandedIn, path: Path | None, questions: list[Question]) -> None:
        if not self._is_trial:
            is_new = path is None
            path = path or self._ask_where(
                self._new_path(work.pupil), tr("Where to keep your work")
            )
            if path is None:
                return
            try:
                work = self._with_left_work(store(path, work).written if is_new else work, path)
            except InputError as error:
                self._complain(error)
                return
        self.session = PupilSession(WorkDocument(work, path, self), questions, self)
        self.rebuild()
        if work.other_work and self.session.unanswered():
            self.session.complain(
                tr("The teacher has changed some tasks. Look at the unanswered ones.")
            )

    def _with_left_work(self, work: HandedIn, path: Path) -> HandedIn:
        """Release 2.0.0 kept a pupil's work in the settings folder. It is offered once."""
        given = work.given
        name = f"work-{digest(f'{given.key} {given.mode} {letters_of(work.pupil)}'.encode())}.json"
        left = recall(name, Progress, _MAX_LEFT_MEGABYTES)
        if (
            not left
            or name_key(left.pupil) != name_key(work.pupil)
            or len(left.work) != len(work.work)
        ):
            return work
        question = tr(
            "This computer has answers under your name from an earlier Chalkgrid. Add them to "
            "your file? Either way they are then removed from this computer."
        )
        answer = ask(self._stack, question, "Yes", "No")
        if answer == "Yes":
            work = store(path, merged(work, HandedIn(work.pupil, left.work, given=given))).written
        with suppress(OSError):
            (home() / name).unlink()
        return work

    def _new_path(self, pupil: str) -> Path:
        """Not beside the tasks, which the class shares, and not one that a namesake has taken."""
        stem = safe_stem(pupil, self.given.title)
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        paths = (documents_folder() / (name + WORK_SUFFIX) for name in names)
        return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 - never raises

    def _ask_where(self, suggested: Path, title: str) -> Path | None:
        return ask_save_path(self._stack, suggested, {WORK_SUFFIX: tr("Work to hand in")}, title)

    def _complain(self, error: BaseException) -> None:
        if isinstance(self._screen, Welcome):
            self._screen.complain(describe(error))

    def _save_copy(self, session: PupilSession) -> bool:
        document = session.document
        suggested = document.path or self._new_path(document.work.pupil)
        if not (path := self._ask_where(suggested, tr("Save a copy for your teacher"))):
            return False
        try:
            document.save_copy(path)
        except InputError as error:
            session.complain(str(error))
            return False
        self._handed = None if path == document.path else document.work.work
        session.tell(tr("Saved {file}. Give this file to your teacher.", file=path.name))
        return True


def _unreadable(session: PupilSession) -> str:
    numbers = ", ".join(map(str, session.unreadable()))
    return numbers and tr("The answers to these tasks cannot be read: {numbers}.", numbers=numbers)
