"""A program is a plain .py file. Only the autosave holds it as JSON."""

import io
import tokenize
from contextlib import suppress

import msgspec

from chalkgrid.files.documents import decode, raw
from chalkgrid.language import tr_noop
from chalkgrid.solvers.program.problem import Program
from chalkgrid.tabs.frame.file_format import FileFormat, OwnFile
from chalkgrid.tabs.program.view import ProgramView


class _Saved(msgspec.Struct):
    text: str
    given: str = ""


def _write(program: Program) -> bytes:
    """In UTF-8, unless the program's first lines name another encoding."""
    data = program.text.encode(errors="replace")
    with suppress(SyntaxError, UnicodeError):
        return program.text.encode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    return data


def _decode(data: msgspec.Raw) -> Program:
    saved = decode(data, _Saved)
    return Program(saved.text, saved.given)


FORMAT = FileFormat(
    lambda program: raw(_Saved(program.text, program.given)),
    _decode,
    ProgramView,
    own_file=OwnFile(".py", tr_noop("Python program"), _write),
)
