"""The language that the user's system asks for."""

import os
import sys


def system_language() -> str:
    """A two-letter code. Qt knows it too, but `solve` is quicker without loading Qt."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value[:2].lower()
    if sys.platform == "linux":
        return "en"
    return _desktop_language()


def _desktop_language() -> str:
    from PySide6.QtCore import QLocale

    return QLocale.system().uiLanguages()[0][:2]


def system_decimal_sign() -> str | None:
    """That of the regional settings, if there are any."""
    from PySide6.QtCore import QLocale

    chosen = QLocale.system()
    if sys.platform == "linux":
        name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_NUMERIC", "LANG"))), "C")
        chosen = QLocale(name)
    if chosen.language() == QLocale.Language.C:
        return None
    return "," if chosen.decimalPoint() == "," else "."
