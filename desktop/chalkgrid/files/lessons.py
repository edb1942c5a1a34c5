"""A lesson: one `.chalkgrid` file of slides, each a problem, a moment in its run and a note.

A large field of a problem, such as its prices, is a piece: it is stored once, under its digest.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal, get_args

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files import documents
from chalkgrid.files.documents import MAX_MEGABYTES, Envelope, Options, decode, raw
from chalkgrid.files.reading import MEGABYTE, digest

MAX_SLIDES = 500
MAX_NOTE_LETTERS = 600
MAX_QUESTIONS = 30
MAX_HINTS = 5
_MAX_UNPACKED_MEGABYTES = 4 * MAX_MEGABYTES
_MIN_PIECE_BYTES = 10_000

Staging = Literal["board", "beside", "alone"]
"""What the stage shows: the board, the board with a panel beside it, or the panel alone."""
Note = Annotated[str, msgspec.Meta(max_length=MAX_NOTE_LETTERS)]


StepsKind = Literal["predict", "flags", "stack"]
"""These ask a number of questions, from the slide's moment on."""
TaskKind = Literal[
    StepsKind,
    "answer",
    "table",
    "route",
    "queens",
    "slip",
    "calls",
    "trace",
    "through",
    "weights",
    "hidden",
    "build",
    "lab",
]
TaskMode = Literal["practice", "test"]


class TaskPlan(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What makes a slide a task. The fields from `title` on serve it as a step of Learn."""

    kind: TaskKind
    varied: bool = True
    """Each pupil gets a variant of their own."""
    questions: Annotated[int, msgspec.Meta(ge=1, le=MAX_QUESTIONS)] = 6
    title: Note = ""
    hints: Annotated[tuple[Note, ...], msgspec.Meta(max_length=MAX_HINTS)] = ()
    key: Note = ""
    """Progress is kept under it, so it never changes."""
    half_done: bool = False
    trainer: bool = False
    """Its further problems need not be equally hard."""
    solution: msgspec.Raw = documents.NULL
    """The solved problem, where no solver finds it."""

    @property
    def asks_steps(self) -> bool:
        return self.kind in get_args(StepsKind)


class SavedSlide(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    tab: str = ""
    """Empty on a slide of text alone."""
    problem: msgspec.Raw = documents.NULL
    position: Annotated[int, msgspec.Meta(ge=0)] | Literal["end"] = 0
    note: Note = ""
    options: Options = {}
    pieces: dict[str, str] = {}
    stage: Staging | None = None
    walk: bool = False
    task: TaskPlan | None = None

    @property
    def problem_key(self) -> tuple[str, bytes, str]:
        """Equal for slides that have the same problem."""
        return self.tab, bytes(self.problem), str(self.pieces)


class SavedLesson(msgspec.Struct, frozen=True):
    title: Note = ""
    slides: tuple[SavedSlide, ...] = ()
    pieces: dict[str, msgspec.Raw] = {}
    mode: TaskMode = "practice"

    def piece(self, key: str) -> msgspec.Raw:
        if key not in self.pieces:
            raise InputError("The lesson has no piece called “{key}”.", key=excerpt(key))
        return self.pieces[key]

    def is_too_large(self) -> bool:
        """A small file must not unpack into more boards than memory holds."""
        different = {slide.problem_key: slide.pieces for slide in self.slides}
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


def lesson_bytes(lesson: SavedLesson) -> bytes:
    if lesson.is_too_large():
        raise documents.too_large_to_save()
    return documents.encode(lesson)


def require_room(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise InputError("A lesson holds at most {limit} slides.", limit=MAX_SLIDES)


def split_pieces(
    problem: msgspec.Raw, put: Callable[[str, msgspec.Raw], None]
) -> tuple[msgspec.Raw, dict[str, str]]:
    """The problem without its pieces, and the key under which each was `put`, by field."""
    if len(problem) < _MIN_PIECE_BYTES:
        return problem, {}
    small, keys = {}, {}
    for name, value in decode(problem, dict[str, msgspec.Raw]).items():
        if len(value) < _MIN_PIECE_BYTES:
            small[name] = value
        else:
            keys[name] = digest(memoryview(value))
            put(keys[name], value)
    return raw(small), keys


def join_pieces(
    problem: msgspec.Raw, keys: Mapping[str, str], get: Callable[[str], msgspec.Raw]
) -> msgspec.Raw:
    if not keys:
        return problem
    pieces = {name: get(key) for name, key in keys.items()}
    return raw(decode(problem, dict[str, msgspec.Raw]) | pieces)
