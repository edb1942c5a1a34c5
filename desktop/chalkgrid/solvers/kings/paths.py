"""The k-th path to a square, found from the counts without listing the paths before it.

A square's paths come in groups, one for each square that it adds. The number picks a group, and
with it the last move; what is left of the number picks a path to the square that move came from.
"""

from itertools import pairwise
from typing import NamedTuple

from chalkgrid.solvers.kings.board import CountBoard, index_of
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.kings.scales import Scales
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.squares import Square


class Leg(NamedTuple):
    """One move of a path; a slide goes `times` times as far."""

    move: Move
    times: int


def path_to(board: CountBoard, counts: Counts, square: Square, rank: int) -> list[Square]:
    """The squares on which path number `rank`, from 0, stops, the start first."""
    _require_rank(counts, square, rank)
    path = [square]
    while True:
        for source in board.sources(path[-1]):
            group = counts[index_of(source)]
            if rank < group:
                path.append(source)
                break
            rank -= group
        else:
            return path[::-1]


def legs_of(journey: Journey, path: list[Square]) -> list[Leg]:
    return [
        Leg(move, times)
        for here, there in pairwise(path)
        for move in journey.moves
        if (times := move.times_in(there.column - here.column, there.row - here.row))
    ]


def ordered_sums(journey: Journey, legs: list[Leg]) -> dict[Move, list[int]]:
    """A sliding piece splits its distance along each direction into an ordered sum."""
    sums = {
        move: [leg.times for leg in legs if leg.move == move]
        for move in journey.moves
        if move.slides
    }
    return {move: parts for move, parts in sums.items() if parts}


def placing(scales: Scales, counts: Counts, square: Square, rank: int) -> list[int]:
    """The weights of way number `rank`, negative on the load's pan. They add up to the mass."""
    _require_rank(counts, square, rank)
    mass, rows = index_of(square)
    placed = []
    for used in range(rows, 0, -1):
        mirror = -1 if mass < 0 else 1
        for sign, rest in scales.choices(abs(mass), used):
            group = counts[abs(rest), used - 1]
            if rank < group:
                placed.append(mirror * sign * scales.weighing.weights[used - 1])
                mass = mirror * rest
                break
            rank -= group
    return [weight for weight in placed if weight]


def _require_rank(counts: Counts, square: Square, rank: int) -> None:
    if not 0 <= rank < counts[index_of(square)]:
        raise IndexError(f"no such path to {square}")
