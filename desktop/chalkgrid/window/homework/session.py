"""One pupil at work on a set of tasks. It outlives the widgets that show it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.questions.answer import MAX_TRIES, Answer
from chalkgrid.questions.homework.files import TaskWork
from chalkgrid.questions.question import Question
from chalkgrid.questions.steps import AskedStep, StepsQuestion
from chalkgrid.questions.verdict import RIGHT, Verdict, to_look_at
from chalkgrid.window.homework.document import WorkDocument


class PupilSession(QObject):
    """It is the `Pad` of the task on show."""

    changed = Signal()
    turned = Signal()
    """Another task is on show; `changed` follows."""

    def __init__(
        self, document: WorkDocument, questions: Sequence[Question], parent: QObject | None
    ) -> None:
        super().__init__(parent)
        self.document, self.questions, self.given = document, questions, document.work.given
        self.news: Verdict | None = None
        """On the last thing done; its hint is what to say."""
        self._judged: dict[int, tuple[Answer, Verdict | None]] = {}
        self._unfit = self._unfit_answers()
        self.index = next((at for at in range(len(questions)) if not self.is_done(at)), 0)
        document.changed.connect(self._document_changed)

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    @property
    def work(self) -> TaskWork:
        return self.work_on(self.index)

    @property
    def may_retry(self) -> bool:
        return self.given.mode == "practice"

    @property
    def asked(self) -> AskedStep | None:
        """The question of Predict that waits for a reply."""
        return self._asked_in(self.index)

    def work_on(self, index: int) -> TaskWork:
        """A file may hold an answer that its task cannot show; the pupil then starts afresh."""
        work = self.document.work.work[index]
        return TaskWork() if work.answer == self._unfit.get(index) else work

    def is_done(self, index: int) -> bool:
        return self.work_on(index).is_answered and not self._asked_in(index)

    def complaint(self, index: int) -> str:
        return self.questions[index].unreadable(self.work_on(index).answer)

    def verdict(self, index: int) -> Verdict | None:
        """In practice, on an answer that has been checked and not changed since."""
        work = self.work_on(index)
        is_over = self.questions[index].kind == "steps" and self.is_done(index)
        is_checked = (
            self.may_retry and not work.skipped and (is_over or work.answer in work.tries[-1:])
        )
        return self._judgement(index, work.answer) if is_checked else None

    def retranslate(self, questions: Sequence[Question]) -> None:
        """Take the same questions, made in the present language."""
        self.questions, self.news, self._judged = questions, None, {}

    def go_to(self, index: int) -> None:
        left, complaint = self.index, self.complaint(self.index)
        self.index = index % len(self.questions)
        self.turned.emit()
        if complaint:
            self.complain(tr("Task {number}: {cause}", number=left + 1, cause=complaint))
        else:
            self._say(None)

    def read(self) -> Answer:
        return self.work.answer

    def write(self, answer: Answer, gesture: object = None) -> None:
        if answer != self.work.answer:
            self.document.edit(self.index, answer, gesture)
            self._say(None)

    def draft(self, answer: Answer | None) -> None:
        self.document.set_draft(self.index, answer)

    def undo(self) -> None:
        self._show(self.document.undo())

    def redo(self) -> None:
        self._show(self.document.redo())

    def submit(self) -> bool:
        """Check the answer in practice. A test only says what cannot be read. True if it stands."""
        work = self.work
        if (
            complaint := tr("There is no answer yet.")
            if work.answer.is_blank
            else self.complaint(self.index)
        ):
            self.complain(complaint)
            return False
        tries = work.tries
        if self.may_retry and work.answer not in tries[-1:]:
            tries = (*tries[: MAX_TRIES - 1], work.answer)
        if tries != work.tries or work.skipped:
            self.document.revise(self.index, tries=tries, skipped=False)
        self._say(None)
        return True

    def reply(self, answer: Answer) -> None:
        """To the question that waits; a blank reply skips it. It cannot be undone."""
        if (asked := self.asked) is None:
            return
        verdict = None if answer.is_blank else asked.question.judge(answer)
        is_read = verdict is None or verdict.standing != "look"
        if is_read:
            self.document.revise(
                self.index, answer=asked.with_reply(self.read(), answer), skipped=False
            )
        self._say(verdict if self.may_retry or not is_read else None)

    def skip(self) -> None:
        """An answer that is there stays, and counts."""
        if self.asked:
            self.reply(Answer())
            return
        if self.work.answer.is_blank:
            self.document.revise(self.index, skipped=True)
        self.go_to(self.index + 1)

    def choose_rival(self, is_taken: bool) -> None:
        """Settle which of two copies' answers stands. Undo brings this one back."""
        if is_taken:
            self.document.edit(self.index, self.work.rivals[0].answer)
        else:
            self.document.revise(self.index)
        self._say(None)

    def unanswered(self) -> list[int]:
        """The numbers of the tasks."""
        return [at + 1 for at in range(len(self.questions)) if not self.is_done(at)]

    def unreadable(self) -> list[int]:
        return [at + 1 for at in range(len(self.questions)) if self.complaint(at)]

    def tell(self, good_news: str) -> None:
        self._say(RIGHT._replace(explanation=good_news))

    def complain(self, text: str) -> None:
        self._say(to_look_at("", text))

    def _judgement(self, index: int, answer: Answer) -> Verdict | None:
        if index not in self._judged or self._judged[index][0] != answer:
            try:
                self._judged[index] = answer, self.questions[index].judge(answer)
            except InputError:
                self._judged[index] = answer, None
        return self._judged[index][1]

    def _asked_in(self, index: int) -> AskedStep | None:
        question, answer = self.questions[index], self.work_on(index).answer
        return (
            question.waiting(answer, self.may_retry)
            if isinstance(question, StepsQuestion)
            else None
        )

    def _show(self, index: int | None) -> None:
        self._say(None) if index in (None, self.index) else self.go_to(index or 0)

    def _unfit_answers(self) -> dict[int, Answer]:
        answers = enumerate(work.answer for work in self.document.work.work)
        return {at: answer for at, answer in answers if not self._judgement(at, answer)}

    def _document_changed(self) -> None:
        self._unfit = self._unfit_answers()
        self.changed.emit()

    def _say(self, news: Verdict | None) -> None:
        self.news = news
        self.changed.emit()
