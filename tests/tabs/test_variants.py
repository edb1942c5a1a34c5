"""Variants are real questions: checked with the tests' own slow solvers, not the product's."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace as with_fields
from pytest import approx

from chalkgrid.language.titles import TITLES
from chalkgrid.solvers.circuit.examples import labs
from chalkgrid.solvers.circuit.examples import textbook as circuits
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.kings.moves import PIECES, parse_moves
from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner
from chalkgrid.solvers.path.problem import LECTURE, PathProblem
from chalkgrid.solvers.path.variants import exam_variant
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.topics import load_questions, load_topic
from tests.solvers.kings.oracle import all_paths, all_placings, journeys
from tests.solvers.path.boards import ruled_problems

QUEENS, PATH, KINGS, CIRCUIT = map(load_questions, ("queens", "path", "kings", "circuit"))


def variants(topic, problem, count):
    return [topic.variant_of(problem, Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("key", TITLES)
def test_a_seed_gives_one_variant_and_other_seeds_others(key):
    topic = load_topic(key)
    problem = topic.examples()[0].make()
    first = variants(load_questions(key), problem, 6)
    assert first == variants(load_questions(key), problem, 6) and problem not in first
    assert len({bytes(topic.format.encode(each)) for each in first}) >= 5


def robot(board, walls=WALL_RIGHT | WALL_BELOW, early=True):
    """The exam's largest and smallest sums, for a pupil who sees only these walls."""
    sums, ends = {(0, 0): (0, 0)}, []
    for row, column in np.ndindex(board.shape):
        if (row, column) in sums:
            most, least = (each + board.price((row, column)) for each in sums[row, column])
            steps = ((row, column + 1), WALL_RIGHT), ((row + 1, column), WALL_BELOW)
            onward = [
                to
                for to, wall in steps
                if board.holds(to) and not board.has((row, column), wall & walls)
            ]
            for to in onward:
                known = sums.get(to, (most, least))
                sums[to] = max(known[0], most), min(known[1], least)
            if not onward and (early or (row + 1, column + 1) == board.shape):
                ends += [most, least]
    return max(ends), min(ends)


@pytest.mark.parametrize("side", [6, 20])
def test_no_exam_variant_is_passed_by_overlooking_walls_or_early_finishes(side):
    model = replace(LECTURE, exam=True)
    boards = [exam_variant(model, 1, number, side).board for number in range(1, 26)]
    for board in boards:
        wrong = robot(board, WALL_RIGHT), robot(board, WALL_BELOW), robot(board, early=False)
        assert robot(board) not in wrong
    assert len(set(map(robot, boards))) == 25


def test_the_greedy_route_is_never_the_cheapest():
    for variant in variants(PATH, LECTURE, 25):
        board, cell, greedy = variant.board, (0, 0), 0
        assert board.shape == (4, 5) and board.price((0, 0)) == board.price((3, 4)) == 0
        while cell != (3, 4):
            steps = (cell[0], cell[1] + 1), (cell[0] + 1, cell[1])
            cell = min(filter(board.holds, steps), key=board.price)
            greedy += board.price(cell)
        assert greedy > robot(board)[1]


def test_a_strict_ban_still_leaves_a_route_and_new_numbers():
    rising = Board.of([[10 * (r + c) + (r * c) % 7 for c in range(4)] for r in range(4)])
    problem = PathProblem(rising, rules=LECTURE.rules.given({"forbid": "value <= previous"}))
    for variant in variants(PATH, problem, 5):
        assert variant.graph.reachable[-1, -1]
        assert (variant.board.prices != rising.prices).sum() >= 6


@settings(max_examples=12)
@given(st.one_of(ruled_problems(), ruled_problems(go_round=True)), st.integers(0, 99))
def test_any_board_has_a_variant_with_its_rules_and_shape(problem, seed):
    variant = PATH.variant_of(problem, Random(seed))
    assert (variant.rules, variant.board.shape) == (problem.rules, problem.board.shape)


def test_a_maze_gets_other_blocks():
    maze = next(example.make() for example in PATH.examples() if "maze" in example.title)
    for variant in variants(PATH, maze, 2):
        assert (variant.board.prices == UNIT).all() and variant.board != maze.board
        assert (variant.graph.reachable & variant.graph.ends).any()


def paths(journey):
    return len(list(all_paths(journey, journey.target)))


@pytest.mark.parametrize("moves", ["2,1 1,2", "5,2 2,5"])
def test_a_leaper_is_asked_real_questions_with_many_answers(moves):
    problem = replace(corner_to_corner(8, 8), piece="custom", own_moves=parse_moves(moves))
    answers = Counter()
    for variant in variants(KINGS, problem, 25):
        answers[count := paths(variant)] += 1
        assert count >= 3 and variant.moves == problem.moves
        assert all(
            paths(replace(variant, blocks=variant.blocks - {b})) > count for b in variant.blocks
        )
    assert len(answers) >= 8 and max(answers.values()) <= 8


@pytest.mark.parametrize("piece", PIECES)
def test_a_huge_board_is_cut_down_for_paper(piece):
    variant = KINGS.variant_by_hand(corner_to_corner(300, 300, piece), Random(1))
    assert variant.piece == piece and variant.columns <= 12 and 1 < paths(variant) < 10_000


@settings(max_examples=12)
@given(journeys(), st.integers(0, 99))
def test_any_journey_has_a_variant_that_leaves_its_start(journey, seed):
    variant = KINGS.variant_by_hand(journey, Random(seed))
    assert variant.moves == journey.moves
    if not journey.under_diagonal:
        assert variant.target != variant.start
        assert next(iter(all_paths(variant, variant.target)), None)


@pytest.mark.parametrize("pans", [1, 2])
def test_a_weighing_has_several_ways_and_the_pans_matter(pans):
    for variant in variants(KINGS, Weighing((1, 2, 4, 8), 11, pans), 10):
        right, wrong = (
            len(list(all_placings(variant.weights, n, variant.mass))) for n in (pans, 3 - pans)
        )
        assert 2 <= right != wrong


@pytest.mark.parametrize("size", [5, 7])
def test_queens_on_paper_have_one_completion(size):
    solutions = [
        set(enumerate(rows, 1))
        for rows in permutations(range(1, size + 1))
        if all(len({row + sign * c for c, row in enumerate(rows)}) == size for sign in (1, -1))
    ]
    for seed in range(10):
        variant = QUEENS.variant_by_hand(QueensProblem(size), Random(seed))
        assert (
            sum(variant.pins <= each for each in solutions) == 1 and len(variant.pins) <= size - 3
        )


def test_a_circuit_keeps_its_layout_and_gets_currents_that_can_be_written_exactly():
    original = circuits.mixed()
    for variant in variants(CIRCUIT, original, 5):
        assert [(c, p.kind, p.sides) for c, p in variant.parts.items()] == [
            (c, p.kind, p.sides) for c, p in original.parts.items()
        ]
        a, b, c, d = (variant.parts[cell].ohms for cell in variant.cells_of("resistor"))
        amps = variant.parts[1, 0].volts / (a + 1 / (1 / c + 1 / (b + d)))
        assert amps == approx(float(f"{amps:.3g}"), rel=1e-9) and amps != approx(0.018)


def test_a_balanced_bridge_stays_balanced():
    ohms = dict(zip("abcde", (100, 200, 500, 300, 600), strict=True))
    resistors = {name: part("resistor", ohms=value) for name, value in ohms.items()}
    bridge = sketch("┌─┬─┐ │.a.b E.├c┤ │.d.e └─┴─┘", E=part("battery", volts=9), **resistors)
    (variant,) = variants(CIRCUIT, bridge, 1)
    assert variant != bridge and solve_direct(variant).current((2, 3)) == approx(0, abs=1e-12)


def test_a_hidden_value_varies_and_stays_hidden():
    batteries = [
        each.parts[1, 2] for each in variants(CIRCUIT, labs.emf_and_internal_resistance(), 4)
    ]
    assert len({battery.ohms for battery in batteries}) > 1
    assert {battery.hidden for battery in batteries} == {("volts", "ohms")}


def test_a_slider_keeps_its_value_within_its_ends():
    bench = labs.resistor_curve()
    narrow = with_fields(bench.parts[1, 0], slide_from=2.5, slide_to=3.5)
    for variant in variants(CIRCUIT, with_fields(bench, parts=bench.parts | {(1, 0): narrow}), 4):
        assert 2.5 <= variant.parts[1, 0].volts <= 3.5


@pytest.mark.parametrize("blocked", [(0, 0), (1, 1)])
def test_a_board_with_a_blocked_start_or_finish_has_variants_without_a_route(blocked):
    topic, obstacles = PATH, np.zeros((2, 2), np.uint8)
    obstacles[blocked] = BLOCKED
    problem = PathProblem(Board(np.array([[1, 2], [3, 4]]) * UNIT, obstacles))
    variant = topic.variant_of(problem, Random(1))
    assert variant.board.obstacles.tolist() == obstacles.tolist()
    assert not (variant.graph.reachable & variant.graph.ends).any()
