"""A set of tasks as it is given out, and the file in which a pupil's work lives."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from itertools import groupby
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
from chalkgrid.files.lessons import MAX_QUESTIONS, Note, TaskKind, TaskMode
from chalkgrid.files.reading import digest
from chalkgrid.files.sealing import unsealed
from chalkgrid.questions.answer import MAX_TRIES, Answer, Index, Record

MAX_TASKS = 30
MAX_VARIANTS = 200
MAX_NAME_LETTERS = 60
MAX_STATEMENT_LETTERS = 2000
_MAX_ENTRIES = 1000
_RESERVED_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)

_Short = Annotated[str, Meta(max_length=MAX_NAME_LETTERS)]
Edits = Annotated[dict[_Short, Index], Meta(max_length=_MAX_ENTRIES)]
"""For each window that has changed an answer, the number of its last change: a version vector."""


class SavedTask(Record, frozen=True):
    kind: TaskKind
    tab: str
    variants: Annotated[tuple[msgspec.Raw, ...], Meta(min_length=1, max_length=MAX_VARIANTS)]
    """Written out, so that no later release or other machine has to make the same ones again."""
    note: Note = ""
    options: Options = msgspec.field(default_factory=dict)
    step: Index = 0
    questions: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)] = 1
    """Predict asks this many, from this step on."""
    statement: Annotated[str, Meta(max_length=MAX_STATEMENT_LETTERS)] = ""
    """The teacher's own words, in place of the usual ones."""
    draw: _Short = ""
    """With a pupil's name it chooses the variant. Without it, the task's number does."""


class TaskSet(msgspec.Struct, frozen=True, dict=True):
    title: Note
    mode: TaskMode
    tasks: Annotated[tuple[SavedTask, ...], Meta(min_length=1, max_length=MAX_TASKS)]

    @cached_property
    def key(self) -> str:
        """Sets that ask the same have the same key, however they are titled or laid out."""
        return _digest_of([(t.kind, t.tab, t.step, t.questions, t.variants) for t in self.tasks])

    def problem_for(self, pupil: str, index: int) -> msgspec.Raw:
        """Files in use depend on this rule: it may never change."""
        task = self.tasks[index]
        drawn = digest(f"{task.draw or index + 1} {letters_of(pupil)}".encode())
        return unsealed(task.variants[int(drawn, 16) % len(task.variants)])

    def task_keys(self, pupil: str) -> list[str]:
        """Equal for tasks that ask this pupil the same, wherever they stand and in whatever set."""
        keys, seen = [], Counter[str]()
        for index, task in enumerate(self.tasks):
            problem = self.problem_for(pupil, index)
            key = _digest_of([self.mode, task.kind, task.tab, task.step, task.questions, problem])
            seen[key] += 1
            keys.append(f"{key[:32]}-{seen[key]}")
        return keys


class TaskWork(Record, frozen=True):
    answer: Answer = Answer()
    tries: Annotated[tuple[Answer, ...], Meta(max_length=MAX_TRIES)] = ()
    """What the pupil asked to have checked."""
    skipped: bool = False
    edits: Edits = msgspec.field(default_factory=dict)
    rivals: Annotated[tuple["TaskWork", ...], Meta(max_length=MAX_TRIES)] = ()
    """Other answers, from copies of which nothing says whether they are earlier or later."""

    @property
    def is_answered(self) -> bool:
        return not (self.skipped or self.answer.is_blank)


class Progress(msgspec.Struct, frozen=True):
    """It holds no score: whoever reads it judges it."""

    pupil: _Short
    work: Annotated[tuple[TaskWork, ...], Meta(max_length=MAX_TASKS)]
    changed: _Short = ""
    """When, in UTC and by that computer's clock. It decides nothing."""


class HandedIn(Progress, frozen=True, kw_only=True, omit_defaults=True):
    given: TaskSet
    other_work: Annotated[dict[_Short, TaskWork], Meta(max_length=_MAX_ENTRIES)] = {}
    """On tasks that another edition of the set has, by their keys."""

    @property
    def by_key(self) -> dict[str, TaskWork]:
        return self.other_work | dict(zip(self.given.task_keys(self.pupil), self.work, strict=True))


def blank_work(given: TaskSet, pupil: str) -> HandedIn:
    return HandedIn(pupil, (TaskWork(),) * len(given.tasks), given=given)


def as_homework(envelope: Envelope) -> TaskSet | HandedIn | None:
    """What an envelope holds, or None where that is a document or a lesson."""
    data, holds = envelope
    if holds != "work":
        return decode(data, TaskSet) if holds == "tasks" else None
    handed = decode(data, HandedIn)
    pupil_name(handed.pupil)
    if len(handed.work) != len(handed.given.tasks):
        raise InputError("The document is damaged: its answers do not match its tasks.")
    handed.given.task_keys(handed.pupil)  # A seal that is broken is told now.
    return handed


def read_homework(path: Path) -> TaskSet | HandedIn | None:
    """By its content, whatever mail has done to its name."""
    if not documents.is_document(path):
        return None
    found = as_homework(read_envelope(path))
    if found is None and path.suffix.lower() in (TASKS_SUFFIX, WORK_SUFFIX):
        raise InputError("The document is damaged: it holds no tasks.")
    return found


def homework_bytes(content: TaskSet | HandedIn) -> bytes:
    return documents.encode(content)


def name_key(name: str) -> str:
    """Case, punctuation, the order of the words and the dots on ё make no other pupil."""
    return " ".join(sorted(_words(_folded(name))))


def letters_of(name: str) -> str:
    """The same without the vowel signs of scripts such as Devanagari. It only chooses variants."""
    return " ".join(sorted(re.findall(r"[^\W_]+", _folded(name))))


def pupil_name(typed: str) -> str:
    if not letters_of(typed):
        raise InputError("A name must have a letter or a digit in it.")
    return " ".join("".join(sign if sign.isprintable() else " " for sign in typed).split())


def safe_stem(*texts: str) -> str:
    """A file name that every system allows, and that none hides or takes for a lock."""
    parts = ((word.strip("-'") for word in _words(text, "-'")) for text in texts)
    stem = " - ".join(filter(None, (" ".join(filter(None, part))[:50].strip() for part in parts)))
    return f"{stem}_" if not stem or _RESERVED_NAME.match(stem) else stem


def _words(text: str, also: str = "") -> list[str]:
    """Runs of letters, of the signs that combine with them, and of digits."""
    runs = groupby(text, lambda sign: unicodedata.category(sign)[0] in "LMN" or sign in also)
    return ["".join(run) for is_word, run in runs if is_word]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")


def _digest_of(content: object) -> str:
    return digest(msgspec.json.format(msgspec.json.encode(content), indent=-1))
