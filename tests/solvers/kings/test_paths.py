import random

import pytest
from hypothesis import given, settings

from chalkgrid.solvers.kings.counting import board_of, count_board
from chalkgrid.solvers.kings.paths import legs_of, ordered_sums, path_to, placing
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.shared.moves import Move
from tests.solvers.kings.oracle import all_paths, all_placings, journeys, weighings


def ranked(problem):
    board, counts = board_of(problem), count_board(problem)
    total = counts[problem.target.column - 1, problem.target.row - 1]
    return [path_to(board, counts, problem.target, rank) for rank in range(total)]


@settings(max_examples=200)
@given(journeys())
def test_the_ranks_list_every_path_exactly_once(journey):
    paths = ranked(journey)
    assert sorted(map(tuple, paths)) == sorted(all_paths(journey, journey.target))
    assert all(len(legs_of(journey, path)) == len(path) - 1 for path in paths)


@given(weighings)
def test_the_ranks_list_every_placing_of_the_weights(weighing):
    board, counts = board_of(weighing), count_board(weighing)
    expected = all_placings(weighing.weights, weighing.pans, weighing.mass)
    found = [placing(board, counts, weighing.target, rank)[::-1] for rank in range(len(expected))]
    assert sorted(found) == sorted(expected)


def test_a_rooks_paths_along_a_row_are_the_ordered_sums():
    rook = corner_to_corner(4, 1, "rook")
    sums = [ordered_sums(rook, legs_of(rook, path))[Move(1, 0, True)] for path in ranked(rook)]
    assert sorted(sums) == [[1, 1, 1], [1, 2], [2, 1], [3]]


def test_any_path_of_an_enormous_count_is_found_directly():
    queen = corner_to_corner(150, 150, "queen")
    board, counts = board_of(queen), count_board(queen)
    for rank in (0, random.Random(1).randrange(counts[-1, -1]), counts[-1, -1] - 1):
        path = path_to(board, counts, queen.target, rank)
        assert (path[0], path[-1]) == ((1, 1), (150, 150))
        assert len(legs_of(queen, path)) == len(path) - 1
    with pytest.raises(IndexError):
        path_to(board, counts, queen.target, counts[-1, -1])
