from dataclasses import replace

import numpy as np
import pytest

from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, Board
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.tabs.frame.listing import CODE_LANGUAGES, load_listing
from chalkgrid.tabs.path import listing
from tests.solvers.path.boards import brute_force
from tests.support import run_listing

TENTHS = Board(np.random.RandomState(3).randint(-9, 10, (4, 5), np.int64) * 100_000)
CORNERED = edits.with_obstacle(
    edits.with_obstacle(TENTHS, [(1, 2)], RIGHT, True), [(1, 2)], DOWN, True
)
CUT_OFF = edits.with_obstacle(TENTHS, [(2, 4), (3, 3)], BLOCKED, True)


def listing_of(problem, language):
    return load_listing(listing.name_of(problem), language, listing.data(problem, language))


def expected_output(problem, unit):
    cost, routes = brute_force(problem)
    if not routes:
        return ["no", "route"]
    moves = ["DR"[a[0] == b[0]] for a, b in zip(routes[0], routes[0][1:], strict=False)]
    return [*moves, str((cost + problem.charges_start * problem.board.price((0, 0))) // unit)]


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@pytest.mark.parametrize(
    ("problem", "unit"),
    [
        (LECTURE, 10**6),
        (replace(LECTURE, method=Method.RECURSION), 10**6),
        (PathProblem(CORNERED, Method.MEMORY, maximize=True, count_start=True), 10**5),
        (PathProblem(CORNERED, Method.WAVES, exam=True), 10**5),
        (PathProblem(CUT_OFF, Method.RECURSION, maximize=True), 10**5),
        (PathProblem(Board.of([[7]]), Method.MEMORY, count_start=True), 10**6),
    ],
    ids=["waves", "recursion", "walls", "exam", "cut off", "one cell"],
)
def test_a_listing_solves_the_problem_on_screen(problem, unit, language, tmp_path):
    printed = run_listing(listing_of(problem, language).text, language, tmp_path)
    assert printed.split() == expected_output(problem, unit)


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@pytest.mark.parametrize("method", Method)
def test_every_step_lights_a_line_and_has_variables(method, language):
    problem = PathProblem(CORNERED, method)
    run, tags = start_run(problem), listing_of(problem, language).tags
    for step in run.steps:
        run.state.apply(step)
        assert step.line in tags
        assert listing.variables(run.state)
