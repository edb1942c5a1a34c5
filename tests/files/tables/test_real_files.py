"""Files as teachers and pupils have them: with workings, notes, colours, letters and maps."""

import io
import random
import re
import zipfile

import pytest

from chalkgrid.cli import main
from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import Choices, parse_area, parse_letters
from chalkgrid.files.tables.text import read_text
from chalkgrid.files.tables.workbooks import read_workbook
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from tests.files.tables.books import every_format, ods, packed, xlsx
from tests.support import PUBLIC_SAMPLES, solve_json

SMALL = [[3, 9, 1], [4, 2, 8], [7, 5, 6]]


def random_prices(chance, rows, columns):
    return [[chance.randint(1, 99) for _ in range(columns)] for _ in range(rows)]


def working_of(prices, best=max, backward=False):
    def turned(table):
        return [line[::-1] for line in table[::-1]] if backward else table

    sums = [list(line) for line in turned(prices)]
    for row, line in enumerate(sums):
        for column in range(len(line)):
            before = [sums[row - 1][column]] * (row > 0) + [line[column - 1]] * (column > 0)
            line[column] += best(before, default=0)
    return turned(sums)


def framed(table, lines="LRTB"):
    def sides(row, column):
        edges = column == 0, column == len(table[0]) - 1, row == 0, row == len(table) - 1
        return "".join(side for side, is_edge in zip(lines, edges, strict=True) if is_edge)

    return [[(value, sides(r, c)) for c, value in enumerate(line)] for r, line in enumerate(table)]


def sheet_with(*pieces):
    """Each piece is a row, a column and a table."""
    cells = {
        (top + row, left + column): value
        for top, left, table in pieces
        for row, line in enumerate(table)
        for column, value in enumerate(line)
    }
    height, width = (max(place[axis] for place in cells) + 1 for axis in (0, 1))
    return [[cells.get((row, column)) for column in range(width)] for row in range(height)]


def pupils_sheet(chance):
    rows = chance.randint(4, 12)
    columns = chance.choice([rows, rows, chance.randint(4, 12)])
    prices, top, left = random_prices(chance, rows, columns), *chance.choices([0, 0, 1, 3], k=2)
    dress = chance.choice([list, framed])
    pieces = [(top, left, dress(prices))] + [(0, left, [["Задание 18"]])] * (top > 0)
    working = working_of(prices, chance.choice([min, max]), chance.random() < 0.3)
    working[chance.randrange(rows)][chance.randrange(columns)] += 1
    gap, is_below = chance.choice([0, 1, 1, 2, 4]), chance.random() < 0.6
    at = (top + rows + gap, left) if is_below else (top, left + columns + gap)
    pieces.append((*at, chance.choice([list, dress])(working)))
    if is_below and gap > 1 and chance.random() < 0.5:
        pieces.append((at[0] - 1, left, [["max"]]))
    if chance.random() < 0.5:
        note = (top + 1, left + columns) if is_below else (top + rows, left + 1)
        pieces.append((note[0] + chance.randrange(2), note[1], [["Ответ", 1204]]))
    return prices, sheet_with(*pieces)


@every_format
def test_the_data_is_found_wherever_a_working_and_notes_stand(write):
    for seed in range(60):
        prices, sheet = pupils_sheet(random.Random(seed))
        table = read_workbook(write(A=sheet))
        assert table.board == Board.of(prices), seed
        assert "other cells skipped" in table.account()


@every_format
@pytest.mark.parametrize("shape", [(4, 4), (6, 6), (7, 3), (3, 8), (5, 1), (15, 10)])
def test_a_stray_empty_row_is_skipped_wherever_it_is(write, shape):
    prices = random_prices(random.Random(1), *shape)
    for at in range(1, len(prices)):
        table = read_workbook(write(A=[*prices[:at], [], *prices[at:]]))
        assert (table.board, table.empty_rows) == (Board.of(prices), 1), at


@pytest.mark.parametrize("odd", [None, "O", "1O"])
@pytest.mark.parametrize("side", [3, 6])
def test_a_slip_anywhere_in_a_table_is_an_error_and_never_a_note(odd, side):
    for row in range(side):
        for column in range(side):
            prices = random_prices(random.Random(2), side, side)
            prices[row][column] = odd
            with pytest.raises(InputError, match="Row"):
                read_workbook(xlsx(A=prices))


def test_a_working_under_a_text_table_is_left_out():
    tables = (
        "\n".join(";".join(map(str, line)) for line in each) for each in (SMALL, working_of(SMALL))
    )
    table = read_text("\n;;\n".join(tables))
    assert (table.board, table.area.name, table.has_more) == (Board.of(SMALL), "A1:C3", True)


def test_formulas_that_touch_the_data_are_left_out_and_named():
    table = read_workbook(xlsx(A=[*SMALL, ["=A3+1", "=B3+1", "=C3+1"]]))
    assert table.board == Board.of(SMALL)
    assert "row 4 has formulas without saved values" in table.account()
    with pytest.raises(InputError, match="Row 2 has formulas without saved values"):
        read_workbook(xlsx(A=[[1, 2, 3], [4, "=A1", 6], [7, 8, 9]]))


def test_formulas_with_values_are_a_working_beside_typed_numbers_and_data_by_themselves():
    def saved(rows):
        archive = zipfile.ZipFile(io.BytesIO(xlsx(A=rows)))
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
        return packed(
            {name: re.sub("<v ?/>|<v></v>", "<v>5</v>", text) for name, text in parts.items()}
        )

    assert read_workbook(saved([[*line, "=A1", "=A2"] for line in SMALL])).board == Board.of(SMALL)
    assert read_workbook(saved([["=RAND()"] * 3] * 2)).board == Board.of([[5] * 3] * 2)


@every_format
def test_walls_are_the_heaviest_lines_that_do_not_cover_the_grid(write):
    def walls(centre, others):
        rows = [[(5, centre if (r, c) == (1, 1) else others) for c in range(3)] for r in range(3)]
        return read_workbook(write(A=rows)).board.obstacles[1, 1]

    assert walls("rb", "") == WALL_RIGHT | WALL_BELOW
    assert walls("lrtB", "lrtb") == WALL_BELOW
    assert walls("lrtb", "lrtb") == walls("LRTB", "LRTB") == 0


@every_format
def test_colours_and_empty_cells(write):
    data = write(A=framed([[1, None, 3], [4, 5, 6]]))
    assert read_workbook(data).account() == "2 × 3, 1 empty cell pays nothing"
    data = write(A=[[1, 2, (3, "*")], [4, (None, "*"), 6], [7, 8, 9]])
    assert read_workbook(data).account() == "3 × 3, 1 blocked cell, the colour of 1 cell is ignored"
    blocked = read_workbook(data, Choices(blocks_filled=True)).board
    assert [blocked.has(cell, BLOCKED) for cell in ((0, 2), (1, 1), (0, 0))] == [True, True, False]
    assert read_workbook(write(A=[[(1, "*"), (2, "*"), (3, "*")]])).account() == "1 × 3"


@every_format
def test_letters_are_asked_about_and_cyrillic_twins_are_the_same(write):
    data = write(A=[["A", "в", 7], ["B", "А", "a"]])
    with pytest.raises(InputError, match="the letters A, B"):
        read_workbook(data)
    board = read_workbook(data, Choices(letters=parse_letters("a=1,5, B=100"))).board
    assert (board.prices / UNIT).tolist() == [[1.5, 100, 7], [100, 1.5, 1.5]]


@every_format
def test_a_chosen_range_and_long_decimals(write):
    data = write(A=[["x", 1, 2], [9, 1 / 3, 4], [9, 9, "note"]])
    table = read_workbook(data, Choices(area=parse_area("$c$2:b1")))
    assert table.board.prices.tolist() == [[UNIT, 2 * UNIT], [333_333, 4 * UNIT]]
    assert "rounded to six decimals" in table.account()
    with pytest.raises(InputError, match="no numbers in E5:F6"):
        read_workbook(data, Choices(area=parse_area("E5:F6")))


@every_format
def test_thousands_typed_as_text_are_ambiguous_in_english(write):
    with pytest.raises(InputError, match="Row 2, column 3: 1,200 could be 1200"):
        read_workbook(write(A=[[1, 2, 3], [4, 5, "1,200"]]))


@pytest.mark.parametrize(
    "changes",
    [
        {"</fills>": "<fill/></fills>"},
        {'family val="2"': 'family val="34"'},
        {"<right": "<end", "</right": "</end"},
        {
            "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
            "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
        },
    ],
)
def test_what_excel_opens_is_read_with_its_wall(changes):
    archive = zipfile.ZipFile(io.BytesIO(xlsx(A=[[(1, "R"), 2, 3], [4, 5, 6]])))
    before = {name: archive.read(name).decode() for name in archive.namelist()}
    parts = dict(before)
    for old, new in changes.items():
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    assert parts != before
    assert read_workbook(packed(parts)).account() == "2 × 3, 1 wall"


@pytest.mark.parametrize(
    ("text", "flags", "extremes"),
    [
        ("sep=;\n1,5\n2,5", [], (4, 4)),
        ("1,5\n2\n3,75", [], (7.25, 7.25)),
        ("391\n428\n756", [], (1575, 1575)),
        ("3 3\n391\n428\n756", ["--digits"], (28, 20)),
        ("111111111111\n222222222222", [], (25, 14)),
        ("3 3\n.*.\n.#.\n...", [], (5, 5)),
        ("type octile\nheight 2\nwidth 3\nmap\n..T\n...", [], (4, 4)),
        ("A B\nB B", ["--letters", "A=1,B=10"], (21, 21)),
        ("9 9 9\n9 1 2\n9 3 4", ["--range", "B2:C3"], (8, 7)),
    ],
)
def test_texts_through_the_command_line(tmp_path, text, flags, extremes):
    (tmp_path / "task.txt").write_text(text)
    answer = solve_json("path", tmp_path / "task.txt", "--exam", *flags)
    assert (answer["max"], answer["min"]) == extremes


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("...\n.x.", [], "Row 2, column 2: “x” is not a sign of a map"),
        ("3 3\n...\n...", [], "not the size"),
        ("391\n42\n756", ["--digits"], "Row 2"),
        ("1 2", ["--range", "B2"], "write it as B2:K11"),
        ("1 2", ["--range", "A1:ZZZ9999999"], "2000 × 2000"),
        ("A B\nB C", ["--letters", "A=1,B=2"], "“C” is not a number"),
        ("1 2", ["--letters", "A"], "write it as A=10"),
    ],
)
def test_refusals_name_their_cause(tmp_path, capsys, text, flags, cause):
    (tmp_path / "task.txt").write_text(text)
    assert main(["solve", "path", str(tmp_path / "task.txt"), *flags]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "flags", "key"),
    [("18-184.xls", [], (2458, 1438)), ("18-92.xls", ["--letters", "A=10,B=100"], (2780, 1160))],
)
def test_tasks_of_the_public_collection_give_their_keys(name, flags, key):
    path = PUBLIC_SAMPLES / "collection" / name
    if not path.exists():
        pytest.skip("the collection's own files are not part of the project")
    most, least = (
        solve_json("path", path, "--count-start", *flags, *aim)["cost"]
        for aim in (["--maximize"], [])
    )
    assert (most, least) == key


def test_a_size_above_a_sheets_table_is_checked():
    prices = random_prices(random.Random(3), 5, 6)
    assert read_workbook(xlsx(A=[[5, 6], *prices])).size_line
    assert read_workbook(xlsx(A=[[1204, 502], *prices])).has_more
    with pytest.raises(InputError, match="gives the size 7x6"):
        read_workbook(xlsx(A=[["7x6"], *prices]))


@pytest.mark.parametrize("values", [(0, 1), (1, 3), (1, 9), (-3, 3)])
def test_no_half_of_a_random_table_is_taken_for_a_working(values):
    chance = random.Random(4)
    for _ in range(150):
        rows, columns = chance.randint(2, 8), chance.randint(3, 8)
        prices = [[chance.randint(*values) for _ in range(columns)] for _ in range(rows)]
        assert read_workbook(ods(A=prices)).board == Board.of(prices)
