"""Writes the session file soon after a change, however steadily changes come."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from chalkgrid.errors import InputError
from chalkgrid.playback.jobs import Jobs
from chalkgrid.window.packing import Packer
from chalkgrid.window.session.saved import SavedSession
from chalkgrid.window.session.slot import Slot
from chalkgrid.window.session.snapshot import Later

_DELAY_MS = 400


class Autosave(QObject):
    failed = Signal(object)
    """Once, until a save has worked again."""

    def __init__(
        self, slot: Slot, snapshot: Callable[[], Later[SavedSession]], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.paused = False
        self._slot, self._snapshot = slot, snapshot
        self._packer = Packer(slot.put)
        self._failing = False
        self._jobs = Jobs(self)
        self._jobs.failed.connect(self._fail)
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save_in_background)

    @property
    def idle(self) -> bool:
        return self._jobs.idle and not self._timer.isActive()

    def note_change(self) -> None:
        if not (self.paused or self._timer.isActive()):
            self._timer.start()

    def save_now(self, snapshot: Later[SavedSession] | None = None) -> bool:
        self.stop()
        if self.paused:
            return False
        try:
            self._write(snapshot or self._snapshot())
        except InputError as error:
            self._fail(error)
            return False
        return True

    def stop(self) -> None:
        self._timer.stop()
        self._jobs.close()

    def _save_in_background(self) -> None:
        if self._jobs.idle:
            self._timer.stop()
            snapshot = self._snapshot()
            self._jobs.start("", lambda _: self._write(snapshot), lambda _: None)

    def _write(self, snapshot: Later[SavedSession]) -> None:
        try:
            self._slot.write(snapshot(self._packer))
        finally:
            self._packer.forget_unused()
        self._failing = False

    def _fail(self, error: Exception) -> None:
        if not self._failing:
            self._failing = True
            self.failed.emit(error)
