import ast
import contextlib
from fractions import Fraction
from math import floor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.evaluation import Ratio, as_millionths, constant
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.problem import LECTURE, PathProblem
from chalkgrid.solvers.path.rules import Rules, parse_moves, parse_place
from chalkgrid.solvers.shared.board import Board

TENTHS = np.array([[-25, 0, 10], [3, 70, 20]])
SIGNS = ["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", ">", ">=", "and", "or"]
FORMULAS = st.recursive(
    st.sampled_from(["value", "row", "right", "0", "1", "2", "0.1", "3", "1000000007"]),
    lambda part: st.one_of(
        st.builds("({} {} {})".format, part, st.sampled_from(SIGNS), part),
        st.builds("({} if {} else {})".format, part, part, part),
        st.builds("({} < {} <= {})".format, part, part, part),
        st.builds("({} ** {})".format, part, st.sampled_from(["2", "3", "0", "-1", "row"])),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), part, part),
        st.builds("({}({}))".format, st.sampled_from(["abs", "-", "not"]), part),
    ),
    max_leaves=6,
)


class Exact(ast.NodeTransformer):
    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, ast.expr) and ast.unparse(node) not in ("abs", "min", "max"):
            return ast.parse(f"exact({ast.unparse(node)})", mode="eval").body
        return node


def by_python(text):
    code = ast.unparse(Exact().visit(ast.parse(text, mode="eval")))
    exact = {"exact": lambda n: Fraction(str(n) if isinstance(n, float) else n), "right": -1}
    return [
        [eval(code, {"value": Fraction(int(n), 10), "row": row, **exact}) for n in line]
        for row, line in enumerate(TENTHS, 1)
    ]


@settings(max_examples=600)
@given(FORMULAS)
def test_a_formula_means_what_it_means_in_python(text):
    names = {
        "value": Ratio(TENTHS, constant(10)),
        "row": Ratio(np.array([[1], [2]])),
        "right": Ratio(constant(-1)),
    }
    try:
        expected = by_python(text)
    except ZeroDivisionError:
        expected = None
    try:
        found = as_millionths(parse_formula(text).tree, names, np.ones((2, 3), bool)).tolist()
    except InputError as error:
        too_big = expected and max(abs(n) for row in expected for n in row) > 10**9
        assert expected is None or too_big or "too large" in str(error)
    else:
        assert found == [[floor(n * 10**6 + Fraction(1, 2)) for n in row] for row in expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("__import__('os')", "cannot have"),
        ("value.real", "cannot have “value.real”"),
        ("price + 1", "does not know “price”"),
        ("value +", "not finished"),
        ("value = 3", "from “= 3” on"),
        ("value ^ 2", "two stars"),
        ("value > 0,5", "decimal sign"),
        ("max(value)", "two or more"),
        ("value in (1, 2)", "cannot have"),
        ("9 ** 9 ** 9", "whole number up to 64"),
        ("((value ** 64) ** 64) ** 64", "too large"),
        ("1e999", "cannot have"),
        ("1 / (value - 7)", "Row 2, column 3: the formula divides by zero"),
        ("-" * 100 + "1", "too deeply"),
        ("1+" * 100 + "1", "at most 200"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        LECTURE.but(score=parse_formula(text))


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*SIGNS, *"(),.'\\[:=\0é", "value", "if", "else", "9", "**", "min"]))
)
def test_any_text_is_a_formula_or_a_message(words):
    with contextlib.suppress(InputError):
        assert LECTURE.but(forbid=parse_formula(" ".join(words))).graph.allowed


@pytest.mark.parametrize("text", ["C4", "с4", "4,3", "(4; 3)"])
def test_a_cell_is_read_as_people_write_it(text):
    assert parse_place(text) == (3, 2)


@pytest.mark.parametrize(
    ("shape", "rules", "message"),
    [
        ((101, 2), Rules(moves=parse_moves("R* D")), "up to 100"),
        ((2, 2), Rules(start=(2, 0)), "off the board"),
        (
            (2000, 2000),
            Rules(moves=parse_moves("R D RD RR DD"), score=parse_formula("previous")),
            "16 million",
        ),
    ],
)
def test_rules_past_a_limit_are_refused(shape, rules, message):
    with pytest.raises(InputError, match=message):
        PathProblem(Board(np.zeros(shape, np.int64)), rules=rules)


@pytest.mark.parametrize(
    ("text", "message"), [("RL", "not a move"), ("R R*", "counted twice"), ("", "from 1 to 12")]
)
def test_bad_moves_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_moves(text)


def test_a_large_board_of_few_prices_is_scored_like_a_small_one():
    prices = np.random.RandomState(1).randint(-3, 4, (20, 20))
    for text, score in (("value * value", lambda n: n * n), ("6 // value", lambda n: 6 // n)):
        rules = Rules(score=parse_formula(text), forbid=parse_formula("value == 0"))
        scores = PathProblem(Board(prices * 10**6), rules=rules).graph.entry_scores
        assert scores[prices != 0].tolist() == [score(n) * 10**6 for n in prices[prices != 0]]
