from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.counting import count_solutions
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import start
from chalkgrid.solvers.queens.symmetry import turned
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.squares import Square, parse_square


@st.composite
def problems(draw):
    size = draw(st.integers(1, 7))
    squares = st.builds(Square, st.integers(1, size), st.integers(1, size))
    return QueensProblem(
        size, draw(st.frozensets(squares, max_size=2)), draw(st.frozensets(squares, max_size=4))
    )


def brute_force(problem):
    for rows in permutations(range(1, problem.size + 1)):
        queens = set(enumerate(rows, 1))
        peaceful = all(abs(a - c) != abs(b - d) for (a, b), (c, d) in combinations(queens, 2))
        if peaceful and queens >= problem.pins and not queens & problem.blocks:
            yield bytes(rows)


@pytest.mark.parametrize(
    ("size", "solutions", "tried", "placed", "first", "found_at"),
    [
        (4, 2, 60, 16, [2, 4, 1, 3], 26),
        (6, 4, 894, 152, [2, 4, 6, 1, 3, 5], 171),
        (8, 92, 15_720, 2056, [1, 5, 8, 6, 3, 7, 2, 4], 876),
        (10, 724, 348_150, 35_538, [1, 3, 6, 8, 10, 5, 9, 2, 4, 7], 975),
    ],
)
def test_the_known_table(size, solutions, tried, placed, first, found_at):
    run = start(QueensProblem(size))
    for step in run.steps:
        run.state.apply(step)
        if step.milestone:
            break
    assert ([queen.row for queen in run.state.queens], run.state.tried) == (first, found_at)
    end = finish(run)
    assert (end.solutions, end.tried, end.placed) == (solutions, tried, placed)


def test_symmetry_classes_are_oeis_a002562():
    classes = [finish(start(QueensProblem(size))).classes for size in range(1, 10)]
    assert classes == [1, 0, 0, 1, 2, 1, 6, 12, 46]


def test_a_quarter_turn_takes_the_bottom_left_corner_to_the_top_left():
    assert list(turned(bytes([1, 3, 5, 2, 4]))) == [5, 2, 4, 1, 3]


def test_nodes_per_level_are_oeis_a319284_and_the_tree_adds_up():
    end = finish(start(QueensProblem(8)))
    assert end.per_level == [1, 8, 42, 140, 344, 568, 550, 312, 92]
    assert [node.solutions for node in end.tree.branch[0].children] == [4, 8, 16, 18, 18, 16, 8, 4]
    assert sum(node.size for node in end.tree.branch[0].children) == 2056


@given(problems())
def test_the_search_and_the_fast_count_agree_with_brute_force(problem):
    expected = list(brute_force(problem))
    assert finish(start(problem)).finds.solutions == expected
    assert count_solutions(problem.size, problem.open_rows()) == len(expected)


@pytest.mark.parametrize("size", [0, -1, 21])
def test_a_size_out_of_range_is_refused_with_the_range(size):
    with pytest.raises(InputError, match="from 1 to 20"):
        QueensProblem(size)


@pytest.mark.parametrize("text", ["e4", "E4", " е4", "5,4", "(5; 4)"])
def test_squares_as_people_type_them(text):
    assert parse_square(text) == (5, 4)
