"""From the events of boxes to tables: which list is a row of which, and what each write changed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice, repeat, takewhile
from math import prod
from typing import Any

from chalkgrid.solvers.program.call_tracer import Event
from chalkgrid.solvers.program.calls import Calls, TracedCall
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.table import (
    GONE,
    MAX_NAMESAKES,
    MAX_TABLE_CELLS,
    Key,
    TracedTable,
    Write,
)
from chalkgrid.solvers.shared.run import Report

_MAX_TABLES = 30
_MAX_FLAT_NAMESAKES = 4
_REPORT_EVERY = 64


def _pairs(items: Any) -> Iterator[tuple[Any, Any]]:
    return iter(items.items()) if isinstance(items, dict) else enumerate(items)


def _as_key(key: Any) -> Key:
    return key if type(key) is tuple else (0, key)


class Assembly:
    def __init__(self, recording: RunRecord, calls: Calls, report: Report) -> None:
        self.recording, self._calls = recording, calls
        self._lines = [str(site.line) for site in recording.sites]
        self._names: dict[int, str] = {}
        self._homes: dict[int, tuple[int, int]] = {}
        """For a box that is ever put into another: that one, and the place."""
        self._holders: set[int] = set()
        self._paired: set[int] = set()
        self._items: dict[int, dict[Any, Any]] = {}
        self._places: dict[int, set[int]] = defaultdict(set)
        self._on_show: set[int] = set()
        self._tables: dict[tuple[str, bool, bool, object], TracedTable] = {}
        self._apart: set[int] = set()
        """The boxes that have a table of their own, though others have their name."""
        self._owners: dict[int, tuple[TracedTable | None, int]] = {}
        self.shared_rows: dict[str, Write] = {}
        self._survey()
        self._part_namesakes()
        for time, event in enumerate(recording.events):
            if time % _REPORT_EVERY == 0:
                report(time / len(recording.events))
            self._apply(time, event)
        self._items.clear()
        found = self._worth_showing()
        busiest = sorted(found, key=_interest, reverse=True)[:_MAX_TABLES]
        self.tables = [each for each in busiest if prod(each.shape) <= MAX_TABLE_CELLS]
        self.too_large = [each.name for each in busiest if each not in self.tables]

    def read_in(self, table: TracedTable, write: Write, box: int | None, key: Any) -> Key | None:
        """The cell that a read was of, if it is one of this table."""
        if box is None:
            return self.key_of_call(table, self._calls.by_number[key])
        owner, root = self._owner(box)
        return self.key_of(box, key) if owner is table and root == write.root else None

    def key_of_call(self, table: TracedTable, call: TracedCall) -> Key | None:
        """The cell that holds a call's result, if it is one of this table."""
        first, layout = self._calls.by_number.get(call.first), self._calls.layouts.get(call.site)
        if not (first and layout) or first.began == first.ended:
            return None
        found = self._tables.get((table.name, table.is_flat, True, layout.table_of(first)))
        return layout.key_of(first) if found is table else None

    def key_of(self, box: int, key: Any) -> Key:
        if self._owner(box)[1] == box or type(key) is tuple:
            return _as_key(key)
        return min(self._places.get(box) or [self._homes[box][1]]), key

    def name_of(self, box: int) -> str:
        table = self._owner(box)[0]
        return table.name if table else ""

    def is_row(self, box: int | None) -> bool:
        return box is not None and self._owner(box)[1] != box

    def _survey(self) -> None:
        for event in self.recording.events:
            kind, box = event[0], event[1]
            if kind == "new":
                self._names[box] = event[2]
            elif kind == "set" and type(event[2]) is int and type(event[3]) is not list:
                continue
            if kind in ("new", "fill", "set"):
                pairs = [event[2:4]] if kind == "set" else _pairs(event[3 if kind == "new" else 2])
                for key, value in pairs:
                    if type(key) is tuple:
                        self._paired.add(box)
                    elif type(value) is list and value[0] != box:
                        self._holders.add(box)
                        self._homes.setdefault(value[0], (box, key))

    def _part_namesakes(self) -> None:
        """A name that is used twice has two tables, unless one is filled from the other."""
        roots: dict[tuple[str, bool], set[int]] = defaultdict(set)
        places = {box: self._place(box) for box in self._names}
        writes = [e for e in self.recording.events if e[0] in ("set", "fill", "cut") and e[-1]]
        written = {event[1] for event in writes}
        for box, (name, is_flat, root) in places.items():
            if box in written or not is_flat:
                roots[name, is_flat].add(root)
        for (_, is_flat), namesakes in roots.items():
            if 1 < len(namesakes) <= (_MAX_FLAT_NAMESAKES if is_flat else MAX_NAMESAKES):
                own = {box: place[2] for box, place in places.items() if place[2] in namesakes}
                is_rolling = any(
                    own.get(read[2], written_to) != written_to
                    for event in writes
                    if (written_to := own.get(event[1])) is not None
                    for read in event[-1][1]
                    if self.recording.sites[read[1]].name != self.recording.sites[event[-1][0]].name
                )
                self._apart |= set() if is_rolling else namesakes

    def _worth_showing(self) -> list[TracedTable]:
        """A list that a recursion only reads as its argument is shown with the calls."""
        sites = self.recording.sites
        arguments = {name for each in self._calls.functions for name in sites[each.site].variables}
        found = [
            table
            for table in self._tables.values()
            if table.history or (table.first and not (table.is_flat and table.name in arguments))
        ]
        namesakes = defaultdict(list)
        for table in found:
            namesakes[table.name, table.is_function].append(table)
        for tables in namesakes.values():
            for number, table in enumerate(tables if len(tables) > 1 else (), 1):
                table.number = number
        return found

    def _place(self, box: int) -> tuple[str, bool, int]:
        """The name of a box's table, whether that is flat, and its outermost box."""
        is_row = box in self._homes and box not in self._holders and box not in self._paired
        root = self._homes[box][0] if is_row else box
        name = self._names.get(root, "")
        if root in self._homes and (outer := self._names.get(self._homes[root][0])):
            name = f"{outer}[{self._homes[root][1]}]"
        return name, root not in self._holders and root not in self._paired, root

    def _owner(self, box: int) -> tuple[TracedTable | None, int]:
        """A box's table, and the outermost box of that."""
        if box not in self._owners:
            name, is_flat, root = self._place(box)
            which = root if root in self._apart else None
            self._owners[box] = self._table(name, is_flat, False, which) if name else None, root
        return self._owners[box]

    def _table(self, name: str, is_flat: bool, is_function: bool, which: object) -> TracedTable:
        if (key := (name, is_flat, is_function, which)) not in self._tables:
            self._tables[key] = TracedTable(name, is_flat, is_function)
        return self._tables[key]

    def _apply(self, time: int, event: Event) -> None:
        kind, box = event[0], event[1]
        if kind == "return":
            call = self._calls.by_number[box]
            if call.result is not None and (layout := self._calls.layouts.get(call.site)):
                name, key = self.recording.sites[call.site].name, layout.key_of(call)
                results = self._table(name, len(layout.indices) == 1, True, layout.table_of(call))
                self._write(results, time, {key: call.result}, call.context, key)
        elif kind == "new":
            self._refill(box, event[3])
            table, root = self._owner(box)
            if table and root == box and table.root is None and not table.writes:
                table.root, table.first = box, self._picture(box)
                table.now = table.first.copy()
        elif kind in ("set", "fill", "cut") and box in self._items:
            self._change(time, box, event)

    def _change(self, time: int, box: int, event: Event) -> None:
        kind, context, (table, root) = event[0], event[-1], self._owner(box)
        if table and table.root != root and context:
            # The name has passed to another list, as with the two rows of a rolling table.
            table.root = root
            self._redraw(table, time, context)
        if kind == "fill":
            self._refill(box, event[2])
            if table and table.root == root:
                self._redraw(table, time, context, None if root == box else box)
            return
        key, value = event[2], event[3] if kind == "set" else GONE
        was = self._put(box, key, value)
        if table and root != box and box in self._on_show and list not in (type(value), type(was)):
            self._write_in_row(table, time, box, key, value, context)
            return
        if table is None or (type(key) is int and root == box and box in self._paired):
            return
        if type(value) is list and self.is_row(value[0]) and type(was) is not list:
            self._redraw(table, time, context, value[0])
        elif type(value) is list or type(was) is list or root != box:
            self._redraw(table, time, context, None if root == box else box)
        elif table.is_flat or type(key) is tuple:
            self._write(table, time, {_as_key(key): value}, context, _as_key(key))

    def _write_in_row(
        self, table: TracedTable, time: int, box: int, key: int, value: Any, context: Any
    ) -> None:
        rows = self._places[box] if box in self._places else [self._homes[box][1]]
        changes = {(row, key): value for row in rows}
        if len(changes) == 1:
            self._write(table, time, changes, context, *changes)
        elif changes:
            self._write(table, time, changes, context, None)
            self.shared_rows.setdefault(table.name, table.writes[-1])

    def _put(self, box: int, key: Any, value: Any) -> Any:
        items = self._items[box]
        was = items.pop(key, GONE)
        if type(was) is list and self._homes.get(was[0], (None,))[0] == box:
            self._places[was[0]].discard(key)
        if (
            type(value) is list
            and type(key) is int
            and self._homes.get(value[0], (None,))[0] == box
        ):
            self._places[value[0]].add(key)
        if value is not GONE:
            items[key] = value
        return was

    def _refill(self, box: int, items: Any) -> None:
        if box in self._holders:
            for key in list(self._items.setdefault(box, {})):
                self._put(box, key, GONE)
            for key, value in _pairs(items):
                self._put(box, key, value)
        else:
            self._items[box] = dict(_pairs(items))

    def _row(self, box: int, row: int) -> dict[Key, Any]:
        self._on_show.add(box)
        return {
            (row, key): value
            for key, value in self._items.get(box, {}).items()
            if type(key) is int and type(value) is not list
        }

    def _picture(self, root: int) -> dict[Key, Any]:
        cells: dict[Key, Any] = {}
        for key, value in self._items.get(root, {}).items():
            if type(value) is not list:
                if root not in self._holders and (type(key) is tuple) == (root in self._paired):
                    cells[_as_key(key)] = value
            elif type(key) is int and value[0] not in self._holders:
                cells |= self._row(value[0], key)
        return cells

    def _redraw(self, table: TracedTable, time: int, context: Any, row: int | None = None) -> None:
        """Write whatever differs, in one row or in the whole table."""
        if row is None:
            assert table.root is not None
            cells, before = self._picture(table.root), set(table.now)
        else:
            places = self._places[row] if row in self._places else {self._homes[row][1]}
            cells = {key: value for place in places for key, value in self._row(row, place).items()}
            before = set()
            for place in places:
                past_end = zip(repeat(place), count(len(self._items.get(row, ()))))
                before.update(takewhile(table.now.__contains__, past_end))
        changes = dict.fromkeys(before - cells.keys(), GONE)
        changes |= {
            key: value for key, value in cells.items() if _differ(table.now.get(key, GONE), value)
        }
        if changes:
            self._write(
                table, time, changes, context, next(iter(changes)) if len(changes) == 1 else None
            )

    def _write(
        self, table: TracedTable, time: int, changes: dict[Key, Any], context: Any, key: Key | None
    ) -> None:
        value = GONE
        for each, value in changes.items():
            table.put(each, time, value)
        line = self._lines[context[0]] if context else ""
        before = table.writes[-1] if table.writes else None
        if before and before.time == time:
            table.writes.pop()
        new_row = not (key and before and before.key and before.key[0] == key[0])
        several = () if key else tuple(changes)
        table.writes.append(Write(time, line, key, value, several, context, table.root, new_row))


def _differ(one: Any, other: Any) -> bool:
    return bool(one != other and (one == one or other == other))


def _interest(table: TracedTable) -> float:
    """The busiest, where a grid counts for more than a queue, and numbers for more than texts."""
    values = list(islice((write.value for write in table.writes), 50)) or [0]
    numbers = sum(not isinstance(value, str) for value in values) / len(values)
    return (
        len(table.writes) * (1 if table.is_flat else 3) * (0.2 + numbers) + (not table.is_flat) / 2
    )
