import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.files.documents import read_problem
from chalkgrid.solvers.kings.counting import count_paths
from chalkgrid.tabs.kings.file_format import decode_problem, encode_problem
from tests.solvers.kings.oracle import problems
from tests.support import SAMPLES


def decoded(**fields):
    return decode_problem(json.dumps(fields).encode())


# The journey must enter its last column two rows below the target, from the 2 ways to the square
# on its left, and then has 2 ways up. The weights make 2 as 2, 3 − 1 and 3 + 1 − 2.
@pytest.mark.parametrize(("name", "count"), [("kings", 4), ("kings-weights", 3)])
def test_the_first_releases_documents_still_open(name, count):
    problem = decode_problem(read_problem(SAMPLES / "version-1" / f"{name}.chalkgrid", "kings"))
    assert count_paths(problem) == count


def test_only_the_size_is_required():
    assert count_paths(decoded(columns=5, rows=4)) == 35


@pytest.mark.parametrize("wall", [[[1, 1], [2, 1]], [[2, 1], [1, 1]]])
def test_a_wall_may_name_its_squares_in_either_order(wall):
    # Of the 15 paths from a2, 2 × 4 go through b3.
    assert count_paths(decoded(columns=5, rows=4, blocks=[[2, 3]], walls=[wall])) == 7


@given(problems)
def test_a_problem_survives_saving(problem):
    assert decode_problem(encode_problem(problem)) == problem


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"block": [[1, 2]]}, "“block” is not known"),
        ({"weights": [1]}, "“columns” is not known"),
        ({"piece": "pawn"}, "no piece called “pawn”"),
        ({"piece": "rook", "moves": [{"right": 1, "up": 0}]}, "not both"),
        ({"piece": "custom"}, "from 1 to 12 moves"),
        ({"moves": [{"right": 1, "up": 0}, {"right": -2, "up": 0}]}, "back to a square"),
        ({"target": [4, 1]}, "d1 is off the board"),
        ({"walls": [[[1, 1], [2, 2]]]}, "a1 and b2 do not"),
        ({"rows": 10**30}, "from 1 to 500"),
        ({"blocks": [[1, 1]] * 250_001}, "more blocks or walls"),
    ],
)
def test_a_bad_document_names_its_cause(fields, cause):
    with pytest.raises(InputError) as refusal:
        decoded(**{"columns": 3, "rows": 3, **fields})
    assert cause in str(refusal.value)


_numbers = st.integers(-1, 5) | st.integers()
_values = st.recursive(
    _numbers | st.none() | st.booleans() | st.sampled_from(["rook", "custom", "waves", 1.5]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["right", "up"]), inner)
    ),
    max_leaves=5,
)
_fields = "columns rows piece moves start target blocks walls under_diagonal fill mass pans weights"


@settings(max_examples=300)
@given(
    st.sampled_from([{"columns": 4, "rows": 4}, {"weights": [1, 2]}]),
    st.dictionaries(st.sampled_from(_fields.split()), _values, max_size=2),
)
def test_any_document_is_a_valid_problem_or_a_message(base, changes):
    with suppress(InputError):
        assert count_paths(decoded(**base | changes)) >= 0
