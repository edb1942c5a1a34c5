"""The arithmetic chessboard: a square's count is the sum of the counts one move behind it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from chalkgrid.solvers.kings.board import Wave, as_seen, index_of, squares_of
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Heading, Order
from chalkgrid.solvers.shared.spread import Counts, Places, spread
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Mask, Terrain, moved

MAX_COUNTED_SINGLY = 64


class Chessboard:
    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self._shape = journey.rows, journey.columns
        self._order = Order(self._shape, journey.heading)
        if journey.fill == "rows":
            leftwards = any(move.up == 0 and move.right < 0 for move in journey.moves)
            self._order = Order(self._shape, Heading(-1, 0), leftwards)
        up, right = np.ogrid[journey.rows : 0 : -1, 1 : journey.columns + 1]
        right, up = right - journey.start.column, up - journey.start.row
        self.outside: Mask = np.asarray(journey.is_behind(right, up))
        """Behind the start, or above the diagonal where that is forbidden."""
        if journey.under_diagonal:
            self.outside |= up > right
        if journey.fill == "rows":
            self.outside |= up < 0
        in_play = np.bincount(self._order.waves_of(*map(range, self._shape))[~self.outside])
        self._numbers: list[int] = np.flatnonzero(in_play).tolist()
        self.waves, self.squares = len(self._numbers), int(in_play.sum())

    @cached_property
    def terrain(self) -> Terrain:
        obstacles, rows = np.zeros(self._shape, np.uint8), self.journey.rows
        for square in self.journey.blocks:
            obstacles[square.cell(rows)] = BLOCKED
        for square, beyond in self.journey.walls:
            if beyond.row == square.row:
                obstacles[square.cell(rows)] |= WALL_RIGHT
            else:
                obstacles[beyond.cell(rows)] |= WALL_BELOW
        return Terrain(obstacles)

    @cached_property
    def _landings(self) -> dict[Move, Mask]:
        in_play = Terrain(self.terrain.obstacles | self.outside * np.uint8(BLOCKED))
        return {move: in_play.landings(move) for move in self.journey.moves}

    def wave(self, index: int) -> Wave:
        line = self._order.places(self._numbers[index])
        places = np.arange(line.start, line.stop, line.step)[:: -1 if self._order.backwards else 1]
        return self._wave_at(places[~self.outside.ravel()[places]])

    def sources(self, square: Square) -> Iterator[Square]:
        reached, rows = dict.fromkeys(self.journey.moves, square), self.journey.rows
        while reached:
            reached = {
                move: Square(at.column - move.right, at.row - move.up)
                for move, at in reached.items()
                if (move.slides or at == square) and self._landings[move][at.cell(rows)]
            }
            yield from reached.values()

    def rays(self, square: Square) -> dict[Move, int]:
        """How many of a square's sources lie behind it along each move, without visiting them."""
        (row, column), back = square.cell(self.journey.rows), np.arange(max(self._shape))
        found = {}
        for move, possible in self._landings.items():
            rows = (row - back * move.down).clip(0, self.journey.rows - 1)
            columns = (column - back * move.right).clip(0, self.journey.columns - 1)
            # The last square on the board is too near the edge to be landed on: there is a False.
            length = int(possible[rows, columns].argmin())
            found[move] = length if move.slides else min(length, 1)
        return found

    def count(self, counts: Counts) -> Iterator[Wave | None]:
        is_small = self.squares <= MAX_COUNTED_SINGLY
        return self.count_singly(counts) if is_small else self.count_by_waves(counts)

    def count_singly(self, counts: Counts) -> Iterator[Wave]:
        """There is one path to the start. Any other square adds up the squares that lead to it."""
        start, blocks = self.journey.start, self.journey.blocks
        for wave in map(self.wave, range(self.waves)):
            for square in squares_of(wave):
                if square in blocks:
                    paths = 0
                elif square == start:
                    paths = 1
                else:
                    paths = sum(counts[index_of(source)] for source in self.sources(square))
                counts[index_of(square)] = paths
            yield wave

    def count_by_waves(self, counts: Counts) -> Iterator[Wave | None]:
        """The same, with a whole wave in each NumPy operation."""
        leaving = {move: moved(lands, move.times(-1)) for move, lands in self._landings.items()}
        waves = self._spread(counts, self.journey.start, self.journey.heading, leaving)
        if self.journey.fill == "rows":
            # A row cannot be added up at once, so the diagonals go first, unseen.
            yield from (None for _ in waves)
            yield from map(self.wave, range(self.waves))
        else:
            shown = {number: index for index, number in enumerate(self._numbers)}
            yield from (
                self.wave(shown[number]) for number, _ in enumerate(waves) if number in shown
            )

    def count_onward(self, onward: Counts) -> Iterator[Wave]:
        back = {Move(-m.right, -m.up, m.slides): lands for m, lands in self._landings.items()}
        waves = self._spread(onward, self.journey.target, self.journey.heading.turned(), back)
        return map(self._wave_at, waves)

    def _spread(
        self, counts: Counts, square: Square, heading: Heading, leaving: dict[Move, Mask]
    ) -> Iterator[Places]:
        cell = square.cell(self.journey.rows)
        is_free = not (self.outside[cell] or square in self.journey.blocks)
        seeds = np.array(([cell[0] * self.journey.columns + cell[1]] if is_free else []), np.intp)
        ways = {move: leaves.ravel().__getitem__ for move, leaves in leaving.items()}
        return spread(as_seen(counts).ravel(), seeds, Order(self._shape, heading), ways)

    def _wave_at(self, places: Places) -> Wave:
        rows, columns = np.divmod(places, self.journey.columns)
        return columns, self.journey.rows - 1 - rows
