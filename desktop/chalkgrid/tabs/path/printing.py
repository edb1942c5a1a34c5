"""Cheapest Path on paper."""

from dataclasses import replace

from chalkgrid.language import tr
from chalkgrid.solvers.path.answers import aims_of, best_runs, quick_table
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS
from chalkgrid.solvers.path.variants import (
    counts_moves,
    is_for_hand,
)
from chalkgrid.solvers.shared.squares import cell_name, column_name
from chalkgrid.tabs.frame.exercise import Exercise, too_large_to_print
from chalkgrid.tabs.frame.printed_grid import GridPrint, cells_in
from chalkgrid.tabs.path.questions import find_totals
from chalkgrid.tabs.path.words.results import amount, spelled

_LARGEST_SIDE = 40


def exercise(problem: PathProblem) -> Exercise:
    if max(problem.board.shape) > _LARGEST_SIDE:
        raise too_large_to_print()
    aims, board = aims_of(problem), _board(problem)
    # The key's table runs the way that the class was shown; the sums are the same either way.
    tables = [quick_table(aim, aim.fills_forward) for aim in aims]
    routes = [best_runs(table) for table in tables]
    digits = max(map(len, board.texts.values()), default=1)
    figures = [board.figure(min(14, 9.5 + 0.5 * digits), (tr("prices") if board.texts else ""))]
    solved = []
    for aim, table, route in zip(aims, tables, routes, strict=True):
        known = cells_in((table.values != table.worst) & problem.graph.reachable)
        sums = {cell: amount(table[cell]) for cell in known}
        shaded = [cell for run in route.runs for cell in run.cells] if route else []
        filled = replace(board, texts=sums, shaded=shaded)
        solved.append(filled.figure(4 + max(map(len, sums.values()), default=1), _caption(aim)))
        if is_for_hand(problem) and board.texts:
            figures.append(replace(board, texts={}).figure(figures[0].cell_mm, _caption(aim)))
    question = find_totals(problem, {"cell_names": True})
    if not is_for_hand(problem):
        return Exercise("answer", question, "", figures)
    filling = tr("Fill in the table and draw the route.")
    if problem.exam:
        filling = tr("Fill in the tables and draw both routes.")
    if problem.rules.runs > 1:
        filling = tr("Work out the best sum from each cell, and draw the route of each run.")
    remark = "; ".join(_way(run) for route in routes if route for run in route.runs)
    return Exercise("answer", question, filling, figures, remark, solved)


def _board(problem: PathProblem) -> GridPrint:
    """Corner starts and dead ends are not marked: finding them is part of the task."""
    board, graph = problem.board, problem.graph
    priced = [] if counts_moves(problem) else cells_in(board.free)
    return GridPrint(
        board,
        [str(row + 1) for row in range(board.rows)],
        [column_name(column + 1) for column in range(board.columns)],
        texts={cell: amount(board.price(cell)) for cell in priced},
        starts=[] if problem.rules.start == ANY_CORNER else cells_in(graph.start_flags),
        finishes=[] if problem.finish == DEAD_ENDS else cells_in(graph.end_flags),
    )


def _caption(aim: PathProblem) -> str:
    if aim.method is Method.LEE:
        return tr("moves from the start")
    if aim.fills_forward:
        return tr("the most from the start") if aim.maximize else tr("the least from the start")
    return tr("the most still ahead") if aim.maximize else tr("the least still ahead")


def _way(route: Route) -> str:
    return f"{cell_name(route.cells[0])} {spelled(route)}"
