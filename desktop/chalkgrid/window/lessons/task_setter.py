"""What a teacher does to set tasks: add the problem on screen as one, and give the set out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from chalkgrid.files.documents import TASKS_SUFFIX
from chalkgrid.files.lessons import TaskKind, TaskPlan
from chalkgrid.files.tasks import TaskSet, homework_bytes, safe_stem
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.task_titles import TASK_TITLES
from chalkgrid.tabs.frame.tasks.kinds import kinds_of
from chalkgrid.tabs.frame.topics import TITLES
from chalkgrid.widgets.saving import ask_save_path, save_bytes
from chalkgrid.window.lessons.giving import assignment_on, require_room_for, task_set_of
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Slide
from chalkgrid.window.saver import Saver
from chalkgrid.window.tab_area import TabArea


class TaskSetter:
    def __init__(
        self, tabs: TabArea, lesson: LessonPlayer, saver: Saver, open_file: Callable[[Path], None]
    ) -> None:
        self._tabs, self._lesson, self._saver, self._open_file = tabs, lesson, saver, open_file

    def kinds(self) -> dict[TaskKind, str]:
        """Of the tab on show, with their titles."""
        kinds = kinds_of(self._tabs.key) if self._tabs.key in TITLES else ()
        return {kind: tr(TASK_TITLES[kind]) for kind in kinds}

    def task_slide(self, kind: TaskKind) -> Slide | None:
        """The problem on screen, unless the teacher thinks better of it. Raises `InputError`."""
        require_room_for(len(self._lesson.lesson.tasks) + 1)
        return self._taken(TaskPlan(kind), "")

    def retaken(self, old: Slide) -> Slide | None:
        assert old.task
        return self._taken(old.task, old.note)

    def give_out(self) -> None:
        lesson, source, tab = self._lesson.lesson, self._lesson.source, self._tabs.tab
        stem = safe_stem(lesson.title or (source.path.stem if source else tr("Tasks")))
        suggested = (source.path.parent if source else self._saver.folder) / (stem + TASKS_SUFFIX)
        if not (
            path := ask_save_path(self._tabs, suggested, {TASKS_SUFFIX: tr("Tasks for pupils")})
        ):
            return

        def work(report: Report) -> TaskSet:
            given = task_set_of(lesson, lesson.title or path.stem, report)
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
            tab.notices.say(said, Offer(tr("Try it as a pupil"), partial(self._open_file, path)))

        tab.jobs.start(tr("Making the variants"), work, done, span=Span.USER)

    def _taken(self, plan: TaskPlan, note: str) -> Slide | None:
        tab, kind = self._tabs.tab, kinds_of(self._tabs.key).get(plan.kind)
        problem = kind.prepared(self._tabs, tab.problem) if kind else tab.problem
        if problem is None:
            return None
        step = tab.moment.position * (plan.kind == "predict" and not tab.player.at_end)
        # Tried first, because `capture` takes the changes away from the slide on show.
        tried = assignment_on(Slide(tab.topic.key, problem, tab.view.settings(), step, task=plan))
        slide = replace(self._lesson.capture(note), problem=problem, task=plan)
        wording = " ".join([tried.wording(), *(f"{label}: …" for label in tried.labels())])
        tab.notices.say(tr("Pupils will read: {wording}", wording=wording))
        return replace(slide, position=step) if plan.kind == "predict" else slide
