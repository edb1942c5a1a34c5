"""Launch, idling and the board's repaint."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QTableView

from chalkgrid.widgets.board.view import BoardView
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, milliseconds
from tests.driver import Driver, dispose, shown

# Both programs end at the same point: the first turn of the event loop after a paint.
UNTIL_FIRST_PICTURE = """
import os
def painted(self, event):
    from PySide6.QtCore import QTimer
    QTimer.singleShot(0, lambda: os._exit(0))
"""
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
class Bare(QMainWindow):
    paintEvent = painted
app = QApplication([])
window = Bare()
window.resize(800, 800)
window.show()
app.exec()
"""
CHALKGRID = """
from chalkgrid.cli import main
from chalkgrid.window.main_window import MainWindow
MainWindow.paintEvent = painted
main(["--lang", "{}"])
"""


def launch_times(*programs):
    """Medians, from launches taken in turn so that all suffer the same noise."""

    def launch(program):
        command = [sys.executable, "-c", UNTIL_FIRST_PICTURE + program]
        return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True), 1)

    rounds = [[launch(program) for program in programs] for _ in range(31)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def repaints(driver):
    tab = driver.show("path").tab
    prices = "\n".join(" ".join(str((7 * r + 13 * c) % 100) for c in range(40)) for r in range(40))
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "prices.txt").write_text(prices)
        driver.open(Path(folder) / "prices.txt")
    driver.finish()
    ours, stock = BoardView(tab.model), QTableView()
    stock.setModel(tab.model)
    for header in (stock.horizontalHeader(), stock.verticalHeader()):
        header.setMinimumSectionSize(1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for view in (ours, stock):
        view.resize(1000, 1000)
        view.show()
    driver.idle(100)
    times = [milliseconds(view.viewport().repaint, 21) for view in (ours, stock)]
    for view in (ours, stock):
        view.close()
    return times


def run():
    bare, *ours = launch_times(BARE, CHALKGRID.format("en"), CHALKGRID.format("ru"))
    for language, taken in zip(("English", "Russian"), ours, strict=True):
        yield Row(
            f"Launch to first picture, {language}", taken, "ms", "a bare PySide6 window", bare, 3
        )
    make_application()
    driver = Driver(shown(MainWindow("queens")))
    driver.preload()
    driver.idle(4000)
    before = time.process_time()
    driver.idle(5000)
    used = 1000 * (time.process_time() - before)
    yield Row("Processor time of a window idle for 5 s", used, "ms", "0.1% of one core", 5)
    painted, stock = repaints(driver)
    yield Row(
        "Repaint of a 40 × 40 board",
        painted,
        "ms",
        "a stock QTableView on the same model",
        stock,
        0.25,
    )
    dispose(driver.window)
