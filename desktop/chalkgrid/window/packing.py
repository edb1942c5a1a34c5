"""Problems to JSON and back, each only once however many slides show it. Off the GUI thread."""

from collections.abc import Callable, Mapping

import msgspec

from chalkgrid.files import pieces
from chalkgrid.topics import load_topic

Packed = tuple[msgspec.Raw, dict[str, str]]


class Packer:
    def __init__(self, put: Callable[[str, msgspec.Raw], None]) -> None:
        self._put = put
        self._earlier: list[tuple[object, Packed]] = []
        self._packed: list[tuple[object, Packed]] = []

    def pack(self, tab: str, problem: object) -> Packed:
        # By identity, because comparing two big boards takes as long as drawing one.
        known = (packed for each, packed in (*self._packed, *self._earlier) if each is problem)
        packed = next(known, None) or pieces.split(
            load_topic(tab).format.encode(problem), self._put
        )
        self._packed.append((problem, packed))
        return packed

    def forget_unused(self) -> None:
        """Remember only what has been packed since the last call."""
        self._earlier, self._packed = self._packed, []


def unpack(
    tab: str, problem: msgspec.Raw, keys: Mapping[str, str], get: Callable[[str], msgspec.Raw]
) -> object:
    return load_topic(tab).format.decode(pieces.join(problem, keys, get))
