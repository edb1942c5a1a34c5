"""What a session file holds."""

import msgspec
from msgspec.structs import replace

from chalkgrid.files.documents import Options
from chalkgrid.files.lessons import SavedLesson, SavedSlide
from chalkgrid.files.migrations import VERSION
from chalkgrid.language import tr
from chalkgrid.language.titles import ALL_TITLES
from chalkgrid.playback.modes import Breakpoint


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
