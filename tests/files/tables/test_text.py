import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.text import read_text, write_lines
from chalkgrid.language import set_language
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.terrain import BLOCKED
from tests.solvers.path.boards import boards
from tests.support import SAMPLES

WHOLE = Board.of([[1, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5 6",
        "  1   2 3 \r\n\r\n 4 5   6\r\n\x1a",
        "1 2 3\r4 5 6\r",
        "1\t2\t3\t\n4\t5\t6\t\n",
        "1 2\t3\n4\t5 6\n",
        "1\t\t2\t\t3\n4\t\t5\t\t6\n",
        "1\u00a02\u00a03\n4\u00a05\u00a06\n",
        "1,2,3\n4,5,6\n",
        "1, 2, 3,\n4, 5,6\n",
        "1,\t2,\t3\n4,\t5,\t6\n",
        "1 ; 2 ; 3;\n;;;\n4;5;6;\n",
        ";;;\n;1;2;3\n;4;5;6\n",
        '"1","2","3"\n"","",""\n"4","5","6"\n',
        '"1" "2" "3"\n"4" "5" "6"\n',
        '"1,0","2,00",3\n4,5,6\n',
        "1.0 +2 03\n4e0 5. 6.0000000\n",
        "```csv\n1,2,3\n4,5,6\n```\n",
        "sep=;\n1;2;3\n4;5;6\n",
        "Цены, вариант 7; лёгкий\n\n1,2,3\n4,5,6\n",
        "Вариант 7;;\na;b;c\n1;2;3\n4;5;6\n",
        "Prices\n25.12.2026\n-----\n1 2 3\n4 5 6\n",
        "Задание 18 ЕГЭ\n1 2 3\n4 5 6\n",
        "# prices\n1 2 3\n4 5 6\n",
        "2 3\n1 2 3\n4 5 6\n",
        "2 3\n1,2,3\n4,5,6\n",
        "2 3\n1;2;3\n4;5;6\n",
        "3;2;\n1;2;3\n4;5;6\n",
        "2 x 3\n1 2 3\n4 5 6\n",
        "Title\n2x3\n1 2 3\n4 5 6\n",
        "[[1,2,3],[4,5,6]]",
        "m = [\n  [1, 2, 3],  # first\n  [4, 5, 6],\n]\nprint(m[0][1])\n",
        "np.array([[1, 2, 3],\n [4, 5, 6]], dtype=int)",
        "[[1 2 3]\n [4 5 6]]",
        "[1, 2, 3]\n[4, 5, 6]\n",
        "int[,] a = new int[2, 3]\n{\n{1, 2, 3},\n{4, 5, 6},\n};",
        "const a: array[1..2, 1..3] of integer = ((1, 2, 3), (4, 5, 6));",
    ],
)
def test_a_table_as_people_write_it(text):
    assert read_text(text).board == WHOLE


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2000\n0.000001 4",
        "1.5e+00 -2.0e+03\n9.999999999999999547e-07 4",
        "1,5 −2000\n0,000001 4",
        "1,5 -2\u00a0000\n1e-6 4",
        "1,5;-2 000\n0,000001;4",
        "1,5\t-2 000,00\n0,000001\t4",
        '"1,5",-2000\n"0,000001",4',
        '1.5,"-2,000.00"\n.000001,4',
        "1,5;-2.000,00\n0,000001;4",
    ],
)
def test_decimals_are_exact(text):
    assert read_text(text).board.prices.tolist() == [[1_500_000, -2_000_000_000], [1, 4_000_000]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "prices.csv"
    path.write_bytes("Цены\r\n1;2;3\r\n4;5;6\r\n".encode(encoding))
    table = read_table(path)
    assert (table.board, table.account()) == (WHOLE, "2 × 3, title row skipped")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n4 5\n7 8 9", "Row 2, column 3: the row has length 2, but the others have 3"),
        ("1 2 3\n\n4 5 6 7\n7 8 9", "Row 3, column 4: the row has length 4"),
        ("1 2 3 0\n4 5 6\n7 8 9", "Row 1, column 4: the row has length 4"),
        ("1 2 3\n4 five 6", "Row 2, column 2: “five” is not a number"),
        ("1 x 3\n4 5 6", "Row 1, column 2: “x” is not a number"),
        ("0 5 6x4 3\n1 2 3 4 5\n1 2 3 4 5", "Row 1, column 3"),
        ("l 2 3\n4 5 6", "Row 1, column 1: “l” is not a number"),
        ("1 2 3\n4 nan 6", "Row 2, column 2"),
        ("1;2;3\n4;;6", "Row 2, column 2: there is a gap"),
        ("1\t2\t3\n4\t\t6", "Row 2, column 2: there is a gap"),
        ("1,2,3\n,5,6\n7,8,9", "Row 2, column 1: there is a gap"),
        (",2,3\n4,5,6\n7,8,9", "Row 1, column 1: there is a gap"),
        ("1.5;2.5;3.5\n4 5 6\n7 8 9", "Row 2, column 1"),
        ("1 2\n3 1000000001", "Row 2, column 2: 1000000001 is beyond the limit of 10⁹"),
        ("1 2\n3 999999999.9999991", "Row 2, column 2: .* more than the limit of 6 decimals"),
        ("3 3\n1 2 3\n4 5 6", "Row 1 .* not the size of the 2 × 3 table"),
        ("3x3\n1 2 3\n4 5 6", "Row 1 .* size 3x3, but .* 2 × 3"),
        ("2 2\n1 2\n3 4", "Row 1 could be the size or the first prices"),
        ("1,5, 2,5\n3,5, 4,5", "both separators and decimal signs"),
        ("1,250\t2\n3\t4", "Row 1, column 1: 1,250 could be 1250 or 1.250"),
        ("[[1, 2], [3]]", "Row 2, column 2"),
        ("[[1, 2], [], [3, 4]]", "Row 2, column 1"),
        ("[[1, 2], 7, [3, 4]]", "Row 1"),
        ("[[1, 2], [3, 4], [5", "After row 2"),
        ("[[1, 2]]\n[[3, 4]]", "After row 1"),
        ("1 2\n3 1e-999", "6 decimals"),
        ("", "no table"),
        ("only words", "no table"),
        ("\0\1\2", "neither text nor a workbook"),
        pytest.param("1 " * 2001, "wider than the limit of 2000", id="wide"),
        pytest.param("1 2 3\n" * 2001, "more than the limit of 2000 rows", id="tall"),
        pytest.param("1\n" * 2001, "more than the limit of 2000 rows", id="column"),
        pytest.param("[" * 200_000, "limit", id="deep"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_the_advice_on_a_doubtful_size_line_works():
    assert read_text("2x2\n1 2\n3 4").board.rows == 2
    assert read_text("3x2\n2 2\n1 2\n3 4").board.rows == 3


def test_a_circuit_level_is_not_a_matrix():
    with pytest.raises(InputError, match="Row 2, column 2"):
        read_table(SAMPLES / "article-level.txt")


@given(boards(), st.sampled_from(["en", "ru"]))
def test_what_is_copied_pastes_back(board, code):
    set_language(code)
    text = "\n".join(write_lines(board, range(board.rows), range(board.columns)))
    back, free = read_text(text, headings=False).board, board.obstacles < BLOCKED
    assert ((back.obstacles < BLOCKED) == free).all()
    assert (back.prices[free] == board.prices[free]).all()


@settings(max_examples=1500)
@given(st.text('0123 \t\n,;."-[]{}()#ex\u00a0٣²', max_size=30) | st.text(max_size=30))
def test_any_text_is_a_board_or_a_message(text):
    with contextlib.suppress(InputError):
        assert read_text(text).account()


@pytest.mark.parametrize("stray", [1, 2, 5])
def test_a_stray_empty_row_does_not_join_a_working_to_the_prices(stray):
    lines = ["1;2;3", "9;8;4", "9;9;9", "", "1;3;6", "10;18;22", "19;28;37"]
    lines.insert(stray, "")
    assert read_text("\n".join(lines)).board == Board.of([[1, 2, 3], [9, 8, 4], [9, 9, 9]])
