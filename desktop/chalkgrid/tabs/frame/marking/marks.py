"""What marking a folder found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import TaskSet
from chalkgrid.tabs.frame.grade import Grade, ShownWork

Column = int | str
"""A task's number, or a kind of table in workbooks."""


@dataclass(frozen=True)
class MarkedFile:
    file: str = ""
    """From the folder on, with forward slashes."""
    pupil: str = ""
    """The name in a handed-in file."""
    grades: Mapping[Column, Grade] = field(default_factory=dict)
    mistakes: frozenset[tuple[Column, str]] = frozenset()
    """Each with its task's number, or with 0 in a workbook."""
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
        return round(sum(grade.score for grade in self.grades.values()), 2)


@dataclass(frozen=True, eq=False)
class ClassMarks:
    folder: Path
    files: list[MarkedFile]
    given: TaskSet | None = None
    is_own_copy: bool = False
    """The tasks are those of the teacher's file in the folder, not those that most files carry."""
