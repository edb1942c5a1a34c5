"""Notes what a rewritten program reads and writes, as events that `marshal` can carry.

A list, a dictionary or a NumPy array is a box with a number. A value is a number, a text, None, or
`[number]` for another box. The events:

    ("new", box, name, items)          a box as it was first seen
    ("set", box, key, value, context)  one item written
    ("fill", box, items, context)      all its items, after any other change
    ("cut", box, key, context)         one item removed
    ("wrap", site, index)              a negative index that was not written as one
    ("call", number, caller, site, arguments, version, bytes printed, hit)
    ("return", call, value, context)   a recursive function returned
    ("raise", call, name of the exception, bytes printed)

A context is (site, reads, variables, call, bytes printed). A read is (turn, site, box, key, value);
that of a call's result has no box, and the call's number for a key. A hit is None, or the site of
a call that a cache answered, and its answer.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

from chalkgrid.solvers.program.call_tracer import CallTracer, Event
from chalkgrid.solvers.program.rewriting import PREFIX, Site
from chalkgrid.solvers.program.values import PLAIN, is_array, plain, shown

_MAX_BOXES = 50_000
_MAX_COPIED = 3_000_000
_LONGEST_REFILLED = 500
"""A longer list is compared only at the end, or a queue would take quadratic time."""
_LARGEST_REFILLED_ARRAY = 12_000
_MAX_VIEWS = 1000
_DEEPEST = 3
_CONTAINERS = list, dict
_HOOKS = "get", "at", "define", "enter", "result", "leave", "note", "spread", "noted", "got"


def _is_key(key: object) -> bool:
    return type(key) is int or (
        type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int
    )


def _is_grid(value: Any) -> bool:
    return is_array(value) and value.ndim in (1, 2)


class Tracer(CallTracer):
    def __init__(
        self, sites: list[Site], emit: Callable[[Event], None], printed: Callable[[], int]
    ) -> None:
        super().__init__(sites, emit, printed)
        self._boxes: list[Any] = []
        """They are kept alive, so that no other object takes one's `id`."""
        self._numbers: dict[int, int] = {}
        self._views: dict[int, tuple[Any, Any, Any]] = {}
        """The latest parts taken from arrays, as `a[i]` is: the part, its array and the index."""
        self._copied = self._depth = 0
        self._wrapped: set[int] = set()

    def hooks(self) -> dict[str, Callable[..., Any]]:
        return {f"{PREFIX}{name}__": getattr(self, name) for name in _HOOKS}

    def get(self, owner: Any, key: Any, site: int) -> Any:
        value = owner[key]
        if not isinstance(owner, _CONTAINERS):
            if is_array(owner):
                self._read_array(owner, key, value, site)
            return value
        box = self._numbers.get(id(owner))
        if box is None and (box := self.box_of(owner, site)) is None:
            return value
        if type(key) is int:
            if key < 0 and isinstance(owner, list):
                key = self._from_the_start(key, len(owner), site)
        elif not _is_key(key):
            return value
        if type(value) in PLAIN:
            self._turn += 1
            self._call.reads.append((self._turn, site, box, key, value))
        return value

    def at(self, owner: Any, site: int) -> Any:
        if isinstance(owner, _CONTAINERS):
            box = self.box_of(owner, site)
        else:
            box = self._array_of(owner, site)[1] if is_array(owner) else None
        return owner if box is None else _Watched(self, owner, box, site)

    def wrote(self, owner: Any, box: int, key: Any, value: Any, site: int) -> None:
        if not isinstance(owner, _CONTAINERS):
            self._wrote_array(owner, box, key, site)
        elif _is_key(key):
            if type(key) is int and key < 0 and isinstance(owner, list):
                key = self._from_the_start(key, len(owner), site)
            value = value if type(value) in PLAIN else self._carried(value)
            self._emit(("set", box, key, value, self._context(site, 3)))
        elif type(key) is slice:
            self.changed(owner, box, site, 4)

    def removed(self, box: int, key: Any, site: int) -> None:
        if _is_key(key):
            self._emit(("cut", box, key, self._context(site, 3)))

    def changed(self, owner: Any, box: int, site: int, depth: int = 3) -> None:
        if len(owner) <= _LONGEST_REFILLED:
            self._emit(("fill", box, self._items(owner), self._context(site, depth)))

    def finish(self, variables: dict[str, Any]) -> None:
        """Whatever changed unseen, such as a heap, is right at the end."""
        for box, owner in enumerate(self._boxes[:]):
            self._emit(("fill", box, self._items(owner), None))
        for name, value in list(variables.items()):
            is_whole_array = _is_grid(value) and id(value) not in self._views
            if (isinstance(value, _CONTAINERS) or is_whole_array) and not name.startswith("__"):
                self.box_of(value, name)

    def box_of(self, owner: Any, site: int | str) -> int | None:
        if (box := self._numbers.get(id(owner))) is not None:
            return box
        size = len(owner) if isinstance(owner, _CONTAINERS) else owner.size
        if len(self._boxes) >= _MAX_BOXES or self._copied + size > _MAX_COPIED:
            return None
        box = self._numbers[id(owner)] = len(self._boxes)
        self._boxes.append(owner)
        self._copied += size
        name = site if isinstance(site, str) else self.sites[site].name
        self._emit(("new", box, name, self._items(owner)))
        return box

    def _items(self, owner: Any) -> Any:
        self._depth += 1
        try:
            if is_array(owner):
                values = [
                    each if type(each) in PLAIN else shown(each) for each in owner.ravel().tolist()
                ]
                keys = product(*map(range, owner.shape))
                return dict(zip(keys, values, strict=True)) if owner.ndim == 2 else values
            if isinstance(owner, list):
                return [
                    each if type(each) in PLAIN else self._carried(each)
                    for each in list.copy(owner)
                ]
            return {
                key: self._carried(each) for key, each in list(dict.items(owner)) if _is_key(key)
            }
        finally:
            self._depth -= 1

    def _carried(self, value: Any) -> Any:
        box = (
            self.box_of(value, "")
            if isinstance(value, _CONTAINERS) and self._depth < _DEEPEST
            else None
        )
        return shown(value) if box is None else [box]

    def _from_the_start(self, index: int, length: int, site: int) -> int:
        if not (self.sites[site].is_special or site in self._wrapped):
            self._wrapped.add(site)
            self._emit(("wrap", site, index))
        return index + length

    def _array_of(self, owner: Any, site: int) -> tuple[Any, int | None]:
        """The array that this one is a part of, or else itself, and that array's box."""
        array = self._views[id(owner)][1] if id(owner) in self._views else owner
        return array, self.box_of(array, site) if _is_grid(array) else None

    def _cell_of(self, owner: Any, key: Any, site: int) -> Any:
        """None where the key picks more than one cell."""
        _, array, *row = self._views.get(id(owner), (None, owner))
        indices = [plain(each) for each in (*row, *(key if type(key) is tuple else (key,)))]
        if len(indices) != array.ndim or any(type(each) is not int for each in indices):
            return None
        cell = tuple(
            index if index >= 0 else self._from_the_start(index, length, site)
            for index, length in zip(indices, array.shape, strict=True)
        )
        return cell if len(cell) == 2 else cell[0]

    def _read_array(self, owner: Any, key: Any, value: Any, site: int) -> None:
        array, box = self._array_of(owner, site)
        if is_array(value):
            if len(self._views) >= _MAX_VIEWS:
                self._views.clear()
            if type(row := plain(key)) is int:
                row = self._from_the_start(row, len(owner), site) if row < 0 else row
                self._views[id(value)] = value, array, row
        elif box is not None and (cell := self._cell_of(owner, key, site)) is not None:
            self._turn += 1
            self._call.reads.append((self._turn, site, box, cell, shown(value)))

    def _wrote_array(self, owner: Any, box: int, key: Any, site: int) -> None:
        array = self._boxes[box]
        if (cell := self._cell_of(owner, key, site)) is not None:
            self._emit(("set", box, cell, shown(array[cell]), self._context(site, 4)))
        elif array.size <= _LARGEST_REFILLED_ARRAY:
            self._emit(("fill", box, self._items(array), self._context(site, 4)))


class _Watched:
    """Stands for a box during one assignment or one call of a method."""

    __slots__ = ("_box", "_owner", "_site", "_tracer")

    def __init__(self, tracer: Tracer, owner: Any, box: int, site: int) -> None:
        self._tracer, self._owner, self._box, self._site = tracer, owner, box, site

    def __getitem__(self, key: Any) -> Any:
        return self._tracer.get(self._owner, key, self._site)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._owner[key] = value
        self._tracer.wrote(self._owner, self._box, key, value, self._site)

    def __delitem__(self, key: Any) -> None:
        del self._owner[key]
        self._tracer.changed(self._owner, self._box, self._site)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        tracer, owner, box, site = self._tracer, self._owner, self._box, self._site
        method = getattr(owner, name)

        def call(*arguments: Any, **options: Any) -> Any:
            result = method(*arguments, **options)
            if name == "get":
                if type(owner) is dict and _is_key(arguments[0]) and arguments[0] in owner:
                    tracer.get(owner, arguments[0], site)
            elif isinstance(owner, list) and name == "append":
                tracer.wrote(owner, box, len(owner) - 1, arguments[0], site)
            elif isinstance(owner, list) and name == "pop" and not arguments:
                tracer.removed(box, len(owner), site)
            elif is_array(owner):
                tracer.wrote(owner, box, ..., None, site)
            elif name == "setdefault":
                tracer.wrote(owner, box, arguments[0], result, site)
            else:
                tracer.changed(owner, box, site)
            return result

        return call
