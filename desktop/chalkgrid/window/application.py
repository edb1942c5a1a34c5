"""From nothing to a running window."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from chalkgrid.errors import InputError
from chalkgrid.language.region import set_region
from chalkgrid.language.system import system_decimal_sign
from chalkgrid.window.faults import FaultReporter
from chalkgrid.window.main_window import MainWindow
from chalkgrid.window.overrides import survive_errors_in_overrides

_SWITCH_SECONDS = 0.001


class _FinderOpens(QObject):
    """macOS sends a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.opener.open(Path(event.file()))
        return False


def make_application() -> QApplication:
    displays = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise InputError("There is no display for the window; solve and export work without one.")
    survive_errors_in_overrides()
    app = QApplication.instance() or QApplication(["chalkgrid", "-style", "Fusion"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Chalkgrid")
    set_region(system_decimal_sign())
    app.setDesktopFileName("chalkgrid")
    # A key press should not wait five milliseconds for the solver thread at every turn.
    sys.setswitchinterval(_SWITCH_SECONDS)
    return app


def run_window(
    file: Path | None, tab: str | None, present: bool, learn: bool, language: str | None
) -> int:
    app = make_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    FaultReporter(app).install()
    window = MainWindow(tab, language)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpens(window))
    window.show()

    def begin() -> None:
        gc.freeze()
        gc.enable()
        window.session.resume(with_lesson=file is None and tab is None)
        if file:
            window.opener.open(file, only_this_tab=tab is not None)
        if learn:
            window.course.open()
        elif present:
            window.presenter.start()

    QTimer.singleShot(0, window, begin)
    window.tabs.preloader.start_soon(window)
    status = app.exec()
    window.shut_down()
    return status
