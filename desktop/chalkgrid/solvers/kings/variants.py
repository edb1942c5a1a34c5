"""Fresh journeys and weighings, in which no usual mistake gives the right answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.kings.board import index_of, zeros
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import count_board, count_paths
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.problem import HEAVIEST, Journey, KingsProblem, Wall, Weighing
from chalkgrid.solvers.shared.choosing import NO_QUESTION, TOO_EASY, soundest
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.solvers.shared.terrain import Mask

_ATTEMPTS = 40
_MAX_CHECKED_SQUARES = 900
_TOO_FEW_PATHS, _ENOUGH_PATHS = 10, 30
_MAX_ADDED_BLOCKS = 3
_MAX_TRIED_SINGLY = 4
_MIN_WEIGHTS = {1: 6, 2: 4}
"""By pans. With fewer, nearly every mass is weighed in one way or two."""
_SIDE_BY_HAND, _MAX_PATHS_BY_HAND = 12, 9999
_WEIGHTS_BY_HAND = {1: 7, 2: 5}
"""By pans."""


def variant_of(problem: KingsProblem, random: Random) -> KingsProblem:
    if isinstance(problem, Weighing):
        return _weighing(problem, random)
    model = _with_room(replace(problem, pupil_tables=()))
    if model.columns * model.rows > _MAX_CHECKED_SQUARES:
        return _large_journey(model, random)
    fresh = (_journey(model, random) for _ in range(_ATTEMPTS))
    return soundest(fresh, partial(_flaws, model, count_paths(problem)), model)


def on_board(journey: Journey, columns: int, rows: int) -> Journey:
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


@lru_cache(maxsize=8)
def _with_room(journey: Journey) -> Journey:
    """A board with a handful of paths has too few answers, so it grows, if that helps."""
    if max(journey.columns, journey.rows) > len(LETTERS):
        return journey
    best, most = journey, _most_paths(journey)
    if most >= _TOO_FEW_PATHS:
        return journey
    is_line = min(journey.columns, journey.rows) == 1 < most
    for more in range(len(LETTERS) - max(journey.columns, journey.rows) + 1):
        sides = (
            side + more * (side > 1 or not is_line) for side in (journey.columns, journey.rows)
        )
        grown = on_board(journey, *sides)
        if (paths := _most_paths(grown)) > most:
            best, most = grown, paths
        if most >= _ENOUGH_PATHS:
            break
    return best


def _most_paths(journey: Journey) -> int:
    """To any square but the start, with no obstacles."""
    counts = count_board(_bare(journey))
    counts[index_of(journey.start)] = 0
    return int(counts.max())


def _journey(model: Journey, random: Random) -> Journey:
    """The target is one of the best connected squares, and the obstacles stand in the way."""
    counts = count_board(bare := _bare(model))
    reached = [square for square in _squares(counts != 0) if square != model.start]
    if not reached:
        return model
    paths = {square: counts[index_of(square)] for square in reached}
    wanted = max(paths.get(model.target, 0), min(max(paths.values()), _ENOUGH_PATHS))
    near = [square for square in reached if wanted <= 3 * paths[square] <= 6 * wanted]
    bare = bare.with_target(random.choice(near or reached))
    onward = zeros(model.columns, model.rows)
    for _ in Chessboard(bare).count_onward(onward):
        pass
    on_the_way = _squares(counts * onward != 0)
    inner = [square for square in on_the_way if square not in (bare.start, bare.target)]
    blocks = len(model.blocks)
    if not (blocks or model.walls) and paths[bare.target] > 2:
        blocks = random.randint(1, _MAX_ADDED_BLOCKS)
    walls = _walls(bare, on_the_way)
    fresh = replace(
        bare,
        blocks=frozenset(random.sample(inner, min(blocks, (len(inner) + 2) // 3))),
        walls=frozenset(random.sample(walls, min(len(model.walls), (len(walls) + 2) // 3))),
    )
    # Where any obstacle stops the piece, as in a single row a rook, the variant has none.
    return fresh if count_paths(fresh) else bare


def _large_journey(model: Journey, random: Random) -> Journey:
    """Too large to try many: one more block changes the count, and the rest stays."""
    sides = (sorted(ends) for ends in zip(model.start, model.target, strict=True))
    block = Square(*(random.randint(low, high) for low, high in sides))
    return replace(model, blocks=model.blocks | ({block} - {model.start, model.target}))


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


def _flaws(model: Journey, known: int, journey: Journey) -> Iterator[int]:
    paths = count_paths(journey)
    yield NO_QUESTION * max(0, 3 - paths)
    yield NO_QUESTION * (model != _bare(model) and journey == _bare(journey))
    yield TOO_EASY * (paths == known)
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
    count = max(len(model.weights), _MIN_WEIGHTS[model.pans])
    heaviest = max(count + 2, min(max(model.weights), 2 * count))

    def drawn() -> Weighing:
        weights = random.sample(range(1, heaviest + 1), count)
        if sum(weights) > HEAVIEST:
            weights = random.choices(range(1, HEAVIEST // count + 1), k=count)
        weighing = replace(model, weights=tuple(sorted(weights)), mass=0)
        # The number of ways is drawn first, or the commonest would be everyone's answer.
        ways = count_board(weighing)[:, -1].tolist()
        wanted = random.choice(sorted(set(ways[1:]) - {0, 1}) or [1])
        masses = [mass for mass, each in enumerate(ways) if mass and each == wanted]
        return replace(weighing, mass=random.choice(masses))

    def flaws(weighing: Weighing) -> Iterator[int]:
        ways, (*lighter, _) = count_paths(weighing), weighing.weights
        yield NO_QUESTION * (ways < 2)
        for wrong in (
            replace(weighing, pans=3 - model.pans),
            replace(weighing, weights=(*lighter,)),
        ):
            yield TOO_EASY * (count_paths(wrong) == ways)

    is_small = model.columns * model.rows <= _MAX_CHECKED_SQUARES
    return soundest((drawn() for _ in range(_ATTEMPTS)), flaws, model) if is_small else drawn()


def variant_by_hand(problem: KingsProblem, random: Random) -> KingsProblem:
    """The board shrinks until its sums can be done without a calculator."""
    if isinstance(problem, Weighing):
        count = min(len(problem.weights), _WEIGHTS_BY_HAND[problem.pans])
        return variant_of(Weighing(tuple(range(1, count + 1)), 1, problem.pans), random)
    side = max(problem.columns, problem.rows)
    while side > _SIDE_BY_HAND or count_board(problem).max() > _MAX_PATHS_BY_HAND:
        side = min(side - 1, _SIDE_BY_HAND)
        problem = on_board(problem, min(problem.columns, side), min(problem.rows, side))
    return variant_of(problem, random)
