"""What `trace`, `check` and the program's tab all do with a user's program. It imports no Qt."""

import io
import re
from codecs import BOM_UTF8
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from tokenize import detect_encoding

from chalkgrid.errors import InputError
from chalkgrid.files.reading import decode_text, naming, read_bytes
from chalkgrid.language import tr
from chalkgrid.solvers.program.problem import Outcome, Program, run_program
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.running import MAX_MEGABYTES, MAX_OUTPUT, MAX_SECONDS

_MAX_FILE_MEGABYTES = 8
_ENCODING_ERRORS = SyntaxError, UnicodeError, LookupError


def read_program(path: Path, given: str = "") -> Program:
    data = read_bytes(path, _MAX_FILE_MEGABYTES)
    if b"\0" in data:
        raise InputError("This is not text.")
    try:
        return Program(decode_source(data), given, original=data)
    except _ENCODING_ERRORS:
        raise InputError(
            "Python cannot read this file's encoding. Save the file as UTF-8, or name its "
            "encoding in the first line, such as “# coding: cp1251”."
        ) from None


def program_bytes(program: Program) -> bytes:
    """The program as a .py file. One that was not edited is its original, byte for byte."""
    original = program.original
    with suppress(*_ENCODING_ERRORS):  # A damaged autosave may hold any bytes.
        if decode_source(original) == program.text:
            return original
    line_end = re.search(rb"\r\n?|\n", original)
    text = program.text.replace("\n", line_end[0].decode() if line_end else "\n")
    try:
        encoding, _ = detect_encoding(io.BytesIO(program.text.encode()).readline)
        has_mark = encoding == "utf-8" and original.startswith(BOM_UTF8)
        return text.encode("utf-8-sig" if has_mark else encoding)
    except _ENCODING_ERRORS:
        raise InputError(
            "The program cannot be saved in the encoding that its “coding” line names. "
            "Delete that line to save it as UTF-8."
        ) from None


def _read_input(path: Path) -> str:
    text = decode_text(read_bytes(path, _MAX_FILE_MEGABYTES))
    if "\0" in text:
        raise InputError("This is not text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def run_file(path: Path, input_path: Path | None) -> Outcome:
    given = ""
    if input_path:
        with naming(input_path):
            given = _read_input(input_path)
    with naming(path):
        program = read_program(path, given)
    return run_program(program.text, program.given, path)


def ending(recording: RunRecord) -> dict[str, object]:
    """Output that passes its limit counts as memory."""
    stopped = "memory" if recording.stopped == "output" else recording.stopped
    error = recording.error._asdict() if recording.error else None
    if recording.has_crashed:
        error = {"line": None, "message": why_ended(recording)}
    return {"output": recording.output(), "error": error, "stopped": stopped}


def why_ended(recording: RunRecord) -> str:
    """Nothing for a program that simply came to its end."""
    if error := recording.error:
        said = tr("Line {line}: {message}", line=error.line, message=error.message)
        if error.message.startswith("EOFError"):
            said += ". " + tr("The program asks for more input than it was given.")
        return said
    if recording.has_crashed:
        return tr("Python ended without a word. Very deep recursion can do that.")
    return {
        "time": tr(
            "Stopped at the limit of {limit} seconds. Is there an endless loop?", limit=MAX_SECONDS
        ),
        "memory": tr("Stopped at the limit of {limit} MB of memory.", limit=MAX_MEGABYTES),
        "output": tr("Stopped at the limit of {limit} MB of output.", limit=MAX_OUTPUT // 10**6),
        "user": tr("You stopped the program."),
    }.get(recording.stopped or "", "")
