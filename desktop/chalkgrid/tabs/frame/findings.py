"""What has been worked out from one problem, apart from its run."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from chalkgrid.playback.jobs import Job, Jobs
from chalkgrid.solvers.shared.run import Report, unreported

T = TypeVar("T")


class Fact(NamedTuple, Generic[T]):
    key: Hashable
    work: Callable[[Report], T]
    is_quick: bool = False


class Findings:
    """Without `jobs`, as in an export, only quick facts are ever known."""

    def __init__(self, jobs: Jobs | None = None, found: Callable[[], None] = lambda: None) -> None:
        self._jobs, self._found = jobs, found
        self._values: dict[Hashable, Any] = {}
        self._asked: set[Hashable] = set()
        # Weakly, or a job and its findings would keep each other, and a huge board, in memory.
        self._working: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()

    def known(self, fact: Fact[T]) -> T | None:
        return self._values.get(fact.key)

    def was_asked(self, fact: Fact[T]) -> bool:
        return fact.key in self._asked

    def is_awaited(self, fact: Fact[T]) -> bool:
        return self.was_asked(fact) and fact.key not in self._values

    def get(self, fact: Fact[T]) -> T | None:
        """The fact, or None while a job works it out unseen, one fact at a time."""
        if fact.key not in self._values:
            if fact.is_quick:
                self._values[fact.key] = fact.work(unreported)
            elif not self.was_asked(fact) and not any(map(Job.is_alive, self._working.values())):
                self.start(fact, "")
        return self.known(fact)

    def start(self, fact: Fact[T], title: str, then: Callable[[], None] = lambda: None) -> None:
        """Work a fact out afresh; with a title it shows its progress, and Escape stops it."""
        if self._jobs:
            earlier = self._working.get(fact.key)
            self._jobs.cancel(lambda job: job is earlier)
            done = partial(self._store, fact.key, then)
            self._asked.add(fact.key)
            self._working[fact.key] = self._jobs.start(title, fact.work, done)

    def _store(self, key: Hashable, then: Callable[[], None], value: object) -> None:
        self._values[key] = value
        then()
        self._found()
