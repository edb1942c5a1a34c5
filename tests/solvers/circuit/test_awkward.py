"""Circuits that a plain solver gets wrong. The values come from closed forms and from ngspice."""

from math import cos, sqrt

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.transient.integrator import Integrator
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.solvers.circuit.transient.stream import follow
from chalkgrid.solvers.circuit.transient.timing import Timing
from chalkgrid.solvers.shared.run import finish
from tests.solvers.circuit.boards import named, sample


def settled(circuit):
    return finish(start(replace(circuit, regime="steady"))).step


def test_a_blocked_diode_charges_nothing_in_a_lesson():
    circuit = sample("blocked-capacitor")
    solution = settled(circuit).solution
    assert solution.voltage(named(circuit, "C1")) == approx(0, abs=1e-4)
    assert solution.voltage(named(circuit, "D1")) == approx(-9, abs=1e-4)


def test_an_led_leaves_a_capacitor_short_of_the_battery():
    circuit = sample("led-and-capacitor")
    done = settled(circuit)
    assert done.time == 60
    assert abs(done.solution.voltage(named(circuit, "C1"))) == approx(3.697, abs=1e-3)


def test_a_coil_behind_a_diode_leaves_twice_the_voltage():
    legend = {
        "D": part("ideal_diode"),
        "L": part("inductor", henries=1),
        "C": part("capacitor", farads=1e-4),
    }
    done = settled(sketch("┌D─L┐ E...C └───┘", E=BATTERY, **legend))
    assert done.solution.voltage((1, 4)) == approx(18, rel=1e-4)
    assert done.unsettled is None


def test_a_voltmeter_behind_an_open_switch_reads_zero():
    circuit = sample("idle-voltmeter")
    solution = solve_direct(circuit)
    assert solution.voltage(named(circuit, "V1")) == 0
    assert abs(solution.voltage(named(circuit, "S1"))) == 3


def test_voltmeters_in_series_share_the_voltage_and_take_no_current():
    solution = solve_direct(sketch("┌V┐ E.V └V┘", E=BATTERY, V=part("voltmeter")))
    assert [abs(solution.voltage(cell)) for cell in ((0, 1), (1, 2), (2, 1))] == approx([3] * 3)
    assert solution.between(((0, 0), "E"), ((2, 2), "N")) == approx(6)
    assert (solution.state, solution.total_current) == ("open", 0)


def test_a_voltmeter_does_not_drain_a_capacitor():
    legend = {"V": part("voltmeter"), "C": part("capacitor", farads=1e-6)}
    assert solve_direct(sketch("┌C┐ E.V └─┘", E=BATTERY, **legend)).voltage((1, 2)) == approx(9)


def test_ringing_keeps_its_phase_beside_an_led_at_a_moment_and_in_the_window():
    circuit = sample("ringing-beside-led")
    cell = named(circuit, "C1")
    volts = moment_at(circuit, 0.019918849).solution().voltage(cell)
    assert abs(volts) == approx(5 - 5 * cos(0.019918849 / sqrt(1e-9)), abs=4e-4)
    history = finish(start(replace(circuit, span=0.02)))
    wanted = 5 - 5 * np.cos(history.times() / sqrt(1e-9))
    assert abs(history.values(Trace(cell, "voltage"))) == approx(wanted, abs=4e-4)


def test_a_strong_source_elsewhere_costs_no_accuracy():
    legend = {
        "C": part("capacitor", farads=1e-6),
        "R": resistor(1000),
        "K": part("battery", volts=1e6),
    }
    circuit = sketch("┌R┐┌┐ E.CKR └─┘└┘", E=part("battery", volts=1e-3), **legend)
    history = finish(start(replace(circuit, step=2e-3, span=1e-2)))
    wanted = -1e-3 * np.expm1(-history.times() / 1e-3)
    assert history.values(Trace((1, 2), "voltage")) == approx(wanted, rel=1e-5)


def test_a_bare_diode_charges_a_capacitor():
    circuit = sample("bare-diode")
    volts = moment_at(circuit, 0.00225).solution().voltage(named(circuit, "C1"))
    assert abs(volts) == approx(4.366, abs=1e-3)


def test_a_blocked_coil_takes_one_inner_step_for_each_moment():
    circuit = sample("blocked-coil")
    integrator = Integrator(circuit, 3e-4)
    *_, last = follow(integrator, Timing(3e-4, 0.06, 0.06, None), 5000)
    assert last.time == 0.06
    assert integrator.inner_steps < 250


@pytest.mark.parametrize("step", [None, 1e-3, 3e-5])
def test_a_coil_that_a_bridge_has_cut_off_has_no_voltage(step):
    circuit = replace(sample("bridge-with-coil"), step=step, span=0.15)
    history, coil = finish(start(circuit)), named(circuit, "L1")
    is_off = abs(history.values(Trace(coil, "current"))) < 1e-9
    assert is_off.mean() > 0.4
    assert abs(history.values(Trace(coil, "voltage"))[is_off]).max() < 1e-3


def test_an_opened_coil_loses_its_energy():
    circuit = sample("opened-coil")
    (jump,) = (tick for tick in start(circuit).steps if tick.line == "jump")
    assert jump.spark.coils == (named(circuit, "L1"),)
    assert jump.spark.joules == approx((0.09 * -np.expm1(-5)) ** 2 / 2, rel=1e-5)


def test_capacitors_that_share_a_charge_lose_half_the_energy():
    legend = {
        "a": part("capacitor", farads=1e-3, start_volts=10),
        "b": part("capacitor", farads=1e-3),
    }
    circuit = sketch("┌S┐ a.b └─┘", S=part("switch", flips=(0.5,)), **legend)
    (jump,) = (tick for tick in start(circuit).steps if tick.line == "jump")
    assert (jump.spark.joules, jump.solution().voltage((1, 2))) == approx((0.025, 5))
