"""The child process: it runs the program as plain Python would, and sends what the tracer saw."""

import ast
import builtins
import io
import locale
import marshal
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
import types
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from chalkgrid.solvers.program.call_tracer import Event
from chalkgrid.solvers.program.rewriting import WATCHING, rewritten
from chalkgrid.solvers.program.tracer import Tracer

MAX_WRITES = 400_000
MAX_CALLS = 100_000
WATCHED_SECONDS = 5
"""Of processor time. At any of these three the recording is full, and the program runs on."""
_ITEMS_AS_A_WRITE = 16
_BATCH = 1000
_FLUSH_SECONDS = 0.03
_USUAL_RECURSION, _LARGEST_RECURSION = 1000, 2**31
_TRACERS_FRAMES = 16
_PR_SET_PDEATHSIG = 1


class Orders(NamedTuple):
    text: str
    file: str
    """Its folder is the current one, so that the program finds its data files."""
    input_file: str
    output_file: str


class _Output(io.BufferedIOBase):
    """Writes at once and counts, so that each step knows what had been printed."""

    count = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        written = os.write(1, data)
        self.count += written
        return written


class _Post:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.Lock()
        self._events: list[Event] = []
        self._writes = 0
        self.tracer: Tracer | None = None

    def emit(self, event: Event) -> None:
        self._events.append(event)
        kind = event[0]
        if kind == "call":
            if event[1] + 1 >= MAX_CALLS:
                self.stop_watching()
        elif kind != "return":
            self._writes += 1 + (len(event[2]) // _ITEMS_AS_A_WRITE if kind == "fill" else 0)
            if self._writes > MAX_WRITES:
                self.stop_watching()
        if len(self._events) >= _BATCH:
            self.flush()

    def stop_watching(self) -> None:
        if tracer := self.tracer:
            self.tracer, tracer.is_watching, vars(builtins)[WATCHING] = None, False, False
            self._events.append(("full",))

    def flush(self) -> None:
        with self._lock:
            if count := len(self._events):
                self._pipe.send_bytes(marshal.dumps(self._events[:count]))
                del self._events[:count]

    def end(self, error: tuple[int, str] | None, stopped: str | None) -> NoReturn:
        """Not by an exception, which the program could catch."""
        self._events.append(("end", error, stopped))
        self.flush()
        os._exit(0)

    def keep_in_touch(self) -> NoReturn:
        """Sends what waits while the program loops, and ends it when the window has gone."""
        parent = multiprocessing.parent_process()
        with suppress(OSError):
            while parent and parent.is_alive():
                if time.process_time() > WATCHED_SECONDS:
                    self.stop_watching()
                self.flush()
                parent.join(_FLUSH_SECONDS)
        os._exit(1)


def run(orders: Orders, pipe: Connection) -> None:
    post, output = _Post(pipe), _settle_in(orders)
    threading.Thread(target=post.keep_in_touch, daemon=True).start()
    main, tracer = types.ModuleType("__main__"), None
    main.__file__, sys.modules["__main__"] = orders.file, main
    failures: list[BaseException] = []
    threading.excepthook = lambda failed: failures.append(failed.exc_value or failed.exc_type())
    try:
        with warnings.catch_warnings(action="ignore"):
            # First as it was written, so that a mistake is told in Python's own words.
            compile(orders.text, orders.file, "exec", dont_inherit=True)
            tree, sites = rewritten(ast.parse(orders.text))
            code = compile(tree, orders.file, "exec", dont_inherit=True)
        post.emit(("sites", [tuple(site) for site in sites]))
        tracer = Tracer(sites, post.emit, lambda: output.count)
        vars(builtins).update(tracer.hooks() | {WATCHING: True})
        post.tracer = tracer
        _hide_frames(len(traceback.extract_stack()) + _TRACERS_FRAMES)
        exec(code, vars(main))
    except BaseException as failure:
        failures.append(failure)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    with suppress(Exception):
        sys.stdout.flush()
    if failures and isinstance(failures[0], MemoryError):
        post.end(None, "memory")
    post.tracer = None
    sys.setrecursionlimit(_USUAL_RECURSION)
    if tracer:
        tracer.finish(vars(main))
    post.end(_error(failures[0], orders.file) if failures else None, None)


def _hide_frames(count: int) -> None:
    """Our own frames do not count against the limit on recursion, whatever the program sets."""
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    vars(sys).update(
        setrecursionlimit=lambda limit: set_limit(
            limit + count if 0 < limit < _LARGEST_RECURSION - count else limit
        ),
        getrecursionlimit=lambda: get_limit() - count,
    )
    sys.setrecursionlimit(_USUAL_RECURSION)


def _settle_in(orders: Orders) -> _Output:
    """Real files stand behind the streams, because programs also read `open(0)`."""
    if sys.platform == "linux":
        import ctypes

        # A program inside one long multiplication gives no thread a turn.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    encoding = _encode_as_open_expects(Path(orders.input_file))
    binary = getattr(os, "O_BINARY", 0)
    streams = (
        (orders.input_file, os.O_RDONLY),
        (orders.output_file, os.O_WRONLY),
        (os.devnull, os.O_WRONLY),
    )
    for number, (name, flags) in enumerate(streams):
        os.dup2(os.open(name, flags | binary), number)
    output = _Output()
    sys.stdin = open(0, encoding=encoding, closefd=False)  # noqa: SIM115
    sys.stdout = io.TextIOWrapper(output, "utf-8", newline="\n", write_through=True)
    sys.stderr = open(2, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    folder = os.path.dirname(orders.file)  # noqa: PTH120
    with suppress(OSError):
        os.chdir(folder)
    sys.argv, sys.dont_write_bytecode = [orders.file], True
    sys.path.insert(0, folder)
    for name in ("exit", "quit"):
        vars(builtins).setdefault(name, sys.exit)
    return output


def _encode_as_open_expects(file: Path) -> str:
    """`open(0)` reads this computer's encoding. Return it, or UTF-8 if the input needs that."""
    encoding = locale.getpreferredencoding(False)
    try:
        file.write_bytes(file.read_bytes().decode().encode(encoding))
    except UnicodeError:
        return "utf-8"
    return encoding


def _error(failure: BaseException, file: str) -> tuple[int, str] | None:
    if isinstance(failure, SystemExit) and not isinstance(failure.code, str):
        return None
    if isinstance(failure, SyntaxError) and failure.filename == file:
        return failure.lineno or 1, f"{type(failure).__name__}: {failure.msg}"
    frames = traceback.walk_tb(failure.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    # Recursion runs out wherever it happens to be; the line to mend is the one that repeats.
    lines = (
        [max(set(lines), key=lines.count)]
        if lines and isinstance(failure, RecursionError)
        else lines
    )
    return lines[-1] if lines else 1, traceback.format_exception_only(failure)[-1].strip()[:400]
