"""A program, and its steps: one for each write to the table on show, or two for a call."""

from dataclasses import dataclass, field
from itertools import chain
from math import inf
from pathlib import Path
from typing import Self

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.solvers.program.assembly import Assembly
from chalkgrid.solvers.program.calls import TOP, Calls, CallStep
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.running import record
from chalkgrid.solvers.program.slips import slips_of
from chalkgrid.solvers.program.table import TracedTable, Write
from chalkgrid.solvers.shared.run import Report, Run, unreported

MAX_PROGRAM_LETTERS = 100_000
MAX_INPUT_LETTERS = 2_000_000
CALLS = -1
"""In place of a table's number: the tree of calls is on show."""


class Outcome:
    """A recording with its calls, tables and slips found."""

    def __init__(self, recording: RunRecord, report: Report = unreported) -> None:
        self.recording, self.calls = recording, Calls(recording, report)
        self.assembly = Assembly(recording, self.calls, report)
        self.tables, self.slips = self.assembly.tables, slips_of(self.assembly, report)

    def best_shown(self) -> int:
        """The busiest table, unless the calls say more, as beside a search's list of choices."""
        if not self.calls.functions:
            return 0
        if not (self.tables and (writes := self.tables[0].writes)):
            return CALLS
        context = writes[(len(writes) - 1) // 2].context
        call = self.calls.by_number.get(context[3]) if context else None
        if call and self.tables[0].is_function:
            layout = self.calls.layouts.get(self.calls.functions[0].site)
            return 0 if layout and layout.is_exact else CALLS
        is_in_recursion = call and (call.depth or call.parent != TOP)
        return CALLS if is_in_recursion and self.tables[0].is_flat else 0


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
        tables = self.outcome.tables if self.outcome else []
        return tables[self.shown] if 0 <= self.shown < len(tables) else None

    @property
    def calls(self) -> Calls | None:
        """While they are on show in place of a table."""
        return self.outcome.calls if self.outcome and self.shown == CALLS else None

    @property
    def step_count(self) -> int:
        """Without the ending."""
        return len(self.table.writes if self.table else self.calls.times if self.calls else ())


class Ending(msgspec.Struct, frozen=True):
    line: str
    milestone = True


@dataclass
class ProgramState:
    step: Write | CallStep | Ending | None = None

    @property
    def time(self) -> float:
        return inf if isinstance(self.step, Ending) else self.step.time if self.step else -1

    @property
    def has_ended(self) -> bool:
        return isinstance(self.step, Ending)

    def apply(self, step: Write | CallStep | Ending) -> None:
        self.step = step

    def copy(self) -> Self:
        return type(self)(self.step)


def start_replay(program: Program) -> Run[ProgramState]:
    """Nothing is run here: the steps are those that were recorded."""
    if program.outcome is None:
        return Run(ProgramState(), iter(()), 0)
    table, calls, error = program.table, program.calls, program.outcome.recording.error
    steps = table.writes if table else calls.steps() if calls else ()
    ending, total = Ending(str(error.line) if error else ""), program.step_count + 1
    return Run(ProgramState(), chain(steps, [ending]), total, window=total + 1000)
