"""The tab as a user handles it."""

import textwrap
from collections import Counter
from math import comb
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner
from chalkgrid.solvers.shared.squares import parse_square
from tests.driver import RIGHT
from tests.support import SAMPLES

ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole


@pytest.fixture
def driver(launch):
    return launch("kings")


def at(name, rows=8):
    return parse_square(name).cell(rows)


def solved(driver, problem):
    driver.tab.edit(problem)
    driver.finish()


def enter(driver, name, text):
    driver.find(name).setFocus()
    driver.keys("Ctrl+A")
    driver.type(text)
    driver.keys("Return")
    driver.settle()


def choose(driver, name, title):
    driver.find(name).setCurrentText(title)
    driver.settle()


def working(driver):
    return driver.panel("formula").derivation.accessibleDescription()


def test_each_step_writes_out_its_sum(driver):
    driver.keys(*["PgDown"] * 5)
    assert "b2 = a2 + b1 = 1 + 1 = 2" in driver.text("sentence")
    assert [driver.cell(at(name)) for name in ("a3", "b2", "c1")] == ["1", "2", ""]
    assert driver.finish() == "3432 paths"
    assert [driver.cell((0, x)) for x in range(8)] == [str(comb(7 + x, x)) for x in range(8)]


def test_a_whole_diagonal_at_each_step(driver):
    driver.act("by_waves")
    driver.keys(*["PgDown"] * 5)
    assert "1; 4; 6; 4; 1" in driver.text("sentence")


def test_dragging_the_start_and_the_target_recounts_live_and_undoes_in_one_go(driver):
    driver.finish()
    driver.drag(at("a1"), at("a2"), at("b3"))
    driver.drag(at("h8"), at("g7"), at("g8"))
    driver.settle()
    assert driver.result == "252 paths"
    driver.keys("Ctrl+Z")
    driver.settle()
    assert driver.result == f"{comb(11, 5)} paths"


def test_a_target_behind_the_start_or_on_a_block_says_why(driver):
    driver.click(at("h8"), RIGHT)
    assert (driver.result, driver.text("result_detail")) == (
        "0 paths",
        "h8 is blocked, so no path can end there.",
    )
    driver.drag(at("a1"), at("d4"))
    driver.drag(at("h8"), at("c8"))
    assert "c8 is behind the start" in driver.text("result_detail")


def test_the_flag_itself_can_be_dragged_although_it_flies_beyond_its_square(driver):
    driver.drag((-0.68, 7.62), at("c3"))
    assert driver.finish() == "6 paths"


def test_a_quick_drag_blocks_every_square_that_it_passes(driver):
    driver.drag(at("a4"), at("g4"), button=RIGHT)
    assert driver.finish() == f"{comb(9, 2)} paths"
    driver.keys("Ctrl+Z")
    assert not driver.tab.problem.blocks


def test_the_keyboard_does_all_the_editing(driver):
    driver.finish()
    driver.board.setFocus()
    driver.keys("Home", "Right", "Right", *["Down"] * 5, "T", "Down", "Left", "X")
    driver.settle()
    assert driver.result == "2 paths"
    driver.keys("Del", "S")
    driver.settle()
    assert (driver.tab.problem.start, driver.tab.problem.blocks) == ((2, 2), set())


def test_the_formula_follows_the_chosen_square_term_by_term(driver):
    choose(driver, "piece", "King (also diagonally)")
    driver.finish()
    driver.click(at("c3"))
    text = working(driver)
    assert "5 + 5 + 3" in text
    assert "6 + 6 + 1 = 13" in text
    assert "agrees with the board" in text


def test_the_formula_sheet_fits_every_height_of_window(driver):
    """A sheet that just needs a scroll bar must settle, not add and drop the bar for ever."""
    solved(driver, corner_to_corner(4, 4, "king"))
    sheet = driver.panel("formula").derivation
    for height in range(700, 1100, 25):
        driver.window.resize(1024, height)
        driver.idle(5)
        assert sheet.height() >= sheet.heightForWidth(sheet.width())


def test_the_formula_says_when_blocks_defeat_it(driver):
    driver.click(at("d4"), RIGHT)
    driver.finish()
    assert (
        f"does not apply here: it counts an empty board, and the obstacles take away {20 * 70}"
        in working(driver)
    )


def test_a_choice_made_in_mid_run_gives_way_to_the_run(driver):
    driver.tab.player.seek(20)
    driver.click(at("b2"))
    assert "b2 =" in driver.text("sentence")
    driver.finish()
    assert "h8 holds the answer" in driver.text("sentence")


def test_a_line_of_prose_never_breaks_at_an_equals_sign(driver):
    driver.finish()
    drawn = driver.panel("formula").derivation._lines
    assert any("a\xa0=\xa07" in getattr(line, "text", "") for line in drawn)


def test_a_long_count_is_abbreviated_but_can_be_read_and_copied_in_full(driver):
    solved(driver, corner_to_corner(100, 100))
    exact = comb(198, 99)
    assert driver.result == "≈2.28·10⁵⁸ paths"
    assert f"{exact:,}".replace(",", " ") in working(driver)
    driver.press(driver.find("copy_count"))
    assert QGuiApplication.clipboard().text() == driver.cell((0, 99)) == str(exact)


def test_leafing_shows_every_path_once_and_wraps_round(driver):
    solved(driver, corner_to_corner(3, 3))
    driver.board.setFocus()
    words = []
    for _ in range(7):
        driver.keys("N")
        words.append(driver.text("sentence").split(": ")[1].replace(" ", ""))
    assert set(words) == {"→→↑↑", "→↑→↑", "→↑↑→", "↑→→↑", "↑→↑→", "↑↑→→"}
    assert words[6] == words[0]
    assert driver.text("sentence").startswith("Path 1 of 6 to c3: ")
    assert driver.panel("paths").gallery.count == 6


def test_a_random_path_is_uniform_over_paths_not_over_moves(driver, monkeypatch):
    """Tossing a coin at each move would give the two edge paths a quarter each."""
    monkeypatch.setattr("random.randrange", Random(1).randrange)
    solved(driver, corner_to_corner(3, 3))
    drawn = Counter()
    for _ in range(600):
        driver.act("random_path")
        drawn[driver.text("sentence")] += 1
    assert len(drawn) == 6
    assert all(70 < times < 130 for times in drawn.values())


def test_an_example_brings_its_own_view(driver):
    examples = driver.find("examples").menu().actions()
    next(action for action in examples if "heat map" in action.text()).trigger()
    driver.settle()
    assert driver.cell(at("a1")) == driver.cell(at("h8")) != "1"
    examples[0].trigger()
    assert driver.result == "How many paths?"
    driver.finish()
    assert driver.cell(at("a1")) == "1"


def test_the_kth_path_of_a_count_too_large_to_list(driver):
    solved(driver, corner_to_corner(60, 60))
    panel = driver.panel("paths")
    enter(driver, "path_number", str(comb(118, 59)))
    assert panel.spelling.text().replace(" ", "") == "→" * 59 + "↑" * 59
    assert panel.gallery.count == 0
    enter(driver, "path_number", str(comb(118, 59) + 1))
    assert "runs from 1 to" in driver.tab.notices.current.text


def test_a_rooks_path_is_spelled_as_an_ordered_sum(driver):
    solved(driver, corner_to_corner(4, 1, "rook"))
    panel, sums = driver.panel("paths"), set()
    for _ in range(4):
        driver.act("next_path")
        sums.add(panel.spelling.text().splitlines()[1])
    assert sums == {"→ 3 = 3", "→ 3 = 1 + 2", "→ 3 = 2 + 1", "→ 3 = 1 + 1 + 1"}


def test_the_heat_map_counts_the_paths_through_each_square(driver):
    driver.act("through")
    driver.settle()
    assert driver.cell(at("d4")) == str(comb(6, 3) * comb(8, 4))
    assert sum(int(driver.cell((row, row))) for row in range(8)) == 3432
    driver.act("through")
    assert driver.cell(at("d4")) == str(comb(6, 3))


def test_remainders_colour_the_odd_numbers_alone(driver):
    solved(driver, corner_to_corner(64, 64))
    driver.act("remainder")
    image, colours = driver.board.viewport().grab().toImage(), {0: set(), 1: set()}
    for x in range(3, 60):
        for y in range(3, 60):
            colours[comb(x + y, x) % 2].add(image.pixel(driver.point((63 - y, x))))
    assert len(colours[0]) == len(colours[1]) == 1
    assert colours[0] != colours[1]


def test_pascals_triangle_puts_each_diagonal_in_a_row_and_still_takes_clicks(driver):
    driver.finish()
    driver.act("triangle")
    assert len({driver.point(at(name)).y() for name in ("a5", "b4", "c3", "d2", "e1")}) == 1
    grid, cells = driver.board.grid, [(row, column) for row in range(8) for column in range(8)]
    for cell in cells:
        brick = grid.rect(cell)
        corners = brick.topLeft() + QPointF(1, 1), brick.bottomRight() - QPointF(1, 1)
        assert {grid.cell_at(corner) for corner in corners} == {cell}
    driver.click(at("c3"))
    assert "3 + 3 = 6" in driver.text("sentence")


def test_own_moves_and_a_refused_one(driver):
    choose(driver, "piece", "Your own moves")
    enter(driver, "moves", "1,0 0,1 1,1")
    assert driver.finish() == "48,639 paths"
    enter(driver, "moves", "1,0 -1,0")
    assert "back to a square" in driver.tab.notices.current.text
    assert (driver.find("moves").text(), driver.result) == ("1,0 -1,0", "48,639 paths")


def test_a_board_over_the_limit_is_refused_with_the_rule(driver):
    enter(driver, "columns", "501")
    assert "from 1 to 500" in driver.tab.notices.current.text
    assert driver.find("columns").value() == driver.tab.problem.columns == 8


def test_weights_and_back_to_the_same_chessboard(driver):
    driver.act("under_diagonal")
    choose(driver, "piece", "Weights")
    enter(driver, "weights", "1 3 9 27")
    choose(driver, "pans", "Two pans")
    enter(driver, "mass", "20")
    assert driver.finish() == "1 way"
    assert [driver.cell((0, mass)) for mass in range(41)] == ["1"] * 41
    driver.act("next_path")
    assert driver.text("sentence").endswith("20 + 9 + 1 = 27 + 3")
    choose(driver, "piece", "King (right and up)")
    assert driver.finish() == "429 paths"


def test_a_weight_is_added_by_typing_a_space_and_its_mass(driver):
    choose(driver, "piece", "Weights")
    driver.find("weights").setFocus()
    driver.keys("End", "Space")
    driver.type("16")
    driver.keys("Return")
    assert driver.tab.problem.weights == (1, 2, 4, 8, 16)


def test_walls_are_told_to_a_screen_reader(driver):
    driver.open(SAMPLES / "version-1" / "kings.chalkgrid")
    assert driver.finish() == "4 paths"
    assert driver.cell(at("d2", 6), ACCESSIBLE) == "d2: 1 path, remainder 1, a wall on the right"


def test_hidden_answers_stay_hidden_when_the_target_is_counted(driver):
    driver.act("hide_answers")
    driver.tab.player.seek(64)
    driver.settle()
    told = [driver.result, driver.text("sentence"), working(driver)]
    told.append(driver.panel("code").variables.text())
    assert "1716 + 1716 = ?" in told[1]
    assert "3432" not in " ".join(told)


@pytest.mark.parametrize(
    "options",
    [
        {"square": [26, 99], "path": 0, "modulus": -5, "colouring": "remainder"},
        {"square": 7, "path": 10**5000, "colouring": "plaid", "triangle": True},
        {"path": 2, "modulus": 10**9, "colouring": "remainder", "chosen_at": -7},
    ],
)
def test_nonsense_options_in_a_file_are_ignored(driver, options):
    solved(driver, Weighing((1, 2), 3))
    driver.look(**options)
    driver.window.grab()
    assert driver.result == "1 way"
    assert not driver.text("sentence").startswith("Way")


def test_the_orders_of_equal_arrows_collapse_into_one_path(launch):
    driver = launch("kings")
    driver.finish()
    derivation = driver.panel("arrows").derivation
    driver.click((5, 2))
    driver.keys("N")
    lines = [line.replace(" ", "") for line in derivation.accessibleDescription().splitlines()]
    assert (lines[1], lines[4], lines[-1]) == ("4!=24", "2!·2!=4", "244=6")
    orders = textwrap.wrap(lines[3], 8)
    assert {order.translate({49: None, 50: None}) for order in orders} == {lines[6]}
    assert len(set(orders)) == 4
