"""Tables written as pupils write them, by plain loops over the brute force's own steps."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from chalkgrid.questions.tables.finding import find_tables
from chalkgrid.solvers.kings.conventions import conventions_of as kings_conventions
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.conventions import conventions_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.squares import Square
from tests.solvers.path.boards import ahead, cells_of, is_finish, is_free, is_in, worked_out

RULES = [
    {},
    {"start": "bottom-left"},
    {"moves": "R D RD"},
    {"start": "top", "finish": "bottom"},
    {"moves": "R* D*"},
    {"score": "value + value % 2"},
    {"forbid": "value > 93"},
]
STYLES = list(product(["max", "min", "count"], [True, False], [True, False]))


def random_problem(random, most=100):
    while True:
        state = np.random.RandomState(random.randrange(2**32))
        shape = state.randint(4, 8, 2)
        obstacles = state.choice([0] * 24 + [1, 2, 3, 4], shape).astype(np.uint8)
        board = Board(state.randint(1, most, shape) * 10**6, obstacles)
        problem = PathProblem(
            board, exam=random.random() < 0.5, rules=Rules().given(random.choice(RULES))
        )
        routed = written(problem, "max", False, True).keys() & written(problem, "max", True, True)
        if len(routed) > 0.5 * board.size:
            return problem


def written(problem, kind, forward, own_price, planted=None):
    """By recursion over the steps. `planted` gives one cell another number."""
    board, score, table = problem.board, problem.rules.score, {}
    free = [cell for cell in cells_of(board) if is_free(board, cell)]
    steps = [(cell, to) for cell in free for to in ahead(problem, cell)]
    fold = {"max": max, "min": min, "count": sum}[kind]

    def worth(cell):
        return 0 if kind == "count" else worked_out(score, board, cell, cell)

    def value(cell):
        if cell not in table:
            others = [step[not forward] for step in steps if step[forward] == cell]
            ways = [value(o) + worth(o) * (not own_price) for o in others if value(o) is not None]
            if is_in(board, problem.rules.start, cell) if forward else is_finish(problem, cell):
                ways.append(int(kind == "count"))
            table[cell] = fold(ways) + worth(cell) * own_price if ways else None
            table[cell] = planted[1] if planted and planted[0] == cell else table[cell]
        return table[cell]

    return {cell: value(cell) for cell in free if value(cell) is not None}


def on_a_sheet(problem, table, random, filler=None):
    """Among a title, a copy of the prices and other numbers; and where its corner is."""
    rows = problem.board.rows
    top, left = random.randint(rows + 2, rows + 4), random.randint(0, 3)
    filler = random.choice(["", "0", "-1", "#", "1000000"]) if filler is None else filler
    sheet = [[""] * 24 for _ in range(top + rows + 3)]
    for row, column in cells_of(problem.board):
        sheet[row][column] = str(problem.board.price((row, column)) // 10**6)
        sheet[top + row][left + column] = str(table.get((row, column), filler))
        sheet[top + row][14 + column] = str(random.randint(1, 500))
    sheet[-1][:2] = "Answer", "123"
    return PupilWork(tuple(map(tuple, sheet))), (top, left)


@pytest.mark.parametrize(("kind", "forward", "own_price"), STYLES)
def test_a_right_table_passes_in_every_convention_and_nothing_else_is_found(
    kind, forward, own_price
):
    random = Random(1)
    for _ in range(12):
        problem = random_problem(random, random.choice([4, 100]))
        working, corner = on_a_sheet(problem, written(problem, kind, forward, own_price), random)
        verdicts = find_tables([working], conventions_of(problem))
        assert [(each.placing.corner, each.is_right) for each in verdicts] == [(corner, True)]


def plantings(problem, table, kind, reason):
    """For a forward table with own prices: a cell, and what this mistake puts there."""
    board, best = problem.board, max if kind == "max" else min
    for cell, right in table.items():
        own = worked_out(problem.rules.score, board, cell, cell)
        sources = [other for other in table if cell in ahead(problem, other)]
        behind = [move.times(-1).leads(cell) for move in problem.rules.steps]
        walled = [other for other in behind if other in table and other not in sources]
        value = {
            "wall": walled and not problem.rules.forbid and best(right, table[walled[0]] + own),
            "border": sources and any(not board.holds(other) for other in behind) and own,
            "extreme": sources and {max: min, min: max}[best](map(table.get, sources)) + own,
            "own_price": len(sources) > 1 and right - own,
            "other": sources and right + 1001,
        }[reason]
        if value and value != right:
            yield cell, value


@pytest.mark.parametrize("reason", ["wall", "border", "extreme", "own_price", "other"])
@pytest.mark.parametrize("kind", ["max", "min"])
def test_a_planted_mistake_is_found_at_its_cell(kind, reason):
    random, named = Random(2), []
    while len(named) < 15:
        problem = random_problem(random)
        right = written(problem, kind, True, True)
        if options := list(plantings(problem, right, kind, reason)):
            cell, value = planted = random.choice(options)
            working, _ = on_a_sheet(
                problem, written(problem, kind, True, True, planted), random, ""
            )
            (verdict,) = find_tables([working], conventions_of(problem))
            assert verdict.first_wrong[:3] == (cell, value, right[cell])
            assert verdict.roots == [cell] and verdict.convention.kind == kind
            named.append(verdict.first_wrong.reason)
    # Two mistakes can give one number by chance.
    assert named.count(reason) >= 13


def texts(rows):
    return tuple(tuple(map(str, row)) for row in rows)


def test_luck_is_noticed():
    conventions = conventions_of(
        PathProblem(Board.of([[1, 2, 3], [9, 8, 4], [9, 9, 9]]), exam=True, maximize=True)
    )
    (verdict,) = find_tables(
        [PupilWork(texts([[1, 3, 6], [10, 18, 10], [19, 28, 37]]), is_table=True)], conventions
    )
    assert verdict.first_wrong[:4] == ((1, 2), 10, 22, "extreme") and verdict.is_lucky


def test_an_unfinished_table_has_no_mistakes_yet():
    problem = PathProblem(Board.of([[1, 2], [3, 4]]))
    (verdict,) = find_tables(
        [PupilWork(texts([[1, 3], [4, ""]]), is_table=True)], conventions_of(problem)
    )
    assert (verdict.roots, verdict.first_wrong.reason, verdict.is_right) == ([], "empty", False)


def test_a_kings_table_is_found_any_way_up():
    journey = replace(corner_to_corner(4, 3), blocks=frozenset({Square(2, 2)}))
    by_x = [[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 0, 1], [0, 1, 1, 2], [0, 1, 2, 4]]
    (verdict,) = find_tables([PupilWork(texts(by_x))], kings_conventions(journey), any_way_up=True)
    assert verdict.is_right
    through = [[1, 3, 6, 10], [1, 2, 3, 4], [1, 1, 1, 1]]
    (verdict,) = find_tables([PupilWork(texts(through), is_table=True)], kings_conventions(journey))
    assert verdict.first_wrong == ((1, 2), 3, 1, "wall", (1, 1))
