"""How the board is looked at: the mouse's tool, a traced cell and a pupil's own route."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from chalkgrid.files.tables.choices import Area, Choices
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.path.steps import Follow
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.checking.view import CheckedView
from chalkgrid.tabs.frame.view import ForDocument, ForProblem, Settings, Unsaved
from chalkgrid.tabs.path.words.results import Names, place


class PathTool(StrEnum):
    PRICES = "prices"
    WALLS = "walls"
    BLOCKS = "blocks"
    ROUTE = "route"


class Traced(NamedTuple):
    """A cell whose route was asked for, and how much work the run had done by then."""

    cell: Cell
    work: int


class Reading(NamedTuple):
    """How the board was read from its file, and what was in doubt."""

    path: Path
    choices: Choices
    area: Area
    preview: list[list[str]]
    other_sheets: tuple[str, ...]
    has_more: bool
    has_colours: bool
    may_be_digits: bool
    is_map: bool


@dataclass(frozen=True)
class PathView(CheckedView):
    tool: ForDocument[PathTool] = PathTool.PRICES
    keep_prices: ForDocument[bool] = False
    cell_names: ForDocument[bool] = False
    """Cells go by a spreadsheet's names."""
    own_route: ForDocument[tuple[Move, ...]] = ()
    own_start: ForDocument[int] = 0
    """The moves of a pupil's route, and which of the starts it leaves."""
    traced: ForProblem[Traced | None] = None
    seed: ForDocument[int] = 0
    lowest: ForDocument[int] = 1
    highest: ForDocument[int] = 9
    """Of the last random fill."""
    reading: Unsaved[ForDocument[Reading | None]] = None
    pointed_wall: Unsaved[ForDocument[tuple[Cell, int] | None]] = None

    @property
    def names(self) -> Names:
        return cell_name if self.cell_names else place

    def moved(self, before: Moment[PathState], now: Moment[PathState], is_playing: bool) -> Self:
        view = super().moved(before, now, is_playing)
        if not isinstance(now.state, PathState):
            return view
        is_left_behind = self.traced and is_playing and self.traced_in(now.state) is None
        return replace(view, traced=None) if is_left_behind else view

    def route_on(self, problem: PathProblem) -> list[Cell]:
        """The pupil's route, as far as this problem allows it."""
        starts = problem.graph.start_cells
        if self.tool is not PathTool.ROUTE or not starts:
            return []
        cells = [starts[self.own_start % len(starts)]]
        for move in self.own_route:
            if problem.graph.score(cells[-1], move.leads(cells[-1])) is None:
                break
            cells.append(move.leads(cells[-1]))
        return cells

    def traced_in(self, state: PathState) -> Cell | None:
        """The solved cell whose route was asked for at this point of the run."""
        if not self.traced or self.tool is not PathTool.PRICES or isinstance(state.step, Follow):
            return None
        cell, work = self.traced
        is_current = work == state.work and state.board.holds(cell)
        return cell if is_current and state.is_solved(cell) else None


def route_settings(problem: PathProblem, cells: list[Cell]) -> Settings:
    """The fields of a view that shows this route."""
    moves = tuple(Move.between(*step) for step in pairwise(cells))
    start = problem.graph.start_cells.index(cells[0])
    return {"tool": PathTool.ROUTE, "own_route": moves, "own_start": start}
