"""Variants are real questions: checked with the tests' own slow solvers, not the product's."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations
from operator import attrgetter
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
from chalkgrid.solvers.kings.moves import PIECES
from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner
from chalkgrid.solvers.path.answers import sums_of
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.variants import exam_board, exam_variant
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import UNIT, Board
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.topics import load_questions, load_topic
from tests.solvers.kings.oracle import all_paths, all_placings, journeys, squares_of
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
    assert len({bytes(topic.format.encode(each)) for each in first}) >= 4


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
        assert variant.graph.reachable.all()
        assert (variant.board.prices != rising.prices).sum() >= 4


@settings(max_examples=12)
@given(st.one_of(ruled_problems(), ruled_problems(go_round=True)), st.integers(0, 99))
def test_any_board_has_a_variant_with_its_rules_and_shape(problem, seed):
    variant = PATH.variant_of(problem, Random(seed))
    assert (variant.rules, variant.board.shape) == (problem.rules, problem.board.shape)


def distances(board):
    """Of the cells that steps to the four sides lead to from the top left."""
    found, waiting = {(0, 0): 0}, [(0, 0)]
    for r, c in waiting:
        for to in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if board.holds(to) and not board.has(to, BLOCKED) and to not in found:
                found[to] = found[r, c] + 1
                waiting.append(to)
    return found


def test_a_maze_gets_as_many_blocks_elsewhere_and_as_many_cells_to_fill():
    obstacles = np.zeros((6, 6), np.uint8)
    obstacles[1, :4] = obstacles[3, 2:] = BLOCKED
    rules = LECTURE.rules.given({"moves": "R D L U"})
    maze = PathProblem(Board(np.full((6, 6), UNIT), obstacles), Method.LEE, rules=rules)
    assert distances(maze.board)[5, 5] == 16
    for variant in variants(PATH, maze, 10):
        found = distances(variant.board)
        assert variant.board.blocked_count == 8 and variant.board != maze.board
        assert len(found) == 28 and 11 <= found[5, 5] <= 21


def test_prices_keep_their_digits():
    problem = PathProblem(Board.of([[1, 20, 3], [400, 5, 60], [-7, 8, 90]]))
    for variant in variants(PATH, problem, 10):
        prices = (variant.board.prices // UNIT).ravel().tolist()
        assert Counter(len(str(p)) for p in prices if p > 0) == {1: 4, 2: 3, 3: 1}


@pytest.mark.parametrize("rules", [{}, {"through": "K11"}, {"start": "corners", "runs": "2"}])
@pytest.mark.parametrize("shape", [(20, 20), (11, 14)])
def test_a_large_board_is_cut_down_alike_for_every_sheet(rules, shape):
    board = exam_board(1, 1, *shape)
    problem = PathProblem(board, exam=True, rules=LECTURE.rules.given(rules))
    drawn = [PATH.variant_by_hand(problem, Random(seed)) for seed in range(4)]
    assert len({each.board.obstacles.tobytes() for each in drawn}) == 1
    assert all(each.board.size <= 120 and None not in sums_of(each) for each in drawn)
    assert len(set(map(sums_of, drawn))) > 1


def paths(journey):
    return len(list(all_paths(journey, journey.target)))


def squares_to_fill(journey):
    """Those that are reached, and those on a path to the target."""
    on_the_way = set().union(*all_paths(journey, journey.target))
    return sum(bool(all_paths(journey, each)) for each in squares_of(journey)), len(on_the_way)


WALLED = replace(
    corner_to_corner(5, 4, "king"),
    blocks=frozenset({Square(2, 3), Square(4, 2)}),
    walls=frozenset({(Square(3, 3), Square(4, 3))}),
)


def test_journeys_are_as_hard_as_the_teachers():
    def hardness(journey):
        bare = replace(journey, blocks=frozenset(), walls=frozenset())
        counts = len(journey.blocks), len(journey.walls), squares_to_fill(journey)
        return bare, counts, len(str(paths(journey)))

    drawn = variants(KINGS, WALLED, 25)
    assert set(map(hardness, drawn)) == {hardness(WALLED)}
    assert len(set(map(paths, drawn))) >= 10


@pytest.mark.parametrize("problem", [corner_to_corner(3, 3), corner_to_corner(5, 4, "rook")])
def test_a_bare_board_keeps_its_size_and_all_its_variants_are_alike(problem):
    drawn = variants(KINGS, problem, 20)
    drawn += [KINGS.variant_by_hand(problem, Random(seed)) for seed in range(20, 30)]
    assert {replace(each, blocks=frozenset()) for each in drawn} == {problem}
    assert len({(len(each.blocks), squares_to_fill(each)) for each in drawn}) == 1
    assert len(set(map(paths, drawn))) > 1


def test_a_target_out_of_reach_is_moved_to_one_square_for_all():
    drawn = variants(KINGS, corner_to_corner(8, 8, "knight"), 15)
    assert len({each.target for each in drawn}) == 1
    assert min(map(paths, drawn)) > 0 and len(set(map(paths, drawn))) > 1


@pytest.mark.parametrize("piece", PIECES)
def test_a_huge_board_is_cut_down_for_paper(piece):
    variant = KINGS.variant_by_hand(corner_to_corner(300, 300, piece), Random(1))
    assert variant.piece == piece and variant.columns <= 12 and 0 < paths(variant) < 10_000


@settings(max_examples=12)
@given(journeys(), st.integers(0, 99))
def test_any_journey_keeps_its_board_and_its_moves(journey, seed):
    variant = KINGS.variant_of(journey, Random(seed))
    kept = attrgetter("columns", "rows", "start", "moves", "under_diagonal")
    assert kept(variant) == kept(journey)
    if paths(journey):
        assert variant.target == journey.target and paths(variant)


@pytest.mark.parametrize("pans", [1, 2])
def test_a_weighing_keeps_the_size_of_its_table(pans):
    ways = set()
    for variant in variants(KINGS, Weighing((1, 2, 4, 8, 9), 12, pans), 20):
        assert (len(set(variant.weights)), sum(variant.weights), variant.pans) == (5, 24, pans)
        assert 9 <= variant.mass <= 15
        ways.add(len(all_placings(variant.weights, pans, variant.mass)))
    assert len(ways) > 1 and min(ways) > 0 and max(ways) < 10


@cache
def solutions(size):
    return [
        set(enumerate(rows, 1))
        for rows in permutations(range(1, size + 1))
        if all(len({row + sign * c for c, row in enumerate(rows)}) == size for sign in (1, -1))
    ]


def completions(problem):
    return sum(problem.pins <= s and not problem.blocks & s for s in solutions(problem.size))


@pytest.mark.parametrize("size", [4, 5, 7])
def test_a_bare_board_on_paper_has_one_completion(size):
    drawn = [QUEENS.variant_by_hand(QueensProblem(size), Random(seed)) for seed in range(10)]
    assert {(each.size, completions(each)) for each in drawn} == {(size, 1)}
    assert len({len(each.pins) for each in drawn}) == 1


def test_queens_keep_their_size_pins_and_blocks():
    problem = QueensProblem(7, frozenset({Square(2, 3)}), frozenset({Square(5, 5), Square(7, 1)}))
    for seed in range(20):
        for draw in (QUEENS.variant_of, QUEENS.variant_by_hand):
            variant = draw(problem, Random(seed))
            assert (variant.size, len(variant.pins), len(variant.blocks)) == (7, 1, 2)
            assert completions(variant)
    assert QUEENS.variant_by_hand(QueensProblem(3), Random(1)) == QueensProblem(3)


def test_a_round_current_stays_round():
    loop = sketch(
        "┌─a─┐ E...b └─A─┘",
        E=part("battery", volts=12, ohms=1),
        a=part("resistor", ohms=4),
        b=part("resistor", ohms=7, hidden=("ohms",)),
        A=part("ammeter"),
    )
    currents = set()
    for variant in variants(CIRCUIT, loop, 12):
        (battery,) = (variant.parts[cell] for cell in variant.cells_of("battery"))
        ohms = [variant.parts[cell].ohms for cell in variant.cells_of("resistor")]
        currents.add(amps := battery.volts / (battery.ohms + sum(ohms)))
        for number in (amps, battery.volts, *ohms, *(amps * each for each in ohms)):
            assert number == approx(float(f"{number:.2g}"), rel=1e-9)
    assert len(currents) >= 5


def test_a_circuit_keeps_its_layout_and_gets_currents_that_can_be_written_exactly():
    original = circuits.mixed()
    for variant in variants(CIRCUIT, original, 5):
        assert [(c, p.kind, p.sides) for c, p in variant.parts.items()] == [
            (c, p.kind, p.sides) for c, p in original.parts.items()
        ]
        a, b, c, d = (variant.parts[cell].ohms for cell in variant.cells_of("resistor"))
        amps = variant.parts[1, 0].volts / (a + 1 / (1 / c + 1 / (b + d)))
        assert amps == approx(float(f"{amps:.3g}"), rel=1e-9)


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
