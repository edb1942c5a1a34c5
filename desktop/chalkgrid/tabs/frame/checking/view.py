"""The part of a view that says which of the pupil's tables is on show."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from chalkgrid.errors import InputError
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.view import ForDocument, ForProblem, Unsaved, View


@dataclass(frozen=True)
class CheckedView(View):
    checking: ForDocument[bool] = False
    table: ForDocument[int] = 0
    explained: Unsaved[ForProblem[Cell | None]] = None

    def moved(self, before: Moment[Any], now: Moment[Any], is_playing: bool) -> Self:
        """The pupil's table gives way to the run."""
        return replace(self, checking=False) if self.checking and now.position > 0 else self

    def verdict(self, examiner: Examiner[P], problem: P) -> TableCheck | None:
        """None unless a table is on show."""
        with suppress(InputError):
            if self.checking:
                verdicts = examiner.verdicts(problem)
                return verdicts[max(0, min(self.table, len(verdicts) - 1))]
        return None
