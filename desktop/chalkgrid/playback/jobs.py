"""The one way to do long work that is not a run: counting, loading, exporting."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from enum import Enum, auto
from queue import SimpleQueue
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from chalkgrid.errors import InputError
from chalkgrid.playback.priority import foreground, give_way
from chalkgrid.solvers.shared.run import Report, unreported

T = TypeVar("T")

_POLL_MS = 15
_PATIENCE_SECONDS = 0.02
_DEEPEST_LAYOUT = 10


class Cancelled(BaseException):
    """Raised inside a job. Not an `Exception`, so that no reader mistakes it for a bad file."""


class Span(Enum):
    """What a job belongs to."""

    PROBLEM = auto()
    """It ends with the problem on screen."""
    WINDOW = auto()
    USER = auto()
    """The user waits for its result, so quitting asks first."""


class Job(threading.Thread):
    def __init__(
        self, title: str, work: Callable[[Report], Any], done: Callable[[Any], None], span: Span
    ) -> None:
        super().__init__(name="job", daemon=True)
        self.title = title
        self.done = done
        self.span = span
        self.share = 0.0
        self.cancelled = False
        self.outcome: Future[Any] = Future()
        self.began = perf_counter()
        self._work = work

    @property
    def seconds_left(self) -> float | None:
        spent = perf_counter() - self.began
        return spent * (1 - self.share) / self.share if self.share > 0 and spent > 1 else None

    def report(self, share: float) -> None:
        give_way()
        if self.cancelled:
            raise Cancelled
        self.share = share

    def run(self) -> None:
        try:
            self.outcome.set_result(self._work(self.report))
        except Cancelled:
            self.outcome.cancel()
        except Exception as error:
            if not isinstance(error, InputError):
                logging.getLogger(__name__).exception("A job failed")
            self.outcome.set_exception(error)


class Jobs(QObject):
    """Everything but `on_gui_thread` is called, and calls back, on the GUI thread."""

    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: list[Job] = []
        self._errands: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def current(self) -> Job | None:
        """The job whose progress is shown."""
        return next((job for job in reversed(self._jobs) if job.title and not job.cancelled), None)

    @property
    def idle(self) -> bool:
        return not self._jobs

    def start(
        self,
        title: str,
        work: Callable[[Report], T],
        done: Callable[[T], None],
        span: Span = Span.PROBLEM,
    ) -> Job:
        """Run `work` on a thread, then `done` with its result, unless it is cancelled first.

        A job without a title shows no progress.
        A job outlives a change of language, so `done` must not refer to a widget.
        """
        job = Job(title, work, done, span)
        self._jobs.append(job)
        job.start()
        self._timer.start()
        self.changed.emit()
        return job

    def do(
        self,
        title: str,
        work: Callable[[Report], T],
        done: Callable[[T], None],
        is_long: bool,
        span: Span = Span.PROBLEM,
    ) -> None:
        """`start` long work, and do short work at once."""
        if is_long:
            self.start(title, work, done, span)
            return
        try:
            done(work(unreported))
        except InputError as error:
            self.failed.emit(error)

    def on_gui_thread(self, errand: Callable[[], T]) -> T:
        """From inside a job: have the GUI thread do a short piece of work, such as painting.

        It is done even if the job is cancelled meanwhile, so an errand can clean up.
        """
        job = threading.current_thread()
        assert isinstance(job, Job)
        answer: Future[T] = Future()
        self._errands.put((errand, answer))
        while not wait([answer], _PATIENCE_SECONDS).done:
            job.report(job.share)
        return answer.result()

    def cancel(self, which: Callable[[Job], object] = lambda job: True) -> None:
        for job in filter(which, self._jobs):
            job.cancelled = True
        self.changed.emit()

    def close(self) -> None:
        self.cancel()
        self._timer.stop()
        while self._jobs:
            self._jobs.pop().join()
        self._run_errands()

    def _run_errands(self) -> None:
        for _ in range(self._errands.qsize()):
            errand, answer = self._errands.get()
            try:
                with foreground():
                    answer.set_result(errand())
            except Exception as error:
                answer.set_exception(error)

    def _poll(self) -> None:
        ended = [job for job in self._jobs if not job.is_alive()]
        self._run_errands()
        self._jobs = [job for job in self._jobs if job not in ended]
        if not self._jobs:
            self._timer.stop()
        with foreground():
            self.changed.emit()
            # Make room for the progress while jobs stand aside. Each pass climbs one parent.
            for _ in range(_DEEPEST_LAYOUT):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for job in ended:
            if job.cancelled:
                continue
            if failure := job.outcome.exception():
                self.failed.emit(failure)
            else:
                job.done(job.outcome.result())
