"""The program's own files between launches."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from PySide6.QtCore import QStandardPaths

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode
from chalkgrid.files.migrations import upgraded_own_file
from chalkgrid.files.reading import read_bytes
from chalkgrid.files.saving import save_bytes

T = TypeVar("T")


def home() -> Path:
    """The folder for settings, unsaved work and the log. Portable builds name their own."""
    place = QStandardPaths.StandardLocation.GenericConfigLocation
    standard = QStandardPaths.writableLocation(place)
    folder = Path(os.environ.get("CHALKGRID_HOME") or Path(standard) / "chalkgrid")
    # A locked-down PC may allow no writing at all; the program then simply remembers nothing.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def recall(name: str, shape: type[T], most_megabytes: int = 1) -> T | None:
    """A file of the program's own, or None where it is missing or damaged."""
    path = home() / name
    try:
        return decode(upgraded_own_file(path, read_bytes(path, most_megabytes)), shape)
    except InputError:
        return None


def remember(name: str, content: object) -> None:
    with suppress(InputError):
        save_bytes(home() / name, msgspec.json.encode(content))
