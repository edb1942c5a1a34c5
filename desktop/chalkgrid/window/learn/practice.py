"""A pupil at work on one step. It outlives the widgets that show it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.documents import NULL
from chalkgrid.files.lessons import TaskPlan
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Jobs
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.homework.files import HandedIn, SavedTask, TaskSet, TaskWork
from chalkgrid.questions.practice import next_question
from chalkgrid.questions.question import Question
from chalkgrid.questions.verdict import NO_ANSWER, ShownWork, Verdict
from chalkgrid.solvers.shared.run import Report
from chalkgrid.topics import load_questions
from chalkgrid.widgets.messages import describe
from chalkgrid.window.homework.document import WorkDocument
from chalkgrid.window.homework.session import PupilSession
from chalkgrid.window.learn.chapters import Chapter, CourseStep
from chalkgrid.window.learn.progress import SLIPS_TO_REPEAT, CourseProgress
from chalkgrid.window.lessons.slides import Slide, question_on

_JUDGED_AT_EVERY_MOVE = "cells", "table", "circuit"
_MISTAKES_KEPT = 4


class Detour(NamedTuple):
    """What takes the task's place for a while: its solution, or the pupil's workbook."""

    work: ShownWork
    note: str
    is_solution: bool = False


class Practice(QObject):
    changed = Signal()
    turned = Signal()
    """Something else is on show; `changed` follows."""

    def __init__(
        self, chapter: Chapter, step: CourseStep, progress: CourseProgress, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.chapter, self.step, self._progress = chapter, step, progress
        self.slides: Sequence[Slide] = ()
        self.page = 0
        self.session: PupilSession | None = None
        self.shown: Detour | None = None
        self.hints_given, self.is_won, self.complaint = 0, False, ""
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self._complain)
        self.jobs.changed.connect(self.changed)
        self._counted: object = None
        self.load(chapter, step)

    @property
    def plan(self) -> TaskPlan:
        assert self.slides[-1].task
        return self.slides[-1].task

    @property
    def is_at_task(self) -> bool:
        return self.session is not None and self.page == len(self.slides) - 1 and not self.shown

    @property
    def is_live(self) -> bool:
        return self.session is not None and self.session.question.kind in _JUDGED_AT_EVERY_MOVE

    @property
    def hints(self) -> Sequence[str]:
        slide = self.slides[-1]
        own = load_questions(slide.tab).own_task(slide.problem)
        return self.plan.hints or (own.hints if own else ())

    @property
    def can_vary(self) -> bool:
        return self.plan.varied and self.plan.kind != "build"

    @property
    def solution(self) -> ShownWork | None:
        """A teacher's level has none."""
        assert self.session
        question = self.session.question
        if question.kind != "circuit":
            return question.solution or question.about._replace(position=END)
        if self.plan.solution == NULL:
            return None
        solved = load_questions(question.about.tab).format.decode(self.plan.solution)
        return ShownWork(question.about.tab, solved, question.fixed, END)

    @property
    def verdict(self) -> Verdict | None:
        """On the last thing done."""
        return (self.session.news or self.session.verdict(0)) if self.session else None

    def load(self, chapter: Chapter, step: CourseStep) -> None:
        """Also after a change of language."""
        self.keep()
        self.chapter, self.step, kept = chapter, step, self._progress[step.key]

        def work(report: Report) -> tuple[Sequence[Slide], Question]:
            slides = chapter.load().slides[step.slides.start : step.slides.stop]
            if kept.problem != NULL:
                with suppress(InputError):
                    problem = load_questions(slides[-1].tab).format.decode(kept.problem)
                    return slides, question_on(replace(slides[-1], problem=problem))
            return slides, question_on(slides[-1])

        def done(loaded: tuple[Sequence[Slide], Question]) -> None:
            is_first, (self.slides, question) = not self.slides, loaded
            if is_first and (kept.problem != NULL or not kept.answer.is_blank):
                self.page = len(self.slides) - 1
            is_won = self.is_won and self.session
            self._seat(question, is_won.read() if is_won else kept.answer)
            if kept.is_spoilt and not self.shown:
                self.another()

        self.jobs.cancel()
        self.jobs.start("", work, done)

    def keep(self) -> None:
        if self.session and not self.is_won:
            self._progress.change(self.step.key, answer=self.session.read())

    def close(self) -> None:
        self.keep()
        self.jobs.close()

    def turn(self, pages: int) -> None:
        if self.shown:
            self._leave_shown()
        elif 0 <= self.page + pages < len(self.slides):
            self.page += pages
            self._turned()

    def give_hint(self) -> None:
        """The last of them is the worked solution."""
        assert self.session
        if self.hints_given < len(self.hints):
            self.hints_given += 1
            self.changed.emit()
        elif solution := self.solution:
            if not self.is_won:
                self._slip(SLIPS_TO_REPEAT, is_spoilt=True)
            self.shown = Detour(solution, _solution_note(self.session.question), True)
            self._turned()

    def another(self) -> None:
        """A problem that cannot vary begins again."""
        assert self.session
        if not self.jobs.idle:
            return
        last, slide, key = self.session.question, self.slides[-1], self.step.key
        is_in_hand = not (self.can_vary or self.is_won or self._progress[key].is_spoilt)
        if is_in_hand and last.kind != "steps":
            # As an edit, so that undo brings back what a stray click has cleared.
            self.session.write(last.half_done() if self.plan.half_done else Answer())
            return
        topic, mistakes = load_questions(slide.tab), self._progress[key].mistakes
        draw = drawing_for(slide, last)
        if self.plan.trainer:
            mistakes = tuple(
                m for step in self.chapter.steps for m in self._progress[step.key].mistakes
            )

        def work(report: Report) -> Question:
            drawn = self.can_vary and next_question(draw, last, mistakes, Random(), report)
            return drawn or last

        def done(question: Question) -> None:
            problem = (
                NULL
                if question is last and not self.can_vary
                else topic.format.encode(question.about.problem)
            )
            self._progress.change(key, problem=problem, answer=Answer(), is_spoilt=False)
            self.shown, self.hints_given, self.is_won = None, 0, False
            self._seat(question, Answer())

        self.jobs.start("", work, done)

    def check_workbook(self, path: Path, judge: Callable[[Path, Report], Verdict]) -> None:
        def done(verdict: Verdict) -> None:
            assert self.session
            self._note(verdict)
            if verdict.is_right:
                self._win()
            elif verdict.shown and verdict.cell:
                self.shown = Detour(verdict.shown, verdict.told)
                self._turned()
            else:
                self.complaint = verdict.told
                self.changed.emit()

        if self.jobs.idle:
            self.jobs.start("", partial(judge, path), done)

    def _seat(self, question: Question, answer: Answer) -> None:
        slide = self.slides[-1]
        if question.kind == "steps":  # Nobody marks the first replies here.
            question = replace(question, instruction="")
        if answer.is_blank and self.plan.half_done:
            answer = question.half_done()
        given = TaskSet(
            "", "practice", (SavedTask(self.plan.kind, slide.tab, (NULL,), slide.note),)
        )
        old, work = self.session, HandedIn("", (TaskWork(answer),), given=given)
        self.session = PupilSession(WorkDocument(work, None, self), [question], self)
        self.session.document.setParent(self.session)
        self.session.changed.connect(self._follow_answer)
        self._counted = None
        self._turned()
        if old:
            old.deleteLater()

    def _leave_shown(self) -> None:
        """What has been seen solved does not count."""
        if self.shown and self.shown.is_solution and not self.is_won:
            self.another()
        else:
            self.shown = None
            self._turned()

    def _follow_answer(self) -> None:
        assert self.session
        session, self.complaint = self.session, ""
        question, answer = session.question, session.read()
        is_live = self.is_live
        if is_live and not (answer.is_blank or session.news or answer in session.work.tries[-1:]):
            session.submit()
            return
        verdict = self.verdict
        if verdict and answer != self._counted and (not is_live or verdict.reason == "greedy"):
            self._counted = answer
            if session.news or question.kind != "steps":
                self._note(verdict)
        is_over = (
            session.is_done(0) if question.kind == "steps" else bool(verdict and verdict.is_right)
        )
        if is_over and not self.is_won and not question.still_to_see(answer):
            self._win()
        self.changed.emit()

    def _note(self, verdict: Verdict) -> None:
        if verdict.standing == "wrong" and verdict.reason not in NO_ANSWER and not self.is_won:
            mistakes = (*self._progress[self.step.key].mistakes, verdict.reason)[-_MISTAKES_KEPT:]
            self._slip(1, mistakes=mistakes)

    def _slip(self, slips: int, **changes: object) -> None:
        key = self.step.key
        self._progress.change(key, slips=self._progress[key].slips + slips, **changes)

    def _win(self) -> None:
        """A win with no slip puts the oldest mistake out of mind."""
        self.is_won, kept = True, self._progress[self.step.key]
        self._progress.change(
            self.step.key,
            standing="repeat" if kept.slips >= SLIPS_TO_REPEAT else "done",
            slips=0,
            mistakes=kept.mistakes if kept.slips else kept.mistakes[1:],
            problem=NULL,
            answer=Answer(),
        )
        self.changed.emit()

    def _turned(self) -> None:
        self.complaint = ""
        self.turned.emit()
        self.changed.emit()

    def _complain(self, error: BaseException) -> None:
        self.complaint = describe(error)
        self.changed.emit()


def drawing_for(slide: Slide, last: Question) -> Callable[[Random], Question]:
    vary = load_questions(slide.tab).training_variant
    if slide.task and slide.task.trainer and vary:
        return lambda random: question_on(replace(slide, problem=vary(slide.problem, random)))
    assert last.another
    return last.another


def _solution_note(question: Question) -> str:
    if question.kind == "circuit":
        return tr("This is one way to do it.")
    answers = (f"{each.label}: {each.text}." for each in question.expected() if not each.is_list)
    return " ".join([*answers, tr("Press Play, or go step by step, to see how it is done.")])
