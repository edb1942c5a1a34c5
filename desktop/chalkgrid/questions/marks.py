"""One row of a class's marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from chalkgrid.errors import InputError
from chalkgrid.questions.verdict import Reason, ShownWork, Standing, Verdict, of_equal_parts

Column = int | str
"""A task's number, or a kind of table in workbooks."""
WHOLE = 0
"""In place of a task's number, for a workbook as a whole."""


@dataclass(frozen=True)
class MarkedFile:
    file: str = ""
    """From the folder on, with forward slashes."""
    pupil: str = ""
    """The name in a handed-in file."""
    grades: Mapping[Column, Verdict] = field(default_factory=dict)
    mistakes: frozenset[tuple[Column, Reason]] = frozenset()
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
    """The same pupil's fullest file, whose row counts the answers of this one too."""
    keys: Mapping[Column, str] = field(default_factory=dict)
    """For each of `parts`, whose work it is and a digest of it. A teacher's score goes by this."""
    teacher_scores: Mapping[Column, float] = field(default_factory=dict)
    """For some of `parts`. The verdicts stay as judged, so a score can be taken back."""

    @property
    def name(self) -> str:
        return self.pupil or str(PurePosixPath(self.file).with_suffix(""))

    @property
    def has_tasks(self) -> bool:
        return bool(self.pupil and self.grades)

    @property
    def judged(self) -> Mapping[Column, Verdict]:
        """What is worth one point each: the tasks, or the workbook."""
        return {WHOLE: self.verdict} if self.verdict else self.grades

    @property
    def parts(self) -> Mapping[Column, Verdict]:
        """The same as they count. One that the teacher has scored is a `look` with a score."""
        return dict(self.judged) | {
            at: self.judged[at]._replace(standing="look", score=score)
            for at, score in self.teacher_scores.items()
        }

    @property
    def counted_mistakes(self) -> list[tuple[Column, Reason]]:
        """Without those that the teacher has forgiven with a whole point."""
        return sorted(each for each in self.mistakes if self.teacher_scores.get(each[0]) != 1)

    @property
    def standing(self) -> Standing:
        return of_equal_parts(list(self.judged.values())).standing if self.judged else "look"

    @property
    def is_right(self) -> bool:
        return self.standing == "right"

    @property
    def score_so_far(self) -> float:
        return round(sum(part.score or 0 for part in self.parts.values()), 2)

    @property
    def score(self) -> float | None:
        """None while anything is still to be looked at."""
        scores = [part.score for part in self.parts.values()]
        return self.score_so_far if scores and None not in scores else None
