"""The words of `argparse`, which has no translations of its own."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from chalkgrid.language import mark, tr

_WORDS = (
    mark("usage: "),
    mark("options"),
    mark("positional arguments"),
    mark("show this help message and exit"),
    mark("argument %(argument_name)s: %(message)s"),
    mark("unrecognized arguments: %s"),
    mark("the following arguments are required: %s"),
    mark("not allowed with argument %s"),
    mark("ignored explicit argument %r"),
    mark("expected one argument"),
    mark("expected at least one argument"),
    mark("expected %s arguments"),
    mark("invalid %(type)s value: %(value)r"),
    mark("invalid choice: %(value)r (choose from %(choices)s)"),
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
