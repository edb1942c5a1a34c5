import json
from math import comb

import pytest

from chalkgrid.cli import main
from tests.support import solve_json


def solve(capsys, arguments):
    status = main(["solve", "kings", *arguments.split()])
    return status, *capsys.readouterr()


def test_a_long_count_is_a_string_of_all_its_digits():
    assert solve_json("kings", 500, 400)["paths"] == str(comb(898, 399))


@pytest.mark.parametrize(
    ("arguments", "paths"),
    [
        ("8 8", 3432),
        ("7 8 --from 2,3", 252),
        ("8 8 --from B3 --to g8", 252),
        ("8 8 --piece Queen", 1499858),
        ("8 8 --piece king --under-diagonal", 8558),
        ("3 3 --block b2", 2),
        ("11 1 --moves 1,0;2,0", 89),
    ],
)
def test_known_answers(capsys, arguments, paths):
    assert json.loads(solve(capsys, arguments + " --json")[1])["paths"] == str(paths)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("8 8 --block h8", "h8 is blocked"),
        ("8 8 --block a1", "The start, a1, is blocked"),
        ("8 8 --from d4 --to c8", "c8 is behind the start"),
        ("3 8 --under-diagonal", "c8 is above the diagonal"),
        ("8 8 --piece knight", "No moves of this piece lead from a1 to h8"),
        ("3 3 --block a2 --block b1", "past the obstacles"),
    ],
)
def test_zero_is_an_answer_with_its_reason(capsys, arguments, reason):
    status, out, _ = solve(capsys, arguments)
    assert status == 0
    assert " 0 paths" in out
    assert reason in out


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ("501 8", "from 1 to 500"),
        ("8 8 --from i1", "i1 is off the board"),
        ("8 8 --block queen", "is not a square"),
        ("8 8 --moves 1,-1;-1,1", "back to a square"),
        ("8 8 --moves 1,1 --piece rook", "not both"),
    ],
)
def test_bad_input_is_one_line_with_the_rule(capsys, arguments, rule):
    status, out, error = solve(capsys, arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert rule in error


def test_the_answer_in_russian(capsys):
    assert solve(capsys, "8 8 --lang ru")[1] == "Король (вправо и вверх): 3432 пути из a1 в h8.\n"
