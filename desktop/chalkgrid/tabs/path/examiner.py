"""What checking a table needs to know of Cheapest Path."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.solvers.path.conventions import conventions_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import MAX_PRICE, UNIT, Board
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Cell


class PathExaminer(Examiner[PathProblem]):
    def conventions(self, problem: PathProblem) -> list[Convention]:
        return conventions_of(problem)

    def terrain(self, problem: PathProblem) -> Board:
        return problem.board

    def name(self, problem: PathProblem, view: Any, cell: Cell) -> str:
        return str(view.names(cell))

    def guesses(self, problem: PathProblem, tables: Sequence[Numbers]) -> Iterator[PathProblem]:
        """The board on the tab, or the tab's rules on a matrix that the program has of its own."""
        yield problem
        for table in tables:
            if (np.abs(table) <= MAX_PRICE // UNIT).all() and np.ptp(table) > 0:
                with suppress(InputError):
                    board = Board(np.rint(table * UNIT).astype(np.int64))
                    if not np.array_equal(board.prices, problem.board.prices):
                        yield problem.with_board(board)


EXAMINER = PathExaminer()
