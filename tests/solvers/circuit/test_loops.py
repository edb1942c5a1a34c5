"""Kirchhoff's rules, mesh currents, the equivalent circuit and the choice of a method."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.solvers.circuit.editing.cells import side_towards
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.methods.choice import method_of
from chalkgrid.solvers.circuit.methods.equivalent import equivalent
from chalkgrid.solvers.circuit.methods.reduction import GroupStep
from chalkgrid.solvers.circuit.methods.working import Stop
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import lattice, mesh, random_board, sample

LEGEND = {
    "E": BATTERY,
    "F": part("battery", volts=6, ohms=1),
    "R": resistor(100),
    "A": part("ammeter"),
    "V": part("voltmeter"),
    "S": part("switch"),
    "D": part("diode"),
    "g": part("ground", "N"),
}


def board(picture):
    return sketch(picture, **LEGEND)


def worked(circuit, method):
    return finish(start(replace(circuit, method=method)))


def currents(state):
    if solved := state.last(loops.SolveBranches):
        return solved.currents
    return {move.branch: move.amps for move in state.all_of(loops.AddMeshes)}


@pytest.mark.parametrize("method", ["kirchhoff", "mesh"])
def test_the_currents_of_two_batteries_are_exact(method):
    found = {
        b.number: amps for b, amps in currents(worked(textbook.two_batteries(), method)).items()
    }
    assert found == {1: Fraction(45, 1000), 2: Fraction(-15, 2000), 3: Fraction(75, 2000)}
    assert Fraction(-3, 8) in currents(worked(sample("two-batteries"), method)).values()


@pytest.mark.parametrize("method", ["kirchhoff", "mesh"])
def test_every_branch_agrees_with_the_network_solver(method):
    finished = crossed = 0
    for seed in range(90):
        circuit = random_board(seed, size=5 if seed % 3 else 7)
        state = worked(circuit, method)
        if state.last(Stop):
            continue
        finished += 1
        solution, written = state.solution, set()
        for branch, amps in currents(state).items():
            cells = [spot.cell for spot in branch.route]
            written.update(cells)
            crossed += any(circuit.parts[cell].kind == "crossing" for cell in cells)
            for each in branch.elements:
                assert amps == approx(-solution.arm(each.cell, each.onward), abs=1e-12), seed
            if not branch.elements and not circuit.cells_of("switch", "ammeter"):
                leaving = -solution.arm(cells[0], side_towards(*cells[:2]))
                assert amps == approx(leaving, abs=1e-12), seed
        left_out = set(circuit.cells_of("resistor", "lamp", "battery")) - written
        assert not any(map(solution.current, left_out)), seed
        check = state.last(loops.CheckPower)
        assert check.given == check.taken
    assert finished > 45 and crossed > 5


@pytest.mark.parametrize(
    ("circuit", "junctions", "branches", "rounds"),
    [
        (textbook.one_loop(), 0, 1, 1),
        (textbook.bridge(), 4, 6, 3),
        (textbook.cube(), 8, 13, 6),
        (board("┌┬┬┐ ERRR └┴┴┘"), 2, 4, 3),
        (board("┌R┬┬┐ E.R│V └─┴┴┘"), 2, 3, 2),
        (board("┌R┬┬┐ E.└┘R └───┘"), 0, 1, 1),
        (board("┌R┐┌R┐ E.├┤.R └─┘└─┘"), 0, 1, 1),
        (board("┌R┐┌R┐ E.├┤.F └─┘└─┘"), 0, 2, 2),
    ],
)
def test_junctions_branches_and_loops_are_those_of_the_textbook(
    circuit, junctions, branches, rounds
):
    state = worked(circuit, "kirchhoff")
    found = state.moves[0].skeleton
    assert tuple(map(len, found)) == (branches, junctions, rounds)
    assert len(state.all_of(loops.JunctionRule)) == max(0, junctions - 1)


def test_the_loops_of_a_flat_circuit_are_its_windows_taken_clockwise():
    found = worked(textbook.ladder(), "mesh").moves[0].skeleton.loops
    assert [loop.route[::2] for loop in found] == [
        ((0, c), (0, c + 2), (2, c + 2), (2, c), (0, c)) for c in (0, 2, 4)
    ]


@pytest.mark.parametrize("method", ["kirchhoff", "mesh"])
@pytest.mark.parametrize(
    ("circuit", "reason"),
    [
        (board("┌S┐ E.R └─┘"), "no-loop"),
        (board("┌D┐ E.R └─┘"), "diode"),
        (board("┌┬┐ E│R └┴┘"), "fault"),
        (board("┌R┬┐ E.AA └─┴┘"), "bare-loop"),
        (board("┌R┐ E.R g.g"), "unseen"),
        (board("┌R┐ R.R └─┘"), "no-source"),
        (mesh(7), "many-loops"),
    ],
)
def test_a_method_that_cannot_go_on_says_why(method, circuit, reason):
    state = worked(circuit, method)
    assert state.last(Stop).reason == reason and state.solution


@pytest.mark.parametrize(
    ("circuit", "method"),
    [
        (textbook.empty(), "walk"),
        (textbook.divider(), "walk"),
        (board("┌S┐ E.R └─┘"), "walk"),
        (board("┌R┐ E.F └─┘"), "walk"),
        (textbook.ladder(), "reduction"),
        (board("┌R┐ E.R g.g"), "reduction"),
        (textbook.two_batteries(), "kirchhoff"),
        (textbook.bridge(), "kirchhoff"),
        (textbook.cube(), "nodal"),
        (board("┌D┐ E.R └─┘"), "nodal"),
    ],
)
def test_the_simplest_method(circuit, method):
    on_an_old_slide = replace(circuit, method="auto", fits_span=False)
    assert method_of(on_an_old_slide) == method
    assert method_of(replace(on_an_old_slide, method="mesh")) == "mesh"


def test_the_simplest_method_never_stops_where_a_current_flows():
    chosen = set()
    for seed in range(120):
        board = random_board(seed, size=3 if seed % 2 else 5)
        state = worked(replace(board, fits_span=False), "auto")
        if state.solution.state == "ok" and state.solution.arm_amps.any():
            chosen.add(method_of(state.circuit))
            assert state.last(Stop) is None, seed
    assert chosen == {"walk", "reduction", "kirchhoff", "nodal"}


def redrawings(circuit):
    state = worked(circuit, "reduction")
    moves = state.all_of(GroupStep)
    steps = range(1, len(moves) + 1)
    return state, [equivalent(state.solution.layout, moves[:n], lambda g: g.name) for n in steps]


def test_each_step_draws_a_simpler_circuit_and_unfolding_brings_the_real_one_back():
    _, drawn = redrawings(textbook.mixed())
    pictures = ["┌R┬R┐ E.R.│ └─┴─┘", "┌R─R┐ E...│ └───┘", "┌R──┐ E...│ └───┘"]
    for circuit, picture in zip(drawn, pictures, strict=False):
        wanted = board(picture).parts
        assert {c: p.sides for c, p in circuit.parts.items()} == {
            c: p.sides for c, p in wanted.items()
        }
    assert [circuit.parts[0, 3].ohms for circuit in drawn[:2]] == approx([1200, 300])
    assert drawn[-1].names == textbook.mixed().names


def test_every_equivalent_circuit_takes_the_same_current():
    checked = 0
    for seed in range(50):
        random = Random(seed)

        def choose(sides, random=random):
            ohms = part("resistor", sides, ohms=random.randint(1, 99))
            other = part(random.choice(["wire", "wire", "ammeter", "voltmeter", "switch"]), sides)
            return random.choice([ohms, ohms, ohms, other, other, None])

        circuit = lattice(5, 7, choose)
        circuit.parts[1, 0] = part("battery", volts=9, ohms=random.choice([0, 2]))
        if seed % 4 == 0:
            circuit.parts[2, 2] = part("crossing", "")
        state, drawn = redrawings(circuit)
        for each in drawn:
            checked += 1
            assert solve_direct(each).total_current == approx(state.solution.total_current), seed
    assert checked > 150
