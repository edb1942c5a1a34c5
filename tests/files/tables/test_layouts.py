"""Sheets on which the prices are easily confused with something else."""

import datetime
import io
import random
import zipfile
from pathlib import Path

import pytest

from chalkgrid.cli import main
from chalkgrid.errors import InputError
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.choices import Choices, parse_area
from chalkgrid.files.tables.text import read_text
from chalkgrid.files.tables.workbooks import read_workbook
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED
from tests.files.tables.books import every_format, ods, ods_of, ods_style, packed, xls, xlsx
from tests.files.tables.test_real_files import framed, random_prices, sheet_with, working_of
from tests.support import solve_json

SAMPLES = Path(__file__).parents[2] / "samples" / "tables"
SEEDS = range(40)


def edited(workbook, changes):
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes.items():
        assert any(old in text for text in parts.values()), old
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return packed(parts)


def some_prices(chance):
    rows = chance.randint(6, 14)
    return random_prices(chance, rows, chance.choice([rows, chance.randint(6, 14)]))


def cell_of(table, row, column):
    return next(line.cells[column - 1] for line in table.sheet_rows if line.number == row)


@pytest.mark.parametrize(
    ("name", "flags", "area", "key"),
    [
        ("example-on-first-sheet.xlsx", [], "A1:L12", (1578, 914)),
        ("l-shaped-field.xlsx", ["--start", "top-right"], "B2:O15", (1941, 945)),
        ("titled-working-beside.xlsx", [], "B2:K11", (1429, 745)),
        ("wrong-working-touches.xls", [], "A1:J10", (1313, 470)),
        ("numbered-rows-and-columns.xlsx", [], "B2:K11", (1273, 693)),
        ("note-between-blocks.xlsx", [], "A1:J10", (1331, 665)),
        ("libreoffice-borders.ods", [], "A1:J10", (1313, 344)),
        ("white-border.xlsx", [], "A1:J10", (1313, 344)),
        ("white-border.xls", [], "A1:J10", (1313, 344)),
        ("white-border.ods", [], "A1:J10", (1313, 344)),
        ("odd-style.xlsx", [], "A1:J10", (1313, 344)),
        ("odd-sheet.xlsx", [], "A1:J10", (1313, 344)),
        ("odd-print-titles.xlsx", [], "A1:J10", (1313, 344)),
    ],
)
def test_samples_give_their_keys(name, flags, area, key):
    answer = solve_json("path", SAMPLES / name, "--exam", *flags)
    assert (read_table(SAMPLES / name).area.name, (answer["max"], answer["min"])) == (area, key)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_what_libreoffice_saves_in_each_format(suffix):
    assert cell_of(read_table(SAMPLES / f"early-error.{suffix}"), 26, 2) == "#REF!"
    assert cell_of(read_table(SAMPLES / f"date-format.{suffix}"), 15, 3) == "303"
    assert read_table(SAMPLES / f"white-border.{suffix}").board.wall_count == 10
    conditional = SAMPLES / f"conditional-walls.{suffix}"
    with pytest.raises(InputError, match="A1:J10 has borders from conditional formatting"):
        read_table(conditional)
    assert "conditional" in read_table(conditional, Choices(area=parse_area("A1:J10"))).account()
    assert "conditional" not in read_table(conditional, Choices(area=parse_area("A1:D5"))).account()


@pytest.mark.parametrize("write", [xlsx, xls])
def test_a_date_in_a_title_is_no_number(write):
    day = datetime.date(2024, 5, 1)
    table = read_workbook(write(A=[["Class 9", day], [1, 5, 3], [4, 2, 6]]))
    assert (table.board, cell_of(table, 1, 2)) == (Board.of([[1, 5, 3], [4, 2, 6]]), "2024-05-01")


@every_format
def test_a_large_whole_number_keeps_its_digits(write):
    table = read_workbook(write(A=[[1, 5, 3], [4, 2, 6], [], [], ["routes", 2**53 - 1]]))
    assert cell_of(table, 5, 2) == "9007199254740991"


@every_format
def test_a_frame_is_heavy_and_may_be_drawn_from_outside(write):
    prices = [[5, 1], [3, 7]]
    assert read_workbook(write(A=framed(prices))).is_framed
    assert not read_workbook(write(A=framed(prices, "lrtb"))).is_framed
    sides = [[(None, "R"), *line, (None, "L")] for line in prices]
    outside = [[None, (None, "B"), (None, "B")], *sides, [None, (None, "T"), (None, "T")]]
    assert read_workbook(write(A=outside)).is_framed


@every_format
def test_an_example_gives_way_to_the_data_but_a_small_board_stays(write):
    chance = random.Random(1)
    small, large = random_prices(chance, 4, 4), random_prices(chance, 7, 7)
    data = write(Задание=[["Пример входных данных:"], *small], Пусто=[], Данные=large)
    assert read_workbook(data).board == Board.of(large)
    assert read_workbook(data, Choices("Задание")).board == Board.of(small)
    assert read_workbook(write(First=small, Second=large)).board == Board.of(small)
    both = working_of(small) + working_of(small, min)
    assert read_workbook(write(A=[["Example"], *small], B=both)).board == Board.of(small)


def outlined(prices, inside):
    steps = {"L": (0, -1), "R": (0, 1), "T": (-1, 0), "B": (1, 0)}

    def cell(row, column):
        sides = (side for side, (r, c) in steps.items() if (row + r, column + c) not in inside)
        return (prices[row][column], "".join(sides)) if (row, column) in inside else None

    return [[cell(r, c) for c in range(len(line))] for r, line in enumerate(prices)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_field_with_corners_cut_out_is_whole_and_the_corners_are_blocked(seed):
    chance = random.Random(seed)
    prices = some_prices(chance)
    rows, columns = len(prices), len(prices[0])
    inside = {(r, c) for r in range(rows) for c in range(columns)}
    corners = [(r, c) for r in (0, rows - 1) for c in (0, columns - 1)]
    chosen = chance.sample(corners, chance.choice([1, 1, 2, 4]))
    for row, column in chosen:
        most = (side - 2 if len(chosen) == 1 else side // 3 for side in (rows, columns))
        height, width = (chance.randint(1, each) for each in most)
        inside -= {(r, c) for r, c in inside if abs(r - row) < height and abs(c - column) < width}
    sheet = sheet_with((0, 1, [["Task 18"]]), (chance.randint(1, 2), 1, outlined(prices, inside)))
    board = read_workbook([xlsx, xls, ods][seed % 3](A=sheet)).board
    assert board.shape == (rows, columns)
    for r, c in ((r, c) for r in range(rows) for c in range(columns)):
        found = None if board.has((r, c), BLOCKED) else board.price((r, c))
        assert found == (prices[r][c] * UNIT if (r, c) in inside else None)


def test_a_wing_without_an_outline_is_not_cut_off_in_silence():
    prices = random_prices(random.Random(1), 12, 12)
    with pytest.raises(InputError, match="Row"):
        read_workbook(ods(A=[line if at < 4 else line[:6] for at, line in enumerate(prices)]))


def test_a_working_is_no_board_though_it_stands_higher_or_to_the_left():
    for chance in map(random.Random, SEEDS):
        prices, dress = some_prices(chance), chance.choice([list, framed])
        working = [["sums"], *dress(working_of(prices, chance.choice([min, max])))]
        apart = len(prices[0]) + chance.randint(1, 3)
        left, other = chance.choice([(0, apart), (apart, 0)])
        sheet = sheet_with((chance.randint(1, 3), left, dress(prices)), (0, other, working))
        assert read_workbook(ods(A=sheet)).board == Board.of(prices)


def test_a_wrong_working_that_touches_the_prices_is_left_out():
    for seed in SEEDS:
        chance = random.Random(seed)
        prices = some_prices(chance)
        mistaken = chance.choice(
            [
                [[*line[1:], 0] for line in prices],
                prices[::-1],
                [[2 * p for p in r] for r in prices],
            ]
        )
        at = chance.choice([(len(prices), 0), (0, len(prices[0]))])
        sheet = sheet_with((0, 0, prices), (*at, working_of(mistaken)))
        assert read_workbook(ods(A=sheet)).board == Board.of(prices), seed


def test_a_note_in_the_gap_between_two_blocks_does_not_join_them():
    for seed in SEEDS:
        chance = random.Random(seed)
        prices = some_prices(chance)
        rows, columns = len(prices), len(prices[0])
        note, other = chance.choice(
            [
                ((chance.randrange(rows), columns), (0, columns + 1)),
                ((rows, chance.randrange(columns)), (rows + 1, 0)),
            ]
        )
        unrelated = random_prices(chance, rows, columns)
        sheet = sheet_with((0, 0, prices), (*note, [["mine"]]), (*other, unrelated))
        assert read_workbook(ods(A=sheet)).board == Board.of(prices), seed


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("corner", [None, "№"])
def test_numbers_of_rows_and_columns_are_not_prices(first, corner):
    def numbered(table):
        heading = [corner, *range(first, first + len(table[0]))]
        return [heading, *([at, *line] for at, line in enumerate(table, first))]

    prices, square = (random_prices(random.Random(1), rows, 6) for rows in (4, 6))
    text = "\n".join(",".join("" if c is None else str(c) for c in row) for row in numbered(prices))
    assert read_text(text).board == Board.of(prices)
    for sheet in numbered(prices), numbered(framed(prices)), framed(numbered(prices)):
        assert read_workbook(ods(A=sheet)).board == Board.of(prices)
    heading = list(range(first, first + 6))
    assert read_workbook(ods(A=[heading, *framed(prices)])).board == Board.of(prices)
    assert read_workbook(ods(A=[heading, *square])).board == Board.of(square)
    assert read_workbook(ods(A=numbered(square)[1:])).board == Board.of(square)


def test_any_headings_outside_a_frame_are_left_out_but_a_room_is_no_frame():
    prices = random_prices(random.Random(1), 5, 5)
    body = ([10 * at, *line] for at, line in enumerate(framed(prices)))
    assert read_workbook(ods(A=[[None, 5, "x", 15, 20, 25], *body])).board == Board.of(prices)
    with_room = sheet_with((0, 0, prices), (1, 1, framed([[7, 3], [2, 8]])))
    assert read_workbook(ods(A=with_room)).board.shape == (5, 5)


@pytest.mark.parametrize("shape", [(6, 6), (7, 6), (6, 7), (12, 6)])
def test_a_table_that_only_counts_or_multiplies_is_whole(shape):
    rows, columns = shape
    for value in (lambda r, c: (r + 1) * (c + 1), lambda r, c: r * columns + c + 1):
        prices = [[value(r, c) for c in range(columns)] for r in range(rows)]
        assert read_workbook(ods(A=prices)).board == Board.of(prices)


@pytest.mark.parametrize(
    ("line", "fill", "walls"),
    [
        ("1.24pt solid #000000", "transparent", 1),
        ("2.24pt solid #FEFEFE", "transparent", 0),
        ("2.24pt solid #ffffff", "#ffffff", 0),
        ("2.24pt solid #ffffff", "#3060c0", 1),
    ],
)
def test_a_border_is_a_wall_if_it_can_be_seen(line, fill, walls):
    style = ods_style("a", f'fo:border-right="{line}" fo:background-color="{fill}"')
    number = 'office:value-type="float" office:value="7"'
    cells = f'<table:table-cell table:style-name="a" {number}/><table:table-cell {number}/>'
    table = f"<table:table><table:table-row>{cells}</table:table-row></table:table>"
    assert read_workbook(ods_of(style, table)).board.wall_count == walls


@pytest.mark.parametrize(
    "changes",
    [
        {"<sheetView ": '<sheetView unheardOf="1" '},
        {"<pageMargins ": '<pageSetup scale="wide"/><pageMargins '},
        {"<font>": '<font><u val="wavy"/>'},
        {"<xf ": '<xf xxid="1" '},
        {' r="A1"': "", ' r="B1"': "", '<row r="2"': "<row"},
        {'Target="/xl/worksheets/sheet1.xml"': 'Target="worksheets/Sheet1.xml"'},
        {'t="n"><v>5</v>': 't="inlineStr"><is><r><t>5</t></r><rPh><t>x</t></rPh></is>'},
    ],
)
def test_what_has_no_bearing_on_the_board_cannot_spoil_a_workbook(changes):
    plain = xlsx(A=[[(1, "R"), 2, 3], [4, 5, 6]])
    assert read_workbook(edited(plain, changes)).board == read_workbook(plain).board


def test_a_filled_formula_is_written_out_for_each_cell():
    filled = {
        "<f>A1+1</f>": '<f t="shared" ref="A4:B4" si="0">A1+1</f>',
        "<f>0</f>": '<f t="shared" si="0"/>',
    }
    table = read_workbook(edited(xlsx(A=[[5, 1], [3, 7], [], ["=A1+1", "=0"]]), filled))
    assert table.sheet_rows[-1].formulas == {0: "=A1+1", 1: "=B1+1"}


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ((SAMPLES / "thousands-points.csv").read_text(), "column 3: 1.200 could be 1200 or 1,200;"),
        ("3.5;1,250\n4;5", "1,250 could be 1250 or 1.250;"),
        ("1.200.000;7\n1.200;5", "Row 2, column 1: 1.200 could be"),
        ("1,250;7\n1.200;5", "1.200 could be"),
    ],
)
def test_a_sign_that_the_other_numbers_do_not_use_may_part_thousands(text, doubt):
    with pytest.raises(InputError, match=doubt):
        read_text(text)


def test_points_are_decimal_where_nothing_says_otherwise():
    assert read_text("1.200;7\n9;5").board.price((0, 0)) == 1_200_000
    assert read_workbook(ods(A=[[1.125, "3,5"], [9, 5]])).board.price((0, 0)) == 1_125_000
    with pytest.raises(InputError, match=r"1\.200 could be"):
        read_workbook(ods(A=[["1.200", "3,5"], [9, 5]]))


@pytest.mark.parametrize(("language", "status"), [("en", 2), ("ru", 0)])
@pytest.mark.parametrize("system", ["en_US.UTF-8", "ru_RU.UTF-8"])
def test_solve_and_export_read_a_file_alike(tmp_path, monkeypatch, qapp, language, status, system):
    monkeypatch.setenv("LC_ALL", system)
    (path := tmp_path / "task.csv").write_text('"1,250",7,3\n4,"2,500",6')
    export = ["export", str(path), str(tmp_path / "out.csv"), "--tab", "path"]
    for command in ["solve", "path", str(path)], export:
        assert main([*command, "--lang", language]) == status
