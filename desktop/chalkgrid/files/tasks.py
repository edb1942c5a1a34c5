"""A set of tasks as it is given out, and the work that a pupil hands in."""

import re
import unicodedata
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from chalkgrid.errors import InputError
from chalkgrid.files import documents
from chalkgrid.files.documents import (
    TASKS_SUFFIX,
    WORK_SUFFIX,
    Envelope,
    Options,
    decode,
    read_envelope,
)
from chalkgrid.files.lessons import MAX_QUESTIONS, NO_PROBLEM, Note, TaskKind, TaskMode
from chalkgrid.files.reading import digest

MAX_TASKS = 30
MAX_VARIANTS = 200
MAX_TRIES = 50
MAX_NAME_LETTERS = 60
MAX_ANSWER_LETTERS = 60
MAX_CELLS = 2500
_MAX_REPLIES = MAX_QUESTIONS * MAX_TRIES
_RESERVED_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)

_Index = Annotated[int, Meta(ge=0, le=10**9)]
_Text = Annotated[str, Meta(max_length=MAX_ANSWER_LETTERS)]
_Texts = Annotated[tuple[_Text, ...], Meta(max_length=MAX_CELLS)]


class _Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class SavedTask(_Record, frozen=True):
    kind: TaskKind
    tab: str
    variants: Annotated[tuple[msgspec.Raw, ...], Meta(min_length=1, max_length=MAX_VARIANTS)]
    """Written out, so that no later release or other machine has to make the same ones again."""
    note: Note = ""
    options: Options = {}
    step: _Index = 0
    questions: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)] = 1
    """Predict asks this many, from this step on."""


class TaskSet(msgspec.Struct, frozen=True, dict=True):
    title: Note
    mode: TaskMode
    tasks: Annotated[tuple[SavedTask, ...], Meta(min_length=1, max_length=MAX_TASKS)]

    @cached_property
    def key(self) -> str:
        """Sets that ask the same have the same key, however they are titled or laid out."""
        asked = [(t.kind, t.tab, t.step, t.questions, t.variants) for t in self.tasks]
        return digest(msgspec.json.format(msgspec.json.encode(asked), indent=-1))

    def problem_for(self, pupil: str, index: int) -> msgspec.Raw:
        """Files in use depend on this rule: it may never change."""
        variants = self.tasks[index].variants
        draw = digest(f"{index + 1} {name_key(pupil)}".encode())
        return variants[int(draw, 16) % len(variants)]


class SavedReply(_Record, frozen=True):
    """To a question of Predict. With no cell, text or choice the question was skipped."""

    step: _Index
    part: _Index = 0
    cell: tuple[_Index, _Index] | None = None
    text: _Text | None = None
    choice: _Index | None = None

    @property
    def is_skip(self) -> bool:
        return (self.cell, self.text, self.choice) == (None, None, None)


class Attempt(_Record, frozen=True):
    """What a pupil has entered. Each kind of task uses one of the fields."""

    texts: _Texts = ()
    cells: Annotated[tuple[tuple[_Index, _Index], ...], Meta(max_length=MAX_CELLS)] = ()
    table: Annotated[tuple[_Texts, ...], Meta(max_length=MAX_CELLS)] = ()
    replies: Annotated[tuple[SavedReply, ...], Meta(max_length=_MAX_REPLIES)] = ()
    problem: msgspec.Raw = NO_PROBLEM

    @property
    def is_blank(self) -> bool:
        typed = any(self.texts) or any(map(any, self.table))
        return not (typed or self.cells or self.replies) and self.problem == NO_PROBLEM


class TaskWork(_Record, frozen=True):
    answer: Attempt = Attempt()
    tries: Annotated[tuple[Attempt, ...], Meta(max_length=MAX_TRIES)] = ()
    """What the pupil asked to have checked."""
    skipped: bool = False


class Progress(msgspec.Struct, frozen=True):
    """It holds no score: whoever reads it judges it."""

    pupil: Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
    work: Annotated[tuple[TaskWork, ...], Meta(max_length=MAX_TASKS)]
    changed: _Text = ""
    """When, in UTC and ISO 8601, so that the later of two sorts last."""


class HandedIn(Progress, frozen=True, kw_only=True):
    given: TaskSet


def as_homework(envelope: Envelope) -> TaskSet | HandedIn | None:
    """What an envelope holds, or None where that is a document or a lesson."""
    data, holds = envelope
    if holds != "work":
        return decode(data, TaskSet) if holds == "tasks" else None
    handed = decode(data, HandedIn)
    pupil_name(handed.pupil)
    if len(handed.work) != len(handed.given.tasks):
        raise InputError("The document is damaged: its answers do not match its tasks.")
    return handed


def read_homework(path: Path) -> TaskSet | HandedIn | None:
    """By its content, whatever mail has done to its name."""
    if not documents.is_document(path):
        return None
    found = as_homework(read_envelope(path))
    if found is None and path.suffix.lower() in (TASKS_SUFFIX, WORK_SUFFIX):
        raise InputError("The document is damaged: it holds no tasks.")
    return found


def homework_bytes(content: TaskSet | Progress) -> bytes:
    return documents.encode(content, 2)


def name_key(name: str) -> str:
    """Case, punctuation, the order of the words and the dots on ё make no other pupil."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return " ".join(sorted(re.findall(r"[^\W_]+", plain)))


def pupil_name(typed: str) -> str:
    if not name_key(typed):
        raise InputError("A name must have a letter or a digit in it.")
    return " ".join("".join(sign if sign.isprintable() else " " for sign in typed).split())


def safe_stem(*texts: str) -> str:
    """A file name that every system allows, and that none hides or takes for a lock."""
    words = (" ".join(re.findall(r"[^\W_]+(?:[-'][^\W_]+)*", text))[:50].strip() for text in texts)
    stem = " - ".join(filter(None, words))
    return stem + ("_" if not stem or _RESERVED_NAME.match(stem) is not None else "")
