"""What a session file holds. Each running window locks its own, so that no two mix their work."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QLockFile

from chalkgrid.files.documents import MAX_MEGABYTES, Options
from chalkgrid.files.lessons import SavedLesson, SavedSlide
from chalkgrid.files.migrations import VERSION
from chalkgrid.files.reading import read_bytes
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr
from chalkgrid.language.titles import ALL_TITLES
from chalkgrid.playback.modes import Breakpoint
from chalkgrid.widgets.remembering import home, recall


class SavedTab(msgspec.Struct):
    problem: msgspec.Raw
    options: Options = {}
    position: int = 0
    path: str | None = None
    unsaved: bool = False
    digest: str = ""
    pieces: dict[str, str] = {}
    speed: int | None = None
    """The level that the user chose, if they did."""
    breakpoints: list[Breakpoint] = []


class SavedSession(msgspec.Struct):
    version: int = VERSION
    tab: str = ""
    tabs: dict[str, SavedTab] = {}
    lesson: SavedLesson = SavedLesson()
    lesson_path: str | None = None
    lesson_digest: str = ""
    lesson_unsaved: bool = False
    slide: int | None = None
    edited_slides: dict[int, SavedTab] = {}

    def __post_init__(self) -> None:
        self.tabs = {key: tab for key, tab in self.tabs.items() if key in ALL_TITLES}
        self.edited_slides = {
            at: each for at, each in self.edited_slides.items() if 0 <= at < len(self.lesson.slides)
        }

    @property
    def has_lesson_work(self) -> bool:
        return self.lesson_unsaved or bool(self.edited_slides)

    def unsaved_names(self) -> list[str]:
        keys = {key for key, tab in self.tabs.items() if tab.unsaved}
        keys |= {self.lesson.slides[index].tab for index in self.edited_slides}
        names = [tr(title) for key, title in ALL_TITLES.items() if key in keys]
        return names + ([tr("Lesson")] if self.lesson_unsaved else [])

    def without_unsaved(self) -> "SavedSession":
        """Documents and the lesson go back to their files."""
        nothing = msgspec.Raw(b"null")
        tabs = {
            key: replace(tab, problem=nothing, pieces={}, position=0, unsaved=False)
            if tab.unsaved
            else tab
            for key, tab in self.tabs.items()
        }
        lesson = SavedLesson() if self.lesson_unsaved else self.lesson
        return replace(self, tabs=tabs, lesson=lesson, lesson_unsaved=False, edited_slides={})

    def piece_keys(self) -> set[str]:
        holders: tuple[SavedTab | SavedSlide, ...] = (
            *self.tabs.values(),
            *self.edited_slides.values(),
            *self.lesson.slides,
        )
        return {key for holder in holders for key in holder.pieces.values()}


class Slot:
    """Large boards lie in a folder beside the file, so that an autosave writes only what is new."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._file, self._folder = home() / f"{name}.json", home() / name
        self._lock = QLockFile(str(home() / f"{name}.lock"))
        self._lock.setStaleLockTime(0)
        self._written = b""

    def claim(self) -> bool:
        """False if a running window has it.

        Qt never takes an empty lock, or one from another computer, for stale. The system's own
        lock on that file tells the truth: while its owner lives, the file cannot be removed.
        """
        lock = self._lock
        if not lock.tryLock(0) and lock.removeStaleLockFile():
            lock.tryLock(0)
        return lock.isLocked() or lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._lock.unlock()

    def read(self) -> SavedSession:
        return recall(self._file.name, SavedSession, 4 * MAX_MEGABYTES) or SavedSession()

    def write(self, saved: SavedSession) -> None:
        if (data := msgspec.json.encode(saved)) != self._written:
            save_bytes(self._file, data)
            self._written, used = data, saved.piece_keys()
            with suppress(OSError):
                for piece in self._folder.iterdir():
                    if piece.stem not in used:
                        piece.unlink()

    def put(self, key: str, piece: msgspec.Raw) -> None:
        with suppress(OSError):  # Saving into it names the cause.
            self._folder.mkdir(exist_ok=True)
            if self._path_of(key).exists():
                return
        save_bytes(self._path_of(key), memoryview(piece))

    def get(self, key: str) -> msgspec.Raw:
        return msgspec.Raw(read_bytes(self._path_of(key), MAX_MEGABYTES))

    def _path_of(self, key: str) -> Path:
        return self._folder / f"{key if key.isalnum() else ''}.json"


def own_slot() -> Slot:
    return next(slot for number in count(1) if (slot := Slot(f"session-{number}")).claim())


def abandoned_slots(own: Slot) -> Iterator[Slot]:
    """The other slots that no running window has. Each is locked while it is looked at."""
    for file in sorted(home().glob("session-*.json")):
        if file.stem != own.name and (slot := Slot(file.stem)).claim():
            yield slot
            slot.release()
