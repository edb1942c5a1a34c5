"""A large field of a problem, such as its prices, is a piece: stored once, under its digest."""

from collections.abc import Callable, Mapping

import msgspec

from chalkgrid.files.documents import decode, raw
from chalkgrid.files.reading import digest

_MIN_PIECE_BYTES = 10_000


def split(
    problem: msgspec.Raw, put: Callable[[str, msgspec.Raw], None]
) -> tuple[msgspec.Raw, dict[str, str]]:
    """The problem without its pieces, and the key under which each was `put`, by field."""
    if len(problem) < _MIN_PIECE_BYTES:
        return problem, {}
    small, keys = {}, {}
    for name, value in decode(problem, dict[str, msgspec.Raw]).items():
        if len(value) < _MIN_PIECE_BYTES:
            small[name] = value
        else:
            keys[name] = digest(memoryview(value))
            put(keys[name], value)
    return raw(small), keys


def join(
    problem: msgspec.Raw, keys: Mapping[str, str], get: Callable[[str], msgspec.Raw]
) -> msgspec.Raw:
    if not keys:
        return problem
    pieces = {name: get(key) for name, key in keys.items()}
    return raw(decode(problem, dict[str, msgspec.Raw]) | pieces)
