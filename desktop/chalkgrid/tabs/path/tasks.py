"""The tasks of Cheapest Path."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import pairwise

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import MAX_CELLS, Attempt
from chalkgrid.language import tr
from chalkgrid.playback.player import END
from chalkgrid.solvers.path.answers import aims_of
from chalkgrid.solvers.path.costs import Route, route_along
from chalkgrid.solvers.path.problem import SEARCHES, Method, PathProblem
from chalkgrid.solvers.shared.board import Board, exact
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.run import Cell, unreported
from chalkgrid.tabs.frame.grade import Grade, ShownWork
from chalkgrid.tabs.frame.tasks.assignment import (
    Assignment,
    Display,
    Pad,
    off_the_board,
    require_at_most,
)
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.tabs.frame.tasks.table import TableAssignment
from chalkgrid.tabs.frame.tasks.typed import Sought, TypedAssignment, exact_slip
from chalkgrid.tabs.path import facts
from chalkgrid.tabs.path.route_input import RouteInput, route_settings
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words import rules
from chalkgrid.tabs.path.words.own_route import written_sum
from chalkgrid.tabs.path.words.results import amount
from chalkgrid.widgets.board.highlights import Highlight
from chalkgrid.widgets.board.input import BoardInput

_KEPT = ("cell_names",)


def _best(problem: PathProblem) -> Route | None:
    return facts.solution(problem).work(unreported)[1]


def _required_best(problem: PathProblem) -> Route:
    require_at_most(problem.board.size, MAX_CELLS)
    if (route := _best(problem)) is None:
        raise InputError("There is no route on this board.")
    return route


def _rules(problem: PathProblem, view: PathView) -> str:
    charged = "" if problem.method is Method.LEE else rules.convention(problem)
    return f"{rules.rules_sentence(problem, view.names)} {charged}".strip()


def _solved(problem: PathProblem) -> PathProblem:
    """By a method that is over at once, as plain recursion may never be."""
    return replace(problem, method=Method.CELLS) if problem.repeats_work else problem


def _greedy_step(problem: PathProblem, cell: Cell) -> Cell | None:
    best = max if problem.maximize else min
    step = best(problem.graph.steps_from(cell), key=lambda link: link[2], default=None)
    return step and step[0]


def _usual_totals(problem: PathProblem) -> Iterator[tuple[str, Decimal]]:
    opened = partial(replace, problem, board=Board(problem.board.prices))
    for reason, mistaken in (("obstacles", opened), ("opposite", problem.opposite)):
        with suppress(InputError):
            if route := _best(mistaken()):
                yield reason, exact(route.total)
    best = _required_best(problem)
    charge = problem.graph.charges.item(best.cells[0])
    yield "start", exact(best.cost + charge * (not problem.charges_start))
    cells = [best.cells[0]]
    while problem.method not in SEARCHES and (step := _greedy_step(problem, cells[-1])):
        cells.append(step)
        if problem.graph.ends[step]:
            yield "greedy", exact(route_along(problem, cells).total)
            break


class FindTotals(TypedAssignment[PathProblem, PathView]):
    kept = _KEPT

    def require(self) -> None:
        self._totals = [(aim, _required_best(aim).total) for aim in aims_of(self.problem)]

    def wording(self) -> str:
        return f"{_rules(self.problem, self.view)} {rules.question(self.problem)}"

    def advice(self) -> str:
        return tr("Fill in a table: each cell takes the best of the ways into it.")

    def find_sought(self) -> Sequence[Sought]:
        labels = (tr("Maximum"), tr("Minimum")) if self.problem.exam else (tr("Answer"),)
        return [
            Sought(label, amount(total), exact_slip(exact(total), partial(_usual_totals, aim)))
            for label, (aim, total) in zip(labels, self._totals, strict=True)
        ]

    def solution(self) -> ShownWork:
        return self.shown(_solved(self.problem), END)


class FillTotals(TableAssignment[PathProblem, PathView]):
    kept = _KEPT

    def is_asked(self, convention: Convention) -> bool:
        problem = self.problem
        kind, forward = "max" if problem.maximize else "min", problem.fills_forward
        wanted = kind, forward, forward, forward and not problem.charges_start
        return wanted == (
            convention.kind,
            convention.forward,
            convention.own_price,
            convention.free_start,
        )

    def wording(self) -> str:
        problem = self.problem
        extreme = tr("the largest sum") if problem.maximize else tr("the smallest sum")
        if problem.fills_forward:
            asked = tr(
                "Write in every cell {extreme} from the start to that cell, with the cell itself.",
                extreme=extreme,
            )
            asked += "" if problem.charges_start else " " + tr("The start has 0.")
        else:
            asked = tr(
                "Write in every cell {extreme} from that cell to the finish, without the cell "
                "itself. The finish has 0.",
                extreme=extreme,
            )
        return f"{_rules(problem, self.view)} {asked}"

    def flags(self) -> Sequence[Highlight]:
        graph = self.problem.graph
        finishes = (Highlight((r, c), "answer") for r, c in np.argwhere(graph.finishes).tolist())
        return [*(Highlight(cell, "current") for cell in graph.start_cells), *finishes]


class DrawRoute(Assignment[PathProblem, PathView]):
    kept = _KEPT

    def require(self) -> None:
        self._best = _required_best(self.problem)
        if len(self._best.cells) < 2:
            raise InputError("There is no route on this board.")

    def wording(self) -> str:
        if self.problem.method is Method.LEE:
            asked = tr("Draw a route with the fewest moves.")
        elif self.problem.maximize:
            asked = tr("Draw a route with the largest sum.")
        else:
            asked = tr("Draw a route with the smallest sum.")
        return f"{_rules(self.problem, self.view)} {asked}"

    def instruction(self) -> str:
        return tr("Draw a route from the start with the mouse or the arrow keys.")

    def display(self, attempt: Attempt) -> Display:
        cells = self._cells(attempt)
        view = replace(self.view, **route_settings(self.problem, cells))
        total = written_sum(self.problem, route_along(self.problem, cells))
        status = tr("Your route so far: {sum}.", sum=total) if len(cells) > 1 else ""
        return Display(self.topic.picture(self.problem, view), self.first_state, (), status)

    def input(self, pad: Pad) -> BoardInput:
        def write(cells: list[Cell], gesture: object) -> None:
            pad.write(Attempt(cells=tuple(cells)), gesture)

        return RouteInput(self.problem.graph, lambda: self._cells(pad.read()), write)

    def grade(self, attempt: Attempt) -> Grade:
        problem, cells, name = self.problem, self._cells(attempt), self.view.names
        total, best = route_along(problem, cells).total, self._best.total
        shown = self.shown(_solved(problem), END, **route_settings(problem, cells))
        grade = Grade(0, answer=exact(total), shown=shown)
        if not problem.graph.ends[cells[-1]]:
            said = tr("The route stops at {cell}, short of the finish.", cell=name(cells[-1]))
            return grade._replace(reason="empty", told=said, hint=said, cell=cells[-1])
        if total == best:
            return grade._replace(score=1)
        turn = self._wrong_turn(cells)
        told = tr(
            "The route comes to {total} instead of {best}. It leaves every best route at {cell}.",
            total=amount(total),
            best=amount(best),
            cell=name(cells[turn]),
        )
        hint = tr(
            "There is a better route. Yours first goes astray at {cell}.", cell=name(cells[turn])
        )
        is_greedy = turn > 0 and cells[turn] == _greedy_step(problem, cells[turn - 1])
        reason = "greedy" if is_greedy and problem.method not in SEARCHES else "turn"
        return grade._replace(
            reason=reason, told=told, hint=hint, cell=cells[turn], place=name(cells[turn])
        )

    def _wrong_turn(self, cells: list[Cell]) -> int:
        """The first cell after which the best total can no longer be had."""
        problem = replace(self.problem, exam=False).but(finish=self.problem.finish)

        def is_lost(at: int) -> bool:
            onward = _best(problem.but(start=cells[at]))
            so_far = route_along(self.problem, cells[: at + 1]).total
            return onward is None or so_far + onward.cost != self._best.total

        return min(bisect_left(range(len(cells)), True, key=is_lost), len(cells) - 1)

    def _cells(self, attempt: Attempt) -> list[Cell]:
        graph = self.problem.graph
        cells = list(attempt.cells or graph.start_cells[:1])
        is_on_board = cells[0] in graph.start_cells and all(map(graph.board.holds, cells))
        if not is_on_board or any(graph.score(*step) is None for step in pairwise(cells)):
            raise off_the_board()
        return cells


class PredictCosts(PredictAssignment[PathProblem, PathView]):
    kept = _KEPT

    def wording(self) -> str:
        problem = self.problem
        if problem.method is Method.LEE:
            aim = rules.convention(problem)
        elif problem.maximize:
            aim = tr("The largest sum is sought.")
        else:
            aim = tr("The smallest sum is sought.")
        return f"{_rules(problem, self.view)} {aim} {super().wording()}"


KINDS = {"answer": FindTotals, "table": FillTotals, "route": DrawRoute, "predict": PredictCosts}
