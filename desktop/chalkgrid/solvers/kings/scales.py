"""The weights problem as a count board: row k weighs each mass with the first k weights.

The next weight stays in its box, joins the other weights or, on two pans, joins the load.
Swapping the pans turns a mass of −m into m, so the board needs no negative columns.
"""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from chalkgrid.solvers.kings.board import Wave, index_of
from chalkgrid.solvers.kings.problem import Weighing
from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.squares import Square


class Scales:
    def __init__(self, weighing: Weighing) -> None:
        self.weighing = weighing
        self.waves = weighing.rows
        self._heaviest = list(accumulate(weighing.weights, initial=0))
        self.squares = sum(self._heaviest) + self.waves
        self._signs = (0, 1, -1)[: weighing.pans + 1]

    def wave(self, index: int) -> Wave:
        masses = np.arange(self._heaviest[index] + 1)
        return masses, np.full_like(masses, index)

    def choices(self, mass: int, used: int) -> Iterator[tuple[int, int]]:
        """The last weight's sign (0 where it is left out), and the mass left for the others."""
        if used == 0:
            return
        for sign in self._signs:
            rest = mass - sign * self.weighing.weights[used - 1]
            if abs(rest) <= self._heaviest[used - 1] and (rest >= 0 or self.weighing.pans == 2):
                yield sign, rest

    def sources(self, square: Square) -> Iterator[Square]:
        for _, rest in self.choices(*index_of(square)):
            yield Square(abs(rest) + 1, square.row - 1)

    def count(self, counts: Counts) -> Iterator[Wave]:
        counts[0, 0] = 1
        for used in range(self.waves):
            for mass in range(self._heaviest[used] + 1):
                for _, rest in self.choices(mass, used):
                    counts[mass, used] += counts[abs(rest), used - 1]
            yield self.wave(used)

    def count_onward(self, onward: Counts) -> Iterator[Wave]:
        onward[index_of(self.weighing.target)] = 1
        for used in reversed(range(self.waves)):
            for mass in np.flatnonzero(onward[:, used]).tolist():
                for _, rest in self.choices(mass, used):
                    onward[abs(rest), used - 1] += onward[mass, used]
            yield self.wave(used)
