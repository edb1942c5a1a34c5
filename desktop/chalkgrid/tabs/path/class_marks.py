"""What marking a folder found."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.judging.verdict import Verdict


class MarkedFile(NamedTuple):
    file: str
    """From the folder on, with forward slashes."""
    problem: PathProblem | None = None
    verdicts: tuple[Verdict, ...] = ()
    error: InputError | None = None
    repeats: str | None = None
    """An earlier file with the very same bytes."""

    @property
    def judged(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_sure]

    @property
    def is_right(self) -> bool:
        return bool(self.judged) and all(verdict.is_right for verdict in self.judged)

    def worst(self, kind: str | None = None) -> Verdict | None:
        """The first table that is not right, or else the first of all."""
        tables = (each for each in self.judged if kind in (None, each.convention.kind))
        return min(tables, key=lambda verdict: verdict.is_right, default=None)


@dataclass(frozen=True, eq=False)
class ClassMarks:
    folder: Path
    rules_of: PathProblem
    files: list[MarkedFile]
