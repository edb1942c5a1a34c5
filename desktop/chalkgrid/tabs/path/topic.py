"""Cheapest Path, as the window sees it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from chalkgrid.files.tables.choices import NO_CHOICES
from chalkgrid.files.tables.exam import write_workbook
from chalkgrid.files.tables.solved import write_solved
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.path.counting import open_board_calls, recursion_calls
from chalkgrid.solvers.path.edits import resized
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.topic import (
    MOST_EXPORTED_STEPS,
    Example,
    Opened,
    TableCell,
    Topic,
    Variant,
    Writer,
    too_long_to_export,
)
from chalkgrid.tabs.path import examples
from chalkgrid.tabs.path.file_format import FORMAT
from chalkgrid.tabs.path.narrator import PathNarrator
from chalkgrid.tabs.path.opening import open_table
from chalkgrid.tabs.path.picture import PathPicture, RacePicture
from chalkgrid.tabs.path.table import numbers_of
from chalkgrid.tabs.path.view import PathView

_SECONDS_TO_WATCH = 15
_MOST_QUICK_CALLS = 5000


class PathTopic(Topic[PathProblem, PathView, PathState]):
    key = "path"
    default_view = PathView()
    format = FORMAT
    known_answer = ("20",)
    suffixes = ".txt", ".csv", ".tsv", ".map", ".xlsx", ".xlsm", ".xls", ".ods"

    def examples(self) -> Sequence[Example[PathProblem]]:
        return examples.examples()

    def start(self, problem: PathProblem) -> Run[PathState]:
        return start_run(problem)

    def opening_speed(self, problem: PathProblem) -> float:
        if problem.method is Method.WAVES:
            return max(1, problem.board.waves / _SECONDS_TO_WATCH)
        return 2 if problem.method is Method.CELLS else 3

    def opens_solved(self, problem: PathProblem, was_solved: bool) -> bool:
        """An answer on show is replaced by the new answer, where that takes no time."""
        board = problem.board
        if problem.repeats_work:
            return was_solved and open_board_calls(board.rows, board.columns) <= _MOST_QUICK_CALLS
        return was_solved and (problem.method is Method.WAVES or problem.is_small)

    def weight(self, problem: PathProblem) -> int:
        # Twelve bytes a cell, rounded up to leave room for the run's own table of costs.
        return 20 * problem.board.size

    def difference(self, one: PathProblem, other: PathProblem) -> int:
        before, after = resized(one.board, other.board.rows, other.board.columns), other.board
        return int(((before.prices != after.prices) | (before.obstacles != after.obstacles)).sum())

    def best_panel(self, problem: PathProblem) -> str:
        return {Method.RECURSION: "tree", Method.MEMORY: "tree", Method.RACE: "growth"}.get(
            problem.method, "code"
        )

    def read(self, path: Path, report: Report) -> Opened[PathProblem]:
        return open_table(path, NO_CHOICES, report)

    def picture(self, problem: PathProblem, view: PathView) -> PathPicture:
        return (RacePicture if problem.method is Method.RACE else PathPicture)(problem, view)

    def narrator(
        self, problem: PathProblem, view: PathView, findings: Findings, masked: bool
    ) -> PathNarrator:
        return PathNarrator(problem, view, findings, masked)

    def table(self, problem: PathProblem, state: PathState) -> Iterable[Sequence[TableCell]]:
        return numbers_of(state)

    def variant(self, problem: PathProblem, random: Random) -> Variant[PathProblem]:
        return examples.variant(problem, random)

    def writers(self) -> Sequence[Writer[PathProblem]]:
        title = tr("Workbook with walls")
        return (
            Writer(".xlsx", title, lambda problem: write_workbook(problem.board)),
            Writer(".xlsx", tr("Solution with formulas"), write_solved, is_solution=True),
        )

    def end(self, problem: PathProblem, report: Report) -> Moment[PathState]:
        if (
            problem.repeats_work
            and recursion_calls(problem.board, report) > MOST_EXPORTED_STEPS // 2
        ):
            raise too_long_to_export()
        return super().end(problem, report)

    def self_check(self, folder: Path) -> None:
        from chalkgrid.tabs.path.self_check import check_libraries

        check_libraries(folder)


TOPIC = PathTopic()
