"""Opening a file that can be read in more than one way."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.language.region import set_region
from chalkgrid.language.system import system_decimal_sign
from chalkgrid.solvers.shared.board import Board
from tests.driver import LEFT, PLAIN
from tests.files.tables.books import xlsx

PRICES = [[3, 9, 1], [4, 2, 8], [7, 5, 6]]
SUMS = [[3, 12, 13], [7, 14, 22], [14, 19, 28]]


@pytest.fixture
def opening(launch, tmp_path):
    def open_file(name, content):
        (tmp_path / name).write_bytes(content)
        driver = launch("path")
        driver.open(tmp_path / name)
        return driver

    return open_file


def take(driver, title):
    buttons = driver.page.findChildren(QPushButton)
    driver.press(next(each for each in buttons if each.text() == title and each.isVisible()))
    driver.settle()


def test_another_range_is_dragged_out_and_undo_goes_back(opening):
    driver = opening("work.xlsx", xlsx(A=[*PRICES, [], *SUMS]))
    assert "range A1:C3" in driver.text("notice")
    take(driver, "Choose the cells…")
    cells = driver.find("sheet_cells")
    assert len(cells.selectedIndexes()) == 9
    start, end = (cells.visualRect(cells.model().index(*at)).center() for at in ((4, 0), (6, 2)))
    QTest.mousePress(cells.viewport(), LEFT, PLAIN, start)
    driver.hover(cells.viewport(), end, LEFT)
    QTest.mouseRelease(cells.viewport(), LEFT, PLAIN, end)
    assert driver.find("sheet_range").text() == "A5:C7"
    driver.keys("Return")
    driver.settle()
    assert driver.tab.problem.board == Board.of(SUMS)
    driver.keys("Ctrl+Z")
    assert driver.tab.problem.board == Board.of(PRICES)


def test_the_prices_of_letters_are_asked_for_at_once(opening):
    driver = opening("letters.xlsx", xlsx(A=[["A", "B"], ["B", "B"]]))
    assert QTest.qWaitForWindowActive(driver.find("sheet_dialog"))
    assert driver.find("sheet_cells").model().index(0, 1).data() == "B"
    driver.type("ten")
    driver.keys("Return")
    assert driver.text("sheet_fault") == "“ten” is not a number."
    driver.keys("Ctrl+A")
    driver.type("10")
    driver.keys("Tab")
    driver.type("100")
    driver.keys("Return")
    driver.settle()
    assert driver.tab.problem.board == Board.of([[10, 100], [100, 100]])


def test_colours_digits_and_maps_are_one_click_away(opening):
    driver = opening("colour.xlsx", xlsx(A=[[1, 2, 3], [4, (5, "*"), 6], [7, 8, 9]]))
    take(driver, "Block the coloured cells")
    assert driver.tab.problem.board.blocked_count == 1
    driver = opening("digits.txt", b"391\n428\n756")
    take(driver, "Read each digit as a cell")
    assert driver.tab.problem.board == Board.of(PRICES)
    driver = opening("maze.txt", b"...\n..#\n...")
    take(driver, "Count the routes in King Paths")
    assert (driver.window.tabs.key, driver.result) == ("kings", "3 paths")


@pytest.mark.parametrize(
    ("language", "system", "copied", "csv"),
    [
        ("en", "ru_RU.UTF-8", "0,5", b"0,5;1"),
        ("ru", "en_US.UTF-8", "0.5", b"0.5,1"),
        ("ru", "C", "0,5", b"0,5;1"),
    ],
)
def test_numbers_leave_as_the_systems_spreadsheet_takes_them(
    launch, monkeypatch, language, system, copied, csv
):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "linux")
        patch.setenv("LC_ALL", system)
        set_region(system_decimal_sign())
    driver = launch("path", language)
    driver.click((0, 1))
    driver.type("0.5")
    driver.keys("Return")
    driver.click((0, 1))
    driver.keys("Ctrl+C")
    assert QApplication.clipboard().text().strip() == copied
    assert csv_bytes([[0.5, 1]]).strip() == csv
