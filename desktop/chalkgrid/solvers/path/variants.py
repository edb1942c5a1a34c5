"""Fresh boards: in the manner of the exam's task 18, and for any other rules."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.course import Course
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS, Rules
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT, Flags

EXAM_SIDE = 20
MOST_COINS = 100
_ATTEMPTS = 200
_SHARE_BLOCKED = 0.22
_FEWEST_STEPS = 2


def exam_board(seed: int, number: int, rows: int = EXAM_SIDE, columns: int = EXAM_SIDE) -> Board:
    """A variant with straight walls and, where there is room, corners in which to finish early."""
    random = np.random.RandomState([seed, number])
    prices = random.randint(1, MOST_COINS + 1, (rows, columns), np.int64) * UNIT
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
        finishes = Course(board, Rules(), DEAD_ENDS).finishes
        if finishes[-1, -1] and finishes.sum() == corners + 1:
            break
    return board


def variant_of(problem: PathProblem, seed: int, number: int, shape: tuple[int, int]) -> PathProblem:
    """The same rules on a fresh board that has a route, of this shape if the rules allow it."""
    random, original = np.random.RandomState([seed, number]), problem.board
    # A formula speaks of the teacher's own numbers, such as those above 100.
    prices = original.prices[original.free] if original.free.any() else original.prices.ravel()
    for attempt in range(_ATTEMPTS):
        rows, columns = (side + random.randint(1 + attempt // 20) for side in shape)
        obstacles = _obstacles_like(problem, random, rows, columns)
        with suppress(InputError):
            fresh = replace(
                problem,
                board=Board(random.choice(prices, (rows, columns)), obstacles),
                rules=problem.rules.scaled(original.shape, (rows, columns)),
            )
            reached = fresh.course.reachable
            if (reached & fresh.course.ends).any() and reached.sum() > _FEWEST_STEPS:
                return fresh
    raise InputError("No fresh board with a route was found for these rules.")


def _obstacles_like(
    problem: PathProblem, random: np.random.RandomState, rows: int, columns: int
) -> Flags:
    board, start = problem.board, str(problem.rules.start)
    obstacles = np.zeros((rows, columns), np.uint8)
    if board.wall_count:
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
