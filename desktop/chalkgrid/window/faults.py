"""An unexpected error is written to a log and shown, and the window lives on."""

import faulthandler
import logging
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from chalkgrid.language import tr
from chalkgrid.widgets.messages import ask, describe
from chalkgrid.widgets.remembering import home

_MAX_LOG_BYTES = 1_000_000


class FaultReporter(QObject):
    _raised = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.log: Path = home() / "chalkgrid.log"
        self._seen: set[str] = set()
        self._showing = False
        # Queued: the error may come from another thread, or from the middle of a repaint.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        handler: logging.Handler = logging.NullHandler()
        with suppress(OSError):
            too_long = self.log.exists() and self.log.stat().st_size > _MAX_LOG_BYTES
            file = self.log.open("w" if too_long else "a", encoding="utf-8")
            handler = logging.StreamHandler(file)
            faulthandler.enable(file)
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(message)s")
        sys.excepthook = self.report
        threading.excepthook = lambda fault: self.report(*fault[:3])

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Each place is reported once: an error in painting would otherwise come back for ever."""
        place = "".join(traceback.format_tb(trace))
        if error and place not in self._seen:
            self._seen.add(place)
            logging.getLogger(__name__).error("Unexpected error", exc_info=error)
            self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        if not self._showing:
            self._showing = True
            advice = tr("Save your work to be safe. The details are in {log}.", log=self.log)
            text = f"{describe(error)}\n\n{advice}"
            ask(QApplication.activeWindow(), text, "Ok", alarming=True)
            self._showing = False
