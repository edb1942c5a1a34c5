"""What checking a table needs to know of Cheapest Path."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner, OtherRules
from chalkgrid.solvers.path.answers import sums_of
from chalkgrid.solvers.path.conventions import conventions_of, require_table, usual_conventions
from chalkgrid.solvers.path.counting import route_count
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import MAX_PRICE, UNIT, Board
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.other_rules import other_rules


class PathExaminer(Examiner[PathProblem]):
    kinds = "max", "min", "count"

    def conventions(self, problem: PathProblem) -> list[Convention]:
        return conventions_of(problem)

    def usual_conventions(self, problem: PathProblem) -> list[Convention]:
        return usual_conventions(problem)

    def require_showable(self, problem: PathProblem) -> None:
        super().require_showable(problem)
        require_table(problem)
        if not problem.graph.starts.any():
            raise InputError("The start is blocked, so there is no route.")

    def asked(self, problem: PathProblem) -> Sequence[Kind]:
        if problem.exam:
            return "max", "min"
        return ("max",) if problem.maximize else ("min",)

    def expected(self, problem: PathProblem, kind: Kind) -> Decimal | None:
        if kind == "count":
            return Decimal(route_count(problem) or 0)
        rules = replace(problem.rules, finish=problem.finish)
        charged, most = problem.charges_start, kind == "max"
        (total,) = sums_of(
            replace(problem, exam=False, count_start=charged, maximize=most, rules=rules)
        )
        return None if total is None else Decimal(total) / UNIT

    def other_rules(
        self, problem: PathProblem, table: TableCheck, all_rules: bool
    ) -> Iterator[OtherRules]:
        return other_rules(problem, table, all_rules)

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
