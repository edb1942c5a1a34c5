import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox


@pytest.fixture
def reply():
    """Presses a button of the next modal box when it opens; `asked` holds what the boxes said."""

    class Replier:
        def __init__(self):
            self.asked, self._buttons = [], []
            self.timer = QTimer(interval=10)
            self.timer.timeout.connect(self._press)
            self.timer.start()

        def __call__(self, *buttons):
            self._buttons += buttons

        def _press(self):
            box = QApplication.activeModalWidget()
            if box and self._buttons:
                button = self._buttons.pop(0)
                if isinstance(box, QMessageBox):
                    self.asked.append(box.text())
                    box.button(QMessageBox.StandardButton[button]).click()
                else:
                    box.accept()

    replier = Replier()
    yield replier
    replier.timer.stop()


@pytest.fixture
def save_to(monkeypatch):
    def choose(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    return choose


@pytest.fixture
def relaunch(launch):
    """Opens a window as the program does, with its saved state."""

    def open_window():
        driver = launch()
        driver.window.session.resume()
        driver.settle()
        return driver

    return open_window
