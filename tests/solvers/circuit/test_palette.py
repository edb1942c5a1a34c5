"""Parts as the palette has them give the numbers that a pupil finds on paper."""

from math import exp

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.cells import decode_part, encode_part
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.examples import devices, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import resistor
from chalkgrid.solvers.circuit.game.judging import Miss, judge
from chalkgrid.solvers.circuit.kinds import is_indicator
from chalkgrid.solvers.circuit.models import MELTED, PULLED
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle, Light
from chalkgrid.solvers.circuit.settling import steady_state
from chalkgrid.solvers.circuit.transient.moment import moment_at
from chalkgrid.tabs.circuit.examples import GALLERY
from chalkgrid.tabs.circuit.tools import TOOLS
from tests.levels import KEYS, level

A, B = (0, 1), (1, 2)
WIRE = part("wire", "WE")


def taken(name, **typed):
    return changed(TOOLS[name].part, sides="NS", **typed)


def loop(source, b, a=WIRE):
    return sketch("┌a┐ E.b └─┘", E=source, a=a, b=b)


def settled(circuit):
    return steady_state(circuit).solution


def transformer(source, load, **secondary):
    tool = TOOLS["transformer"]
    windings = {"P": tool.part, "S": changed(tool.partner, **secondary)}
    return sketch("┌─┐┌─┐ G.PS.H └─┘└─┘", G=source, H=load, **windings)


@pytest.mark.parametrize(
    ("source", "load", "other", "amps"),
    [
        (taken("battery"), taken("lamp"), taken("switch"), 9 / 100),
        (taken("battery"), taken("lamp"), taken("ammeter"), 9 / 100),
        (taken("battery"), taken("lamp"), taken("rheostat"), 9 / 150),
        (taken("battery"), taken("lamp"), taken("ideal_diode"), 9 / 100),
        (taken("battery"), taken("lamp"), taken("inductor"), 9 / 100),
        (taken("battery"), taken("lamp"), taken("fuse"), 9 / 100),
        (taken("battery", volts=6), resistor(3), taken("fuse", amps=3), 2),
        (taken("battery", volts=12), taken("rated_lamp"), taken("rated_lamp", max_watts=4), 0.2),
        (taken("battery", volts=12), taken("filament"), WIRE, 6 / 12),
        (taken("battery"), taken("thermistor"), taken("photoresistor"), 9 / 20_000),
        (taken("sine"), taken("lamp"), taken("ammeter"), 5 / 100),
    ],
)
def test_a_loop_follows_ohms_law(source, load, other, amps):
    solution = settled(loop(source, load, other))
    assert solution.current(B) == approx(amps, rel=1e-6)
    assert (solution.overloaded, solution.latched) == ([], frozenset())


def test_a_voltmeter_takes_no_current():
    circuit = sketch(
        "┌R┬┐ E.RV └─┴┘", E=taken("battery"), R=taken("thermistor"), V=taken("voltmeter")
    )
    assert settled(circuit).voltage((1, 3)) == approx(4.5)


@pytest.mark.parametrize("source", ["battery", "accumulator", "solar"])
def test_every_supply_lights_the_lamp_and_turns_the_motor(source):
    lit = settled(loop(taken(source), taken("lamp")))
    assert 0.1 < lit.power(B) < 1
    assert settled(loop(taken(source), taken("motor"))).report(B)[1] > 100


def test_an_led_and_a_zener_diode_work_behind_the_resistor():
    led = settled(loop(taken("battery"), taken("led"), taken("resistor")))
    assert led.current(B) == approx((9 - 2) / 500, rel=0.05)
    zener = settled(loop(taken("battery"), TOOLS["zener"].part, taken("resistor")))
    assert abs(zener.voltage(B)) == approx(5.1, rel=0.01)
    assert led.overloaded == zener.overloaded == []


def test_a_capacitor_charges_through_the_lamp():
    circuit = loop(taken("battery"), taken("capacitor"), taken("lamp"))
    assert moment_at(circuit, 100 * 1e-4).solution().voltage(B) == approx(9 - 9 / exp(1), rel=1e-4)


def test_a_battery_or_a_gate_pulls_the_relay_in():
    for source in ("battery", "accumulator"):
        assert settled(loop(taken(source), taken("relay"))).is_on(B, PULLED)
    parts = {"N": TOOLS["gate_not"].part, "K": taken("relay"), "g": TOOLS["ground"].part}
    assert settled(sketch("┌N┐ │.K g.g", **parts)).is_on(B, PULLED)


@pytest.mark.parametrize("source", ["battery", "sine"])
def test_a_short_circuit_melts_the_fuse(source):
    assert settled(loop(taken(source), taken("switch"), taken("fuse"))).is_on(A, MELTED)


@pytest.mark.parametrize(
    ("circuit", "volts", "primary_amps"),
    [
        (transformer(taken("sine"), taken("lamp")), 10, 0.2),
        (transformer(taken("sine", volts=12), resistor(100), turns=500), 60, 3),
        (transformer(taken("sine", volts=220), resistor(1), turns=10), 22, 2.2),
    ],
)
def test_a_transformer_follows_its_turns(circuit, volts, primary_amps):
    solution = settled(circuit)
    assert abs(solution.voltage((1, 5))) == approx(volts)
    assert solution.current((1, 2)) == approx(primary_amps)
    assert solution.overloaded == []


def test_a_transformer_passes_no_direct_current():
    circuit = transformer(taken("battery", ohms=1), taken("lamp"))
    assert circuit.analysis() == "direct"
    assert settled(circuit).current((1, 5)) == approx(0, abs=1e-9)


@pytest.mark.parametrize(("volts", "burns"), [(18, False), (20, False), (21, True), (-21, True)])
def test_the_lamp_burns_out_past_twice_its_ten_volts(volts, burns):
    circuit = loop(taken("battery", volts=volts), taken("lamp"))
    assert circuit.analysis() == "direct"
    solution = settled(circuit)
    assert solution.is_on(B, MELTED) == burns
    assert solution.current(B) == approx(0 if burns else volts / 100)


def test_in_time_it_burns_out_when_the_current_has_grown_and_stays_so():
    circuit = loop(taken("battery", volts=40), taken("lamp"), taken("inductor"))
    before, after = (moment_at(circuit, time).solution() for time in (0.0069, 0.007))
    assert before.current(B) == approx(0.4 * (1 - exp(-0.69)), rel=1e-4)
    assert (after.is_on(B, MELTED), after.current(B)) == (True, 0)


@pytest.mark.parametrize(("volts", "burns"), [(24, False), (36, True)])
def test_a_filament_burns_out_and_then_has_the_whole_voltage(volts, burns):
    circuit = loop(taken("battery", volts=volts), taken("filament"))
    for solution in (settled(circuit), moment_at(circuit, 1).solution()):
        assert solution.is_on(B, MELTED) == burns == (solution.current(B) == 0)
        assert solution.voltage(B) == approx(volts)


def test_a_burnt_lamp_does_not_count_as_switched_off_in_a_level():
    circuit = loop(taken("battery", volts=50), taken("lamp"))
    puzzle = CircuitPuzzle((3, 3), circuit.parts, (Light(B, is_lit=False),))
    assert judge(circuit, puzzle) == (Miss("overload", B),)


def test_a_stored_lamp_is_only_marked_as_overloaded():
    lamp = decode_part({"part": "lamp", "sides": "NS", "ohms": 100, "max_watts": 1})
    solution = settled(loop(taken("battery", volts=50), lamp))
    assert (solution.current(B), solution.overloaded) == (approx(0.5), [B])


@pytest.mark.parametrize(
    ("tool", "typed", "values"),
    [
        ("rated_lamp", {"volts": 220}, (220, 6, 220**2 / 6)),
        ("rated_lamp", {"max_watts": 4}, (12, 4, 36)),
        ("rated_lamp", {"ohms": 48}, (12, 3, 48)),
        ("rated_lamp", {"volts": 0}, (0, 6, 24)),
        ("rated_lamp", {"ohms": 0}, (0, 6, 0)),
        ("rated_lamp", {"max_watts": 0}, (0, 0, 24)),
        ("lamp", {"volts": 6}, (6, 1, 36)),
        ("lamp", {"ohms": 4}, (0, 25, 4)),
        ("lamp", {"max_watts": 4}, (0, 4, 100)),
    ],
)
def test_a_lamps_voltage_power_and_resistance_stay_in_step(tool, typed, values):
    lamp = taken(tool, **typed)
    assert (lamp.volts, lamp.max_watts, lamp.ohms) == approx(values)
    assert decode_part(encode_part(lamp)) == lamp


def test_a_rating_that_contradicts_the_resistance_is_refused():
    with pytest.raises(InputError, match="R = U²/P"):
        part("lamp", ohms=100, volts=12, max_watts=6)


def test_only_the_articles_level_has_an_indicator():
    made = [make for listed in GALLERY.values() for _, make, _ in listed]
    having = [make for make in made if any(map(is_indicator, make().parts.values()))]
    assert having == [textbook.one_loop]
    for puzzle in (level(key).puzzle for key in KEYS):
        parts = [*puzzle.start.values(), *(each.part for each in puzzle.stock)]
        assert not any(map(is_indicator, parts))


def test_the_bridge_balances_on_its_galvanometer():
    bridge = textbook.bridge()
    balanced = replace(bridge, parts=bridge.parts | {(3, 4): resistor(500 * 1000 / 200)})
    assert bridge.names[2, 3] == "G"
    assert settled(balanced).current((2, 3)) == approx(0, abs=1e-12)


@pytest.mark.parametrize(("time", "closed"), [(1.5, 1), (2.5, 1), (3.5, 2)])
def test_the_half_adders_battery_gives_a_current_whenever_a_light_is_on(time, closed):
    solution = moment_at(devices.half_adder(), time).solution()
    assert solution.current((4, 0)) == approx(closed * 5 / 1000)
