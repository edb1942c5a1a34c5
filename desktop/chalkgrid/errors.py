"""The one kind of error that a user is meant to read."""

from chalkgrid.language import tr


class InputError(Exception):
    """Input that cannot be used: a template that names the cause and the place, and its values.

    `str(error)` translates it, so the layers that raise it do no wording. A value may itself be
    an `InputError`, which is how a caller adds the place: `InputError("{file}: {cause}", ...)`.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return tr(self.template, **self.values)


def excerpt(text: str, most: int = 24) -> str:
    """A piece of the user's text that is short and tame enough to quote in a one-line message."""
    if not (shown := text[:most]).isprintable():
        shown = "".join(letter if letter.isprintable() else " " for letter in shown)
    return shown + ("…" if len(text) > most else "")
