from collections import Counter
from dataclasses import replace
from itertools import islice
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.solvers.path.answers import aims_of, finish_totals, sums_of
from chalkgrid.solvers.path.counting import (
    best_route_count,
    memory_calls,
    recursion_calls,
    route_count,
)
from chalkgrid.solvers.path.problem import LECTURE, SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.board import MAX_PRICE, UNIT, Board
from chalkgrid.solvers.shared.moves import DOWN, RIGHT
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.terrain import WALL_BELOW
from tests.solvers.path.boards import (
    all_walks,
    brute_force,
    cells_of,
    forward_table,
    is_finish,
    problems,
    problems_with_runs,
    routes_of,
    ruled_problems,
    sum_of_runs,
)

START = 0, 0
METHODS = [method for method in Method if method not in SEARCHES]
ANY_RULES = problems() | ruled_problems()


@pytest.mark.parametrize("method", METHODS[2:])
def test_every_method_gives_the_lectures_cost_and_directions(method):
    for state in finish(start_run(replace(LECTURE, method=method))).sides:
        choices = [state.costs.choice(cell).best for cell in cells_of(state.board)]
        arrows = "".join({DOWN: "D", RIGHT: "R"}[way.move] if way else "." for way in choices)
        assert arrows == "DDDRDRDDDDRRDRDRRRR."
        assert state.finish.route.cost == 20 * UNIT


def test_recursion_gives_the_lectures_visits():
    state = finish(start_run(replace(LECTURE, method=Method.RECURSION)))
    assert state.work == 125
    assert state.visits.table(range(4), range(5)).tolist() == [
        [1, 1, 1, 1, 1],
        [1, 2, 3, 4, 5],
        [1, 3, 6, 10, 15],
        [1, 4, 10, 20, 35],
    ]


def test_the_race_gives_one_call_and_one_cell_to_each_beat():
    run = start_run(replace(LECTURE, method=Method.RACE))
    for beat, step in enumerate(run.steps, 1):
        run.state.apply(step)
        assert (run.state.first.work, run.state.second.work) == (beat, min(beat, 20))
        assert (run.state.second.finish is not None) == (beat >= 20)
        assert (run.state.finish is not None) == (beat == 125)
        assert step.milestone == (beat in (20, 125))


@settings(max_examples=300)
@given(ANY_RULES)
def test_the_methods_agree_with_a_brute_force(problem):
    best, routes = brute_force(problem)
    other = brute_force(problem.opposite())[0] if problem.exam else None
    for method in METHODS:
        run = start_run(replace(problem, method=method))
        steps = list(run.steps)
        assert run.total in (len(steps), None)
        assert run.total or not (problem.has_lectures_rules and problem.board.is_open)
        for step in steps:
            run.state.apply(step)
        for side in run.state.sides:
            route, opposite = side.finish.route, side.finish.opposite
            assert (route and route.total, opposite and opposite.total) == (best, other)
            assert route is None or route.cells in routes
            if route and problem.has_lectures_rules and not (problem.exam and side.costs.forward):
                assert route.cells == routes[0]


@settings(max_examples=200)
@given(problems_with_runs(), st.sampled_from(METHODS))
def test_a_compulsory_cell_and_several_runs_agree_with_a_brute_force(problem, method):
    routes = routes_of(problem)
    assert sums_of(problem) == tuple(map(sum_of_runs, aims_of(problem)))
    assert route_count(problem) == len(routes)
    best = finish(start_run(replace(problem, method=method))).finish.route
    assert (best and best.grand_total) == sum_of_runs(problem)
    if best:
        assert all(run.cells in routes for run in best.runs)
        assert len({run.cells[0] for run in best.runs}) == problem.rules.runs


@settings(max_examples=200)
@given(ANY_RULES)
def test_every_cell_has_the_brute_forces_cost_and_number_of_best_routes(problem):
    costs = solve(problem)
    for cell in cells_of(problem.board):
        best, routes = brute_force(problem, cell)
        assert (costs[cell], best_route_count(costs, [cell])) == (best, len(routes))


@settings(max_examples=200)
@given(ANY_RULES)
def test_the_forward_table_and_the_counts_are_the_brute_forces(problem):
    expected, cells = forward_table(problem), cells_of(problem.board)
    by_rows = finish(start_run(replace(problem, method=Method.ROWS))).costs
    for costs in (solve(problem, forward=True), by_rows):
        assert {cell: costs[cell] for cell in cells if costs[cell] is not None} == expected
    for costs in (by_rows, solve(problem)):
        assert best_route_count(costs, costs.best_cells()) == len(brute_force(problem)[1])
    assert route_count(problem) == sum(is_finish(problem, w[-1]) for w in all_walks(problem))
    which = -1 if problem.exam and not problem.maximize else 0
    assert {each.cell: each.totals[which] for each in finish_totals(problem)} == {
        cell: total for cell, total in expected.items() if is_finish(problem, cell)
    }


@given(ANY_RULES, st.sampled_from([Method.ROWS, Method.CELLS]))
def test_the_arrows_drawn_are_the_choices_made(problem, method):
    costs = finish(start_run(replace(problem, method=method))).costs
    arrows, jumps = costs.arrows(*map(range, problem.board.shape)), [*problem.graph.allowed, None]
    for cell in cells_of(problem.board):
        way = costs.choice(cell).best
        assert jumps[arrows[cell]] == (way and way.move)


@settings(max_examples=150)
@given(ANY_RULES)
def test_the_work_foretold_is_the_work_done(problem):
    ends = Counter(walk[-1] for walk in all_walks(problem))
    plain = finish(start_run(replace(problem, method=Method.RECURSION)))
    assert plain.work == recursion_calls(problem) == ends.total()
    assert all(plain.visits[cell] == ends[cell] for cell in cells_of(problem.board))
    remembering = finish(start_run(replace(problem, method=Method.MEMORY)))
    assert remembering.work == memory_calls(problem) == len(ends) + remembering.hits
    assert set(map(tuple, np.argwhere(problem.graph.reachable))) == set(ends)
    if problem.finish == "dead-ends":
        corners = {cell for cell in ends if is_finish(problem, cell)}
        assert set(map(tuple, np.argwhere(problem.graph.finishes))) == corners


def picture(state):
    rows, columns = range(state.board.rows), range(state.board.columns)
    seen = []
    for side in state.sides:
        solved = side.solved(rows, columns) & (side.board.obstacles < 4)
        assert solved.ravel().tolist() == [side.is_solved(cell) for cell in cells_of(side.board)]
        visits = side.visits.table(rows, columns).tolist() if hasattr(side, "visits") else None
        known = [side.costs.choice(tuple(cell)) for cell in np.argwhere(solved).tolist()]
        seen.append((side.step, side.work, solved.tolist(), known, visits))
    return seen


@given(ruled_problems(3) | ruled_problems(3, go_round=True), st.sampled_from(Method), st.data())
def test_a_snapshot_replays_to_the_same_moments_however_far_the_solver_has_run(
    problem, method, data
):
    run = start_run(replace(problem, method=method))
    steps, snapshots, pictures = [], [run.state.copy()], [picture(run.state)]
    for step in run.steps:
        run.state.apply(step)
        steps.append(step)
        snapshots.append(run.state.copy())
        pictures.append(picture(run.state))
    start = data.draw(st.integers(0, len(steps)))
    replayed = snapshots[start].copy()
    for position in range(start, len(steps)):
        replayed.apply(steps[position])
        assert picture(replayed) == pictures[position + 1]
    assert [picture(snapshot) for snapshot in snapshots] == pictures


def test_a_decimal_tie_is_exact_and_goes_right():
    prices = np.array([[0, 1, 2], [3, 9, 0], [0, 0, 0]]) * 100_000
    costs = solve(PathProblem(Board(prices)))
    assert costs.route(START).cells[1] == (0, 1)
    assert best_route_count(costs, [START]) == 2


@pytest.mark.parametrize(("price", "maximize"), [(MAX_PRICE - 1, False), (1 - MAX_PRICE, True)])
@pytest.mark.parametrize("walled_off", [False, True])
def test_the_longest_sums_are_exact_and_never_mistaken_for_no_route(price, maximize, walled_off):
    obstacles = np.zeros((2000, 2000), np.uint8)
    obstacles[1998, : 1999 + walled_off] = WALL_BELOW
    sign = -1 if walled_off else 1
    board = Board(np.full((2000, 2000), sign * price), obstacles)
    assert solve(PathProblem(board, maximize=maximize))[START] == (
        None if walled_off else 3998 * price
    )


def test_all_routes_tie_on_a_flat_board():
    costs = solve(PathProblem(Board(np.zeros((90, 70), np.int64))))
    assert best_route_count(costs, [START]) == comb(158, 69)


def test_recursion_runs_on_a_board_deeper_than_pythons_stack():
    run = start_run(PathProblem(Board(np.zeros((2000, 2000), np.int64)), Method.RECURSION))
    for step in islice(run.steps, 3999):
        run.state.apply(step)
    assert run.state.calls[-1] == (1999, 1999)
    sampled = run.state.visits.table(range(4, 2000, 5), range(0, 2000, 7))
    assert sampled[:, 0].all() and sampled[-1].all() and sampled.sum() == 400 + 286 - 1
