"""A program, and its run as steps: one for each write to the table on show."""

from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Self

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.solvers.program.assembly import Assembly
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.running import record
from chalkgrid.solvers.program.slips import slips_of
from chalkgrid.solvers.program.table import TracedTable, Write
from chalkgrid.solvers.shared.run import Report, Run, unreported

MAX_PROGRAM_LETTERS = 100_000
MAX_INPUT_LETTERS = 2_000_000


class Outcome:
    """A recording with its tables and slips found."""

    def __init__(self, recording: RunRecord, report: Report = unreported) -> None:
        self.recording, self.assembly = recording, Assembly(recording, report)
        self.tables, self.slips = self.assembly.tables, slips_of(self.assembly, report)


def run_program(text: str, given: str, file: Path | None, report: Report = unreported) -> Outcome:
    record(recording := RunRecord(), text, given, file, report)
    return Outcome(recording, report)


@dataclass(frozen=True)
class Program:
    """Only its text and its input are the user's work; a run is never saved."""

    text: str
    given: str = ""
    outcome: Outcome | None = field(default=None, compare=False, repr=False)
    shown: int = field(default=0, compare=False)
    original: bytes = field(default=b"", compare=False, repr=False)
    """The file that it was opened from, whose encoding and line ends saving keeps."""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_PROGRAM_LETTERS or len(self.given) > MAX_INPUT_LETTERS:
            raise InputError(
                "A program has at most {text} characters, and its input {given}.",
                text=MAX_PROGRAM_LETTERS,
                given=MAX_INPUT_LETTERS,
            )

    @property
    def table(self) -> TracedTable | None:
        return self.outcome.tables[self.shown] if self.outcome and self.outcome.tables else None


class Ending(msgspec.Struct, frozen=True):
    line: str
    milestone = True


@dataclass
class ProgramState:
    step: Write | Ending | None = None

    @property
    def time(self) -> float:
        return self.step.time if isinstance(self.step, Write) else inf if self.step else -1

    def apply(self, step: Write | Ending) -> None:
        self.step = step

    def copy(self) -> Self:
        return type(self)(self.step)


def start_replay(program: Program) -> Run[ProgramState]:
    """Nothing is run here: the steps are those that were recorded."""
    steps: list[Write | Ending] = []
    if program.outcome:
        error = program.outcome.recording.error
        steps = [
            *(program.table.writes if program.table else ()),
            Ending(str(error.line) if error else ""),
        ]
    return Run(ProgramState(), iter(steps), len(steps), window=len(steps) + 1000)
