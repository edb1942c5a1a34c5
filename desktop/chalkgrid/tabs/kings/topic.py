"""King Paths, as the window sees it."""

from collections.abc import Iterable, Sequence

from chalkgrid.language import tr
from chalkgrid.questions.tables.sheet import SheetState, sheet_rows, sheet_run, sheet_speed
from chalkgrid.solvers.kings.counting import KingsState, board_of, start_counting
from chalkgrid.solvers.kings.problem import KingsProblem, Weighing
from chalkgrid.solvers.shared.judging.working import cells_changed
from chalkgrid.solvers.shared.run import Report, Run
from chalkgrid.tabs.frame.checking.showing import narrator_or_work, picture_or_work, with_judgement
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Narrator
from chalkgrid.tabs.frame.topic import Example, TableCell, Topic
from chalkgrid.tabs.kings import printing
from chalkgrid.tabs.kings.examples import examples
from chalkgrid.tabs.kings.file_format import FORMAT
from chalkgrid.tabs.kings.narrator import KingsNarrator
from chalkgrid.tabs.kings.picture import ChessboardPicture, WeightsPicture
from chalkgrid.tabs.kings.questions import EXAMINER
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.widgets.board.picture import Picture

_BYTES_IN_A_SET = 64
_WATCHABLE_SECONDS = 10
_MAX_STEPS_READ_ALOUD = 150


def _by_hand(problem: KingsProblem) -> set[object]:
    """What is drawn or typed, rather than picked from a list."""
    typed = problem.weights if isinstance(problem, Weighing) else problem.own_moves
    return {*problem.blocks, *problem.walls, *typed}


class KingsTopic(Topic[KingsProblem, KingsView, KingsState]):
    key = "kings"
    default_view = KingsView()
    format = FORMAT
    known_answer = ("3432",)

    def examples(self) -> Sequence[Example[KingsProblem]]:
        return examples()

    def start(self, problem: KingsProblem) -> Run[KingsState]:
        return sheet_run(EXAMINER, problem) if problem.sheet else start_counting(problem)

    def opening_speed(self, problem: KingsProblem) -> float:
        """Slow enough to follow each sum, unless the board is too large for that."""
        if problem.sheet:
            return sheet_speed(problem.sheet, (problem.rows, problem.columns))
        board = board_of(problem)
        steps, calm = (board.waves, 1) if problem.fill == "waves" else (board.squares, 2)
        return calm if steps <= _MAX_STEPS_READ_ALOUD else steps / _WATCHABLE_SECONDS

    def opens_solved(self, problem: KingsProblem, was_solved: bool) -> bool:
        """Once the board is full, edits keep it full, so that dragging changes the counts live."""
        return was_solved and problem.sheet != "formulas"

    def weight(self, problem: KingsProblem) -> int:
        return (len(problem.blocks) + len(problem.walls)) * _BYTES_IN_A_SET

    def difference(self, one: KingsProblem, other: KingsProblem) -> int:
        return len(_by_hand(one) ^ _by_hand(other)) + cells_changed(
            one.pupil_tables, other.pupil_tables
        )

    def best_panel(self, problem: KingsProblem) -> str:
        return "formulas" if problem.sheet else "formula"

    def with_findings(
        self, problem: KingsProblem, view: KingsView, findings: Findings, earlier: KingsView | None
    ) -> KingsView:
        return with_judgement(EXAMINER, problem, view, findings, earlier)

    def picture(self, problem: KingsProblem, view: KingsView) -> Picture[KingsState]:
        if isinstance(problem, Weighing):
            return WeightsPicture(problem, view)
        return picture_or_work(EXAMINER, problem, view, ChessboardPicture(problem, view))

    def narrator(
        self, problem: KingsProblem, view: KingsView, findings: Findings, masked: bool
    ) -> Narrator[KingsState]:
        return narrator_or_work(
            EXAMINER, problem, view, KingsNarrator(problem, view, masked), masked
        )

    def table(self, problem: KingsProblem, state: KingsState) -> Iterable[Sequence[TableCell]]:
        """A chessboard as it is seen, top row first; weights as a table, no weights first."""
        if isinstance(state, SheetState):
            yield from sheet_rows(state)
            return
        counts = state.tables.counts.T
        if isinstance(problem, Weighing):
            yield [tr("weight"), *range(problem.columns)]
            for weight, row in zip((None, *problem.weights), counts, strict=True):
                yield [weight, *row]
        else:
            yield from (row.tolist() for row in counts[::-1])

    def exercise(self, problem: KingsProblem, view: KingsView, report: Report) -> Exercise:
        return printing.exercise(problem)


TOPIC = KingsTopic()
