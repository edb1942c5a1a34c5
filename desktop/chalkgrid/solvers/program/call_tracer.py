"""Notes a rewritten program's calls. `tracer` describes the events."""

import sys
from collections import deque
from collections.abc import Callable
from itertools import chain, count
from types import FrameType
from typing import Any

from chalkgrid.solvers.program.rewriting import Site
from chalkgrid.solvers.program.values import PLAIN, Snapshots

_MAX_READS = 16

Event = tuple[Any, ...]


class _Call:
    __slots__ = ("arguments", "caller", "number", "reads", "result", "site", "written")

    def __init__(
        self, caller: "_Call | None", site: int, arguments: tuple[Any, ...], is_recursive: bool
    ) -> None:
        self.caller, self.site, self.arguments, self.number = caller, site, arguments, -1
        self.result: tuple[Any, Event] | None = None
        # A helper's reads are its caller's; only a recursive call starts afresh.
        self.reads: deque[Event] = (
            caller.reads if caller and not is_recursive else deque(maxlen=_MAX_READS)
        )
        self.written: dict[str, int] = caller.written if caller and not is_recursive else {}


class CallTracer:
    def __init__(
        self, sites: list[Site], emit: Callable[[Event], None], printed: Callable[[], int]
    ) -> None:
        self.sites, self._emit, self._printed = sites, emit, printed
        self.is_watching = True
        self._turn, self._call_numbers = 0, count()
        self._call = self._top = _Call(None, -1, (), False)
        self._running: dict[FrameType, _Call] = {}
        """By Python's own frames, so that generators and threads have their true callers."""
        self._snapshots = Snapshots()
        self._versions = [0] * len(sites)
        self._noted: list[tuple[Any, ...]] = []
        self.noted = self._noted.__len__
        self._just_left: _Call | None = None
        self._site_by_name: dict[str, int] = {}
        self._bound: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        """From what a caller wrote to what the function got, where defaults make them differ."""

    def define(self, site: int) -> None:
        """A `def` that runs again makes another function, with other data and an empty cache."""
        self._versions[site] += 1

    def enter(self, arguments: tuple[Any, ...], site: int) -> None:
        frame, running = sys._getframe(1), self._running
        outer = frame.f_back
        while outer and outer not in running:
            outer = outer.f_back
        caller = running[outer] if outer else self._top
        if self.sites[site].is_special:
            call = _Call(caller, site, self._snapshots.of_arguments(arguments), True)
            self._announce(call)
        else:
            call = _Call(caller, site, arguments, False)
        self._call = running[frame] = call

    def result(self, value: Any, site: int) -> Any:
        if self.is_watching and (call := self._running.get(sys._getframe(1))):
            self._call = call
            carried = value if type(value) in PLAIN else self._snapshots.of_result(value)
            call.result = carried, self._context(site, 2)
        return value

    def leave(self) -> None:
        call = self._running.pop(sys._getframe(1), None)
        if call is None or not self.is_watching:
            return
        self._call = call.caller or self._top
        if call.result:
            self._emit(("return", call.number, *call.result))
            self._answered(call, call.result[0])
            self._just_left = call
        elif self.sites[call.site].is_special:
            self._emit(("raise", call.number, type(sys.exception()).__name__, self._printed()))

    def note(self, argument: Any) -> Any:
        self._noted.append((argument,))
        self._just_left = None
        return argument

    def spread(self, arguments: Any) -> Any:
        self._noted.append(arguments := tuple(arguments))
        self._just_left = None
        return arguments

    def got(self, start: int, value: Any, length: int, site: int) -> Any:
        """After a call that a cache may have answered, so that the function was never entered."""
        noted, name = self._noted[start : start + length], self.sites[site].name
        del self._noted[start:]
        if not (self.is_watching and noted):
            return value
        given = self._snapshots.of_arguments(noted[0] if length == 1 else tuple(chain(*noted)))
        if entered := self._just_left:
            if entered.arguments != given:
                self._bound[name, given] = entered.arguments
        elif (function := self._site_by_name.get(name)) is not None:
            call = _Call(self._call, function, self._bound.get((name, given), given), False)
            carried = value if type(value) in PLAIN else self._snapshots.of_result(value)
            self._announce(call, (site, carried))
            self._answered(call, carried)
        return value

    def _answered(self, call: _Call, value: Any) -> None:
        if value is not None:
            self._turn += 1
            self._call.reads.append((self._turn, call.site, None, call.number, value))

    def _context(self, site: int, depth: int) -> Event:
        """The reads since this table was last written, and the variables `depth` frames up."""
        call, scope, place = self._call, sys._getframe(depth).f_locals, self.sites[site]
        since, call.written[place.name] = call.written.get(place.name, 0), self._turn
        variables = [
            (each, value) for each in place.variables if type(value := scope.get(each, ())) in PLAIN
        ]
        reads = [read for read in call.reads if read[0] > since] if since else call.reads
        if call.number < 0 and call.caller:
            self._announce_helpers(call)
        # Tuples of plain values are no work for the garbage collector, here or in the window.
        return site, tuple(reads), tuple(variables), call.number, self._printed()

    def _announce_helpers(self, call: _Call) -> None:
        """A function that does not recurse is told of only once something happens under it."""
        waiting = []
        while call.number < 0 and call.caller:
            waiting.append(call)
            call = call.caller
        for call in reversed(waiting):
            call.arguments = tuple(each for each in call.arguments if type(each) in PLAIN)
            self._announce(call)

    def _announce(self, call: _Call, hit: tuple[int, Any] | None = None) -> None:
        caller, site = call.caller or self._top, call.site
        if caller.number < 0 and caller.caller:
            self._announce_helpers(caller)
        self._site_by_name[self.sites[site].name] = site
        number, version, printed = next(self._call_numbers), self._versions[site], self._printed()
        self._emit(("call", number, caller.number, site, call.arguments, version, printed, hit))
        call.number = number
