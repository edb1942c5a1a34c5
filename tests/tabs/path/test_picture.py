"""What Cheapest Path paints, read back from the screen."""

from collections import Counter

import numpy as np
import pytest

from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.terrain import WALL_RIGHT
from chalkgrid.widgets.theme import theme
from tests.stage import painted_type, present

BOARD = Board.of([[10, 70, 20], [30, 40, 90]])
"""The cheapest route goes down first: 30 + 40 + 90. The dearest goes right, down and right."""


@pytest.fixture
def driver(launch):
    driver = launch("path")
    driver.act("motion")
    return driver


def numbers_on(board):
    return Counter(int(words) for words, _ in painted_type(board) if words.isdigit())


def colour_at(driver, row, column):
    image = driver.board.viewport().grab().toImage()
    return image.pixelColor(driver.point((row, column)) * driver.board.devicePixelRatio()).name()


def filled(driver, role):
    cells = np.ndindex(driver.tab.problem.board.shape)
    return {(r, c) for r, c in cells if colour_at(driver, r + 0.36, c - 0.3) == role.fill.name()}


@pytest.mark.parametrize(
    ("method", "sums"),
    [(Method.CELLS, [160, 110, 90, 130, 90, 0]), (Method.ROWS, [0, 70, 90, 30, 70, 160])],
)
def test_each_cell_ends_with_its_price_and_its_sum(driver, method, sums):
    driver.lay(PathProblem(BOARD, method=method))
    driver.finish()
    names = [1, 2, 3, 1, 2]
    assert numbers_on(driver.board) == Counter([*names, 10, 70, 20, 30, 40, 90, *sums])


def test_a_step_lights_its_cell_and_the_neighbours_that_it_reads(driver):
    driver.lay(PathProblem(BOARD, method=Method.ROWS), 5)
    driver.settle()
    assert filled(driver, theme().read) == {(0, 1), (1, 0)}
    assert (1, 1) in filled(driver, theme().current)


def test_each_extreme_has_its_own_route_on_its_own_table(driver):
    driver.lay(PathProblem(BOARD, method=Method.ROWS, exam=True, maximize=True))
    driver.finish()
    assert filled(driver, theme().answer) == {(0, 0), (0, 1), (1, 1), (1, 2)}
    assert numbers_on(driver.board)[210] == 1
    driver.keys("Ctrl+T")
    driver.finish()
    assert filled(driver, theme().answer) == {(0, 0), (1, 0), (1, 1), (1, 2)}
    assert (numbers_on(driver.board)[170], numbers_on(driver.board)[210]) == (1, 0)


def test_a_wall_is_painted_on_its_own_side_alone(driver):
    driver.lay(PathProblem(with_obstacle(BOARD, [(1, 0)], WALL_RIGHT, True)), 0)
    assert colour_at(driver, 1.2, 0.5) == theme().text.name() != colour_at(driver, 0.2, 0.5)


def test_an_exam_board_on_the_stage_has_one_size_of_digits_and_a_lens(driver):
    driver.lay(PathProblem(exam_board(1, 1), method=Method.ROWS, exam=True), 150, cell_names=True)
    present(driver, (1024, 768))
    driver.keys("F8")
    driver.settle()
    board = driver.find("stage_board")
    sizes = Counter(size for words, size in painted_type(board) if words.isdigit())
    assert sizes.most_common(1)[0][1] >= 400 and max(sizes) >= 24
    assert board.grid.bounds.width() > 0.85 * 1024
