"""Listings, questions, CSV and the picture, on problems other than the example."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.kings.counting import start_counting
from chalkgrid.solvers.kings.problem import Journey, Weighing, corner_to_corner
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.listing import CODE_LANGUAGES, load_listing
from chalkgrid.tabs.kings.drawing.formulas import Prose, working
from chalkgrid.tabs.kings.topic import TOPIC
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import theme
from tests.solvers.kings.oracle import all_paths, all_placings, journeys, problems, squares_of
from tests.support import hint_on, narrator_of, run_listing, solve_json, verdict_on, view_of

EVERYTHING = Journey(
    *(9, 8, Square(8, 6), Square(2, 1), "custom"),
    own_moves=(Move(1, 0, True), Move(0, 1), Move(1, 1, True), Move(2, 1)),
    blocks=frozenset({Square(5, 3), Square(7, 1)}),
    walls=frozenset({(Square(4, 2), Square(5, 2)), (Square(4, 2), Square(4, 3))}),
    under_diagonal=True,
)


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (Journey(8, 9, Square(6, 6)), 252),
        (replace(corner_to_corner(8, 8, "queen"), fill="waves"), 1499858),
        (EVERYTHING, len(all_paths(EVERYTHING, EVERYTHING.target))),
        (Weighing((1, 2, 2, 3, 5), 5), len(all_placings((1, 2, 2, 3, 5), 1, 5))),
        (Weighing((1, 2, 2, 3, 5), 2, 2, "waves"), len(all_placings((1, 2, 2, 3, 5), 2, 2))),
    ],
)
@pytest.mark.parametrize("by_rows", [False, True])
def test_a_listing_prints_the_answer_and_has_a_line_for_every_step(
    problem, expected, language, by_rows, tmp_path
):
    problem = replace(problem, fill="rows") if by_rows else problem
    narrator = narrator_of(TOPIC, problem)
    listing = load_listing(narrator.listing, language, narrator.listing_data(language))
    assert int(run_listing(listing.text, language, tmp_path)) == expected
    assert {step.line for step in start_counting(problem).steps} <= set(listing.tags)
    assert max(map(len, listing.lines)) <= 46


@pytest.mark.parametrize("language", ["cs", "pas"])
def test_a_listing_with_64_bit_numbers_stops_rather_than_print_a_wrong_count(language, tmp_path):
    narrator = narrator_of(TOPIC, corner_to_corner(40, 40))
    listing = load_listing(narrator.listing, language, narrator.listing_data(language))
    with pytest.raises(AssertionError, match=r"Overflow|error 215"):
        run_listing(listing.text, language, tmp_path)


@settings(max_examples=150)
@given(journeys())
def test_the_python_listing_counts_with_any_moves(journey):
    printed = []
    exec(narrator_of(TOPIC, journey).program("py").text, {"print": printed.append})
    assert printed == [len(all_paths(journey, journey.target))]


def test_a_knight_that_may_go_down_and_left_crosses_four_by_four_in_two_ways():
    assert solve_json("kings", "4", "4", "--moves", "2,1 1,2 2,-1 -1,2")["paths"] == "2"


def question_at(problem, position):
    run = start_counting(problem)
    for _ in range(position):
        before = run.state.copy()
        run.state.apply(next(run.steps))
    return narrator_of(TOPIC, problem).questions(before, run.state)[0]


def test_predict_asks_for_a_count_and_points_at_the_terms_of_a_wrong_one():
    question = question_at(corner_to_corner(8, 8, "king"), 13)
    assert question.statement == "How many paths lead to c3?"
    assert hint_on(question, "13") is None
    wrong = verdict_on(question, "10")
    assert "missing from your sum" in wrong.hint
    assert {mark.cell for mark in wrong.highlights} == {(5, 1), (6, 1), (6, 2)}
    assert "13" not in hint_on(question, "1")


def test_the_numbers_for_csv():
    def table(problem):
        return [list(row) for row in TOPIC.table(problem, finish(start_counting(problem)))]

    assert table(corner_to_corner(3, 2)) == [[1, 2, 3], [1, 1, 1]]
    assert table(Weighing((1, 1), 1)) == [
        ["weight", 0, 1, 2],
        [None, 1, 0, 0],
        [1, 1, 1, 0],
        [1, 1, 2, 1],
    ]


_options = st.fixed_dictionaries(
    {"colouring": st.sampled_from(["plain", "through", "remainder"])},
    optional={
        "triangle": st.just(True),
        "formula": st.just(True),
        "square": st.sampled_from(["1,1", "2,2", "3,1"]),
        "path": st.sampled_from(["1", "2"]),
        "modulus": st.integers(2, 16),
    },
)


@settings(max_examples=80)
@given(problems, _options, st.sampled_from([60, 400]), st.booleans())
def test_every_moment_can_be_drawn_and_told(qapp, problem, options, pixels, masked):
    picture, narrator = (
        TOPIC.picture(problem, view_of(TOPIC, options)),
        narrator_of(TOPIC, problem, options),
    )
    image = QImage(pixels, pixels, QImage.Format.Format_RGB32)
    area, run = QRectF(image.rect()), start_counting(problem)
    for position, step in enumerate([None, *run.steps]):
        if step:
            run.state.apply(step)
        moment = Moment(run.state, position, Status.UNDER_WAY)
        assert narrator.sentence(moment) and narrator.result(moment).headline
        assert bool(narrator.variables(run.state)) == bool(step)
        with QPainter(image) as painter:
            canvas = Canvas(painter, picture.layout(area, 8), theme(), area, 8, masked=masked)
            picture.paint(canvas, run.state)
            picture.paint_names(canvas)
    for square in squares_of(problem):
        lines = working(run.state, square, run.state.count_at(square))
        assert not any("disagree" in line.text for line in lines if isinstance(line, Prose))


@pytest.mark.parametrize(
    ("problem", "said", "unsaid"),
    [
        (
            corner_to_corner(4, 3),
            ["4 × 3", "one square up", "from a1 to d3?"],
            "crossed|wall|stops",
        ),
        (
            EVERYTHING,
            ["2 squares to the right and 1 square up", "any number of times", "slide through"],
            "king",
        ),
        (EVERYTHING, ["jump may pass", "slanting", "never above", "stops on different"], "[{→]"),
        (Weighing((1, 2, 2), 3), ["3 g", "1, 2, 2.", "only on the other", "same mass"], "either"),
        (Weighing((1, 3), 2, 2), ["either pan", "once at most"], "same mass"),
    ],
)
def test_a_statement_says_what_decides_the_answer_and_no_more(problem, said, unsaid):
    statement = puzzle_of(problem).full_task()
    assert all(words in statement for words in said) and not re.search(unsaid, statement)
