"""Between a topic's values and the JSON of its files. Any thread may use it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import Options
from chalkgrid.tabs.frame.view import Settings, View

P = TypeVar("P")


class Spelling(NamedTuple):
    """A field that files hold as a string. `read` raises `ValueError` for nonsense."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]


class OwnFile(NamedTuple):
    """The file of a topic whose work is not kept in documents; its `read` takes it back."""

    suffix: str
    title: str
    write: Callable[[Any], bytes]


class FileFormat(NamedTuple, Generic[P]):
    encode: Callable[[P], msgspec.Raw]
    decode: Callable[[msgspec.Raw], P]
    """Gives a valid problem or raises `InputError`."""
    view: type[View]
    spellings: Mapping[str, Spelling]
    """The view's other fields are written as they are."""
    version: Callable[[P], int] = lambda problem: 1
    """The earliest format version that can hold a problem."""
    own_file: OwnFile | None = None

    def options(self, settings: Settings) -> Options:
        return {
            name: self.spellings[name].write(value) if name in self.spellings else value
            for name, value in settings.items()
        }

    def settings(self, options: Options) -> Settings:
        """Options that make no sense are left out."""
        settings = {}
        for field in self.view.saved_fields():
            spelling = self.spellings.get(field.name)
            with suppress(KeyError, ValueError, InputError, msgspec.ValidationError):
                value = msgspec.convert(options[field.name], str if spelling else field.type)
                settings[field.name] = spelling.read(value) if spelling else value
        return settings
