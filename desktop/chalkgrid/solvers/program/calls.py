"""A program's calls as a tree, with the repeats found, and its recursive functions as tables."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.table import MAX_NAMESAKES, Key
from chalkgrid.solvers.shared.call_tree import Kind
from chalkgrid.solvers.shared.run import Report

TOP = -1
"""The number that stands for the program itself, as a caller."""
_REPORT_EVERY = 256


class TracedCall(msgspec.Struct, gc=False):
    """Calls refer to each other by number; times are places among the recording's events."""

    number: int
    caller: int
    site: int
    arguments: tuple[Any, ...]
    version: int
    printed: int
    began: int
    parent: int = TOP
    """The nearest recursive call that is under way."""
    top: int = TOP
    """The outermost one."""
    depth: int = 0
    """Among recursive calls, from 1. It is 0 for a function that does not recurse."""
    first: int = TOP
    """The first call of this function with these arguments."""
    kind: Kind = ""
    size: int = 1
    ended: int | None = None
    result: Any = None
    context: Any = None
    """Of its return, as the tracer gives it."""
    error: str = ""


class CallStep(msgspec.Struct, frozen=True, gc=False):
    """A call begins or ends. One that a cache answers does both in one step."""

    time: int
    line: str
    call: int
    milestone: bool


class Recursion(NamedTuple):
    """One function's calls, in figures."""

    site: int
    name: str
    calls: int
    distinct: int
    depth: int
    hits: int
    varying: tuple[int, ...]
    """The places of the arguments that ever change."""


class ArgumentLayout(NamedTuple):
    """How a function's results make tables. Both tuples hold places of arguments."""

    indices: tuple[int, ...]
    settings: tuple[int, ...] | None
    """Each of their values has a table of its own; None if all share one."""
    is_exact: bool
    """Calls that differ have different cells."""

    def table_of(self, call: TracedCall) -> object:
        if self.settings is None:
            return call.site
        return call.site, call.version, *[call.arguments[place] for place in self.settings]

    def key_of(self, call: TracedCall) -> Key:
        arguments, indices = call.arguments, self.indices
        return int(arguments[indices[0]]) if len(indices) == 2 else 0, int(arguments[indices[-1]])


class Calls:
    def __init__(self, recording: RunRecord, report: Report) -> None:
        self._recording, self.sites = recording, recording.sites
        self.by_number: dict[int, TracedCall] = {}
        self.children: dict[int, list[TracedCall]] = defaultdict(list)
        self.times: list[int] = []
        """Of the steps."""
        self._repeat_times: list[int] = []
        self.call_times: list[int] = []
        self.layouts: dict[int, ArgumentLayout] = {}
        self.functions: list[Recursion] = []
        """The busiest first."""
        self._by_site: dict[int, list[TracedCall]] = defaultdict(list)
        self._read(self._recursive_sites(), report)
        for site, calls in self._by_site.items():
            report(0)
            self._sum_up(site, calls)
        self.functions.sort(key=lambda each: -each.calls)

    def steps(self) -> Iterator[CallStep]:
        for time in self.times:
            call = self.call_at(time)
            site = call.context[0] if call.context and time == call.ended else call.site
            is_answer = call.depth == 1 and time == call.ended
            yield CallStep(time, str(self.sites[site].line), call.number, is_answer)

    @cached_property
    def lines(self) -> set[int]:
        """Those that the steps stand on."""
        ends = {call.context[0] for call in self.by_number.values() if call.context}
        return {self.sites[site].line for site in ends | self._by_site.keys()}

    def call_at(self, time: int) -> TracedCall:
        """The one that begins or ends at the time of a step."""
        return self.by_number[self._recording.events[time][1]]

    def position(self, time: float) -> int:
        """How many steps have been taken once this time has passed."""
        return bisect_right(self.times, time)

    def made_by(self, time: float) -> int:
        return bisect_right(self.call_times, time)

    def repeats_by(self, time: float) -> int:
        return bisect_right(self._repeat_times, time)

    def moment(self, time: float) -> tuple[TracedCall, int]:
        """The call that began or ended last by a finite time, or else the first; and that time."""
        return self.call_at(self.times[max(0, self.position(time) - 1)]), int(time)

    @cached_property
    def last_moment(self) -> tuple[TracedCall, int]:
        """What to show at the end: where an error or a limit struck, or else the largest tree."""
        recording, events = self._recording, self._recording.events
        if recording.error and events[self.times[-1]][0] == "raise":
            return self.moment(next(t for t in reversed(self.times) if events[t][0] != "raise"))
        largest = max(self.children[TOP], key=lambda call: call.size)
        is_unfinished = self.children[TOP][-1].ended is None
        return self.moment(self.times[-1]) if is_unfinished else (largest, len(events))

    def branch(self, call: TracedCall, most: int) -> list[TracedCall]:
        """The recursive calls that lead to this one, which comes last."""
        calls = [call]
        while calls[-1].parent != TOP and len(calls) < most:
            calls.append(self.by_number[calls[-1].parent])
        return calls[::-1]

    def stack(self, number: int, most: int) -> list[TracedCall]:
        """The innermost first, with the functions that do not recurse."""
        calls: list[TracedCall] = []
        while number in self.by_number and len(calls) < most:
            calls.append(self.by_number[number])
            number = calls[-1].caller
        return calls

    def _recursive_sites(self) -> set[int]:
        """A doubtful function recurses if it was seen next to another such on the stack."""
        sites = self.sites
        found = {at for at, site in enumerate(sites) if site.is_special and not site.is_doubtful}
        if any(site.is_doubtful for site in sites):
            nearest: dict[int, int | None] = {}
            for _, number, caller, site, *_ in (
                event for event in self._recording.events if event[0] == "call"
            ):
                outer, is_doubtful = nearest.get(caller), sites[site].is_doubtful
                nearest[number] = site if is_doubtful else outer
                if is_doubtful and outer is not None:
                    found |= {site, outer}
        return found

    def _read(self, recursive: set[int], report: Report) -> None:
        calls, firsts = self.by_number, {}  # type: ignore[var-annotated]
        for time, event in enumerate(self._recording.events):
            if time % _REPORT_EVERY == 0:
                report(0)
            if event[0] == "call":
                call = calls[event[1]] = TracedCall(*event[1:7], time)  # type: ignore[call-arg]
                if caller := calls.get(call.caller):
                    call.parent = caller.number if caller.depth else caller.parent
                if call.site in recursive:
                    call.first = firsts.setdefault(event[3:6], call.number)
                    self._begin(call, event[7])
            elif event[0] == "return" and (call := calls[event[1]]).depth:
                call.result, call.context = event[2:]
                self._end(call, time)
            elif event[0] == "raise" and (call := calls[event[1]]).depth:
                call.error, call.context = event[2], (call.site, (), (), call.number, event[3])
                self._end(call, time)

    def _begin(self, call: TracedCall, hit: tuple[int, Any] | None) -> None:
        parent = self.by_number.get(call.parent)
        call.depth, call.top = (parent.depth + 1, parent.top) if parent else (1, call.number)
        self.children[call.parent].append(call)
        self._by_site[call.site].append(call)
        self.call_times.append(call.began)
        if call.first != call.number:
            call.kind = "repeat"
            self._repeat_times.append(call.began)
        if hit:
            call.kind, call.result = "hit", hit[1]
            call.context = hit[0], (), (), call.number, call.printed
            self._end(call, call.began)
        else:
            self.times.append(call.began)

    def _end(self, call: TracedCall, time: int) -> None:
        call.ended = time
        self.times.append(time)
        if call.parent != TOP:
            self.by_number[call.parent].size += call.size
        # A memo that the program keeps by itself: the same answer, without the work.
        if call.kind == "repeat" and call.size == 1 and call.result is not None:
            first = self.by_number[call.first]
            if first.size > 1 and first.result == call.result:
                call.kind = "hit"

    def _sum_up(self, site: int, calls: list[TracedCall]) -> None:
        name, count = self.sites[site].name, len(self.sites[site].variables)
        unlike = [call for call in calls if call.first == call.number]
        entered = [call for call in unlike if call.began != call.ended]
        columns = [{call.arguments[place] for call in entered} for place in range(count)]
        varying = tuple(place for place in range(count) if len(columns[place]) > 1)
        depth, hits = max(call.depth for call in calls), sum(call.kind == "hit" for call in calls)
        self.functions.append(Recursion(site, name, len(calls), len(unlike), depth, hits, varying))
        whole = [place for place in range(count) if all(map(_is_whole, columns[place]))]
        if entered and (layout := self._layout(entered, varying or tuple(whole), whole)):
            self.layouts[site] = layout

    def _layout(
        self, calls: list[TracedCall], varying: Sequence[int], whole: list[int]
    ) -> ArgumentLayout | None:
        """An argument that only the first caller chooses, such as `max` or `min`, is a setting."""
        indices = [place for place in varying if place in whole]
        open_to_choice = [place for place in varying if place not in whole or len(indices) > 2]
        settings = tuple(place for place in open_to_choice if self._is_handed_down(calls, place))
        layout = ArgumentLayout(
            tuple(place for place in indices if place not in settings), settings, True
        )
        if not 1 <= len(layout.indices) <= 2:
            return None
        if len(set(map(layout.table_of, calls))) > MAX_NAMESAKES:
            return ArgumentLayout(tuple(indices), None, False) if len(indices) <= 2 else None
        return layout._replace(is_exact=len(layout.indices + settings) == len(varying))

    def _is_handed_down(self, calls: list[TracedCall], place: int) -> bool:
        pairs = ((call, self.by_number[call.parent]) for call in calls if call.parent != TOP)
        return all(
            call.site == parent.site and call.arguments[place] == parent.arguments[place]
            for call, parent in pairs
        )


def _is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
