"""From a session file back to documents and a lesson. Any thread may read."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIX, is_document, read_problem
from chalkgrid.language import tr
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.frame.document import Document, Source, source_of
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.tabs.frame.topic import AnyTopic
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, unpack, unpacked
from chalkgrid.window.loading import LoadedLesson, load
from chalkgrid.window.session.slot import SavedSession, SavedTab, Slot
from chalkgrid.window.tab_area import TabArea

_MAX_RESTORED_STEPS = 5_000_000


class RestoredTab(NamedTuple):
    document: Document[Any, Any]
    position: int
    missing: Path | None
    """Its file, if that is gone, so that the copy here is the only one."""

    def lay(self, tab: AnyTab) -> None:
        tab.open(self.document, self.position if self.position <= _MAX_RESTORED_STEPS else 0)
        _report_missing(tab, self.missing)


class RestoredLesson(NamedTuple):
    lesson: Lesson
    stored: Lesson | None
    source: Source | None
    edited: dict[int, object]
    slide: int | None
    missing: Path | None

    def lay(self, player: LessonPlayer, tabs: TabArea, playing: bool) -> None:
        player.adopt(self.lesson, self.stored, self.source)
        for index, problem in self.edited.items():
            player.document_of(index).edit(problem)
        if self.edited or (playing and self.slide is not None):
            player.go_to(min(self.edited) if self.slide is None else self.slide)
        _report_missing(tabs.tab, self.missing)


def read_tab(topic: AnyTopic, saved: SavedTab, slot: Slot) -> RestoredTab | None:
    """A document comes from its file, which may have changed since. None if nothing is left."""
    path = Path(saved.path) if saved.path else None
    source, stored, missing = Source(path) if path else None, None, None
    if path and (saved.digest or path.suffix.lower() == SUFFIX or is_document(path)):
        try:
            source, stored = source_of(path), _stored(topic, path)
        except InputError:
            source, missing = None, path
    problem = stored
    if saved.unsaved or stored is None:
        try:
            problem = unpack(topic.key, saved.problem, saved.pieces, slot.get)
        except InputError:
            return None
    view = topic.default_view.opened(topic.format.settings(saved.options))
    document = Document(topic, problem, view, source)
    if saved.unsaved or missing:
        document.store(stored, _as_it_was(source, saved.digest))
    return RestoredTab(document, saved.position, missing)


def _stored(topic: AnyTopic, path: Path) -> object:
    if topic.format.own_file:
        return topic.read(path, unreported).problem
    return topic.format.decode(read_problem(path, topic.key))


def read_lesson(saved: SavedSession, slot: Slot, report: Report) -> RestoredLesson | None:
    path = Path(saved.lesson_path) if saved.lesson_path else None
    on_disk = None
    with suppress(InputError):
        if path and isinstance(loaded := load(path, None, False, report), LoadedLesson):
            on_disk = loaded
    if on_disk and not saved.has_lesson_work:
        return RestoredLesson(on_disk.lesson, *on_disk, {}, saved.slide, None)
    try:
        lesson = unpacked(saved.lesson, report, slot.get)
        edited = {
            index: unpack(lesson.slides[index].tab, each.problem, each.pieces, slot.get)
            for index, each in saved.edited_slides.items()
        }
    except InputError:
        return None
    if lesson == Lesson():
        return None
    missing = None if on_disk else path
    stored = on_disk.lesson if on_disk else None if missing or saved.lesson_unsaved else lesson
    source = _as_it_was(on_disk.source, saved.lesson_digest) if on_disk else None
    return RestoredLesson(lesson, stored, source, edited, saved.slide, missing)


def _as_it_was(source: Source | None, digest: str) -> Source | None:
    """Unsaved work began from the file as it was then, so Save asks if it has changed since."""
    return source._replace(digest=digest or source.digest) if source else None


def _report_missing(tab: AnyTab, path: Path | None) -> None:
    if path:
        tab.notices.add(
            tr(
                "{file} is no longer where it was. This is a copy: save it to keep it.",
                file=path.name,
            )
        )
