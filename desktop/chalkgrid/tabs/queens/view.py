"""How the board is looked at, and what stands on it at a moment."""

from dataclasses import dataclass
from typing import Annotated

import msgspec

from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.view import ForMoment, ForProblem, ForTab, Unsaved, View

LONGEST_PAUSE = 9999


@dataclass(frozen=True)
class QueensView(View):
    pause_every: ForTab[Annotated[int, msgspec.Meta(ge=0, le=LONGEST_PAUSE)]] = 20
    """Solutions between pauses, as in the lecture; 0 for none."""
    click_blocks: ForTab[bool] = False
    group_by_symmetry: ForTab[bool] = False
    exhibit: ForMoment[tuple[int, ...]] = ()
    """The rows of a solution picked from the gallery."""
    lit_line: Unsaved[ForProblem[tuple[Square, ...]]] = ()
    """The squares of the flag that the user points at."""
    counted_at: Unsaved[ForProblem[int | None]] = None
    """The position at which the fast count is the headline."""


def squares_of(rows: bytes | tuple[int, ...]) -> list[Square]:
    return [Square(column, row) for column, row in enumerate(rows, 1)]


def exhibit(problem: QueensProblem, view: QueensView) -> list[Square] | None:
    fits = sorted(view.exhibit) == list(range(1, problem.size + 1))
    return squares_of(view.exhibit) if fits else None


def standing(problem: QueensProblem, state: QueensState) -> list[Square]:
    """The pinned queens and those that the search has placed."""
    return sorted(problem.pins.union(state.queens))


def attacker(queens: list[Square], square: Square) -> Square | None:
    """The nearest queen that attacks a square, so that the line to it crosses no other."""
    attackers = [queen for queen in queens if queen != square and shared_line(queen, square)]
    return min(attackers, key=lambda queen: abs(queen.column - square.column), default=None)


def shown_solution(state: QueensState) -> list[Square] | None:
    """The solution just found or, once the search is over, the first."""
    if state.step and state.step.line == "solution":
        return state.queens
    if state.step and state.step.line == "done" and state.solutions:
        return squares_of(state.finds.solutions[0])
    return None
