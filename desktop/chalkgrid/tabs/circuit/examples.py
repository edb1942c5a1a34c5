"""The examples in the menu."""

from collections.abc import Callable, Sequence

from chalkgrid.language import tr, tr_noop
from chalkgrid.solvers.circuit.examples import devices, labs, textbook
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.frame.view import Settings

_LAB: Settings = {"meters_only": True, "dials": True, "panel": "readings", "line": False}
_MEASURING: Settings = {**_LAB, "needles": True}
_CURVE: Settings = {**_LAB, "across": 3, "up": 2}
_SETTINGS: dict[Callable[[], Circuit], Settings] = {
    labs.resistance: _MEASURING,
    labs.emf_and_internal_resistance: _MEASURING,
    **dict.fromkeys((labs.resistor_curve, labs.lamp_curve, labs.diode_curve), _CURVE),
    devices.multivibrator: {"traces": (Trace((5, 2), "voltage"), Trace((5, 8), "voltage"))},
    devices.mains_supply: {"traces": (Trace((3, 8), "voltage"), Trace((3, 3), "voltage"))},
    devices.relay: {"traces": (Trace((1, 2), "current"), Trace((1, 6), "voltage"))},
}
GALLERY: dict[str, list[tuple[str, Callable[[], Circuit], str]]] = {
    "": [
        (tr_noop("A lamp and a switch"), textbook.first_circuit, ""),
        (tr_noop("An empty board"), textbook.empty, ""),
    ],
    tr_noop("Resistors"): [
        (
            tr_noop("One loop with an indicator (the article's level)"),
            textbook.one_loop,
            tr_noop("This lamp is an indicator: it has no resistance, and only shows a current."),
        ),
        (
            tr_noop("Resistors in series"),
            textbook.series,
            tr_noop("Click the switch, or type another value into a resistor."),
        ),
        (
            tr_noop("Lamps in parallel"),
            textbook.parallel,
            tr_noop("Click the switch. Does the other lamp change? Does the battery's current?"),
        ),
        (
            tr_noop("Series and parallel together"),
            textbook.mixed,
            tr_noop("Press Space to see the groups collapse into one resistor."),
        ),
        (
            tr_noop("Voltage divider"),
            textbook.divider,
            tr_noop("Type another value into the lower resistor, and watch the voltmeter."),
        ),
        (
            tr_noop("Wheatstone bridge"),
            textbook.bridge,
            tr_noop("Find a value for one resistor that brings the galvanometer G to zero."),
        ),
        (
            tr_noop("Two batteries"),
            textbook.two_batteries,
            tr_noop("Change the right battery until no current passes it."),
        ),
        (
            tr_noop("Resistor cube"),
            textbook.cube,
            tr_noop("Which resistors carry equal currents, and why?"),
        ),
        (
            tr_noop("Resistor ladder"),
            textbook.ladder,
            tr_noop("Press Space to collapse the ladder from its far end."),
        ),
    ],
    tr_noop("Labs"): [
        (
            tr_noop("Measuring a resistance"),
            labs.resistance,
            tr_noop("Read the needles at four places of the slider, and then press Line."),
        ),
        (
            tr_noop("Emf and internal resistance"),
            labs.emf_and_internal_resistance,
            tr_noop("Read the needles along the slider and with the switch open. Then press Line."),
        ),
        (
            tr_noop("I–U curve of a resistor"),
            labs.resistor_curve,
            tr_noop("Drag the slider and press Record, or press Sweep to take the whole curve."),
        ),
        (
            tr_noop("I–U curve of a lamp"),
            labs.lamp_curve,
            tr_noop("Press Sweep. Why does the curve bend as the filament warms up?"),
        ),
        (
            tr_noop("I–U curve of a diode"),
            labs.diode_curve,
            tr_noop("Press Sweep. At what voltage does the diode open?"),
        ),
    ],
    tr_noop("At home"): [
        (
            tr_noop("Lamp with a rheostat"),
            devices.dimmer,
            tr_noop("Drag the slider under the circuit. The lamp's resistance follows its heat."),
        ),
        (
            tr_noop("Staircase light"),
            devices.staircase,
            tr_noop(
                "Click either switch: each turns the light on or off, however the other stands."
            ),
        ),
        (
            tr_noop("Fuse"),
            devices.fuse,
            tr_noop("Press Space: the second lamp is one too many. Then type 2 A into the fuse."),
        ),
        (
            tr_noop("Relay"),
            devices.relay,
            tr_noop(
                "Press Space: a small current in the coil switches a large one, a moment later."
            ),
        ),
        (
            tr_noop("Solar charger"),
            devices.solar_charger,
            tr_noop("Press Space to watch the accumulator fill. Then set the solar cell to 50%."),
        ),
    ],
    tr_noop("Capacitors and coils"): [
        (
            tr_noop("Charging and discharging a capacitor"),
            textbook.charging,
            tr_noop("Press Space, and click the switch while it plays."),
        ),
        (
            tr_noop("A coil's current rising"),
            textbook.coil,
            tr_noop("Press Space. Then double the inductance: how much later does the lamp light?"),
        ),
        (
            tr_noop("LC oscillation"),
            textbook.oscillation,
            tr_noop("Press Space: the energy swings between the capacitor and the coil."),
        ),
    ],
    tr_noop("Alternating current"): [
        (
            tr_noop("Series resonance"),
            textbook.resonance,
            tr_noop("Type 159 Hz into the source, or open Response to see every frequency."),
        ),
        (
            tr_noop("Low-pass filter"),
            textbook.low_pass,
            tr_noop("Type 2 kHz into the source: the voltmeter shows how little gets through."),
        ),
        (
            tr_noop("Transformer"),
            devices.transformer,
            tr_noop("Type another number of turns into a winding, and watch the voltmeter."),
        ),
        (
            tr_noop("Bridge rectifier with smoothing"),
            textbook.rectifier,
            tr_noop(
                "Press Space to see the diodes take turns. A larger capacitor leaves less ripple."
            ),
        ),
        (
            tr_noop("Mains power supply"),
            devices.mains_supply,
            tr_noop("Press Space. Then type 20 into the load: the ripple grows with the current."),
        ),
    ],
    tr_noop("Electronics"): [
        (
            tr_noop("Zener stabiliser"),
            devices.stabiliser,
            tr_noop("Type 12 into the battery: the voltmeter hardly moves. Then try 6."),
        ),
        (
            tr_noop("Night light"),
            devices.night_light,
            tr_noop("Drag the slider from daylight down to dusk."),
        ),
        (
            tr_noop("Transistor amplifier"),
            devices.amplifier,
            tr_noop("Press Space: the output is larger and inverted. Type 2 into the source."),
        ),
        (
            tr_noop("Multivibrator"),
            devices.multivibrator,
            tr_noop("Press Space: the LEDs take turns. Type 5 µF into one capacitor."),
        ),
        (
            tr_noop("PWM dimming"),
            textbook.dimming,
            tr_noop(
                "Click the source and type 80%: the LED's mean current follows the duty cycle."
            ),
        ),
        (
            tr_noop("Motor under PWM"),
            devices.motor_drive,
            tr_noop("Press Space: between pulses the diode conducts. Set R₁ to 90%."),
        ),
    ],
    tr_noop("Logic"): [
        (
            tr_noop("Half adder"),
            devices.half_adder,
            tr_noop(
                "Press Space or click the switches: S is the sum of A and B, and C is the carry."
            ),
        ),
        (
            tr_noop("Latch"),
            devices.latch,
            tr_noop(
                "Press Space: S sets Q, R resets it, and with both open it remembers. "
                "The gates have a supply of their own."
            ),
        ),
    ],
}


def examples() -> Sequence[Example[Circuit]]:
    # Probes and traces belong to the circuit that they were put on, and a tip is for the bare hand.
    return [
        Example(
            tr(title),
            make,
            {"tip": tip, "tool": "wire", **_SETTINGS.get(make, {})},
            group=tr(group) if group else "",
        )
        for group, listed in GALLERY.items()
        for title, make, tip in listed
    ]
