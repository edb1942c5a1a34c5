"""The course takes the whole window: its map, or one of its steps."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from chalkgrid.language import tr
from chalkgrid.tabs.frame.classroom import Switches
from chalkgrid.widgets.focus import finish_typing
from chalkgrid.window.learn.chapters import (
    CHAPTER_KEYS,
    Chapter,
    CourseStep,
    own_chapter,
    shipped_chapter,
)
from chalkgrid.window.learn.course_map import CourseMap, MapActions
from chalkgrid.window.learn.practice import Practice
from chalkgrid.window.learn.progress import CourseProgress
from chalkgrid.window.learn.room import StepRoom
from chalkgrid.window.lessons.slides import Lesson


class Learning(QObject):
    ended = Signal()
    help_page = "learn"

    def __init__(
        self,
        stack: QStackedWidget,
        progress: CourseProgress,
        own: Lesson | None,
        switches: Switches,
        teach: Callable[[Lesson], object],
    ) -> None:
        """The user's `own` lesson, if it has tasks, comes first on the map."""
        super().__init__(stack)
        self.practice: Practice | None = None
        self._stack, self._progress, self._own = stack, progress, own
        self._switches, self._teach = switches, teach
        self._screen: CourseMap | StepRoom | None = None
        self._last = ""
        self.retranslate()

    @property
    def title(self) -> str:
        return tr("Learn")

    @property
    def screen(self) -> QWidget:
        return self._screen or self._stack

    @property
    def take_file(self) -> Callable[[Path], None] | None:
        """For a file that is dropped on the window, while the task takes a workbook."""
        room = self._screen
        return room.take_workbook if isinstance(room, StepRoom) and room.takes_workbook else None

    def retranslate(self) -> None:
        own = [own_chapter(self._own)] if self._own else []
        self.chapters = [*own, *map(shipped_chapter, CHAPTER_KEYS)]
        if practice := self.practice:
            practice.load(*self._places()[self._number_of(practice.step)])
        self.rebuild()

    def rebuild(self) -> None:
        finish_typing()
        self._take_down()
        if self.practice:
            self._screen = StepRoom(self.practice, self._switches, self.show_map, self._go_on)
        else:
            self._progress.reload()
            actions = MapActions(self.begin, self._open_as_lesson, self.leave)
            self._screen = CourseMap(self.chapters, self._progress, self._last, actions)
        self._stack.addWidget(self._screen)
        self._stack.setCurrentWidget(self._screen)
        self._screen.take_focus()

    def begin(self, chapter: Chapter, step: CourseStep) -> None:
        self._end_practice()
        self.practice, self._last = Practice(chapter, step, self._progress, self), step.key
        self.rebuild()

    def show_map(self) -> None:
        self._end_practice()
        self.rebuild()

    def keep(self) -> None:
        if self.practice:
            self.practice.keep()

    def leave(self) -> bool:
        """It never asks: the answer in hand is kept with the progress."""
        self.shut_down()
        self.ended.emit()
        self.deleteLater()
        return True

    def shut_down(self) -> None:
        self._end_practice()
        self._take_down()

    def _go_on(self) -> None:
        """A chapter ends on the map."""
        assert self.practice
        chapter = self.practice.chapter
        later = chapter.steps[chapter.steps.index(self.practice.step) + 1 :]
        self.begin(chapter, later[0]) if later else self.show_map()

    def _places(self) -> list[tuple[Chapter, CourseStep]]:
        return [(chapter, step) for chapter in self.chapters for step in chapter.steps]

    def _number_of(self, step: CourseStep) -> int:
        return [each.key for _, each in self._places()].index(step.key)

    def _open_as_lesson(self, chapter: Chapter) -> None:
        teach, lesson = self._teach, chapter.load()
        self.leave()
        teach(lesson)

    def _end_practice(self) -> None:
        finish_typing()
        if practice := self.practice:
            self._take_down()
            self.practice = None
            practice.close()
            practice.deleteLater()

    def _take_down(self) -> None:
        if screen := self._screen:
            self._screen = None
            screen.shut_down()
            self._stack.removeWidget(screen)
            screen.deleteLater()
