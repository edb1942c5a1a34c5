"""Walls and blocked cells, and where they let a move be made."""

from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.shared.moves import DOWN, RIGHT, Move
from chalkgrid.solvers.shared.run import Cell

Flags = NDArray[np.uint8]
Mask = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)

WALL_RIGHT, WALL_BELOW, BLOCKED = 1, 2, 4


def moved(table: NDArray[T], move: Move) -> NDArray[T]:
    """Each entry is carried one move on; zeros come in over the edge."""
    rows, columns = table.shape
    carried = np.zeros(table.shape, table.dtype)
    if abs(move.down) < rows and abs(move.right) < columns:
        carried[_landed(move)] = table[_landed(move.times(-1))]
    return carried


def _landed(move: Move) -> tuple[slice, ...]:
    return tuple(slice(by, None) if by >= 0 else slice(by) for by in (move.down, move.right))


class Terrain:
    """A frozen value. It takes over the array that it is given."""

    def __init__(self, obstacles: Flags) -> None:
        self.rows: int = obstacles.shape[0]
        self.columns: int = obstacles.shape[1]
        if (obstacles[:, -1] & WALL_RIGHT).any() or (obstacles[-1] & WALL_BELOW).any():
            # The edge stops a move anyway; a wall on it would only make equal boards differ.
            obstacles = obstacles.copy()
            obstacles[:, -1] &= WALL_BELOW | BLOCKED
            obstacles[-1] &= WALL_RIGHT | BLOCKED
        self.obstacles: Flags = np.ascontiguousarray(obstacles)
        self.obstacles.flags.writeable = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def free(self) -> Mask:
        return self.obstacles < BLOCKED

    @cached_property
    def is_open(self) -> bool:
        return not self.obstacles.any()

    @cached_property
    def wall_count(self) -> int:
        sides = WALL_RIGHT, WALL_BELOW
        return sum(int(np.count_nonzero(self.obstacles & side)) for side in sides)

    @cached_property
    def blocked_count(self) -> int:
        return int(np.count_nonzero(self.obstacles & BLOCKED))

    @property
    def is_triangle(self) -> bool:
        """Whether just the cells right of the diagonal are blocked."""
        return self.rows == self.columns > 2 and np.array_equal(
            self.free, np.tri(self.rows, dtype=bool)
        )

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def has(self, cell: Cell, obstacle: int) -> bool:
        return bool(self.obstacles.item(cell) & obstacle)

    def landings(self, move: Move) -> Mask:
        """The cells on which a move can end. It jumps over blocks; a slide is several moves."""
        free = self.free
        landings = moved(free, move)
        landings &= free
        if not self.is_open:
            landings &= self._past_walls(move)
        return landings

    def _past_walls(self, move: Move) -> Mask:
        """A move needs some staircase of single steps its own way that crosses no wall."""
        across, along = Move(int(np.sign(move.right)), 0), Move(0, int(np.sign(move.up)))
        sideways, upright = self._gaps(across, WALL_RIGHT), self._gaps(along, WALL_BELOW)
        # stairs[k] marks the ends of open staircases that go this far across and k cells along.
        stairs = [np.ones(self.shape, np.bool_)]
        for _ in range(abs(move.up)):
            stairs.append(moved(stairs[-1], along) & upright)
        for _ in range(abs(move.right)):
            for k, narrower in enumerate(stairs):
                stairs[k] = moved(narrower, across) & sideways
                if k:
                    stairs[k] |= moved(stairs[k - 1], along) & upright
        return stairs[-1]

    def _gaps(self, step: Move, wall: int) -> Mask:
        """The cells that a single step enters without crossing a wall."""
        gaps: Mask = self.obstacles & wall == 0
        return moved(gaps, step) if step in (RIGHT, DOWN) else gaps

    def swept(self) -> Mask:
        """The cells that steps right and down come to from the top left, a row at a time."""
        reached, from_above = np.zeros(self.shape, np.bool_), self.landings(DOWN)
        places = np.arange(1, self.columns + 1, dtype=np.int16)
        entered = (places == 1) & (not self.has((0, 0), BLOCKED))
        for row, from_left in enumerate(self.landings(RIGHT)):
            if row:
                entered = reached[row - 1] & from_above[row]
            # A cell is reached if the row was entered since the last wall to its left.
            last_entry = np.maximum.accumulate(places * entered)
            reached[row] = last_entry >= np.maximum.accumulate(places * ~from_left)
        return reached
