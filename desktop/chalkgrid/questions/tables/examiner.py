"""What a topic tells those who check a table for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.method import SheetMethod
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import MAX_SHEET_CELLS, Numbers, PupilWork, SheetMode
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Terrain

P = TypeVar("P")


class OtherRules(NamedTuple):
    """Rules that a pupil may have followed in place of those that were set."""

    problem: Any
    flags: Mapping[str, str]
    """By their names on the command line, to be added to `--exam`."""
    condition: Callable[[], str]
    """Such as “if the robot starts at the bottom left”."""
    is_exact: bool
    """The table that suggested them is right under them."""


class Examiner(ABC, Generic[P]):
    """A topic's problem has the fields `pupil_tables`, for the pupil's work, and `sheet`."""

    any_way_up = False
    """Whether a sheet may hold the board turned or mirrored."""
    kinds: Sequence[Kind] = ("count",)
    """What can be asked."""

    @abstractmethod
    def conventions(self, problem: P) -> list[Convention]:
        """Raises `InputError` for a problem that has no table to check."""

    def usual_conventions(self, problem: P) -> list[Convention]:
        """A few that explain most work, where all of them take long to try."""
        return []

    def asked(self, problem: P) -> Sequence[Kind]:
        """Unless the teacher says otherwise."""
        return self.kinds

    @abstractmethod
    def expected(self, problem: P, kind: Kind) -> Decimal | None:
        """The right answer, or None where there is no route."""

    def other_rules(self, problem: P, table: TableCheck, all_rules: bool) -> Iterator[OtherRules]:
        """The likeliest first. Without `all_rules`, only those that change few of its cells."""
        return iter(())

    @abstractmethod
    def terrain(self, problem: P) -> Terrain: ...

    @abstractmethod
    def prices(self, problem: P) -> Numbers:
        """The sheet's first table, with NaN in a cell that stays empty."""

    def repriced(self, problem: P, like: Convention, prices: Numbers) -> Convention | None:
        """The same table on other prices, where that makes sense."""
        return None

    @abstractmethod
    def largest(self, problem: P) -> float:
        """About the longest number of a table, quickly, for the width of its cells."""

    @abstractmethod
    def sheet_methods(self, problem: P) -> Sequence[SheetMethod]:
        """One for each thing that is asked."""

    def first_kind(self, problem: P) -> Kind:
        """That of the first of those methods."""
        return self.kinds[0]

    def with_sheet(self, problem: P, sheet: SheetMode) -> P:
        if sheet == problem.sheet:  # type: ignore[attr-defined]
            return problem
        changed: P = replace(problem, sheet=sheet)  # type: ignore[type-var]
        return changed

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

    def require_showable(self, problem: P) -> None:
        """Quickly raises `InputError` for a problem whose table cannot be put on the board."""
        if self.terrain(problem).size > MAX_SHEET_CELLS:
            raise InputError("A table is checked on at most {limit} cells.", limit=MAX_SHEET_CELLS)
