"""Cheapest Path on paper."""

from dataclasses import replace
from random import Random

from chalkgrid.language import tr
from chalkgrid.solvers.path.answers import aims_of, quick_table
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.solvers.path.variants import exam_variant, fresh_like, variant_of
from chalkgrid.solvers.shared.squares import cell_name, column_name
from chalkgrid.tabs.frame.exercise import Blank, Exercise, too_large_to_print
from chalkgrid.tabs.frame.printed_grid import GridPrint, cells_in
from chalkgrid.tabs.path.words import rules
from chalkgrid.tabs.path.words.results import amount, spelled

_LARGEST_SIDE = 40
_MAX_CELLS_BY_HAND, _LONGEST_SIDE_BY_HAND = 120, 15
_SIDE_BY_HAND, _MAZE_SIDE_BY_HAND = 6, 10
_DEAREST_BY_HAND = 9


def variant_by_hand(problem: PathProblem, random: Random) -> PathProblem:
    """A board that is too large to fill in by hand gives way to a small one."""
    board = problem.board
    if _is_for_hand(problem):
        return variant_of(problem, random)
    if problem.has_lectures_rules and problem.exam:
        return exam_variant(problem, random.randrange(2**32), 0, _SIDE_BY_HAND, _DEAREST_BY_HAND)
    side = _MAZE_SIDE_BY_HAND if _counts_moves(problem) else _SIDE_BY_HAND
    return fresh_like(problem, random, (min(board.rows, side), min(board.columns, side)))


def task_of(problem: PathProblem, on_blocks: str) -> str:
    """Everything that decides the answer, for a pupil who has only the board beside it."""
    board, parts = problem.board, [rules.rules_sentence(problem, cell_name)]
    if board.wall_count:
        parts.append(tr("Thick lines are walls."))
    if board.blocked_count:
        parts.append(on_blocks)
    if problem.finish == DEAD_ENDS:
        parts.append(tr("A dead end is a cell from which no step can be made."))
    if problem.method is not Method.LEE:
        parts.append(rules.convention(problem))
    return " ".join([*parts, rules.question(problem)])


def exercise(problem: PathProblem) -> Exercise:
    if max(problem.board.shape) > _LARGEST_SIDE:
        raise too_large_to_print()
    aims, board = aims_of(problem), _board(problem)
    # The key's table runs the way that the class was shown; the sums are the same either way.
    tables = [quick_table(aim, aim.fills_forward) for aim in aims]
    routes = [table.best_route() for table in tables]
    digits = max(map(len, board.texts.values()), default=1)
    figures = [board.figure(min(14, 9.5 + 0.5 * digits), (tr("prices") if board.texts else ""))]
    task = task_of(problem, tr("Crossed cells are blocked."))
    solved = []
    for aim, table, route in zip(aims, tables, routes, strict=True):
        known = cells_in((table.values != table.worst) & problem.graph.reachable)
        sums = {cell: amount(table[cell]) for cell in known}
        filled = replace(board, texts=sums, shaded=route.cells if route else ())
        solved.append(filled.figure(4 + max(map(len, sums.values()), default=1), _caption(aim)))
        if _is_for_hand(problem) and board.texts:
            figures.append(replace(board, texts={}).figure(figures[0].cell_mm, _caption(aim)))
    if _is_for_hand(problem):
        task += " " + (
            tr("Fill in the tables and draw both routes.")
            if problem.exam
            else tr("Fill in the table and draw the route.")
        )
    blanks = [
        Blank(_sought(aim), amount(route.total) if route else tr("No route"))
        for aim, route in zip(aims, routes, strict=True)
    ]
    remark = "; ".join(_way(route) for route in routes if route and _is_for_hand(problem))
    return Exercise(task, figures, blanks, remark, solved * _is_for_hand(problem))


def _is_for_hand(problem: PathProblem) -> bool:
    board = problem.board
    return board.size <= _MAX_CELLS_BY_HAND and max(board.shape) <= _LONGEST_SIDE_BY_HAND


def _counts_moves(problem: PathProblem) -> bool:
    """Then prices would only be noise, and the board itself is the table."""
    return problem.method is Method.LEE and not problem.rules.forbid


def _board(problem: PathProblem) -> GridPrint:
    """Dead ends are not marked: finding them is part of the task."""
    board, graph = problem.board, problem.graph
    priced = [] if _counts_moves(problem) else cells_in(board.free)
    return GridPrint(
        board,
        [str(row + 1) for row in range(board.rows)],
        [column_name(column + 1) for column in range(board.columns)],
        texts={cell: amount(board.price(cell)) for cell in priced},
        starts=graph.start_cells,
        finishes=[] if problem.finish == DEAD_ENDS else cells_in(graph.ends),
    )


def _sought(aim: PathProblem) -> str:
    if aim.method is Method.LEE:
        return tr("Number of moves")
    return tr("Largest sum") if aim.maximize else tr("Smallest sum")


def _caption(aim: PathProblem) -> str:
    if aim.method is Method.LEE:
        return tr("moves from the start")
    if aim.fills_forward:
        return tr("the most from the start") if aim.maximize else tr("the least from the start")
    return tr("the most still ahead") if aim.maximize else tr("the least still ahead")


def _way(route: Route) -> str:
    return f"{cell_name(route.cells[0])} {spelled(route)}"
