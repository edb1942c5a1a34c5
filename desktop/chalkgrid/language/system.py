"""The language that the user's system asks for."""

import os
import re
import sys

from chalkgrid.language.locales import ENGLISH, LOCALES


def system_language() -> str:
    """The first of the user's preferences that Chalkgrid speaks."""
    codes = (re.split("[-_.@]", name)[0].lower() for name in _preferences())
    return next((code for code in codes if code in LOCALES), ENGLISH.code)


def _preferences() -> list[str]:
    """Qt knows them too, but `solve` is quicker without loading Qt."""
    locales = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    names = [*os.environ.get("LANGUAGE", "").split(":"), next(locales, "")]
    if any(names) or sys.platform == "linux":
        return names
    from PySide6.QtCore import QLocale

    return list(QLocale.system().uiLanguages())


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
