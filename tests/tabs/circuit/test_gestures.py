"""What a drag, a click and a key mean on the board."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from pytest import approx

from chalkgrid.solvers.circuit.examples import stock
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.models import MELTED
from tests.levels import level

PARTS = {
    "E": stock.BATTERY,
    "H": stock.LAMP,
    "R": stock.resistor(10),
    "C": part("capacitor", farads=1e-4),
    "W": part("changeover", "WNS"),
    "S": part("switch", closed=True),
    "F": part("fuse", amps=0.5, ohms=0.1),
    "P": stock.PRIMARY,
    "Q": stock.SECONDARY,
}
LOOP = "..... ┌─R─┐ E...H └───┘"


def board(picture, **others):
    return sketch(picture, **PARTS | others)


def is_burnt(driver, cell):
    driver.settle()
    solution = driver.tab.moment.state.solution
    return solution is not None and solution.is_on(cell, MELTED)


@pytest.mark.parametrize("start", [(0, 3), (-0.4, 3)])
@pytest.mark.parametrize("end", [(2, 0), (3, 0)])
def test_a_wire_from_the_changeover_goes_the_long_way_that_was_dragged(driver, start, end):
    driver.lay(board("┌──W... │..│... E..R... ...C... ...╵..."))
    driver.drag(start, (0, 6), (4, 6), (4, 0), end)
    assert driver.parts == (
        board("┌──W──┐ │..│..│ E..R..│ │..C..│ └──┴──┘", W=part("changeover", "SWE")).parts
    )


def test_a_wire_that_leaves_a_ring_sideways_keeps_to_the_drag(driver):
    driver.lay(board("..... E.... ..... ..... ....."))
    driver.drag((0.6, 0), (0.6, 4), (4, 4), (4, 0), (1.4, 0))
    assert {(2, 4), (4, 4), (4, 2), (4, 0)} < driver.parts.keys()
    assert (driver.parts[1, 0].sides, driver.tab.problem.loose_ends()) == ("NS", [])


def test_a_wobble_along_the_edge_of_a_row_is_a_straight_wire(driver):
    driver.lay(board("..... E...H ....."))
    driver.drag((1.45, 0), (1.8, 1), (1.2, 2), (1.8, 3), (1.2, 3.8), (1.55, 4))
    assert driver.parts == board("..... E...H └───┘").parts


def test_a_wire_stops_at_a_part_that_it_cannot_pass_and_says_so(driver):
    driver.lay(board(LOOP))
    driver.drag((0, 0), (0, 2), (2, 2))
    assert driver.parts == board("╶─╴.. ┌─R─┐ E...H └───┘").parts
    assert "cannot go through" in driver.says("notice")
    assert driver.tab.notices.current.cell == (1, 2)


@pytest.mark.parametrize("tool", ["wire", "lamp", "probe", "erase", "select"])
def test_a_dragged_part_moves_with_any_tool_and_one_undo_takes_it_back(driver, tool):
    driver.lay(board(LOOP))
    driver.take(tool)
    driver.drag((1, 2), (1, 1), (0, 1), (0, 2))
    assert driver.parts == board(".┌R┐. ┌┘.└┐ E...H └───┘").parts
    driver.keys("Ctrl+Z")
    assert driver.tab.problem == board(LOOP)


def test_the_pointer_is_a_hand_on_a_part_and_a_cross_on_its_end(driver):
    driver.lay(board(LOOP))
    viewport, shapes = driver.board.viewport(), []
    for point in [(1, 2), (1, 2.4)]:
        driver.hover(viewport, driver.point(point))
        shapes.append(viewport.cursor().shape())
    assert shapes == [Qt.CursorShape.OpenHandCursor, Qt.CursorShape.CrossCursor]


def test_moving_a_loose_part_with_the_wire_in_hand_tells_where_wires_start(driver):
    driver.lay(board("..... .E... ....."))
    driver.drag((1, 1), (1, 3))
    assert (list(driver.parts), "ring" in driver.says("notice")) == ([(1, 3)], True)


def test_a_part_dragged_to_another_or_round_a_loop_draws_a_wire(driver):
    driver.lay(board("..... E...H ....."))
    driver.drag((1, 0), (0, 0), (0, 4), (1, 4))
    driver.drag((1, 4), (2, 4), (2, 0), (1, 0))
    assert driver.parts == board("┌───┐ E...H └───┘").parts
    driver.lay(board("..... E...H ....."))
    driver.drag((1, 0), (0, 0), (0, 4), (2, 4), (2, 0), (1, 0))
    assert driver.parts == board("┌───┐ E...H └───┘").parts


def test_a_transformer_moves_and_turns_as_one(driver):
    driver.lay(board("..... .PQ.. ..... ....."))
    driver.drag((1, 2), (1, 3))
    assert driver.parts == board("..... ..PQ. ..... .....").parts
    driver.drag((1, 0), (1, 4))
    windings = [driver.parts[cell] for cell in [(1, 2), (2, 2)]]
    assert windings == [replace(PARTS[letter], sides="WE") for letter in "PQ"]
    assert [side for _, side in driver.tab.problem.loose_ends()] == ["W", "E"]


def test_in_a_level_own_parts_move_and_the_levels_parts_give_wires(driver):
    driver.lay(level("series"))
    driver.take("stock_1")
    driver.click((0, 1))
    driver.drag((0, 1), (0, 2))
    driver.drag((1, 0), (0, 0), (0, 4), (2, 4), (2, 0), (1, 0))
    assert not driver.tab.problem.loose_ends()
    assert (driver.parts[0, 2].kind, driver.parts[1, 0].kind) == ("resistor", "battery")


@pytest.mark.parametrize("key", ["E", "H", "S", "X", "A"])
def test_a_letter_does_not_replace_a_part(driver, key):
    driver.lay(board(LOOP))
    driver.click((1, 2))
    driver.keys(key)
    assert driver.tab.problem == board(LOOP)
    assert "already" in driver.says("notice")


@pytest.mark.parametrize(
    ("picture", "volts"), [("┌FS─┐ E...R └───┘", 9), ("┌HS─┐ E...│ └───┘", 50)]
)
def test_a_click_switches_off_and_mends_what_has_burnt(driver, picture, volts):
    driver.lay(board(picture, E=part("battery", volts=volts)))
    assert is_burnt(driver, (0, 1))
    driver.click((0, 1))
    assert (is_burnt(driver, (0, 1)), driver.parts[0, 2].closed) == (False, False)
    assert "is mended" in driver.says("notice")
    driver.keys("Ctrl+Z")
    assert is_burnt(driver, (0, 1))


def test_a_fuse_that_melted_in_an_overload_now_over_is_mended_with_the_current_on(driver):
    brief = part("switch", closed=True, flips=(5.0,))
    driver.lay(board("┌F┬─┐ │.S.│ E.R.H └─┴─┘", S=brief))
    assert is_burnt(driver, (0, 1))
    driver.click((0, 1))
    assert not is_burnt(driver, (0, 1))
    assert driver.tab.moment.state.solution.current((2, 4)) == approx(9 / 100.1)


def test_with_no_switch_a_fuse_is_mended_by_going_back_and_a_lamp_tells_what_to_do(driver):
    driver.lay(board("┌F──┐ E...R └───┘"))
    driver.settle()
    driver.click((0, 1))
    assert (is_burnt(driver, (0, 1)), driver.tab.moment.position) == (False, 0)
    driver.lay(board("┌H──┐ E...│ └───┘", E=part("battery", volts=50)))
    driver.click((0, 1))
    assert "Make the current smaller" in driver.says("notice")
    driver.enter((1, 0), "9")
    assert not is_burnt(driver, (0, 1))
