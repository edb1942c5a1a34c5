"""How the board is looked at: the mouse's tool, a traced cell and a pupil's own route."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from chalkgrid.files.tables.choices import Area, Choices
from chalkgrid.solvers.path.board import BLOCKED, START, Board, neighbour
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.path.steps import Follow
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import ForDocument, ForProblem, Unsaved, View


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
class PathView(View):
    tool: ForDocument[PathTool] = PathTool.PRICES
    keep_prices: ForDocument[bool] = False
    own_route: ForDocument[tuple[int, ...]] = ()
    """The moves of a pupil's route."""
    traced: ForProblem[Traced | None] = None
    seed: ForDocument[int] = 0
    lowest: ForDocument[int] = 1
    highest: ForDocument[int] = 9
    """Of the last random fill."""
    reading: Unsaved[ForDocument[Reading | None]] = None
    pointed_wall: Unsaved[ForDocument[tuple[Cell, int] | None]] = None

    def route_on(self, board: Board) -> list[Cell]:
        """The pupil's route, as far as this board allows it."""
        if self.tool is not PathTool.ROUTE or board.has(START, BLOCKED):
            return []
        cells = [START]
        for move in self.own_route:
            if not board.allows(cells[-1], move):
                break
            cells.append(neighbour(cells[-1], move))
        return cells

    def traced_in(self, state: PathState) -> Cell | None:
        """The solved cell whose route was asked for at this point of the run."""
        if not self.traced or self.tool is not PathTool.PRICES or isinstance(state.step, Follow):
            return None
        cell, work = self.traced
        on_board = 0 <= cell[0] < state.board.rows and 0 <= cell[1] < state.board.columns
        return cell if on_board and work == state.work and state.is_solved(cell) else None
