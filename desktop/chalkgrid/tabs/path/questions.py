"""What Cheapest Path can ask."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any, ClassVar

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import MAX_CELLS, Answer
from chalkgrid.questions.question import (
    AnswerKind,
    NumberQuestion,
    Question,
    Unknown,
    UsualMistake,
    off_the_board,
    require_at_most,
)
from chalkgrid.questions.steps import predict_task
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner, OtherRules
from chalkgrid.questions.tables.method import SheetMethod
from chalkgrid.questions.tables.question import table_task
from chalkgrid.questions.tasks import Brief, Questions
from chalkgrid.questions.verdict import (
    RIGHT,
    Highlight,
    Reason,
    ShownWork,
    Verdict,
    unfinished,
    wrong,
)
from chalkgrid.solvers.path.answers import aims_of, quick_table, sums_of
from chalkgrid.solvers.path.conventions import (
    conventions_of,
    repriced,
    require_table,
    usual_conventions,
)
from chalkgrid.solvers.path.costs import Route, route_along
from chalkgrid.solvers.path.counting import route_count
from chalkgrid.solvers.path.edits import with_corners_for
from chalkgrid.solvers.path.mistakes import greedy_step, wrong_routes
from chalkgrid.solvers.path.problem import SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.variants import (
    is_for_hand,
    training_variant,
    variant_by_hand,
    variant_of,
)
from chalkgrid.solvers.shared.board import MAX_PRICE, UNIT, Board, exact
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.view import Settings
from chalkgrid.tabs.path.drills import count_calls, trace_back, variant_to_count
from chalkgrid.tabs.path.file_format import FORMAT
from chalkgrid.tabs.path.listings.sheet import sheet_method
from chalkgrid.tabs.path.other_rules import other_rules
from chalkgrid.tabs.path.predict import questions_on
from chalkgrid.tabs.path.view import PathView, route_settings
from chalkgrid.tabs.path.words.results import Names, amount
from chalkgrid.tabs.path.words.statement import setting, statement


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

    def prices(self, problem: PathProblem) -> Numbers:
        return np.where(problem.board.free, problem.board.prices / UNIT, np.nan)

    def repriced(
        self, problem: PathProblem, like: Convention, prices: Numbers
    ) -> Convention | None:
        return repriced(problem, like, prices)

    def largest(self, problem: PathProblem) -> float:
        board = problem.board
        whole = max(board.highest, -board.lowest) // UNIT * (sum(board.shape) - 1)
        return (-1 if board.lowest < 0 else 1) * (
            whole + (10**-board.decimals if board.decimals else 0)
        )

    def first_kind(self, problem: PathProblem) -> Kind:
        return "max" if problem.maximize else "min"

    def sheet_methods(self, problem: PathProblem) -> Sequence[SheetMethod]:
        aims = (problem, problem.opposite()) if problem.exam else (problem,)
        return [sheet_method(aim) for aim in aims]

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


@dataclass(frozen=True, kw_only=True)
class RouteQuestion(Question):
    """Any best route is right."""

    kind: ClassVar[AnswerKind] = "cells"

    problem: PathProblem
    best: Route
    name: Names

    def route(self, answer: Answer) -> list[Cell]:
        graph = self.problem.graph
        cells = list(answer.cells or graph.start_cells[:1])
        is_on_board = cells[0] in graph.start_cells and all(map(graph.board.holds, cells))
        if not is_on_board or any(graph.score(*step) is None for step in pairwise(cells)):
            raise off_the_board()
        return cells

    def judge(self, answer: Answer) -> Verdict:
        problem, cells = self.problem, self.route(answer)
        total = route_along(problem, cells).total
        shown = _solved(problem, {**self.about.settings, **route_settings(problem, cells)})
        return self._verdict(cells, total)._replace(answer=exact(total), shown=shown)

    def _verdict(self, cells: list[Cell], total: int) -> Verdict:
        problem, name = self.problem, self.name
        if not problem.graph.ends[cells[-1]]:
            said = tr("The route stops at {cell}, short of the finish.", cell=name(cells[-1]))
            return unfinished(said, cell=cells[-1])
        if total == self.best.total:
            return RIGHT
        cell = cells[turn := self._wrong_turn(cells)]
        told = tr(
            "The route comes to {total} instead of {best}. It leaves every best route at {cell}.",
            total=amount(total),
            best=amount(self.best.total),
            cell=name(cell),
        )
        hint = tr("There is a better route. Yours first goes astray at {cell}.", cell=name(cell))
        greedy = turn and problem.method not in SEARCHES and greedy_step(problem, cells[turn - 1])
        reason: Reason = "greedy" if greedy and greedy[0] == cell else "turn"
        astray = [Highlight(cells[turn - 1], "rejected", cell)] if turn else []
        return wrong(reason, hint, astray, told=told, cell=cell, place=name(cell))

    def _wrong_turn(self, cells: list[Cell]) -> int:
        """The first cell after which the best total can no longer be had."""
        ahead = _totals_ahead(self.problem)

        def is_lost(at: int) -> bool:
            onward, so_far = ahead(cells[at]), route_along(self.problem, cells[: at + 1]).total
            return onward is None or so_far + onward != self.best.total

        return min(bisect_left(range(len(cells)), True, key=is_lost), len(cells) - 1)


def _totals_ahead(problem: PathProblem) -> Callable[[Cell], int | None]:
    """The best that can still be added from a cell on."""
    if not problem.rules.go_round:
        return quick_table(problem).__getitem__

    def searched(cell: Cell) -> int | None:
        route = quick_table(problem.but(start=cell, finish=problem.finish)).best_route()
        return None if route is None else route.cost

    return searched


def find_totals(problem: PathProblem, settings: Settings) -> NumberQuestion:
    problem = replace(problem, sheet="")
    advice = tr("Fill in a table: each cell takes the best of the ways into it.")
    unknowns = [
        Unknown(
            None if total is None else exact(total),
            advice,
            _label(aim),
            tr("No route") if total is None else amount(total),
            partial(_usual_totals, problem, at),
        )
        for at, (aim, total) in enumerate(zip(aims_of(problem), sums_of(problem), strict=True))
    ]
    return NumberQuestion(
        statement=statement(problem, PathView(**settings).names),
        instruction=tr("Work it out, and type the answer."),
        about=ShownWork("path", problem, settings),
        unknowns=unknowns,
        solution=_solved(problem, settings),
    )


def _usual_totals(problem: PathProblem, at: int) -> Iterator[UsualMistake]:
    """For one of the totals that are asked for, each with the route that gives it."""
    aim = aims_of(problem)[at]
    for reason, cells, total in wrong_routes(aim):
        arrows = [
            Highlight(cell, "read" if aim.graph.score(cell, to) is not None else "rejected", to)
            for cell, to in pairwise(cells)
        ]
        frames = [Highlight(each.cell, "rejected") for each in arrows if each.role == "rejected"]
        if reason == "start":
            frames = [Highlight(cells[0], "rejected")]
        yield UsualMistake(exact(total), reason, "", [*arrows, *frames])


def _label(aim: PathProblem) -> str:
    if aim.method is Method.LEE:
        return tr("Number of moves")
    return tr("Largest sum") if aim.maximize else tr("Smallest sum")


def _totals_task(problem: PathProblem, brief: Brief) -> Question:
    require_at_most(problem.board.size, MAX_CELLS)
    question = find_totals(problem, brief.kept("cell_names"))
    if any(unknown.value is None for unknown in question.unknowns):
        if problem.rules.runs > 1:
            raise InputError("Too few starts have a route for so many runs.")
        raise InputError("There is no route on this board.")
    return question


def _table_task(problem: PathProblem, brief: Brief) -> Question:
    graph, forward, (about, view) = problem.graph, problem.fills_forward, _seen(problem, brief)
    if problem.sheet:
        forward, view = problem.rules.runs == 1, PathView(cell_names=True)
        about = ShownWork("path", problem, {"cell_names": True})

    def is_asked(each: Convention) -> bool:
        is_free = forward and not problem.charges_start
        wanted = "max" if problem.maximize else "min", forward, forward, is_free
        return wanted == (each.kind, each.forward, each.own_price, each.free_start)

    extreme = tr("the largest sum") if problem.maximize else tr("the smallest sum")
    if forward:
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
    flags = [Highlight(cell, "current") for cell in graph.start_cells]
    flags += (Highlight((r, c), "answer") for r, c in np.argwhere(graph.finishes).tolist())
    words = f"{setting(problem, view.names)} {asked}"
    return table_task(words, about, view, EXAMINER, is_asked, flags)


def _route_task(problem: PathProblem, brief: Brief) -> Question:
    require_at_most(problem.board.size, MAX_CELLS)
    if problem.rules.runs > 1:
        raise InputError(
            "A pupil draws one route, but these rules add up several runs. Choose one run in the "
            "Rules panel, or set another kind of task."
        )
    best, (about, view) = quick_table(problem).best_route(), _seen(problem, brief)
    if best is None or len(best.cells) < 2:
        raise InputError("There is no route on this board.")
    if problem.method is Method.LEE:
        asked = tr("Draw a route with the fewest moves.")
    elif problem.maximize:
        asked = tr("Draw a route with the largest sum.")
    else:
        asked = tr("Draw a route with the smallest sum.")
    return RouteQuestion(
        statement=f"{setting(problem, view.names)} {asked}",
        instruction=tr("Draw a route from the start with the mouse or the arrow keys."),
        about=about,
        problem=problem,
        best=best,
        name=view.names,
    )


def _predict_task(problem: PathProblem, brief: Brief) -> Question:
    about, view = _seen(problem, brief)
    aim = (
        tr("The largest sum is sought.") if problem.maximize else tr("The smallest sum is sought.")
    )
    if problem.method is Method.LEE:
        aim = tr("Lee's wave counts moves, whatever the prices.")
    words = f"{setting(problem, view.names)} {aim}"
    run, asking = partial(start_run, problem), partial(questions_on, name=view.names)
    return predict_task(about, problem.board.shape, run, asking, brief, words)


def _seen(problem: PathProblem, brief: Brief) -> tuple[ShownWork, PathView]:
    settings = brief.kept("cell_names")
    return ShownWork("path", replace(problem, sheet=""), settings), PathView(**settings)


def _solved(problem: PathProblem, settings: Settings) -> ShownWork:
    """By a method that is over at once, as plain recursion may never be."""
    quick = replace(problem, method=Method.CELLS) if problem.repeats_work else problem
    return ShownWork("path", replace(quick, sheet=""), settings, END)


def _by_hand(problem: PathProblem, random: Random) -> PathProblem:
    """Every variant of a board that is cut down has the same corners, enough for the runs."""
    if problem.rules.start == ANY_CORNER and problem.rules.runs > 1 and not is_for_hand(problem):
        small = variant_by_hand(problem.but(runs=1), Random(0))
        problem = with_corners_for(small, problem.rules.runs, Random(0))
    return variant_by_hand(problem, random)


QUESTIONS = Questions[PathProblem](
    FORMAT,
    {
        "answer": _totals_task,
        "table": _table_task,
        "route": _route_task,
        "trace": trace_back,
        "calls": count_calls,
        "predict": _predict_task,
    },
    variant_of,
    _by_hand,
    EXAMINER,
    variant_for={"calls": variant_to_count},
    training_variant=training_variant,
)
