from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.methods import nodal
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Unfold
from chalkgrid.solvers.circuit.methods.walk import Visit, WriteCurrent
from chalkgrid.solvers.circuit.methods.working import OhmsLaw, Stop
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import lattice, mesh, random_board


def worked(circuit, method):
    return finish(start(replace(circuit, method=method)))


def test_the_walk_round_the_opening_example():
    state = worked(textbook.one_loop(), "walk")
    assert [visit.ohms for visit in state.all_of(Visit)] == [0] * 3 + [500] * 9
    assert [mark.amps for mark in state.all_of(WriteCurrent)] == [0.018] * 12
    assert len(state.moves) == 26


@pytest.mark.parametrize(
    ("picture", "reason", "cell"),
    [
        ("┌┬┐ ERR └┴┘", "branch", (0, 1)),
        ("┌R┐ E.│ └╴╵", "dead-end", (2, 2)),
        ("┌S┐ E.R └─┘", "gap", (0, 1)),
        ("┌D┐ E.R └─┘", "diode", (0, 1)),
        ("┌┐ E│ └┘", "no-resistance", (1, 0)),
    ],
)
def test_the_walk_stops_and_says_where(picture, reason, cell):
    circuit = sketch(picture, E=BATTERY, R=resistor(9), S=part("switch"), D=part("diode"))
    state = worked(circuit, "walk")
    assert (state.last(Stop).reason, state.last(Stop).cells[0]) == (reason, cell)
    assert state.solution is not None


def test_the_walk_passes_stubs_voltmeters_crossings_and_opposing_batteries():
    assert worked(textbook.divider(), "walk").last(OhmsLaw).amps == approx(0.006)
    parts = {"E": BATTERY, "F": part("battery", volts=6), "R": resistor(100)}
    assert worked(sketch("┌R┬╴ E.F. └─┘.", **parts), "walk").last(OhmsLaw).amps == approx(0.03)
    assert (
        worked(sketch("┌┐. E│. └╫┐ .└B", B=part("resistor", "NW", ohms=9), E=BATTERY), "walk")
        .last(OhmsLaw)
        .amps
        == 1
    )


def test_reduction_collapses_then_unfolds():
    state = worked(textbook.mixed(), "reduction")
    groups = [(move.group.joint, move.group.ohms) for move in state.all_of(Collapse)]
    assert groups == [("series", 1200), ("parallel", approx(300)), ("series", approx(500))]
    assert state.all_of(Unfold)[1].shares == approx((0.0045, 0.0135))


def test_reduction_stops_at_a_bridge_and_drops_what_carries_nothing():
    stop = worked(textbook.bridge(), "reduction").last(Stop)
    assert (stop.reason, len(stop.cells)) == ("bridge", 5)
    state = worked(sketch("┌R┬┬R╴ E.R│.. └─┴┘..", E=BATTERY, R=resistor(9)), "reduction")
    assert [move.reason for move in state.all_of(Drop)] == ["loose", "bypassed"]


def test_nodal_analysis_of_the_bridge():
    state = worked(textbook.bridge(), "nodal")
    assert len(state.all_of(nodal.Colour)) == 4
    assert [len(move.cells) for move in state.all_of(nodal.Kirchhoff)] == [3, 3, 3]
    balance = state.last(nodal.Balance)
    assert (balance.given, balance.taken) == approx((81 * 179 / 68000,) * 2)


def test_a_big_circuit_takes_each_stage_in_one_step():
    assert len(worked(mesh(31), "nodal").moves) == 7


def test_every_method_that_finishes_agrees_with_the_solver():
    finished = 0
    for seed in range(120):
        random = Random(seed)

        def choose(sides, random=random):
            ohms = part("resistor", sides, ohms=random.randint(1, 99))
            return random.choice([ohms, ohms, ohms, part("wire", sides), None])

        circuit = lattice(5, 5, choose)
        circuit.parts[1, 0] = part("battery", volts=9, ohms=random.choice([0, 2]))
        for method in ("walk", "reduction"):
            state = worked(circuit, method)
            if law := state.last(OhmsLaw):
                finished += 1
                assert law.amps == approx(state.solution.total_current)
            for move in state.all_of(Unfold):
                for member, amps in zip(move.group.members, move.shares, strict=True):
                    assert member.members or amps == approx(state.solution.current(member.cell))
    assert finished > 40


@pytest.mark.parametrize("seed", range(15))
def test_the_power_balance_holds(seed):
    if balance := worked(random_board(seed), "nodal").last(nodal.Balance):
        assert balance.given == approx(balance.taken)
