from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.answers import quick_table
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.problem import SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules, parse_moves
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.steps import Settle
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.run import finish
from tests.solvers.path.boards import brute_force, cells_of, forward_table, ruled_problems

FOUR = Rules(moves=parse_moves("R L U D"))


@settings(max_examples=150)
@given(ruled_problems(3, go_round=True))
def test_every_search_agrees_with_a_brute_force(problem):
    cheapest = brute_force(problem)
    fewest = brute_force(replace(problem.but(score=parse_formula("1")), count_start=False))
    for method in SEARCHES:
        run = start_run(replace(problem, method=method))
        steps = list(run.steps)
        for step in steps:
            run.state.apply(step)
        for side in run.state.sides:
            best, routes = fewest if side.problem.method is Method.LEE else cheapest
            route = side.finish.route
            assert (route and route.total) == best and (route is None or route.cells in routes)


@settings(max_examples=150)
@given(ruled_problems(3, go_round=True))
def test_the_quick_table_is_the_brute_forces(problem):
    table, (best, routes) = quick_table(problem), brute_force(problem)
    found = {cell: table[cell] for cell in cells_of(problem.board) if table[cell] is not None}
    assert found == forward_table(problem)
    assert set(map(tuple, np.argwhere(problem.graph.reachable))) == set(found)
    route = table.best_route()
    assert (route and route.total) == best and (route is None or route.cells in routes)


@pytest.mark.parametrize("method", SEARCHES[:3])
@given(problem=ruled_problems(5, go_round=True))
def test_the_queue_on_show_is_the_one_that_the_search_takes_from(problem, method):
    run = start_run(replace(problem, method=method))
    for step in list(run.steps):
        queue = run.state.queue()
        assert len(queue) == run.state.queued
        run.state.apply(step)
        if isinstance(step, Settle):
            assert (queue[0].cell, queue[0].total) == (step.cell, run.state.costs[step.cell])


def test_the_maze_takes_ten_moves_and_a_star_settles_fewer_cells_in_the_open():
    blocks = np.array([[sign == "#" for sign in row] for row in (".#...", ".#.#.", "...#.")])
    maze = Board(np.full((3, 5), UNIT), blocks * np.uint8(4))
    assert (
        finish(start_run(PathProblem(maze, Method.LEE, rules=FOUR))).finish.route.cost == 10 * UNIT
    )
    field = PathProblem(Board(np.full((9, 9), UNIT)), Method.DIJKSTRA_A_STAR, rules=FOUR)
    assert [side.work for side in finish(start_run(field)).sides] == [81, 17]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"maximize": True}, "no dearest"),
        ({"exam": True}, "no dearest"),
        ({}, "row 2, column 1 is negative"),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(fields, reason):
    with pytest.raises(InputError, match=reason):
        PathProblem(Board.of([[1, 2], [-1, 4]]), rules=FOUR, **fields)
