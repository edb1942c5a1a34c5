"""Fresh journeys and weighings, in which no usual mistake gives the right answer.

A journey is as hard if it has the same board, start and target, as many blocks and walls, as many
squares to fill in, and an answer of as many digits. A weighing has as many weights, of the same
total, so that its table has the same size, and about the same mass.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, product
from math import ceil, isqrt
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.kings.board import index_of, zeros
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import count_board, count_paths
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Wall, Weighing
from chalkgrid.solvers.shared.choosing import TOO_EASY, fair_changes, soundest
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import Mask

T = TypeVar("T", Square, Wall)

_ATTEMPTS, _MAX_COMPARED = 24, 3
_MAX_VARIED_SQUARES = 2500
"""No task and no worksheet has a larger board."""
_MAX_CHECKED_SQUARES = 200
_MAX_SQUARES_TRIED = 6000
_MAX_ADDED_BLOCKS = 3
_MAX_TRIED_SINGLY = 4
_MASS_TOLERANCE = 1 / 4
_SIDE_BY_HAND, _MAX_PATHS_BY_HAND = 12, 9999
_WEIGHTS_BY_HAND = {1: 7, 2: 5}
"""By pans."""
_MAX_MASS_BY_HAND = 44


class _Hardness(NamedTuple):
    blocks: int
    walls: int
    reached: int
    on_the_way: int
    """Of the squares that are reached, those that lead on to the target and may not stay empty."""
    digits: int
    """Of the answer; 0 where there is no path."""


def variant_of(problem: KingsProblem, random: Random) -> KingsProblem:
    if problem.columns * problem.rows > _MAX_VARIED_SQUARES:
        return problem if isinstance(problem, Weighing) else replace(problem, pupil_tables=())
    if isinstance(problem, Weighing):
        return _weighing(problem, random)
    model = _model(replace(problem, pupil_tables=()))
    wanted = _hardness(model)
    if not (wanted.digits and (model.blocks or model.walls)):
        return model
    fresh = fair_changes(
        model,
        partial(_rearranged, random=random),
        lambda journey: journey != problem and _hardness(journey) == wanted,
        min(_ATTEMPTS, max(6, _MAX_SQUARES_TRIED // (model.columns * model.rows))),
    )
    return soundest(islice(fresh, _MAX_COMPARED), _flaws, model)


def _on_board(journey: Journey, columns: int, rows: int) -> Journey:
    """The piece in the corner that it moves away from, with as dense obstacles as before."""
    per_row, per_column = journey.heading
    start = Square(columns if per_column < 0 else 1, rows if per_row > 0 else 1)
    share = min(1, columns * rows / (journey.columns * journey.rows))
    bare = replace(_bare(journey).resized(columns, rows), start=start, target=Square(columns, rows))
    blocks, walls = (
        max(min(len(each), 2), round(len(each) * share)) for each in (journey.blocks, journey.walls)
    )
    squares = [Square(x + 1, y + 1) for x, y in np.ndindex(columns, rows)]
    return replace(
        bare, blocks=frozenset(squares[1:][:blocks]), walls=frozenset(_walls(bare, squares)[:walls])
    )


def _bare(journey: Journey) -> Journey:
    return replace(journey, blocks=frozenset(), walls=frozenset())


@lru_cache(maxsize=256)
def _hardness(journey: Journey) -> _Hardness:
    counts = count_board(journey)
    paths = counts[index_of(journey.target)]
    digits = len(str(paths)) if paths else 0
    reached = counts != 0
    squares = int(reached.sum()), int((reached & _leading_on(journey)).sum())
    return _Hardness(len(journey.blocks), len(journey.walls), *squares, digits)


def _leading_on(journey: Journey) -> Mask:
    """The squares from which the target can be reached."""
    onward = zeros(journey.columns, journey.rows)
    for _ in Chessboard(journey).count_onward(onward):
        pass
    return np.asarray(onward != 0)


@lru_cache(maxsize=8)
def _model(journey: Journey) -> Journey:
    """What all variants are as hard as: the teacher's journey, if it has obstacles and a path.

    A bare board has one answer, so it gets blocks, and a target out of reach is moved.
    """
    if journey != _bare(journey) and count_paths(journey):
        return journey
    counts = count_board(_bare(journey))
    counts[index_of(journey.start)] = 0
    reached, aimed = _squares(counts != 0), journey
    if reached and journey.target not in reached:
        aimed = journey.with_target(max(reached, key=lambda each: (counts[index_of(each)], each)))
    layouts = [aimed]
    if aimed == _bare(aimed):
        squares = _places(aimed)[0]
        most = min(_MAX_ADDED_BLOCKS, max(2, ceil(isqrt(len(squares)) / 3)))
        layouts = [replace(aimed, blocks=frozenset(squares[:count])) for count in (most - 1, most)]
    alike: dict[_Hardness, dict[int, Journey]] = defaultdict(dict)
    for layout, seed in product(layouts, range(2 * _ATTEMPTS)):
        if paths := count_paths(drawn := _rearranged(layout, 1, Random(seed))):
            alike[_hardness(drawn)][paths] = drawn
    # Of the levels of hardness, the one with the most answers. A single row has none.
    return next(iter(max(alike.values(), key=len).values())) if alike else journey


@lru_cache(maxsize=8)
def _places(bare: Journey) -> tuple[list[Square], list[Wall]]:
    """Where a block or a wall would stand in the piece's way."""
    on_the_way = _squares((count_board(bare) != 0) & _leading_on(bare))
    inner = [square for square in on_the_way if square not in (bare.start, bare.target)]
    return inner, _walls(bare, on_the_way)


def _rearranged(journey: Journey, share: float, random: Random) -> Journey:
    """A share of the obstacles is put elsewhere."""

    def moved(obstacles: frozenset[T], places: Sequence[T]) -> frozenset[T]:
        count = min(ceil(len(obstacles) * share), len(places))
        kept = frozenset(random.sample(sorted(obstacles), len(obstacles) - count))
        free = [place for place in places if place not in kept]
        return kept.union(random.sample(free, count)) if count <= len(free) else obstacles

    squares, walls = _places(_bare(journey))
    return replace(
        journey, blocks=moved(journey.blocks, squares), walls=moved(journey.walls, walls)
    )


def _squares(where: Mask) -> list[Square]:
    return [Square(x + 1, y + 1) for x, y in np.argwhere(where).tolist()]


def _walls(journey: Journey, squares: list[Square]) -> list[Wall]:
    """Those that could stand to the right of these squares and above them."""
    return [
        (square, beyond)
        for square in squares
        for beyond in (Square(square.column + 1, square.row), Square(square.column, square.row + 1))
        if beyond.column <= journey.columns and beyond.row <= journey.rows
    ]


def _flaws(journey: Journey) -> Iterator[int]:
    if journey.columns * journey.rows <= _MAX_CHECKED_SQUARES:
        paths = count_paths(journey)
        yield from (TOO_EASY * (count_paths(wrong) == paths) for wrong in _misreadings(journey))


def _misreadings(journey: Journey) -> Iterator[Journey]:
    """The journey with one of its conditions overlooked."""
    blocks, moves = journey.blocks, journey.moves
    for missed in [{each} for each in blocks] if len(blocks) <= _MAX_TRIED_SINGLY else [blocks]:
        yield replace(journey, blocks=blocks - missed)
    upright = frozenset(wall for wall in journey.walls if wall[0].row == wall[1].row)
    for walls in (upright, journey.walls - upright):
        if walls:
            yield replace(journey, walls=journey.walls - walls)
    if journey.under_diagonal:
        yield replace(journey, under_diagonal=False)
    others = [moves[:at] + moves[at + 1 :] for at in range(min(len(moves), _MAX_TRIED_SINGLY))]
    if journey.slides:
        others.append(tuple(move.times(1) for move in moves))
    for wrong in filter(None, others):
        with suppress(InputError):
            yield replace(journey, piece=CUSTOM, own_moves=wrong)


def _weighing(model: Weighing, random: Random) -> Weighing:
    total, known = sum(model.weights), count_paths(model)
    slack = max(1, int(model.mass * _MASS_TOLERANCE))
    masses = range(max(1, model.mass - slack), min(total, model.mass + slack) + 1)

    def drawn() -> Iterator[Weighing]:
        for _ in range(_MAX_COMPARED):
            weighing = replace(model, weights=_other_weights(model.weights, random))
            ways = count_board(weighing)[:, -1].tolist()
            fair = [m for m in masses if ways[m] and len(str(ways[m])) == len(str(known))]
            if fair:
                # The number of ways is drawn first, or the commonest would be everyone's answer.
                wanted = random.choice(sorted({ways[mass] for mass in fair}))
                yield replace(weighing, mass=random.choice([m for m in fair if ways[m] == wanted]))

    def flaws(weighing: Weighing) -> Iterator[int]:
        yield TOO_EASY * (weighing == model)
        other_pans = replace(weighing, pans=3 - model.pans)
        yield TOO_EASY * (count_paths(other_pans) == count_paths(weighing))

    return soundest(drawn(), flaws, model)


def _other_weights(weights: tuple[int, ...], random: Random) -> tuple[int, ...]:
    """One weight gains what another loses. Weights that were all different stay so."""
    fresh, kinds = list(weights), len(set(weights))
    for _ in range(4 * len(weights) if len(weights) > 1 else 0):
        tried, (giver, taker) = fresh.copy(), random.sample(range(len(fresh)), 2)
        given = random.randint(0, tried[giver] // 2)
        tried[giver] -= given
        tried[taker] += given
        if len(set(tried)) == kinds:
            fresh = tried
    return tuple(sorted(fresh))


def variant_by_hand(problem: KingsProblem, random: Random) -> KingsProblem:
    """The board shrinks until its sums can be done without a calculator."""
    if isinstance(problem, Weighing):
        count = min(len(problem.weights), _WEIGHTS_BY_HAND[problem.pans])
        if count < len(problem.weights) or problem.columns > _MAX_MASS_BY_HAND + 1:
            weights = (*range(1, count), count + 3)
            if sum(weights) > sum(problem.weights):
                weights = problem.weights[:count]
            problem = replace(
                problem, weights=weights, mass=ceil(sum(weights) / (1 + problem.pans))
            )
        return variant_of(problem, random)
    side = max(problem.columns, problem.rows)
    while side > _SIDE_BY_HAND or count_board(problem).max() > _MAX_PATHS_BY_HAND:
        side = min(side - 1, _SIDE_BY_HAND)
        problem = _on_board(problem, min(problem.columns, side), min(problem.rows, side))
    return variant_of(problem, random)
