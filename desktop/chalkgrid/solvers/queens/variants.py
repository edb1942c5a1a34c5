"""The same board with its pins and blocks elsewhere.

A variant is as hard if it has as many pins and blocks, and they leave about as many squares open.
A bare board has nothing to move, so all of its variants get the same few.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice, product
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.problem import Line, QueensProblem, shared_line
from chalkgrid.solvers.shared.choosing import BLEMISH, TOO_EASY, soundest
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.solvers.shared.squares import Square

SMALLEST_SOLVABLE = 4
_MAX_CHECKED_SIZE = 9
_ATTEMPTS = 40
_OPEN_SQUARES_TOLERANCE = 1 / 8
_PLACED_IN_A_MOMENT, _MAX_PLACED = 10_000, 5_000_000
_DIAGONALS: tuple[Line, ...] = "plus", "minus"
_PINS_FOR_ONE_SOLUTION = {4: 1, 5: 2, 6: 1, 7: 2, 8: 3}
"""By the sizes that are solved on paper."""

_Draw = Callable[[int, int, int, Random], QueensProblem]
"""Makes a board of a size with so many pins and blocks."""


def variant_of(problem: QueensProblem, random: Random) -> QueensProblem:
    """It can be completed, but not by a usual mistake."""
    if problem.size < SMALLEST_SOLVABLE or problem.hopeless():
        return problem
    model = problem if problem.constrained else _typical(_solvable, problem.size, 1, 0)
    return _soundest_like(model, _solvable, random)


def variant_to_count(problem: QueensProblem, random: Random) -> QueensProblem:
    """It may have any number of solutions, or none.

    A bare board gets blocks: a pin on 6 × 6 leaves one solution or none wherever it stands.
    """
    size = problem.size
    if size < SMALLEST_SOLVABLE or problem.hopeless():
        return problem
    model = problem if problem.constrained else _typical(_scattered, size, 0, size // 2)
    return next(_as_hard(model, _scattered, random), model)


def variant_by_hand(problem: QueensProblem, random: Random) -> QueensProblem:
    """A bare board, or one that is cut down, gets pins that leave the key one solution to give."""
    size = min(problem.size, max(_PINS_FOR_ONE_SOLUTION))
    if size < SMALLEST_SOLVABLE or (problem.constrained and size == problem.size):
        return variant_of(problem, random)
    blocks = len(problem.resized(size).blocks)
    model = _typical(_with_one_solution, size, _PINS_FOR_ONE_SOLUTION[size], blocks)
    return _soundest_like(model, _with_one_solution, random)


def completions(
    problem: QueensProblem, overlooked: Line | None = None, report: Report = unreported
) -> Iterator[list[Square]]:
    """In the order of the search, with no steps. A pupil may have `overlooked` a diagonal."""
    size, placed = problem.size, count(1)
    open_rows = problem.open_rows()

    def extend(rows: list[int], taken: int, rising: int, falling: int) -> Iterator[list[Square]]:
        if len(rows) == size:
            yield [Square(column, row) for column, row in enumerate(rows, 1)]
            return
        if (tried := next(placed)) % _PLACED_IN_A_MOMENT == 0:
            report(tried / _MAX_PLACED)
            if tried >= _MAX_PLACED:
                raise InputError("The search for a solution of this board takes too long.")
        free = open_rows[len(rows)] & ~(taken | rising | falling)
        while free:
            free ^= (bit := free & -free)
            up = 0 if overlooked == "minus" else (rising | bit) << 1
            down = 0 if overlooked == "plus" else (falling | bit) >> 1
            yield from extend([*rows, bit.bit_length()], taken | bit, up, down)

    if all(open_rows) and not problem.hopeless():
        yield from extend([], 0, 0, 0)


def _soundest_like(model: QueensProblem, draw: _Draw, random: Random) -> QueensProblem:
    """The smaller the board, the fewer are compared, or all would have the same solution."""
    compared = model.size - SMALLEST_SOLVABLE + 1
    return soundest(islice(_as_hard(model, draw, random), compared), _flaws, model)


def _as_hard(model: QueensProblem, draw: _Draw, random: Random) -> Iterator[QueensProblem]:
    wanted = _open_squares(model)
    tolerance = max(1, wanted * _OPEN_SQUARES_TOLERANCE)
    for _ in range(_ATTEMPTS):
        fresh = draw(model.size, len(model.pins), len(model.blocks), random)
        has_as_many = len(fresh.blocks) == len(model.blocks)
        if fresh != model and has_as_many and abs(_open_squares(fresh) - wanted) <= tolerance:
            yield fresh


def _open_squares(problem: QueensProblem) -> int:
    return sum(rows.bit_count() for rows in problem.open_rows())


@lru_cache(maxsize=8)
def _typical(draw: _Draw, size: int, pins: int, blocks: int) -> QueensProblem:
    """It stands in for the teacher's board, and is the same for every variant."""
    boards = [draw(size, pins, blocks, Random(seed)) for seed in range(9)]
    return sorted(boards, key=_open_squares)[len(boards) // 2]


def _solvable(size: int, pins: int, blocks: int, random: Random) -> QueensProblem:
    solution = _peaceful_queens(size, size, random)
    return _with_blocks(size, solution[:pins], solution, blocks, random)


def _with_one_solution(size: int, pins: int, blocks: int, random: Random) -> QueensProblem:
    while True:
        problem = _solvable(size, pins, blocks, random)
        if len(list(islice(completions(problem), 2))) == 1:
            return problem


def _scattered(size: int, pins: int, blocks: int, random: Random) -> QueensProblem:
    queens = _peaceful_queens(size, pins, random)
    return _with_blocks(size, queens, queens, blocks, random)


def _with_blocks(
    size: int, pins: list[Square], spared: list[Square], blocks: int, random: Random
) -> QueensProblem:
    empty = [square for square in _squares(size) if square not in spared]
    chosen = random.sample(empty, min(blocks, len(empty)))
    return QueensProblem(size, frozenset(pins), frozenset(chosen))


def _squares(size: int) -> list[Square]:
    return list(map(Square._make, product(range(1, size + 1), repeat=2)))


def _peaceful_queens(size: int, wanted: int, random: Random) -> list[Square]:
    """Starting afresh at a dead end is quicker on a large board than going back."""
    squares = _squares(size)
    while True:
        queens: list[Square] = []
        free = squares
        while free and len(queens) < wanted:
            queens.append(queen := random.choice(free))
            column, row = queen
            free = [
                each
                for each in free
                if each.column != column
                and abs(each.row - row) not in (0, abs(each.column - column))
            ]
        if len(queens) == wanted:
            return queens


def _flaws(problem: QueensProblem) -> Iterator[int]:
    if problem.size > _MAX_CHECKED_SIZE:
        return
    first = next(completions(problem))
    for line in _DIAGONALS:
        yield TOO_EASY * (next(completions(problem, line)) == first)
    if problem.blocks:
        unblocked = QueensProblem(problem.size, problem.pins)
        yield BLEMISH * (next(completions(unblocked)) == first)
    yield BLEMISH * _needs_no_going_back(problem, first)


def _needs_no_going_back(problem: QueensProblem, solution: list[Square]) -> bool:
    """Whether each queen stands on the lowest square that was free at her turn."""
    return not any(
        lower not in problem.blocks
        and not any(shared_line(lower, other) for other in (*problem.pins, *solution[:index]))
        for index, queen in enumerate(solution)
        for lower in (Square(queen.column, row) for row in range(1, queen.row))
    )
