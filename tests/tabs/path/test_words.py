from dataclasses import replace
from itertools import pairwise
from math import comb

from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from chalkgrid.language import set_language
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.path.edits import with_obstacle
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.path.runs import start_run
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.terrain import WALL_BELOW
from chalkgrid.tabs.path.topic import TOPIC
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import theme
from tests.solvers.path.boards import problems, problems_with_runs, ruled_problems
from tests.support import hint_on, narrator_of, verdict_on, view_of

OPTIONS = st.sampled_from(
    [
        {},
        {"keep_prices": True},
        {"tool": "route", "own_route": "RDRDx"},
        {"traced": "2,2@4", "cell_names": True},
    ]
)


def moments(problem):
    run = start_run(problem)
    yield Moment(run.state.copy(), 0, Status.READY)
    for position, step in enumerate(run.steps, 1):
        run.state.apply(step)
        status = Status.FINISHED if run.state.finish else Status.UNDER_WAY
        yield Moment(run.state.copy(), position, status)


@settings(max_examples=200)
@given(
    problem=problems(3)
    | problems_with_runs(3)
    | ruled_problems(3)
    | ruled_problems(3, go_round=True),
    method=st.sampled_from(Method),
    options=OPTIONS,
    code=st.sampled_from(["en", "ru"]),
    side=st.sampled_from([110, 150, 300]),
)
def test_every_moment_has_words_and_a_picture(qapp, problem, method, options, code, side):
    set_language(code)
    problem = replace(problem, method=method)
    narrator, picture = (
        narrator_of(TOPIC, problem, options),
        TOPIC.picture(problem, view_of(TOPIC, options)),
    )
    image, area = QImage(side, side, QImage.Format.Format_RGB32), QRectF(0, 0, side, side)
    for before, moment in pairwise([next(moments(problem)), *moments(problem)]):
        for question in narrator.questions(before.state, moment.state):
            wrong = verdict_on(question, "-77" if question.kind == "numbers" else None, (9, 9))
            assert question.statement and wrong.hint
        assert narrator.sentence(moment) and narrator.result(moment).headline
        assert narrator.counters(moment.state, None) and picture.cell_description(
            moment.state, (0, 0)
        )
        with QPainter(image) as painter:
            canvas = Canvas(painter, picture.layout(area, 14), theme(), area, 14, hover=(0, 0))
            picture.paint(canvas, moment.state)


def test_a_hopeless_recursion_is_foretold_exactly():
    problem = PathProblem(Board.of([[1] * 30] * 30), Method.RECURSION)
    start = next(moments(problem))
    sentence = narrator_of(TOPIC, problem).sentence(start)
    assert f"{comb(60, 30) - 1:,}" in sentence and "3750 years" in sentence


def test_predict_tells_the_usual_mistakes_apart():
    before, after = (moment.state for moment in list(moments(LECTURE))[11:13])
    way, cost = narrator_of(TOPIC, LECTURE).questions(before, after)
    # Cell (2, 3) has price 7; below it are price 2 and cost 8, beside it price 9 and cost 11.
    assert hint_on(way, cell=(2, 2)) is None and hint_on(way, choice=0) is None
    assert "9 + 11 = 20" in hint_on(way, cell=(1, 3))
    assert hint_on(cost, "10,0") is None
    for typed, reason in (("20", "worse way"), ("17", "own price"), ("8", "price too")):
        wrong = verdict_on(cost, typed)
        assert reason in wrong.hint and wrong.highlights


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


def questions_at(problem, position):
    before, after = (moment.state for moment in list(moments(problem))[position - 1 : position + 1])
    return narrator_of(TOPIC, problem).questions(before, after)


def test_predict_knows_the_mistakes_of_a_forward_table():
    board = with_obstacle(Board.of([[1, 9, 2], [3, 4, 50]]), [(0, 2)], WALL_BELOW, True)
    problem = PathProblem(board, Method.ROWS, maximize=True, exam=True)
    (middle,), (walled,) = questions_at(problem, 5), questions_at(problem, 6)
    assert hint_on(middle, "14") is None and hint_on(walled, "64") is None
    assert "gives more" in hint_on(middle, "8")
    assert "counts too" in hint_on(middle, "10")
    assert "No step leads here" in hint_on(walled, "62")


def test_predict_asks_which_cell_dijkstra_takes_next():
    rules = Rules().given({"moves": "R L U D"})
    which, gets = questions_at(PathProblem(Board.of([[0, 7], [2, 4]]), rules=rules), 2)
    assert hint_on(which, cell=(1, 0)) is None and hint_on(gets, "6") is None
    assert "has 7" in hint_on(which, cell=(0, 1))


def test_the_self_check_reads_a_workbook_of_each_kind(qapp, tmp_path):
    TOPIC.self_check(tmp_path)
    assert {path.suffix for path in tmp_path.glob("check.*")} == {".xlsx", ".xls", ".ods"}
