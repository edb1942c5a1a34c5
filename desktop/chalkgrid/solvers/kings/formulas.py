"""Closed formulas for an empty board. None of them looks at the board's counts.

Throughout, the square is `a` columns right of the start and `b` rows above it.
"""

from itertools import accumulate
from math import comb, factorial
from typing import Literal, NamedTuple

from chalkgrid.solvers.kings.moves import PIECES
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square

Kind = Literal["arrangements", "ballot", "delannoy", "schroeder", "sums", "rook"]


class Formula(NamedTuple):
    kind: Kind
    a: int
    b: int
    """For "arrangements", how many of each of the two moves a path has. For "sums", `a` is the
    length of the line."""
    terms: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.terms)


def formula_for(journey: Journey, square: Square) -> Formula | None:
    """The formula for this piece and square, where one is known and the square can be reached."""
    a, b = journey.shift_to(square)
    moves = set(journey.moves)
    under = journey.under_diagonal
    if not journey.goes_right_and_up or min(a, b) < 0 or (under and b > a):
        return None
    if moves == set(PIECES["king"]):
        terms = _schroeder(a, b) if under else _delannoy(a, b)
        return Formula("schroeder" if under else "delannoy", a, b, terms)
    if under and moves == set(PIECES["king2"]):
        return Formula("ballot", a, b, (_arrangements(a, b) * (a - b + 1) // (a + 1),))
    if length := _only_slide(journey.moves, a, b):
        return Formula("sums", length, 0, (2 ** (length - 1),))
    if under:
        return None
    if moves == set(PIECES["rook"]) and a and b:
        return Formula("rook", a, b, _rook(a, b))
    if shares := _shares_of_two_moves(journey.moves, a, b):
        return Formula("arrangements", *shares, (_arrangements(*shares),))
    return None


def has_obstacles(journey: Journey, square: Square) -> bool:
    """Is there a block or a wall where a path from the start to this square could pass?"""
    if not journey.goes_right_and_up:
        return bool(journey.blocks or journey.walls)

    def within(other: Square) -> bool:
        return (
            journey.start.column <= other.column <= square.column
            and journey.start.row <= other.row <= square.row
        )

    return any(map(within, journey.blocks)) or any(
        within(first) and within(second) for first, second in journey.walls
    )


def _arrangements(a: int, b: int) -> int:
    """The words of `a` letters of one kind and `b` of another."""
    return factorial(a + b) // (factorial(a) * factorial(b))


def _delannoy(a: int, b: int) -> tuple[int, ...]:
    """(a + b − k)! / (k! (a − k)! (b − k)!) for k diagonal moves, each from the term before."""
    terms = [_arrangements(a, b)]
    for k in range(min(a, b)):
        terms.append(terms[-1] * (a - k) * (b - k) // ((k + 1) * (a + b - k)))
    return tuple(terms)


def _schroeder(a: int, b: int) -> tuple[int, ...]:
    """Diagonal moves never cross the diagonal, so the ballot rule thins out each term."""
    return tuple(term * (a - b + 1) // (a - k + 1) for k, term in enumerate(_delannoy(a, b)))


def _rook(a: int, b: int) -> tuple[int, ...]:
    """For i = 1 to a moves right: C(a−1, i−1) times the sum over j of C(b−1, j−1) C(i+j, i)."""
    # Summing a list i + 1 times over multiplies its j-th entry from the end by C(i+j, i).
    sums = list(accumulate([comb(b - 1, j - 1) for j in range(b, 0, -1)] + [0]))
    terms = []
    for i in range(1, a + 1):
        sums = list(accumulate(sums))
        terms.append(comb(a - 1, i - 1) * sums[-1])
    return tuple(terms)


def _only_slide(moves: tuple[Move, ...], a: int, b: int) -> int:
    """The length of the line to the square, where one sliding move is all that can be used."""
    usable = [move for move in moves if move.right <= a and move.up <= b]
    return usable[0].times_in(a, b) if len(usable) == 1 and usable[0].slides else 0


def _shares_of_two_moves(moves: tuple[Move, ...], a: int, b: int) -> tuple[int, int] | None:
    """With two moves in different directions, every path has the same number of each."""
    if len(moves) != 2 or any(move.slides for move in moves):
        return None
    first, second = moves
    area = first.right * second.up - first.up * second.right
    if area == 0:
        return None
    firsts, first_rest = divmod(a * second.up - b * second.right, area)
    seconds, second_rest = divmod(b * first.right - a * first.up, area)
    return None if first_rest or second_rest or min(firsts, seconds) < 0 else (firsts, seconds)
