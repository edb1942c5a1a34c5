"""A tab opens calm, and what left its first screen is still within reach."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QSlider, QSpinBox, QWidget


@pytest.mark.parametrize(
    ("key", "in_version_1"), [("queens", 23), ("path", 24), ("kings", 21), ("circuit", 39)]
)
def test_the_first_screen_has_at_most_three_controls_more_than_version_1(launch, key, in_version_1):
    driver = launch(key, size=(1366, 768))
    driver.settle()
    kinds = QAbstractButton | QComboBox | QSpinBox | QSlider
    widgets = driver.window.findChildren(QWidget)
    shown = sum(isinstance(each, kinds) and each.isVisible() for each in widgets)
    assert shown <= in_version_1 + 3  # Learn, Sheet and Why divide.


@pytest.mark.parametrize("key", ["queens", "path", "kings", "circuit"])
def test_the_menu_copies_the_listing_and_shows_it(launch, key):
    driver = launch(key)
    driver.act("copy_program")
    listing = driver.find("listing")
    assert listing.isVisible()
    assert QApplication.clipboard().text().splitlines() == list(listing.lines)
    assert "print(" in QApplication.clipboard().text()


def test_growth_comes_with_recursion_and_stays_while_it_is_open(launch):
    driver = launch("path")
    assert not driver.find("panel_growth").isVisible()
    driver.find("method").setCurrentText("Plain recursion")
    growth = driver.panel("growth")
    driver.keys("Ctrl+Z")
    assert growth.isVisible()
