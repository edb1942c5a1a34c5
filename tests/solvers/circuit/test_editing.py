from functools import reduce
from itertools import permutations, product

import pytest

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing import blocks
from chalkgrid.solvers.circuit.editing import cells as editing
from chalkgrid.solvers.circuit.editing.linking import with_transformer
from chalkgrid.solvers.circuit.editing.moving import moved
from chalkgrid.solvers.circuit.editing.placing import placed
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import PRIMARY, SECONDARY
from chalkgrid.solvers.circuit.examples.textbook import BATTERY, LAMP, bridge, resistor
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.direct import solve_direct

R = resistor(10)


def drawn(picture):
    return sketch(picture, R=R, E=BATTERY, H=LAMP, B=part("resistor", "ES", ohms=10))


def test_wires_side_by_side_stay_apart_until_one_is_dragged_into_the_other():
    circuit = editing.with_wire(Circuit(2, 3, {}), [(0, 0), (0, 1), (0, 2)])
    circuit = editing.with_wire(circuit, [(1, 0), (1, 1), (1, 2)])
    assert circuit == drawn("╶─╴ ╶─╴")
    assert editing.with_wire(circuit, [(0, 1), (1, 1)]) == drawn("╶┬╴ ╶┴╴")


def test_a_loose_part_turns_to_meet_a_wire():
    assert editing.with_wire(drawn(".R."), [(0, 0), (0, 1), (0, 2)]) == drawn("╶R╴")


@pytest.mark.parametrize(
    ("before", "cell", "after"),
    [
        ("╶─╴", (0, 1), "╶R╴"),
        ("╷ │ ╵", (1, 0), "╷ R ╵"),
        ("┌╴ ╵.", (0, 0), "B╴ ╵."),
        ("╶─╴ ... ╶─╴", (1, 1), "╶┬╴ .R. ╶┴╴"),
        ("╶─╴ ... ... ... ╶─╴", (1, 1), "╶┬╴ .R. .│. .│. ╶┴╴"),
        ("╶─╴ ... ... ...", (2, 1), "╶─╴ ... .R. ..."),
        ("╶E╴", (0, 1), "╶R╴"),
    ],
)
def test_a_part_turns_to_fit(before, cell, after):
    assert placed(drawn(before), cell, R) == drawn(after)


def test_erasing_a_branch_heals_its_junctions():
    assert editing.erased(drawn("╶┬╴ .R. ╶┴╴"), [(1, 1)]) == drawn("╶─╴ ... ╶─╴")


def test_a_moved_part_leaves_its_loop_closed():
    after = moved(drawn("┌R┐ E.│ └─┘"), range(1), range(1, 2), (1, 2))
    assert after == drawn("┌─┐ E.R └─┘")


def test_a_rotated_circuit_is_the_same_circuit():
    circuit = bridge()
    for _ in range(4):
        circuit = blocks.rotated(circuit, range(5), range(5))
        assert solve_direct(circuit).total_resistance == pytest.approx(68000 / 179)
    assert circuit == bridge()


def test_pasting_grows_the_board_up_to_its_limit():
    grown = blocks.pasted(bridge(), bridge(), (0, 5))
    assert blocks.cut_out(grown, range(5), range(5, 10)) == bridge()
    with pytest.raises(InputError, match="64"):
        blocks.pasted(bridge(), bridge(), (0, 60))


def test_the_board_does_not_shrink_over_a_part():
    with pytest.raises(InputError, match="Row 1, column 5"):
        editing.resized(bridge(), 5, 4)


def test_a_flip_replaces_later_ones_and_a_second_at_the_same_moment_undoes_it():
    circuit = sketch("S", S=part("switch", flips=(1.0, 3.0)))
    circuit = editing.flipped(circuit, (0, 0), 2.0)
    assert circuit.parts[0, 0].flips == (1, 2)
    assert editing.flipped(circuit, (0, 0), 2.0).parts[0, 0].flips == (1,)


def test_a_pasted_part_turns_to_fit():
    lamp = Circuit(1, 1, {(0, 0): LAMP})
    circuit = blocks.pasted_to_fit(drawn("╶─╴ ..."), lamp, (0, 1))
    assert set(circuit.parts[0, 1].sides) == {"W", "E"}


@pytest.mark.parametrize("kind", ["changeover", "potentiometer"])
@pytest.mark.parametrize("stem", SIDES)
def test_a_three_ended_part_fits_a_junction_whichever_comes_first(kind, stem):
    loose = part(kind, "WNS") if kind == "changeover" else part(kind, "SEN", ohms=10)
    wires = [[neighbour((1, 1), side), (1, 1)] for side in SIDES if side != OPPOSITE[stem]]
    empty = Circuit(3, 3, {})
    for order, count in product(permutations(wires), range(4)):
        before = placed(reduce(editing.with_wire, order[:count], empty), (1, 1), loose)
        after = reduce(editing.with_wire, order[count:], before)
        assert after.parts[1, 1].sides[kind == "potentiometer"] == stem
        assert not after.loose_ends()


def test_a_wire_that_was_led_to_the_base_stays_there():
    circuit = sketch("... ╶Q. .╵.", Q=part("npn", "NWS"))
    assert editing.with_wire(circuit, [(1, 2), (1, 1)]).parts[1, 1].sides == "EWS"


def test_a_gate_on_a_level_wire_has_its_input_to_the_left_whichever_comes_first():
    gate, row = part("gate", "NSE", function="and"), [(1, 0), (1, 1), (1, 2)]
    wire_first = placed(editing.with_wire(Circuit(3, 3, {}), row), (1, 1), gate)
    assert wire_first == editing.with_wire(Circuit(3, 3, {(1, 1): gate}), row)
    assert wire_first.parts[1, 1].sides == "WSE"


def test_rotating_a_wired_changeover_chooses_another_common_wire():
    circuit = sketch("╶W╴ .╵.", W=part("changeover", "SWE"))
    after = blocks.rotated(circuit, range(1), range(1, 2))
    assert (after.parts[0, 1].sides[0], after.loose_ends()) == ("W", [])


@pytest.mark.parametrize(
    ("picture", "cell", "second"),
    [
        ("┌─┐┌─┐ │.││.│ └─┘└─┘", (1, 2), (1, 3)),
        ("┌─┐┌─┐ │.││.│ └─┘└─┘", (1, 3), (1, 2)),
        ("┌─┐.┌─┐ │.│.│.│ └─┘.└─┘", (1, 2), (1, 3)),
        ("┌─┐.┌─┐ │.│.│.│ └─┘.└─┘", (1, 4), (1, 3)),
    ],
)
def test_a_transformer_finds_the_second_loop(picture, cell, second):
    after = with_transformer(drawn(picture), cell, PRIMARY, SECONDARY)
    assert (after.parts[second].turns, after.loose_ends()) == (SECONDARY.turns, [])
