"""One moment of a run: a cursor that says how much of the shared table of costs is known."""

from typing import Self

import numpy as np

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.frontier import Entry, Frontier
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.steps import (
    Beat,
    Call,
    Finish,
    Hit,
    PathStep,
    Return,
    Settle,
    Solve,
    Wave,
)
from chalkgrid.solvers.path.visits import Visits
from chalkgrid.solvers.shared.call_tree import CallTree
from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask


class PathState:
    """What every method's state has."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self.problem = costs.problem
        self.board = costs.board
        self.step: PathStep | None = None
        self.work = 0
        """Calls made, or cells solved."""

    @property
    def finish(self) -> Finish | None:
        return self.step if isinstance(self.step, Finish) else None

    @property
    def sides(self) -> tuple["PathState", ...]:
        """The boards to show: two in a race."""
        return (self,)

    def is_solved(self, cell: Cell) -> bool:
        raise NotImplementedError

    def solved(self, rows: range, columns: range) -> Mask:
        """`is_solved` for many cells at once; what it says of a blocked cell means nothing."""
        raise NotImplementedError

    def apply(self, step: PathStep) -> None:
        raise NotImplementedError

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other


class WaveState(PathState):
    def __init__(self, costs: Costs) -> None:
        super().__init__(costs)
        self.order = self.problem.order
        self.wave = -1
        self._last: Cell | None = None
        """Of a wave that is filled cell by cell."""

    @property
    def is_filling(self) -> bool:
        return isinstance(self.step, Solve | Wave)

    def is_solved(self, cell: Cell) -> bool:
        if self.board.has(cell, BLOCKED):
            return False
        if self._last:
            return self.order.turn_of(cell) <= self.order.turn_of(self._last)
        return self.order.wave_of(cell) <= self.wave

    def solved(self, rows: range, columns: range) -> Mask:
        solved: Mask = self.order.waves_of(rows, columns) <= self.wave
        if self._last:
            wave = self.order.cells(self.wave)
            for row, column in wave[wave.index(self._last) + 1 :]:
                if row in rows and column in columns:
                    solved[rows.index(row), columns.index(column)] = False
        return solved

    def apply(self, step: PathStep) -> None:
        self.step = step
        if isinstance(step, Solve):
            self.wave, self._last = self.order.wave_of(step.cell), step.cell
            self.work += 1
        elif isinstance(step, Wave):
            self.wave = step.number
            self.work += step.cells


class FrontierState(PathState):
    costs: Frontier

    def __init__(self, costs: Frontier) -> None:
        super().__init__(costs)
        self.queued = len(costs.graph.start_cells)

    @property
    def turn(self) -> int:
        return self.work + 1

    def is_solved(self, cell: Cell) -> bool:
        return 0 < self.costs.settled_on.item(cell) <= self.turn

    def solved(self, rows: range, columns: range) -> Mask:
        turns = self.costs.settled_on[as_slice(rows), as_slice(columns)]
        return (turns > 0) & (turns <= self.turn)

    def waiting(self, rows: range, columns: range) -> Mask:
        """The cells in the queue."""
        turns = self.costs.queued_on[as_slice(rows), as_slice(columns)]
        return (turns > 0) & (turns <= self.turn) & ~self.solved(rows, columns)

    def queue(self) -> list[Entry]:
        cells = np.argwhere(self.waiting(*map(range, self.board.shape))).tolist()
        return sorted(self.costs.entry((row, column), self.turn) for row, column in cells)

    def apply(self, step: PathStep) -> None:
        self.step = step
        if isinstance(step, Settle):
            self.work, self.queued = self.work + 1, step.queued


class RecursionState(PathState):
    def __init__(self, costs: Costs) -> None:
        super().__init__(costs)
        self.calls: list[Cell] = []
        """The calls that have not returned yet, which form a path from the start."""
        self.visits = Visits()
        self.tree = CallTree()
        self.position = 0
        self.hits = 0
        self.cells_seen = 0

    def is_solved(self, cell: Cell) -> bool:
        visits = self.visits[cell]
        return visits > 1 or (visits == 1 and cell not in self.calls)

    def solved(self, rows: range, columns: range) -> Mask:
        returns = self.visits.table(rows, columns)
        for row, column in self.calls:
            if row in rows and column in columns:
                returns[rows.index(row), columns.index(column)] -= 1
        return returns > 0

    def apply(self, step: PathStep) -> None:
        self.step = step
        self.position += 1
        if isinstance(step, Return):
            self.calls.pop()
            self.tree.solutions += step.milestone
            self.tree.leave(self.position)
        elif isinstance(step, Call):
            is_new = self.visits.add(step.cell) == 1
            self.work += 1
            self.cells_seen += is_new
            self.calls.append(step.cell)
            self.tree.enter(step.cell, self.position, "" if is_new else "repeat")
        elif isinstance(step, Hit):
            self.work += 1
            self.hits += 1
            self.visits.add(step.cell)
            self.tree.enter(step.cell, self.position, "hit")
            self.tree.leave(self.position)

    def copy(self) -> Self:
        other = super().copy()
        other.calls, other.visits = self.calls.copy(), self.visits.copy()
        other.tree = self.tree.copy()
        return other


class RaceState(PathState):
    """Two methods on one clock. Asked about a cell, it answers for the second."""

    def __init__(self, problem: PathProblem, first: PathState, second: PathState) -> None:
        super().__init__(second.costs)
        self.problem, self.first, self.second = problem, first, second
        self.position = 0

    @property
    def finish(self) -> Finish | None:
        return self.first.finish and self.second.finish

    @property
    def sides(self) -> tuple[PathState, ...]:
        return self.first, self.second

    def is_solved(self, cell: Cell) -> bool:
        return self.second.is_solved(cell)

    def solved(self, rows: range, columns: range) -> Mask:
        return self.second.solved(rows, columns)

    def apply(self, step: PathStep) -> None:
        assert isinstance(step, Beat)
        self.step = step
        for part in step.first:
            if isinstance(self.first, RecursionState):
                # Several of its steps share one beat, and so one position.
                self.first.position = self.position
            self.first.apply(part)
        for part in step.second:
            self.second.apply(part)
        self.position += 1
        self.work = max(self.first.work, self.second.work)

    def copy(self) -> Self:
        other = super().copy()
        other.first, other.second = self.first.copy(), self.second.copy()
        return other
