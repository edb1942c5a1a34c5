"""`make screenshots`: redraw the pictures in the docs from the real window."""

import os
import tempfile

from chalkgrid import cli
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.driver import Driver, dispose, shown
from tests.support import ROOT, SAMPLES

PICTURES = ROOT / "docs" / "pictures"
SIZE = 1280, 800
_MIXED_CIRCUIT = 4
_EDIT_DISTANCE = 3


def capture(driver: Driver, name: str) -> None:
    driver.settle()
    driver.idle(400)
    driver.window.grab().save(str(PICTURES / f"{name}.png"))


def go_to(driver: Driver, tab: str, position: int, panel: str = "code") -> None:
    driver.show(tab).tab.player.seek(position)
    driver.panel(panel)


def main() -> None:
    os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")
    PICTURES.mkdir(exist_ok=True)
    make_application()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHALKGRID_HOME"] = home
        driver = Driver(shown(MainWindow(), SIZE))
        driver.show("queens").find("size").setValue(5)
        go_to(driver, "queens", 160, "tree")
        capture(driver, "queens")
        go_to(driver, "path", 13)
        capture(driver, "path")
        go_to(driver, "kings", 47, "formula")
        capture(driver, "kings")
        driver.show("circuit")
        driver.tab.open_example(driver.tab.topic.examples()[_MIXED_CIRCUIT])
        driver.finish()
        capture(driver, "circuit")
        driver.show("program").tab.open_example(driver.tab.topic.examples()[_EDIT_DISTANCE])
        driver.press(driver.find("run_button"))
        driver.wait(lambda: driver.tab.problem.outcome is not None)
        go_to(driver, "program", 30, "editor")
        capture(driver, "program")
        driver.press(driver.find("close_program"))
        animation = SAMPLES / "lecture-matrix.txt", PICTURES / "waves.gif"
        cli.main(["export", *map(str, animation)])
        driver.act("language_ru")
        driver.show("path")
        capture(driver, "russian")
        driver.act("language_en")
        driver.act("theme_dark")
        driver.act("lesson_queens")
        driver.window.lesson.go_to(8)
        driver.keys("F5")
        driver.window.resize(*SIZE)
        capture(driver, "presenting")
        dispose(driver.window)


if __name__ == "__main__":
    main()
