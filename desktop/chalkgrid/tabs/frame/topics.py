"""The one list of topics. Each is imported on first use, which keeps the launch quick."""

import sys
from contextlib import nullcontext
from importlib import import_module
from threading import RLock
from types import ModuleType

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import tr_noop

TITLES = {
    "queens": tr_noop("Queens"),
    "path": tr_noop("Cheapest Path"),
    "kings": tr_noop("King Paths"),
    "circuit": tr_noop("Circuit"),
}


ON_REQUEST = {"program": tr_noop("My program")}
"""Tabs that show only once they are asked for. Documents and lessons never hold their work."""
ALL_TITLES = TITLES | ON_REQUEST
MARKING_TAB = "path"
"""The tab that marks a folder of pupils' work."""

IMPORTING = RLock()
"""Two threads that import one large library by different doors can each see half of it."""


def document_tab(key: str) -> str:
    """The tab that a document or a slide names, if it may name it."""
    if key in ON_REQUEST:
        raise InputError("Documents and lessons never hold a program.")
    return key


def topic_module(key: str, name: str) -> ModuleType:
    """A topic's `command`, `topic` or `page` module."""
    if key not in ALL_TITLES:
        raise InputError("There is no tab called “{tab}”.", tab=excerpt(key))
    path = f"chalkgrid.tabs.{key}.{name}"
    with nullcontext() if path in sys.modules else IMPORTING:
        return import_module(path)
