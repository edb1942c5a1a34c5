import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import read_level
from chalkgrid.files.circuits.level import format_level, parse_level
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from tests.support import SAMPLES


def test_the_sample_level_is_the_opening_example():
    circuit = read_level(SAMPLES / "article-level.txt")
    assert circuit == textbook.one_loop()
    solution = solve_direct(circuit)
    assert [solution.current(cell) for cell in circuit.parts] == pytest.approx([0.018] * 12)


@pytest.mark.parametrize(
    "text",
    [
        "0 0 2 0 0\r\n0 – − ‒ 0\r\n0 0 0 0 0",
        "\n\n 0  0  2  0  0 \n\n0 -- -- -- 0\n0 0 0 0 0\n\n",
        "Level 1\n0 0 2 0 0\n0 - - - 0\n0 0 0 0 0\nThe end",
        "0\t0\t2\t0\t0\n0\t\t\t\t0\n0\t0\t0\t0\t0",
        'Уровень;;;;;;\n;0;0;2;0;0;\n;0;"-";-;;0;\n;0;0;0;0;0;\n;;;;;;',
        "0, 0, 2, 0, 0\n0, -, -, -, 0\n0, 0, 0, 0, 0",
        "0 0 2 0 0\n- - - - -\n0 0 0 0 0",
    ],
)
def test_the_same_level_as_people_save_it(text):
    assert parse_level(text) == textbook.one_loop()


def test_upright_resistors_and_branches():
    level = parse_level("0 0 0 1 0\n0 - 5 - 0\n0 0 0 0 0")
    assert solve_direct(level).total_resistance == pytest.approx(1000 / 7)


def test_the_battery_and_the_lamp_bend_where_they_have_two_live_neighbours():
    level = parse_level("0 3 0\n0 0 0")
    assert (level.parts[1, 0].sides, level.parts[1, 2].sides) == ("NE", "NW")
    assert solve_direct(level).total_current == pytest.approx(0.009)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 0 7\n0 - 0", "Row 1, column 3: “7”"),
        ("0 O 0\n0 - 0\n0 0 0", "Row 1, column 2: “O”"),
        ("0 0 0\n0 -1 0", "Row 2, column 2"),
        ("0 0 0\n4 - 0", "Row 2, column 1"),
        ("0 0 0\n\n0 0", "Line 3 has 2"),
        ("0;;0\n;;\n0;0;0", "Line 2 may be a row of empty cells"),
        ("0 0 0", "two rows"),
        ("", "no level"),
        pytest.param("0\n" * 60_000, "too large", id="huge"),
        ("0 0\n" * 65, "64"),
        ("0 " * 70 + "\n" + "0 " * 70, "70 × 2"),
    ],
)
def test_faults_name_their_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_level(text)


def test_the_sample_matrix_is_not_a_level():
    with pytest.raises(InputError):
        read_level(SAMPLES / "lecture-matrix.txt")


def test_a_circuit_that_does_not_fit_is_not_saved_as_something_else():
    assert format_level(textbook.one_loop()) == "0 0 2 0 0\n0 - - - 0\n0 0 0 0 0\n"
    with pytest.raises(InputError, match=r"Row \d, column \d: A level cannot hold"):
        format_level(textbook.bridge())


@given(st.lists(st.text("-0000123456", min_size=4, max_size=4), min_size=2, max_size=5))
def test_every_level_that_opens_solves_and_saves(rows):
    rows[1] = f"0{rows[1][1:3]}0"
    level = parse_level("\n".join(map(" ".join, rows)))
    assert parse_level(format_level(level)) == level
    assert solve_direct(level).state in ("ok", "open", "short")


@given(st.text('0126-— \n\t;,x"', max_size=40) | st.text())
def test_any_text_is_a_level_or_a_message(text):
    try:
        assert parse_level(text).parts[1, 0].kind == "battery"
    except InputError as error:
        assert str(error)
