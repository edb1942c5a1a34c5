"""The part of a view that says what is asked, and which of the pupil's tables is on show."""

from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from chalkgrid.playback.moment import Moment
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.questions.tables.sheet import Played, SheetState, Written
from chalkgrid.solvers.shared.judging.convention import Kind
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.tabs.frame.view import ForDocument, ForProblem, Unsaved, View

NO_HAND = Hand()
MOST_URGENT = -1
"""In place of a table's number: the first that has a mistake, or else a doubt."""


@dataclass(frozen=True)
class CheckedView(View):
    checking: ForDocument[bool] = False
    table: ForDocument[int] = 0
    ask: ForDocument[str] = ""
    """Such as "max min", where it is not what the rules ask."""
    explained: Unsaved[ForProblem[Cell | None]] = None
    judgement: Unsaved[ForProblem[Judgement | None]] = None
    """Only the view that a tab shows has it, never a document's."""
    hand: Unsaved[ForDocument[Hand]] = NO_HAND
    failing: Unsaved[ForProblem[bool]] = False
    """The board on which the table fails is on show in its place."""

    @property
    def asked(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in get_args(Kind) if kind in self.ask.split())

    def moved(self, before: Moment[Any], now: Moment[Any], is_playing: bool) -> Self:
        """The sheet follows its run, and any other table of a pupil's gives way to the run."""
        if isinstance(state := now.state, SheetState):
            step = state.step
            if isinstance(step, Played):
                hand, failing = Hand(step.cell, position=-1), step.line == "failure"
                return replace(self, hand=hand, explained=None, table=step.number, failing=failing)
            if isinstance(step, Written):
                return replace(self, hand=Hand(step.cell, position=-1))
            return (
                replace(self, failing=False, hand=self.hand._replace(position=0))
                if step is None
                else self
            )
        return replace(self, checking=False) if self.checking and now.position > 0 else self

    def number_in(self, judgement: Judgement) -> int:
        """Of the table on show. After the pupil's own comes an empty one to type into."""
        return judgement.first_to_show if self.table < 0 else min(self.table, len(judgement.tables))

    def table_in(self, judgement: Judgement) -> TableCheck:
        return [*judgement.tables, judgement.blank][self.number_in(judgement)]
