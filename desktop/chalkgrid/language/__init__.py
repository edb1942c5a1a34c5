"""Translation of every visible string, free of Qt so that the command line shares it.

Templates use `str.format` fields. Translate at the moment of showing, never at import.
"""

from chalkgrid.language.catalog import catalog, locale, set_language
from chalkgrid.language.numbers import whole

__all__ = ["locale", "set_language", "tr", "tr_noop", "trc", "trn"]


def tr(template: str, /, **values: object) -> str:
    """Translate a template and fill it in."""
    return catalog(locale().code).gettext(template).format(**values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a template that depends on a count; `{n}` is the count, with its digits grouped."""
    template = catalog(locale().code).ngettext(one, many, count)
    return template.format(**{"n": whole(count), **values})


def trc(context: str, template: str, /, **values: object) -> str:
    """Translate an English word that has another meaning elsewhere in the program."""
    return catalog(locale().code).pgettext(context, template).format(**values)


def tr_noop(template: str) -> str:
    """Mark a constant for the translators; pass it to `tr` where it is shown."""
    return template
