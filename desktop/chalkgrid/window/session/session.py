"""Brings the saved state back, tab by tab as each is first used, and keeps it up to date."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import SavedLesson
from chalkgrid.language import tr
from chalkgrid.language.titles import ALL_TITLES
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.messages import ask, describe
from chalkgrid.window.autosave import Autosave, Write
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, Packer
from chalkgrid.window.saver import Saver
from chalkgrid.window.session.restoring import RestoredLesson, RestoredTab, read_lesson, read_tab
from chalkgrid.window.session.slot import SavedSession, Slot, abandoned_slots, own_slot
from chalkgrid.window.session.snapshot import Later, snapshot_of_lesson, snapshot_of_tab
from chalkgrid.window.tab_area import TabArea

_MAX_QUICK_BYTES = 200_000


class Session(QObject):
    def __init__(self, tabs: TabArea, saver: Saver, lesson: LessonPlayer) -> None:
        super().__init__(tabs)
        self._tabs, self._saver, self._lesson = tabs, saver, lesson
        self._slot = own_slot()
        self._saved = self._slot.read()
        self._stand_ins: dict[str, Document[Any, Any]] = {}
        """What a tab shows until its own saved work has been read."""
        self._lesson_waits = True
        self._habits: dict[str, object] = {}
        self._packer = Packer(self._slot.put)
        self.autosave = Autosave(self._writer, self)
        # Until the user has answered, nothing may be written over the work on offer.
        self.autosave.paused = bool(self._saved.unsaved_names())
        self.autosave.failed.connect(self._warn)
        tabs.tab_made.connect(self._adopt)
        for changed in (saver.saved, lesson.changed):
            changed.connect(self.autosave.note_change)

    @property
    def tab(self) -> str | None:
        return self._saved.tab if self._saved.tab in ALL_TITLES else None

    def resume(self, with_lesson: bool = True) -> None:
        """Call once the window shows: after a crash it asks."""
        if names := ", ".join(self._saved.unsaved_names()):
            question = tr(
                "Chalkgrid did not close properly. Bring back the unsaved work ({names})?",
                names=names,
            )
            if self._wants(question):
                self._recover(self._slot, self._saved, with_lesson)
            self._saved = self._saved.without_unsaved()
            for key in list(self._stand_ins):
                self._restore(self._tabs.tab_of(key))
            self.autosave.paused = False
            self.autosave.note_change()
        for slot in abandoned_slots(self._slot):
            self._offer(slot, with_lesson)
        self._restore_lesson(with_lesson)

    def close(self) -> None:
        """Record a proper end."""
        self.autosave.save_now(self._writer(closing=True))
        self.autosave.paused = True

    def shut_down(self) -> None:
        self.autosave.save_now()
        self.autosave.paused = True
        self._slot.release()

    def _wants(self, question: str) -> bool:
        # With Discard rather than No, a stray Escape cannot throw the work away.
        return ask(self._tabs, question, "Yes", "Discard") == "Yes"

    def _offer(self, slot: Slot, with_lesson: bool) -> None:
        """Another window's work stays on disk until it is safe in this one's file, or refused."""
        saved = slot.read()
        if not (names := ", ".join(saved.unsaved_names())):
            return
        question = tr(
            "Another window did not close properly. Bring back its unsaved work ({names})?",
            names=names,
        )
        if self._wants(question):
            in_the_way = (
                self._tabs.tab_of(key).own for key, tab in saved.tabs.items() if tab.unsaved
            )
            if not all(map(self._saver.ask_to_save, in_the_way)):
                return
            if saved.has_lesson_work and not self._lesson.ask_to_save():
                return
            self._recover(slot, saved, with_lesson)
            if not self.autosave.save_now():
                return
        with suppress(InputError):
            slot.write(SavedSession())

    def _recover(self, slot: Slot, saved: SavedSession, with_lesson: bool) -> None:
        for key, each in saved.tabs.items():
            if each.unsaved:
                tab = self._tabs.tab_of(key)
                if restored := read_tab(tab.topic, each, slot):
                    restored.lay(tab)
                    self._tabs.reveal(key)
        if saved.has_lesson_work and (lesson := read_lesson(saved, slot, unreported)):
            lesson.lay(self._lesson, self._tabs, with_lesson)

    def _adopt(self, tab: AnyTab) -> None:
        if saved := self._saved.tabs.get(tab.topic.key):
            self._stand_ins[tab.topic.key] = tab.own
            tab.player.set_breakpoints([each for each in saved.breakpoints if each.tags])
            if saved.speed is not None:
                tab.player.pace.choose(saved.speed)
            if not saved.unsaved:
                self._restore(tab)
        tab.changed.connect(self.autosave.note_change)
        self._note_habits(tab)
        tab.player.changed.connect(partial(self._note_habits, tab))

    def _note_habits(self, tab: AnyTab) -> None:
        pace = tab.player.pace
        habits = pace.chosen and (pace.level,), tab.player.breakpoints
        if self._habits.setdefault(tab.topic.key, habits) != habits:
            self._habits[tab.topic.key] = habits
            self.autosave.note_change()

    def _is_waiting(self, key: str) -> bool:
        """Whether the file still has a tab's work, and the window does not."""
        if key not in self._tabs.opened:
            return True
        own = self._tabs.opened[key].own
        return own is self._stand_ins.get(key) and not own.history.past

    def _restore(self, tab: AnyTab) -> None:
        key, saved = tab.topic.key, self._saved.tabs[tab.topic.key]

        def lay(restored: RestoredTab | None) -> None:
            if restored and self._is_waiting(key):
                restored.lay(tab)
            self._stand_ins.pop(key, None)

        if self._is_waiting(key):
            is_long = bool(saved.pieces) or len(saved.problem) > _MAX_QUICK_BYTES
            tab.jobs.do(
                tr("Reading"),
                lambda _: read_tab(tab.topic, saved, self._slot),
                lay,
                is_long,
                span=Span.WINDOW,
            )

    def _restore_lesson(self, playing: bool) -> None:
        def lay(restored: RestoredLesson | None) -> None:
            if restored and self._lesson.lesson == Lesson():
                restored.lay(self._lesson, self._tabs, playing)
            self._lesson_waits = False

        saved = self._saved
        if self._lesson.lesson == Lesson() and (saved.lesson_path or saved.lesson != SavedLesson()):
            self._tabs.tab.jobs.start(
                tr("Reading"), partial(read_lesson, saved, self._slot), lay, span=Span.WINDOW
            )

    def _writer(self, closing: bool = False) -> Write:
        snapshot = self._snapshot(closing)

        def write() -> None:
            try:
                self._slot.write(snapshot(self._packer))
            finally:
                self._packer.forget_unused()

        return write

    def _snapshot(self, closing: bool = False) -> Later[SavedSession]:
        before, shown = self._saved, self._tabs.key
        waiting = {key: saved for key, saved in before.tabs.items() if self._is_waiting(key)}
        opened = self._tabs.opened.items()
        tabs = {key: snapshot_of_tab(tab, closing) for key, tab in opened if key not in waiting}
        self._lesson_waits &= self._lesson.lesson == Lesson()
        lesson = None if self._lesson_waits else snapshot_of_lesson(self._lesson, closing)

        def saved(packer: Packer) -> SavedSession:
            own = {key: each(packer) for key, each in tabs.items()}
            return replace(lesson(packer) if lesson else before, tab=shown, tabs=waiting | own)

        return saved

    def _warn(self, error: Exception) -> None:
        text = tr(
            "Autosave does not work, so save your work yourself. {cause}", cause=describe(error)
        )
        self._tabs.tab.notices.warn(text)
