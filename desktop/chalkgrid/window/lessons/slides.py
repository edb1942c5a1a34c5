"""A lesson in memory: its problems are read once, so that turning a slide is instant."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec
from msgspec import UNSET

from chalkgrid.errors import InputError
from chalkgrid.files.documents import NULL
from chalkgrid.files.lessons import (
    SavedLesson,
    SavedSlide,
    Staging,
    TaskMode,
    TaskPlan,
    lesson_bytes,
)
from chalkgrid.playback.timeline import END
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.frame.view import Settings
from chalkgrid.topics import document_tab, load_topic
from chalkgrid.window.packing import Packer, unpack


@dataclass(frozen=True)
class Slide:
    tab: str
    """Empty on a slide of text alone."""
    problem: object
    settings: Settings
    position: int = 0
    note: str = ""
    stage: Staging | None = None
    """None leaves the stage as the teacher has it."""
    walk: bool = False
    """The way to its moment is taken one step at a press."""
    task: TaskPlan | None = None
    identity: object = field(default_factory=object, compare=False)
    """Stays the same while the slide is moved or rewritten."""


class Lesson(NamedTuple):
    title: str = ""
    slides: tuple[Slide, ...] = ()
    mode: TaskMode = "practice"

    @property
    def tasks(self) -> list[Slide]:
        return [slide for slide in self.slides if slide.task]


def text_slide(note: str = "") -> Slide:
    return Slide("", None, {}, note=note)


def _usual_stage(settings: Settings) -> Staging | None:
    return "beside" if settings.get("panel") else None


def unpacked(
    saved: SavedLesson, report: Report = unreported, get: Callable[[str], msgspec.Raw] | None = None
) -> Lesson:
    """A bad slide is found now, not in front of the class."""
    problems: dict[object, object] = {}
    slides = []
    for number, slide in enumerate(saved.slides, 1):
        report((number - 1) / len(saved.slides))
        tab, key = slide.tab, slide.problem_key
        if not tab and slide.problem == NULL:
            slides.append(text_slide(slide.note))
            continue
        try:
            if key not in problems:
                problems[key] = unpack(
                    document_tab(tab), slide.problem, slide.pieces or {}, get or saved.piece
                )
        except InputError as error:
            raise InputError("Slide {number}: {cause}", number=number, cause=error) from None
        settings = load_topic(tab).format.settings(slide.options)
        position = END if slide.position == "end" else slide.position
        stage = slide.stage or _usual_stage(settings)
        news = stage, bool(slide.walk), slide.task or None
        slides.append(Slide(tab, problems[key], settings, position, slide.note, *news))
    return Lesson(saved.title, tuple(slides), saved.mode or "practice")


def packed(lesson: Lesson, packer: Packer) -> SavedLesson:
    def saved(slide: Slide) -> SavedSlide:
        if not slide.tab:
            return SavedSlide(note=slide.note)
        problem, keys = packer.pack(slide.tab, slide.problem)
        options = load_topic(slide.tab).format.options(slide.settings)
        position: int | Literal["end"] = "end" if slide.position == END else slide.position
        stage = None if slide.stage == _usual_stage(slide.settings) else slide.stage
        news = keys or UNSET, stage or UNSET, slide.walk or UNSET, slide.task or UNSET
        return SavedSlide(slide.tab, problem, position, slide.note, options, *news)

    mode = UNSET if lesson.mode == "practice" else lesson.mode
    return SavedLesson(lesson.title, tuple(map(saved, lesson.slides)), mode=mode)


def file_bytes(lesson: Lesson) -> bytes:
    stored: dict[str, msgspec.Raw] = {}
    needed = (load_topic(s.tab).format.version(s.problem) for s in lesson.slides if s.tab)
    return lesson_bytes(packed(lesson, Packer(stored.__setitem__)), stored, max(needed, default=1))
