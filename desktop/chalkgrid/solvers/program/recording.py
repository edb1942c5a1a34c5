"""What one run of a program did. It is kept, since a program need not do the same twice."""

from typing import Any, NamedTuple

from chalkgrid.solvers.program.rewriting import Site
from chalkgrid.solvers.program.tracer import Event


class Failure(NamedTuple):
    line: int
    message: str


class Frame(NamedTuple):
    """A call that was under way at some write."""

    caller: int
    arguments: list[Any]
    name: str
    key: Any


class RunRecord:
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.events: list[Event] = []
        self.frames: list[Frame] = []
        self.printed = b""
        self.error: Failure | None = None
        self.stopped: str | None = None
        """By "steps", "time", "memory" or "output", or by the "user"."""
        self.has_ended = self.has_crashed = False

    def take(self, events: list[Event]) -> None:
        for event in events:
            if event[0] == "call":
                self.frames.append(Frame(*event[2:]))
            elif event[0] == "sites":
                self.sites = [Site(*site) for site in event[1]]
            elif event[0] == "end":
                self.error, self.stopped, self.has_ended = (
                    event[1] and Failure(*event[1]),
                    event[2],
                    True,
                )
            else:
                self.events.append(event)

    def output(self, count: int | None = None) -> str:
        return self.printed[:count].decode(errors="replace")

    def stack(self, call: int, most: int) -> list[Frame]:
        """The innermost first."""
        frames: list[Frame] = []
        while call >= 0 and len(frames) < most:
            frames.append(self.frames[call])
            call = frames[-1].caller
        return frames
