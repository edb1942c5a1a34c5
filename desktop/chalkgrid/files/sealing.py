"""Keeps a hidden value from a pupil who opens the tasks in Notepad. It is no cipher."""

import zlib
from base64 import b64decode, b64encode

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode, raw
from chalkgrid.files.reading import MEGABYTE


def sealed(problem: msgspec.Raw) -> msgspec.Raw:
    """A JSON string in place of the object."""
    return raw(b64encode(zlib.compress(problem)).decode())


def unsealed(problem: msgspec.Raw) -> msgspec.Raw:
    """A problem that was never sealed is given back as it is."""
    if not bytes(problem).startswith(b'"'):
        return problem
    try:
        opened = zlib.decompressobj().decompress(b64decode(decode(problem, str)), MEGABYTE)
    except (ValueError, zlib.error):
        raise InputError("The document is damaged: a task in it cannot be read.") from None
    return decode(opened, msgspec.Raw)
