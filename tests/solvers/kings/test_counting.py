from dataclasses import replace
from math import comb

import pytest
from hypothesis import given, settings

from chalkgrid.solvers.kings.board import zeros
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.counting import count_board, count_paths, start_counting
from chalkgrid.solvers.kings.problem import Journey, Weighing, corner_to_corner
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.squares import Square
from tests.solvers.kings.oracle import (
    all_paths,
    all_placings,
    journeys,
    problems,
    squares_of,
    weighings,
)

PAPERS_FIGURE = """
1 8 36 120 330 792 1716 3432
1 7 28 84 210 462 924 1716
1 6 21 56 126 252 462 792
1 5 15 35 70 126 210 330
1 4 10 20 35 56 84 120
1 3 6 10 15 21 28 36
1 2 3 4 5 6 7 8
1 1 1 1 1 1 1 1
"""


def test_the_papers_figure():
    expected = [list(map(int, line.split())) for line in PAPERS_FIGURE.strip().splitlines()]
    assert count_board(corner_to_corner(8, 8)).T[::-1].tolist() == expected


def test_the_papers_journey_between_inner_squares():
    assert count_paths(Journey(8, 8, Square(7, 8), Square(2, 3))) == 252


@pytest.mark.parametrize(
    ("piece", "under", "expected"),
    [
        ("king", False, [1, 3, 13, 63, 321, 1683, 8989, 48639]),
        ("rook", False, [1, 2, 14, 106, 838, 6802, 56190, 470010]),
        ("queen", False, [1, 3, 22, 188, 1712, 16098, 154352, 1499858]),
        ("bishop", False, [1, 1, 2, 4, 8, 16, 32, 64]),
        ("knight", False, [1, 0, 0, 2, 0, 0, 6, 0]),
        ("king2", True, [1, 1, 2, 5, 14, 42, 132, 429]),
        ("king", True, [1, 2, 6, 22, 90, 394, 1806, 8558]),
    ],
)
def test_the_known_table(piece, under, expected):
    boards = [replace(corner_to_corner(n, n, piece), under_diagonal=under) for n in range(1, 9)]
    assert list(map(count_paths, boards)) == expected


def test_the_largest_board_is_exact():
    assert count_paths(corner_to_corner(500, 500)) == comb(998, 499)


def test_a_rook_covers_a_row_once_for_each_ordered_sum():
    assert count_board(corner_to_corner(13, 1, "rook"))[1:, 0].tolist() == [2**n for n in range(12)]


@pytest.mark.parametrize(("weights", "pans"), [((1, 2, 4, 8), 1), ((1, 3, 9, 27), 2)])
def test_the_classic_weights_weigh_each_mass_in_one_way(weights, pans):
    assert count_board(Weighing(weights, 1, pans))[:, -1].tolist() == [1] * (sum(weights) + 1)


def test_a_slide_cannot_pass_a_block_but_a_knight_jumps_it():
    in_the_way = frozenset({Square(2, 1)})
    assert count_paths(replace(corner_to_corner(3, 1, "rook"), blocks=in_the_way)) == 0
    fence = frozenset({Square(2, 1), Square(2, 2), Square(1, 2)})
    assert count_paths(replace(corner_to_corner(3, 2, "knight"), blocks=fence)) == 1


def test_a_diagonal_move_is_stopped_only_when_both_ways_round_are_walled():
    right, above = (Square(1, 1), Square(2, 1)), (Square(1, 1), Square(1, 2))
    bishop = corner_to_corner(2, 2, "bishop")
    assert count_paths(replace(bishop, walls=frozenset({right}))) == 1
    assert count_paths(replace(bishop, walls=frozenset({right, above}))) == 0


@settings(max_examples=300)
@given(journeys())
def test_counts_and_through_counts_match_a_brute_force(journey):
    state = finish(start_counting(journey))
    to_target = all_paths(journey, journey.target)
    for square in squares_of(journey):
        assert state.count_at(square) == len(all_paths(journey, square))
        assert state.through(square) == sum(square in path for path in to_target)


@settings(max_examples=300)
@given(journeys(largest=12, obstacles=10))
def test_whole_waves_give_the_counts_of_the_plain_method(journey):
    board = Chessboard(journey)
    plain, quick = (zeros(journey.columns, journey.rows) for _ in range(2))
    waves = [list(map(list, wave)) for wave in board.count_singly(plain)]
    assert [list(map(list, wave)) for wave in board.count_by_waves(quick) if wave] == waves
    assert quick.tolist() == plain.tolist()


@given(weighings)
def test_weighings_match_a_brute_force(weighing):
    state = finish(start_counting(weighing))
    for square in squares_of(weighing):
        ways = all_placings(weighing.weights[: square.row - 1], weighing.pans, square.column - 1)
        assert state.count_at(square) == len(ways)
    for row in range(1, weighing.rows + 1):
        crossing = sum(state.through(Square(x + 1, row)) for x in range(weighing.columns))
        assert crossing == state.count_at(weighing.target)


@given(problems)
def test_each_step_adds_only_squares_that_are_already_counted(problem):
    run = start_counting(problem)
    for step in run.steps:
        before = run.state.copy()
        run.state.apply(step)
        if step.line in ("add", "wave"):
            terms = run.state.terms(step.square)
            assert before.count_at(step.square) is None
            assert all(before.count_at(source) == count for source, count in terms)
            assert run.state.count_at(step.square) == sum(count for _, count in terms)


@given(problems)
def test_a_snapshot_is_untouched_by_the_solver_running_ahead(problem):
    run, squares = start_counting(problem), squares_of(problem)
    moments = []
    for step in run.steps:
        run.state.apply(step)
        moments.append((run.state.copy(), list(map(run.state.count_at, squares))))
    assert len(moments) == run.total
    assert all(list(map(state.count_at, squares)) == seen for state, seen in moments)


def test_each_finished_diagonal_is_a_milestone():
    steps = list(start_counting(corner_to_corner(3, 3)).steps)
    assert [step.counted for step in steps if step.milestone] == [1, 3, 6, 8, 9, 9]


@given(journeys())
def test_the_rays_behind_a_square_are_its_sources(journey):
    board = start_counting(journey).state.board
    for square in squares_of(journey):
        along_rays = [
            (square.column - times * move.right, square.row - times * move.up)
            for move, length in board.rays(square).items()
            for times in range(1, length + 1)
        ]
        assert sorted(along_rays) == sorted(board.sources(square))
