"""The sheet in the window: the teacher's method, and a pupil's own formulas."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.path.file_format import decode_problem, encode_problem
from tests.driver import LEFT, PLAIN
from tests.support import PUBLIC_SAMPLES

OPEN = PathProblem(Board.of([[1, 2, 3], [9, 8, 4], [9, 9, 9]]), exam=True, maximize=True)
# The wall above the last cell changes no maximum on these prices.
WALLED = OPEN.with_board(with_obstacle(OPEN.board, [(1, 2)], WALL_BELOW, True))


def own_sheet(driver, problem=None):
    if problem:
        driver.lay(problem)
    driver.press(driver.find("tool_sheet"))
    driver.find("sheet").setFocus()
    driver.keys("Down")
    driver.settle()
    return driver


def scroll_to(driver, cell):
    for axis in (0, 1):
        while cell[axis] not in (shown := driver.board.grid.window[axis]):
            turn = 120 if cell[axis] < shown.start else -120
            delta, at = QPoint(turn * axis, turn * (1 - axis)), QPointF(50, 50)
            how = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(
                driver.board.viewport(), QWheelEvent(at, at, QPoint(), delta, *how)
            )


def click(driver, cell, modifiers=PLAIN):
    scroll_to(driver, cell)
    driver.click(cell, modifiers=modifiers)


def enter(driver, cell, text):
    click(driver, cell)
    driver.type(text)
    driver.keys("Return")
    driver.settle()


def fill(driver, cell, to):
    """By the handle, which scrolls the table while it is held past the edge."""
    click(driver, cell)
    board = driver.board
    handle = board.grid.rect(cell).bottomRight().toPoint()
    QTest.mousePress(board.viewport(), LEFT, PLAIN, handle)
    for _ in range(20):
        driver.hover(board.viewport(), driver.point(to), LEFT)
    QTest.mouseRelease(board.viewport(), LEFT, PLAIN, driver.point(to))
    driver.settle()


def fill_without_walls(driver, rows, columns, first="=A1"):
    top = rows + 3
    enter(driver, (0, 0), first)
    enter(driver, (0, 1), f"=B1+A{top}")
    fill(driver, (0, 1), (0, columns - 1))
    enter(driver, (1, 0), f"=a2+a{top}")
    fill(driver, (1, 0), (rows - 1, 0))
    enter(driver, (1, 1), f"=B2+макс(A{top + 1};B{top})")
    fill(driver, (1, 1), (rows - 1, columns - 1))


def test_the_method_runs_in_the_teachers_order(launch):
    driver = launch("path")
    driver.lay(WALLED)
    driver.press(driver.find("tool_sheet"))
    said = []
    while not driver.tab.player.at_end:
        driver.act("step_forward")
        said.append(driver.text("sentence"))
    assert [each.rpartition(" ")[2] for each in said if "=" in each] == [
        *("=A1", "=B1+A6", "=A2+A6", "=B2+MAX(A7,B6)", "=C3+B8", "=MAX(C7,C8)", "=MIN(C7,C8)")
    ]
    assert "C8 cannot use C7" in said[7] and driver.result == "Maximum 37, minimum 10"
    assert driver.cell((1, 1), Qt.ItemDataRole.AccessibleTextRole) == "B7 11 =B2+MIN(A7,B6)"
    driver.press(driver.find("tool_prices"))
    assert driver.tab.problem == WALLED


def test_king_paths_counts_in_the_sheet_round_a_block_and_a_wall(launch):
    driver = launch("kings")
    walls = frozenset({(Square(3, 1), Square(4, 1))})
    driver.lay(replace(corner_to_corner(4, 3), blocks=frozenset({Square(2, 2)}), walls=walls))
    driver.press(driver.find("tool_sheet"))
    assert driver.finish() == "Number of paths: 3"
    assert [driver.cell((1, column)) for column in range(4)] == ["1", "0", "1", "1"]


def test_a_click_refers_to_a_cell_and_turns_a_table_into_a_sheet(launch):
    driver = launch("path")
    driver.lay(OPEN)
    driver.press(driver.find("tool_table"))
    driver.click((0, 0))
    driver.type("1")
    driver.keys("Return")
    driver.type("=")
    viewport, grid = driver.board.viewport(), driver.board.grid
    for point in (grid.prices.centre((2, 2)), grid.prices.centre((0, 1)), "+", grid.centre((0, 0))):
        if point == "+":
            driver.type(point)
        else:
            QTest.mouseClick(viewport, LEFT, PLAIN, point.toPoint())
    driver.keys("Return")
    driver.settle()
    assert driver.cell((0, 1), Qt.ItemDataRole.AccessibleTextRole) == "B6 3 =B1+A6"
    driver.keys("Up", "Right", "Ctrl+R")
    assert driver.cell((0, 2), Qt.ItemDataRole.AccessibleTextRole) == "C6 6 =C1+B6"
    assert decode_problem(encode_problem(driver.tab.problem)) == driver.tab.problem
    driver.keys("Ctrl+Z")
    driver.settle()
    assert (driver.cell((0, 1)), driver.cell((0, 2))) == ("3", "")


def test_a_forgotten_wall_that_is_lucky_is_shown_on_other_prices(launch):
    driver = own_sheet(launch("path"), WALLED)
    fill_without_walls(driver, 3, 3)
    assert driver.result == "Right only on these prices"
    assert driver.finish() == "Right only on these prices"
    assert "C8 takes its value through the wall, from C7" in driver.text("sentence")
    assert driver.cell((2, 2)) != "37"
    enter(driver, (2, 2), "=C3+B8")
    assert (driver.result, driver.cell((2, 2))) == ("Partly done", "37")


def test_a_typed_number_fails_on_a_board_of_one_cell(launch):
    driver = own_sheet(launch("path"), OPEN)
    fill_without_walls(driver, 3, 3, first="1")
    driver.press(driver.find("failing"))
    assert "A6 has a typed number" in driver.text("sentence")
    assert driver.board.grid.whole == (range(1), range(1))


@pytest.mark.parametrize(
    ("formula", "shown", "said"),
    [("=A6+1", "#CIRC!", "circular"), ("=FOO(A1)", "#NAME?", "FOO in A6 is no function")],
)
def test_an_error_shows_in_its_cell(launch, formula, shown, said):
    driver = own_sheet(launch("path"), OPEN)
    enter(driver, (0, 0), formula)
    assert driver.cell((0, 0)) == shown and said in driver.text("sentence")


@pytest.mark.skipif(not PUBLIC_SAMPLES.is_dir(), reason="the public samples are not here")
def test_the_demo_of_2024_is_solved_by_mouse_and_keys(launch):
    driver = launch("path")
    driver.open(next(PUBLIC_SAMPLES.glob("18_2024.*")))
    board = driver.tab.problem.board
    fill_without_walls(own_sheet(driver), 20, 20)
    assert "The first mistake" in driver.finish() and "through the wall" in driver.text("sentence")
    driver.act("to_start")
    for source, wall, (down, across) in (
        ((1, 0), WALL_RIGHT, (0, 1)),
        ((0, 1), WALL_BELOW, (1, 0)),
    ):
        click(driver, source)
        driver.keys("Ctrl+C")
        walled = {(r + down, c + across) for r, c in np.argwhere(board.obstacles & wall).tolist()}
        for row, column in (c for c in walled if (c[0] - across, c[1] - down) not in walled):
            click(driver, (row, column))
            while (row := row + across, column := column + down) in walled:
                driver.keys("Shift+Down" if across else "Shift+Right")
            driver.keys("Ctrl+V")
    driver.settle()
    assert driver.finish() == "Partly done" and "gives 2167" in driver.text("sentence")
    driver.press(driver.find("opposite"))
    driver.settle()
    assert driver.finish() == "The table is right" and "718" in driver.text("sentence")


def test_the_arrows_pick_cells_and_enter_goes_down_as_in_a_spreadsheet(launch):
    driver = own_sheet(launch("path"), OPEN)
    click(driver, (1, 1))
    driver.type("=B2+MAX(")
    driver.keys("Left")
    driver.type(",")
    driver.keys("Up", "Up", "Down")
    driver.type(")")
    driver.keys("Return")
    driver.settle()
    assert driver.tab.problem.pupil_tables[0].formula((6, 1)) == "=B2+MAX(A7,B6)"
    assert driver.board.current_cell == (2, 1)


def test_a_handle_that_is_held_past_the_edge_fills_to_the_last_column(launch):
    driver = own_sheet(launch("path"), PathProblem(Board.of([[1000] * 30] * 2), exam=True))
    enter(driver, (0, 0), "=A1")
    click(driver, (0, 0))
    viewport, handle = driver.board.viewport(), driver.board.grid.rect((0, 0)).bottomRight()
    past = QPoint(viewport.width() + 30, driver.point((0, 0)).y())
    assert 29 not in driver.board.grid.window[1]
    QTest.mousePress(viewport, LEFT, PLAIN, handle.toPoint())
    driver.hover(viewport, past, LEFT)
    driver.wait(lambda: driver.tab.view.hand.filling[1].stop == 30)
    QTest.mouseRelease(viewport, LEFT, PLAIN, past)
    assert driver.cell((0, 29)) == "1000"


def test_a_gap_before_filled_cells_is_not_right_so_far(launch):
    driver = own_sheet(launch("path"), OPEN)
    fill_without_walls(driver, 3, 3)
    click(driver, (1, 0))
    driver.keys("Del")
    driver.settle()
    assert driver.finish() == "The first mistake is in A7"


def test_each_listed_formula_is_that_of_its_first_cell(launch):
    driver = launch("kings")
    driver.press(driver.find("tool_sheet"))
    lines = driver.panel("formulas").lines
    driver.settle()
    assert "B11:H17 =A11+B12" in [" ".join(line.split()) for line in lines.lines]
