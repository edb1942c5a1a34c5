import re
import sys
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.answers import sums_of
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.problem import LECTURE, RIVALS, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.listing import CODE_LANGUAGES
from chalkgrid.tabs.path import listing
from chalkgrid.tabs.path.topic import TOPIC
from tests.solvers.path.boards import brute_force, problems_with_runs, ruled_problems, sum_of_runs
from tests.support import narrator_of, run_listing

TENTHS = Board(np.random.RandomState(3).randint(-9, 10, (4, 5), np.int64) * 100_000)
CORNERED = edits.with_obstacle(TENTHS, [(1, 2)], WALL_RIGHT | WALL_BELOW, True)
CUT_OFF = edits.with_obstacle(TENTHS, [(2, 4), (3, 3)], BLOCKED, True)
WHOLE = Board(np.random.RandomState(4).randint(1, 30, (4, 5), np.int64) * 10**6)
WALLED = edits.with_obstacle(Board(WHOLE.prices, CORNERED.obstacles), [(2, 1)], BLOCKED, True)


def listing_of(problem, language):
    return narrator_of(TOPIC, problem).program(language)


def ruled(board, method=Method.ROWS, exam=True, **rules):
    return PathProblem(board, method, maximize=exam, exam=exam, rules=Rules().given(rules))


def expected_output(problem):
    total, routes = brute_force(problem)
    if not routes:
        return ["no", "route"]
    moves = ["DR"[a[0] == b[0]] for a, b in zip(routes[0], routes[0][1:], strict=False)]
    return [*moves, str(Decimal(total) / 10**6)]


def assert_prints_the_answer(problem, printed):
    best = sum_of_runs(problem)
    if best is None:
        assert printed.strip() in ("no route", "inf", "-inf")
    else:
        assert round(Decimal(printed) * 10**6) == best


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@pytest.mark.parametrize(
    "problem",
    [
        LECTURE,
        replace(LECTURE, method=Method.RECURSION),
        PathProblem(CORNERED, Method.MEMORY, maximize=True, count_start=True),
        PathProblem(CORNERED, Method.WAVES, exam=True),
        PathProblem(CUT_OFF, Method.RECURSION, maximize=True),
        PathProblem(Board.of([[7]]), Method.MEMORY, count_start=True),
    ],
    ids=["waves", "recursion", "walls", "exam", "cut off", "one cell"],
)
def test_a_listing_solves_the_problem_on_screen(problem, language, tmp_path):
    printed = run_listing(listing_of(problem, language).text, language, tmp_path)
    assert printed.split() == expected_output(problem)


@pytest.mark.parametrize("language", ["cpp", "cs", "pas"])
@pytest.mark.parametrize(
    "problem",
    [
        ruled(CORNERED),
        ruled(CUT_OFF, Method.DIAGONALS, exam=False),
        ruled(WALLED, start="bottom-right", finish="top", moves="L* U LU*"),
        ruled(WALLED, Method.DIAGONALS, start="left", moves="RRU RRD RDD RUU", exam=False),
        ruled(WHOLE, start="B1", finish="right", moves="RRD RDD RRU LDD"),
        ruled(WALLED, start="corners", moves="R D* RD", through="C2"),
        ruled(WALLED, start="top", moves="R* D RD", through="E3", runs=3),
    ],
    ids=["exam", "no route", "slides", "columns", "slanting", "through", "runs"],
)
def test_the_table_compiles_and_gives_the_answer(problem, language, tmp_path):
    text = listing_of(problem, language).text
    assert_prints_the_answer(problem, run_listing(text, language, tmp_path))


@pytest.mark.parametrize(
    "problem",
    [
        ruled(
            WALLED,
            score="value if value % 2 == 0 else (value + 1) // 2",
            forbid="not 2 < value < 28",
        ),
        ruled(
            WHOLE, moves="R* D RD", score="(previous - value) // 4 + -value % 3 * (down or 5) ** 2"
        ),
        ruled(
            TENTHS,
            score="max(value, 0, row / 8) - (value < 0 and column)",
            forbid="value > previous + 1.25",
        ),
    ],
    ids=["natural", "signed", "decimal"],
)
def test_a_formula_means_the_same_in_cpp(problem, tmp_path):
    text = listing_of(problem, "cpp").text
    assert brute_force(problem)[1]
    assert_prints_the_answer(problem, run_listing(text, "cpp", tmp_path))


@settings(max_examples=400)
@given(
    ruled_problems() | problems_with_runs() | ruled_problems(3, go_round=True),
    st.sampled_from(Method),
)
def test_the_python_listing_follows_any_rules(problem, method):
    problem = replace(problem, method=RIVALS.get(method, [method])[0])
    if problem.method is Method.LEE:
        problem = replace(problem.but(score=parse_formula("1")), count_start=False)
    program, printed = listing_of(problem, "py"), []
    if not problem.has_lectures_rules or problem.fills_forward:
        exec(program.text, {"print": printed.append})
        assert_prints_the_answer(problem, str(*printed))
    run = start_run(problem)
    for step in run.steps:
        run.state.apply(step)
        assert step.line in program.tags and listing.variables(run.state)


SEVENS = Board.of([[7, 3, 0], [14, 7, 21], [6, 7, 9]])


@pytest.mark.parametrize(
    ("problem", "most"),
    [
        (ruled(SEVENS, score="value if value * 0.1 <= 0.7 else 0"), "24"),
        (ruled(SEVENS, score="1 // 0.1 + value * 0.1 % 0.7"), "50.8"),
        (ruled(SEVENS, score="value / 3 - 5 / 2000000"), "19.333322"),
        (ruled(SEVENS, score="21 // value", forbid="value * 0.1 + 0.7 == 0.7"), "18"),
        (
            ruled(
                SEVENS,
                score="value / 2",
                forbid="value * 0.1 > 0.7",
                start="top",
                finish="bottom",
                runs=2,
            ),
            "19",
        ),
    ],
    ids=["comparison", "remainders", "rounding", "zero", "runs"],
)
def test_every_language_works_a_formula_out_exactly(problem, most, tmp_path):
    assert sums_of(problem)[0] == Decimal(most) * 10**6
    assert listing.written_in(problem) == ["py", "cpp"]
    for language in ("py", "cpp"):
        assert run_listing(listing_of(problem, language).text, language, tmp_path).strip() == most
    recursion = listing_of(replace(problem, method=Method.MEMORY), "py").text
    assert run_listing(recursion, "py", tmp_path).strip() == most


def test_a_language_that_would_give_another_answer_is_not_offered():
    problem = ruled(SEVENS, score="(value + 2) ** 30 % 7")
    assert listing.written_in(problem) == ["py"]


def test_the_plain_table_is_what_a_teacher_would_write():
    lines = listing_of(ruled(WHOLE), "py").lines
    assert lines[lines.index("for i in range(1, M+1):") :] == (
        "for i in range(1, M+1):",
        "  for j in range(1, N+1):",
        "    t = 0 if i == 1 and j == 1 else NO_WAY",
        "    if j > 1: t = max(t, best[i][j-1])",
        "    if i > 1: t = max(t, best[i-1][j])",
        "    best[i][j] = t + price[i][j]",
        "print(best[4][5])",
    )


@pytest.mark.parametrize(
    "problem",
    [LECTURE, ruled(WHOLE), ruled(WHOLE, Method.DIJKSTRA, exam=False, moves="R L U D")],
    ids=["lecture", "table", "search"],
)
def test_the_sentence_the_variables_and_the_running_program_number_a_cell_alike(problem):
    program, narrator, run = (
        listing_of(problem, "py"),
        narrator_of(TOPIC, problem),
        start_run(problem),
    )
    tags, seen = ("finish", "go_down", "go_right", "add", "settle"), []
    lines = {program.tags[tag] + 1 for tag in tags if tag in program.tags}

    def note(frame, event, _):
        if event == "line" and frame.f_code.co_filename == "listing" and frame.f_lineno in lines:
            seen.append((str(frame.f_locals["i"]), str(frame.f_locals["j"])))
        return note

    before = sys.gettrace()
    sys.settrace(note)
    try:
        exec(compile(program.text, "listing", "exec"), {"print": lambda *_, **__: None})
    finally:
        sys.settrace(before)
    shown = []
    for step in run.steps:
        run.state.apply(step)
        if step.line in tags:
            figures = dict(listing.variables(run.state))
            shown.append((figures["i"], figures["j"]))
            sentence = narrator.sentence(Moment(run.state, 1, Status.UNDER_WAY))
            assert shown[-1] in re.findall(r"\((\d),\s(\d)\)", sentence)
    assert sorted(shown) == sorted(seen) != []


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@pytest.mark.parametrize("method", list(Method)[:7])
def test_every_step_lights_a_line_and_has_variables(method, language):
    problem = PathProblem(CORNERED, method)
    run, tags = start_run(problem), listing_of(problem, language).tags
    for step in run.steps:
        run.state.apply(step)
        assert step.line in tags
        assert listing.variables(run.state)
