"""Which letters of a program get which colour. The first use of a language is slow."""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

_NAMES = {"py": "python", "cs": "csharp", "pas": "delphi", "cpp": "cpp"}
_lexers: dict[str, Any] = {}
_compiling = Lock()
"""Pygments compiles a lexer on its class, which two threads must not do at once."""

Inks = Sequence[Sequence[str]]
"""For each letter of each line, a role of the theme, "muted" or "text"."""


def is_ready(language: str) -> bool:
    return language in _lexers


@cache
def _ink_of(kind: Any) -> str:
    from pygments.token import Comment, Keyword, Literal, Name, Operator

    families = (
        (Keyword, "read"),
        (Operator.Word, "read"),
        (Literal, "answer"),
        (Name.Function, "done"),
        (Comment, "muted"),
    )
    return next((ink for family, ink in families if kind in family), "text")


def inks_of(lines: Sequence[str], language: str) -> Inks:
    from pygments.lexers import get_lexer_by_name

    if language not in _lexers:
        with _compiling:
            _lexers[language] = get_lexer_by_name(_NAMES.get(language, "text"), stripnl=False)
    inks: list[list[str]] = [[]]
    for kind, text in _lexers[language].get_tokens("\n".join(lines)):
        ink = _ink_of(kind)
        first, *others = text.split("\n")
        inks[-1] += [ink] * len(first)
        inks += ([ink] * len(piece) for piece in others)
    return inks
