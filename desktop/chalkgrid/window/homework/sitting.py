"""One pupil at work on a set of tasks. It outlives the widgets that show it."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import TaskMode
from chalkgrid.files.reading import digest
from chalkgrid.files.tasks import (
    MAX_TRIES,
    Attempt,
    HandedIn,
    Progress,
    TaskSet,
    TaskWork,
    homework_bytes,
    name_key,
)
from chalkgrid.language import tr
from chalkgrid.tabs.frame.grade import Grade
from chalkgrid.tabs.frame.history import History
from chalkgrid.tabs.frame.questions import Reply, Wrong
from chalkgrid.tabs.frame.tasks.assignment import AnyAssignment
from chalkgrid.tabs.frame.tasks.predicting import Asked, PredictAssignment
from chalkgrid.widgets.remembering import home, recall
from chalkgrid.widgets.saving import save_bytes

_AUTOSAVE_MS = 400
_MAX_MEGABYTES = 20


def _file_name(given: TaskSet, pupil: str) -> str:
    return f"work-{digest(f'{given.key} {given.mode} {name_key(pupil)}'.encode())}.json"


def progress_of(given: TaskSet, pupil: str, brought: Progress | None) -> Progress:
    """The later of what this computer has kept and what a handed-in file brings."""
    found = [
        each
        for each in (brought, recall(_file_name(given, pupil), Progress, _MAX_MEGABYTES))
        if each and name_key(each.pupil) == name_key(pupil) and len(each.work) == len(given.tasks)
    ]
    fresh = Progress(pupil, (TaskWork(),) * len(given.tasks))
    latest = max(found, key=lambda each: each.changed, default=fresh)
    return Progress(pupil, latest.work, latest.changed)


class PupilSession(QObject):
    changed = Signal()
    turned = Signal()
    """Another task is on show; `changed` follows."""

    def __init__(
        self, given: TaskSet, assignments: list[AnyAssignment], progress: Progress, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.given, self.assignments, self.progress = given, assignments, progress
        self.mode: TaskMode = given.mode
        self.handed = progress.work
        """As it was when it was last saved for the teacher, or when the pupil sat down."""
        self.news: Wrong | str = ""
        """What to say of the last thing done: a complaint, or good news."""
        self.autosave_fault = ""
        self._histories = [History(each.answer, lambda _: 0) for each in progress.work]
        self._checked: dict[int, tuple[Attempt, Grade]] = {}
        self._timer = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._timer.timeout.connect(self._autosave)
        # A file may hold an answer that its task cannot show.
        for index, assignment in enumerate(assignments):
            try:
                assignment.grade(progress.work[index].answer)
            except InputError:
                self._histories[index].present = Attempt()
                self._put(index, TaskWork())
        self.index = next((at for at in range(len(assignments)) if not self.is_done(at)), 0)

    @property
    def assignment(self) -> AnyAssignment:
        return self.assignments[self.index]

    @property
    def work(self) -> TaskWork:
        return self.progress.work[self.index]

    @property
    def asked(self) -> Asked | None:
        """The question of Predict that waits for a reply."""
        return self._asked_in(self.index)

    def is_done(self, index: int) -> bool:
        work = self.progress.work[index]
        return not (work.skipped or work.answer.is_blank or self._asked_in(index))

    def verdict(self, index: int) -> Grade | None:
        """In practice, on an answer that has been checked and not changed since."""
        work, assignment = self.progress.work[index], self.assignments[index]
        is_over = isinstance(assignment, PredictAssignment) and self.is_done(index)
        if self.mode == "test" or work.skipped or not (is_over or work.answer in work.tries[-1:]):
            return None
        if index not in self._checked or self._checked[index][0] != work.answer:
            self._checked[index] = work.answer, assignment.grade(work.answer)
        return self._checked[index][1]

    def retranslate(self, assignments: list[AnyAssignment]) -> None:
        """Take the same assignments, made in the present language."""
        self.assignments, self.news, self._checked = assignments, "", {}

    def go_to(self, index: int) -> None:
        self.index, self.news = index % len(self.assignments), ""
        self.turned.emit()
        self.changed.emit()

    def write(self, attempt: Attempt, gesture: object = None) -> None:
        if attempt != self.work.answer:
            self._histories[self.index].change(attempt, gesture)
            self._revise(answer=attempt, skipped=False)

    def undo(self) -> None:
        self._histories[self.index].undo()
        self._take_present()

    def redo(self) -> None:
        self._histories[self.index].redo()
        self._take_present()

    def submit(self) -> bool:
        """Check the answer in practice. A test only says what cannot be read. True if it stands."""
        answer, tries = self.work.answer, self.work.tries
        if answer.is_blank:
            self._say(Wrong(tr("There is no answer yet.")))
            return False
        if complaint := self.assignment.unreadable(answer):
            self._say(Wrong(complaint))
            return False
        if self.mode == "practice" and answer not in tries[-1:]:
            tries = (*tries[: MAX_TRIES - 1], answer)
        self._revise(tries=tries, skipped=False)
        return True

    def reply(self, reply: Reply) -> None:
        """To the question that waits; an empty reply skips it. It cannot be undone."""
        assignment, asked = self.assignment, self.asked
        if asked is None or not isinstance(assignment, PredictAssignment):
            return
        try:
            attempt = assignment.replied(self.work.answer, asked, reply)
        except InputError as error:
            self._say(Wrong(str(error)))
            return
        self._histories[self.index].present = attempt
        news: Wrong | str = ""
        if self.mode == "practice" and reply != Reply():
            news = assignment.judge(asked, attempt.replies[-1]) or tr("Right!")
        self._revise(news, answer=attempt, skipped=False)

    def skip(self) -> None:
        if self.asked:
            self.reply(Reply())
        else:
            self._revise(skipped=True)
            self.go_to(self.index + 1)

    def unanswered(self) -> list[int]:
        """The numbers of the tasks."""
        return [at + 1 for at in range(len(self.assignments)) if not self.is_done(at)]

    def handed_in(self) -> bytes:
        own = self.progress
        return homework_bytes(HandedIn(own.pupil, own.work, own.changed, given=self.given))

    def note_handed_in(self, path: Path) -> None:
        self.handed = self.progress.work
        self._say(tr("Saved {file}. Give this file to your teacher.", file=path.name))

    def refuse(self, error: Exception) -> None:
        self._say(Wrong(str(error)))

    def keep(self) -> None:
        """Write now what the autosave has not written yet."""
        if self._timer.isActive():
            self._timer.stop()
            self._autosave()

    def _asked_in(self, index: int) -> Asked | None:
        assignment, answer = self.assignments[index], self.progress.work[index].answer
        if not isinstance(assignment, PredictAssignment):
            return None
        return assignment.waiting(answer, until_right=self.mode == "practice")

    def _take_present(self) -> None:
        if (present := self._histories[self.index].present) != self.work.answer:
            self._revise(answer=present, skipped=False)

    def _revise(self, news: Wrong | str = "", **changes: object) -> None:
        if (work := replace(self.work, **changes)) != self.work:
            self._put(self.index, work)
        self._say(news)

    def _put(self, index: int, work: TaskWork) -> None:
        whole = list(self.progress.work)
        whole[index] = work
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        self.progress = Progress(self.progress.pupil, tuple(whole), now)
        if not self._timer.isActive():
            self._timer.start()

    def _say(self, news: Wrong | str) -> None:
        self.news = news
        self.changed.emit()

    def _autosave(self) -> None:
        fault, path = "", home() / _file_name(self.given, self.progress.pupil)
        try:
            save_bytes(path, homework_bytes(self.progress))
        except InputError:
            fault = tr("This computer does not keep your work. Use Hand in to save it.")
        if fault != self.autosave_fault:
            self.autosave_fault = fault
            self.changed.emit()
