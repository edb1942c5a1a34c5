"""What one run of a program did. It is kept, since a program need not do the same twice."""

from typing import NamedTuple

from chalkgrid.solvers.program.call_tracer import Event
from chalkgrid.solvers.program.rewriting import Site


class Failure(NamedTuple):
    line: int
    message: str


class RunRecord:
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.events: list[Event] = []
        self.printed = b""
        self.error: Failure | None = None
        self.stopped: str | None = None
        """By "time", "memory" or "output", or by the "user"."""
        self.has_ended = self.has_crashed = False
        self.is_full = False
        """The program ran on after the recording ended."""

    def take(self, events: list[Event]) -> None:
        for event in events:
            if event[0] == "full":
                self.is_full = True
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
