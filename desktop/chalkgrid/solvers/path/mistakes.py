"""The answers that pupils' usual mistakes lead to. A good variant has none of them for its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import Sums, aims_of, best_runs, quick_table, sums_of
from chalkgrid.solvers.path.formula import PLAIN_SCORE
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import CORNERS, DEAD_ENDS
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT

Misreading = Literal["opposite", "start", "obstacles", "finish", "rule", "greedy"]


class WrongRoute(NamedTuple):
    reason: Misreading
    cells: Sequence[Cell]
    total: int


def wrong_sums(problem: PathProblem) -> Iterator[tuple[Misreading, Sums]]:
    """Each with its reason."""
    for reason, misread in _misreadings(problem):
        yield reason, sums_of(misread)
    if _may_be_greedy(problem):
        yield (
            "greedy",
            tuple(each.total if each else None for each in map(_greedy_route, aims_of(problem))),
        )


def wrong_routes(aim: PathProblem) -> Iterator[WrongRoute]:
    """The same for one extreme, with the routes, and with the slips of reading the statement."""
    misreadings: list[tuple[Misreading, PathProblem]] = (
        [("opposite", aim.opposite())] if aim.exam else []
    )
    for reason, misread in sorted(
        [*misreadings, *_misreadings(aim)], key=lambda each: each[0] != "opposite"
    ):
        if route := best_runs(quick_table(misread)):
            yield WrongRoute(reason, route.cells, route.grand_total)
    if _may_be_greedy(aim) and (greedy := _greedy_route(aim)):
        yield greedy
    if best := best_runs(quick_table(aim)):
        charges = sum(aim.graph.charges.item(run.cells[0]) for run in best.runs)
        slip = -charges if aim.charges_start else charges
        yield WrongRoute("start", best.cells, best.grand_total + slip)


def greedy_step(problem: PathProblem, cell: Cell) -> tuple[Cell, int] | None:
    """The step that looks best now, and its score."""
    best = max if problem.maximize else min
    step = best(problem.graph.steps_from(cell), key=lambda step: step[2], default=None)
    return step and (step[0], step[2])


def _misreadings(problem: PathProblem) -> Iterator[tuple[Misreading, PathProblem]]:
    """The problem with one of its conditions overlooked."""
    board, rules = problem.board, problem.rules
    has_pockets = problem.finish == DEAD_ENDS and problem.graph.finishes.sum() > 1
    if has_pockets and rules.opposite in CORNERS:
        yield "finish", problem.but(finish=rules.opposite)
    kinds = [each for each in (WALL_BELOW, WALL_RIGHT, BLOCKED) if (board.obstacles & each).any()]
    for ignored in dict.fromkeys([*kinds, sum(kinds)] if kinds and not board.is_triangle else []):
        with suppress(InputError):
            without = Board(board.prices, board.obstacles & ~np.uint8(ignored))
            yield "obstacles", replace(problem, board=without)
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


def _may_be_greedy(problem: PathProblem) -> bool:
    return not (problem.rules.go_round or problem.board.is_level or problem.rules.runs > 1)


def _greedy_route(problem: PathProblem) -> WrongRoute | None:
    graph, best = problem.graph, max if problem.maximize else min
    if not graph.start_cells:
        return None
    cells = [best(graph.start_cells, key=problem.charge)]
    total = problem.charge(cells[0])
    while not graph.ends[cells[-1]]:
        if not (step := greedy_step(problem, cells[-1])):
            return None
        cells.append(step[0])
        total += step[1]
    return WrongRoute("greedy", cells, total)
