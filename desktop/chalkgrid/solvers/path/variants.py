"""Fresh boards on which no usual mistake gives the right answer.

A variant is as hard if it has the same size and rules, prices of as many digits, and as many walls,
blocks, starts, finishes and cells to fill in. A maze's route is also about as long.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from math import ceil
from random import Random

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import Sums, quick_table, sums_of
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.mistakes import wrong_sums
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, Rules
from chalkgrid.solvers.shared.board import UNIT, Board, Prices
from chalkgrid.solvers.shared.choosing import TOO_EASY, fair_changes, soundest
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Flags, Mask

EXAM_SIDE = 20
MAX_COINS = 100
_ATTEMPTS, _MAX_COMPARED = 200, 50
_SHARE_BLOCKED = 0.35
_MIN_PRICES = 4
_MAX_NUMBERS = 10_000
_MAX_CHECKED_CELLS = 2500
_MAX_CELLS_TRIED = 4000
_MAX_CHANGES, _MAX_VARIANTS_COMPARED = 80, 8
_ROUTE_TOLERANCE = 1 / 3
_POWERS_OF_TEN = UNIT * 10 ** np.arange(1, 10)
_MAX_CELLS_BUILT = 200_000

Draws = np.random.RandomState
_MAX_CELLS_BY_HAND, _LONGEST_SIDE_BY_HAND = 120, 15
_SIDE_BY_HAND, _MAZE_SIDE_BY_HAND = 6, 10
_DEAREST_BY_HAND = 9
_EXAM_RULES: tuple[dict[str, str], ...] = (
    {},
    {},
    {"finish": "bottom-right"},
    {"start": "bottom-left"},
    {"start": "top-right"},
    {"score": "value if value % 2 == 0 else 0"},
    {"score": "value * 2 if value % 2 == 1 else value"},
)
"""The plain ones come twice as often."""


def exam_board(
    seed: int,
    number: int,
    rows: int = EXAM_SIDE,
    columns: int = EXAM_SIDE,
    dearest: int = MAX_COINS,
) -> Board:
    """A variant with straight walls and, where there is room, corners in which to finish early."""
    random = np.random.RandomState([seed, number])
    prices = random.randint(1, dearest + 1, (rows, columns), np.int64) * UNIT
    side, both = min(rows, columns), WALL_RIGHT | WALL_BELOW
    board = Board(prices)
    for _ in range(_ATTEMPTS if side >= 4 else 0):
        obstacles = np.zeros((rows, columns), np.uint8)
        corners = max(1, side // 7)
        for sides in [both] * corners + [WALL_RIGHT, WALL_BELOW] * (side // 8):
            # A corner near the start would make the least sum trivial.
            nearest = side // 3 if sides == both else 1
            row, column = random.randint(nearest, rows - 1), random.randint(nearest, columns - 1)
            tall, wide = random.randint(max(1, side // 7), side // 3 + 2, 2)
            obstacles[max(1, row - tall + 1) : row + 1, column] |= sides & WALL_RIGHT
            obstacles[row, max(1, column - wide + 1) : column + 1] |= sides & WALL_BELOW
        board = Board(prices, obstacles)
        finishes = MoveGraph(board, Rules(), DEAD_ENDS).finishes
        if finishes[-1, -1] and finishes.sum() == corners + 1:
            break
    return board


def variant_of(problem: PathProblem, random: Random) -> PathProblem:
    """Other prices among the same walls and blocks; in a maze, its walls and blocks elsewhere."""
    model, draws = replace(problem, pupil_tables=()), _draws(random)
    is_maze = not _prices_matter(model)
    if is_maze and (model.board.is_open or model.board.size > _MAX_CHECKED_CELLS):
        return model
    known = sums_of(model) if model.board.size <= _MAX_CHECKED_CELLS else ()
    pool = _prices_like(model)
    # Without a ban, other prices leave every step as it was.
    wanted = _hardness(model) if is_maze or model.rules.forbid else None

    def redraw(last: PathProblem, share: float) -> PathProblem:
        board = _rearranged(last, share, draws) if is_maze else _repriced(last, share, pool, draws)
        with suppress(InputError):
            return replace(model, board=board)
        return last

    def is_fair(fresh: PathProblem) -> bool:
        if wanted is None:
            return True
        return _hardness(fresh) == wanted and _has_like_routes(fresh, known, is_maze)

    tries = max(4, min(_MAX_CHANGES, _MAX_CELLS_TRIED // model.board.size))
    fresh = islice(fair_changes(model, redraw, is_fair, tries), _MAX_VARIANTS_COMPARED)
    return soundest(fresh, partial(_flaws, known), model)


def fresh_like(
    problem: PathProblem, random: Random, shape: tuple[int, int], may_outgrow: bool = True
) -> PathProblem:
    """The same rules and kinds of obstacles on a board of another shape."""
    model = replace(problem, pupil_tables=())
    boards = _rebuilt(model, _draws(random), shape)
    if not may_outgrow:
        boards = (
            each for each in boards if np.less_equal(each.board.shape, model.board.shape).all()
        )
    fresh = soundest(islice(boards, _MAX_COMPARED), partial(_flaws, ()), None)
    if fresh is None:
        raise InputError("No fresh board with a route was found for these rules.")
    return fresh


def exam_variant(
    model: PathProblem, seed: int, number: int, side: int = EXAM_SIDE, dearest: int = MAX_COINS
) -> PathProblem:
    """For the lecture's rules: the exam's own kind of board, with prices from 1."""
    numbers = (number + attempt * _MAX_NUMBERS for attempt in range(_ATTEMPTS))
    boards = (exam_board(seed, each, side, side, dearest) for each in numbers)
    fresh = (replace(model, board=board, pupil_tables=()) for board in boards)
    return soundest(fresh, partial(_flaws, ()), model)


def training_variant(problem: PathProblem, random: Random) -> PathProblem:
    """A board of the exam's size with new walls, under one of the exam's usual sets of rules."""
    rules = Rules().given(random.choice(_EXAM_RULES))
    model = PathProblem(exam_board(random.randrange(2**31), 0), Method.ROWS, True, exam=True)
    if rules == Rules():
        return exam_variant(model, random.randrange(2**31), 0)
    return fresh_like(replace(model, rules=rules), random, model.board.shape)


def _draws(random: Random) -> Draws:
    """RandomState is frozen, so a seed means the same in every release of NumPy."""
    return np.random.RandomState(random.randrange(2**32))


def _flaws(known: Sums, problem: PathProblem) -> Iterator[int]:
    if problem.board.size > _MAX_CHECKED_CELLS:
        return
    sums = sums_of(problem)
    yield TOO_EASY * (sums == known)
    yield from (TOO_EASY * (wrong == sums) for _, wrong in wrong_sums(problem))


def _prices_matter(problem: PathProblem) -> bool:
    rules = problem.graph.rules
    names = rules.score.names | (rules.forbid.names if rules.forbid else set())
    is_maze = problem.board.is_level and rules.go_round and not problem.board.is_open
    return bool(names & {"value", "previous"}) and not is_maze


def _has_route(problem: PathProblem) -> bool:
    graph = problem.graph
    has_one = bool((graph.reachable & graph.ends & ~graph.starts).any())
    return has_one and (problem.rules.runs == 1 or None not in sums_of(problem))


def _hardness(problem: PathProblem) -> list[int]:
    board, graph = problem.board, problem.graph
    cells = [graph.reachable, graph.starts, graph.finishes]
    if graph.heading:
        ahead = quick_table(problem)
        cells.append(graph.reachable & (ahead.values != ahead.worst))
    return [board.wall_count, board.blocked_count, *(int(mask.sum()) for mask in cells)]


def _has_like_routes(problem: PathProblem, known: Sums, is_maze: bool) -> bool:
    """It has one if the teacher's board has; in a maze, of about the same length."""
    for total, model in zip(sums_of(problem) if known else (), known, strict=True):
        if total is None or model is None:
            return total == model
        if is_maze and abs(total - model) > abs(model) * _ROUTE_TOLERANCE:
            return False
    return True


def _repriced(problem: PathProblem, share: float, pool: Prices, draws: Draws) -> Board:
    """A price gives way to one of the same sign and as many digits. Then they change places."""

    def widths(prices: Prices) -> Prices:
        digits = np.searchsorted(_POWERS_OF_TEN, abs(prices), "right") + 1
        return np.where(prices < 0, -digits, digits)

    board = problem.board
    cells = np.flatnonzero(board.free & ~_free_of_charge(problem))
    chosen = draws.permutation(cells)[: ceil(len(cells) * share)]
    prices = board.prices.copy()
    fresh = prices.flat[chosen]
    wanted, offered = widths(fresh), widths(pool)
    for width in np.intersect1d(wanted, offered):
        fresh[wanted == width] = draws.choice(pool[offered == width], (wanted == width).sum())
    prices.flat[chosen] = draws.permutation(fresh)
    return Board(prices, board.obstacles)


def _rearranged(maze: PathProblem, share: float, draws: Draws) -> Board:
    """A share of the walls and blocks is put elsewhere."""
    board, graph = maze.board, maze.graph
    rows, columns = np.indices(board.shape)
    places = {
        WALL_RIGHT: columns < board.columns - 1,
        WALL_BELOW: rows < board.rows - 1,
        BLOCKED: ~(graph.start_flags | graph.end_flags | board.is_triangle),
    }
    obstacles, prices = board.obstacles.copy(), board.prices.copy()
    for kind, is_possible in places.items():
        taken = np.flatnonzero(is_possible & (obstacles & kind != 0))
        lifted = draws.permutation(taken)[: ceil(len(taken) * share)]
        obstacles.flat[lifted] ^= kind
        vacant = np.flatnonzero(is_possible & (obstacles & kind == 0))
        obstacles.flat[draws.permutation(vacant)[: len(lifted)]] |= kind
    # What lay hidden under a block must not come to light as a price.
    prices[~board.free] = board.prices.flat[board.free.argmax()]
    return Board(prices, obstacles)


def _rebuilt(model: PathProblem, draws: Draws, shape: tuple[int, int]) -> Iterator[PathProblem]:
    """Boards with a route. Where the rules allow none of this shape, it grows a little."""
    is_priced = _prices_matter(model)
    pool = _prices_like(model) if is_priced else model.board.prices[model.board.free][:1]
    has_found, attempts = False, min(_ATTEMPTS, 1 + _MAX_CELLS_BUILT // (shape[0] * shape[1]))
    for attempt in range(attempts if len(pool) else 0):
        grown = 0 if has_found or shape == model.board.shape else attempt // 20
        rows, columns = (side + draws.randint(1 + grown) for side in shape)
        board = Board(draws.choice(pool, (rows, columns)))
        with suppress(InputError):
            rules = model.rules.scaled(model.board.shape, (rows, columns))
            bare = replace(model, board=board, rules=rules)
            obstacles = _obstacles_like(model, draws, rows, columns)
            if not model.board.is_triangle:
                obstacles[bare.graph.start_flags | bare.graph.end_flags] &= ~np.uint8(BLOCKED)
            if _has_route(fresh := replace(bare, board=Board(board.prices, obstacles))):
                has_found = True
                yield fresh


def _free_of_charge(problem: PathProblem) -> Mask:
    """The lecture leaves 0 at the start and the finish, and its variants do too."""
    graph = problem.graph
    flags = [cells for cells in (graph.starts, graph.ends) if cells.sum() == 1]
    return np.asarray(np.logical_or.reduce(flags) & (problem.board.prices == 0))


def _prices_like(problem: PathProblem) -> Prices:
    """The teacher's own numbers, of which a formula may speak; too few are made up to nine."""
    board = problem.board
    prices = board.prices[board.free & ~_free_of_charge(problem)]
    if len(np.unique(prices[:_MAX_CHECKED_CELLS])) >= _MIN_PRICES:
        return prices
    largest = int(abs(prices).max(initial=0)) or UNIT
    step = 10 ** (len(str(largest)) - 1)
    return np.append(prices[:_MIN_PRICES], np.arange(1, 10) * step)


def _obstacles_like(problem: PathProblem, random: Draws, rows: int, columns: int) -> Flags:
    board, start = problem.board, str(problem.rules.start)
    obstacles = np.zeros((rows, columns), np.uint8)
    if board.wall_count and problem.rules.go_round:
        share = min(_SHARE_BLOCKED, board.wall_count / board.size / 2)
        for wall in (WALL_RIGHT, WALL_BELOW):
            obstacles[random.random_sample(obstacles.shape) < share] |= wall
    elif board.wall_count:
        # Corners that open towards the bottom right are those that no move can enter.
        for side in ("top-left", "bottom-right") if start == ANY_CORNER else (start,):
            obstacles |= _exam_walls(side, random, rows, columns)
    if board.is_triangle:
        obstacles[np.triu_indices(rows, 1, columns)] |= BLOCKED
    elif board.blocked_count:
        share = min(_SHARE_BLOCKED, board.blocked_count / board.size)
        obstacles[random.random_sample(obstacles.shape) < share] |= BLOCKED
    return obstacles


def _exam_walls(side: str, random: Draws, rows: int, columns: int) -> Flags:
    """Their corners open towards this side. Mirrored, a wall belongs to the other cell."""
    walls = exam_board(random.randint(2**31), 0, rows, columns).obstacles
    right, below = walls & WALL_RIGHT, walls & WALL_BELOW
    if "right" in side:
        right, below = np.roll(right[:, ::-1], -1, 1), below[:, ::-1]
    if "bottom" in side:
        right, below = right[::-1], np.roll(below[::-1], -1, 0)
    return np.asarray(right | below, np.uint8)


def variant_by_hand(problem: PathProblem, random: Random) -> PathProblem:
    """A board that is too large to fill in by hand gives way to a small one."""
    return variant_of(problem if is_for_hand(problem) else _cut_down(problem), random)


@lru_cache(maxsize=1)
def _cut_down(problem: PathProblem) -> PathProblem:
    """It is the same for every variant, so that they are equally hard."""
    board = problem.board
    if problem.has_lectures_rules and problem.exam and min(board.shape) >= _SIDE_BY_HAND:
        return exam_variant(problem, 0, 0, _SIDE_BY_HAND, _DEAREST_BY_HAND)
    side = _MAZE_SIDE_BY_HAND if counts_moves(problem) else _SIDE_BY_HAND
    shape = min(board.rows, side), min(board.columns, side)
    return fresh_like(problem, Random(0), shape, may_outgrow=False)


def is_for_hand(problem: PathProblem) -> bool:
    board = problem.board
    return board.size <= _MAX_CELLS_BY_HAND and max(board.shape) <= _LONGEST_SIDE_BY_HAND


def counts_moves(problem: PathProblem) -> bool:
    """Then prices would only be noise, and the board itself is the table."""
    return problem.method is Method.LEE and not problem.rules.forbid
