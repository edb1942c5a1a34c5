"""Between a topic's values and the JSON of its files. Any thread may use it."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from chalkgrid.files.documents import Options, decode, raw
from chalkgrid.tabs.frame.view import Settings, View

P = TypeVar("P")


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
    from_one: Collection[str] = ()
    """The options whose number, or whose cells, files count from 1 and the view from 0."""
    checks: Mapping[str, Callable[[Any], bool]] = {}
    """What an option must be besides being of its field's type."""
    own_file: OwnFile | None = None

    def options(self, settings: Settings) -> Options:
        options = {
            name: _shifted(value, 1) if name in self.from_one else value
            for name, value in settings.items()
            if self._is_valid(name, value)
        }
        return decode(raw(options), Options)

    def settings(self, options: Options) -> Settings:
        """Options that make no sense are left out."""
        settings = {}
        for field in self.view.saved_fields():
            with suppress(KeyError, msgspec.ValidationError):
                value = msgspec.convert(options[field.name], field.type)
                settings[field.name] = _shifted(value, -1) if field.name in self.from_one else value
        return {name: value for name, value in settings.items() if self._is_valid(name, value)}

    def _is_valid(self, name: str, value: object) -> bool:
        return value is None or name not in self.checks or self.checks[name](value)


def _shifted(value: Any, by: int) -> Any:
    """A number, a cell, or tuples with cells in them. A number beside a cell stays as it is."""
    if not isinstance(value, tuple):
        return value + by if isinstance(value, int) else value
    if all(isinstance(item, int) for item in value):
        return tuple(item + by for item in value)
    items = (_shifted(item, by) if isinstance(item, tuple) else item for item in value)
    return getattr(value, "_make", tuple)(items)
