import contextlib
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.cli import main
from chalkgrid.errors import InputError
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.tabs.path.file_format import decode_problem, encode_problem
from tests.solvers.path.boards import problems
from tests.support import SAMPLES, solve_json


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


def test_the_first_released_document_still_opens():
    answer = solve_json("path", SAMPLES / "version-1" / "path.chalkgrid")
    # The walls shut the robot into four cells: 1.5 + 5 - 6 or 1.5 + 2 - 6.
    assert (answer["cost"], answer["max"], answer["min"]) == (0.5, 0.5, -2.5)
    assert (answer["finishes"], answer["walls"], answer["blocked"]) == ([[2, 2]], 4, 1)


@given(problems(method=st.sampled_from(Method)))
def test_a_document_keeps_everything(problem):
    assert decode_problem(encode_problem(problem)) == problem


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"maximise": True}, "“maximise” is not known"),
        ({"method": "magic"}, "method"),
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
FIELDS = st.sampled_from(["prices", "walls", "blocked", "method", "exam"])


@settings(max_examples=300)
@given(st.dictionaries(FIELDS, VALUES))
def test_any_json_is_a_problem_or_a_message(fields):
    with contextlib.suppress(InputError):
        problem = decode_problem(msgspec.Raw(json.dumps({"prices": [[1, 2]], **fields})))
        assert isinstance(problem, PathProblem)
