"""The wires that the editor lays by itself."""

from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing import blocks
from chalkgrid.solvers.circuit.editing.cells import with_wire
from chalkgrid.solvers.circuit.editing.moving import moved
from chalkgrid.solvers.circuit.editing.naming import keeping_names
from chalkgrid.solvers.circuit.editing.putting import put_down
from chalkgrid.solvers.circuit.editing.strokes import drawn
from chalkgrid.solvers.circuit.examples import devices, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, LAMP, resistor
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.direct import solve_direct

R, V = resistor(10), part("voltmeter", "WE")


def board(picture):
    return sketch(picture, R=R, E=BATTERY, H=LAMP, V=V, A=part("ammeter"))


def roomy(circuit):
    return blocks.pasted(Circuit(circuit.rows + 4, circuit.columns + 4, {}), circuit, (2, 2))


def nodes(circuit):
    """Which terminals are joined, by the solver's own reckoning, with every part taken as a gap."""
    gaps = {
        cell: replace(
            circuit.parts[cell],
            kind="npn" if len(circuit.parts[cell].sides) > 2 else "voltmeter",
            ohms=0,
            gain=1,
            saturation_amps=1e-9,
        )
        for cell in circuit.names
    }
    layout, found = Layout(replace(circuit, parts=circuit.parts | gaps)), {}
    for cell, name in circuit.names.items():
        for number, side in enumerate(circuit.parts[cell].sides):
            found.setdefault(layout.net_at(cell, side), set()).add((name, number))
    return set(map(frozenset, found.values()))


def move(circuit, cell, to, size=(1, 1)):
    rows, columns = (range(start, start + count) for start, count in zip(cell, size, strict=True))
    return keeping_names(moved, circuit, rows, columns, to)


@pytest.mark.parametrize(
    "make", [textbook.series, textbook.mixed, textbook.bridge, devices.night_light]
)
def test_a_part_moved_to_any_empty_cell_keeps_its_connections_or_stays(make):
    circuit, done = roomy(make()), 0
    wanted = nodes(circuit)
    for cell, down, across in product(circuit.names, range(-2, 3), range(-2, 3)):
        if (to := (cell[0] + down, cell[1] + across)) not in circuit.parts:
            with suppress(InputError):
                after = move(circuit, cell, to)
                assert (nodes(after), after.loose_ends()) == (wanted, []), (cell, to)
                assert all(len(each.sides) > 1 for each in after.parts.values()), (cell, to)
                done += 1
    assert done > 8 * len(circuit.names)


def test_a_part_lifted_off_its_wire_takes_two_leads_along():
    assert move(board("..... ┌─R─┐ E...H └───┘"), (1, 2), (0, 2)) == board(
        ".┌R┐. ┌┘.└┐ E...H └───┘"
    )


def test_a_moved_block_stretches_its_wires():
    assert move(board("┌R┐.. E.H.. └─┘.."), (0, 2), (0, 4), (3, 1)) == board("┌R──┐ E...H └───┘")
    assert move(board("┌R──┐ E...H └───┘"), (0, 4), (0, 3), (3, 1)) == board("┌R─┐. E..H. └──┘.")


@pytest.mark.parametrize("to", [(0, 0), (0, 3), (0, 4), (2, 4), (2, 2), (2, 0)])
def test_a_meter_slid_round_the_loop_goes_on_reading_positive(to):
    after = move(board("┌─A─┐ E...H └───┘"), (0, 2), to)
    assert solve_direct(after).through(to) == pytest.approx(0.09)


def test_a_parallel_lamp_moved_into_the_main_wire_leaves_no_short_circuit():
    after = move(board("┌─┬─┐ E.H.H └─┴─┘"), (1, 2), (0, 1))
    assert solve_direct(after).total_resistance == pytest.approx(200)


def test_a_part_does_not_cut_a_junction():
    with pytest.raises(InputError, match="cut off a wire"):
        put_down(board("┌─┬─┐ E.H.H └─┴─┘"), (0, 2), R)
    with pytest.raises(InputError, match="cut off a wire"):
        move(board("┌R┬─┐ E.H.H └─┴─┘"), (0, 1), (2, 2))


def test_a_wire_drawn_straight_over_another_crosses_it_until_they_are_joined():
    crossed = with_wire(board("... ╶─╴ ..."), [(0, 1), (1, 1), (2, 1)])
    assert crossed == board(".╷. ╶╫╴ .╵.")
    assert put_down(crossed, (1, 1), part("crossing", ""))[0] == board(".╷. ╶┼╴ .╵.")


def test_a_wire_that_stops_just_short_of_a_free_end_joins_it():
    assert drawn(board("..V"), [(0, 0), (0, 1)]) == board("╶─V")


@pytest.mark.parametrize(
    ("cell", "volts"), [((2, 4), 9 * 10 / 110), ((3, 2), 9), ((3, 6), 9 * 100 / 110)]
)
def test_a_voltmeter_put_on_a_part_goes_across_it(cell, volts):
    after, where = put_down(roomy(board("┌─R─┐ E...H └───┘")), cell, V)
    solution = solve_direct(after)
    assert solution.voltage(where) == pytest.approx(volts)
    assert solution.total_resistance == pytest.approx(110)


@pytest.mark.parametrize("cell", [(0, 1), (2, 1), (2, 3)])
def test_a_diode_put_into_a_live_loop_conducts(cell):
    after, _ = put_down(board("┌─R─┐ E...H └───┘"), cell, part("diode", "WE"))
    assert solve_direct(after).current(cell) > 0.07


def test_a_diode_put_across_the_load_is_left_blocking():
    after, _ = put_down(board("┌─┬─┐ E.│.H └─┴─┘"), (1, 2), part("diode", "SN"))
    assert solve_direct(after).total_current == pytest.approx(0.09)
