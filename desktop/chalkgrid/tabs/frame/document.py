"""A problem with its view, its history and its file. The user's work is one; so is each slide."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple

from chalkgrid.files.documents import MAX_MEGABYTES, SUFFIX
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.history import History
from chalkgrid.tabs.frame.topic import Topic
from chalkgrid.tabs.frame.view import Lifetime, V

_FEW_CELLS = 3


class Source(NamedTuple):
    path: Path
    digest: str = ""
    """Of the file as it was read or written, where Save would write over it."""


def source_of(path: Path) -> Source:
    return Source(path, digest(read_bytes(path, MAX_MEGABYTES)))


@dataclass(eq=False)
class _Origin(Generic[P, V]):
    """Shared by a line of edits: where it began, and how it is looked at."""

    stored: P | None
    source: Source | None
    view: V


class Document(Generic[P, V]):
    def __init__(
        self, topic: Topic[P, V, Any], problem: P, view: V, source: Source | None = None
    ) -> None:
        self.topic = topic
        self.modified = False
        first = problem, _Origin[P, V](problem, source, view)
        self.history = History(first, lambda version: topic.weight(version[0]))

    @property
    def problem(self) -> P:
        return self.history.present[0]

    @property
    def origin(self) -> _Origin[P, V]:
        return self.history.present[1]

    @property
    def view(self) -> V:
        return self.origin.view

    @property
    def source(self) -> Source | None:
        return self.origin.source

    @property
    def folder(self) -> Path:
        """Where its pictures and tables are offered to go."""
        return self.source.path.parent if self.source else Path.home()

    @property
    def is_imported(self) -> bool:
        """It was read from another program's file, such as a workbook, which Save leaves alone."""
        source = self.source
        if source is None or source.digest or self.topic.format.own_file:
            return False
        return source.path.suffix != SUFFIX

    @property
    def has_unsaved_work(self) -> bool:
        """A workbook holds no rules, so trying it under others leaves nothing to save."""
        stored = self.origin.stored
        if self.modified and self.is_imported and stored is not None:
            return not self.topic.differs_in_rules_alone(stored, self.problem)
        return self.modified

    @property
    def is_tinkering(self) -> bool:
        """A few cells changed on an example are not worth a question in front of a class."""
        stored = self.origin.stored
        if self.source or stored is None:
            return False
        return self.topic.difference(stored, self.problem) <= _FEW_CELLS

    def set_view(self, view: V) -> None:
        self.origin.view = view

    def edit(self, problem: P, gesture: object = None) -> None:
        self._go(lambda: self.history.change((problem, self.origin), gesture))

    def refit(self, problem: P) -> None:
        """Put an equal problem in its place, with nothing to undo."""
        self.history.present = problem, self.origin

    def switch_to(self, problem: P, view: V) -> None:
        """Begin on another problem, leaving the present one and its file an undo away."""
        self._go(lambda: self.history.change((problem, _Origin(problem, None, view))))

    def undo(self) -> None:
        self._go(self.history.undo)

    def redo(self) -> None:
        self._go(self.history.redo)

    def store(self, problem: P | None, source: Source | None) -> None:
        """Note what is safe on disk, and where; None if nothing is."""
        self.origin.stored, self.origin.source = problem, source
        self.modified = self.problem != problem

    def _go(self, move: Callable[[], None]) -> None:
        self.set_view(self.view.after(Lifetime.PROBLEM))
        move()
        self.modified = self.problem != self.origin.stored
