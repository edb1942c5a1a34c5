import numpy as np
import pytest

from chalkgrid.errors import InputError
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT

SMALL = Board.of([[1, 2], [3, 4]])


def test_typing_a_price_unblocks_the_cell_and_leaves_the_old_board():
    blocked = edits.with_obstacle(SMALL, [(0, 1)], BLOCKED, True)
    assert edits.with_price(blocked, (0, 1), 7 * UNIT) == Board.of([[1, 7], [3, 4]])
    assert blocked.has((0, 1), BLOCKED) and blocked.price((0, 1)) == 2 * UNIT


def test_a_wall_on_the_edge_changes_nothing():
    assert edits.with_obstacle(SMALL, [(0, 1)], WALL_RIGHT, True) == SMALL
    assert edits.with_obstacle(SMALL, [(0, 1)], WALL_BELOW, True) != SMALL


def test_a_paste_grows_the_board_and_keeps_its_walls():
    walled = edits.with_obstacle(SMALL, [(0, 1)], WALL_BELOW, True)
    pasted = edits.pasted(walled, (0, 1), Board.of([[8, 9]]))
    assert (pasted.prices // UNIT).tolist() == [[1, 8, 9], [3, 4, 0]]
    assert pasted.has((0, 1), WALL_BELOW)


def test_growing_past_the_limit_is_refused():
    with pytest.raises(InputError, match="from 1 to 2000"):
        edits.pasted(SMALL, (1999, 0), SMALL)


def test_a_seed_fills_the_same_way_every_time_within_the_range():
    board = edits.resized(SMALL, 30, 30)
    filled = edits.filled(board, 5, -2, 3)
    assert filled == edits.filled(board, 5, -2, 3) != edits.filled(board, 6, -2, 3)
    assert np.unique(filled.prices // UNIT).tolist() == [-2, -1, 0, 1, 2, 3]


def test_a_board_that_grows_big_steps_by_whole_waves():
    assert LECTURE.with_board(edits.resized(SMALL, 50, 50)).method is Method.CELLS
    assert LECTURE.with_board(edits.resized(SMALL, 50, 51)).method is Method.WAVES


def test_exam_variants_differ_and_have_early_finishes():
    variants = [exam_board(1, number) for number in range(30)]
    assert len({board.obstacles.tobytes() for board in variants}) == 30
    finishes = [PathProblem(board, exam=True).graph.finishes for board in variants]
    assert all(each.sum() == 3 and each[19, 19] for each in finishes)


@pytest.mark.parametrize("forbid", [None, "value > 5"])
def test_an_edited_price_closes_a_way_only_under_a_ban(forbid):
    before = PathProblem(SMALL, rules=Rules().given({"forbid": forbid}))
    assert before.graph.reachable.all()
    after = before.with_board(edits.with_price(SMALL, (0, 1), 9 * UNIT))
    assert after.graph.reachable.tolist() == [[True, forbid is None], [True, True]]
    walled = after.with_board(edits.with_obstacle(after.board, [(0, 0)], WALL_BELOW, True))
    assert not walled.graph.reachable[1, 0]
