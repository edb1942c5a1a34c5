"""What a teacher does to set tasks: add the problem on screen as one, and give the set out."""

import textwrap
from dataclasses import replace
from functools import partial

from msgspec import structs

from chalkgrid.files.documents import NULL, TASKS_SUFFIX
from chalkgrid.files.lessons import TaskKind, TaskPlan
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr
from chalkgrid.language.titles import TASK_TITLES, TITLES
from chalkgrid.playback.jobs import Span
from chalkgrid.questions.homework.files import TaskSet, homework_bytes, safe_stem
from chalkgrid.questions.homework.giving import (
    require_room_for,
    task_set_of,
)
from chalkgrid.questions.question import Question
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.topics import load_questions
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Slide, planned_task, question_on
from chalkgrid.window.saver import Saver
from chalkgrid.window.statement_dialog import StepWords, ask_statement
from chalkgrid.window.tab_area import TabArea

_PREVIEW_LETTERS = 200


class TaskSetter:
    def __init__(
        self, tabs: TabArea, lesson: LessonPlayer, saver: Saver, homework: Homework
    ) -> None:
        self._tabs, self._lesson, self._saver, self._homework = tabs, lesson, saver, homework

    def kinds(self) -> dict[TaskKind, str]:
        """Of the tab on show, with their titles."""
        kinds = load_questions(self._tabs.key).kinds if self._tabs.key in TITLES else ()
        return {kind: tr(TASK_TITLES[kind]) for kind in kinds}

    def task_slide(self, kind: TaskKind) -> Slide | None:
        """The problem on screen, unless the teacher thinks better of it. Raises `InputError`."""
        require_room_for(len(self._lesson.lesson.tasks) + 1)
        return self._taken(TaskPlan(kind), "")

    def retaken(self, old: Slide) -> Slide | None:
        assert old.task
        return self._taken(structs.replace(old.task, solution=NULL), old.note)

    def reworded(self, index: int) -> Slide | None:
        """With the teacher's own statement, unless they cancel. Raises `InputError`."""
        slide = self._lesson.lesson.slides[index]
        assert slide.task
        usual = question_on(replace(slide, settings={**slide.settings, "statement": ""})).statement
        own = planned_task(slide).brief.statement
        step = StepWords(slide.task)
        if (words := ask_statement(self._tabs, slide.task.kind, usual, own, step)) is None:
            return None
        slide = replace(slide, task=step.plan())
        # The slide's board is what a worksheet is printed from.
        document = self._lesson.document_of(index)
        document.set_view(replace(document.view, **words))
        self._preview(question_on(reworded := replace(slide, settings={**slide.settings, **words})))
        return reworded

    def give_out(self) -> None:
        lesson, source, tab = self._lesson.lesson, self._lesson.source, self._tabs.tab
        stem = safe_stem(lesson.title or (source.path.stem if source else tr("Tasks")))
        suggested = (source.path.parent if source else self._saver.folder) / (stem + TASKS_SUFFIX)
        if not (
            path := ask_save_path(self._tabs, suggested, {TASKS_SUFFIX: tr("Tasks for pupils")})
        ):
            return

        def work(report: Report) -> TaskSet:
            title, plans = lesson.title or path.stem, list(map(planned_task, lesson.tasks))
            given = task_set_of(title, lesson.mode, plans, load_questions, report)
            save_bytes(path, homework_bytes(given))
            return given

        def done(given: TaskSet) -> None:
            said = tr("Give {file} to your pupils, and keep a copy for marking.", file=path.name)
            pairs = enumerate(zip(lesson.tasks, given.tasks, strict=True), 1)
            if fixed := [
                str(number)
                for number, (slide, task) in pairs
                if slide.task
                and slide.task.varied
                and task.kind != "build"
                and len(task.variants) == 1
            ]:
                said += " " + tr(
                    "These tasks have no variants: {numbers}.", numbers=", ".join(fixed)
                )
            self._saver.note_recent(path)
            trial = partial(self._homework.open, given, path, is_trial=True)
            tab.notices.say(said, Offer(tr("Try it as a pupil"), trial))

        tab.jobs.start(tr("Making the variants"), work, done, span=Span.USER)

    def _preview(self, question: Question) -> None:
        """The beginning and the question itself; the whole is under Statement."""
        words = question.statement
        if len(words) > _PREVIEW_LETTERS:
            ending = textwrap.wrap(words[::-1], _PREVIEW_LETTERS // 2)[0][::-1]
            words = f"{textwrap.shorten(words, _PREVIEW_LETTERS // 2, placeholder=' …')} {ending}"
        blanks = question.expected() if question.kind == "numbers" else ()
        wording = " ".join([words, *(f"{each.label}: …" for each in blanks)])
        self._tabs.tab.notices.say(tr("Pupils will read: {wording}", wording=wording))

    def _taken(self, plan: TaskPlan, note: str) -> Slide | None:
        tab, problem = self._tabs.tab, self._tabs.page.problem_for_task(plan.kind)
        if problem is None:
            return None
        step = tab.moment.position * (plan.asks_steps and not tab.player.at_end)
        # Tried first, because `capture` takes the changes away from the slide on show.
        tried = question_on(Slide(tab.topic.key, problem, tab.view.settings(), step, task=plan))
        slide = replace(self._lesson.capture(note), problem=problem, task=plan)
        self._preview(tried)
        return replace(slide, position=step) if plan.asks_steps else slide
