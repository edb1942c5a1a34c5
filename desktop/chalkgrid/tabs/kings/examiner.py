"""What checking a table needs to know of King Paths."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.conventions import conventions_of, paths_to_target
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import Terrain


class KingsExaminer(Examiner[KingsProblem]):
    any_way_up = True

    def conventions(self, problem: KingsProblem) -> list[Convention]:
        return conventions_of(_journey(problem))

    def expected(self, problem: KingsProblem, kind: Kind) -> Decimal:
        return Decimal(paths_to_target(_journey(problem)))

    def terrain(self, problem: KingsProblem) -> Terrain:
        return Chessboard(_journey(problem)).terrain

    def name(self, problem: KingsProblem, view: Any, cell: Cell) -> str:
        return Square.of_cell(cell, problem.rows).name(problem.columns)

    def guesses(self, problem: KingsProblem, tables: Sequence[Numbers]) -> Iterator[KingsProblem]:
        """The board on the tab, or its piece on a board like a table with or without a border."""
        yield problem
        shapes = {(t.shape[0] - edge, t.shape[1] - edge) for t in tables for edge in (0, 1)}
        for rows, columns in sorted(shapes - {(problem.rows, problem.columns)}, reverse=True):
            with suppress(InputError):
                yield _journey(problem).resized(columns, rows)


def _journey(problem: KingsProblem) -> Journey:
    if not isinstance(problem, Journey):
        raise InputError("Tables are checked for a piece on a chessboard, not for weights.")
    return problem


EXAMINER = KingsExaminer()
