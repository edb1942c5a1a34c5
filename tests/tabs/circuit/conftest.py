import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.tabs.circuit.tools import RESISTANCES
from chalkgrid.tabs.frame.topic import Example
from tests.driver import RIGHT


class Bench:
    """The driver, with words for this tab."""

    def __init__(self, driver):
        self.driver = driver

    def __getattr__(self, name):
        return getattr(self.driver, name)

    def take(self, tool):
        self.press(self.find(f"tool_{tool}"))

    def resistor(self, ohms):
        """Choose its value under the tool, which takes the tool too."""
        self.take("resistor")
        self.find("resistor_ohms").setCurrentIndex(RESISTANCES.index(ohms))

    def offer(self, cell):
        """Right-click a part; the entries of its menu, by name."""
        self.click(cell, RIGHT)
        menu = QApplication.activePopupWidget()
        entries = {each.objectName(): each for each in menu.findChildren(QAction)}
        menu.close()
        return entries

    def search(self, words):
        """Take a part from the drawer, as one who knows only its name does."""
        self.press(self.find("all_parts"))
        field = self.find("part_search")
        self.type(words, field)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.catch_up()

    def enter(self, cell, text):
        self.board.select(cell)
        self.board.setFocus()
        self.keys("F2")
        self.type(text)
        self.keys("Return")

    def example(self, make):
        self.tab.switch_to(next(each for each in self.tab.topic.examples() if each.make is make))
        self.settle()

    def says(self, name="result"):
        self.settle()
        return " ".join(self.text(name).split())

    @property
    def parts(self):
        return self.tab.problem.parts


def on_one_loop(driver):
    """The article's level has plain wire all along its bottom row, to try things on."""
    driver.tab.switch_to(Example("", textbook.one_loop))
    return Bench(driver)


@pytest.fixture
def driver(launch):
    return on_one_loop(launch("circuit"))


@pytest.fixture
def opening(launch):
    """The tab as it opens."""
    return Bench(launch("circuit"))


@pytest.fixture
def russian(launch):
    return on_one_loop(launch("circuit", "ru"))
