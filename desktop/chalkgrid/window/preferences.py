"""What the program remembers between launches, and where."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from PySide6.QtCore import QStandardPaths

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode
from chalkgrid.files.reading import read_bytes
from chalkgrid.widgets.saving import save_bytes

T = TypeVar("T")

TEXT_SCALES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
MOST_RECENT_FILES = 10
_FILE = "settings.json"


class Preferences(msgspec.Struct):
    language: str = "system"
    theme: Literal["light", "dark", "contrast"] = "light"
    text_scale: Annotated[float, msgspec.Meta(ge=TEXT_SCALES[0], le=TEXT_SCALES[-1])] = 1.0
    motion: bool = True
    hide_answers: bool = False
    code_language: str = "py"
    present_code: bool = False
    second_screen: bool = True
    recent_files: list[str] = []
    geometry: bytes = b""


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
    try:
        return decode(read_bytes(home() / name, most_megabytes), shape)
    except InputError:
        return None


def load_preferences() -> Preferences:
    return recall(_FILE, Preferences) or Preferences()


def save_preferences(preferences: Preferences) -> None:
    with suppress(InputError):
        save_bytes(home() / _FILE, msgspec.json.encode(preferences))
