import contextlib
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import Choices
from chalkgrid.files.tables.workbooks import read_workbook
from chalkgrid.files.tables.writing import write_workbook
from chalkgrid.playback.jobs import Cancelled
from chalkgrid.solvers.path.problem import LECTURE
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.path.exam_set import variant_files
from tests.files.tables.books import every_format, ods_of, ods_style, packed, xls, xlsx
from tests.solvers.path.boards import boards
from tests.support import PUBLIC_SAMPLES, solve_json


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_the_2024_demo_has_the_official_key(suffix):
    path = PUBLIC_SAMPLES / f"18_2024.{suffix}"
    if not path.exists():
        pytest.skip("the exam's own files are not part of the project")
    answer = solve_json("path", path, "--exam")
    assert (answer["max"], answer["min"], answer["read"]) == (2167, 718, "20 × 20, 50 walls")


@every_format
def test_walls_on_either_cell_in_a_table_away_from_a1(write):
    rows = [
        ["Вариант 3"],
        [],
        [None, (1, "R"), 2, (3, "l")],
        [None, (4, "T"), "5", (0.1 + 0.2, "L")],
    ]
    table = read_workbook(write(Empty=[], Prices=rows))
    assert table.board.prices.tolist() == [
        [UNIT, 2 * UNIT, 3 * UNIT],
        [4 * UNIT, 5 * UNIT, 300_000],
    ]
    assert table.board.obstacles.tolist() == [[WALL_RIGHT | WALL_BELOW, 0, 0], [0, WALL_RIGHT, 0]]
    assert table.account() == "2 × 3, from row 3, column 2, 3 walls, title row skipped"


@every_format
def test_a_choice_of_sheet(write):
    data = write(Notes=[["Read me"]], First=[[1, 2, 3]], Second=[[4, 5, 6]])
    assert read_workbook(data).account() == "1 × 3, sheet “First” of 2"
    assert read_workbook(data, Choices("second")).board == Board.of([[4, 5, 6]])
    with pytest.raises(InputError, match=r"no sheet “Third”.*Notes, First, Second"):
        read_workbook(data, Choices("Third"))


@every_format
@pytest.mark.parametrize("odd", [None, "five", datetime.date(2024, 5, 1), 10**10, "O"])
def test_a_cell_that_is_no_price_is_named(write, odd):
    with pytest.raises(InputError, match="Sheet “Prices”: Row 2, column 2"):
        read_workbook(write(Prices=[[1, 2, 3], [4, odd, 6], [7, 8, 9]]))


@every_format
def test_an_empty_walled_room_is_blocked(write):
    board = read_workbook(write(Prices=[[1, 2, 3], [4, (None, "LTRB"), 6], [7, 8, 9]])).board
    assert board.has((1, 1), BLOCKED) and board.blocked_count == 1


@every_format
def test_workings_outside_the_frame_are_left_out(write):
    rows = [[(1, "LT"), (2, "TR"), None, "max", 8], [(3, "LB"), (4, "BR")], [], [1, 3], [4, 8]]
    table = read_workbook(write(Prices=rows))
    assert table.board == Board.of([[1, 2], [3, 4]])
    assert table.account() == "2 × 2, range A1:B2; other cells skipped"


@every_format
def test_a_thin_grid_is_said_not_to_be_walls(write):
    table = read_workbook(write(Prices=[[(1, "lrtb"), (2, "lrtb"), (3, "lrtb")]]))
    assert table.account() == "1 × 3, thin borders are not walls"


def ods_block(rows, columns, before=""):
    return (
        f'<table:table table:name="A">{before}<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" '
        'office:value="7"/></table:table-row></table:table>'
    )


def noisy(pattern):
    """Over 8 MB that does not pack suspiciously well."""
    return "".join(map(pattern.format, range(700_000)))


def test_ods_repeats_and_column_styles():
    column = '<table:table-column table:default-cell-style-name="wall"/>'
    style = ods_style("wall", 'fo:border-right="0.088cm solid #000000"')
    board = read_workbook(ods_of(style, ods_block(2, 3, column))).board
    assert board.obstacles.tolist() == [[WALL_RIGHT, 0, 0]] * 2
    assert (board.prices == 7 * UNIT).all()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: ods_of("", ods_block(10**9, 3)), "limit of 2000 rows"),
        (lambda: ods_of("", ods_block(3, 10**9)), "limit of 2000 columns"),
        (lambda: packed({"content.xml": " " * 30_000_000}), "limit of 250 times"),
        (lambda: packed({"content.xml": noisy("<a b='{}'/>")}), "limit of 2000 × 2000"),
        (lambda: packed({"xl/worksheets/a.xml": noisy("{}</v></c></row>")}), "2000 × 2000"),
        (lambda: packed({"content.xml": "<a>" * 100_000}), "damaged"),
        (lambda: packed({"word/document.xml": "<a/>"}), "is not .xlsx"),
        (lambda: xlsx(A=[[1]])[:-40], "damaged"),
        (lambda: xlsx(A=[["words"]]), "no table"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_workbook(data())


@every_format
def test_a_cancel_is_not_taken_for_damage(write):
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_workbook(write(A=[[1, 2, 3]]), report=cancel)


@every_format
@given(st.data())
def test_a_corrupted_workbook_is_a_board_or_a_message(write, data):
    def corrupted(content):
        place = data.draw(st.integers(4, len(content) - 1))
        return content[:place] + data.draw(st.binary(min_size=1, max_size=1)) + content[place + 1 :]

    content = write(A=[[1, (2, "R"), 3], [4, 5, 6]])
    if write is not xls:
        archive = zipfile.ZipFile(io.BytesIO(content))
        parts = {name: archive.read(name) for name in archive.namelist()}
        name = data.draw(st.sampled_from(sorted(parts)))
        content = packed({**parts, name: corrupted(parts[name])})
    with contextlib.suppress(InputError):
        assert read_workbook(corrupted(content) if write is xls else content).account()


@settings(max_examples=25)
@given(boards())
def test_a_written_board_reads_back(board):
    back, free = read_workbook(write_workbook(board)).board, board.obstacles < BLOCKED
    assert (back.obstacles == board.obstacles).all()
    assert (back.prices[free] == board.prices[free]).all()


def robot_sums(sheet):
    """The exam's own method, forward from the start, straight from the cells' borders."""
    sums, ends = {(1, 1): {0}}, set()
    for row in sheet.iter_rows():
        for cell in row:
            here = {total + cell.value for total in sums.get((cell.row, cell.column), ())}
            ways = [(cell.row, cell.column + 1)] * (not cell.border.right.style)
            ways += [(cell.row + 1, cell.column)] * (not cell.border.bottom.style)
            for way in ways:
                sums.setdefault(way, set()).update(here)
            ends |= set() if ways else here
    return max(ends), min(ends)


def test_variants_match_their_key(tmp_path):
    *variants, (_, key) = variant_files(LECTURE, 3, seed=9)
    lines = list(openpyxl.load_workbook(io.BytesIO(key)).active.values)[1:]
    for (name, content), (_, listed, most, least) in zip(variants, lines, strict=True):
        assert name == f"18-9/{listed}"
        assert robot_sums(openpyxl.load_workbook(io.BytesIO(content)).active) == (most, least)
    (tmp_path / listed).write_bytes(content)
    answer = solve_json("path", tmp_path / listed, "--exam")
    assert (answer["max"], answer["min"]) == (most, least)
