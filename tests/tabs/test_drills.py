"""The tasks on how the methods work, against counts that are made here by other means."""

from dataclasses import replace
from itertools import combinations, pairwise, product
from math import comb

import pytest

from chalkgrid.errors import InputError
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner
from chalkgrid.solvers.path.problem import LECTURE, Method
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.topics import load_questions


def ask(tab, kind, problem, questions=1, **settings):
    return load_questions(tab).ask(problem, Brief(kind, settings, questions=questions))


def right_cells(question, shape):
    cells = product(*map(range, shape))
    return [cell for cell in cells if question.judge(Answer(cells=(cell,))).is_right]


def test_the_flags_of_the_first_squares_that_are_tried():
    first, flag, second, _ = (
        each.question for each in ask("queens", "flags", QueensProblem(4), 4).steps
    )
    assert (first.statement, first.unknowns[0].value) == ("Which plus-diagonal is b1 on?", 3)
    assert (second.statement, second.unknowns[0].value) == ("Which minus-diagonal is b3 on?", -1)
    assert [flag.judge(Answer(choice=at)).is_right for at in range(4)] == [
        True,
        False,
        False,
        False,
    ]


def test_the_first_return_of_four_queens_goes_to_b3():
    steps = ask("queens", "stack", QueensProblem(4), 2).steps
    assert [each.question.unknowns[0].value for each in steps] == [2, 4]


def tried_squares(size, forgets):
    rows, plus, minus, placed = set(), set(), set(), []

    def put(i):
        for j in range(1, size + 1) if i <= size else ():
            if j not in rows and i + j not in plus and i - j not in minus:
                placed.append(Square(i, j))
                rows.add(j), plus.add(i + j), minus.add(i - j)
                put(i + 1)
                if not forgets:
                    rows.remove(j), plus.remove(i + j), minus.remove(i - j)

    put(1)
    return placed


@pytest.mark.parametrize("size", range(4, 9))
def test_the_skipped_square_is_where_the_two_programs_part(size):
    right, forgetful = tried_squares(size, False), [*tried_squares(size, True), None]
    parted = next(one for one, other in zip(right, forgetful, strict=False) if one != other)
    where = ask("queens", "slip", QueensProblem(size)).steps[0].question
    assert right_cells(where, (size, size)) == [parted.cell(size)]


def test_the_calls_on_the_lectures_board():
    plain, remembering = (replace(LECTURE, method=m) for m in (Method.RECURSION, Method.MEMORY))
    assert ask("path", "calls", plain).unknowns[0].value == comb(7, 3)
    assert ask("path", "calls", remembering).unknowns[0].value == 32 - 20
    with pytest.raises(InputError, match="needs recursion"):
        ask("path", "calls", LECTURE)


def test_tracing_back_gives_the_cheapest_route():
    def route(downs):
        return [(sum(d < n for d in downs), n - sum(d < n for d in downs)) for n in range(8)]

    routes = map(route, combinations(range(7), 3))
    best = min(routes, key=lambda cells: sum(LECTURE.board.price(cell) for cell in cells))
    steps = ask("path", "trace", LECTURE).steps
    for asked, (_, before) in zip(steps, pairwise(reversed(best)), strict=True):
        assert before in right_cells(asked.question, (4, 5))
        assert len(right_cells(asked.question, (4, 5))) <= 2


def test_paths_through_a_square_and_the_sum_that_pupils_give():
    question = ask("kings", "through", corner_to_corner(8, 8), square=Square(4, 4))
    assert question.unknowns[0].value == comb(6, 3) * comb(8, 4)
    assert question.judge(question.typed(str(comb(6, 3) + comb(8, 4)))).reason == "product"


@pytest.mark.parametrize(
    ("pans", "mass", "weights", "hint"),
    [
        (2, 40, "27 1 9 3", ""),
        (2, 30, "1 3 9 20", ""),
        (1, 15, "1 2 4 8", ""),
        (2, 40, "1 2 4 8", "16 is more than the weights together: 15."),
        (2, 40, "1 3 10 26", "These weights cannot balance 5 g."),
        (1, 15, "1 3 4 8", "These weights cannot balance 2 g."),
        (2, 40, "1 3 9 0", "Give every weight, as a whole number from 1."),
    ],
)
def test_any_weights_that_balance_every_mass_are_right(pans, mass, weights, hint):
    question = ask("kings", "weights", Weighing((1,) * 4, mass, pans))
    verdict = question.judge(question.typed(*weights.split()))
    assert (verdict.is_right, verdict.hint) == (not hint, hint)
