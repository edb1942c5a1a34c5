"""The language in use, and its catalog."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from chalkgrid.language.locales import ENGLISH, LOCALES, Locale
from chalkgrid.shipped import RESOURCES

_chosen = ENGLISH
_pinned: ContextVar[Locale] = ContextVar("locale")


def locale() -> Locale:
    return _pinned.get(_chosen)


def set_language(code: str) -> None:
    global _chosen
    _chosen = LOCALES.get(code, ENGLISH)


@contextmanager
def speaking(pinned: Locale) -> Iterator[None]:
    """Keep one language on this thread, whatever the user chooses meanwhile."""
    token = _pinned.set(pinned)
    try:
        yield
    finally:
        _pinned.reset(token)


@cache
def catalog(code: str) -> gettext.NullTranslations:
    if code == ENGLISH.code:
        return gettext.NullTranslations()
    with (RESOURCES / "translations" / f"{code}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


def translated_file(folder: str, name: str, suffix: str) -> Path:
    """A help page, in English where it has not been translated yet."""
    own = RESOURCES / folder / f"{name}.{locale().code}{suffix}"
    return own if own.is_file() else RESOURCES / folder / f"{name}.{ENGLISH.code}{suffix}"
