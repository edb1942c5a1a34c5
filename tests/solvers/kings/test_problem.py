from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.solvers.kings.moves import parse_moves, write_moves
from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner, parse_weights
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square


@pytest.mark.parametrize(
    "text", ["1,0 2,1*", "(1, 0), (2, 1)*", " 1;0\n2;1 * ", "1,0; 2,1*;", "1,0,2,1*"]
)
def test_moves_are_read_as_people_type_them(text):
    assert parse_moves(text) == (Move(1, 0), Move(2, 1, True))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("1,0 -1,2 0,-1", "back to a square"),
        ("0,0", "from 1 to 20 cells"),
        ("21,0", "from 1 to 20 cells"),
        ("1,0* 3,0", "counted twice"),
        ("2,2* 3,3*", "counted twice"),
        ("1,2 1,2", "counted twice"),
        ("1,0 up", "“up” is not a move"),
        ("", "from 1 to 12 moves"),
        (" ".join(f"{n},1" for n in range(13)), "from 1 to 12 moves"),
    ],
)
def test_a_bad_move_is_refused_with_the_rule(text, rule):
    with pytest.raises(InputError) as refusal:
        parse_moves(text)
    assert rule in str(refusal.value)


@pytest.mark.parametrize("text", ["1 2 5", "1,2,5", "1, 2, 5,", "1;2;5", " 1\t2\r\n5 ", "1 ; 2; 5"])
def test_weights_are_read_as_people_type_them(text):
    assert parse_weights(text) == (1, 2, 5)


@pytest.mark.parametrize("text", ["1 2,5 4", "1; 2,5", "1.5", "-1", "1 two", "²"])
def test_a_weight_that_is_not_whole_is_never_split_in_two(text):
    with pytest.raises(InputError, match="is not a weight"):
        parse_weights(text)


@settings(max_examples=300)
@given(st.text("0123 ,;*-()x²", max_size=14) | st.text())
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        moves = parse_moves(text)
        assert parse_moves(write_moves(moves)) == moves
    with suppress(InputError):
        assert min(Weighing(parse_weights(text), 1).weights) >= 1


@pytest.mark.parametrize("size", [(501, 1), (1, 501), (0, 5)])
def test_a_board_over_the_limit_is_refused(size):
    with pytest.raises(InputError, match="from 1 to 500"):
        corner_to_corner(*size)


def test_resizing_keeps_what_fits_and_a_corner_target_in_the_corner():
    journey = replace(corner_to_corner(8, 8), blocks=frozenset({Square(2, 2), Square(7, 1)}))
    assert journey.resized(5, 12).target == (5, 12)
    assert journey.resized(5, 12).blocks == {(2, 2)}
    assert replace(journey, target=Square(6, 3)).resized(5, 12).target == (5, 3)
