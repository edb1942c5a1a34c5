"""Fresh boards on which no usual mistake gives the right answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import Sums, sums_of
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.mistakes import wrong_sums
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS, Rules
from chalkgrid.solvers.shared.board import DECIMALS, UNIT, Board, Prices
from chalkgrid.solvers.shared.choosing import TOO_EASY, soundest
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Flags, Mask

EXAM_SIDE = 20
MAX_COINS = 100
_ATTEMPTS, _MAX_COMPARED = 200, 50
_SHARE_BLOCKED = 0.35
_MIN_PRICES = 4
_MAX_NUMBERS = 10_000
_MAX_CHECKED_CELLS = 2500
_MAX_CELLS_TRIED = 8000
_MAX_CELLS_BUILT = 200_000

Draws = np.random.RandomState
_MAX_CELLS_BY_HAND, _LONGEST_SIDE_BY_HAND = 120, 15
_SIDE_BY_HAND, _MAZE_SIDE_BY_HAND = 6, 10
_DEAREST_BY_HAND = 9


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
    """Other prices among the same walls and blocks; in a maze, other walls and blocks."""
    model, draws = replace(problem, pupil_tables=()), _draws(random)
    is_small = model.board.size <= _MAX_CHECKED_CELLS
    known = sums_of(model) if is_small else ()
    tries = max(1, min(_MAX_COMPARED, _MAX_CELLS_TRIED // model.board.size))
    if _prices_matter(model) or model.board.is_open:
        return soundest(islice(_repriced(model, draws), tries), partial(_flaws, known), model)
    # Most random mazes have one short answer, so each answer is given the same chance.
    mazes = islice(_rebuilt(model, draws, model.board.shape), tries)
    one_of_each = list({sums_of(maze): maze for maze in mazes}.values())
    random.shuffle(one_of_each)
    return soundest(one_of_each, partial(_flaws, known), model)


def fresh_like(problem: PathProblem, random: Random, shape: tuple[int, int]) -> PathProblem:
    """The same rules and kinds of obstacles on a board of another shape."""
    model = replace(problem, pupil_tables=())
    fresh = soundest(
        islice(_rebuilt(model, _draws(random), shape), _MAX_COMPARED), partial(_flaws, ()), None
    )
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
    is_maze = problem.board.is_level and rules.go_round
    return bool(names & {"value", "previous"}) and not is_maze


def _has_route(problem: PathProblem) -> bool:
    graph = problem.graph
    return bool((graph.reachable & graph.ends & ~graph.starts).any())


def _repriced(model: PathProblem, draws: Draws) -> Iterator[PathProblem]:
    """Under a strict ban few random boards have a route, so fewer cells are drawn at a time."""
    board, pool, share = model.board, _prices_like(model), 1.0
    drawn = board.free & ~_free_of_charge(model)
    left = drawn.copy()
    for _ in range(_ATTEMPTS * (2 if board.size <= _MAX_CHECKED_CELLS else 0) + 1):
        chosen = drawn & (draws.random_sample(board.shape) < share)
        prices = np.where(chosen, draws.choice(pool, board.shape), board.prices)
        share /= 2
        with suppress(InputError):
            fresh = replace(model, board=Board(prices, board.obstacles))
            if not model.rules.forbid or _has_route(fresh):
                board, share, left = fresh.board, min(1, share * 4), left & ~chosen
                if left.sum() <= drawn.sum() // 4:
                    yield fresh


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
                obstacles[bare.graph.starts | bare.graph.ends] &= ~np.uint8(BLOCKED)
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
    step = 10 ** (DECIMALS - board.decimals)
    return np.append(prices[:_MIN_PRICES], np.arange(1, 10) * step)


def _obstacles_like(problem: PathProblem, random: Draws, rows: int, columns: int) -> Flags:
    board, start = problem.board, str(problem.rules.start)
    obstacles = np.zeros((rows, columns), np.uint8)
    if board.wall_count and problem.rules.go_round:
        share = min(_SHARE_BLOCKED, board.wall_count / board.size / 2)
        for wall in (WALL_RIGHT, WALL_BELOW):
            obstacles[random.random_sample(obstacles.shape) < share] |= wall
    elif board.wall_count:
        walls = exam_board(random.randint(2**31), 0, rows, columns).obstacles
        # Its corners open towards the top left; mirrored, a wall belongs to the other cell.
        right, below = walls & WALL_RIGHT, walls & WALL_BELOW
        if "right" in start:
            right, below = np.roll(right[:, ::-1], -1, 1), below[:, ::-1]
        if "bottom" in start:
            right, below = right[::-1], np.roll(below[::-1], -1, 0)
        obstacles |= right | below
    if board.is_triangle:
        obstacles[np.triu_indices(rows, 1, columns)] |= BLOCKED
    elif board.blocked_count:
        share = min(_SHARE_BLOCKED, board.blocked_count / board.size)
        obstacles[random.random_sample(obstacles.shape) < share] |= BLOCKED
    return obstacles


def variant_by_hand(problem: PathProblem, random: Random) -> PathProblem:
    """A board that is too large to fill in by hand gives way to a small one."""
    board = problem.board
    if is_for_hand(problem):
        return variant_of(problem, random)
    if problem.has_lectures_rules and problem.exam:
        return exam_variant(problem, random.randrange(2**32), 0, _SIDE_BY_HAND, _DEAREST_BY_HAND)
    side = _MAZE_SIDE_BY_HAND if counts_moves(problem) else _SIDE_BY_HAND
    return fresh_like(problem, random, (min(board.rows, side), min(board.columns, side)))


def is_for_hand(problem: PathProblem) -> bool:
    board = problem.board
    return board.size <= _MAX_CELLS_BY_HAND and max(board.shape) <= _LONGEST_SIDE_BY_HAND


def counts_moves(problem: PathProblem) -> bool:
    """Then prices would only be noise, and the board itself is the table."""
    return problem.method is Method.LEE and not problem.rules.forbid
