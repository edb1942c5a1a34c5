from itertools import islice
from math import cos, exp, sin, sqrt, tau

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import flipped
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.steady.alternating import Sweep, solve_alternating
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.solvers.circuit.transient.recording import MAX_PAGES, PAGE, readings
from chalkgrid.solvers.circuit.transient.stream import Halt, ticks
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import mesh

LOOP = "┌a┐ E.b └c┘"
A, B, SOURCE = (0, 1), (1, 2), (1, 0)


def loop(a, b, c=None, source=BATTERY, **settings):
    return replace(sketch(LOOP, E=source, a=a, b=b, c=c or part("ammeter")), **settings)


def capacitor(farads):
    return part("capacitor", farads=farads)


def coil(henries):
    return part("inductor", henries=henries)


def traced(circuit, cell, quantity):
    history = finish(start(replace(circuit, regime="switch-on")))
    assert not isinstance(history.step, Halt)
    return history.times(), history.values(Trace(cell, quantity))


def test_rc_and_rl_follow_their_closed_forms():
    times, volts = traced(loop(resistor(1000), capacitor(1e-6)), B, "voltage")
    assert times[-1] == approx(5e-3)
    assert volts == approx(9 * (1 - np.exp(-times / 1e-3)), rel=1e-4)
    times, amps = traced(loop(resistor(50), coil(0.2)), B, "current")
    assert amps == approx(0.18 * (1 - np.exp(-times * 250)), rel=1e-4)


@pytest.mark.parametrize("step", [None, 2e-3])
def test_rlc_follows_its_closed_form_at_any_step(step):
    times, volts = traced(loop(resistor(20), capacitor(1e-5), coil(0.1), step=step), B, "voltage")
    decay, omega = 100, sqrt(1e6 - 1e4)
    swing = np.cos(omega * times) + decay / omega * np.sin(omega * times)
    assert volts == approx(9 * (1 - np.exp(-decay * times) * swing), abs=2e-3)


def test_lc_keeps_its_amplitude_for_a_hundred_cycles():
    period = tau * 1e-3
    times, amps = traced(loop(coil(0.1), capacitor(1e-5), span=100 * period), A, "current")
    assert amps[times > 99 * period].max() == approx(0.09, rel=1e-3)


@pytest.mark.parametrize("step", [5e-6, 5e-7, 1.5e-7, 1e-3])
def test_a_stiff_circuit_does_not_ring(step):
    twelve = part("battery", volts=12)
    circuit = loop(resistor(0.1), capacitor(470e-9), source=twelve, step=step, span=50 * step)
    volts = traced(circuit, B, "voltage")[1]
    assert volts.max() <= 12 + 1e-7
    assert volts[-1] == approx(12)


def test_a_coil_on_the_mains_starts_with_an_offset():
    circuit = loop(part("ammeter"), coil(1.03), source=part("sine", volts=325, hertz=50))
    assert solve_alternating(circuit).current(B) * sqrt(2) == approx(1.004, abs=5e-4)
    amps = traced(circuit, B, "current")[1]
    assert (amps.min(), amps.max()) == approx((0, 2.009), abs=5e-4)


def test_a_capacitor_straight_across_a_sine_does_not_ring():
    circuit = loop(part("ammeter"), capacitor(1e-6), source=part("sine", volts=10, hertz=50))
    times, amps = traced(circuit, B, "current")
    assert amps == approx(1e-5 * tau * 50 * np.cos(tau * 50 * times), abs=3e-6)


def test_the_steady_state_matches_a_long_transient():
    circuit = textbook.resonance()
    phasor = solve_alternating(circuit).through((0, 1)) * sqrt(2)
    omega = tau * 140
    assert phasor == approx(10 / complex(20, omega * 0.1 - 1 / (omega * 1e-5)))
    for time in (0.15, 0.1517):
        late = moment_at(circuit, time).solution().through((0, 1))
        wanted = phasor.real * sin(omega * time) + phasor.imag * cos(omega * time)
        assert late == approx(wanted, abs=2e-4)


def test_resonance_and_cut_off_are_found():
    curve = Sweep(solve_alternating(textbook.resonance())).curve(Trace((1, 0), "current"))
    assert curve.resonances == approx([1000 / tau], rel=1e-6)
    curve = Sweep(solve_alternating(textbook.low_pass())).curve(Trace((1, 2), "voltage"))
    assert curve.cut_offs == approx([1000 / tau], rel=1e-5)
    assert curve.values == approx(10 / sqrt(2) / (1 + 1j * tau * curve.hertz * 1e-3))


def test_a_lossless_resonance_has_no_steady_state():
    with pytest.raises(SingularError):
        solve_alternating(loop(coil(1), capacitor(1), source=part("sine", volts=1, hertz=1 / tau)))


def test_steps_land_on_both_sides_of_every_pulse_edge():
    source = part("pulse", volts=5, hertz=300, duty=0.37)
    times, volts = traced(loop(resistor(100), capacitor(1e-6), source=source), SOURCE, "voltage")
    jumps = np.flatnonzero(np.diff(times) == 0)
    edges = sorted([(n + 0.37) / 300 for n in range(4)] + [n / 300 for n in range(1, 5)])
    assert times[jumps][:8] == approx(edges, rel=1e-14)
    assert volts[jumps][:2] == approx([5, 0])
    assert volts[jumps + 1][:2] == approx([0, 5])
    assert readings(times, volts, 1 / 300) == approx((5, 5 * sqrt(0.37), 5 * 0.37))


def test_a_flip_continues_from_the_present_charge_and_leaves_the_past_alone():
    circuit = flipped(replace(textbook.charging(), span=None), (0, 1), 0)
    circuit = flipped(circuit, (0, 1), 0)
    before = list(islice(filter(None, ticks(circuit)), 60))
    now = before[-1].time
    after = list(filter(None, ticks(flipped(circuit, (0, 1), now))))
    assert all(np.array_equal(a.inputs, b.inputs) for a, b in zip(before, after, strict=False))
    charged = 9 * (1 - exp(-now / 0.1))
    assert (after[60].line, after[60].time) == ("jump", now)
    for tick in after[60::50]:
        wanted = charged * exp(-(tick.time - now) / 0.2)
        assert tick.solution().voltage((1, 4)) == approx(wanted, rel=1e-4)


def test_the_first_instant_is_exactly_at_rest():
    solution = moment_at(loop(resistor(100), capacitor(1e-6)), 0).solution()
    assert (solution.voltage(B), solution.current(B)) == (0, approx(0.09, rel=1e-9))
    solution = moment_at(loop(resistor(100), coil(1)), 0).solution()
    assert (solution.voltage(B), solution.current(B)) == (approx(9, rel=1e-9), 0)


@pytest.mark.parametrize("time", [1e-9, 1e-4, 3.3e-4, 100, 1e5])
def test_any_moment_is_reached_quickly(time):
    solution = moment_at(loop(resistor(100), capacitor(1e-6)), time).solution()
    assert solution.voltage(B) == approx(-9 * np.expm1(-time / 1e-4), rel=1e-4)


def test_a_moment_too_far_on_is_refused():
    for circuit in (textbook.dimming(), loop(coil(0.1), capacitor(1e-5))):
        with pytest.raises(InputError, match="periods"):
            moment_at(circuit, 1000)


def test_a_large_board_with_many_stores_is_refused_at_once():
    board = mesh(64)
    stores = {
        cell: part("capacitor", "WE", farads=1) for cell in [(0, 2 * n + 1) for n in range(9)]
    }
    with pytest.raises(InputError, match="at most 8 capacitors"):
        finish(start(replace(board, parts=board.parts | stores)))


def test_a_diode_cutting_off_a_coil_does_not_ring():
    circuit = loop(part("diode"), coil(0.1), resistor(20), source=part("sine", volts=10, hertz=50))
    times, volts = traced(circuit, B, "voltage")
    blocked = (times % 0.02 > 0.0145) & (times % 0.02 < 0.0195)
    assert abs(volts[blocked]).max() < 1e-3


def test_a_diode_without_a_current_halts_with_its_place_and_time():
    circuit = loop(part("ammeter"), part("diode", ohms=0), source=part("sine", volts=10, hertz=50))
    halt = list(filter(None, ticks(circuit)))[-1]
    assert halt.cell == B
    assert 0 < halt.time < 1e-3


def test_a_short_circuit_in_time_leaves_the_charge_for_later():
    switch = part("switch", flips=(1e-4, 2e-4))
    circuit = sketch("┌┬R┐ ES.C └┴─┘", E=BATTERY, S=switch, R=resistor(100), C=capacitor(1e-6))
    assert moment_at(circuit, 1.5e-4).solution().state == "short"
    assert moment_at(circuit, 3e-4).solution().voltage((1, 3)) == approx(9 - 9 * exp(-2), rel=1e-4)


def test_a_linear_circuit_is_factorised_once_for_each_step_size():
    integrator = Integrator(textbook.resonance(), 1e-5)
    for number in range(1, 3001):
        list(integrator.advance(number * 1e-5, 1000))
    assert integrator.inner_steps >= 3000
    assert integrator.factorisations <= 12


def test_the_record_is_bounded_and_copies_go_their_own_way():
    run = start(loop(resistor(100), capacitor(1e-6), step=1e-7, span=2.5e-3))
    for number, step in enumerate(run.steps):
        if number == 300:
            early = run.state.copy()
        run.state.apply(step)
    assert run.state.count == 25_001
    assert len(run.state.times()) <= (MAX_PAGES + 1) * PAGE
    assert len(early.times()) == early.count == 300


@pytest.mark.parametrize("time", [0.01992, 0.39, 15.0])
def test_a_far_moment_of_an_lc_circuit_keeps_its_phase(time):
    solution = moment_at(loop(coil(1e-3), capacitor(1e-6)), time).solution()
    assert solution.voltage(B) == approx(9 * (1 - cos(time / sqrt(1e-9))), abs=0.009)


def test_ten_thousand_pulses_charge_a_capacitor_as_the_geometric_series_says():
    pulses = part("pulse", volts=12, hertz=20_000)
    circuit = loop(resistor(1000), capacitor(1e-4), source=pulses)
    kept = exp(-25e-6 / 0.1)
    expected = 12 * kept / (1 + kept) * (1 - kept**20_000)
    assert moment_at(circuit, 0.5).solution().voltage(B) == approx(expected, rel=1e-6)


def test_a_minute_of_mains_keeps_the_start_up_offset():
    mains = part("sine", volts=325, hertz=50)
    solution = moment_at(loop(part("ammeter"), coil(1.03), source=mains), 60.01).solution()
    assert solution.current(B) == approx(2 * 325 / (tau * 50 * 1.03), rel=1e-4)


@pytest.mark.parametrize("time", [1, 3600])
def test_long_after_a_fast_circuit_has_settled_its_current_is_exactly_zero(time):
    assert moment_at(loop(resistor(0.1), capacitor(470e-9)), time).solution().current(B) == 0
