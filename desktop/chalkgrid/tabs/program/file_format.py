"""A program is a plain .py file. Only the autosave holds it as JSON."""

import msgspec

from chalkgrid.files.documents import decode, raw
from chalkgrid.language import tr_noop
from chalkgrid.solvers.program.problem import Program
from chalkgrid.tabs.frame.file_format import FileFormat, OwnFile
from chalkgrid.tabs.frame.programs import program_bytes
from chalkgrid.tabs.program.view import ProgramView


class _Saved(msgspec.Struct):
    text: str
    given: str = ""
    original: bytes = b""


def _decode(data: msgspec.Raw) -> Program:
    saved = decode(data, _Saved)
    return Program(saved.text, saved.given, original=saved.original)


FORMAT = FileFormat(
    lambda program: raw(_Saved(program.text, program.given, program.original)),
    _decode,
    ProgramView,
    own_file=OwnFile(".py", tr_noop("Python program"), program_bytes),
)
