"""Share the splits among worker processes, and see that none outlives the count.

A worker has one pipe and nothing else. It sends a tally after every batch, so it finds out at
once when its parent has gone; the parent learns of a dead worker from the same pipe.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import cast

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.counting.splits import Splits
from chalkgrid.solvers.queens.counting.strips import Case, Pause
from chalkgrid.solvers.queens.counting.tally import Tallier, Tallies, Tally

MAX_WORKERS = 60
"""Windows cannot wait on many more pipes."""
LARGEST_PARCEL = 340
"""Splits handed over at once: few enough to fit a pipe's buffer, so that sending never blocks."""
POLL_SECONDS = 0.01
_OWN_PARCEL = 2
"""So few that no worker is kept waiting for its next parcel."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def shared_tallies(
    cases: list[Case], splits: Splits, pause: Pause, count: int, own: Tallier | None
) -> Tallies:
    """Tallies from `count` processes, and from this one if it has its `own` tallier.

    Closing the generator ends the processes.
    """
    hands = count + bool(own)
    with _workers(cases, count, pause) as pipes:
        owed = dict.fromkeys(pipes, 0)
        while owed:
            pause()
            patience = POLL_SECONDS
            if own and len(splits):
                yield from own.tallies(splits[:_OWN_PARCEL])
                splits, patience = splits[_OWN_PARCEL:], 0
            for pipe in cast(list[Connection], wait(list(owed), patience)):
                with _worker_alive():
                    tally: Tally = pipe.recv()
                    owed[pipe] -= tally.splits
                    if not owed[pipe] and len(splits):
                        # Parcels shrink towards the end, so fast and slow cores finish together.
                        owed[pipe] = min(len(splits) // (3 * hands) + 1, LARGEST_PARCEL)
                        pipe.send(splits[: owed[pipe]])
                        splits = splits[owed[pipe] :]
                if not owed[pipe]:
                    del owed[pipe]
                yield tally


def _work(cases: list[Case], pipe: Connection) -> None:
    """A worker's whole life. Its first, empty tally asks for work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError, MemoryError):
        tallier = Tallier(cases, lambda: None)
        pipe.send(Tally(0, 0))
        while True:
            for tally in tallier.tallies(pipe.recv()):
                pipe.send(tally)


@contextmanager
def _workers(cases: list[Case], count: int, pause: Pause) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("spawn")
    pipes = []
    # Every worker is told to die before any is waited for.
    with ExitStack() as waits, ExitStack() as kills:
        for _ in range(count):
            pause()
            with _worker_alive(), _interrupts_held():
                ours, theirs = context.Pipe()
                pipes.append(waits.enter_context(ours))
                with theirs:
                    worker = context.Process(target=_work, args=(cases, theirs), daemon=True)
                    worker.start()
                kills.callback(worker.kill)
                waits.callback(worker.join)
        yield pipes


@contextmanager
def _worker_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise InputError(
            "The count stopped because one of its processes was ended or could not start. "
            "Close other programs and try again."
        ) from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the hold, so Ctrl+C cannot make it print a traceback while it starts."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it later would lift the hold.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
