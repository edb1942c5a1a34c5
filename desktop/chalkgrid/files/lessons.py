"""A lesson: one `.chalkgrid` file of slides, each a problem, a moment in its run and a note."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files import documents, pieces
from chalkgrid.files.documents import MAX_MEGABYTES, Envelope, Options, decode
from chalkgrid.files.reading import MEGABYTE

MAX_SLIDES = 500
MAX_NOTE_LETTERS = 600
MAX_QUESTIONS = 30
_MAX_UNPACKED_MEGABYTES = 4 * MAX_MEGABYTES

Staging = Literal["board", "beside", "alone"]
"""What the stage shows: the board, the board with a panel beside it, or the panel alone."""
Note = Annotated[str, msgspec.Meta(max_length=MAX_NOTE_LETTERS)]


TaskKind = Literal["answer", "table", "route", "queens", "predict", "hidden", "build"]
TaskMode = Literal["practice", "test"]


class TaskPlan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What makes a slide a task."""

    kind: TaskKind
    varied: bool = True
    """Each pupil gets a variant of their own."""
    questions: Annotated[int, msgspec.Meta(ge=1, le=MAX_QUESTIONS)] = 6


class SavedSlide(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tab: str = ""
    """Empty on a slide of text alone."""
    problem: msgspec.Raw = documents.NULL
    position: Annotated[int, msgspec.Meta(ge=0)] | Literal["end"] = 0
    note: Note = ""
    options: Options = {}
    pieces: dict[str, str] | msgspec.UnsetType = msgspec.UNSET

    stage: Staging | msgspec.UnsetType = msgspec.UNSET
    walk: bool | msgspec.UnsetType = msgspec.UNSET
    task: TaskPlan | msgspec.UnsetType = msgspec.UNSET

    @property
    def version(self) -> int:
        """The earliest that can hold it."""
        return 2 if self.stage or self.walk or self.task or not self.tab else 1

    @property
    def problem_key(self) -> tuple[str, bytes, str]:
        """Equal for slides that have the same problem."""
        return self.tab, bytes(self.problem), str(self.pieces or "")


class SavedLesson(msgspec.Struct, frozen=True):
    title: Note = ""
    slides: tuple[SavedSlide, ...] = ()
    pieces: dict[str, msgspec.Raw] | msgspec.UnsetType = msgspec.UNSET
    mode: TaskMode | msgspec.UnsetType = msgspec.UNSET

    def piece(self, key: str) -> msgspec.Raw:
        if not self.pieces or key not in self.pieces:
            raise InputError("The lesson has no piece called “{key}”.", key=excerpt(key))
        return self.pieces[key]

    def is_too_large(self) -> bool:
        """A small file must not unpack into more boards than memory holds."""
        different = {slide.problem_key: slide.pieces or {} for slide in self.slides}
        size = sum(len(self.piece(key)) for keys in different.values() for key in keys.values())
        return size > _MAX_UNPACKED_MEGABYTES * MEGABYTE


class _UnreadSlides(msgspec.Struct):
    slides: list[msgspec.Raw]


def as_lesson(envelope: Envelope) -> SavedLesson | None:
    """The lesson in an envelope, or None where it holds something else."""
    if envelope.holds != "lesson":
        return None
    # Counted first, so that millions of them are refused before any is built.
    require_room(len(decode(envelope.data, _UnreadSlides).slides))
    lesson = decode(envelope.data, SavedLesson)
    if lesson.is_too_large():
        raise InputError(
            "The lesson's boards are larger than the limit of {limit} MB.",
            limit=_MAX_UNPACKED_MEGABYTES,
        )
    return lesson


def lesson_bytes(lesson: SavedLesson, stored: Mapping[str, msgspec.Raw], version: int = 1) -> bytes:
    """Pieces stay apart only if slides share one: they need version 2."""
    uses = Counter(key for slide in lesson.slides for key in (slide.pieces or {}).values())
    if max(uses.values(), default=0) > 1:
        lesson = replace(lesson, pieces=dict(stored))
        if lesson.is_too_large():
            raise documents.too_large_to_save()
        return documents.encode(lesson, 2)
    whole = tuple(
        replace(
            slide,
            problem=pieces.join(slide.problem, slide.pieces or {}, stored.__getitem__),
            pieces=msgspec.UNSET,
        )
        for slide in lesson.slides
    )
    version = max([version, *(slide.version for slide in whole)])
    return documents.encode(replace(lesson, slides=whole), version)


def require_room(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise InputError("A lesson holds at most {limit} slides.", limit=MAX_SLIDES)
