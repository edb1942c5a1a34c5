"""One row of a class's marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from chalkgrid.errors import InputError
from chalkgrid.questions.verdict import ShownWork, Verdict

Column = int | str
"""A task's number, or a kind of table in workbooks."""


@dataclass(frozen=True)
class MarkedFile:
    file: str = ""
    """From the folder on, with forward slashes."""
    pupil: str = ""
    """The name in a handed-in file."""
    grades: Mapping[Column, Verdict] = field(default_factory=dict)
    mistakes: frozenset[tuple[Column, str]] = frozenset()
    """Each with its task's number, or with 0 in a workbook."""
    verdict: Verdict | None = None
    """On a workbook as a whole. Its `grades` then have one for each thing that is asked."""
    fits: Mapping[str, str] | None = None
    """The rules, by their flags' names, under which a workbook would be right."""
    board: tuple[str, str] | None = None
    """Digests of a workbook's prices and of its obstacles, to compare it with the class's."""
    remark: str = ""
    shown: ShownWork | None = None
    """Where there is no grade to open."""
    data: Mapping[str, object] = field(default_factory=dict)
    """For the JSON."""
    error: InputError | None = None
    repeats: str | None = None
    """An earlier file with the very same bytes."""
    namesake: str | None = None
    """The same pupil's latest file, which counts in place of this one."""

    @property
    def name(self) -> str:
        return self.pupil or str(PurePosixPath(self.file).with_suffix(""))

    @property
    def is_right(self) -> bool:
        return bool(self.grades) and all(grade.is_right for grade in self.grades.values())

    @property
    def score(self) -> float:
        return round(sum(grade.score or 0 for grade in self.grades.values()), 2)
