"""The words of `argparse`, which has no translations of its own."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from chalkgrid.language import tr, tr_noop

_WORDS = (
    tr_noop("usage: "),
    tr_noop("options"),
    tr_noop("positional arguments"),
    tr_noop("show this help message and exit"),
    tr_noop("argument %(argument_name)s: %(message)s"),
    tr_noop("unrecognized arguments: %s"),
    tr_noop("the following arguments are required: %s"),
    tr_noop("not allowed with argument %s"),
    tr_noop("ignored explicit argument %r"),
    tr_noop("expected one argument"),
    tr_noop("expected at least one argument"),
    tr_noop("expected %s arguments"),
    tr_noop("invalid %(type)s value: %(value)r"),
    tr_noop("invalid choice: %(value)r (choose from %(choices)s)"),
)


def _word(text: str) -> str:
    return tr(text) if text in _WORDS else text


def _counted(one: str, many: str, count: int) -> str:
    return _word(one if count == 1 else many)


@contextmanager
def translated_argparse() -> Iterator[None]:
    """Only for a while, because a program that calls `cli.main` has parsers of its own."""
    hooks = vars(argparse)
    before = {name: hooks[name] for name in ("_", "ngettext")}
    hooks.update(_=_word, ngettext=_counted)
    try:
        yield
    finally:
        hooks.update(before)
