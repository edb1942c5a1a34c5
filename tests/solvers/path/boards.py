"""Random problems, and a brute force that walks every route and shares nothing with the solvers."""

from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
from hypothesis import reject
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.formula import parse_formula
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import PLACES, Rules, parse_moves
from chalkgrid.solvers.shared.board import Board

PRICES = [st.integers(0, 2).map(lambda n: n * 100_000), st.integers(-(10**15), 10**15)]
SMALL_PRICES = [st.integers(0, 6).map(lambda n: n * 10**6), PRICES[0]]
SIGNED_PRICES = st.integers(-5, 9).map(lambda n: n * 10**6)
FORWARD = [
    *("R D", "R U", "L D", "D R", "R D RD", "LD D RD", "D RD", "R* D*", "R D RD*", "L* U", "R"),
    *("RRD RDD", "RRU RRD RUU RDD", "RRD RDD RRU LDD", "R RR D", "R LD", "LLD R", "U RD"),
]
ROUND = ["R L U D", "R L U D RD RU LD LU", "R L D", "R* L* D", "RRD LLU RDD LUU", "R U LD"]
SCORES = [
    "value if value % 2 == 0 else 0",
    "abs(value - previous)",
    "2 * value if right and down else value",
    "(value + 1) // 2",
    "value * (value % 2) + row",
    "value / 2 + abs(right) * column",
    "max(value, previous, 1) ** 2",
    "1",
]
FORBIDS = [
    "value > 4",
    "value <= previous - 3",
    "value == 0",
    "row == 2 and column % 2",
    "right > 1",
]


@st.composite
def boards(draw, most_side=5, prices=PRICES):
    rows, columns = draw(st.integers(1, most_side)), draw(st.integers(1, most_side))
    obstacles = draw(st.sampled_from([[0], [0] * 8 + [1, 2, 3], [0] * 12 + [1, 2, 3, 4, 5]]))

    def table(cells, kind):
        drawn = draw(st.lists(cells, min_size=rows * columns, max_size=rows * columns))
        return np.array(drawn, kind).reshape(rows, columns)

    return Board(
        table(draw(st.sampled_from(prices)), np.int64), table(st.sampled_from(obstacles), np.uint8)
    )


def problems(most_side=5, **fixed):
    """Under the lecture's rules."""
    flags = dict.fromkeys(["maximize", "count_start", "exam"], st.booleans())
    return st.builds(PathProblem, **{"board": boards(most_side), **flags, **fixed})


@st.composite
def ruled_problems(draw, most_side=4, go_round=False):
    board = draw(boards(most_side, SMALL_PRICES + [SIGNED_PRICES] * (not go_round)))
    cells = st.tuples(st.integers(0, board.rows - 1), st.integers(0, board.columns - 1))
    places = st.sampled_from(PLACES) | cells
    moves = st.sampled_from(ROUND if go_round else FORWARD).map(parse_moves)
    rules = Rules(
        draw(st.sampled_from(["top-left", "corners"]) | places),
        draw(st.none() | places | st.just("dead-ends")),
        draw(moves if go_round else st.none() | moves),
        parse_formula(draw(st.just("value") | st.sampled_from(SCORES))),
        draw(st.none() | st.sampled_from(FORBIDS).map(parse_formula)),
    )
    maximize, exam = (not go_round and draw(st.booleans()) for _ in range(2))
    try:
        return PathProblem(
            board, maximize=maximize, count_start=draw(st.booleans()), exam=exam, rules=rules
        )
    except InputError:
        reject()


def cells_of(board):
    return list(product(range(board.rows), range(board.columns)))


def is_free(board, cell):
    inside = 0 <= cell[0] < board.rows and 0 <= cell[1] < board.columns
    return inside and board.obstacles[cell] < 4


def is_in(board, place, cell):
    if isinstance(place, tuple):
        return cell == place
    sides = {
        "top": cell[0] == 0,
        "bottom": cell[0] == board.rows - 1,
        "left": cell[1] == 0,
        "right": cell[1] == board.columns - 1,
    }
    return all(sides[side] for side in place.split("-"))


def staircase(board, cell, to):
    row, column = cell
    down, right = int(np.sign(to[0] - row)), int(np.sign(to[1] - column))
    return (
        cell == to
        or bool(right and not board.obstacles[row, min(column, column + right)] & 1
                and staircase(board, (row, column + right), to))
        or bool(down and not board.obstacles[min(row, row + down), column] & 2
                and staircase(board, (row + down, column), to))
    )  # fmt: skip


def worked_out(formula, board, cell, to):
    """By Python itself, in fractions."""
    value, previous = (Fraction(int(board.prices[each]), 10**6) for each in (to, cell))
    names = {"value": value, "previous": previous, "row": to[0] + 1, "column": to[1] + 1}
    return eval(formula.text, {"right": to[1] - cell[1], "down": to[0] - cell[0], **names})


def ahead(problem, cell):
    board, forbid = problem.board, problem.rules.forbid
    for right, up, slides in problem.rules.steps:
        at = cell
        while is_free(board, to := (at[0] - up, at[1] + right)) and staircase(board, at, to):
            if not (forbid and worked_out(forbid, board, cell, to)):
                yield to
            if not slides:
                break
            at = to


def walks(problem, walk):
    """Every walk that goes on from this one and repeats no cell; earlier moves come first."""
    if is_free(problem.board, walk[-1]):
        yield walk
        for cell in ahead(problem, walk[-1]):
            if cell not in walk:
                yield from walks(problem, (*walk, cell))


def starts_of(problem):
    board, start = problem.board, problem.rules.start
    if start != "corners":
        return [cell for cell in cells_of(board) if is_in(board, start, cell)]
    free = [cell for cell in cells_of(board) if is_free(board, cell)]
    entered = {to for cell in free for to in ahead(problem, cell)}
    return [cell for cell in free if cell not in entered]


def all_walks(problem):
    return [walk for start in starts_of(problem) for walk in walks(problem, (start,))]


@st.composite
def problems_with_runs(draw, most_side=4):
    """With a compulsory cell, several runs, or both. Most of them have an answer."""
    problem = draw(
        problems(most_side, board=boards(most_side, SMALL_PRICES)) | ruled_problems(most_side)
    )
    problem = problem.but(start=draw(st.sampled_from([problem.rules.start, "corners", "top"])))
    passed = sorted({cell for walk in routes_of(problem) for cell in walk})
    cells = st.sampled_from(passed or cells_of(problem.board))
    through = draw(st.none() | cells | st.sampled_from(cells_of(problem.board)))
    return problem.but(through=through, runs=draw(st.integers(1 if through else 2, 3)))


def routes_of(problem):
    through = problem.rules.through
    whole = (walk for walk in all_walks(problem) if is_finish(problem, walk[-1]))
    return [walk for walk in whole if through is None or through in walk]


def sum_of_runs(problem):
    """By trying every choice of different starts."""
    best, totals = max if problem.maximize else min, {}
    for walk in routes_of(problem):
        totals.setdefault(walk[0], []).append(total_of(problem, walk))
    choices = combinations(map(best, totals.values()), problem.rules.runs)
    return best(map(sum, choices), default=None)


def is_finish(problem, cell):
    if problem.finish == "dead-ends":
        return not list(ahead(problem, cell))
    return is_in(problem.board, problem.finish, cell)


def cost_of(problem, walk):
    score, board = problem.rules.score, problem.board
    return round(sum(worked_out(score, board, *step) for step in pairwise(walk)) * 10**6)


def total_of(problem, walk):
    score, board, start = problem.rules.score, problem.board, walk[0]
    plain = any(name in score.text for name in ("previous", "right", "down"))
    charge = (
        int(board.prices[start]) if plain else round(worked_out(score, board, start, start) * 10**6)
    )
    return cost_of(problem, walk) + charge * (problem.count_start or problem.exam)


def brute_force(problem, start=None):
    """The best total, and all the routes that have it; from a given cell, the best cost."""
    every = all_walks(problem) if start is None else walks(problem, (start,))
    worth = total_of if start is None else cost_of
    sums = {walk: worth(problem, walk) for walk in every if is_finish(problem, walk[-1])}
    best = (max if problem.maximize else min)(sums.values(), default=None)
    return best, [walk for walk, total in sums.items() if total == best]


def forward_table(problem):
    best, totals = max if problem.maximize else min, {}
    for walk in all_walks(problem):
        total = total_of(problem, walk)
        totals[walk[-1]] = best(total, totals.get(walk[-1], total))
    return totals
