"""How the board is looked at: its colouring and shape, the chosen square and the path on show."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

import msgspec

from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.kings.counting import LARGEST_MODULUS, KingsState
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.checking.view import CheckedView
from chalkgrid.tabs.frame.view import ForDocument, ForProblem

Colouring = Literal["plain", "through", "remainder"]


@dataclass(frozen=True)
class KingsView(CheckedView):
    colouring: ForDocument[Colouring] = "plain"
    modulus: ForDocument[Annotated[int, msgspec.Meta(ge=2, le=LARGEST_MODULUS)]] = 2
    triangle: ForDocument[bool] = False
    formula: ForDocument[bool] = False
    click_blocks: ForDocument[bool] = False
    square: ForProblem[Square | None] = None
    path: ForProblem[int | None] = None
    """The number, from 0, of the path on show."""
    chosen_at: ForProblem[int] = -1
    """For a square or a path chosen in mid-run, the squares counted by then."""

    def moved(self, before: Moment[KingsState], now: Moment[KingsState], is_playing: bool) -> Self:
        """What was chosen on the full board is forgotten on going back."""
        view = super().moved(before, now, is_playing)
        if not isinstance(now.state, KingsState):
            return view
        went_back = before.state.finished and not now.state.finished
        return replace(view, square=None, path=None) if went_back and self.chosen_at < 0 else view

    def selected(self, state: KingsState) -> Square | None:
        if self.square is None or not self._choice_stands(state):
            return None
        (column, row), problem = self.square, state.problem
        return self.square if 1 <= column <= problem.columns and 1 <= row <= problem.rows else None

    def subject(self, state: KingsState) -> Square:
        """The square whose paths are browsed."""
        return self.selected(state) or state.problem.target

    def focus(self, state: KingsState) -> Square:
        """The square whose count is explained."""
        if state.step is None or self.rank(state) is not None:
            return self.subject(state)
        return self.selected(state) or state.step.square

    def rank(self, state: KingsState) -> int | None:
        """`path`, where there is such a path now."""
        if self.path is None or not self._choice_stands(state):
            return None
        return self.path if 0 <= self.path < (state.count_at(self.subject(state)) or 0) else None

    def heat(self, state: KingsState) -> bool:
        """The heat map needs the whole count, and at least one path."""
        wanted = self.colouring == "through" and state.finished
        return wanted and bool(state.count_at(state.problem.target))

    def _choice_stands(self, state: KingsState) -> bool:
        """A choice made in mid-run gives way as soon as the run moves on."""
        return state.finished if self.chosen_at < 0 else state.counted == self.chosen_at
