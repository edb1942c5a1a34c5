"""What `trace`, `check` and the program's tab all do with a user's program. It imports no Qt."""

from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.reading import decode_text, naming, read_bytes
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.program.child import MAX_STEPS
from chalkgrid.solvers.program.problem import Outcome, Program, run_program
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.running import MAX_MEGABYTES, MAX_SECONDS

_MAX_FILE_MEGABYTES = 8


def read_source(path: Path) -> str:
    text = decode_text(read_bytes(path, _MAX_FILE_MEGABYTES))
    if "\0" in text:
        raise InputError("This is not text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def run_file(path: Path, input_path: Path | None) -> Outcome:
    given = ""
    if input_path:
        with naming(input_path):
            given = read_source(input_path)
    with naming(path):
        program = Program(read_source(path), given)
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
        "steps": tr("Stopped at the limit of {limit} steps.", limit=whole(MAX_STEPS)),
        "time": tr(
            "Stopped at the limit of {limit} seconds. Is there an endless loop?", limit=MAX_SECONDS
        ),
        "memory": tr("Stopped at the limit of {limit} MB of memory.", limit=MAX_MEGABYTES),
        "output": tr("Stopped at the limit of 1 MB of output."),
        "user": tr("You stopped the program."),
    }.get(recording.stopped or "", "")
