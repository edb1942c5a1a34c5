"""Imports the other tabs off the GUI thread, once the window shows."""

import gc
import sys
import threading
from collections.abc import Callable
from functools import partial
from time import sleep

from PySide6.QtCore import QObject, QTimer

from chalkgrid.language.titles import TITLES
from chalkgrid.playback.priority import give_way, hush, seconds_hushed
from chalkgrid.topics import load_page, load_topic
from chalkgrid.widgets.syntax import inks_of
from chalkgrid.window.allocator import return_freed_memory

_FIRST_PICTURE_MS = 100
_SWITCH_SECONDS = 0.0001
"""An import cannot stand aside, so it has to hand Python's lock back as soon as it is asked."""
_NAP_SECONDS = 0.005


class Preloader(threading.Thread):
    """It imports a piece at a time, and rests in between while the window is busy."""

    def __init__(self) -> None:
        super().__init__(name="preload", daemon=True)
        self._waiting = list(TITLES)
        self._wanted = ""
        self._is_importing = self._stopping = self._due = False

    def start_soon(self, owner: QObject) -> None:
        """After the first picture, or sooner if a tab is wanted."""
        self._due = True
        QTimer.singleShot(_FIRST_PICTURE_MS, owner, self._start_if_due)

    def holds_up(self, key: str) -> bool:
        """Whether a tab's page had better wait for an import. That tab goes next, then a rest."""
        self._wanted = key
        hush()
        self._start_if_due()
        return self.is_alive() and (key in self._waiting or self._is_importing)

    def stop(self) -> None:
        self._stopping, self._due = True, False
        if self.is_alive():
            self.join()

    def run(self) -> None:
        return_freed_memory()
        while self._waiting and not self._stopping:
            key = min(self._waiting, key=lambda key: key != self._wanted)
            self._import(partial(load_topic, key))
            self._import(partial(load_page, key))
            self._import(partial(inks_of, [], "py"))
            self._waiting.remove(key)

    def _import(self, load: Callable[[], object]) -> None:
        while seconds_hushed() and self._wanted not in self._waiting and not self._stopping:
            sleep(_NAP_SECONDS)
        give_way()
        self._is_importing, usual = True, sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            load()
        finally:
            sys.setswitchinterval(usual)
            self._is_importing = False
        # What is loaded stays for good; leaving it out keeps every later collection short.
        gc.freeze()

    def _start_if_due(self) -> None:
        if self._due:
            self._due = False
            self.start()
