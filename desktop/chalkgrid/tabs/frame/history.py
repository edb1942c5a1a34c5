"""Undo, as a stack of whole values."""

from collections.abc import Callable
from typing import Generic, TypeVar

MAX_EDITS = 200
MAX_BYTES = 120_000_000

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, present: T, weight: Callable[[T], int]) -> None:
        self.present = present
        self.past: list[T] = []
        self.future: list[T] = []
        self._weight = weight
        self._gesture: object = None

    def change(self, value: T, gesture: object = None) -> None:
        """Changes in a row that carry the same gesture object are undone as one."""
        if not self.continues(gesture):
            self.past.append(self.present)
        self.present, self.future, self._gesture = value, [], gesture
        while len(self.past) > MAX_EDITS or sum(map(self._weight, self.past[1:])) > MAX_BYTES:
            del self.past[0]

    def continues(self, gesture: object) -> bool:
        return gesture is not None and gesture is self._gesture

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[T], target: list[T]) -> None:
        if source:
            target.append(self.present)
            self.present, self._gesture = source.pop(), None
