"""Each part against closed forms and values that ngspice gives for netlists written by hand."""

from math import exp, log, sqrt, tau

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import devices, stock
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import resistor
from chalkgrid.solvers.circuit.models import HIGH, MELTED
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.transient import stages
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.solvers.circuit.transient.stream import Halt, ticks
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import inverters_with_a_capacitor

SOURCE, A, B = (1, 0), (0, 1), (1, 2)
WIRE = part("wire", "WE")


def battery(volts, sides="NS"):
    return part("battery", sides, volts=volts)


def loop(source, b, a=WIRE, **settings):
    return replace(sketch("┌a┐ E.b └─┘", E=source, a=a, b=b), **settings)


def at(circuit, time):
    return moment_at(circuit, time).solution()


def events(circuit):
    return [tick for tick in filter(None, ticks(circuit)) if tick.line == "jump"]


def test_the_stages_are_of_the_fourth_order():
    a = np.vstack([np.zeros(6), stages.WEIGHTS + stages.REACH * np.eye(6)[1:]])
    b, c = a[-1], a.sum(axis=1)
    assert c[1:] == approx(stages.TIMES)
    sums = b @ c, b @ c**2, b @ c**3, b @ a @ c, b @ a @ c**2, b @ a @ a @ c, (b * c) @ a @ c
    assert sums == approx((1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 12, 1 / 24, 1 / 8), rel=1e-12)


@pytest.mark.parametrize(
    ("each", "ohms"),
    [
        (part("rheostat", ohms=100, position=0.3), 30),
        (part("thermistor", ohms=1e4, celsius=50), 1e4 * exp(3950 * (1 / 323.15 - 1 / 298.15))),
        (part("photoresistor", ohms=1e4, lux=1000), 1e4 / 100**0.7),
        (part("ammeter", ohms=0.5), 0.5),
        (part("voltmeter", ohms=6000), 6000),
        (part("fuse", amps=100), 0.1),
    ],
)
@pytest.mark.parametrize("method", ["walk", "reduction", "nodal"])
def test_resistances_serve_every_method(each, ohms, method):
    state = finish(start(loop(battery(9), each, method=method, regime="steady")))
    assert state.solution.total_resistance == approx(ohms)
    assert state.step.line == "done"
    assert solve_alternating(
        loop(part("sine", volts=1, hertz=50), each)
    ).total_resistance == approx(ohms)


@pytest.mark.parametrize(("position", "volts"), [(0.3, 2.479339), (0, 0), (1, 10)])
def test_a_loaded_potentiometer(position, volts):
    pot = part("potentiometer", "SEN", ohms=1e4, position=position)
    circuit = sketch("┌┐. EP┐ ││R └┴┘", E=battery(10), P=pot, R=resistor(1e4))
    assert solve_direct(circuit).voltage((2, 2)) == approx(volts, abs=1e-6)


def test_grounds_and_labels_carry_the_current_unseen():
    legend = {"x": part("label", "S", name="Питание"), "y": part("label", "S", name="other")}
    circuit = sketch("xxy ERR ggg", E=battery(9), R=resistor(90), g=part("ground", "N"), **legend)
    solution = solve_direct(circuit)
    assert [solution.current((2, column)) for column in range(3)] == approx([0.1, 0.1, 0])
    assert solution.voltage((0, 1)) == approx(9)


@pytest.mark.parametrize("upstairs", [False, True])
@pytest.mark.parametrize("downstairs", [False, True])
def test_either_switch_works_the_staircase_light(upstairs, downstairs):
    circuit = replace(devices.staircase(), method="walk")
    for cell, closed in zip(circuit.cells_of("changeover"), (upstairs, downstairs), strict=True):
        circuit = with_part(circuit, cell, changed(circuit.parts[cell], closed=closed))
    state = finish(start(circuit))
    assert state.solution.total_current == approx(0.09 * (upstairs == downstairs))
    assert state.step.line == ("done" if upstairs == downstairs else "stop")


@pytest.mark.parametrize(("kind", "sign"), [("npn", 1), ("pnp", -1)])
def test_a_saturated_transistor(kind, sign):
    legend = {"b": resistor(1e4), "c": resistor(1e3), "T": part(kind, "NWS")}
    solution = solve_direct(sketch("┌┬┐ │bc E└T └─┘", E=battery(5 * sign), **legend))
    assert solution.between(((2, 2), "W"), ((2, 2), "S")) == approx(sign * 0.700026, abs=1e-6)
    assert solution.voltage((2, 2)) == approx(sign * 0.070399, abs=1e-6)
    assert solution.through((2, 2)) == approx(sign * 4.92960e-3, abs=1e-8)
    assert sum(solution.power(cell) for cell in solution.circuit.names) == approx(0, abs=1e-10)


def test_a_biased_transistor():
    values = {
        name: resistor(ohms) for name, ohms in zip("abce", (47e3, 1e4, 2200, 1e3), strict=True)
    }
    circuit = sketch("┌┬┐ │ac E├T │be └┴┘", E=battery(12), T=part("npn", "NWS"), **values)
    solution = solve_direct(circuit)
    assert solution.through((2, 2)) == approx(1.320829e-3, abs=2e-9)
    assert 12 - solution.voltage((1, 2)) == approx(9.094175, abs=4e-6)


def test_a_symmetric_multivibrator_starts_and_keeps_its_period():
    circuit = devices.multivibrator()
    swapped = {cell: part("wire") for cell in circuit.cells_of("led")}
    swapped |= {(2, 2): resistor(1000), (2, 8): resistor(1000), (3, 0): battery(5)}
    history = finish(start(replace(circuit, parts=circuit.parts | swapped, span=3)))
    volts = history.values(Trace((5, 2), "voltage"))
    falls = history.times()[np.flatnonzero((volts[:-1] > 2.5) & (volts[1:] < 2.5))]
    assert volts[0] < 0.2
    assert np.diff(falls)[-2:] == approx([0.678] * 2, rel=0.01)


def test_a_motor():
    circuit = loop(battery(6), stock.MOTOR)
    early = at(circuit, 0.2)
    assert (early.report(B)[1], early.current(B)) == approx((376.120, 1.12212), rel=5e-6)
    assert solve_direct(circuit).report(B) == ("speed", approx(588.235))
    loaded = loop(battery(6), changed(stock.MOTOR, load=0.01))
    assert [each.report(B)[1] for each in (solve_direct(loaded), at(loaded, 9))] == approx(
        [392.157] * 2
    )
    smooth = loop(battery(6), changed(stock.MOTOR, load=0.01, friction=0))
    assert [each.report(B)[1] for each in (solve_direct(smooth), at(smooth, 9))] == approx(
        [400] * 2
    )


def test_a_motor_on_alternating_current():
    s = 1j * tau * 5
    solution = solve_alternating(loop(part("sine", volts=6, hertz=5), stock.MOTOR))
    assert solution.total_resistance == approx(2 + s * 1e-3 + 1e-4 / (s * 1e-5 + 1e-6))


def test_a_solar_cell():
    cell = part("solar", amps=0.1)
    assert solve_direct(loop(cell, part("ammeter"))).current(B) == approx(0.099990, abs=1e-6)
    idle = solve_direct(loop(cell, part("voltmeter")))
    assert (idle.voltage(B), idle.state) == (approx(0.595407, abs=1e-6), "open")
    assert solve_direct(loop(cell, battery(0.508))).power(B) == approx(0.048057, abs=1e-6)
    assert solve_direct(loop(changed(cell, light=0.5), part("ammeter"))).current(B) == approx(
        0.049995
    )


def test_an_accumulator_fills_and_is_taken_as_it_stands():
    circuit = loop(battery(4.2), changed(stock.ACCUMULATOR, charge=0), resistor(0.9))
    assert at(circuit, 3000).report(B)[1] == approx(1 - exp(-1), rel=1e-5)
    standing = finish(start(circuit)).solution
    assert (standing.current(B), standing.report(B)[1]) == approx((1.2, 0))


def test_an_accumulator_stops_at_empty_and_at_full():
    drained = loop(stock.ACCUMULATOR, resistor(0.9), regime="switch-on")
    assert [tick.time for tick in events(drained)] == approx([3000 * log(3.6 / 3)], rel=1e-4)
    assert (at(drained, 5000).current(B), at(drained, 5000).report(SOURCE)[1]) == (0, 0)
    overfed = at(loop(battery(5.2), stock.ACCUMULATOR, resistor(0.9)), 9000)
    assert (overfed.current(B), overfed.report(B)[1]) == approx((1, 1))


def windings(source, coupling):
    legend = {
        name: part("winding", core="iron", turns=turns, core_henries=1e-4, coupling=coupling)
        for name, turns in (("P", 100), ("S", 50))
    }
    return sketch("┌r┐┌┐ G.PSR └─┘└┘", G=source, r=resistor(10), R=resistor(50), **legend)


def test_coupled_windings():
    circuit = windings(part("sine", volts=10, hertz=50, rms=True), 0.98)
    steady = solve_alternating(circuit)
    assert (abs(steady.voltage((1, 4))), steady.current(A)) == approx(
        (4.664716, 0.0564263), rel=1e-6
    )
    assert at(circuit, 3).voltage((1, 4)) == approx(sqrt(2) * steady.voltage((1, 4)).imag, rel=1e-5)


def test_direct_current_passes_a_transformer_only_while_it_changes():
    circuit = windings(battery(9), 1)
    assert (solve_direct(circuit).current(A), solve_direct(circuit).current((1, 4))) == (
        approx(0.9),
        0,
    )
    # The load looks like 200 Ω from the primary.
    assert at(circuit, 0.1).voltage((1, 4)) == approx(4.5 * 200 / 210 * exp(-0.1 * 2000 / 210))


@pytest.mark.parametrize(("supply", "volts"), [(9, 5.08872), (12, 5.11668)])
def test_a_zener_diode(supply, volts):
    circuit = with_part(devices.stabiliser(), SOURCE, battery(supply))
    assert solve_direct(circuit).voltage((1, 4)) == approx(volts, abs=1e-5)


def test_an_ideal_diode():
    forward = solve_direct(loop(battery(9), resistor(100), part("ideal_diode")))
    assert (forward.voltage(A), forward.current(A)) == (0, approx(0.09, rel=1e-10))
    mains = part("sine", volts=10, hertz=50)
    history = finish(start(loop(mains, resistor(100), part("ideal_diode"))))
    wanted = (10 * np.sin(tau * 50 * history.times())).clip(0)
    assert history.values(Trace(B, "voltage")) == approx(wanted, abs=1e-6)
    peak = loop(mains, part("capacitor", farads=1e-4), part("ideal_diode"))
    assert at(peak, 0.013).voltage(B) == approx(10, rel=1e-4)


def test_a_filament():
    circuit = loop(battery(12), stock.FILAMENT)
    assert [at(circuit, time).current(B) for time in (0, 0.01)] == approx(
        [6.983, 1.06607], rel=1e-4
    )
    assert not at(circuit, 0).overloaded
    assert solve_direct(circuit).current(B) == approx(0.5)
    assert solve_direct(loop(battery(6), stock.FILAMENT)).current(B) == approx(0.344229, abs=1e-6)
    assert solve_direct(loop(battery(18), stock.FILAMENT)).overloaded == [B]


def test_a_fuse_melts_once_and_for_good():
    circuit = loop(battery(2), resistor(0.9), part("fuse", amps=1))
    assert [tick.time for tick in events(circuit)] == approx([0.287682], abs=3e-6)
    assert (at(circuit, 20).current(A), solve_direct(circuit).current(A)) == (0, 0)
    assert solve_direct(loop(battery(0.99), resistor(0.9), part("fuse", amps=1))).current(
        A
    ) == approx(0.99)


@pytest.mark.parametrize(("peak", "melts"), [(1.4, False), (1.43, True)])
def test_on_alternating_current_a_fuse_goes_by_rms(peak, melts):
    circuit = loop(part("sine", volts=peak, hertz=50), resistor(0.9), part("fuse", amps=1))
    assert solve_alternating(circuit).is_on(A, MELTED) == melts


def test_a_relay_pulls_when_its_current_has_grown():
    legend = {"K": changed(stock.RELAY, pull_amps=0.02), "k": part("switch", relay="K1")}
    circuit = sketch("┌┬k┐ EK.R └┴─┘", E=battery(12), R=resistor(12), **legend)
    assert [tick.time for tick in events(circuit)] == approx([1e-3 * log(3)], rel=1e-5)
    assert solve_direct(circuit).current((1, 3)) == approx(1)


def test_a_buzzers_steady_current_is_its_rms_value():
    circuit = loop(
        battery(12), stock.RELAY, part("switch", closed=True, relay="K1"), regime="steady"
    )
    # It rises towards 30 mA and is cut at 8 mA, so its mean square is an integral over that rise.
    share, length = 8 / 30, -log(1 - 8 / 30)
    rms = 0.03 * sqrt(1 - (share + share**2 / 2) / length)
    assert finish(start(circuit)).solution.current(B) == approx(rms, rel=0.01)


@pytest.mark.parametrize(
    ("function", "outputs"),
    [("and", "0001"), ("or", "0111"), ("xor", "0110"), ("nand", "1110"), ("nor", "1000")],
)
def test_gates(function, outputs):
    for row, wanted in enumerate(outputs):
        legend = {"a": part("switch", closed=row > 1), "b": part("switch", closed=row % 2 == 1)}
        gate = part("gate", "NSE", function=function)
        circuit = sketch(
            "┌a┐. │.X┐ ├b┘R E..│ └──┘", E=battery(5), X=gate, R=resistor(100), **legend
        )
        assert solve_direct(circuit).voltage((2, 3)) == approx(4 * int(wanted))


def test_a_latch_remembers():
    circuit = devices.latch()
    held = [at(circuit, time).is_on((0, 4), HIGH) for time in (0.2, 0.7, 1.2, 2, 2.7, 3.5)]
    assert held == [False, False, True, True, False, False]


def test_an_inverter_that_feeds_itself_halts_with_its_name():
    circuit = sketch("┌N┐ └─┘", N=part("gate", function="not"))
    assert list(filter(None, ticks(circuit))) == [Halt(0, A, "restless")]


@pytest.mark.parametrize("control", [0, 1.5, 5])
def test_a_pwm_controller(control):
    circuit = loop(battery(control), resistor(100), part("pwm", hertz=1000))
    history = finish(start(circuit))
    times, volts = history.times(), history.values(Trace(B, "voltage"))
    assert volts[0] == approx(4 * (control > 0))
    assert np.trapezoid(volts, times) / times[-1] == approx(4 * control / 5, abs=1e-4)


def test_a_sine_source_by_rms_and_phase():
    circuit = loop(part("sine", volts=220, hertz=50, rms=True, phase=30), resistor(220))
    assert solve_alternating(circuit).through(B) == approx(complex(sqrt(3) / 2, 0.5))
    assert at(circuit, 0.001).voltage(B) == approx(220 * sqrt(2) * np.sin(np.radians(48)))
    stored = loop(circuit.parts[SOURCE], part("inductor", henries=1))
    wanted = 220 * sqrt(2) / (tau * 50) * (np.cos(np.radians(30)) - np.cos(np.radians(48)))
    assert at(stored, 1.001).through(B) == approx(wanted, rel=1e-5)


def test_stores_start_with_what_they_are_given():
    charged = loop(part("capacitor", farads=1e-3, start_volts=5), resistor(1000))
    assert at(charged, 1).voltage(B) == approx(5 * exp(-1))
    running = loop(part("inductor", henries=1, start_amps=2), resistor(10))
    assert finish(start(running)).values(Trace(SOURCE, "current"))[[0, 100]] == approx(
        [2, 2 / exp(1)]
    )
    shared = loop(
        charged.parts[SOURCE], part("capacitor", farads=4e-3), resistor(10), regime="steady"
    )
    assert finish(start(shared)).solution.voltage(B) == approx(1)


@pytest.mark.parametrize(
    ("kind", "sides", "fields", "words"),
    [
        ("npn", "NS", {}, "must be 3"),
        ("gate", "NS", {"function": "and"}, "two or three"),
        ("gate", "NSE", {"function": "maybe"}, "one of not"),
        ("label", "N", {"name": ""}, "needs “name”"),
        ("label", "N", {"name": "a\nb"}, "one line"),
        ("filament", "NS", {"volts": 0, "watts": 1}, "above zero"),
        ("rheostat", "NS", {"ohms": 1, "position": 2}, "from 0 to 1"),
    ],
)
def test_a_senseless_part_is_refused(kind, sides, fields, words):
    with pytest.raises(InputError, match=words):
        part(kind, sides, **fields)


def test_a_buzzer_buzzes():
    relay = changed(stock.RELAY, pull_amps=0.015, drop_amps=0.005)
    circuit = loop(battery(12), relay, part("switch", closed=True, relay="K1"))
    breaks = [tick.time for tick in events(circuit) if tick.spark]
    assert np.diff(breaks) == approx([1e-3 * log(2)] * 6, rel=1e-4)


def test_a_late_moment_of_a_relay_and_a_fuse_is_reached():
    assert at(devices.relay(), 600).current((1, 6)) == 0
    assert at(devices.fuse(), 600).is_on((0, 2), MELTED)


def test_two_inverters_and_a_capacitor_oscillate():
    times = [tick.time for tick in events(inverters_with_a_capacitor())]
    assert np.diff(times)[1:] == approx([0.1 * log(3)] * (len(times) - 2), rel=1e-3)
    assert len(times) > 4


def test_a_ring_of_three_equal_stages_falls_out_of_step_and_oscillates():
    legend = {
        "N": part("gate", "WE", function="not", ohms=1000),
        "C": part("capacitor", farads=1e-6),
    }
    ring = sketch("┌──────┐ └N┬N┬N┬┘ ..C.C.C. ..g.g.g.", g=part("ground", "N"), **legend)
    times = [tick.time for tick in events(replace(ring, span=0.015))]
    # Each stage takes RC times the logarithm of the golden ratio.
    assert times[-1] - times[-2] == approx(1e-3 * log((1 + sqrt(5)) / 2), rel=0.01)
