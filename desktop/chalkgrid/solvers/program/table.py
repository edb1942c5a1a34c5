"""One of a program's tables: every value that each cell has had."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf, isnan
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import msgspec
import numpy as np

from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Report

Key = tuple[int, int]
"""The program's own indices; a flat table has the one row 0."""

GONE = object()
"""In a cell that is not there, or not yet."""
_LONGEST_DENSE = 2000
MAX_TABLE_CELLS = 2_000_000
MAX_NAMESAKES = 8
"""A name that is used more often than this is one table, which is made anew each time."""


class Read(NamedTuple):
    turn: int
    site: int
    box: int | None
    key: Any
    value: Any


class Write(msgspec.Struct, frozen=True, gc=False):
    """A step. With no `key`, several cells change at once."""

    time: int
    line: str
    key: Key | None
    value: Any
    several: tuple[Key, ...]
    context: Any
    """As the tracer gives it, or None for what is known only at the end."""
    root: int | None
    milestone: bool

    @property
    def keys(self) -> tuple[Key, ...]:
        return (self.key,) if self.key else self.several

    @property
    def reads(self) -> list[Read]:
        return [Read(*read) for read in self.context[1]] if self.context else []


class TracedTable:
    def __init__(self, name: str, is_flat: bool, is_function: bool) -> None:
        self.name, self.is_flat, self.is_function = name, is_flat, is_function
        self.number = 0
        """From 1, where several tables have this name."""
        self.first: dict[Key, Any] = {}
        """Before any write."""
        self.now: dict[Key, Any] = {}
        self.history: dict[Key, Sequence[tuple[int, Any]]] = {}
        self.writes: list[Write] = []
        self.root: int | None = None
        """The box that goes by this name at present."""

    def put(self, key: Key, time: int, value: Any) -> None:
        past = self.history.get(key)
        if isinstance(past, list):
            past.append((time, value))
        else:
            # Most cells are written once, and a tuple is no work for the garbage collector.
            self.history[key] = [*past, (time, value)] if past else ((time, value),)
        if value is GONE:
            self.now.pop(key, None)
        else:
            self.now[key] = value

    def value(self, key: Key, time: float) -> Any:
        past = self.history.get(key, ())
        count = bisect_right(past, time, key=itemgetter(0))
        return past[count - 1][1] if count else self.first.get(key, GONE)

    def written_at(self, key: Key, time: float = inf) -> int | None:
        """The time of the last write to a cell by then."""
        past = self.history.get(key, ())
        count = bisect_right(past, time, key=itemgetter(0))
        return past[count - 1][0] if count else None

    def position(self, time: float) -> int:
        """How many steps have been taken once this time has passed."""
        return bisect_right(self.writes, time, key=attrgetter("time"))

    @cached_property
    def axes(self) -> tuple[Sequence[int], Sequence[int]]:
        keys = self.first.keys() | self.history.keys()
        longest = MAX_TABLE_CELLS // 2 if self.is_flat else _LONGEST_DENSE
        return _axis((key[0] for key in keys), longest), _axis((key[1] for key in keys), longest)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.axes[0]), len(self.axes[1])

    def cell(self, key: Key) -> Key | None:
        """Where a key stands among the rows and columns."""
        row, column = (
            bisect_right(axis, index) - 1 for axis, index in zip(self.axes, key, strict=True)
        )
        return (row, column) if min(row, column) >= 0 and self.key((row, column)) == key else None

    def key(self, cell: Key) -> Key:
        return self.axes[0][cell[0]], self.axes[1][cell[1]]

    def rows(self) -> list[list[Any]]:
        """At the end, with None for a cell that is not there."""
        return [[self.now.get((row, column)) for column in self.axes[1]] for row in self.axes[0]]

    @cached_property
    def numbers(self) -> Numbers:
        return self._laid_out(self.now.items())

    @cached_property
    def first_numbers(self) -> Numbers:
        """What was read in or typed, before the program changed it in place."""
        firsts = {key: past[0][1] for key, past in self.history.items()}
        return self._laid_out((firsts | self.first).items())

    @cached_property
    def first_times(self) -> Numbers:
        return self._laid_out((key, past[0][0]) for key, past in self.history.items())

    def prepare(self, report: Report) -> None:
        """Work out now what a picture of a large table needs."""
        for name in ("axes", "numbers", "first_times"):
            report(1)
            getattr(self, name)

    def as_work(self) -> PupilWork:
        return PupilWork(
            tuple(
                tuple((f"{n:.17g}" if not isnan(n) else "") for n in row)
                for row in self.numbers.tolist()
            )
        )

    def _laid_out(self, items: Iterable[tuple[Key, Any]]) -> Numbers:
        rows, columns = ({index: at for at, index in enumerate(axis)} for axis in self.axes)
        numbers = np.full(self.shape, np.nan)
        for (row, column), value in items:
            if isinstance(value, int | float):
                numbers[rows[row], columns[column]] = (
                    max(-1e300, min(value, 1e300)) if abs(value) != inf else value
                )
        return numbers


def _axis(indices: Iterable[int], longest: int) -> Sequence[int]:
    """From 0, unless the indices are so far apart that only those in use can be shown."""
    used = sorted(set(indices)) or [0]
    first, span = min(0, used[0]), used[-1] + 1 - min(0, used[0])
    return range(first, used[-1] + 1) if span <= min(longest, 100 + 8 * len(used)) else used
