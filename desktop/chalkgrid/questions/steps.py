"""Predict as a task: a few of its questions in a row, each judged by the first reply."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.questions.answer import MAX_CELLS, MAX_TRIES, Answer, Reply
from chalkgrid.questions.question import AnswerKind, Question, off_the_board, require_at_most
from chalkgrid.questions.tasks import Brief
from chalkgrid.questions.verdict import (
    RIGHT,
    Highlight,
    ShownWork,
    Verdict,
    of_equal_parts,
    unfinished,
)
from chalkgrid.solvers.shared.run import Run, S

LATEST_START = 1000
_MAX_STEPS_SEARCHED = 1000


class AskedStep(NamedTuple):
    step: int
    part: int
    """A step may have several questions."""
    before: Any
    after: Any
    question: Question

    def replies(self, answer: Answer) -> list[Answer]:
        return [each.answer for each in answer.replies if (each.step, each.part) == self[:2]]

    def with_reply(self, answer: Answer, reply: Answer) -> Answer:
        return replace(answer, replies=(*answer.replies, Reply.of(self.step, self.part, reply)))


@dataclass(frozen=True, kw_only=True)
class StepsQuestion(Question):
    kind: ClassVar[AnswerKind] = "steps"

    steps: Sequence[AskedStep]
    shape: tuple[int, int]
    ending: Sequence[Highlight] = ()
    """What the board shows after the last question."""

    def waiting(self, answer: Answer, until_right: bool) -> AskedStep | None:
        """The first question that is still open."""
        for asked in self.steps:
            if not (replies := asked.replies(answer)):
                return asked
            may_retry = until_right and len(replies) < MAX_TRIES and not replies[-1].is_blank
            if may_retry and not self._judge_reply(asked, replies[-1]).is_right:
                return asked
        return None

    def judge(self, answer: Answer) -> Verdict:
        parts = [self._part(number, each, answer) for number, each in enumerate(self.steps, 1)]
        verdict, right = of_equal_parts(parts), sum(part.is_right for part in parts)
        if verdict.standing == "partial":
            told = tr("Questions without an answer: {count}.", count=len(parts) - right)
            verdict = verdict._replace(told=told)
        return verdict._replace(
            answer=tr("{right} of {asked}", right=right, asked=len(parts)),
            tries=sum(not reply.answer.is_blank for reply in answer.replies),
        )

    def _judge_reply(self, asked: AskedStep, reply: Answer) -> Verdict:
        if any(row >= self.shape[0] or column >= self.shape[1] for row, column in reply.cells):
            raise off_the_board()
        return asked.question.judge(reply)

    def _part(self, number: int, asked: AskedStep, answer: Answer) -> Verdict:
        first, question = next(iter(asked.replies(answer)), Answer()), asked.question
        shown = self.about._replace(position=asked.step)
        if first.is_blank:
            return unfinished("", shown=shown)
        if (verdict := self._judge_reply(asked, first)).is_right:
            return RIGHT._replace(shown=self.about._replace(position=self.steps[-1].step + 1))
        said = tr("The reply was “{reply}”.", reply=verdict.answer) if verdict.answer else ""
        told = " ".join(filter(None, [f"{number}. {question.statement}", said, verdict.hint]))
        cell = next(iter([*first.cells, *(each.cell for each in question.highlights)]), None)
        return Verdict("wrong", 0, "step", told, cell=cell, shown=shown)


def predict_task(
    about: ShownWork,
    shape: tuple[int, int],
    start: Callable[[], Run[S]],
    questions_on: Callable[[S, S], Sequence[Question]],
    brief: Brief,
    setting: str = "",
    panel: str = "",
) -> StepsQuestion:
    """From the brief's step on; a run that ends too soon makes up the number from before it."""
    require_at_most(shape[0] * shape[1], MAX_CELLS)
    first = min(brief.step, LATEST_START)
    found: deque[AskedStep] = deque(maxlen=brief.questions)
    with closing(start()) as run:
        before = run.state.copy()
        for position, step in enumerate(islice(run.steps, first + _MAX_STEPS_SEARCHED)):
            run.state.apply(step)
            after = run.state.copy()
            for part, question in enumerate(questions_on(before, after)):
                if len(found) < brief.questions or found[0].step < first:
                    found.append(AskedStep(position, part, before, after, question))
            if len(found) == brief.questions and found[0].step >= first:
                break
            before = after
    if not found:
        raise InputError("Predict has no questions on this problem.")
    asked = tr("The algorithm runs step by step. Say what it does next.")
    return StepsQuestion(
        statement=f"{setting} {asked}".strip(),
        instruction=tr("The first reply to each question is the one that counts."),
        about=about,
        solution=about._replace(
            settings={**about.settings, "panel": panel}, position=found[0].step
        ),
        panel=panel,
        steps=list(found),
        shape=shape,
    )
