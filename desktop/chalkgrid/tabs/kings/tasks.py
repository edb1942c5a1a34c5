"""The tasks of King Paths."""

from collections.abc import Sequence
from dataclasses import replace

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import MAX_CELLS
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.kings.counting import count_board
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.tabs.frame.tasks.assignment import require_at_most
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.tabs.frame.tasks.table import TableAssignment
from chalkgrid.tabs.frame.tasks.typed import Sought, TypedAssignment, exact_slip
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.board.highlights import Highlight

_LARGEST_TYPED = 10**30


def _count(problem: KingsProblem) -> int:
    return int(count_board(problem)[problem.target.column - 1, problem.target.row - 1])


class CountPaths(TypedAssignment[KingsProblem, KingsView]):
    def require(self) -> None:
        require_at_most(self.problem.rows * self.problem.columns, MAX_CELLS)
        self._paths = _count(self.problem)
        if self._paths > _LARGEST_TYPED:
            raise InputError("The numbers of this table are too long to be typed.")

    def wording(self) -> str:
        return puzzle_of(self.problem).full_task()

    def advice(self) -> str:
        return tr("Fill in a table from the start: each square adds up those one move behind it.")

    def find_sought(self) -> Sequence[Sought]:
        problem = self.problem

        def usual() -> list[tuple[str, int]]:
            if not isinstance(problem, Journey):
                return []
            return [("obstacles", _count(replace(problem, blocks=frozenset(), walls=frozenset())))]

        return [Sought(tr("Answer"), whole(self._paths), exact_slip(self._paths, usual))]


class FillCounts(TableAssignment[KingsProblem, KingsView]):
    def is_asked(self, convention: Convention) -> bool:
        return convention.forward

    def wording(self) -> str:
        rest = tr("Write in every square how many paths lead to it. The start has 1.")
        return f"{puzzle_of(self.problem).full_task()} {rest}"

    def flags(self) -> Sequence[Highlight]:
        problem = self.problem
        start, target = (square.cell(problem.rows) for square in (problem.start, problem.target))
        return Highlight(start, "current"), Highlight(target, "answer")


class PredictCounts(PredictAssignment[KingsProblem, KingsView]):
    def wording(self) -> str:
        return f"{puzzle_of(self.problem).full_task()} {super().wording()}"


KINDS = {"answer": CountPaths, "table": FillCounts, "predict": PredictCounts}
