"""The answers that pupils' usual mistakes lead to. A good variant has none of them for its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import Sums, aims_of, sums_of
from chalkgrid.solvers.path.formula import PLAIN_SCORE
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import CORNERS, DEAD_ENDS
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT


def wrong_sums(problem: PathProblem) -> Iterator[tuple[str, Sums]]:
    """Each with its reason."""
    for reason, misread in _misreadings(problem):
        yield reason, sums_of(misread)
    if not (problem.rules.go_round or problem.board.is_level or problem.rules.runs > 1):
        yield "greedy", tuple(map(_greedy_total, aims_of(problem)))


def greedy_step(problem: PathProblem, cell: Cell) -> tuple[Cell, int] | None:
    """The step that looks best now, and its score."""
    best = max if problem.maximize else min
    step = best(problem.graph.steps_from(cell), key=lambda step: step[2], default=None)
    return step and (step[0], step[2])


def _misreadings(problem: PathProblem) -> Iterator[tuple[str, PathProblem]]:
    """The problem with one of its conditions overlooked."""
    board, rules = problem.board, problem.rules
    kinds = [each for each in (WALL_BELOW, WALL_RIGHT, BLOCKED) if (board.obstacles & each).any()]
    for ignored in dict.fromkeys([*kinds, sum(kinds)] if kinds and not board.is_triangle else []):
        with suppress(InputError):
            without = Board(board.prices, board.obstacles & ~np.uint8(ignored))
            yield "obstacles", replace(problem, board=without)
    has_pockets = problem.finish == DEAD_ENDS and problem.graph.finishes.sum() > 1
    if has_pockets and rules.opposite in CORNERS:
        yield "rule", problem.but(finish=rules.opposite)
    with suppress(InputError):
        if rules.forbid:
            yield "rule", problem.but(forbid=None)
    with suppress(InputError):
        if rules.score != PLAIN_SCORE and problem.method is not Method.LEE:
            yield "rule", problem.but(score=PLAIN_SCORE)
    if rules.through:
        yield "rule", problem.but(through=None)
    if rules.runs > 1:
        yield "rule", problem.but(runs=1)
    if not (problem.exam or rules.go_round or board.is_level):
        yield "opposite", problem.opposite()


def _greedy_total(problem: PathProblem) -> int | None:
    graph, best = problem.graph, max if problem.maximize else min
    if not graph.start_cells:
        return None
    cell = best(graph.start_cells, key=problem.charge)
    total = problem.charge(cell)
    while not graph.ends[cell]:
        if not (step := greedy_step(problem, cell)):
            return None
        cell, total = step[0], total + step[1]
    return total
