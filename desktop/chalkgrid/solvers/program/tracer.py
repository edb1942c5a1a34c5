"""Notes what a rewritten program reads and writes, as events that `marshal` can carry.

A list or a dictionary is a box with a number. A value is a number, a text, None, or `[number]` for
another box. The events:

    ("new", box, name, items)          a box as it was first seen
    ("set", box, key, value, context)  one item written
    ("fill", box, items, context)      all its items, after any other change
    ("cut", box, key, context)         one item removed
    ("result", key, value, context)    a recursive function returned
    ("call", number, caller, arguments, name, key)
    ("wrap", site, index)              a negative index that was not written as one

A context is (site, reads, variables, call, bytes printed); a read is (turn, site, box, key, value).
"""

import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from chalkgrid.solvers.program.rewriting import PREFIX, Site

_MAX_READS = 16
_MAX_BOXES = 50_000
_MAX_COPIED = 3_000_000
_LONGEST_REFILLED = 500
"""A longer list is compared only at the end, or a queue would take quadratic time."""
_LONGEST_TEXT = 40
_DEEPEST = 3
_PLAIN = frozenset({int, float, bool, type(None)})

Event = tuple[Any, ...]


def _is_key(key: object) -> bool:
    return type(key) is int or (
        type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int
    )


def _shown(value: Any, depth: int = 0) -> Any:
    """Never through the user's own `__repr__`, which could change what the program does."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is str:
        return value[:_LONGEST_TEXT]
    if kind is tuple and not depth:
        parts = (_shown(each, 1) for each in value[:6])
        texts = ["…" if type(each) is int and abs(each) > 1e30 else str(each) for each in parts]
        return f"({', '.join(texts)}{', …' * (len(value) > 6)})"
    if kind.__module__ in ("fractions", "decimal", "numpy") and hasattr(value, "as_integer_ratio"):
        return float(value) if abs(value) < 1e300 else "…"
    return f"<{kind.__name__}>"


class _Call:
    __slots__ = ("arguments", "caller", "key", "number", "reads", "site", "written")

    def __init__(
        self, caller: "_Call | None", site: int, arguments: tuple[Any, ...], is_own: bool
    ) -> None:
        self.caller, self.site, self.arguments, self.number = caller, site, arguments, -1
        self.key = _whole_numbers(arguments) if is_own else None
        # A helper's reads are its caller's; only a recursive call starts afresh.
        self.reads: deque[Event] = (
            caller.reads if caller and not is_own else deque(maxlen=_MAX_READS)
        )
        self.written: dict[str, int] = caller.written if caller and not is_own else {}


def _whole_numbers(arguments: Any) -> Any:
    numbers = [each for each in arguments if type(each) is int]
    return numbers[0] if len(numbers) == 1 else tuple(numbers) if len(numbers) == 2 else None


class Tracer:
    def __init__(
        self, sites: list[Site], emit: Callable[[Event], None], printed: Callable[[], int]
    ) -> None:
        self.sites, self._emit, self._printed = sites, emit, printed
        self._boxes: list[Any] = []
        """They are kept alive, so that no other object takes one's `id`."""
        self._numbers: dict[int, int] = {}
        self._copied = self._turn = self._calls = self._depth = 0
        self._call = _Call(None, -1, (), False)
        self._passed: list[Any] = []
        self._wrapped: set[int] = set()

    def hooks(self) -> dict[str, Callable[..., Any]]:
        names = "get", "at", "enter", "leave", "got", "result"
        found = {name: getattr(self, name) for name in names} | {"pass": self.note_argument}
        return {f"{PREFIX}{name}__": hook for name, hook in found.items()}

    def get(self, owner: Any, key: Any, site: int) -> Any:
        value = owner[key]
        box = self._numbers.get(id(owner))
        if box is None and (
            not isinstance(owner, list | dict) or (box := self.box_of(owner, site)) is None
        ):
            return value
        if type(key) is int:
            if key < 0:
                key = self._from_the_start(owner, key, site)
        elif not _is_key(key):
            return value
        if type(value) in _PLAIN:
            self._turn += 1
            self._call.reads.append((self._turn, site, box, key, value))
        return value

    def at(self, owner: Any, site: int) -> Any:
        box = self._numbers.get(id(owner))
        if box is None and (
            not isinstance(owner, list | dict) or (box := self.box_of(owner, site)) is None
        ):
            return owner
        return _Watched(self, owner, box, site)

    def enter(self, arguments: tuple[Any, ...], site: int) -> None:
        self._call = _Call(self._call, site, arguments, self.sites[site].is_special)

    def leave(self) -> None:
        self._call = self._call.caller or self._call

    def note_argument(self, argument: Any) -> Any:
        self._passed.append(argument)
        return argument

    def got(self, value: Any, count: int, site: int) -> Any:
        """Also where `lru_cache` answered, and the function was never entered."""
        key = _whole_numbers([self._passed.pop() for _ in range(count)][::-1])
        if key is not None and type(value) in _PLAIN:
            self._turn += 1
            self._call.reads.append((self._turn, site, None, key, value))
        return value

    def result(self, value: Any, site: int) -> Any:
        if self._call.key is not None and value is not None:
            self._emit(("result", self._call.key, _shown(value), self._context(site, 2)))
        return value

    def wrote(self, owner: Any, box: int, key: Any, value: Any, site: int) -> None:
        if _is_key(key):
            key = self._from_the_start(owner, key, site) if type(key) is int and key < 0 else key
            value = value if type(value) in _PLAIN else self._carried(value)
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
            if isinstance(value, list | dict) and not name.startswith("__"):
                self.box_of(value, name)

    def box_of(self, owner: Any, site: int | str) -> int | None:
        if (box := self._numbers.get(id(owner))) is not None:
            return box
        if len(self._boxes) >= _MAX_BOXES or self._copied + len(owner) > _MAX_COPIED:
            return None
        box = self._numbers[id(owner)] = len(self._boxes)
        self._boxes.append(owner)
        self._copied += len(owner)
        name = site if isinstance(site, str) else self.sites[site].name
        self._emit(("new", box, name, self._items(owner)))
        return box

    def _items(self, owner: Any) -> Any:
        self._depth += 1
        try:
            if isinstance(owner, list):
                return [
                    each if type(each) in _PLAIN else self._carried(each)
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
            if isinstance(value, list | dict) and self._depth < _DEEPEST
            else None
        )
        return _shown(value) if box is None else [box]

    def _from_the_start(self, owner: Any, index: int, site: int) -> int:
        if not isinstance(owner, list):
            return index
        if not (self.sites[site].is_special or site in self._wrapped):
            self._wrapped.add(site)
            self._emit(("wrap", site, index))
        return index + len(owner)

    def _context(self, site: int, depth: int) -> Event:
        """The reads since this table was last written, and the variables `depth` frames up."""
        call, scope = self._call, sys._getframe(depth).f_locals
        _, name, names, _ = self.sites[site]
        since, call.written[name] = call.written.get(name, 0), self._turn
        variables = [
            (each, value) for each in names if type(value := scope.get(each, scope)) in _PLAIN
        ]
        reads = [read for read in call.reads if read[0] > since]
        number = call.number if call.number >= 0 or not call.caller else self._announced(call)
        # Tuples of plain values are no work for the garbage collector, here or in the window.
        return site, tuple(reads), tuple(variables), number, self._printed()

    def _announced(self, innermost: _Call) -> int:
        """A call is told of only once something is written under it."""
        waiting, call = [], innermost
        while call.number < 0 and call.caller:
            waiting.append(call)
            call = call.caller
        for call in reversed(waiting):
            call.number, self._calls, name = (
                self._calls,
                self._calls + 1,
                self.sites[call.site].name,
            )
            given = [each for each in call.arguments if type(each) in (int, float, bool)]
            self._emit(
                (
                    "call",
                    call.number,
                    call.caller.number if call.caller else -1,
                    given,
                    name,
                    call.key,
                )
            )
        return innermost.number


class _Watched:
    """Stands for a list or a dictionary during one assignment or one call of a method."""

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
            elif name == "setdefault":
                tracer.wrote(owner, box, arguments[0], result, site)
            else:
                tracer.changed(owner, box, site)
            return result

        return call
