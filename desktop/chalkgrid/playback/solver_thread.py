"""The thread that runs one solver into one timeline."""

import threading
from dataclasses import dataclass, field
from typing import Generic

from chalkgrid.playback.priority import give_way, seconds_hushed
from chalkgrid.playback.timeline import Timeline, Until
from chalkgrid.solvers.shared.run import S

_SLICE = 0.002
# On a slow computer a late frame is better than a blank one at every move of the hand.
_QUICK_SECONDS = 0.04


@dataclass(eq=False)
class Seek(Generic[S]):
    """A run at full speed. The thread moves `reached` on; the GUI reads it once a frame."""

    reached: int
    target: int
    until: Until[S] | None = None
    stopped_early: bool = False
    arrived: threading.Event = field(default_factory=threading.Event)


class SolverThread(threading.Thread, Generic[S]):
    """Keeps the timeline filled ahead of the cursor, and sleeps when it is full.

    Each run has its own thread and timeline, so a late step of an old run lands where nobody looks.
    The thread starts with the first order that leaves it something to do.
    """

    def __init__(self, timeline: Timeline[S]) -> None:
        super().__init__(name="solver", daemon=True)
        self._timeline = timeline
        self._orders = threading.Condition()
        self._wanted = 0
        self.is_well_ahead = False
        self._seek: Seek[S] | None = None
        self._stopping = False

    @property
    def busy(self) -> bool:
        filling = self._timeline.last < self._wanted and not self._timeline.ended
        return filling or self._seek is not None

    def order(self, wanted: int = 0, seek: Seek[S] | None = None) -> None:
        """Fill up to `wanted`, or seek; with neither, rest."""
        with self._orders:
            self._wanted, self._seek = wanted, seek
            self._orders.notify()
        if self.ident is None and self.busy:
            self.start()

    @property
    def was_quick(self) -> bool:
        """Whether the whole run was solved in about the time of a frame."""
        return self._timeline.ended and self._timeline.seconds < _QUICK_SECONDS

    def solve_here(self, target: int) -> None:
        """Before the first order: solve on the calling thread, briefly and until it pauses."""
        self._timeline.extend(target, None, _QUICK_SECONDS)

    def stop(self) -> None:
        """Close the run at its next pause, without waiting for that."""
        with self._orders:
            self._stopping = True
            self._orders.notify()
        if self.ident is None:
            self._timeline.close()

    def run(self) -> None:
        while True:
            give_way()
            with self._orders:
                self._orders.wait_for(lambda: self._stopping or self.busy)
                if self._stopping:
                    break
                wanted, seek = self._wanted, self._seek
                if seek is None and self.is_well_ahead and (rest := seconds_hushed()):
                    self._orders.wait(rest)
                    continue
            if seek is None:
                self._timeline.extend(wanted, None, _SLICE)
            elif self._travel(seek):
                with self._orders:
                    if self._seek is seek:
                        self._seek = None
                seek.arrived.set()
        self._timeline.close()

    def _travel(self, seek: Seek[S]) -> bool:
        """Go on for one slice of time. True at the seek's end."""
        timeline = self._timeline
        if seek.until and seek.reached < timeline.last:
            state, position = timeline.state_at(seek.reached)
            seek.reached, seek.stopped_early = timeline.replay(
                state, position, seek.target, seek.until, _SLICE
            )
        else:
            seek.stopped_early = timeline.extend(seek.target, seek.until, _SLICE)
            seek.reached = min(timeline.last, seek.target)
        at_end = timeline.ended and seek.reached == timeline.last
        return seek.stopped_early or at_end or seek.reached == seek.target
