"""Imports the other tabs and the large libraries off the GUI thread, once the window shows."""

import gc
import threading
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from chalkgrid.language.titles import TITLES
from chalkgrid.playback.priority import give_way_at_every_call
from chalkgrid.topics import IMPORTING, load_page, load_topic
from chalkgrid.widgets.syntax import inks_of
from chalkgrid.window.allocator import return_freed_memory

_FIRST_PICTURE_MS = 100
_LIBRARIES = ("chalkgrid.widgets.plot",)


class Preloader(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="preload", daemon=True)
        self._waiting = [*TITLES, *_LIBRARIES]
        self._first = ""
        self._stopping = False
        self._due = False

    def start_soon(self, owner: QObject) -> None:
        """After the first picture, or sooner if a tab is wanted."""
        self._due = True
        QTimer.singleShot(_FIRST_PICTURE_MS, owner, self._start_if_due)

    def is_loading(self, key: str) -> bool:
        """Whether a tab has yet to be imported here; if so, it goes next."""
        self._first = key
        self._start_if_due()
        return self.is_alive() and key in self._waiting

    def stop(self) -> None:
        self._stopping, self._due = True, False
        if self.is_alive():
            self.join()

    def run(self) -> None:
        return_freed_memory()
        give_way_at_every_call()
        while self._waiting and not self._stopping:
            # What is loaded stays for good; leaving it out keeps every later collection short.
            gc.freeze()
            name = min(self._waiting, key=lambda name: name != self._first)
            if name in TITLES:
                load_topic(name)
                load_page(name)
            else:
                with IMPORTING:
                    import_module(name)
            self._waiting.remove(name)
            inks_of([], "py")
        gc.freeze()

    def _start_if_due(self) -> None:
        if self._due:
            self._due = False
            self.start()
