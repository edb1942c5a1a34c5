"""The window's way in to tasks, marks and the course. Each loads on first use."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from chalkgrid.language.titles import TITLES
from chalkgrid.questions.homework.files import HandedIn, TaskSet
from chalkgrid.topics import load_questions
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, Slide
from chalkgrid.window.tab_area import TabArea

if TYPE_CHECKING:
    from chalkgrid.window.homework.marker import Marker
    from chalkgrid.window.homework.solving import Solving
    from chalkgrid.window.learn.learning import Learning
    from chalkgrid.window.learn.progress import CourseProgress


class Homework(QObject):
    changed = Signal()
    """A pupil's tasks have taken the window, or have left it."""
    beginning = Signal()

    def __init__(self, stack: QStackedWidget, tabs: TabArea) -> None:
        super().__init__(tabs)
        self.solving: Solving | Learning | None = None
        self._stack, self._tabs = stack, tabs

    @cached_property
    def marker(self) -> "Marker":
        from chalkgrid.window.homework.marks_panel import marker_for

        return marker_for(self._tabs)

    def open(self, opened: TaskSet | HandedIn, path: Path, is_trial: bool = False) -> None:
        from chalkgrid.window.homework.solving import Solving

        self._take_window(partial(Solving, self._stack, opened, path, is_trial))

    def learn(self, lesson: LessonPlayer) -> None:
        """A level on the tab opens at once. An open lesson with tasks comes first on the map."""
        from chalkgrid.window.learn.learning import Learning

        def teach(chapter: Lesson) -> None:
            if chapter is not lesson.lesson:
                lesson.open(chapter)

        level = self._level() if lesson.index is None else None
        own = level or (
            lesson.lesson if lesson.lesson.tasks and (lesson.source or lesson.modified) else None
        )
        switches = self._tabs.classroom.switches
        self._take_window(partial(Learning, self._stack, self._progress, own, switches, teach))
        if level and isinstance(learning := self.solving, Learning):
            learning.begin(learning.chapters[0], learning.chapters[0].steps[0])

    def leave(self) -> bool:
        """False if a pupil would rather stay."""
        return self.solving is None or self.solving.leave()

    @cached_property
    def _progress(self) -> "CourseProgress":
        from chalkgrid.window.learn.progress import CourseProgress

        return CourseProgress()

    def _level(self) -> Lesson | None:
        key, tab = self._tabs.key, self._tabs.tab
        plan = load_questions(key).own_task(tab.problem) if key in TITLES else None
        return Lesson(plan.title, (Slide(key, tab.problem, {}, task=plan),)) if plan else None

    def _take_window(self, make: "Callable[[], Solving | Learning]") -> None:
        self.beginning.emit()
        self._tabs.tab.player.pause()
        self.solving = make()
        self.solving.ended.connect(self._ended)
        self.changed.emit()

    def _ended(self) -> None:
        self.solving = None
        self._stack.setCurrentIndex(0)
        self._tabs.page.board.setFocus()
        self.changed.emit()
