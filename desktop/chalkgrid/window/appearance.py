"""Language, theme and text size."""

import math
from functools import cache

from PySide6.QtCore import QLibraryInfo, QSize, QTranslator
from PySide6.QtWidgets import QApplication

from chalkgrid.language import locale, set_language, tr, tr_noop
from chalkgrid.language.locales import LOCALES
from chalkgrid.language.system import system_language
from chalkgrid.widgets.style import application

_MISSING_FROM_QT = tr_noop("&Look in:"), tr_noop("Files of &type:")
_BASE_PIXELS = 14
_MAX_PIXELS = 21
"""In a window of the base size, larger text would leave no room for the board."""
_BASE_SIZE = QSize(1024, 720)
_STAGE_PIXELS = 24
"""What the back row can read on a projector of this size:"""
_STAGE_SIZE = QSize(1024, 768)
_MAX_STAGE_SCALE = 1.3


class _QtStrings(QTranslator):
    """Qt's own catalog, which lags behind these labels of its file dialog."""

    def translate(
        self, context: str, text: str, disambiguation: str | None = None, n: int = -1
    ) -> str:
        if context == "QFileDialog" and text in _MISSING_FROM_QT:
            return tr(text)
        return super().translate(context, text, disambiguation, n) or text


@cache
def _translator(app: QApplication) -> QTranslator:
    return _QtStrings(app)


def text_pixels(window: QSize, scale: float) -> int:
    """Text grows with the window, so that a large screen is as easy to read as a small one."""
    room = min(window.width() / _BASE_SIZE.width(), window.height() / _BASE_SIZE.height())
    wanted = _BASE_PIXELS * math.pow(max(1.0, room), 0.8) * scale
    return round(min(wanted, max(_BASE_PIXELS, _MAX_PIXELS * room)))


def stage_pixels(stage: QSize, scale: float) -> int:
    """The smallest type on a stage. It is the same share of every screen."""
    room = min(stage.width() / _STAGE_SIZE.width(), stage.height() / _STAGE_SIZE.height())
    return max(_BASE_PIXELS, round(_STAGE_PIXELS * room * min(max(scale, 1), _MAX_STAGE_SCALE)))


def apply_language(choice: str) -> None:
    """Switch the program's strings and Qt's own dialogs."""
    set_language(choice if choice in LOCALES else system_language())
    app = application()
    translator = _translator(app)
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if locale().code != "en" and translator.load(f"qtbase_{locale().code}", folder):
        app.installTranslator(translator)
