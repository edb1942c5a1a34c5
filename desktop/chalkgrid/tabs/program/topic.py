"""My program, as the window sees it."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from math import isfinite
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.program.calls import Calls
from chalkgrid.solvers.program.problem import Program, ProgramState, run_program, start_replay
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.programs import read_program
from chalkgrid.tabs.frame.topic import Example, Opened, TableCell, Topic
from chalkgrid.tabs.program.examples import examples
from chalkgrid.tabs.program.file_format import FORMAT
from chalkgrid.tabs.program.narrator import ProgramNarrator
from chalkgrid.tabs.program.picture import NoTablePicture, TablePicture
from chalkgrid.tabs.program.tree import TreePicture
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.tabs.program.words import call_name, shown
from chalkgrid.widgets.board.picture import Picture

_BYTES_A_STEP = 900
_SECONDS_TO_WATCH = 40
_SCHOOL_MODULES = """array bisect collections copy csv dataclasses datetime decimal fnmatch
    fractions functools heapq ipaddress itertools json math operator pprint random re statistics
    string time"""


class ProgramTopic(Topic[Program, ProgramView, ProgramState]):
    key = "program"
    default_view = ProgramView()
    format = FORMAT
    known_answer = ("22",)
    suffixes = (".py",)

    def examples(self) -> Sequence[Example[Program]]:
        return examples()

    def start(self, problem: Program) -> Run[ProgramState]:
        return start_replay(problem)

    def opening_speed(self, problem: Program) -> float:
        return max(2, problem.step_count / _SECONDS_TO_WATCH)

    def weight(self, problem: Program) -> int:
        steps = len(problem.outcome.recording.events) if problem.outcome else 0
        return len(problem.text) + len(problem.given) + steps * _BYTES_A_STEP

    def difference(self, one: Program, other: Program) -> int:
        return len(set(other.text.splitlines()) - set(one.text.splitlines())) + len(
            other.given.split()
        )

    def best_panel(self, problem: Program) -> str:
        return "editor"

    def read(self, path: Path, report: Report) -> Opened[Program]:
        return Opened(read_program(path))

    def picture(self, problem: Program, view: ProgramView) -> Picture[ProgramState]:
        if problem.calls:
            return TreePicture(problem.calls)
        return TablePicture(problem, view) if problem.table else NoTablePicture(problem)

    def narrator(
        self, problem: Program, view: ProgramView, findings: Findings, masked: bool
    ) -> ProgramNarrator:
        return ProgramNarrator(problem, view, masked)

    def table(self, problem: Program, state: ProgramState) -> Iterable[Sequence[TableCell]]:
        if problem.calls:
            return _call_rows(problem.calls)
        if problem.table is None:
            raise InputError("There is no table to export: run a program that fills one.")
        return ([_cell(value) for value in row] for row in problem.table.rows())

    def exercise(self, problem: Program, view: ProgramView, report: Report) -> Exercise:
        raise InputError("A program has no variants to print.")

    def self_check(self, folder: Path) -> None:
        imports = f"import {', '.join(_SCHOOL_MODULES.split())}\n"
        outcome = run_program(imports + examples()[0].make().text, "", None)
        recording = outcome.recording
        if (
            recording.output().split() != list(self.known_answer)
            or outcome.tables[0].name != "best"
        ):
            raise ValueError(f"{recording.output()!r} {recording.error} {recording.stopped}")


def _call_rows(calls: Calls) -> Iterator[Sequence[TableCell]]:
    kinds = {"": tr("first call"), "repeat": tr("the same again"), "hit": tr("from memory")}
    yield tr("Depth"), tr("Call"), tr("Result"), ""
    for call in map(calls.call_at, calls.call_times):
        yield call.depth, call_name(calls, call), call.error or _cell(call.result), kinds[call.kind]


def _cell(value: object) -> TableCell:
    if type(value) is float and isfinite(value):
        return Decimal(str(value))
    return value if value is None or type(value) is int else shown(value)


TOPIC = ProgramTopic()
