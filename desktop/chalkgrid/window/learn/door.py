"""The window's way in to the course, which loads on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from chalkgrid.language.titles import TITLES
from chalkgrid.topics import load_questions
from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, Slide
from chalkgrid.window.tab_area import TabArea

if TYPE_CHECKING:
    from chalkgrid.window.learn.progress import CourseProgress


class CourseDoor:
    def __init__(self, homework: Homework, player: LessonPlayer, tabs: TabArea) -> None:
        self._homework, self._player, self._tabs = homework, player, tabs

    def open(self) -> None:
        """A level on the tab opens at once. An open lesson with tasks comes first on the map."""
        from chalkgrid.window.learn.learning import Learning

        level, switches = self._level(), self._tabs.classroom.switches
        own = level or self._own_lesson()
        self._homework.hand_over(
            lambda stack: Learning(stack, self._progress, own, switches, self._teach)
        )
        if level and isinstance(learning := self._homework.solving, Learning):
            learning.begin(learning.chapters[0], learning.chapters[0].steps[0])

    @cached_property
    def _progress(self) -> "CourseProgress":
        from chalkgrid.window.learn.progress import CourseProgress

        return CourseProgress()

    def _teach(self, chapter: Lesson) -> None:
        if chapter is not self._player.lesson:
            self._player.open(chapter)

    def _own_lesson(self) -> Lesson | None:
        player = self._player
        return player.lesson if player.lesson.tasks and (player.source or player.modified) else None

    def _level(self) -> Lesson | None:
        key, tab = self._tabs.key, self._tabs.tab
        if self._player.index is not None or key not in TITLES:
            return None
        plan = load_questions(key).own_task(tab.problem)
        return Lesson(plan.title, (Slide(key, tab.problem, {}, task=plan),)) if plan else None
