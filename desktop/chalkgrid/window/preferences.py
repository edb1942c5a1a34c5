"""The user's choices that last between launches."""

from typing import Annotated, Literal

import msgspec

from chalkgrid.widgets.remembering import recall, remember

TEXT_SCALES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
MAX_RECENT_FILES = 10
_FILE = "settings.json"


class Preferences(msgspec.Struct):
    language: str = "system"
    theme: Literal["light", "dark", "contrast"] = "light"
    text_scale: Annotated[float, msgspec.Meta(ge=TEXT_SCALES[0], le=TEXT_SCALES[-1])] = 1.0
    motion: bool = True
    hide_answers: bool = False
    code_language: str = "py"
    board_alone: bool = False
    second_screen: bool = True
    recent_files: list[str] = []
    geometry: bytes = b""


def load_preferences() -> Preferences:
    return recall(_FILE, Preferences) or Preferences()


def save_preferences(preferences: Preferences) -> None:
    remember(_FILE, preferences)
