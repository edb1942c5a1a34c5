"""With no moment named, a circuit shows what real meters would. Values are from closed forms."""

import json
from math import exp, log, pi, sqrt, tau

import pytest
from msgspec import Raw
from msgspec.structs import replace
from pytest import approx

from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.files.migrations import upgraded_file
from chalkgrid.solvers.circuit.examples import devices
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.misuse import bypassed, short_circuit
from chalkgrid.solvers.circuit.models import EMPTY, MELTED, PULLED
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.settling import steady_state
from chalkgrid.solvers.circuit.steady.resistance import exact_resistance
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.words.moments import moment_sentence
from chalkgrid.tabs.circuit.words.results import trouble
from tests.solvers.circuit.boards import named, sample

SINE = part("sine", volts=10, hertz=50)
VALVE = part("ideal_diode")
BUZZ = 1e-3 * log(3)
"""L/R · ln(22.5 mA / (22.5 mA - 15 mA))."""


def resistor(ohms):
    return part("resistor", ohms=ohms)


def settled(circuit):
    return steady_state(circuit).solution


def in_window(circuit):
    return finish(start(circuit)).solution


def beside(circuit, other):
    shifted = {(row + circuit.rows, column): each for (row, column), each in other.parts.items()}
    size = {"rows": circuit.rows + other.rows, "columns": max(circuit.columns, other.columns)}
    return replace(circuit, parts=circuit.parts | shifted, **size)


def slow_branch():
    store = part("capacitor", farads=0.01)
    return sketch("┌R┐ E.C └─┘", E=part("battery", volts=9), R=resistor(1000), C=store)


def changed_parts(circuit, kind, **fields):
    parts = {cell: replace(circuit.parts[cell], **fields) for cell in circuit.cells_of(kind)}
    return replace(circuit, parts=circuit.parts | parts)


@pytest.mark.parametrize("solved", [settled, in_window])
def test_a_filament_on_alternating_current_takes_its_rating(solved):
    circuit = sample("lamp-on-ac")
    solution = solved(circuit)
    assert solution.current(named(circuit, "A1")) == approx(0.5, rel=2e-3)
    assert abs(solution.voltage(named(circuit, "V1"))) == approx(12)
    assert solution.power(named(circuit, "H1")) == approx(6, rel=2e-3)
    assert solution.is_alternating


@pytest.mark.parametrize("solved", [settled, in_window])
def test_half_a_sine_has_half_the_peak_for_its_rms(solved):
    solution = solved(sketch("┌D┐ G.R └─┘", G=SINE, D=VALVE, R=resistor(100)))
    assert solution.voltage((1, 2)) == approx(5, rel=1e-4)
    assert solution.means((1, 2)) == approx((10 / pi, 0.1 / pi), rel=1e-3)
    assert solution.between(((0, 0), "E"), ((2, 0), "E")) == approx(10 / sqrt(2))
    assert solution.power((1, 2)) == approx(0.25, rel=1e-4)
    assert not solution.is_alternating


def test_sources_of_different_frequencies_add_in_squares():
    other = part("sine", volts=4, hertz=60)
    circuit = sketch("┌H┐ G.R └E┘", G=SINE, H=other, E=part("battery", volts=3), R=resistor(1))
    assert settled(circuit).current((1, 2)) == approx(sqrt(50 + 8 + 9))


def test_a_capacitor_that_charges_beside_a_rectifier_is_read_as_it_stands():
    circuit = beside(slow_branch(), sketch("┌D┐ G.R └─┘", G=SINE, D=VALVE, R=resistor(100)))
    solution = in_window(replace(circuit, span=0.1))
    assert solution.voltage((1, 2)) == approx(9 - 9 * exp(-0.01))
    assert solution.voltage((4, 2)) == approx(5, rel=1e-4)


def test_a_slow_filter_is_followed_until_it_repeats():
    pulse, store = part("pulse", volts=10, hertz=1000, duty=0.3), part("capacitor", farads=1e-4)
    found = steady_state(sketch("┌R┐ G.C └─┘", G=pulse, R=resistor(1000), C=store))
    assert found.solution.voltage((1, 2)) == approx(3, rel=1e-3)
    assert found.unsettled is None


def test_the_weaker_fuse_goes_first():
    circuit = sample("two-fuses-ac")
    assert settled(circuit).latched == {(named(circuit, "F2"), MELTED)}


def test_behind_a_diode_too_the_weaker_fuse_goes_first():
    fuses = {"a": part("fuse", amps=4), "b": part("fuse", amps=4.5)}
    circuit = sketch("┌b─a┐ G...R └─D─┘", G=SINE, D=VALVE, R=resistor(0.8), **fuses)
    assert settled(circuit).latched == {((0, 3), MELTED)}


@pytest.mark.parametrize(
    "source", [part("battery", volts=60), part("sine", volts=60, hertz=50, rms=True, phase=90)]
)
def test_of_two_overloaded_lamps_in_series_the_weaker_burns_out(source):
    a, b = (part("lamp", ohms=100, max_watts=watts, burns_out=True) for watts in (2, 1))
    assert settled(sketch("┌a┐ E.b └─┘", E=source, a=a, b=b)).latched == {((1, 2), MELTED)}


def test_a_flat_accumulator_gives_nothing_but_takes_a_charge():
    circuit = sample("flat-accumulator")
    for solution in settled(circuit), in_window(circuit):
        assert (solution.current((1, 1)), solution.is_on((0, 1), EMPTY)) == (0, True)
        assert trouble(solution) == "ℰ₁ has run down."
    charger = part("battery", "WE", volts=5, ohms=1.9)
    charging = replace(circuit, parts=circuit.parts | {(1, 1): charger})
    assert settled(charging).current((0, 1)) == approx(1)


def test_a_capacitor_across_the_battery_changes_nothing_for_a_blocked_led():
    # The diode lets 10⁻¹⁴ A back, which the LED passes at 2 · Vt · ln(10⁴ + 1).
    volts = approx(2 * 0.025865 * log(10_001), abs=1e-4)
    assert settled(sample("blocked-led")).voltage((2, 5)) == volts
    moment = moment_at(sample("blocked-led-beside-capacitor"), 0.001)
    assert moment.solution().voltage((2, 5)) == volts


@pytest.mark.parametrize("has_shunts", [False, True])
def test_of_two_interlocked_relays_one_holds(has_shunts):
    circuit = sample("relay-interlock")
    if has_shunts:
        # The current that a contact cuts off now dies away gradually.
        coil, contact = circuit.parts[2, 3], circuit.parts[1, 1]
        legend = {"K": replace(coil, sides="NS"), "L": replace(coil, sides="NS", name="K2")}
        legend |= {"a": contact, "b": replace(contact, relay="K1"), "R": resistor(400)}
        picture = "┌a┬┐ E.KR └─┴┘ ┌b┬┐ E.LR └─┴┘"
        circuit = sketch(picture, E=part("battery", volts=9), **legend)
    first = named(circuit, "K1")
    for solution in settled(circuit), in_window(circuit), moment_at(circuit, 0.05).solution():
        assert solution.latched == {(first, PULLED)}
        assert solution.current(first) == approx(0.0225, rel=0.01)


@pytest.mark.parametrize(
    ("name", "period"),
    [("relay-buzzer", BUZZ), ("inverter-ring", 6e-3), ("blocking-oscillator", 63.4e-6)],
)
def test_an_oscillator_runs_for_a_few_periods_and_tells_how_long_they_are(name, period):
    circuit = sample(name)
    assert steady_state(circuit).period == approx(period, rel=2e-3)
    record = finish(start(circuit))
    assert record.tick.unsettled.period == approx(period, rel=2e-3)
    assert 3 < record.tick.time / period <= 20
    assert "oscillates with a period of" in moment_sentence(record)


def test_the_multivibrator_tells_its_period():
    period = steady_state(devices.multivibrator()).period
    assert finish(start(devices.multivibrator())).tick.unsettled.period == approx(period, rel=0.02)


def test_a_slow_branch_changes_nothing_for_a_buzzer():
    circuit = beside(sample("relay-buzzer"), slow_branch())
    found = steady_state(circuit)
    assert found.period == approx(BUZZ, rel=1e-3)
    rms = 0.0225 * sqrt(1 - 8 / 9 / log(3))
    assert found.solution.current((2, 3)) == approx(rms, rel=0.01)
    assert finish(start(circuit)).tick.time < 10 * BUZZ


def test_a_ring_of_five_starts_when_its_switch_closes():
    legend = {"N": part("gate", function="not"), "S": part("switch", flips=(0.25,))}
    circuit = sketch("┌N─N─N─N─N┐ └────S────┘", **legend)
    assert steady_state(circuit).period == approx(0.01)
    assert 0.25 < finish(start(circuit)).tick.time < 0.35


def test_ringing_beside_a_slow_branch_is_shown_for_a_few_periods_unless_a_span_is_stored():
    store = part("capacitor", farads=1e-6, start_volts=5)
    circuit = beside(sketch("┌┐ CL └┘", C=store, L=part("inductor", henries=1)), slow_branch())
    last = finish(start(circuit)).tick
    assert last.unsettled.period == approx(tau * 1e-3, rel=1e-3)
    assert 3 < last.time / last.unsettled.period < 10
    assert finish(start(replace(circuit, span=0.2))).tick.time == 0.2


def test_a_slide_of_an_earlier_release_keeps_its_span():
    problem = json.loads(bytes(encode_circuit(sample("inverter-ring"))))
    slide = {"tab": "circuit", "problem": problem, "position": 300}
    lesson = json.loads(upgraded_file(json.dumps({"slides": [slide]}).encode(), "lesson"))
    circuit = decode_circuit(Raw(json.dumps(lesson["slides"][0]["problem"])))
    assert next(filter(None, start(circuit).steps)).timing[:3] == (0.002, 1, 1)


def test_the_wire_across_a_lamp_is_blamed_and_not_the_ammeter():
    circuit = sample("wire-across-lamp")
    solution = settled(circuit)
    assert "A wire bypasses H₁" in trouble(solution)
    assert set(solution.faults[0].path) == set(circuit.parts) - {(0, 3), (2, 0)}
    assert set(bypassed(solution)[1]) == {(0, 2), (1, 2), (1, 3), (1, 4), (0, 4)}
    assert trouble(settled(changed_parts(circuit, "battery", ohms=1))).startswith("Short circuit!")
    limited = replace(circuit, parts=circuit.parts | {(2, 6): resistor(100)})
    assert trouble(settled(limited)).startswith("A wire bypasses H₁")


def test_a_battery_with_resistance_is_shorted_too():
    solution = settled(sketch("┌┐ E│ └┘", E=part("battery", volts=9, ohms=1)))
    assert set(short_circuit(solution)[1]) == set(solution.circuit.parts) - {(1, 0)}
    assert trouble(solution).startswith("Short circuit! A wire joins the two poles of")


def test_only_typed_resistances_make_a_fraction():
    assert exact_resistance(settled(sample("long-fraction"))) == 102
    warm = part("thermistor", ohms=1000, celsius=40)
    assert exact_resistance(settled(sketch("┌┐ ET └┘", E=part("battery", volts=9), T=warm))) is None


def test_a_switch_in_the_lamps_own_lead_is_not_blamed_for_a_short_circuit():
    parts = {"E": part("battery", volts=9), "S": part("switch", closed=True)}
    circuit = sketch("┌┬─┐ E│.H └┴S┘", H=part("lamp", ohms=100), **parts)
    assert "A wire bypasses H₁" in trouble(settled(circuit))


@pytest.mark.parametrize("amps", [(3, 1), (1, 3)])
def test_a_dead_short_melts_only_the_weaker_of_two_ideal_fuses(amps):
    a, b = (part("fuse", amps=each, ohms=0) for each in amps)
    circuit = sketch("┌ab┐ E..│ └──┘", E=part("battery", volts=9), a=a, b=b)
    weaker = {((0, 1 + amps.index(1)), MELTED)}
    assert settled(circuit).latched == weaker
    assert moment_at(circuit, 1).latched == weaker
