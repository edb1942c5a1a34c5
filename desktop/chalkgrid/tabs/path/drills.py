"""Tasks on how the methods work: counting the calls of recursion, and tracing a route back."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.questions.question import (
    ChoiceQuestion,
    NumberQuestion,
    Unknown,
    UsualMistake,
    require_at_most,
)
from chalkgrid.questions.steps import AskedStep, StepsQuestion
from chalkgrid.questions.tasks import Brief
from chalkgrid.questions.verdict import RIGHT, Highlight, ShownWork, Verdict, wrong
from chalkgrid.solvers.path.answers import quick_table
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.state import RecursionState, WaveState
from chalkgrid.solvers.path.variants import fresh_like
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Cell, finish
from chalkgrid.solvers.shared.terrain import BLOCKED
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words.results import amount
from chalkgrid.tabs.path.words.statement import setting

_MAX_COUNTED_CELLS, _MAX_TRACED_CELLS = 36, 100


def count_calls(problem: PathProblem, brief: Brief) -> NumberQuestion:
    require_at_most(problem.board.size, _MAX_COUNTED_CELLS)
    if problem.method not in (Method.RECURSION, Method.MEMORY):
        raise InputError("This task needs recursion, with memory or without: choose that method.")
    end, best = finish(start_run(problem)), quick_table(problem).best_route()
    if best is None:
        raise InputError("There is no route on this board.")
    assert isinstance(end, RecursionState)
    settings, goal = brief.kept("cell_names"), best.cells[-1]
    how = tr("A recursive function asks each neighbour that it can step to for its cost.")
    if problem.method is Method.MEMORY:
        asked = tr("It remembers its answers. How many of its calls are answered from memory?")
        every = tr("That is every call. The first call for a cell has to work it out.")
        once = tr("That many cells are worked out. Count the calls that come after the first.")
        usual = [
            UsualMistake(end.work, "repeats", every),
            UsualMistake(end.cells_seen, "repeats", once),
        ]
        advice = tr("A cell is asked once from each cell that leads to it. Only the first is work.")
        value, framed = end.hits, []
    else:
        asked = tr("It remembers nothing. How many times is it called for the framed cell?")
        once = tr("It would be so with memory. Without it, every route to the cell asks again.")
        ways_in = len(quick_table(problem, forward=True).choice(goal).ways)
        each = tr("Its neighbours are asked many times, and each time they ask it again.")
        usual = [UsualMistake(1, "repeats", once), UsualMistake(ways_in, "repeats", each)]
        advice = tr("A cell is asked as often as the cells that lead to it are, added together.")
        value, framed = end.visits[goal], [Highlight(goal, "current")]
    about = ShownWork("path", problem, settings)
    return NumberQuestion(
        statement=f"{setting(problem, PathView(**settings).names)} {how} {asked}",
        instruction=tr("Work it out, and type the answer."),
        highlights=framed,
        about=about,
        unknowns=[Unknown(value, advice, tr("Calls"), str(value), lambda: usual)],
        solution=about._replace(settings={**settings, "panel": "tree"}, position=END),
    )


def variant_to_count(problem: PathProblem, random: Random) -> PathProblem:
    """Prices do not change the calls, so the board gains or loses a line."""
    rows, columns = (max(2, side + random.randint(-1, 1)) for side in problem.board.shape)
    return fresh_like(problem, random, (rows, columns))


def trace_back(problem: PathProblem, brief: Brief) -> StepsQuestion:
    """The board shows the finished table as if its totals were prices, so it has no arrows."""
    require_at_most(problem.board.size, _MAX_TRACED_CELLS)
    costs = quick_table(problem, forward=True)
    if problem.rules.go_round or (best := costs.best_route()) is None or len(best.cells) < 2:
        raise InputError("This task needs a route of moves that never lead back.")
    totals = np.where(costs.values == costs.worst, 0, costs.values)
    obstacles = problem.board.obstacles | (costs.values == costs.worst) * np.uint8(BLOCKED)
    drawn = replace(problem, board=Board(totals, obstacles))
    state, settings = WaveState(Costs(drawn)), brief.kept("cell_names")
    names = PathView(**settings).names

    def asked() -> Iterator[AskedStep]:
        for at in reversed(range(1, len(best.cells))):
            cell, known = best.cells[at], pairwise(best.cells[at:])
            question = ChoiceQuestion(
                statement=tr(
                    "Click the cell from which the best route enters {cell}.", cell=names(cell)
                ),
                verdict_on=partial(_judge_way_in, costs, cell),
                clicked=True,
                highlights=[
                    Highlight(cell, "current"),
                    *(Highlight(a, "answer", b) for a, b in known),
                ],
            )
            yield AskedStep(0, len(best.cells) - 1 - at, state, state, question)

    extreme = tr("the largest sum") if problem.maximize else tr("the smallest sum")
    told = tr(
        "Here the table is already filled in: in place of its price, each cell shows {extreme} "
        "from the start to it. Find the route that gives {total}.",
        extreme=extreme,
        total=amount(best.total),
    )
    about = ShownWork("path", problem, settings)
    return StepsQuestion(
        statement=f"{setting(problem, names)} {told}",
        about=about,
        drawn=drawn,
        solution=about._replace(problem=replace(problem, method=Method.ROWS), position=END),
        steps=list(asked()),
        shape=problem.board.shape,
        ending=[Highlight(a, "answer", b) for a, b in pairwise(best.cells)],
    )


def _judge_way_in(costs: Costs, cell: Cell, chosen: Cell | int) -> Verdict:
    choice = costs.choice(cell)
    way = next((each for each in choice.ways if each.cell == chosen), None)
    if way is None:
        ways_in = [Highlight(each.cell, "read", cell) for each in choice.ways]
        return wrong("step", tr("No step leads here from that cell."), ways_in)
    if way.total == choice.cost:
        return RIGHT
    why = tr(
        "From there the cell would have {total}, but it has {right}.",
        total=amount(way.total),
        right=amount(choice.cost),
    )
    return wrong("extreme", why, [Highlight(way.cell, "rejected", to) for to in (None, cell)])
