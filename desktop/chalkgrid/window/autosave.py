"""Saves soon after a change, however steadily changes come."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from chalkgrid.errors import InputError
from chalkgrid.playback.jobs import Jobs

_DELAY_MS = 400

Write = Callable[[], object]


class Autosave(QObject):
    saved = Signal(object)
    """With what the write returned."""
    failed = Signal(object)
    """Once, until a save has worked again."""

    def __init__(self, snapshot: Callable[[], Write], parent: QObject) -> None:
        """`snapshot` takes the values at once; what it returns writes them, on any thread."""
        super().__init__(parent)
        self.paused = False
        self._snapshot = snapshot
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

    def save_now(self, write: Write | None = None) -> bool:
        self.stop()
        if self.paused:
            return False
        try:
            self._succeed((write or self._snapshot())())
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
            write = self._snapshot()
            self._jobs.start("", lambda _: write(), self._succeed)

    def _succeed(self, result: object) -> None:
        self._failing = False
        self.saved.emit(result)

    def _fail(self, error: Exception) -> None:
        if not self._failing:
            self._failing = True
            self.failed.emit(error)
