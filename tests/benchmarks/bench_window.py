"""Launch and idling."""

import statistics
import subprocess
import sys
import time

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
from chalkgrid.window.top_level import TopLevel
TopLevel.paintEvent = painted
main(["--lang", "ru"])
"""


def launch_times(*programs):
    """Medians, from launches taken in turn so that all suffer the same noise."""

    def launch(program):
        command = [sys.executable, "-c", UNTIL_FIRST_PICTURE + program]
        return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True), 1)

    rounds = [[launch(program) for program in programs] for _ in range(15)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def run():
    bare, ours = launch_times(BARE, CHALKGRID)
    yield Row("Launch to the first picture", ours, "ms", "a bare PySide6 window", bare, 2.8)
    make_application()
    driver = Driver(shown(MainWindow("queens")))
    driver.preload()
    driver.show("circuit").show("queens").idle(2000)
    before = time.process_time()
    driver.idle(3000)
    used = 1000 * (time.process_time() - before)
    yield Row("Processor time of a window idle for 3 s", used, "ms", "0.1% of one core", 3)
    dispose(driver.window)
