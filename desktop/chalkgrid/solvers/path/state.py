"""One moment of a run: a cursor that says how much of the shared table of costs is known."""

from typing import Self

import numpy as np

from chalkgrid.solvers.path.board import BLOCKED, Mask
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.steps import (
    Beat,
    Call,
    Finish,
    Hit,
    PathStep,
    Return,
    Solve,
    Wave,
)
from chalkgrid.solvers.path.visits import Visits
from chalkgrid.solvers.shared.call_tree import CallTree
from chalkgrid.solvers.shared.run import Cell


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
        self.wave = -1
        self._last_row = 0

    @property
    def is_filling(self) -> bool:
        return isinstance(self.step, Solve | Wave)

    def is_solved(self, cell: Cell) -> bool:
        reached = (self.board.wave_of(cell), cell[0]) <= (self.wave, self._last_row)
        return reached and not self.board.has(cell, BLOCKED)

    def solved(self, rows: range, columns: range) -> Mask:
        down = np.arange(rows.start, rows.stop, rows.step, dtype=np.int16)
        first_solved = self.board.waves - 1 - self.wave - down + (down > self._last_row)
        across = np.arange(columns.start, columns.stop, columns.step, dtype=np.int16)
        solved: Mask = across >= first_solved[:, None]
        return solved

    def apply(self, step: PathStep) -> None:
        self.step = step
        if isinstance(step, Solve):
            self.wave, self._last_row = self.board.wave_of(step.cell), step.cell[0]
            self.work += 1
        elif isinstance(step, Wave):
            self.wave, self._last_row = step.number, self.board.rows
            self.work += step.cells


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

    def is_waiting(self, cell: Cell) -> bool:
        depth = cell[0] + cell[1]
        return depth < len(self.calls) and self.calls[depth] == cell

    def is_solved(self, cell: Cell) -> bool:
        return self.visits[cell] > self.is_waiting(cell)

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
    """Recursion and waves on one clock. Asked about a cell, it answers for the waves."""

    def __init__(self, recursion: RecursionState, waves: WaveState) -> None:
        super().__init__(waves.costs)
        self.recursion, self.waves = recursion, waves
        self.position = 0

    @property
    def finish(self) -> Finish | None:
        return self.waves.finish and self.recursion.finish

    @property
    def sides(self) -> tuple[PathState, ...]:
        return self.recursion, self.waves

    def is_solved(self, cell: Cell) -> bool:
        return self.waves.is_solved(cell)

    def solved(self, rows: range, columns: range) -> Mask:
        return self.waves.solved(rows, columns)

    def apply(self, step: PathStep) -> None:
        assert isinstance(step, Beat)
        self.step = step
        for call in step.recursion:
            # Several of its steps share one beat, and so one position.
            self.recursion.position = self.position
            self.recursion.apply(call)
        for cell in step.waves:
            self.waves.apply(cell)
        self.position += 1
        self.work = max(self.recursion.work, self.waves.work)

    def copy(self) -> Self:
        other = super().copy()
        other.recursion, other.waves = self.recursion.copy(), self.waves.copy()
        return other
