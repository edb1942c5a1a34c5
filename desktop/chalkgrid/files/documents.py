"""The `.chalkgrid` envelope. What is inside `problem` is each topic's own affair."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.migrations import VERSION, upgraded_file
from chalkgrid.files.reading import MEGABYTE, decode_text, read_bytes
from chalkgrid.language import tr_noop

SUFFIXES = SUFFIX, TASKS_SUFFIX, WORK_SUFFIX = ".chalkgrid", ".chalktasks", ".chalkwork"
FORMAT = "chalkgrid"
MAX_MEGABYTES = 100

NULL = msgspec.Raw(b"null")
_HEADER = re.compile(rb'"format"\s*:\s*"chalkgrid"')
_CAUSES = {
    r"missing required field `(.*)`": tr_noop("“{value}” is missing"),
    r"unknown field `(.*)`": tr_noop("“{value}” is not known"),
    r"Invalid (?:enum )?value (.*)": tr_noop("{value} is not one of the choices"),
    r"of length (?:[<>]= )?(\d+)": tr_noop("the length is wrong; the bound is {value}"),
    r"` ([<>]=? \S+)": tr_noop("the number must be {value}"),
    r"Expected `int\b()": tr_noop("a whole number is expected"),
    r"Expected `(?:float|decimal)()": tr_noop("a number is expected"),
    r"Expected `str()": tr_noop("text is expected"),
    r"Expected `array()": tr_noop("a list is expected"),
    r"Expected `bool()": tr_noop("true or false is expected"),
    r"\(byte (\d+)\)": tr_noop("the JSON breaks at byte {value}"),
    r"truncated()": tr_noop("it is cut short"),
}

T = TypeVar("T")
Options = dict[str, Any]
"""A view as JSON values, not yet checked."""


class SavedDocument(msgspec.Struct, frozen=True):
    tab: str
    problem: msgspec.Raw
    options: Options = {}


Contents = Literal["problem", "lesson", "tasks", "work"]


class Envelope(NamedTuple):
    data: bytes
    holds: Contents


class _Header(msgspec.Struct):
    format: str = ""
    version: int | None = None
    slides: msgspec.Raw = NULL
    tasks: msgspec.Raw = NULL
    given: msgspec.Raw = NULL

    @property
    def holds(self) -> Contents:
        if self.given != NULL:
            return "work"
        if self.tasks != NULL:
            return "tasks"
        return "problem" if self.slides == NULL else "lesson"


def is_document(path: Path) -> bool:
    """By its suffix or, where mail or an editor has renamed it, by its header."""
    if path.suffix.lower() in SUFFIXES:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return _HEADER.search(file.read(4096)) is not None
    return False


def read_document(path: Path) -> SavedDocument:
    data, holds = read_envelope(path)
    if holds == "lesson":
        raise InputError("This is a lesson, not a single problem.")
    if holds != "problem":
        raise InputError("This is a file of homework, not a single problem.")
    return decode(data, SavedDocument)


def read_envelope(path: Path) -> Envelope:
    """The JSON of a file, in the newest format whatever it was saved in."""
    data = decode_text(read_bytes(path, MAX_MEGABYTES)).encode(errors="replace")
    header = decode(data, _Header)
    if header.format != FORMAT:
        raise InputError("This is not a Chalkgrid document.")
    if header.version is None or header.version < 1:
        raise InputError("The document is damaged: it has no valid version.")
    if header.version > VERSION:
        raise InputError(
            "The document was saved by a later version of Chalkgrid (format {found}; this "
            "program reads format {known}). Update Chalkgrid to open it.",
            found=header.version,
            known=VERSION,
        )
    if header.version < VERSION:
        data = upgraded_file(data, header.holds)
    return Envelope(data, header.holds)


def decode(data: bytes | msgspec.Raw, shape: type[T]) -> T:
    """Typed JSON, with a message that names the place where it is not of that shape."""
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damage(error) from None


def _damage(error: Exception) -> InputError:
    """What is wrong, in the user's language: msgspec speaks only English."""
    complaint, _, place = str(error).partition(" - at ")
    cause = InputError("a value is of the wrong kind")
    for pattern, template in _CAUSES.items():
        if found := re.search(pattern, complaint):
            cause = InputError(template, value=excerpt(found[1], 60))
            break
    if place:
        cause = InputError("{file}: {cause}", file=excerpt(place.strip("`"), 80), cause=cause)
    return InputError("The document is damaged: {detail}.", detail=cause)


def raw(problem: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(problem))


def encode(content: msgspec.Struct) -> bytes:
    """The bytes of a file."""
    fields = msgspec.json.encode(content)
    if len(fields) > MAX_MEGABYTES * MEGABYTE - 100:
        raise too_large_to_save()
    return b'{"format":"%s","version":%d,%s\n' % (FORMAT.encode(), VERSION, fields[1:])


def too_large_to_save() -> InputError:
    return InputError(
        "Nothing was saved: the file would pass the limit of {limit} MB. Remove some large slides.",
        limit=MAX_MEGABYTES,
    )


def read_problem(path: Path, tab: str) -> msgspec.Raw:
    """The problem in a document that has to belong to the given tab."""
    document = read_document(path)
    if document.tab != tab:
        raise InputError(
            "The document is for the tab “{found}”, not “{wanted}”.",
            found=excerpt(document.tab),
            wanted=tab,
        )
    return document.problem
