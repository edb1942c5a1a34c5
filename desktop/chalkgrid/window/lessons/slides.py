"""A lesson in memory: its problems are read once, so that turning a slide is instant."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.documents import NULL
from chalkgrid.files.lessons import (
    SavedLesson,
    SavedSlide,
    Staging,
    TaskMode,
    TaskPlan,
    join_pieces,
    lesson_bytes,
    split_pieces,
)
from chalkgrid.playback.timeline import END
from chalkgrid.questions.homework.giving import PlannedTask, question_of
from chalkgrid.questions.question import Question
from chalkgrid.questions.steps import LATEST_START
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.frame.view import Settings
from chalkgrid.topics import document_tab, load_questions, load_topic

Packed = tuple[msgspec.Raw, dict[str, str]]
"""A problem without its pieces, and their keys."""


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


class Packer:
    """Turns problems into JSON, each only once however many slides show it. Off the GUI thread."""

    def __init__(self, put: Callable[[str, msgspec.Raw], None]) -> None:
        self._put = put
        self._earlier: list[tuple[object, Packed]] = []
        self._packed: list[tuple[object, Packed]] = []

    def pack(self, tab: str, problem: object) -> Packed:
        # By identity, because comparing two big boards takes as long as drawing one.
        known = (packed for each, packed in (*self._packed, *self._earlier) if each is problem)
        packed = next(known, None) or split_pieces(
            load_topic(tab).format.encode(problem), self._put
        )
        self._packed.append((problem, packed))
        return packed

    def forget_unused(self) -> None:
        """Remember only what has been packed since the last call."""
        self._earlier, self._packed = self._packed, []


def unpack(
    tab: str, problem: msgspec.Raw, keys: Mapping[str, str], get: Callable[[str], msgspec.Raw]
) -> object:
    return load_topic(tab).format.decode(join_pieces(problem, keys, get))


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
                    document_tab(tab), slide.problem, slide.pieces, get or saved.piece
                )
        except InputError as error:
            raise InputError("Slide {number}: {cause}", number=number, cause=error) from None
        settings = load_topic(tab).format.settings(slide.options)
        position = END if slide.position == "end" else slide.position
        stage = slide.stage or _usual_stage(settings)
        staged = stage, slide.walk, slide.task
        slides.append(Slide(tab, problems[key], settings, position, slide.note, *staged))
    return Lesson(saved.title, tuple(slides), saved.mode)


def packed(lesson: Lesson, packer: Packer) -> SavedLesson:
    def saved(slide: Slide) -> SavedSlide:
        if not slide.tab:
            return SavedSlide(note=slide.note)
        problem, keys = packer.pack(slide.tab, slide.problem)
        options = load_topic(slide.tab).format.options(slide.settings)
        position: int | Literal["end"] = "end" if slide.position == END else slide.position
        stage = None if slide.stage == _usual_stage(slide.settings) else slide.stage
        staged = stage, slide.walk, slide.task
        return SavedSlide(slide.tab, problem, position, slide.note, options, keys, *staged)

    return SavedLesson(lesson.title, tuple(map(saved, lesson.slides)), mode=lesson.mode)


def file_bytes(lesson: Lesson) -> bytes:
    pieces: dict[str, msgspec.Raw] = {}
    return lesson_bytes(replace(packed(lesson, Packer(pieces.__setitem__)), pieces=pieces))


def question_on(slide: Slide) -> Question:
    """Raises `InputError` if the slide's problem does not suit its kind of task."""
    return question_of(planned_task(slide), load_questions)


def planned_task(slide: Slide) -> PlannedTask:
    assert slide.task
    plan, view = slide.task, load_topic(slide.tab).default_view.opened(slide.settings)
    step = 0 if slide.position == END else min(slide.position, LATEST_START)
    brief = Brief(plan.kind, slide.settings, view.own_statement(plan.kind), step, plan.questions)
    return PlannedTask(slide.tab, slide.problem, brief, slide.note, plan.varied)
