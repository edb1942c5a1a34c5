"""Every right way to write a table for a problem."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.counting import path_tables
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.judging.convention import (
    Access,
    Convention,
    Neighbour,
    counting_conventions,
    one_move_away,
    order_for,
)
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.order import Order
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

MAX_JUDGED_CELLS = 100_000
_MAX_SINGLE_FINISHES = 6


def usual_conventions(problem: PathProblem) -> list[Convention]:
    """The totals from the start, which is how a spreadsheet is nearly always filled."""
    return _from_the_start(_ruled(problem))


def conventions_of(problem: PathProblem) -> list[Convention]:
    """The usual ones come first, so that a table which fits several is read in the usual way."""
    ruled = _ruled(problem)
    conventions = [*_from_the_start(ruled), *_counting(ruled)]
    for other in (ruled, *_other_finishes(ruled)):
        conventions += (each for aim in _aims(other) for each in _backward(aim))
        conventions += list(_counting(other))[1:] if other is not ruled else ()
    return [convention for convention in conventions if convention.cells]


def repriced(problem: PathProblem, like: Convention, prices: Numbers) -> Convention | None:
    """The same kind of table with the same walls. None where prices decide which steps exist."""
    forbid = problem.rules.forbid
    if like.kind == "count" or (forbid and forbid.names & {"value", "previous"}):
        return None
    with suppress(InputError):
        board = Board(
            np.rint(np.nan_to_num(prices) * UNIT).astype(np.int64), problem.board.obstacles
        )
        aim = replace(_ruled(problem), board=board, maximize=like.kind == "max")
        found = _forward(aim, like.optional) if like.forward else _backward(aim)
        return next((each for each in found if each.style == like.style), None)
    return None


def _from_the_start(ruled: PathProblem) -> list[Convention]:
    pockets = ruled.graph.reachable & np.isnan(totals_of(ruled, False))
    return [each for aim in _aims(ruled) for each in _forward(aim, pockets) if each.cells]


def require_table(problem: PathProblem) -> None:
    if problem.rules.go_round:
        raise InputError("Where moves can go round, there is no table of working to check.")
    if problem.board.size > MAX_JUDGED_CELLS:
        raise InputError("A table is checked on at most {limit} cells.", limit=MAX_JUDGED_CELLS)


def _ruled(problem: PathProblem) -> PathProblem:
    """With every choice of the exam's spelled out as a rule, once it is known to have a table."""
    require_table(problem)
    return replace(
        problem,
        method=Method.DIAGONALS,
        exam=False,
        rules=replace(problem.rules, finish=problem.finish),
    )


def _aims(problem: PathProblem) -> tuple[PathProblem, PathProblem]:
    return problem, problem.opposite()


def _other_finishes(problem: PathProblem) -> Iterator[PathProblem]:
    """A backward table is often made for one finish at a time, or for the far corner alone."""
    if problem.finish in (DEAD_ENDS, problem.rules.opposite) and not problem.board.is_open:
        cells = np.argwhere((dead := problem.but(finish=DEAD_ENDS)).graph.finishes).tolist()
        if len(cells) > 1:
            yield (
                dead if problem.finish != DEAD_ENDS else problem.but(finish=problem.rules.opposite)
            )
            for row, column in cells[:_MAX_SINGLE_FINISHES]:
                yield problem.but(finish=(row, column))


def totals_of(problem: PathProblem, forward: bool) -> Numbers:
    """The solver's table, with NaN where no route comes."""
    costs = solve(problem, forward)
    return np.where(
        (costs.values != costs.worst) & problem.graph.reachable, costs.values / UNIT, np.nan
    )


def _forward(problem: PathProblem, pockets: Mask) -> Iterator[Convention]:
    graph, prices = problem.graph, problem.graph.charges / UNIT
    totals = cache(lambda charged: totals_of(replace(problem, count_start=charged), True))
    for charged, own_price in ((True, True), (False, True), (True, False)):
        if own_price or graph.entry_scores is not None:
            shift = -prices * (not own_price)
            expected = totals(charged) + shift
            own = np.where(graph.starts, prices * charged + shift, np.nan)
            answers = np.where(graph.ends, -shift, np.nan)
            yield _summing(
                problem, True, own_price, expected, pockets, own, answers, shift, not charged
            )


def _backward(problem: PathProblem) -> Iterator[Convention]:
    graph, prices = problem.graph, problem.graph.charges / UNIT
    costs = totals_of(problem, False)
    for own_price in (True, False):
        shift = prices * own_price
        own, answers = (
            np.where(graph.ends, shift, np.nan),
            np.where(graph.starts, prices - shift, np.nan),
        )
        nowhere = np.zeros(costs.shape, bool)
        yield _summing(
            problem, False, own_price, costs + shift, nowhere, own, answers, shift, False
        )


def _summing(
    problem: PathProblem,
    forward: bool,
    own_price: bool,
    expected: Numbers,
    optional: Mask,
    own: Numbers,
    answers: Numbers,
    shift: Numbers,
    free_start: bool,
) -> Convention:
    """`shift` is what the table has in each cell beyond the solver's own number."""
    return Convention(
        "max" if problem.maximize else "min",
        forward,
        own_price,
        expected,
        optional,
        own,
        problem.graph.charges / UNIT,
        answers,
        _neighbours(problem.graph, forward, ~np.isnan(expected), shift),
        _order(problem.graph, forward),
        free_start,
        problem.board.prices / UNIT,
        problem.rules.runs,
    )


def _counting(problem: PathProblem) -> Iterator[Convention]:
    graph = problem.graph
    ends = graph.starts, graph.ends
    return counting_conventions(
        *path_tables(graph), ends, partial(_neighbours, graph), partial(_order, graph)
    )


def _order(graph: MoveGraph, forward: bool) -> Order:
    assert graph.heading
    return order_for(graph.board.shape, graph.rules.steps, graph.heading, forward)


def _neighbours(
    graph: MoveGraph, forward: bool, counted: Mask, shift: Numbers | None = None
) -> Callable[[Cell], list[Neighbour]]:
    """Without a `shift`, steps add nothing."""
    board, has_bans = graph.board, graph.rules.forbid or graph.rules.through

    @cache
    def unbanned(walls: bool) -> MoveGraph:
        rules = replace(graph.rules, forbid=None, through=None)
        with suppress(InputError):
            return MoveGraph(board if walls else Board(board.prices), rules, graph.finish)
        return graph

    def neighbour(cell: Cell, other: Cell) -> Neighbour:
        step, on_board = (other, cell) if forward else (cell, other), board.holds(other)
        score = graph.score(*step) if on_board else None
        access: Access = "open" if score is not None and counted[other] else "border"
        if on_board and score is None:
            is_banned = has_bans and unbanned(True).score(*step) is not None
            access, score = "forbidden" if is_banned else "wall", unbanned(False).score(*step)
        if shift is None:
            return Neighbour(other, 0, access)
        entered = graph.charges.item(cell) if forward else 0
        adds = (entered if score is None else score) / UNIT + shift.item(cell)
        return Neighbour(other, adds - (shift.item(other) if on_board else 0), access)

    @cache
    def neighbours(cell: Cell) -> list[Neighbour]:
        return [
            neighbour(cell, other)
            for other in one_move_away(cell, graph.rules.steps, board.shape, forward)
        ]

    return neighbours
