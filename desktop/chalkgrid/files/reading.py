"""From a path to bytes, and from bytes to text."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chalkgrid.errors import InputError

MEGABYTE = 1_000_000

# Its warning about undecodable bytes would add a second line to our own message.
logging.getLogger("bs4").addHandler(logging.NullHandler())


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    """The file's content; one past the limit is refused without being read to its end."""
    limit = most_megabytes * MEGABYTE
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except IsADirectoryError:
        raise InputError("This is a folder, not a file.") from None
    except PermissionError:
        raise InputError(
            "The file is locked by another program, or is not yours to read."
        ) from None
    except OSError as error:
        raise InputError(
            "The file cannot be read (system error {code}).", code=error.errno
        ) from None
    if len(data) > limit:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=most_megabytes)
    return data


def decode_text(data: bytes) -> str:
    """Text as Notepad and Excel save it: UTF-8, UTF-16 with its mark, or Windows-1251."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1251"]).unicode_markup or ""


def digest(data: bytes | memoryview) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:32]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any message raised inside. Readers leave this to their caller."""
    try:
        yield
    except InputError as error:
        raise InputError("{file}: {cause}", file=path.name or path, cause=error) from None
