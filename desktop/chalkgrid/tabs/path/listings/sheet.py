"""The table as a spreadsheet's formulas. The prices stand from A1, and it stands below.

It is filled from the start; for several runs, which need the best of each start, from the finish.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.questions.tables.method import SheetMethod
from chalkgrid.solvers.path.evaluation import Ratio, constant, holds
from chalkgrid.solvers.path.formula import names_in
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.waves import free_cells, solve
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.convention import order_for
from chalkgrid.solvers.shared.judging.working import table_top
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.listings.exactness import floats_can_score, needs_rounding, steady_score
from chalkgrid.tabs.path.listings.spelling import Fragment, InSheet, Rank

_SHORTEST_RANGE = 3


class Formulas:
    """A neighbour that no step can come from is left out, as pupils leave out one behind a wall."""

    def __init__(self, problem: PathProblem, below: int) -> None:
        """The table stands so many rows `below` the prices."""
        self._problem, self._graph, self._below = problem, problem.graph, below
        self._score, self._is_rounded = cache(self._spelled), needs_rounding(problem.graph)
        self.costs = solve(problem, forward=problem.rules.runs == 1)
        self.filled = self.costs.values != self.costs.worst
        """The cells that have a formula."""

    def name(self, cell: Cell) -> str:
        return cell_name((cell[0] + self._below, cell[1]))

    def of(self, cell: Cell) -> str | None:
        """None where no route comes."""
        graph = self._graph
        if not self.filled[cell]:
            return None
        if not self.costs.forward:
            return self._onward(cell)
        steps = [(other, jump) for other, jump, _ in graph.steps_to(cell) if self.filled[other]]
        is_start, charged = graph.starts[cell], self._problem.charges_start
        own = self._filled(None, cell, cell) if charged else Fragment("0")
        if not steps:
            return f"={own.text}"
        if graph.entry_scores is not None and (charged or not is_start):
            score = self._filled(steps[0][1], cell, cell).within(Rank.SUM)
            sources = [*self._ranges([other for other, _ in steps]), *(["0"] if is_start else [])]
            return f"={score}+{self.best_of(sources)}"
        ways = [
            f"{self.name(other)}+{self._filled(jump, other, cell).within(Rank.PRODUCT)}"
            for other, jump in steps
        ]
        return "=" + self.best_of(ways + ([own.text] if is_start else []))

    def candidates(self) -> dict[Cell, int]:
        """The total at each finish or, for several runs, from each start. Empty if too few."""
        places, totals = (each.tolist() for each in self.costs.candidates())
        cells = [divmod(place, self._graph.board.columns) for place in places]
        return (
            dict(zip(cells, totals, strict=True)) if len(cells) >= self._problem.rules.runs else {}
        )

    def total_of(self, candidate: Cell) -> str:
        if self.costs.forward or not self._problem.charges_start:
            return f"={self.name(candidate)}"
        return (
            f"={self._filled(None, candidate, candidate).within(Rank.SUM)}+{self.name(candidate)}"
        )

    def answer_in(self, totals: str) -> str:
        """From the range that holds the candidates' totals."""
        if self.costs.forward:
            return "=" + self.best_of([totals])
        ranked, runs = "LARGE" if self._problem.maximize else "SMALL", self._problem.rules.runs
        return "=" + "+".join(f"{ranked}({totals},{rank + 1})" for rank in range(runs))

    def below_the_table(self) -> list[str]:
        """The formulas that stand in column A after an empty row. The last is the answer."""
        cells, first = list(self.candidates()), self._graph.board.rows + 1
        if not cells:
            return []
        if self.costs.forward:
            return ["=" + self.best_of(list(self._ranges(cells)))]
        totals = f"{self.name((first, 0))}:{self.name((first + len(cells) - 1, 0))}"
        return [*map(self.total_of, cells), self.answer_in(totals)]

    def best_of(self, parts: list[str]) -> str:
        if len(parts) == 1 and ":" not in parts[0]:
            return parts[0]
        return f"{'MAX' if self._problem.maximize else 'MIN'}({','.join(parts)})"

    def _onward(self, cell: Cell) -> str:
        ways = [
            f"{self._filled(jump, cell, other).within(Rank.SUM)}+{self.name(other)}"
            for other, jump, _ in self._graph.steps_from(cell)
            if self.filled[other]
        ]
        return "=" + self.best_of(ways + (["0"] if self._graph.ends[cell] else []))

    def _ranges(self, cells: list[Cell]) -> Iterator[str]:
        """Neighbours along a row or a column become one range."""
        at = 0
        while at < len(cells):
            shifts = (Move.between(*pair) for pair in pairwise(cells[at:]))
            shift, alike = next(groupby(shifts), (Move(0, 0), ()))
            length = 1 + sum(1 for _ in alike) if abs(shift.right) + abs(shift.up) == 1 else 1
            run = sorted(cells[at : at + (length if length >= _SHORTEST_RANGE else 1)])
            yield ":".join(map(self.name, dict.fromkeys([run[0], run[-1]])))
            at += len(run)

    def _filled(self, jump: Move | None, left: Cell, cell: Cell) -> Fragment:
        text, rank = self._score(jump)
        places = {"row": cell[0] + 1, "column": cell[1] + 1}
        return Fragment(
            text.format(value=cell_name(cell), previous=cell_name(left), **places), rank
        )

    def _spelled(self, jump: Move | None) -> Fragment:
        score = self._graph.rules.score
        if jump is None and score.reads_the_step:
            return Fragment("{value}")
        names = {name: f"{{{name}}}" for name in ("value", "previous", "row", "column")}
        known = {"right": jump.right, "down": jump.down} if jump else {}
        spelling = InSheet(names | {name: str(number) for name, number in known.items()})
        tree, ratios = score.tree, {name: Ratio(constant(n)) for name, n in known.items()}
        # A choice that the move alone decides is made here, as a pupil would make it.
        while isinstance(tree, ast.IfExp) and names_in(tree.test) <= known.keys():
            tree = (
                tree.body if holds(tree.test, ratios, np.zeros((1, 1), np.bool_)) else tree.orelse
            )
        return spelling.number(steady_score(tree, self._graph, self._is_rounded))


def sheet_method(problem: PathProblem) -> SheetMethod:
    if not floats_can_score(problem.graph):
        raise InputError("A spreadsheet keeps too few digits to work this formula out exactly.")
    board, top = problem.board, table_top(problem.board.rows)
    formulas = Formulas(problem, top)
    forward, heading = formulas.costs.forward, problem.graph.heading
    assert heading
    order = order_for(board.shape, problem.rules.steps, heading, forward)
    cells = [cell for wave in range(order.waves) for cell in free_cells(problem, order, wave)]

    def table(source: Formulas) -> dict[Cell, str]:
        return {(top + r, c): formula for r, c in cells if (formula := source.of((r, c)))}

    exact, plain = table(formulas), table(without_obstacles(problem, top) or formulas)
    ending = enumerate(formulas.below_the_table(), top + board.rows + 1)
    return SheetMethod(
        "max" if problem.maximize else "min",
        forward,
        plain,
        exact,
        [(top + row, column) for row, column in formulas.candidates()],
        {(row, 0): formula for row, formula in ending},
    )


def without_obstacles(problem: PathProblem, below: int) -> Formulas | None:
    """None where the rules do not fit an open board."""
    with suppress(InputError):
        opened = replace(problem, board=Board(problem.board.prices))
        return Formulas(opened.but(forbid=None, through=None), below)
    return None
