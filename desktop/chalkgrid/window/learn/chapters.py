"""A chapter is an ordinary lesson. Each of its tasks, with the slides before it, is a step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.files.documents import SUFFIX, decode
from chalkgrid.files.lessons import SavedLesson, SavedSlide
from chalkgrid.files.reading import digest
from chalkgrid.language import tr
from chalkgrid.language.titles import TASK_TITLES
from chalkgrid.shipped import RESOURCES
from chalkgrid.window.lessons.slides import Lesson, Slide, unpacked

CHAPTER_KEYS = "queens", "path", "exam", "kings", "circuit"


class CourseStep(NamedTuple):
    key: str
    title: str
    slides: range
    """The last is the task. Slides that follow a chapter's last task are in no step."""


class Chapter(NamedTuple):
    key: str
    """Empty for a user's own lesson."""
    title: str
    steps: Sequence[CourseStep]
    load: Callable[[], Lesson]
    """It may import a topic, so the map does without it."""


def shipped_chapter(key: str) -> Chapter:
    """Its file has the English words, and the catalog has the others."""
    english = decode((RESOURCES / "course" / f"{key}{SUFFIX}").read_bytes(), SavedLesson)
    saved = replace(
        english, title=tr(english.title), slides=tuple(map(_translated, english.slides))
    )
    return Chapter(key, saved.title, _steps(saved.slides, ""), partial(unpacked, saved))


def own_chapter(lesson: Lesson) -> Chapter:
    steps = _steps(lesson.slides, digest(lesson.title.encode())[:12])
    return Chapter("", lesson.title or tr("Lesson"), steps, lambda: lesson)


def _translated(slide: SavedSlide) -> SavedSlide:
    if task := slide.task:
        task = replace(task, title=tr(task.title), hints=tuple(map(tr, task.hints)))
    return replace(slide, note=slide.note and tr(slide.note), task=task)


def _steps(slides: Sequence[SavedSlide | Slide], own_key: str) -> list[CourseStep]:
    """A user's copy of a chapter may have other problems, so it has keys of its own."""
    steps: list[CourseStep] = []
    for at, slide in enumerate(slides):
        if task := slide.task:
            key = f"{own_key} {len(steps)} {slide.tab} {task.kind}" if own_key else task.key
            first = steps[-1].slides.stop if steps else 0
            steps.append(
                CourseStep(key, task.title or tr(TASK_TITLES[task.kind]), range(first, at + 1))
            )
    return steps
