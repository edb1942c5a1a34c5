"""Which listing solves the problem on screen, its data, and its live variables."""

import re
from dataclasses import replace

from chalkgrid.solvers.path.problem import RIVALS, SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.state import PathState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import Call, Finish, Follow, Hit, Return, Settle, Solve, Wave
from chalkgrid.solvers.shared.board import UNIT, exact
from chalkgrid.solvers.shared.moves import DOWN, RIGHT, Move
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.listing import Listing
from chalkgrid.tabs.frame.narrator import Figures
from chalkgrid.tabs.path.listings.data import listed, unit_of
from chalkgrid.tabs.path.listings.exactness import floats_can_solve
from chalkgrid.tabs.path.listings.lecture import lecture_data
from chalkgrid.tabs.path.listings.steps import steps_data
from chalkgrid.tabs.path.listings.table import table_listing
from chalkgrid.tabs.path.words.results import amount

_FILES = {Method.CELLS: "waves", Method.A_STAR: "a_star"}
_PRINTED = {
    "py": (r"""print\(([^"]+)\)""", r"print(\1 / {factor})"),
    "cs": (r"""WriteLine\(([^"]+)\)""", r"WriteLine(\1 / {factor}m)"),
    "pas": (r"writeln\(([^']+)\)", r"writeln(\1 / {factor}:0:{decimals})"),
    "cpp": (r"""cout << ([^"]+) << endl""", r"cout.precision(15); cout << \1 / {factor}.0 << endl"),
}
"""How each language prints a sum, and how it prints that sum divided."""


def _listed_method(problem: PathProblem) -> Method:
    """In a race it is the first rival."""
    return RIVALS[problem.method][0] if problem.method in RIVALS else problem.method


def name_of(problem: PathProblem) -> str:
    method = _listed_method(problem)
    is_general = not (problem.has_lectures_rules or method in SEARCHES)
    return f"path/{'any_' if is_general else ''}{_FILES.get(method, method)}"


def data(problem: PathProblem, language: str) -> dict[str, str]:
    if problem.has_lectures_rules:
        return lecture_data(problem, language)
    return steps_data(replace(problem, method=_listed_method(problem)))


def _is_written(problem: PathProblem) -> bool:
    """Whether it is a table whose listing has no file, but is written for the rules."""
    if problem.rules.runs > 1:
        return problem.method in (Method.CELLS, Method.WAVES)
    return problem.fills_forward and problem.method not in SEARCHES


def written_in(problem: PathProblem) -> list[str]:
    """The languages of such a listing. One that would give another answer is not offered."""
    if not _is_written(problem):
        return []
    graph = listed(problem).graph
    return [
        "py",
        *(["cpp"] if floats_can_solve(graph) else []),
        *([] if problem.rules.has_formulas else ["cs", "pas"]),
    ]


def written(problem: PathProblem, language: str) -> Listing | None:
    return table_listing(problem, language) if _is_written(problem) else None


def with_true_answer(listing: Listing, problem: PathProblem, language: str) -> Listing:
    """A program that counts in tenths or less divides its sum as it prints it."""
    factor, at = UNIT // unit_of(problem), listing.tags.get("answer")
    if factor == 1 or at is None or language not in _PRINTED:
        return listing
    printing, divided = _PRINTED[language]
    wanted = divided.format(factor=factor, decimals=problem.board.decimals)
    line = re.sub(printing, wanted, listing.lines[at])
    return listing._replace(lines=(*listing.lines[:at], line, *listing.lines[at + 1 :]))


def variables(state: PathState) -> Figures:
    state = state.sides[0]
    step, costs, unit = state.step, state.costs, unit_of(state.problem)
    is_lectures = state.problem.has_lectures_rules and not costs.forward
    is_table = _is_written(state.problem)

    def number(millionths: int | None) -> str:
        if millionths is None:
            return "-∞" if state.problem.maximize else "∞"
        text = f"{exact(millionths * (UNIT // unit)):f}"
        return text if unit == UNIT else f"{text} ({amount(millionths)})"

    def at(cell: Cell) -> list[tuple[str, str]]:
        return [("i", str(cell[0] + 1)), ("j", str(cell[1] + 1))]

    def through(cell: Cell, move: Move) -> str:
        score = costs.graph.score(cell, move.leads(cell))
        onward = None if score is None else costs[move.leads(cell)]
        return number(None if score is None or onward is None else score + onward)

    match step:
        case Settle(cell):
            return [*at(cell), ("total[i, j]", number(costs[cell]))]
        case Solve(cell) if is_table:
            return [*at(cell), ("best[i][j]", number(costs[cell]))]
        case Solve(cell) | Return(cell) if is_lectures:
            wave = [("wave", str(state.wave))] if isinstance(state, WaveState) else []
            ways = [("down", through(cell, DOWN)), ("right", through(cell, RIGHT))]
            return [*wave, *at(cell), *(ways if step.line != "finish" else [])]
        case Call(_, move) if move:
            assert isinstance(state, RecursionState)
            caller = state.calls[-2]
            return [
                *at(caller),
                *([("down", through(caller, DOWN))] if is_lectures and move == RIGHT else []),
            ]
        case Solve(cell) | Return(cell) | Hit(cell):
            return [*at(cell), ("cost", number(costs[cell]))]
        case Wave(wave_number) if is_table:
            diagonals = {(1, 1): wave_number + 2, (-1, -1): sum(state.board.shape) - wave_number}
            return [("d", str(diagonals.get(state.problem.order.heading, wave_number)))]
        case Wave(wave_number):
            return [("wave", str(wave_number))]
        case Follow(route, length) if is_lectures:
            return at(route.cells[length - 2])
        case Follow(route) | Finish(route):
            return [
                ("total" if is_lectures else "answer", number(route.grand_total if route else None))
            ]
    return [("M", str(state.board.rows)), ("N", str(state.board.columns))]
