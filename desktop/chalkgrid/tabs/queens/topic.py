"""Queens, as the window sees it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.playback.timeline import Until
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState, start
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.solvers.shared.squares import LETTERS
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.topic import Example, TableCell, Topic, too_long_to_export
from chalkgrid.tabs.queens import examples
from chalkgrid.tabs.queens.file_format import FORMAT
from chalkgrid.tabs.queens.narrator import QueensNarrator
from chalkgrid.tabs.queens.picture import QueensPicture
from chalkgrid.tabs.queens.view import QueensView

_MAX_EXPORTED_COLUMNS = 12


class QueensTopic(Topic[QueensProblem, QueensView, QueensState]):
    key = "queens"
    default_view = QueensView()
    format = FORMAT
    known_answer = ("92",)

    def examples(self) -> Sequence[Example[QueensProblem]]:
        return examples.examples()

    def start(self, problem: QueensProblem) -> Run[QueensState]:
        return start(problem)

    def opening_speed(self, problem: QueensProblem) -> float:
        return 3

    def difference(self, one: QueensProblem, other: QueensProblem) -> int:
        return len((one.pins ^ other.pins) | (one.blocks ^ other.blocks))

    def best_panel(self, problem: QueensProblem) -> str:
        return "tree"

    def pause_when(self, view: QueensView) -> Until[QueensState] | None:
        def round_number(state: QueensState) -> bool:
            found = state.step is not None and state.step.milestone
            return found and state.solutions % view.pause_every == 0

        return round_number if view.pause_every else None

    def picture(self, problem: QueensProblem, view: QueensView) -> QueensPicture:
        return QueensPicture(problem, view)

    def narrator(
        self, problem: QueensProblem, view: QueensView, findings: Findings, masked: bool
    ) -> QueensNarrator:
        return QueensNarrator(problem, view, findings)

    def table(self, problem: QueensProblem, state: QueensState) -> Iterable[Sequence[TableCell]]:
        yield [tr("solution"), *LETTERS[: problem.size]]
        for number, rows in enumerate(islice(state.finds.solutions, state.solutions), 1):
            yield [number, *rows]

    def exercise(self, problem: QueensProblem, view: QueensView, report: Report) -> Exercise:
        from chalkgrid.tabs.queens import printing  # It needs NumPy, which the launch does without.

        return printing.exercise(problem, report)

    def end(self, problem: QueensProblem, report: Report) -> Moment[QueensState]:
        if problem.size - len(problem.pins) > _MAX_EXPORTED_COLUMNS and not problem.hopeless():
            raise too_long_to_export()
        return super().end(problem, report)

    def self_check(self, folder: Path) -> None:
        from chalkgrid.solvers.queens.counting import count_solutions

        count = count_solutions(10, QueensProblem(10).open_rows(), workers=2)
        if count != 724:
            raise ValueError(f"worker processes counted {count} solutions for 10 queens")


TOPIC = QueensTopic()
