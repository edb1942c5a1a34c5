"""Runs a program in a child process, within the limits, and keeps what it did."""

import ctypes
import marshal
import multiprocessing
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic
from typing import Any

from chalkgrid.errors import InputError
from chalkgrid.solvers.program import child
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.shared.run import Report, unreported

MAX_SECONDS = 20
MAX_MEGABYTES = 1000
MAX_OUTPUT = 20_000_000
_POLL_SECONDS = 0.01
_ASLEEP_SHARE = 0.03
"""With less of the processor than this, a program is waiting for something."""
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000


class _JobLimits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priorities", ctypes.c_uint32 * 2),
        ("input_and_output", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def record(
    recording: RunRecord, text: str, given: str, file: Path | None, report: Report = unreported
) -> None:
    """What has happened stays in `recording` even if `report` raises to stop the program.

    A program with no `file` runs in an empty folder.
    """
    import psutil

    with tempfile.TemporaryDirectory(prefix="chalkgrid-", ignore_cleanup_errors=True) as scratch:
        source, output, home = (Path(scratch, name) for name in ("input", "output", "home"))
        source.write_text(given, "utf-8", errors="replace")
        output.touch()
        home.mkdir()
        orders = child.Orders(
            text, str((file or home / "program.py").absolute()), str(source), str(output)
        )
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=child.run, args=(orders, theirs))
        try:
            with theirs:
                process.start()
        except OSError as error:
            raise InputError(
                "The program could not be started (system error {code}).", code=error.errno
            ) from error
        watched = psutil.Process(process.pid)
        limits, recording.stopped = _Limits(watched, output), "user"
        try:
            with ours, _ending_with_us(process.sentinel):
                _listen(recording, ours, limits.passed, report)
        finally:
            with suppress(psutil.Error):
                for each in watched.children(recursive=True):
                    each.kill()
            process.kill()
            process.join()
            with output.open("rb") as printed:
                recording.printed = printed.read(MAX_OUTPUT)
            recording.stopped = (
                "output" if output.stat().st_size > MAX_OUTPUT else recording.stopped
            )


def _ending_with_us(process: int) -> AbstractContextManager[None]:
    """Elsewhere than on Windows, the child itself arranges to end when we do."""
    if sys.platform == "win32":
        return _in_job(process, ctypes.WinDLL("kernel32"))
    return nullcontext()


@contextmanager
def _in_job(process: int, kernel: Any) -> Iterator[None]:
    """Windows ends a job's processes when its handle closes, as it does even if we are killed.

    If a call fails, the child's own watch on its parent is still there.
    """
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
    kernel.SetInformationJobObject(
        job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(process))
    try:
        yield
    finally:
        kernel.CloseHandle(job)


def _listen(
    recording: RunRecord, pipe: Connection, limit_passed: Callable[[], str | None], report: Report
) -> None:
    try:
        while not recording.has_ended:
            report(0)
            if stopped := limit_passed():
                recording.stopped = stopped
                return
            if pipe.poll(_POLL_SECONDS):
                recording.take(marshal.loads(pipe.recv_bytes()))
    except (EOFError, OSError):
        recording.stopped, recording.has_crashed = None, True


class _Limits:
    """Time is the processor's, so that a busy computer stops no program, plus any spent asleep."""

    def __init__(self, process: Any, output: Path) -> None:
        self._process, self._output = process, output
        self._looked_at, self._worked, self._slept = monotonic(), 0.0, 0.0

    def passed(self) -> str | None:
        import psutil

        with suppress(psutil.Error):
            if self._process.memory_info().rss > MAX_MEGABYTES * 1_000_000:
                return "memory"
            if (interval := monotonic() - self._looked_at) >= 1:
                worked = sum(self._process.cpu_times()[:2])
                if worked - self._worked < _ASLEEP_SHARE * interval:
                    # One long interval means that the whole computer was asleep.
                    self._slept += min(interval, 2)
                self._looked_at, self._worked = monotonic(), worked
        if self._worked + self._slept > MAX_SECONDS:
            return "time"
        return "output" if self._output.stat().st_size > MAX_OUTPUT else None
