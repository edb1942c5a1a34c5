"""What a topic tells those who check a table for it. It imports no Qt."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.finding import judge
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Terrain

P = TypeVar("P")

MAX_SHOWN_CELLS = 2500


class Examiner(ABC, Generic[P]):
    """A topic's problem keeps the pupil's work in a field called `pupil_tables`."""

    any_way_up = False
    """Whether a sheet may hold the board turned or mirrored."""

    def __init__(self) -> None:
        self._latest: tuple[P, list[TableCheck]] | None = None

    @abstractmethod
    def conventions(self, problem: P) -> list[Convention]:
        """Raises `InputError` for a problem that has no table to check."""

    @abstractmethod
    def terrain(self, problem: P) -> Terrain: ...

    @abstractmethod
    def name(self, problem: P, view: Any, cell: Cell) -> str: ...

    @abstractmethod
    def guesses(self, problem: P, tables: Sequence[Numbers]) -> Iterator[P]:
        """What a program may be solving, given the tab's problem and the program's own tables."""

    def with_pupil_tables(self, problem: P, pupil_tables: Sequence[PupilWork]) -> P:
        changed: P = replace(problem, pupil_tables=tuple(pupil_tables))  # type: ignore[type-var]
        return changed

    def pupil_tables(self, problem: Any) -> tuple[PupilWork, ...]:
        return tuple(problem.pupil_tables)

    def verdicts(self, problem: P) -> list[TableCheck]:
        """Of the tables in the pupil's work, and last of an empty one to type into."""
        if (latest := self._latest) is None or latest[0] is not problem:
            terrain = self.terrain(problem)
            if terrain.size > MAX_SHOWN_CELLS:
                raise InputError(
                    "A table is checked on at most {limit} cells.", limit=MAX_SHOWN_CELLS
                )
            if not (conventions := self.conventions(problem)):
                raise InputError("The start is blocked, so there is no route.")
            works = (*self.pupil_tables(problem), PupilWork.blank(*terrain.shape))
            latest = self._latest = problem, judge(works, conventions, self.any_way_up)
        return latest[1]
