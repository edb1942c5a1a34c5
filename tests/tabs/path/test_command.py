import contextlib
import json
import shlex
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.cli import main
from chalkgrid.errors import InputError
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.tabs.path.file_format import decode_problem, encode_problem
from tests.files.tables.books import xlsx
from tests.solvers.path.boards import problems, ruled_problems
from tests.support import PUBLIC_SAMPLES, SAMPLES, solve_json


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "m.txt").write_text(text)
        return main(["solve", "path", str(tmp_path / "m.txt"), *flags]), *capsys.readouterr()

    return run


def test_the_lecture():
    answer = solve_json("path", SAMPLES / "lecture-matrix.txt")
    assert answer["cost"] == 20
    assert answer["route"] == [[1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [4, 3], [4, 4], [4, 5]]


@pytest.mark.parametrize(
    ("flags", "cost"),
    [([], 6), (["--maximize"], 7), (["--count-start"], 16), (["--exam", "--maximize"], 17)],
)
def test_the_rules(run, flags, cost):
    assert json.loads(run("10 2\n3 4", "--json", *flags)[1])["cost"] == cost


def test_both_totals_are_given_when_the_start_has_a_price(run):
    assert "Cheapest route: 6 (16 with the start cell)" in run("10 2\n3 4")[1]


def test_a_sum_too_long_for_a_double_is_printed_exactly(run):
    assert '"cost":98999999999.999901,' in run("999999999.999999 " * 100, "--json")[1]


def test_no_route_is_an_answer(run):
    status, output, _ = run("1 #\n# 4", "--json")
    assert (status, json.loads(output)["cost"], json.loads(output)["route"]) == (0, None, [])


def test_bad_input_is_one_line_with_the_place(run):
    assert run("1 2\n3 x") == (2, "", "chalkgrid: m.txt: Row 2, column 2: “x” is not a number.\n")


KEYS = PUBLIC_SAMPLES / "collection" / "keys.tsv"
TASKS = [line.split("\t") for line in KEYS.read_text().splitlines()[1:]] if KEYS.exists() else []


@pytest.mark.parametrize(("task", "file", "flags", "key"), TASKS, ids=[task[0] for task in TASKS])
def test_a_task_of_the_collection_gives_its_key(task, file, flags, key):
    answer = solve_json("path", KEYS.parent / file, "--exam", *shlex.split(flags))
    assert key in (f"{answer['max']} {answer['min']}", answer["routes"])


@pytest.mark.parametrize(
    ("text", "flags", "extremes"),
    [
        ("2\n5 1\n3 4 9", "", (12, 7)),
        ("5\n    7\n   3 8\n  8 1 0\n 2 7 4 4\n4 5 2 6 5", "", (30, 17)),
        ("1 2\n3 4", "--start bottom-left --moves 'R U RU'", (9, 5)),
        ("1 2\n3 4", "--start B1 --finish 2,1 --moves 'L D'", (9, 6)),
    ],
)
def test_triangles_and_other_rules(run, text, flags, extremes):
    answer = json.loads(run(text, "--json", "--exam", *shlex.split(flags))[1])
    assert (answer["max"], answer["min"]) == extremes


def test_a_triangle_in_a_workbook(tmp_path):
    (tmp_path / "t.xlsx").write_bytes(xlsx(Sheet=[["Triangle"], [2], [5, 1], [3, 4, 9]]))
    answer = solve_json("path", tmp_path / "t.xlsx", "--exam")
    assert (answer["max"], answer["min"]) == (12, 7)


def test_a_maze_has_a_table_but_no_count_of_routes(run):
    answer = json.loads(run(".#...\n.#.#.\n...#.", "--json", "--table", "--moves", "R L U D")[1])
    assert (answer["cost"], answer["routes"], answer["table"][0]) == (10, None, [0, None, 6, 7, 8])


def test_each_convention_may_have_its_own_best_start(run):
    answer = json.loads(run("9 1\n1 5", "--json", "--start", "top", "--moves", "D")[1])
    assert (answer["cost_without_start"], answer["cost_with_start"]) == (1, 6)
    assert answer["finish_totals"] == [{"cell": [2, 1], "total": 1}, {"cell": [2, 2], "total": 5}]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--moves 'R L' --maximize", "no dearest route"),
        ("--start middle", "start: “middle” is not a place"),
        ("--score 'value / (value - 4)'", "Row 2, column 2: the formula divides by zero"),
    ],
)
def test_bad_rules_are_one_line_with_the_cause(run, flags, message):
    status, _, error = run("1 2\n3 4", *shlex.split(flags))
    assert status == 2 and message in error and error.count("\n") == 1


def test_the_first_released_document_still_opens():
    answer = solve_json("path", SAMPLES / "version-1" / "path.chalkgrid")
    # The walls shut the robot into four cells: 1.5 + 5 - 6 or 1.5 + 2 - 6.
    assert (answer["cost"], answer["max"], answer["min"]) == (0.5, 0.5, -2.5)
    assert (answer["finishes"], answer["walls"], answer["blocked"]) == ([[2, 2]], 4, 1)


@given(problems() | ruled_problems() | ruled_problems(go_round=True), st.sampled_from(Method))
def test_a_document_keeps_everything(problem, method):
    problem = replace(problem, method=method)
    assert decode_problem(encode_problem(problem)) == problem


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"maximise": True}, "“maximise” is not known"),
        ({"method": "magic"}, "method"),
        ({"score": "open(1)"}, "score: A formula cannot have"),
        ({"start": "9,9"}, "off the board"),
        ({"prices": [[1, 2], [3]]}, "Row 2, column 2"),
        ({"prices": [[1, 2], [3, "4"]]}, "Row 2, column 2"),
        ({"prices": [[1, 2], [3, None]]}, "Row 2, column 2"),
        ({"prices": [1, 2]}, "Row 1"),
        ({"prices": []}, "no table"),
        ({"walls": ["..", ".?"]}, "“walls” must be a picture of 2 × 2"),
        ({"blocked": [".."]}, "“blocked” must be a picture of 2 × 2"),
    ],
)
def test_a_damaged_problem_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        decode_problem(msgspec.Raw(json.dumps({"prices": [[1, 2], [3, 4]], **fields})))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(".|_J#é,", max_size=2),
    lambda inner: st.lists(inner, max_size=2),
)
FIELDS = st.sampled_from(
    ["prices", "walls", "blocked", "method", "exam", "start", "moves", "forbid"]
)


@settings(max_examples=300)
@given(st.dictionaries(FIELDS, VALUES))
def test_any_json_is_a_problem_or_a_message(fields):
    with contextlib.suppress(InputError):
        problem = decode_problem(msgspec.Raw(json.dumps({"prices": [[1, 2]], **fields})))
        assert isinstance(problem, PathProblem)


def test_the_mock_exams_rules():
    workings = SAMPLES / "workings"
    flags = "--exam", "--start", "corners", "--runs", "3"
    answer = solve_json("path", workings / "several-starts.xlsx", *flags)
    assert (answer["max"], answer["min"]) == (2328, 1326)
    answer = solve_json("path", workings / "compulsory-cell.xlsx", "--exam", "--through", "C3")
    assert answer["max"] == 1326


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--runs 0", "from 1 to 100"),
        ("--through top", "is not a place"),
        ("--through C9", "off the board"),
        ("--through A2 --moves R,D,L,U", "never lead back"),
    ],
)
def test_runs_and_a_compulsory_cell_are_refused_with_the_reason(run, flags, said):
    status, _, error = run("1 2 3\n4 5 6", *flags.split())
    assert status == 2 and said in error
