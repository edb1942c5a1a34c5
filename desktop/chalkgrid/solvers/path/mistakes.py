"""The answers that pupils' usual mistakes lead to. A good variant has none of them for its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import aims_of, quick_table
from chalkgrid.solvers.path.formula import PLAIN_SCORE
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import CORNERS, DEAD_ENDS
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT

Sums = tuple[int | None, ...]
"""One for each extreme that is wanted, the largest first; None where there is no route."""


def sums_of(problem: PathProblem) -> Sums:
    routes = (quick_table(aim).best_route() for aim in aims_of(problem))
    return tuple(route.total if route else None for route in routes)


def wrong_sums(problem: PathProblem) -> Iterator[Sums]:
    for misread in _misreadings(problem):
        yield sums_of(misread)
    if not problem.rules.go_round and not problem.board.is_level:
        yield tuple(map(_greedy, aims_of(problem)))


def _misreadings(problem: PathProblem) -> Iterator[PathProblem]:
    """The problem with one of its conditions overlooked."""
    board, rules = problem.board, problem.rules
    for obstacle in (WALL_BELOW, WALL_RIGHT, BLOCKED):
        if (board.obstacles & obstacle).any() and not board.is_triangle:
            with suppress(InputError):
                without = Board(board.prices, board.obstacles & ~np.uint8(obstacle))
                yield replace(problem, board=without)
    has_pockets = problem.finish == DEAD_ENDS and problem.graph.finishes.sum() > 1
    if has_pockets and rules.opposite in CORNERS:
        yield problem.but(finish=rules.opposite)
    with suppress(InputError):
        if rules.forbid:
            yield problem.but(forbid=None)
    with suppress(InputError):
        if rules.score != PLAIN_SCORE and problem.method is not Method.LEE:
            yield problem.but(score=PLAIN_SCORE)
    if not (problem.exam or rules.go_round or board.is_level):
        yield problem.opposite()


def _greedy(problem: PathProblem) -> int | None:
    """Always take the step that looks best now."""
    graph, best = problem.graph, max if problem.maximize else min
    if not graph.start_cells:
        return None
    cell = best(graph.start_cells, key=problem.charge)
    total = problem.charge(cell)
    while not graph.ends[cell]:
        if not (steps := graph.steps_from(cell)):
            return None
        cell, _, score = best(steps, key=lambda step: step[2])
        total += score
    return total
