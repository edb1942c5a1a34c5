"""Imports the other tabs and the large libraries off the GUI thread, once the window shows."""

import gc
import threading
from importlib import import_module

from chalkgrid.tabs.frame.topics import IMPORTING, TITLES
from chalkgrid.window.allocator import return_freed_memory

_LIBRARIES = "pygments.lexers.python", "chalkgrid.widgets.plot"


def _modules_of(key: str) -> list[str]:
    return [f"chalkgrid.tabs.{key}.{name}" for name in ("topic", "page")]


class Preloader(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="preload", daemon=True)
        self._waiting = [*(name for key in TITLES for name in _modules_of(key)), *_LIBRARIES]
        self._first: list[str] = []
        self._stopping = False

    def is_loading(self, key: str) -> bool:
        """Whether a tab has yet to be imported here; if so, it goes next."""
        self._first = _modules_of(key)
        return self.is_alive() and any(name in self._waiting for name in self._first)

    def stop(self) -> None:
        self._stopping = True
        if self.is_alive():
            self.join()

    def run(self) -> None:
        return_freed_memory()
        while self._waiting and not self._stopping:
            # What is loaded stays for good; leaving it out keeps every later collection short.
            gc.freeze()
            name = min(self._waiting, key=lambda name: name not in self._first)
            with IMPORTING:
                import_module(name)
            self._waiting.remove(name)
        gc.freeze()
