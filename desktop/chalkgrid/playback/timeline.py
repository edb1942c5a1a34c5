"""A bounded record of a run: its latest steps, with a snapshot every so often.

A position is the number of steps applied. The solver thread extends the timeline; any thread
reads it.
"""

import sys
import threading
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from time import perf_counter
from typing import Generic, NamedTuple

from chalkgrid.playback.moment import Status
from chalkgrid.solvers.shared.run import Run, S, Step

END = sys.maxsize
"""The position to ask for to reach the end of any run."""
MAX_AHEAD = 25_000
_line_of = attrgetter("line")

Until = Callable[[S], bool]
"""Says whether to stop at a state. Called on either thread, so it reads plain data only."""


class _Chunk(NamedTuple, Generic[S]):
    snapshot: S
    steps: list[Step]
    hits: Counter[str]
    """How often each line was stood on before the snapshot."""


class Timeline(Generic[S]):
    def __init__(self, run: Run[S]) -> None:
        self.first = 0
        """The earliest position still on record."""
        self.last = 0
        """The latest position on record."""
        self.ended = False
        self.failure: Exception | None = None
        self.total = run.total
        self.seconds = 0.0
        """The time that solving has taken so far."""
        self.ahead = min(MAX_AHEAD, run.window)
        """How far the solver may run in front of what is shown."""
        self.stopped_at: int | None = None
        """Where Escape stopped the run; the solver rests until the user goes past it."""
        self.close = run.close
        self._work = run.work
        self._stride = run.stride
        self._kept = run.window + self.ahead + run.stride
        self._head = run.state
        self._filling: list[Step] = []
        self._chunks = {0: _Chunk(run.state.copy(), self._filling, Counter())}
        self._lock = threading.Lock()

    def extend(self, limit: int, until: Until[S] | None, seconds: float) -> bool:
        """Solve on towards `limit` for about `seconds`. True if `until` stopped it."""
        began, head = perf_counter(), self._head
        deadline = began + seconds
        try:
            while self.last < limit and not self.ended:
                step = next(self._work)
                if step is None:
                    break
                head.apply(step)
                self._filling.append(step)
                if len(self._filling) == self._stride:
                    self._snapshot()
                self.last += 1
                if until and until(head):
                    return True
                if perf_counter() > deadline:
                    break
        except StopIteration:
            self.ended = True
        except Exception as error:
            self.failure = error
            self.ended = True
        finally:
            self.seconds += perf_counter() - began
        return False

    def state_at(self, position: int) -> tuple[S, int]:
        """A fresh state at the recorded position nearest to the one given, and that position."""
        with self._lock:
            position = max(self.first, min(position, self.last))
            snapshot, steps, _ = self._chunks[position // self._stride]
        state = snapshot.copy()
        for step in steps[: position % self._stride]:
            state.apply(step)
        return state, position

    def status_at(self, position: int) -> Status:
        if self.ended and position == self.last:
            return Status.FAILED if self.failure else Status.FINISHED
        if position == self.stopped_at:
            return Status.INTERRUPTED
        return Status.UNDER_WAY if position else Status.READY

    def hits_at(self, position: int) -> Counter[str]:
        """How many of the steps up to a recorded position stood on each line."""
        with self._lock:
            chunk = self._chunks[max(self.first, position) // self._stride]
        return chunk.hits + Counter(map(_line_of, chunk.steps[: position % self._stride]))

    def replay(
        self, state: S, position: int, limit: int, until: Until[S] | None, seconds: float
    ) -> tuple[int, bool]:
        """Apply recorded steps to a state that is at `position`.

        Returns the position reached, and whether `until` stopped it there.
        """
        deadline = perf_counter() + seconds
        limit = min(limit, self.last)
        while position < limit and (chunk := self._chunks.get(position // self._stride)):
            state.apply(chunk.steps[position % self._stride])
            position += 1
            if until and until(state):
                return position, True
            if perf_counter() > deadline:
                break
        return position, False

    def _snapshot(self) -> None:
        position = self.last + 1
        hits = self._chunks[self.last // self._stride].hits + Counter(map(_line_of, self._filling))
        self._filling = []
        chunk = _Chunk(self._head.copy(), self._filling, hits)
        with self._lock:
            self._chunks[position // self._stride] = chunk
            if position - self.first > self._kept + self._stride:
                del self._chunks[self.first // self._stride]
                self.first += self._stride
