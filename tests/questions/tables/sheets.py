"""Pupils' sheets, filled in by plain loops over the brute force's own steps."""

from functools import cache

import numpy as np

from chalkgrid.questions.tables.judgement import judge_work
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.working import PupilWork, with_texts
from chalkgrid.tabs.path.questions import EXAMINER
from tests.solvers.path.boards import ahead, cells_of, is_finish, starts_of, worked_out

BEST = {"max": max, "min": min}


def exam_problem(random, side=7, **rules):
    """With a few walls, and prices that give every ready ban something to forbid."""
    state = np.random.RandomState(random.randrange(2**32))
    prices = state.randint(1, 104, (side, side))
    prices[state.randint(2, side), state.randint(2, side)] = 0
    walls = np.zeros((side, side), np.uint8)
    walls[1:-1, 1:-1] = state.choice([0] * 12 + [1, 2], (side - 2, side - 2))
    return PathProblem(Board(prices * 10**6, walls), exam=True, rules=Rules().given(rules))


def price(problem, cell):
    return problem.board.price(cell) // 10**6


def table_of(problem, kind, slip=lambda cell, ways, right: right):
    """From the start. `slip` has the last word on each cell, given the way from each source."""
    board, score, starts = problem.board, problem.rules.score, starts_of(problem)
    sources = {cell: [] for cell in cells_of(board)}
    for cell in cells_of(board):
        for to in ahead(problem, cell):
            sources[to].append(cell)

    @cache
    def total(cell):
        ways = {
            other: total(other) + int(worked_out(score, board, other, cell))
            for other in sources[cell]
            if total(other) is not None
        }
        if cell in starts:
            own = score.reads_the_step and price(problem, cell)
            ways[cell] = own or int(worked_out(score, board, cell, cell))
        return slip(cell, ways, BEST[kind](ways.values())) if ways else None

    return {cell: total(cell) for cell in sources if total(cell) is not None}


def table_to_the_finish(problem, kind):
    """With each cell's own price, whether or not a route comes to it."""

    @cache
    def total(cell):
        return price(problem, cell) + BEST[kind](map(total, ahead(problem, cell)), default=0)

    return {cell: total(cell) for cell in cells_of(problem.board)}


def answer_of(problem, kind):
    table = table_of(problem, kind)
    return BEST[kind](total for cell, total in table.items() if is_finish(problem, cell))


def sheet_of(problem, tables, extra=None, formula=None):
    """The tables one under another from B3, two rows apart."""
    texts, formulas = dict(extra or {}), {}
    for number, table in enumerate(tables):
        top = 2 + number * (problem.board.rows + 2)
        for (row, column), total in table.items():
            texts[top + row, 1 + column] = total
            formulas[top + row, 1 + column] = (
                formula((row, column), top + row + 1) if formula else ""
            )
    cells = with_texts((), {cell: str(text) for cell, text in texts.items()})
    return PupilWork(cells, "Sheet", with_texts((), formulas) if formula else ())


def judged(problem, *works, ask=()):
    return judge_work(EXAMINER, problem, works, ask)
