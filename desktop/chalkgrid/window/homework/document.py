"""A pupil's work as a document: one undo, and one file that is saved as they go."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.saving import save_bytes
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.homework.files import HandedIn, TaskWork, homework_bytes, read_homework
from chalkgrid.questions.homework.merging import belong_together, merged, revised
from chalkgrid.tabs.frame.history import History
from chalkgrid.widgets.messages import describe
from chalkgrid.window.autosave import Autosave, Write


class Stored(NamedTuple):
    written: HandedIn
    found: HandedIn | None
    """What somebody else had put into the file."""


def store(path: Path, work: HandedIn, known: HandedIn | None = None) -> Stored:
    """Write the work together with whatever the file has, unless that is the `known` work."""
    there = None
    with suppress(InputError):
        there = read_homework(path) if os.path.isfile(path) else None  # noqa: PTH113 - never raises
    if there is not None and not (isinstance(there, HandedIn) and belong_together(work, there)):
        raise InputError("{file} holds other work. Choose another name.", file=path.name)
    found = None if there is None or (known and there.by_key == known.by_key) else there
    written = merged(work, found) if found else work
    save_bytes(path, homework_bytes(written))
    return Stored(written, found)


class WorkDocument(QObject):
    changed = Signal()

    def __init__(self, work: HandedIn, path: Path | None, parent: QObject) -> None:
        """`work` is what the file holds. A teacher's trial has no `path`, and is not kept."""
        super().__init__(parent)
        self.work, self.path = work, path
        self.fault = ""
        """Why the file cannot be written."""
        self._stored, self._is_touched = work, False
        self._draft: tuple[int, TaskWork] | None = None
        self._window, self._changes = token_hex(6), count(1)
        self._history: History[tuple[int, Answer, Answer] | None] = History(None, lambda _: 0)
        self.autosave = Autosave(self._writer, self)
        self.autosave.paused = path is None
        self.autosave.saved.connect(self._take)
        self.autosave.failed.connect(self._fail)

    @property
    def modified(self) -> bool:
        return self.work.work != self._stored.work

    def edit(self, index: int, answer: Answer, gesture: object = None) -> None:
        """Make an undoable change to one task's answer."""
        history, before = self._history, self.work.work[index].answer
        if history.present and history.continues(gesture):
            before = history.present[1]
        history.change((index, before, answer), gesture)
        self.revise(index, answer=answer, skipped=False)

    def set_draft(self, index: int, answer: Answer | None) -> None:
        """A cell that is still being typed is saved with the rest, in case the power goes."""
        if answer is None and self._draft is None:
            return
        work, self._draft = self.work.work[index], None
        if answer is not None:
            self._draft = (
                index,
                revised(work, self._window, next(self._changes), answer=answer, skipped=False),
            )
        self.autosave.note_change()

    def undo(self) -> int | None:
        """Gives the task that has changed."""
        if not (self._history.past and (edit := self._history.present)):
            return None
        self._history.undo()
        self.revise(edit[0], answer=edit[1])
        return edit[0]

    def redo(self) -> int | None:
        if not self._history.future:
            return None
        self._history.redo()
        edit = self._history.present
        assert edit
        self.revise(edit[0], answer=edit[2])
        return edit[0]

    def revise(self, index: int, **changes: object) -> None:
        """A change that cannot be undone, such as a try or a reply to Predict."""
        work: list[TaskWork] = list(self.work.work)
        work[index] = revised(work[index], self._window, next(self._changes), **changes)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        self.work, self._is_touched = replace(self.work, work=tuple(work), changed=now), True
        self.autosave.note_change()

    def save(self) -> bool:
        """Write at once. Another window may have written since, so even saved work goes again."""
        return self.autosave.save_now() if self._is_touched or self.modified else True

    def save_copy(self, path: Path) -> None:
        """Work that has no file, or none that can be written, lives there from now on."""
        is_kept = self.save() and self.path is not None
        stored = store(path, self.work)
        if not is_kept:
            self.path, self.autosave.paused = path, False
            self._take(stored)
        elif stored.written != self.work:
            self.work, self._is_touched = stored.written, True
            self.save()

    def _writer(self) -> Write:
        assert self.path
        work = list(self.work.work)
        if self._draft:
            work[self._draft[0]] = self._draft[1]
        return partial(store, self.path, replace(self.work, work=tuple(work)), self._stored)

    def _take(self, stored: Stored) -> None:
        has_news, self._stored, self.fault = stored.found or self.fault, stored.written, ""
        if stored.found:
            self.work = merged(self.work, stored.found)
        if has_news:
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.fault = describe(error)
        self.changed.emit()
