from dataclasses import replace
from math import comb
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from chalkgrid.language import set_language
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.path.board import Board
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.frame.questions import Reply
from chalkgrid.tabs.path.topic import TOPIC
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import theme
from tests.solvers.path.boards import brute_force, problems
from tests.support import narrator_of, view_of

OPTIONS = st.sampled_from(
    [{}, {"keep_prices": True}, {"tool": "route", "own_route": "RDRDx"}, {"traced": "2,2@4"}]
)


def moments(problem):
    run = start_run(problem)
    yield Moment(run.state.copy(), 0, Status.READY)
    for position, step in enumerate(run.steps, 1):
        run.state.apply(step)
        status = Status.FINISHED if position == run.total else Status.UNDER_WAY
        yield Moment(run.state.copy(), position, status)


@settings(max_examples=80)
@given(
    problem=problems(3, method=st.sampled_from(Method)),
    options=OPTIONS,
    code=st.sampled_from(["en", "ru"]),
    side=st.sampled_from([110, 150, 300]),
)
def test_every_moment_has_words_and_a_picture(qapp, problem, options, code, side):
    set_language(code)
    narrator, picture = (
        narrator_of(TOPIC, problem, options),
        TOPIC.picture(problem, view_of(TOPIC, options)),
    )
    image, area = QImage(side, side, QImage.Format.Format_RGB32), QRectF(0, 0, side, side)
    for moment in moments(problem):
        assert narrator.sentence(moment) and narrator.result(moment).headline
        assert narrator.counters(moment.state, None) and picture.cell_description(
            moment.state, (0, 0)
        )
        with QPainter(image) as painter:
            canvas = Canvas(painter, picture.layout(area, 14), theme(), area, 14, hover=(0, 0))
            picture.paint(canvas, moment.state)


@given(problems())
def test_the_arrows_drawn_are_the_choices_made(problem):
    costs, board = solve(problem), problem.board
    arrows = costs.arrows(range(board.rows), range(board.columns))
    for cell in np.ndindex(arrows.shape):
        routes = brute_force(problem, cell)[1]
        second = routes[0][1:2] if routes else ()
        assert arrows[cell] == (0 if not second else 1 if second[0][0] == cell[0] else 2)


def test_a_hopeless_recursion_is_foretold_exactly():
    problem = PathProblem(Board.of([[1] * 30] * 30), Method.RECURSION)
    start = next(moments(problem))
    sentence = narrator_of(TOPIC, problem).sentence(start)
    assert f"{comb(60, 30) - 1:,}" in sentence and "3750 years" in sentence


def test_predict_tells_the_usual_mistakes_apart():
    before, after = (moment.state for moment in list(moments(LECTURE))[11:13])
    way, cost = narrator_of(TOPIC, LECTURE).questions(before, after)
    # Cell (2, 3) has price 7; below it are price 2 and cost 8, beside it price 9 and cost 11.
    assert way.judge(Reply(cell=(2, 2))) is None and way.judge(Reply(choice=0)) is None
    assert "9 + 11 = 20" in way.judge(Reply(cell=(1, 3))).reason
    assert cost.judge(Reply(text="10,0")) is None
    for typed, reason in (("20", "worse way"), ("17", "own price"), ("8", "price too")):
        wrong = cost.judge(Reply(text=typed))
        assert reason in wrong.reason and wrong.marks


def test_recursion_asks_about_each_cell_once():
    problem = replace(LECTURE, method=Method.RECURSION)
    states = [moment.state for moment in moments(problem)]
    asked = map(narrator_of(TOPIC, problem).questions, states, states[1:])
    assert sum(map(bool, asked)) == 19


def test_the_csv_holds_the_lectures_tables():
    problem = replace(LECTURE, method=Method.RECURSION)
    lines = [list(line) for line in TOPIC.table(problem, finish(start_run(problem)))]
    assert lines[0] == ["Minimum", 20]
    assert lines[lines.index(["Arrows"]) + 1] == list("↓↓↓→↓")
    assert lines[lines.index(["Costs to the finish"]) + 1][0] == 20
    assert lines[-1] == [1, 4, 10, 20, 35]


@pytest.mark.parametrize("index", range(8))
def test_worksheet_variants_differ_and_can_be_solved_on_paper(index):
    problem, random = TOPIC.examples()[index].make(), Random(1)
    variants = [TOPIC.variant(problem, random).problem for _ in range(10)]
    assert len({variant.board.prices.tobytes() for variant in variants}) == 10
    assert all(variant.board.size <= 36 and brute_force(variant)[1] for variant in variants)


def test_the_self_check_reads_a_workbook_of_each_kind(qapp, tmp_path):
    TOPIC.self_check(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".xlsx", ".xls", ".ods"}
