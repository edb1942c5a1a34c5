"""Predict as a task: a few of its questions in a row, each judged by the first reply."""

from collections import deque
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import MAX_CELLS, MAX_TRIES, Attempt, SavedReply, TaskWork
from chalkgrid.language import tr
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.grade import Grade
from chalkgrid.tabs.frame.questions import Question, Reply, Wrong
from chalkgrid.tabs.frame.tasks.assignment import (
    Assignment,
    Display,
    off_the_board,
    require_at_most,
)
from chalkgrid.tabs.frame.view import V

LATEST_START = 1000
_MAX_STEPS_SEARCHED = 1000


class Asked(NamedTuple):
    step: int
    part: int
    """A step may have several questions."""
    before: Any
    after: Any
    question: Question

    def replies(self, attempt: Attempt) -> list[SavedReply]:
        return [each for each in attempt.replies if (each.step, each.part) == self[:2]]


class PredictAssignment(Assignment[P, V]):
    def require(self) -> None:
        require_at_most(self.picture.rows * self.picture.columns, MAX_CELLS)
        self.asked = self._questions()
        if not self.asked:
            raise InputError("Predict has no questions on this problem.")

    def wording(self) -> str:
        return tr("The algorithm runs step by step. Say what it does next.")

    def instruction(self) -> str:
        return tr("The first reply to each question is the one that counts.")

    def waiting(self, attempt: Attempt, until_right: bool) -> Asked | None:
        """The first question that is still open."""
        for asked in self.asked:
            replies = asked.replies(attempt)
            if not replies:
                return asked
            may_retry = until_right and len(replies) < MAX_TRIES and not replies[-1].is_skip
            if may_retry and self.judge(asked, replies[-1]):
                return asked
        return None

    def replied(self, attempt: Attempt, asked: Asked, reply: Reply) -> Attempt:
        """Raises `InputError` for a reply that cannot be read, which then does not count."""
        saved = SavedReply(asked.step, asked.part, *reply)
        if not saved.is_skip:
            self.judge(asked, saved)
        return replace(attempt, replies=(*attempt.replies, saved))

    def judge(self, asked: Asked, reply: SavedReply) -> Wrong | None:
        question, (row, column) = asked.question, reply.cell or (0, 0)
        fits = (
            (reply.cell is None or question.clicked)
            and (reply.text is None or question.typed)
            and (reply.choice is None or reply.choice < len(question.choices))
        )
        if not (fits and row < self.picture.rows and column < self.picture.columns):
            raise off_the_board()
        return question.judge(Reply(reply.cell, reply.text, reply.choice))

    def display_of(self, asked: Asked | None) -> Display:
        if asked is None:
            return Display(
                self.picture, self.asked[-1].after, (), tr("That was the last question.")
            )
        number = next(at for at, each in enumerate(self.asked, 1) if each is asked)
        status = tr("Question {number} of {count}.", number=number, count=len(self.asked))
        return Display(self.picture, asked.before, asked.question.highlights, status)

    def grade(self, attempt: Attempt) -> Grade:
        right, slips, gaps = 0, [], []
        for number, asked in enumerate(self.asked, 1):
            first = next(iter(asked.replies(attempt)), None)
            if first is None or first.is_skip:
                gaps.append(asked)
            elif wrong := self.judge(asked, first):
                slips.append(self._slip(number, asked, first, wrong))
            else:
                right += 1
        answer = tr("{right} of {asked}", right=right, asked=len(self.asked))
        if slips:
            grade = slips[0]
        elif gaps:
            told = tr("Questions without an answer: {count}.", count=len(gaps))
            reason = "empty" if right else "skipped"
            grade = Grade(0, reason, told, shown=self.shown(position=gaps[0].step))
        else:
            grade = Grade(1, shown=self.shown(position=self.asked[-1].step + 1))
        return grade._replace(score=right / len(self.asked), answer=answer)

    def marked(self, work: TaskWork) -> Grade:
        """A task left half way keeps the points that it has earned."""
        grade = super().marked(replace(work, skipped=work.skipped and work.answer.is_blank))
        return grade._replace(tries=sum(not reply.is_skip for reply in work.answer.replies))

    def _slip(self, number: int, asked: Asked, reply: SavedReply, wrong: Wrong) -> Grade:
        question = asked.question
        said = reply.text if reply.choice is None else question.choices[reply.choice]
        told = [
            f"{number}. {question.prompt}",
            tr("The reply was “{reply}”.", reply=said) if said else "",
            wrong.reason,
        ]
        cell = reply.cell or next((each.cell for each in question.highlights), None)
        shown = self.shown(position=asked.step)
        return Grade(0, "step", " ".join(filter(None, told)), cell=cell, shown=shown)

    def _questions(self) -> Sequence[Asked]:
        """From the task's step on; a run that ends too soon makes up the number from before it."""
        start, wanted = min(self.task.step, LATEST_START), self.task.questions
        narrator = self.topic.narrator(self.problem, self.view, Findings(), False)
        found: deque[Asked] = deque(maxlen=wanted)
        with closing(self.topic.start(self.problem)) as run:
            before = run.state.copy()
            for position, step in enumerate(islice(run.steps, start + _MAX_STEPS_SEARCHED)):
                run.state.apply(step)
                after = run.state.copy()
                for part, question in enumerate(narrator.questions(before, after)):
                    found.append(Asked(position, part, before, after, question))
                    if len(found) == wanted and found[0].step >= start:
                        return list(found)
                before = after
        return list(found)
