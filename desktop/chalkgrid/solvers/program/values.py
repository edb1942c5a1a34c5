"""A program's values as they are at this moment, in a form that `marshal` can carry.

Nothing here calls the user's own `__repr__`, `__eq__` or `__hash__`, which could change what the
program does.
"""

import marshal
from collections import deque
from collections.abc import Iterator
from typing import Any

PLAIN = frozenset({int, float, bool, type(None)})
_LONGEST_TEXT = 40
_DEEPEST = 3
_MAX_COMPARED_BYTES = 2000
_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}


def is_array(value: object) -> bool:
    """NumPy is not imported for a program that does not use it."""
    return type(value).__name__ == "ndarray" and type(value).__module__ == "numpy"


def plain(value: Any) -> Any:
    """A number of NumPy's as Python's own, and anything else as it is."""
    is_numpy = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_numpy else value


def shown(value: Any, depth: int = 0) -> Any:
    """As a table's cell holds it: a number, None or a short text."""
    value = plain(value)
    kind = type(value)
    if kind in PLAIN:
        return value
    if kind is str:
        return value[:_LONGEST_TEXT]
    if kind is tuple and not depth:
        texts = [_number_text(shown(each, 1)) for each in value[:6]]
        return f"({', '.join(texts)}{', …' * (len(value) > 6)})"
    if kind.__module__ in ("fractions", "decimal", "numpy") and hasattr(value, "as_integer_ratio"):
        return float(value) if abs(value) < 1e300 else "…"
    return f"<{kind.__name__}>"


def _number_text(value: object) -> str:
    return "…" if type(value) is int and abs(value) > 1e30 else str(value)


class Snapshots:
    """A snapshot is a number, None, a text, or (the start of a long text, a digest of the whole).

    Equal values have equal snapshots.
    """

    def __init__(self) -> None:
        self._objects: dict[int, tuple[object, str]] = {}
        """They are kept alive, so that no other object takes one's `id`."""
        self._large: dict[int, tuple[object, int]] = {}

    def of_arguments(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        if PLAIN.issuperset(map(type, arguments)):
            return arguments
        return tuple(self._argument(value, place) for place, value in enumerate(arguments))

    def of_result(self, value: Any) -> Any:
        if isinstance(value, list | dict | set | frozenset):
            return self._text(value)[0]
        return shown(value)

    def _argument(self, value: Any, place: int) -> Any:
        value = plain(value)
        if type(value) in PLAIN:
            return value
        text, is_whole = self._text(value)
        return text if is_whole else (text, self._digest(value, place))

    def _digest(self, value: Any, place: int) -> int:
        """A large value that is handed down, such as a board, is not read again at each call."""
        large, digest = self._large.get(place, (None, 0))
        if large is value:
            return digest
        try:
            data = marshal.dumps(value, 2)
        except ValueError:
            data = self._text(value, _MAX_COMPARED_BYTES)[0].encode(errors="replace")
        if len(data) >= _MAX_COMPARED_BYTES:
            self._large[place] = value, hash(data)
        return hash(data)

    def _text(self, value: Any, longest: int = _LONGEST_TEXT) -> tuple[str, bool]:
        """With whether that is all of it."""
        text = ""
        for piece in self._pieces(value, 0):
            text += piece
            if len(text) > longest:
                return text[:longest] + "…", False
        return text, "…" not in text

    def _pieces(self, value: Any, depth: int) -> Iterator[str]:
        kind = type(value)
        if kind in PLAIN:
            yield _number_text(value)
        elif kind is str:
            yield repr(value[:_MAX_COMPARED_BYTES])
        elif depth > _DEEPEST:
            yield "…"
        elif isinstance(value, dict):
            yield "{"
            for count, (key, item) in enumerate(dict.items(value)):
                yield ", " if count else ""
                yield from self._pieces(key, depth + 1)
                yield ": "
                yield from self._pieces(item, depth + 1)
            yield "}"
        elif base := next((each for each in _BRACKETS if isinstance(value, each)), None):
            yield from self._listed(base.__iter__(value), _BRACKETS[base], depth)  # type: ignore[attr-defined]
        elif hasattr(kind, "__dataclass_fields__") and hasattr(value, "__dict__"):
            yield kind.__name__
            yield from self._listed(vars(value).values(), "()", depth)
        elif is_array(value) and value.ndim:
            yield from self._listed(value, "[]", depth)
        elif kind.__name__ in ("function", "builtin_function_or_method", "type"):
            yield value.__name__
        elif kind.__module__ in ("fractions", "decimal", "numpy") or kind in (range, complex):
            yield str(shown(value)) if kind.__module__ == "fractions" else str(value)
        else:
            name = f"{kind.__name__}#{len(self._objects) + 1}"
            yield self._objects.setdefault(id(value), (value, name))[1]

    def _listed(self, items: Any, brackets: str, depth: int) -> Iterator[str]:
        yield brackets[0]
        for count, item in enumerate(items):
            yield ", " if count else ""
            yield from self._pieces(item, depth + 1)
        yield brackets[1]
