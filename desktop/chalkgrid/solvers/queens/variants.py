"""Fresh pins and blocks, with which the board can be completed, but not by a usual mistake."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice, product
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.problem import Line, QueensProblem, shared_line
from chalkgrid.solvers.shared.choosing import BLEMISH, TOO_EASY, soundest
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.solvers.shared.squares import Square

SMALLEST_SOLVABLE = 4
_MAX_CHECKED_SIZE = 9
_ATTEMPTS = 30
_PLACED_IN_A_MOMENT, _MAX_PLACED = 10_000, 5_000_000
_DIAGONALS: tuple[Line, ...] = "plus", "minus"


def variant_of(problem: QueensProblem, random: Random, unique: bool = False) -> QueensProblem:
    """As many pins and blocks, elsewhere; a bare board gets a pin.

    If `unique`, there are as many more pins as it takes to leave one solution.
    """
    if problem.size < SMALLEST_SOLVABLE:
        return problem
    tries = _ATTEMPTS if problem.size <= _MAX_CHECKED_SIZE else 1
    fresh = (_drawn(problem, random, unique) for _ in range(tries))
    return soundest(fresh, partial(_flaws, problem), problem)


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


def _drawn(like: QueensProblem, random: Random, unique: bool) -> QueensProblem:
    size, solution = like.size, _any_solution(like.size, random)
    lines = range(1, size + 1)
    empty = [
        square for square in map(Square._make, product(lines, lines)) if square not in solution
    ]
    blocks = frozenset(random.sample(empty, min(len(like.blocks), len(empty))))
    random.shuffle(solution)
    fewest = min(len(like.pins), size - 2) or int(not blocks)
    for pins in range(fewest, size):
        fresh = QueensProblem(size, frozenset(solution[:pins]), blocks)
        if not unique or len(list(islice(completions(fresh), 2))) == 1:
            break
    return fresh


def _any_solution(size: int, random: Random) -> list[Square]:
    """Starting afresh at a dead end is quicker on a large board than going back."""
    while True:
        queens: list[Square] = []
        free = [Square(column, row) for column in range(1, size + 1) for row in range(1, size + 1)]
        while free:
            queens.append(queen := random.choice(free))
            free = [square for square in free if not shared_line(square, queen)]
        if len(queens) == size:
            return queens


def _flaws(original: QueensProblem, problem: QueensProblem) -> Iterator[int]:
    if problem.size > _MAX_CHECKED_SIZE:
        return
    yield TOO_EASY * (problem == original)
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


def variant_by_hand(problem: QueensProblem, random: Random) -> QueensProblem:
    """It has one solution, so that the key can give it."""
    return variant_of(problem.resized(max(5, min(problem.size, 8))), random, True)
