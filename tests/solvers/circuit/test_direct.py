from fractions import Fraction
from math import inf

import pytest
from pytest import approx

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, LAMP, resistor
from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.steady.resistance import exact_resistance, resistance_between
from tests.solvers.circuit.boards import exact_arms, random_board


def solved(picture, **legend):
    return solve_direct(sketch(picture, **{"E": BATTERY, **legend}))


def test_bridge():
    solution = solve_direct(textbook.bridge())
    assert exact_resistance(solution) == Fraction(68000, 179)
    assert solution.total_resistance == approx(68000 / 179, rel=1e-12)
    assert solution.current((2, 3)) == approx(6.088235e-3, rel=1e-7)


@pytest.mark.parametrize(
    ("example", "ohms"),
    [
        (textbook.one_loop, 500),
        (textbook.series, 1700),
        (textbook.parallel, 50),
        (textbook.mixed, 500),
        (textbook.divider, 1500),
        (textbook.cube, Fraction(5000, 6)),
        (textbook.ladder, Fraction(1300, 8)),
    ],
)
def test_examples(example, ohms):
    solution = solve_direct(example())
    assert exact_resistance(solution) == ohms
    assert solution.total_resistance == approx(float(ohms), rel=1e-12)
    assert not example().loose_ends()


def test_equal_wire_routes_share_equally():
    ring = solved("┌R┐. E┌┴┐ │└┬┘ └─┘.", R=resistor(100))
    assert [ring.current(cell) for cell in ((1, 1), (1, 3))] == approx([0.045, 0.045])


def test_ideal_batteries_share_equally_whatever_their_leads():
    solution = solved("┌┬────┐ ER....E └┴────┘", R=resistor(4.5))
    assert [solution.current(cell) for cell in ((1, 0), (1, 6))] == approx([1, 1])
    assert solution.total_resistance is None


def test_unequal_ideal_batteries_conflict_while_another_island_solves():
    solution = solved("┌┐┌┐ EFER └┘└┘", F=part("battery", volts=6), R=resistor(9))
    assert solution.state == "conflict"
    assert set(solution.faults[0].loop) == {(r, c) for r in range(3) for c in range(2)}
    assert solution.current((1, 0)) is solution.voltage((1, 0)) is None
    assert solution.current((1, 3)) == approx(1)


@pytest.mark.parametrize(
    "other",
    [
        part("wire"),
        part("lamp", ohms=0),
        part("inductor", henries=1),
        part("battery", "SN", volts=6),
    ],
)
def test_short_circuits(other):
    solution = solved("┌┬┐ EXR └┴┘", X=other, R=resistor(5))
    assert solution.state == "short"
    assert (1, 1) in solution.faults[0].loop
    assert (1, 2) not in solution.faults[0].loop


def test_internal_resistance_limits_a_short():
    solution = solved("┌┐ E│ └┘", E=part("battery", volts=9, ohms=0.5))
    assert (solution.state, solution.voltage((1, 0))) == ("ok", 0)
    assert (solution.total_current, solution.total_resistance) == approx((18, 0.5))


@pytest.mark.parametrize("ohms", [0, 100])
def test_a_bypassed_lamp_is_dark(ohms):
    solution = solved("┌R┬┐ E.H│ └─┴┘", R=resistor(10), H=part("lamp", ohms=ohms))
    assert solution.total_current == approx(0.9)
    assert solution.current((1, 2)) == 0


def test_open_switches():
    one = solved("┌S┐ E.R └─┘", S=part("switch"), R=resistor(10))
    assert (one.state, one.total_current, one.voltage((0, 1))) == ("open", 0, 9)
    two = solved("┌S┐ E.R └S┘", S=part("switch"), R=resistor(10))
    assert two.voltage((0, 1)) is two.voltage((2, 1)) is None
    assert two.voltage((1, 2)) == 0


def test_a_loose_resistor_changes_nothing():
    solution = solved("┌┐. ERR └┘.", R=resistor(500))
    assert (solution.state, solution.current((1, 2))) == ("ok", 0)
    assert solution.total_resistance == approx(500)


def test_a_microohm_between_gigaohms():
    solution = solved("┌G┐ E.u └G┘", G=resistor(1e9), u=resistor(1e-6))
    assert solution.total_current == approx(4.5e-9, rel=1e-12, abs=0)
    assert solution.voltage((1, 2)) == approx(4.5e-15, rel=1e-12, abs=0)


def test_a_balanced_bridge_and_balanced_batteries_carry_exactly_nothing():
    arms = {"a": resistor(110), "b": resistor(330), "c": resistor(0.7), "d": resistor(2.1)}
    for middle in (resistor(47), resistor(1e-6), part("ammeter")):
        assert solved("┌┬─┐ │a.b E├m┤ │c.d └┴─┘", m=middle, **arms).current((2, 2)) == 0
    cells = {"a": 0.1, "b": 0.2, "c": 0.3}
    batteries = {name: part("battery", volts=volts) for name, volts in cells.items()}
    solution = solved("┌┐ aR bc └┘", R=resistor(1), **batteries)
    assert solution.state == "ok"
    assert not solution.arm_amps.any()


def test_settled_capacitors_share_by_charge():
    parts = {"a": part("capacitor", farads=1e-6), "b": part("capacitor", farads=2e-6)}
    solution = solved("┌R┐ E.a │.b └─┘", R=resistor(100), **parts)
    assert solution.total_current == 0
    assert [solution.voltage((1, 2)), solution.voltage((2, 2))] == approx([6, 3])


def test_settled_coils_share_by_flux():
    parts = {"a": part("inductor", henries=1), "b": part("inductor", henries=2)}
    solution = solved("┌R┬┐ E.ab └─┴┘", R=resistor(9), **parts)
    assert [solution.current((1, 2)), solution.current((1, 3))] == approx([2 / 3, 1 / 3])


def test_diodes():
    five = part("battery", volts=5)
    forward = solved("┌R┐ E.D └─┘", E=five, R=resistor(1000), D=part("diode", ohms=0))
    assert forward.voltage((1, 2)) == approx(0.692888, abs=1e-6)
    blocked = solved("┌R┐ E.D │.D └─┘", E=five, R=resistor(1000), D=part("diode", "SN"))
    assert blocked.total_current == approx(1e-14, rel=1e-4, abs=0)
    assert blocked.voltage((1, 2)) == approx(-2.5, rel=1e-4)
    charged = solved("┌D┐ E.C └─┘", D=part("diode"), C=part("capacitor", farads=1e-6))
    assert (charged.total_current, charged.voltage((1, 2))) == (0, approx(9))


def test_a_bare_junction_across_a_battery_is_reported_not_guessed():
    with pytest.raises(DivergenceError) as caught:
        solved("┌┐ ED └┘", D=part("diode", ohms=0))
    assert caught.value.cell == (1, 1)


def test_overloads():
    assert solved("┌┬┐ EHD └┴┘", H=LAMP, D=part("led")).overloaded == [(1, 2)]
    assert solved("┌┐ EH └┘", E=part("battery", volts=12), H=LAMP).overloaded == [(1, 1)]


def test_probes():
    solution = solve_direct(textbook.divider())
    top, middle, bottom = ((0, 1), "E"), ((2, 3), "E"), ((4, 1), "E")
    assert [solution.between(middle, bottom), solution.between(middle, top)] == approx([3, -6])
    assert resistance_between(solution.layout, middle, bottom) == approx(1000 / 3)
    assert resistance_between(solution.layout, top, bottom) == 0
    apart = solved("ER", R=resistor(5))
    assert apart.between(((0, 0), "N"), ((0, 1), "N")) is None
    assert resistance_between(apart.layout, ((0, 0), "N"), ((0, 1), "N")) == inf


def test_an_empty_board_is_open():
    assert solve_direct(Circuit(3, 5, {})).state == "open"


@pytest.mark.parametrize("decades", [(0, 4), (-6, 12)])
@pytest.mark.parametrize("seed", range(25))
def test_random_boards_agree_with_exact_arithmetic(seed, decades):
    circuit = random_board(seed, decades)
    solution = solve_direct(circuit)
    exact = exact_arms(circuit)
    assert bool(solution.faults) == any(abs(amps) > 1e30 for amps in exact.values())
    for (cell, side), amps in exact.items():
        if not solution.faults and abs(amps) < 1e-35:
            assert solution.arm(cell, side) == 0
        elif not solution.faults:
            assert solution.arm(cell, side) == approx(amps, rel=1e-7, abs=1e-19)


@pytest.mark.parametrize("seed", range(30))
def test_kirchhoff_and_the_power_balance_hold(seed):
    circuit = random_board(seed, size=13)
    solution = solve_direct(circuit)
    assert abs(solution.arm_amps.sum(axis=1)).max() <= 1e-12 * abs(solution.arm_amps).max()
    powers = [solution.power(cell) or 0 for cell in circuit.parts]
    assert sum(powers) == approx(0, abs=1e-10 * max(map(abs, powers)))
    for cell in circuit.cells_of("resistor", "lamp", "battery"):
        each, ends = (
            circuit.parts[cell],
            [solution.layout.net_at(cell, s) for s in circuit.parts[cell].sides],
        )
        if (amps := solution.through(cell)) is not None:
            drop = solution.potentials[ends[0]] - solution.potentials[ends[1]]
            assert drop == approx(each.volts + amps * each.ohms, abs=1e-9)
