"""`make screenshots`: redraw the pictures in the docs and the guide from the real window."""

import os
import tempfile

from PIL import Image

from chalkgrid import cli
from chalkgrid.solvers.circuit.examples import labs
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.variants import exam_board
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.driver import Driver, dispose, shown
from tests.support import ROOT, SAMPLES

PICTURES = ROOT / "docs" / "pictures"
GUIDE = ROOT / "resources" / "guide"
SIZE, GUIDE_SIZE = (1280, 800), (1100, 660)
_MIXED_CIRCUIT = 5
_EDIT_DISTANCE = 3
_TREE_SLIDE = 13


def capture(driver: Driver, name: str) -> None:
    driver.settle()
    driver.idle(400)
    driver.window.grab().save(str(PICTURES / f"{name}.png"))


def go_to(driver: Driver, tab: str, position: int, panel: str = "code") -> None:
    driver.show(tab).tab.player.seek(position)
    driver.panel(panel)


def illustrate(language: str) -> None:
    driver = Driver(shown(MainWindow("path", language), GUIDE_SIZE))

    def keep(task: str) -> None:
        driver.settle()
        driver.idle(400)
        driver.window.grab().save(str(path := GUIDE / f"{task}.{language}.png"))
        # They ship, so they are kept small.
        Image.open(path).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(path)

    driver.lay(PathProblem(exam_board(1, 1), exam=True), cell_names=True, panel="rules")
    driver.finish()
    keep("exam")
    driver.open(SAMPLES / "work" / "through-a-wall.xlsx")
    driver.press(driver.find("offer"))
    keep("checking")
    examples = driver.show("circuit").tab.topic.examples()
    driver.tab.switch_to(next(e for e in examples if e.make is labs.emf_and_internal_resistance))
    readings = driver.panel("readings")
    slider = sliders_of(driver.tab.problem)[0]
    for share, amps, volts in ((0, 1.5, 3), (0.2, 0.9, 3.6), (1, 0.35, 4.2), (0.5, 0.55, 3.9)):
        driver.tab.edit(slider.moved(driver.tab.problem, share))
        driver.settle()
        for field, number in zip(readings.entry.fields, (amps, 0.05, volts, 0.1), strict=True):
            field.setText(str(number))
        driver.press(driver.find("record"))
    driver.press(driver.find("draw_line"))
    keep("lab")
    driver.open(SAMPLES / "version-2" / "homework")
    marks = driver.find("marks")
    driver.press(marks.viewport(), marks.visualRect(marks.model().index(1, 3)).center())
    keep("homework")
    driver.teach("queens")
    driver.window.lesson.go_to(_TREE_SLIDE)
    driver.keys("F5")
    driver.window.resize(*GUIDE_SIZE)
    keep("topic")
    dispose(driver.window)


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
        driver.act("theme_dark")
        driver.teach("queens")
        driver.window.lesson.go_to(_TREE_SLIDE)
        driver.keys("F5")
        driver.window.resize(*SIZE)
        capture(driver, "presenting")
        dispose(driver.window)
    for language in ("en", "ru"):
        with tempfile.TemporaryDirectory() as home:
            os.environ["CHALKGRID_HOME"] = home
            illustrate(language)


if __name__ == "__main__":
    main()
