"""From a file to a problem and its tab, or to a lesson. Runs off the GUI thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SavedDocument, decode, is_document, read_envelope
from chalkgrid.files.lessons import as_lesson
from chalkgrid.files.reading import naming
from chalkgrid.language.titles import ALL_TITLES, TITLES
from chalkgrid.questions.homework.files import HandedIn, TaskSet, as_homework
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.document import Source, source_of
from chalkgrid.tabs.frame.topic import AnyTopic, Opened
from chalkgrid.tabs.frame.view import Settings
from chalkgrid.topics import document_tab, load_topic
from chalkgrid.window.lessons.slides import Lesson, unpacked

Reader = Callable[[AnyTopic, Path, Report], Opened[Any]]


class Loaded(NamedTuple):
    tab: str
    opened: Opened[Any]
    settings: Settings
    source: Source
    passed_over: InputError | None = None
    """Why the preferred tab did not take the file."""


class LoadedLesson(NamedTuple):
    lesson: Lesson
    source: Source


class LoadedHomework(NamedTuple):
    content: TaskSet | HandedIn
    path: Path


def readers(preferred: str | None, only: bool = False, on_request: bool = False) -> list[AnyTopic]:
    """The topics that may be offered a user's file, the preferred one first."""
    keys = sorted(ALL_TITLES if on_request else TITLES, key=lambda key: key != preferred)
    topics = map(load_topic, [preferred] if only and preferred else keys)
    return [topic for topic in topics if topic.suffixes or only]


def load(
    path: Path,
    preferred: str | None,
    only: bool,
    report: Report,
    on_request: bool = False,
    read: Reader = lambda topic, path, report: topic.read(path, report),
) -> Loaded | LoadedLesson | LoadedHomework:
    """`only` keeps a file that is not a document from any tab but the preferred one."""
    with naming(path):
        if not is_document(path):
            return _offer(path, readers(preferred, only, on_request), preferred, report, read)
        source, envelope = source_of(path), read_envelope(path)
        if homework := as_homework(envelope):
            return LoadedHomework(homework, path)
        if lesson := as_lesson(envelope):
            return LoadedLesson(unpacked(lesson, report), source)
        saved = decode(envelope.data, SavedDocument)
        file_format = load_topic(document_tab(saved.tab)).format
        opened = Opened(file_format.decode(saved.problem))
        return Loaded(saved.tab, opened, file_format.settings(saved.options), source)


def _offer(
    path: Path, topics: Sequence[AnyTopic], preferred: str | None, report: Report, read: Reader
) -> Loaded:
    refusals: dict[str, InputError] = {}
    suited = [topic for topic in topics if path.suffix.lower() in topic.suffixes]
    for topic in suited or [topic for topic in topics if not topic.format.own_file] or topics:
        try:
            opened = read(topic, path, report)
        except InputError as error:
            refusals[topic.key] = error
        else:
            source = source_of(path) if topic.format.own_file else Source(path)
            return Loaded(topic.key, opened, {}, source, refusals.get(preferred or ""))
    first, *others = refusals.items()
    if first[0] == preferred or all(str(error) == str(first[1]) for _, error in others):
        raise first[1]
    causes = " ".join(f"{load_topic(key).title}: {error}" for key, error in refusals.items())
    raise InputError("No tab can read it. {causes}", causes=causes)
