"""Cheapest Path, as the window sees it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from chalkgrid.files.tables import TABLE_SUFFIXES
from chalkgrid.files.tables.choices import NO_CHOICES
from chalkgrid.files.tables.writing import write_workbook
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.tables.sheet import SheetState, sheet_rows, sheet_run, sheet_speed
from chalkgrid.solvers.path.counting import recursion_calls
from chalkgrid.solvers.path.edits import resized
from chalkgrid.solvers.path.problem import RIVALS, SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.runs import BY_WHOLE_WAVES, start_run
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.judging.working import cells_changed
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.tabs.frame.checking.showing import narrator_or_work, picture_or_work, with_judgement
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Narrator
from chalkgrid.tabs.frame.topic import (
    MAX_EXPORTED_STEPS,
    Example,
    Opened,
    TableCell,
    Topic,
    Writer,
    too_long_to_export,
)
from chalkgrid.tabs.path import examples, printing
from chalkgrid.tabs.path.file_format import FORMAT
from chalkgrid.tabs.path.narrator import PathNarrator
from chalkgrid.tabs.path.opening import open_table
from chalkgrid.tabs.path.picture import PathPicture
from chalkgrid.tabs.path.questions import EXAMINER
from chalkgrid.tabs.path.race_picture import RacePicture
from chalkgrid.tabs.path.solved_workbook import write_solved
from chalkgrid.tabs.path.table import numbers_of
from chalkgrid.tabs.path.view import PathView
from chalkgrid.widgets.board.picture import Picture

_SECONDS_TO_WATCH = 15
_SECONDS_TO_WATCH_CELLS = 40
_MAX_QUICK_CALLS = 5000
_MAX_CELLS_COUNTED_AT_ONCE = 100


class PathTopic(Topic[PathProblem, PathView, PathState]):
    key = "path"
    default_view = PathView()
    format = FORMAT
    known_answer = ("20",)
    suffixes = TABLE_SUFFIXES

    def examples(self) -> Sequence[Example[PathProblem]]:
        return examples.examples()

    def start(self, problem: PathProblem) -> Run[PathState]:
        return sheet_run(EXAMINER, problem) if problem.sheet else start_run(problem)

    def opening_speed(self, problem: PathProblem) -> float:
        if problem.sheet:
            return sheet_speed(problem.sheet, problem.board.shape)
        if problem.method in BY_WHOLE_WAVES:
            return max(1, problem.order.waves / _SECONDS_TO_WATCH)
        if problem.fills_forward:
            return max(2, problem.board.size / _SECONDS_TO_WATCH_CELLS)
        return 2 if problem.method is Method.CELLS else 3

    def opens_solved(self, problem: PathProblem, was_solved: bool) -> bool:
        """An answer on show is replaced by the new answer, where that takes no time."""
        if problem.sheet:
            return was_solved and problem.sheet == "method"
        if problem.repeats_work:
            is_tiny = problem.board.size <= _MAX_CELLS_COUNTED_AT_ONCE
            return was_solved and is_tiny and recursion_calls(problem) <= _MAX_QUICK_CALLS
        return was_solved and (problem.method in BY_WHOLE_WAVES or problem.is_small)

    def weight(self, problem: PathProblem) -> int:
        # The board with its masks, and room for the run's own table; formulas add their scores.
        scores = len(problem.graph.allowed) if problem.rules.has_formulas else 0
        return (20 + 2 * len(problem.rules.steps) + 8 * scores) * problem.board.size

    def difference(self, one: PathProblem, other: PathProblem) -> int:
        before, after = resized(one.board, other.board.rows, other.board.columns), other.board
        cells = (before.prices != after.prices) | (before.obstacles != after.obstacles)
        rules = one.rules.spelled().items() - other.rules.spelled().items()
        return int(cells.sum()) + len(rules) + cells_changed(one.pupil_tables, other.pupil_tables)

    def differs_in_rules_alone(self, one: PathProblem, other: PathProblem) -> bool:
        return (one.board, one.pupil_tables) == (other.board, other.pupil_tables)

    def best_panel(self, problem: PathProblem) -> str:
        if problem.sheet:
            return "formulas"
        if problem.method in SEARCHES and problem.is_small:
            return "queue"
        if problem.method is Method.RACE and problem.has_lectures_rules:
            return "growth"
        if problem.repeats_work or problem.method is Method.MEMORY:
            return "tree"
        return "rules" if problem.fills_forward or not problem.has_lectures_rules else "code"

    def read(self, path: Path, report: Report) -> Opened[PathProblem]:
        return open_table(path, NO_CHOICES, report)

    def with_findings(
        self, problem: PathProblem, view: PathView, findings: Findings, earlier: PathView | None
    ) -> PathView:
        return with_judgement(EXAMINER, problem, view, findings, earlier)

    def picture(self, problem: PathProblem, view: PathView) -> Picture[PathState]:
        usual = (RacePicture if problem.method in RIVALS else PathPicture)(problem, view)
        return picture_or_work(EXAMINER, problem, view, usual)

    def narrator(
        self, problem: PathProblem, view: PathView, findings: Findings, masked: bool
    ) -> Narrator[PathState]:
        usual = PathNarrator(problem, view, findings, masked)
        return narrator_or_work(EXAMINER, problem, view, usual, masked)

    def table(self, problem: PathProblem, state: PathState) -> Iterable[Sequence[TableCell]]:
        return sheet_rows(state) if isinstance(state, SheetState) else numbers_of(state)

    def exercise(self, problem: PathProblem, view: PathView, report: Report) -> Exercise:
        return printing.exercise(problem)

    def writers(self) -> Sequence[Writer[PathProblem]]:
        title = tr("Workbook with walls")
        return (
            Writer(".xlsx", title, lambda problem: write_workbook(problem.board)),
            Writer(".xlsx", tr("Solution with formulas"), write_solved, is_solution=True),
        )

    def end(self, problem: PathProblem, report: Report) -> Moment[PathState]:
        is_slow = problem.repeats_work and not problem.sheet
        if is_slow and recursion_calls(problem, report) > MAX_EXPORTED_STEPS // 2:
            raise too_long_to_export()
        return super().end(problem, report)

    def self_check(self, folder: Path) -> None:
        from chalkgrid.tabs.path.self_check import check_libraries

        check_libraries(folder)


TOPIC = PathTopic()
